// Pausing a run takes its jobs back and suspends its long searches. It keeps its state, and all that it has done.
import { Refusal, type Ticket } from "@solveyard/contracts";
import { sql } from "../database/bulk.ts";
import type { Database } from "../database/database.ts";
import { dispatch, lockRun } from "./dispatch.ts";

/** Gives the jobs to queue. Resuming a run that has ended does nothing, since it may end while it is paused. */
export function setPaused(database: Database, id: number, paused: boolean): Promise<Ticket[]> {
  return database.bulkTransaction(async (bulk) => {
    if (!(await lockRun(bulk, id)) && paused)
      throw new Refusal("conflict", `run ${id} has ended, so it cannot be paused`);
    await bulk.run(sql`UPDATE runs SET paused = ${paused} WHERE id = ${id}`);
    return dispatch(bulk);
  });
}
