// Compares and ranks stored runs, and keeps what it found for the lists and charts that follow.
import { type Compared, compareRuns, comparisonBytes, type LoadedRun, poolSeeds } from "@solveyard/analysis";
import {
  type BaselineVerdict,
  type Collection,
  type CompareQuery,
  type Comparison,
  MAX_EXPERIMENT_RUNS,
  MEGABYTE,
  Refusal,
  type Regression,
  type Run,
  type Trust,
} from "@solveyard/contracts";
import { getCollection } from "../collections/collections.ts";
import type { Database } from "../database/database.ts";
import { getRun } from "../runs/runs.ts";
import { ReportCache } from "./cache.ts";
import { kindOfRun } from "./load-run.ts";
import { drive } from "./pace.ts";
import { findPartners } from "./partners.ts";
import { Rankings } from "./rankings.ts";
import { runLoader } from "./run-loader.ts";
import { findBaseline, isSuccessor, suggestComparisons } from "./suites.ts";

/** Holds one comparison of a million puzzles, beside many small ones. */
const COMPARISON_CACHE_BYTES = 100 * MEGABYTE;
const VERDICT_CACHE_BYTES = MEGABYTE;
const BYTES_PER_VERDICT = 1024;

/** How many of the suites that were run last are searched for regressions. */
const WATCHED_SUITES = 20;

/** The tables of a side's seeds are all held at once, so together they may have only so many positions. */
const MAX_POOLED_POSITIONS = 10_000_000;

interface Side {
  /** One run, or the seeds of a report's row. The collection is that of the first. */
  runs: Run[];
  collection: Collection;
}

/** The runs are read anew for each request, since their labels may change. */
export interface OpenComparison {
  comparison: Comparison;
  compared: Compared;
}

export class Comparisons {
  readonly rankings: Rankings;
  private readonly compared = new ReportCache<Compared>(COMPARISON_CACHE_BYTES, ({ base, head }) =>
    comparisonBytes(base.size, head.size),
  );
  /** These outlast the comparisons, so that listing the regressions of large suites does not read them again and again. */
  private readonly verdicts = new ReportCache<BaselineVerdict>(VERDICT_CACHE_BYTES, () => BYTES_PER_VERDICT);

  constructor(private readonly database: Database) {
    this.rankings = new Rankings(database);
  }

  async open(query: CompareQuery): Promise<OpenComparison> {
    const heads = await this.runsAs("head", query.head);
    const [head] = heads;
    const bases = query.base === undefined ? [await this.baselineOf(head)] : await this.runsAs("base", query.base);
    const compared = await this.compare(bases, heads, query);
    const runIds = { base: bases.map(({ id }) => id), head: heads.map(({ id }) => id) };
    return { comparison: { ...compared.summary, runIds, base: bases[0], head }, compared };
  }

  /** Null unless the run's suite has a baseline, other than the run itself, of the run's solver and options. */
  async againstBaseline(run: Run): Promise<BaselineVerdict | null> {
    const base = run.selection === "stored" ? null : await findBaseline(this.database, run);
    return base && base.id !== run.id && (await isSuccessor(this.database, run, base)) ? this.verdict(base, run) : null;
  }

  /** The suites in which the latest whole run of the baseline's solver and options regressed against it, the latest first. */
  async regressions(limit: number): Promise<Regression[]> {
    const found: Regression[] = [];
    const suggestions = await suggestComparisons(this.database, { pinned: true, limit: WATCHED_SUITES });
    for (const { base, head } of suggestions) {
      if (found.length === limit) continue;
      const verdict = await this.verdict(base, head);
      if (verdict.regression) found.push({ ...verdict, base, head });
    }
    return found;
  }

  private verdict(base: Run, head: Run): Promise<BaselineVerdict> {
    return this.verdicts.get([base, head], 0, async () => {
      const { summary } = await this.compare([base], [head]);
      const { verdict, regression, inconclusive, reasons, common, gained, lost, contradictions } = summary;
      return { baseRunId: base.id, verdict, regression, inconclusive, reasons, common, gained, lost, contradictions };
    });
  }

  private async baselineOf(head: Run): Promise<Run> {
    const base = await findBaseline(this.database, head);
    if (base) return base;
    throw new Refusal("invalid", `collection ${head.collectionId} has no baseline: name a base run, or pin one`);
  }

  private async runsAs(name: string, ids: number[]): Promise<Run[]> {
    if (ids.length > MAX_EXPERIMENT_RUNS)
      throw new Refusal("invalid", `a side takes at most ${MAX_EXPERIMENT_RUNS} runs`);
    const runs: Run[] = [];
    try {
      for (const id of ids) runs.push(await getRun(this.database, id));
    } catch (error) {
      throw error instanceof Refusal ? new Refusal(error.reason, `there is no such ${name} run`) : error;
    }
    return runs;
  }

  private async sideOf(runs: Run[]): Promise<Side> {
    const collection = await getCollection(this.database, Number(runs[0].collectionId));
    const most = Math.max(1, Math.floor(MAX_POOLED_POSITIONS / collection.total));
    if (runs.length <= most) return { runs, collection };
    throw new Refusal(
      "invalid",
      `a side of ${collection.total} puzzles takes at most ${most} runs, not ${runs.length}`,
    );
  }

  private async compare(bases: Run[], heads: Run[], trust: Trust = {}): Promise<Compared> {
    const [base, head] = [await this.sideOf(bases), await this.sideOf(heads)];
    const bytes = comparisonBytes(base.collection.total * bases.length, head.collection.total * heads.length);
    // The head's first run is named twice, which marks where the base ends.
    return this.compared.get([...bases, heads[0], ...heads], bytes, () => this.make(base, head, trust), trust);
  }

  private async load({ runs, collection }: Side): Promise<LoadedRun> {
    const loadOne = runLoader(this.database, collection);
    const loaded: LoadedRun[] = [];
    for (const run of runs) loaded.push(await loadOne(run));
    return drive(poolSeeds(kindOfRun(this.database, collection), loaded));
  }

  private async make(baseSide: Side, headSide: Side, trust: Trust): Promise<Compared> {
    const [base, head, partners] = await Promise.all([
      this.load(baseSide),
      this.load(headSide),
      findPartners(this.database, headSide.collection, baseSide.collection),
    ]);
    return drive(compareRuns(kindOfRun(this.database, headSide.collection), { base, head }, partners, trust));
  }
}
