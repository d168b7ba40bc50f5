// What a pass of an improving solver took off the solutions that it began with.
import type { Page, Run, RunSaving } from "@solveyard/contracts";
import type { ReactNode } from "react";
import { apiUrl } from "../api/client.ts";
import { useApi } from "../api/queries.ts";
import { count, percent, sentence } from "../lib/format.ts";
import { Card, type Figure, Figures } from "../ui/layout.tsx";
import { Loaded } from "../ui/states.tsx";

/** Shortening one measure may lengthen another. */
function figuresOf({ measure, before, after, shortened, puzzles }: RunSaving): Figure[] {
  const difference = Math.abs(before - after);
  return [
    {
      name: `${sentence(measure)} ${after > before ? "added" : "saved"}`,
      value: count(difference),
      note: `${percent(difference, before)}: from ${count(before)} to ${count(after)}`,
    },
    { name: `With fewer ${measure}`, value: count(shortened), note: `Of ${count(puzzles)} solved` },
  ];
}

export function Savings({ run, revision }: { run: Run; revision: string }): ReactNode {
  const query = useApi<Page<RunSaving>>(apiUrl(`/runs/${run.id}/savings`), { revision });
  if (query.data?.items.length === 0) return null;
  return (
    <Card title="What this pass saved" flush>
      <Loaded query={query}>{({ items }) => <Figures figures={items.flatMap(figuresOf)} />}</Loaded>
    </Card>
  );
}
