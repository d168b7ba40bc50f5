// Compares and ranks stored runs, and keeps what it found for the lists and charts that follow.
import { type Compared, compareRuns, comparisonBytes } from "@solveyard/analysis";
import {
  type BaselineVerdict,
  type Collection,
  type CompareQuery,
  type Comparison,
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
import { factsOf, kindOfRun, loadLayout, loadRun } from "./load-run.ts";
import { drive } from "./pace.ts";
import { findPartners } from "./partners.ts";
import { Rankings } from "./rankings.ts";
import { findBaseline, isSuccessor, suggestComparisons } from "./suites.ts";

/** Holds one comparison of a million puzzles, beside many small ones. */
const COMPARISON_CACHE_BYTES = 100 * MEGABYTE;
const VERDICT_CACHE_BYTES = MEGABYTE;
const BYTES_PER_VERDICT = 1024;

/** How many of the suites that were run last are searched for regressions. */
const WATCHED_SUITES = 20;

interface Side {
  run: Run;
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
    const head = await this.runAs("head", query.head);
    const base =
      query.base === undefined ? await findBaseline(this.database, head) : await this.runAs("base", query.base);
    if (!base)
      throw new Refusal("invalid", `collection ${head.collectionId} has no baseline: name a base run, or pin one`);
    const compared = await this.compare(base, head, query);
    return { comparison: { ...compared.summary, base, head }, compared };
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
      const { summary } = await this.compare(base, head);
      const { verdict, regression, inconclusive, reasons, common, gained, lost, contradictions } = summary;
      return { baseRunId: base.id, verdict, regression, inconclusive, reasons, common, gained, lost, contradictions };
    });
  }

  private runAs(name: string, id: number): Promise<Run> {
    return getRun(this.database, id).catch((error) => {
      throw error instanceof Refusal ? new Refusal(error.reason, `there is no such ${name} run`) : error;
    });
  }

  private async compare(baseRun: Run, headRun: Run, trust: Trust = {}): Promise<Compared> {
    const base = { run: baseRun, collection: await getCollection(this.database, Number(baseRun.collectionId)) };
    const head = { run: headRun, collection: await getCollection(this.database, Number(headRun.collectionId)) };
    const bytes = comparisonBytes(base.collection.total, head.collection.total);
    return this.compared.get([baseRun, headRun], bytes, () => this.make(base, head, trust), trust);
  }

  private async make(base: Side, head: Side, trust: Trust): Promise<Compared> {
    const { database } = this;
    const [baseFacts, headFacts] = [factsOf(base.run), factsOf(head.run)];
    const baseLayout = await loadLayout(database, base.collection);
    const headLayout =
      base.collection.id === head.collection.id ? baseLayout : await loadLayout(database, head.collection);
    const [baseTable, headTable, partners] = await Promise.all([
      loadRun(database, base.run, baseLayout),
      loadRun(database, head.run, headLayout),
      findPartners(database, head.collection, base.collection),
    ]);
    const runs = { base: { run: baseFacts, table: baseTable }, head: { run: headFacts, table: headTable } };
    return drive(compareRuns(kindOfRun(database, head.run), runs, partners, trust));
  }
}
