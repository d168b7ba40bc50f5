// The first page: what needs attention, and every run.
import type { Run, RunState } from "@solveyard/contracts";
import { Inbox, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { usePaged } from "../api/paging.ts";
import { refreshRuns } from "../api/queries.ts";
import { Suggestions } from "../compare/suggestions.tsx";
import { sentence } from "../lib/format.ts";
import { useUrlState } from "../lib/url-state.ts";
import { May } from "../people/me.ts";
import { OwnerFilter } from "../people/owners.tsx";
import { FilterChip, ListSearch, Segments } from "../ui/controls.tsx";
import { Card, PageHeader } from "../ui/layout.tsx";
import { Empty } from "../ui/states.tsx";
import { Attention } from "./attention.tsx";
import { COLLECTION_COLUMN, RunsTable } from "./runs-table.tsx";

const STATES: RunState[] = ["queued", "running", "finished", "cancelled"];

export function RunsPage(): ReactNode {
  const url = useUrlState();
  const state = url.pick("state", STATES) ?? "";
  const filter = { state, tag: url.get("tag"), owner: url.get("owner"), q: url.get("q") };
  const paged = usePaged<Run>("/runs", filter, { refresh: refreshRuns, size: 25 });
  const filtered = Object.values(filter).some(Boolean);
  const none = !filtered && paged.query.data?.items.length === 0;
  const filters = (
    <>
      <FilterChip name="tag" />
      <OwnerFilter />
      <Segments
        label="State"
        value={state}
        choices={[["", "All"], ...STATES.map((name): [string, string] => [name, sentence(name)])]}
        onChange={(value) => url.set({ state: value })}
      />
      <ListSearch label="Search the runs" />
    </>
  );
  const submit = (
    <Link href="/submit" className="button primary">
      Submit puzzles
    </Link>
  );
  const empty = filtered ? (
    <Empty icon={SearchX} title="No run matches">
      Choose other filters, or <Link href="/">show every run</Link>.
    </Empty>
  ) : (
    <Empty icon={Inbox} title="No runs yet" action={<May right="submit">{submit}</May>}>
      Drop a file of puzzles or paste one, and its run shows up here.
    </Empty>
  );
  return (
    <>
      <PageHeader title="Runs">Every solver's pass over a collection, with each answer checked.</PageHeader>
      {!none && <Attention />}
      <Suggestions limit={1} />
      <Card title="All runs" hint="Tick two for a verdict, or more for a report." actions={filters} flush>
        <RunsTable paged={paged} columns={[COLLECTION_COLUMN]} empty={empty} />
      </Card>
    </>
  );
}
