// Names the runs of which a view has only the ids.
import type { Page, Run } from "@solveyard/contracts";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { apiUrl } from "../api/client.ts";
import { useApi } from "../api/queries.ts";
import { runName } from "../lib/format.ts";
import { runPath } from "../lib/paths.ts";

export type NameOf = (runId: string) => string;

/** Until the labels have come, and for a run that is gone, a name is just the number. */
export function useRunNames(ids: readonly string[]): NameOf {
  const url = apiUrl("/runs", { ids: ids.join(), limit: ids.length });
  const runs = useApi<Page<Run>>(url, { enabled: ids.length > 0, keep: true }).data?.items;
  return (id) => runName(runs?.find((run) => run.id === id) ?? { id });
}

export function RunLink({ id, className }: { id: string; className?: string }): ReactNode {
  return (
    <Link href={runPath(id)} className={className}>
      {useRunNames([id])(id)}
    </Link>
  );
}
