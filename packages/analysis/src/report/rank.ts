// Ranks any number of runs in one table, over the distinct puzzles that all of them cover.
import { Refusal, type Report, type ReportRow, type Trust } from "@solveyard/contracts";
import { haveSameRules, type KindRules, type RunFacts } from "../compare/matchup.ts";
import { PAR_PENALTY } from "../runs/history.ts";
import { CactusCounter } from "../runs/times.ts";
import { PassMeter } from "../statistics/pass-at.ts";
import type { Steps } from "../steps.ts";
import { duration, formatCount } from "../text/words.ts";
import { HAS_SOLUTION, OUTCOME, type RunOutcomes } from "./outcomes.ts";
import { groupIntoRows, rowName } from "./rows.ts";
import { byMerit, leadersOf } from "./standing.ts";

/** What is known of the puzzles from all the runs together. */
interface Field {
  /** The positions that every run covers. */
  shared: number[];
  /** 1 where some run has a checked solution. */
  solvable: Uint8Array;
  /** 1 where a bare claim counts: some run proves it, every run makes it, or claims are trusted. */
  believed: Uint8Array;
  /** One penalty for all rows, so that giving up sooner is no advantage. Null where no time limit is known. */
  penaltyMs: number | null;
}

/** Sums the answers of one run, or of the virtual best solver. */
class Total {
  answered = 0;
  private cpuMs = 0;

  constructor(private readonly cactus: CactusCounter) {}

  add(cpuMs: number): void {
    this.answered++;
    this.cpuMs += cpuMs;
    if (!Number.isNaN(cpuMs)) this.cactus.add(cpuMs);
  }

  /** Null where an answer has no time, or the penalty is needed and not known. */
  par2({ shared, penaltyMs }: Field): number | null {
    const unanswered = shared.length - this.answered;
    const par2 = (this.cpuMs + (unanswered > 0 ? unanswered * (penaltyMs ?? Number.NaN) : 0)) / shared.length;
    return Number.isNaN(par2) ? null : par2;
  }
}

/** Over all rows so far, for each position: the least time of an answer, and which rows answered. */
class Portfolio {
  readonly fastestMs: Float32Array;
  /** 0 for no row, a row's index plus 1 for that row alone, and -1 for several. */
  readonly answeredBy: Int32Array;

  constructor(length: number) {
    this.fastestMs = new Float32Array(length).fill(Number.NaN);
    this.answeredBy = new Int32Array(length);
  }

  add(position: number, row: number, cpuMs: number): void {
    const earlier = this.answeredBy[position];
    this.answeredBy[position] = earlier === 0 || earlier === row + 1 ? row + 1 : -1;
    if (cpuMs < this.fastestMs[position] || Number.isNaN(this.fastestMs[position])) this.fastestMs[position] = cpuMs;
  }
}

/** Refuses runs that cannot stand in one table. Callers ask before they read any result. */
export function checkOneKind(runs: RunFacts[]): void {
  const [first] = runs;
  const stranger = runs.find((run) => run.kind !== first.kind);
  if (stranger) {
    const kinds = `run ${first.id} is ${first.kind}, and run ${stranger.id} is ${stranger.kind}`;
    throw new Refusal("invalid", `runs of different kinds cannot be ranked: ${kinds}`);
  }
}

function* fieldOf(runs: RunOutcomes[], sameRules: boolean, { trustClaims }: Trust): Steps<Field> {
  const { length } = runs[0].outcomes;
  const absent = new Uint8Array(length);
  const solvable = new Uint8Array(length);
  const proven = new Uint8Array(length);
  const disputed = new Uint8Array(length);
  for (const { outcomes } of runs) {
    for (let position = 0; position < length; position++) {
      const outcome = outcomes[position];
      if (outcome === OUTCOME.absent) absent[position] = 1;
      if (outcome & HAS_SOLUTION && sameRules) solvable[position] = 1;
      if (outcome === OUTCOME.unsolvable && sameRules) proven[position] = 1;
      if (outcome !== OUTCOME.claimed && outcome !== OUTCOME.unsolvable) disputed[position] = 1;
    }
    yield;
  }
  const shared: number[] = [];
  for (let position = 0; position < length; position++) if (!absent[position]) shared.push(position);
  const limits = runs.flatMap(({ timeLimitMs }) => timeLimitMs ?? []);
  const believed = proven.map((isProven, position) => Number(trustClaims || isProven || !disputed[position]));
  return { shared, solvable, believed, penaltyMs: limits.length > 0 ? PAR_PENALTY * Math.max(...limits) : null };
}

function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value) / values.length;
}

function range(values: number[]): { min: number; max: number } {
  return { min: Math.min(...values), max: Math.max(...values) };
}

type Scores = Pick<
  ReportRow,
  "answered" | "passAt" | "unconfirmed" | "par2" | "wrong" | "incomplete" | "spread" | "cactus"
>;

