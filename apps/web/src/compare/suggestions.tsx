// Comparisons that are ready to open: a suite's latest run against its baseline, or else against the run before.
import type { Page, Run, Suggestion } from "@solveyard/contracts";
import { ArrowRight, GitCompareArrows } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { apiUrl } from "../api/client.ts";
import { IDLE_MS, useApi } from "../api/queries.ts";
import { runName } from "../lib/format.ts";
import { comparePath } from "../lib/paths.ts";
import { answeredText } from "../runs/progress.ts";

function side(run: Run): string {
  return `${runName(run)}, ${answeredText(run)}${run.incomplete ? " and incomplete" : ""}`;
}

export function Suggestions({ limit, collectionId }: { limit: number; collectionId?: string }): ReactNode {
  const pairs = useApi<Page<Suggestion>>(apiUrl("/compare/suggestions", { collectionId, limit }), {
    refresh: () => IDLE_MS,
  });
  return pairs.data?.items.map(({ base, head, baseline }) => (
    <div key={head.id} className="suggestion">
      <GitCompareArrows className="empty-icon" />
      <div>
        <strong>What changed on {head.collectionName}?</strong>
        <p className="muted">
          {side(head)}, against {baseline ? "the baseline" : "the run before"}: {side(base)}
        </p>
      </div>
      <Link href={comparePath(base.id, head.id)} className="button">
        Open the comparison <ArrowRight />
      </Link>
    </div>
  ));
}
