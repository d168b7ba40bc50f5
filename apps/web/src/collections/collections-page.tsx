import type { Collection } from "@solveyard/contracts";
import { Library, Play } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { usePaged } from "../api/paging.ts";
import { kindLabel } from "../boards/index.ts";
import { count, NONE } from "../lib/format.ts";
import { collectionPath, withParams } from "../lib/paths.ts";
import { Ago, Card, PageHeader } from "../ui/layout.tsx";
import { Empty } from "../ui/states.tsx";
import { type Column, PagedTable } from "../ui/table.tsx";

const COLUMNS: Column<Collection>[] = [
  {
    name: "Collection",
    cell: ({ id, name }) => (
      <Link href={collectionPath(id)} className="name" dir="auto">
        {name}
      </Link>
    ),
  },
  { name: "Kind", look: "nowrap", cell: ({ kind }) => kindLabel(kind) },
  { name: "Puzzles", look: "number", cell: ({ total }) => count(total) },
  { name: "Duplicates", look: "number wide", cell: ({ duplicates }) => (duplicates ? count(duplicates) : NONE) },
  { name: "Invalid", look: "number wide", cell: ({ invalid }) => (invalid ? count(invalid) : NONE) },
  { name: "Added", look: "number wide muted", cell: ({ createdAt }) => <Ago time={createdAt} /> },
  {
    name: "Actions",
    look: "tight unnamed wide",
    cell: ({ id }) => (
      <Link href={withParams("/submit", { collection: id })} className="button">
        <Play /> New run
      </Link>
    ),
  },
];

export function CollectionsPage(): ReactNode {
  const paged = usePaged<Collection>("/collections");
  const empty = (
    <Empty icon={Library} title="No collections yet">
      Each upload becomes one. <Link href="/submit">Submit puzzles</Link> to make the first.
    </Empty>
  );
  return (
    <>
      <PageHeader title="Collections">Uploaded puzzles, each with its history and best known results.</PageHeader>
      <Card flush>
        <PagedTable label="Collections" paged={paged} columns={COLUMNS} rowKey={({ id }) => id} empty={empty} />
      </Card>
    </>
  );
}
