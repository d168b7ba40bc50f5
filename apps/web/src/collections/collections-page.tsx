// Every collection, the newest first.
import type { Collection } from "@solveyard/contracts";
import { Library, Play, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { KindLabel } from "../api/catalogue.tsx";
import { usePaged } from "../api/paging.ts";
import { count, NONE } from "../lib/format.ts";
import { collectionPath, withParams } from "../lib/paths.ts";
import { useUrlState } from "../lib/url-state.ts";
import { May } from "../people/me.ts";
import { Owner, OwnerFilter } from "../people/owners.tsx";
import { ListSearch } from "../ui/controls.tsx";
import { Ago, Card, PageHeader } from "../ui/layout.tsx";
import { Empty } from "../ui/states.tsx";
import { type Column, PagedTable } from "../ui/table.tsx";

const COLUMNS: Column<Collection>[] = [
  {
    name: "Collection",
    cell: ({ id, name, owner }) => (
      <div className="row snug">
        <Link href={collectionPath(id)} className="name" dir="auto">
          {name}
        </Link>
        <Owner owner={owner} list="/collections" />
      </div>
    ),
  },
  { name: "Kind", cell: ({ kind }) => <KindLabel kind={kind} /> },
  { name: "Puzzles", look: "number", cell: ({ total }) => count(total) },
  { name: "Duplicates", look: "number wide", cell: ({ duplicates }) => (duplicates ? count(duplicates) : NONE) },
  { name: "Invalid", look: "number wide", cell: ({ invalid }) => (invalid ? count(invalid) : NONE) },
  { name: "Added", look: "number wide muted", cell: ({ createdAt }) => <Ago time={createdAt} /> },
  {
    name: "Actions",
    look: "tight unnamed",
    cell: ({ id }) => (
      <May right="submit">
        <Link href={withParams("/submit", { collection: id })} className="button" aria-label="New run">
          <Play /> <span className="wide">New run</span>
        </Link>
      </May>
    ),
  },
];

export function CollectionsPage(): ReactNode {
  const url = useUrlState();
  const filter = { owner: url.get("owner"), q: url.get("q") };
  const paged = usePaged<Collection>("/collections", filter);
  const filters = (
    <>
      <OwnerFilter />
      <ListSearch label="Search the collections" />
    </>
  );
  const empty =
    filter.owner || filter.q ? (
      <Empty icon={SearchX} title="No collection matches" />
    ) : (
      <Empty icon={Library} title="No collections yet">
        Each upload becomes one. <Link href="/submit">Submit puzzles</Link> to make the first.
      </Empty>
    );
  return (
    <>
      <PageHeader title="Collections" actions={filters}>
        Uploaded puzzles, each with its history and best known results.
      </PageHeader>
      <Card flush>
        <PagedTable label="Collections" paged={paged} columns={COLUMNS} rowKey={({ id }) => id} empty={empty} />
      </Card>
    </>
  );
}
