import type { Collection, Page, Run } from "@solveyard/contracts";
import { ArrowRight, GitCompareArrows } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { apiUrl } from "../api/client.ts";
import { refreshRuns, useApi } from "../api/queries.ts";
import { count, runName } from "../lib/format.ts";
import { comparePath } from "../lib/paths.ts";
import { suggestPairs } from "./pairs.ts";

function side(run: Run): string {
  const solved = `${count(run.counts.solved)} of ${count(run.total)} solved${run.incomplete ? ", incomplete" : ""}`;
  return `${runName(run)} (${solved})`;
}

/** Comparisons that are ready to open. */
export function Suggestions({ limit, collectionId }: { limit: number; collectionId?: string }): ReactNode {
  const runs = useApi<Page<Run>>(apiUrl("/runs", { collectionId }), { refresh: refreshRuns }).data;
  const collections = useApi<Page<Collection>>(apiUrl("/collections")).data;
  if (!runs || !collections) return null;
  return suggestPairs(runs.items, collections.items)
    .slice(0, limit)
    .map(({ base, head }) => (
      <div key={head.id} className="suggestion">
        <GitCompareArrows className="empty-icon" />
        <div>
          <strong>What changed on {head.collectionName}?</strong>
          <p className="muted">
            {side(head)} against {side(base)}
          </p>
        </div>
        <Link href={comparePath(base.id, head.id)} className="button">
          Open the comparison <ArrowRight />
        </Link>
      </div>
    ));
}
