import type { Run, RunState } from "@solveyard/contracts";
import { Inbox, SearchX, X } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { usePaged } from "../api/paging.ts";
import { refreshRuns } from "../api/queries.ts";
import { Suggestions } from "../compare/suggestions.tsx";
import { sentence } from "../lib/format.ts";
import { useUrlState } from "../lib/url-state.ts";
import { Segments } from "../ui/controls.tsx";
import { Card, PageHeader } from "../ui/layout.tsx";
import { Empty } from "../ui/states.tsx";
import { COLLECTION_COLUMN, RunsTable } from "./runs-table.tsx";

const STATES: RunState[] = ["queued", "running", "finished", "cancelled"];

export function RunsPage(): ReactNode {
  const url = useUrlState();
  const state = url.pick("state", STATES) ?? "";
  const tag = url.get("tag");
  const paged = usePaged<Run>("/runs", { state, tag }, { refresh: refreshRuns, size: 25 });
  const filters = (
    <>
      {tag && (
        <button type="button" className="button" title="Show every tag" onClick={() => url.set({ tag: null })}>
          Tag: {tag} <X />
        </button>
      )}
      <Segments
        label="State"
        value={state}
        choices={[["", "All"], ...STATES.map((name): [string, string] => [name, sentence(name)])]}
        onChange={(value) => url.set({ state: value })}
      />
    </>
  );
  const submit = (
    <Link href="/submit" className="button primary">
      Submit puzzles
    </Link>
  );
  const empty =
    state || tag ? (
      <Empty icon={SearchX} title="No run matches">
        Choose another state, or <Link href="/">show every run</Link>.
      </Empty>
    ) : (
      <Empty icon={Inbox} title="No runs yet" action={submit}>
        Drop a file of puzzles or paste one, and its run shows up here.
      </Empty>
    );
  return (
    <>
      <PageHeader title="Runs">Every solver's pass over a collection, with each answer checked.</PageHeader>
      <Suggestions limit={1} />
      <Card title="All runs" hint="Tick two or more to compare them." actions={filters} flush>
        <RunsTable paged={paged} columns={[COLLECTION_COLUMN]} empty={empty} />
      </Card>
    </>
  );
}
