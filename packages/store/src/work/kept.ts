// A search that improves a solution notes its best so far on its slice, so that cancelling the run does not lose it.
import { ResultData, type SliceJob } from "@solveyard/contracts";
import { z } from "zod";
import { sql } from "../database/bulk.ts";
import type { Database } from "../database/database.ts";

/** The checked result of a slice's first task, as the column `kept` holds it. The fields beyond the schema are its kind's lengths. */
export const Kept = z.object({
  position: z.number(),
  repeat: z.number(),
  data: ResultData.loose(),
});

/** What stands of a kept result if its search never ends. One that had not reached its aim has not given up either. */
export function cutShort(kept: z.infer<typeof Kept>, ending: Partial<ResultData>): z.infer<typeof Kept> {
  const { data } = kept;
  return data.status === "gave-up" && data.limit === null ? { ...kept, data: { ...data, ...ending } } : kept;
}

export async function keepResult(database: Database, job: SliceJob, kept: z.infer<typeof Kept>): Promise<void> {
  await database.bulk.run(sql`
    UPDATE slices SET kept = ${JSON.stringify(kept)}::text::json WHERE id = ${job.sliceId} AND epoch = ${job.epoch}`);
}
