// Made-up runs for the tests: scores, tables, and comparisons of them.
import { noCounts } from "@solveyard/contracts";
import { Random } from "@solveyard/solver";
import { compare } from "../compare/compare.ts";
import { matchupOf, type RunFacts } from "../compare/matchup.ts";
import { pairUp } from "../compare/pairs.ts";
import { RunTable } from "../runs/run-table.ts";
import { type PuzzleScore, type RawResult, scoreOf } from "../runs/score.ts";
import { finish } from "../steps.ts";

export const KIND = { measures: ["pushes", "moves"], ruleOptions: ["circular"] } as const;

type Fields = Partial<RawResult & Record<(typeof KIND.measures)[number], number>>;

function result({ pushes, moves, ...fields }: Fields) {
  const lengths = [pushes ?? null, moves ?? null];
  const blank = {
    limit: null,
    evidence: null,
    optimal: null,
    explored: null,
    cpuMs: 1,
    backstop: false,
  };
  return scoreOf({ status: "pending", ...blank, lengths, ...fields }, KIND.measures);
}

export const solved = (fields: Fields = {}) =>
  result({ status: "solved", moves: 40, pushes: 10, explored: 1000, ...fields });
export const unsolvable = (fields: Fields = {}) =>
  result({ status: "unsolvable", evidence: "checked", explored: 1000, ...fields });
export const gaveUp = (limit: RawResult["limit"] = "time", fields: Fields = {}) =>
  result({ status: "gave-up", limit, cpuMs: 10_000, explored: 500, ...fields });
export const failed = () => result({ status: "error" });
export const notRun = () => result({ status: "error", cpuMs: 0 });
export const claimed = () => unsolvable({ evidence: "claimed" });
export const refuted = () => result({ status: "error", evidence: "checked" });
export const rejected = () => result({ status: "rejected", cpuMs: null });

export const many = <Item>(count: number, make: (index: number) => Item) =>
  Array.from({ length: count }, (_, index) => make(index));

/** Gives log-normal factors around 1. */
export function noiseSource(seed: number, sigma: number) {
  const random = new Random(seed);
  const normal = () => Math.sqrt(-2 * Math.log(1 - random.fraction())) * Math.cos(2 * Math.PI * random.fraction());
  return () => Math.exp(sigma * normal());
}

export type RunFields = Partial<RunFacts>;

export function runOf(scores: (PuzzleScore | null)[], fields: RunFields = {}): RunFacts {
  const counts = noCounts();
  for (const status of Object.keys(counts) as (keyof typeof counts)[]) {
    counts[status] = scores.filter((score) => score?.status === status).length;
  }
  counts.error += scores.filter((score) => score?.status === "refuted" || score?.status === "failed").length;
  const total = scores.filter(Boolean).length;
  return {
    id: "1",
    kind: "sokoban",
    label: null,
    tags: [],
    solver: "auto",
    options: {},
    timeLimitMs: 10_000,
    memoryLimitMb: 2048,
    stateLimit: null,
    seed: 1,
    race: 1,
    threads: 1,
    repeats: 1,
    solverVersions: ["1"],
    machines: ["desk"],
    state: "finished",
    incomplete: false,
    total,
    done: total - scores.filter((score) => score?.status === "pending").length,
    counts,
    ...fields,
  };
}

export function tableOf(scores: (PuzzleScore | null)[]) {
  const table = new RunTable(scores.length, KIND.measures.length);
  for (const [index, score] of scores.entries()) if (score) table.setResults(index + 1, [score]);
  return table;
}

/** Two runs of one collection. Unless the fields say otherwise, the head is a new version on the same machine. */
export function compared(
  base: (PuzzleScore | null)[],
  head: (PuzzleScore | null)[],
  headFields: RunFields = {},
  baseFields: RunFields = {},
  trust = {},
) {
  const runs = { base: runOf(base, baseFields), head: runOf(head, { id: "2", solverVersions: ["2"], ...headFields }) };
  const whole = finish(
    compare(matchupOf(KIND, runs.base, runs.head, trust), pairUp(tableOf(base), tableOf(head), null)),
  );
  return { ...whole, comparison: { ...whole.summary, ...runs } };
}

export const summaryOf = (...given: Parameters<typeof compared>) => compared(...given).summary;
