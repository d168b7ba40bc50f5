import { type Database, rows, sql } from "./database.ts";
import { ONLINE } from "./workers.ts";

export interface CensusCount {
  subject: "runs" | "results" | "backlog" | "processes";
  label: string;
  count: number;
}

/** The service's totals, from counters and small tables alone. */
export function takeCensus(database: Database): Promise<CensusCount[]> {
  return rows(
    database.prisma,
    sql`SELECT 'runs' AS subject, state AS label, count(*) FROM runs WHERE state <> 'deleted' GROUP BY state
      UNION ALL
      SELECT 'results', status, sum(count) FROM runs, LATERAL (VALUES ('solved', solved), ('unsolvable', unsolvable),
        ('gave-up', gave_up), ('invalid', invalid), ('error', error)) counts (status, count)
      WHERE state <> 'deleted' GROUP BY status
      UNION ALL
      SELECT 'backlog', state, sum(end_task - first_task) FROM slices GROUP BY state
      UNION ALL
      SELECT 'processes', 'online', coalesce(sum(processes), 0) FROM workers WHERE ${ONLINE}
      UNION ALL
      SELECT 'processes', 'busy', count(*) FROM slices WHERE state = 'leased'`,
  );
}
