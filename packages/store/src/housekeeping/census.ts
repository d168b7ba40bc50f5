// The service's totals for `/metrics`, from counters and small tables alone.
import { z } from "zod";
import { sql } from "../database/bulk.ts";
import type { Database } from "../database/database.ts";
import { BUSY, ONLINE } from "../work/workers.ts";
import { IS_SET_ASIDE } from "./tasks.ts";

const CensusCount = z.object({
  subject: z.enum(["runs", "results", "backlog", "processes", "tasks"]),
  label: z.string(),
  count: z.number(),
});
export type CensusCount = z.infer<typeof CensusCount>;

export function takeCensus(database: Database): Promise<CensusCount[]> {
  return database.bulk.rows(
    CensusCount,
    sql`WITH visible AS (SELECT * FROM runs WHERE deleted_at IS NULL AND state <> 'preparing')
      SELECT 'runs' AS subject, state AS label, count(*) FROM visible GROUP BY state
      UNION ALL
      SELECT 'results', status, sum(count) FROM visible, LATERAL (VALUES ('solved', solved), ('unsolvable', unsolvable),
        ('gave-up', gave_up), ('invalid', invalid), ('error', error), ('rejected', rejected)) counts (status, count)
      GROUP BY status
      UNION ALL
      SELECT 'backlog', state, sum(end_task - first_task) FROM slices WHERE run_id IN (SELECT id FROM visible) GROUP BY state
      UNION ALL
      SELECT 'processes', 'online', coalesce(sum(processes), 0) FROM workers WHERE ${ONLINE}
      UNION ALL
      SELECT 'processes', 'busy', count(*) FROM workers, LATERAL (${BUSY}) busy WHERE ${ONLINE}
      UNION ALL
      SELECT 'tasks', task, count(*) FROM upkeep_tasks WHERE ${IS_SET_ASIDE} GROUP BY task`,
  );
}
