// Ranks any number of stored runs in one report. Runs are read one after another, and little of each is kept.
import { checkOneKind, rankRuns } from "@solveyard/analysis";
import {
  type Collection,
  IdInput,
  MAX_EXPERIMENT_RUNS,
  MEGABYTE,
  Refusal,
  type Report,
  type ReportQuery,
  type Run,
  type Trust,
} from "@solveyard/contracts";
import { getCollection } from "../collections/collections.ts";
import type { Database } from "../database/database.ts";
import { binnedRun } from "../housekeeping/missing.ts";
import { getExperiment } from "../runs/experiments.ts";
import { toRun, VISIBLE_RUN, WITH_COLLECTION } from "../runs/runs.ts";
import { ReportCache } from "./cache.ts";
import { kindOfRun } from "./load-run.ts";
import { drive } from "./pace.ts";
import { runLoader } from "./run-loader.ts";

const CACHE_BYTES = 16 * MEGABYTE;
const BYTES_PER_ROW = 16 * 1024;

/** What a report holds of one run for each puzzle of its first run. */
const BYTES_PER_OUTCOME = 5;
const MAX_OUTCOMES = 50_000_000;

export class Rankings {
  private readonly cache = new ReportCache<Report>(CACHE_BYTES, ({ rows }) => (rows.length + 1) * BYTES_PER_ROW);

  constructor(private readonly database: Database) {}

  async report(query: ReportQuery): Promise<Report> {
    const runs = await this.chosenRuns(query);
    checkOneKind(runs);
    const first = await getCollection(this.database, Number(runs[0].collectionId));
    const outcomes = runs.length * first.total;
    if (outcomes > MAX_OUTCOMES) {
      const most = Math.floor(MAX_OUTCOMES / first.total);
      throw new Refusal("invalid", `a report on ${first.total} puzzles takes at most ${most} runs, not ${runs.length}`);
    }
    return this.cache.get(runs, outcomes * BYTES_PER_OUTCOME, () => this.make(runs, first, query), query);
  }

  private async chosenRuns({ runs, experiment }: ReportQuery): Promise<Run[]> {
    if (runs !== undefined && experiment === undefined) return this.runsNamed(runs.split(","));
    if (runs === undefined && experiment !== undefined) return (await getExperiment(this.database, experiment)).runs;
    throw new Refusal("invalid", "name either runs or an experiment");
  }

  private async runsNamed(names: string[]): Promise<Run[]> {
    const wanted = new Map(names.map((name) => [IdInput.parse(name.trim()), name.trim()]));
    if (wanted.size > MAX_EXPERIMENT_RUNS)
      throw new Refusal("invalid", `a report takes at most ${MAX_EXPERIMENT_RUNS} runs`);
    const where = { id: { in: [...wanted.keys()] }, ...VISIBLE_RUN };
    const found = await this.database.prisma.run.findMany({ where, include: WITH_COLLECTION });
    const runs: Run[] = [];
    for (const [id, name] of wanted) {
      const row = found.find((one) => one.id === id);
      if (!row) throw (await binnedRun(this.database, id)) ?? new Refusal("not-found", `there is no such run: ${name}`);
      runs.push(toRun(row));
    }
    return runs;
  }

  private make(runs: Run[], first: Collection, trust: Trust): Promise<Report> {
    const { database } = this;
    return rankRuns(kindOfRun(database, first), runs, runLoader(database, first), trust, drive);
  }
}