function* scoreRow(runs: RunOutcomes[], row: number, field: Field, portfolio: Portfolio): Steps<Scores> {
  const cactus = new CactusCounter();
  const totals: Total[] = [];
  const wrong = new Set<number>();
  const passes = new PassMeter();
  let unconfirmed = 0;
  let incomplete = runs.some(({ run }) => run.state !== "finished");
  for (const { outcomes, cpuMs, tallies } of runs) {
    const total = new Total(cactus);
    for (const position of field.shared) {
      const outcome = outcomes[position] & ~HAS_SOLUTION;
      const before = total.answered;
      const saysUnsolvable = outcome === OUTCOME.unsolvable || outcome === OUTCOME.claimed;
      if (outcome === OUTCOME.hole) incomplete = true;
      else if (outcome === OUTCOME.refuted || (saysUnsolvable && field.solvable[position])) wrong.add(position);
      else if (outcome === OUTCOME.claimed && !field.believed[position]) unconfirmed++;
      else if (outcome !== OUTCOME.unanswered) {
        total.add(cpuMs[position]);
        portfolio.add(position, row, cpuMs[position]);
      }
      if (tallies)
        passes.add({ attempts: tallies.attempts[position], valid: tallies.valid[position] }, total.answered > before);
    }
    totals.push(total);
    yield;
  }
  const answered = totals.map((total) => total.answered);
  const par2s = totals.flatMap((total) => total.par2(field) ?? []);
  const timed = par2s.length === runs.length;
  return {
    answered: mean(answered),
    passAt: passes.passAt(),
    unconfirmed: unconfirmed / runs.length,
    par2: timed ? mean(par2s) : null,
    wrong: wrong.size,
    incomplete,
    spread: runs.length > 1 ? { answered: range(answered), par2: timed ? range(par2s) : null } : null,
    cactus: cactus.curve(runs.length),
  };
}

function virtualBest(field: Field, { answeredBy, fastestMs }: Portfolio): Report["virtualBest"] {
  const cactus = new CactusCounter();
  const total = new Total(cactus);
  for (const position of field.shared) if (answeredBy[position] !== 0) total.add(fastestMs[position]);
  return { answered: total.answered, par2: total.par2(field), cactus: cactus.curve() };
}

function notesOn(runs: RunOutcomes[], rows: ReportRow[], field: Field, sameRules: boolean): string[] {
  const facts = runs.map(({ run }) => run);
  const limits = new Set(runs.flatMap(({ timeLimitMs }) => timeLimitMs ?? []));
  const penalty = field.penaltyMs === null ? "" : duration(field.penaltyMs);
  const named = (chosen: ReportRow[]): string => chosen.map(({ name }) => name).join("; ");
  const incomplete = rows.filter((row) => row.incomplete);
  const untimed = rows.filter((row) => row.par2 === null && row.passAt === null);
  const leaders = rows.filter((row) => row.leads);
  const longest = Math.max(
    ...runs.map(({ run, tallies }) => (tallies ? 0 : (run.total - run.counts.invalid) / run.repeats)),
  );
  return [
    leaders.length > 1 && `No row is ahead of all others. These tie within their ranges: ${named(leaders)}.`,
    longest > field.shared.length &&
      `The largest run has ${formatCount(longest)} valid entries. Duplicates, and puzzles that some run lacks, are left out.`,
    rows.some((row) => row.passAt) &&
      "A model has answered a puzzle if any attempt is valid, and ranks by pass@1. pass@k is the chance that one of k " +
        "attempts is valid, over the whole collection.",
    incomplete.length > 0 && `Incomplete, so that a missing result counts as no answer: ${named(incomplete)}.`,
    rows.some((row) => row.wrong > 0) &&
      "An answer of unsolvable that a checked solution refutes is wrong, and counts as no answer.",
    rows.some((row) => row.unconfirmed > 0) &&
      "A claim of unsolvable that nothing confirms, and that not all the runs share, is unconfirmed. It counts as no " +
        "answer unless claims are trusted (--trust-claims).",
    limits.size > 1 &&
      `The time limits differ. In every row, an unanswered puzzle costs twice the longest, or ${penalty}.`,
    runs.some(({ run, timeLimitMs }) => run.timeLimitMs === null && timeLimitMs !== null) &&
      "Some runs do not record their time limit, so it is taken from the results that met it.",
    untimed.length > 0 && `No PAR-2, for lack of times or of a time limit: ${named(untimed)}.`,
    new Set(facts.flatMap(({ machines }) => machines)).size > 1 && "The times come from unlike machines.",
    !sameRules && "The runs' options give them different rules, so they may not be solving the same puzzles.",
  ].filter((note) => note !== false);
}

export function* rank(kind: KindRules, runs: RunOutcomes[], trust: Trust = {}): Steps<Report> {
  const sameRules = runs.every(({ run }) => haveSameRules(kind, runs[0].run, run));
  const field = yield* fieldOf(runs, sameRules, trust);
  if (field.shared.length === 0) throw new Refusal("invalid", "the runs have no valid puzzle in common");
  const groups = groupIntoRows(runs);
  const speakers = groups.map((group) => (group.find(({ run }) => run.solverVersions.length > 0) ?? group[0]).run);
  const portfolio = new Portfolio(field.solvable.length);
  const rows: ReportRow[] = [];
  for (const [row, group] of groups.entries()) {
    const { solver, options, solverVersions } = speakers[row];
    rows.push({
      name: rowName(speakers[row], speakers),
      solver,
      options: options ?? {},
      solverVersion: solverVersions.join(", ") || null,
      runIds: group.map(({ run }) => run.id),
      unique: 0,
      leads: false,
      ...(yield* scoreRow(group, row, field, portfolio)),
    });
  }
  for (const row of portfolio.answeredBy) if (row > 0) rows[row - 1].unique++;
  rows.sort(byMerit(field.shared.length));
  const leaders = leadersOf(rows, field.shared.length);
  for (const row of leaders) row.leads = true;
  return {
    kind: runs[0].run.kind,
    puzzles: field.shared.length,
    rows,
    virtualBest: virtualBest(field, portfolio),
    notes: notesOn(runs, rows, field, sameRules),
  };
}
