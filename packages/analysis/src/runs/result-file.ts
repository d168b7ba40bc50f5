// Makes a run out of the results in a file, so that comparisons and reports need no server.
import { type FileResult, noCounts } from "@solveyard/contracts";
import type { PuzzleName } from "../compare/lists.ts";
import type { KindRules, RunFacts } from "../compare/matchup.ts";
import { RunTable } from "./run-table.ts";
import { SampleTable, withSkippedMoves } from "./samples.ts";
import { type PuzzleScore, scoreOf } from "./score.ts";

/**
 * Its positions number the file's distinct, valid puzzles from 1, in the order in which they first appear.
 * Those of an import's collection that have no row come last, and have no names.
 */
export interface FileRun {
  kind: KindRules;
  run: RunFacts;
  table: RunTable;
  /** By position, less 1. */
  puzzles: (PuzzleName & { position: number })[];
  positionOfHash: Map<string, number>;
}

/** What all the results of one run share. The seed is not among them, since each result of a race has its own. */
const SETTINGS = [
  "kind",
  "solver",
  "options",
  "timeLimitMs",
  "memoryLimitMb",
  "stateLimit",
  "threads",
  "collectionSize",
] as const;

/** The first setting in which two results differ, so that they cannot be of one run. */
export function differingSetting(one: FileResult, other: FileResult): string | undefined {
  return SETTINGS.find(
    (name) => one[name] !== other[name] && JSON.stringify(one[name]) !== JSON.stringify(other[name]),
  );
}

export class FileRunBuilder {
  private readonly measures: readonly string[];
  private readonly counts = noCounts();
  private readonly versions = new Set<string>();
  private readonly machines = new Set<string>();
  private readonly seeds = new Set<number | null>();
  private readonly scores: PuzzleScore[][] = [];
  private readonly puzzles: FileRun["puzzles"] = [];
  private readonly positionOfHash = new Map<string, number>();
  private total = 0;
  /** The most that any result gives as its `runTotal`. Those of earlier releases give none. */
  private runTotal = 0;
  private entries = 0;
  private totalCpuMs = 0;

  /** `first` gives the run's settings, and must be added like the other results. */
  constructor(
    private readonly kind: KindRules,
    readonly first: FileResult,
  ) {
    this.measures = kind.measures ?? [];
  }

  add(result: FileResult): void {
    const { hash, file, index, title, status, limit, optimal, explored, cpuMs, backstop } = result;
    this.total++;
    this.runTotal = Math.max(this.runTotal, result.runTotal ?? 0);
    this.counts[status]++;
    if (result.repeat === 1) this.entries++;
    if (hash === null || status === "invalid") return;
    if (result.solverVersion !== null) this.versions.add(result.solverVersion);
    if (result.machine !== null) this.machines.add(result.machine);
    this.seeds.add(result.seed);
    this.totalCpuMs += cpuMs ?? 0;
    let position = this.positionOfHash.get(hash);
    if (position === undefined) {
      position = this.puzzles.push({ hash, file, index, title, position: result.position ?? this.total });
      this.positionOfHash.set(hash, position);
      this.scores.push([]);
    }
    const lengths = this.measures.map((measure) => (typeof result[measure] === "number" ? result[measure] : null));
    const evidence = result.proofChecked ? "checked" : result.evidence;
    const measured = { status, limit, evidence, lengths, optimal, explored, cpuMs, backstop };
    // An imported answer that came with no time has 0.
    if (result.collectionSize !== null) measured.cpuMs ||= null;
    const { skipped = result.skipped } = (result.stats ?? {}) as Record<string, unknown>;
    this.scores[position - 1].push(withSkippedMoves(scoreOf(measured, this.measures), skipped, this.measures));
  }

  finish(name: string): FileRun {
    const { collectionSize } = this.first;
    const size = Math.max(this.scores.length, collectionSize ?? 0);
    const table = new (collectionSize === null ? RunTable : SampleTable)(size, this.measures.length);
    for (let index = 0; index < size; index++) {
      const scores = this.scores[index] ?? [];
      // Answers that were imported without times have 0 throughout.
      table.setResults(index + 1, this.totalCpuMs === 0 ? scores.map((one) => ({ ...one, cpuMs: null })) : scores);
    }
    return {
      kind: this.kind,
      run: this.facts(name),
      table,
      puzzles: this.puzzles,
      positionOfHash: this.positionOfHash,
    };
  }

  private facts(id: string): RunFacts {
    const { counts, total, entries } = this;
    // A long input's first results come before its size is known, but its last ones always know it.
    const { runTotal, first } = this;
    const endsEarly = runTotal === 0 && first.runTotal === null && first.collectionSize === null;
    const isCut = endsEarly || total < runTotal;
    const { kind, solver, options, timeLimitMs, memoryLimitMb, stateLimit, threads } = this.first;
    return {
      id,
      kind,
      label: null,
      tags: [],
      solver,
      solverVersions: [...this.versions],
      machines: [...this.machines],
      options,
      seed: this.seeds.size === 1 ? [...this.seeds][0] : null,
      race: this.seeds.size === 1 ? 1 : null,
      timeLimitMs,
      memoryLimitMb,
      stateLimit,
      threads,
      // Imported answers may be more for one puzzle than for another, so this is a mean.
      repeats: total / (entries || total),
      state: counts.cancelled > 0 ? "cancelled" : isCut ? "running" : "finished",
      incomplete: isCut || (this.first.collectionSize === null && counts.cancelled + counts.error > 0),
      done: total,
      total: Math.max(total, runTotal),
      counts,
    };
  }
}
