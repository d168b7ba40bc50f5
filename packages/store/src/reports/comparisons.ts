import { type Compared, compare, comparisonBytes, pairUp, settingOf } from "@solveyard/analysis";
import {
  BUILT_IN_QUEUE,
  type Collection,
  type CompareQuery,
  type Comparison,
  MEGABYTE,
  Refusal,
  type Run,
} from "@solveyard/contracts";
import { getCollection } from "../collections.ts";
import type { Database } from "../database.ts";
import { getRun } from "../runs.ts";
import { loadRun, loadShape } from "./load-run.ts";
import { Memo } from "./memo.ts";
import { drive } from "./pace.ts";
import { findPartners } from "./partners.ts";

/** Holds one comparison of a million puzzles, beside many small ones. */
const KEPT_BYTES = 100 * MEGABYTE;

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
  private readonly memo = new Memo<Compared>(KEPT_BYTES);

  constructor(private readonly database: Database) {}

  async open(query: CompareQuery): Promise<OpenComparison> {
    const head = await this.side("head", query.head);
    const { baselineRunId, id } = head.collection;
    if (query.base === undefined && baselineRunId === null) {
      throw new Refusal("invalid", `collection ${id} has no baseline: name a base run, or pin one`);
    }
    const base = await this.side("base", query.base ?? Number(baselineRunId));
    const bytes = comparisonBytes(base.collection.total, head.collection.total);
    const compared = await this.memo.get([base.run, head.run], bytes, () => this.make(base, head));
    return { comparison: { ...compared.summary, base: base.run, head: head.run }, compared };
  }

  private async side(name: string, id: number): Promise<Side> {
    const run = await getRun(this.database, id).catch((error) => {
      throw error instanceof Refusal ? new Refusal(error.reason, `there is no such ${name} run`) : error;
    });
    return { run, collection: await getCollection(this.database, Number(run.collectionId)) };
  }

  private async make(base: Side, head: Side): Promise<Compared> {
    const { database } = this;
    const shared = base.collection.id === head.collection.id;
    const baseShape = await loadShape(database, base.collection);
    const headShape = shared ? baseShape : await loadShape(database, head.collection);
    const [baseTable, headTable, partners] = await Promise.all([
      loadRun(database, base.run, baseShape),
      loadRun(database, head.run, headShape),
      shared ? null : findPartners(database, base.collection, head.collection),
    ]);
    const setting = settingOf(await this.withOrigin(base.run), await this.withOrigin(head.run));
    return drive(compare(setting, pairUp(baseTable, headTable, partners)));
  }

  private async withOrigin(run: Run): Promise<Run & { external: boolean }> {
    const builtIn = await this.database.prisma.run.count({ where: { id: Number(run.id), queue: BUILT_IN_QUEUE } });
    return { ...run, external: builtIn === 0 };
  }
}
