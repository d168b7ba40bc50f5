// What each collection, run and owner takes on disk.
import type { Usage } from "@solveyard/contracts";
import { HardDrive } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { usePaged } from "../api/paging.ts";
import { bytes, count, NONE, runName, sentence } from "../lib/format.ts";
import { collectionPath, runPath, withParams } from "../lib/paths.ts";
import { useUrlState } from "../lib/url-state.ts";
import { May } from "../people/me.ts";
import { Owner, OwnerFilter } from "../people/owners.tsx";
import { Segments } from "../ui/controls.tsx";
import { Card, PageHeader } from "../ui/layout.tsx";
import { Empty } from "../ui/states.tsx";
import { type Column, PagedTable } from "../ui/table.tsx";
import { Prune } from "./prune.tsx";

const GROUPINGS = ["collection", "run", "owner"] as const;
type Grouping = (typeof GROUPINGS)[number];

const ROWS_SHOWN = 25;

function Name({ by, usage }: { by: Grouping; usage: Usage }): ReactNode {
  const { id, name, label, owner } = usage;
  if (id === null) {
    return owner === null ? (
      "No owner"
    ) : (
      <Link href={withParams("/disk", { owner })} className="name">
        {owner}
      </Link>
    );
  }
  const [title, home] =
    by === "run" ? [`${runName({ id, label })} of ${name}`, runPath(id)] : [name, collectionPath(id)];
  return (
    <div className="row snug">
      <Link href={home} className="name" dir="auto">
        {title}
      </Link>
      <Owner owner={owner} list="/disk" />
    </div>
  );
}

function Sizes({ by }: { by: Grouping }): ReactNode {
  const paged = usePaged<Usage>("/usage", { by, owner: useUrlState().get("owner") }, { size: ROWS_SHOWN });
  const columns: Column<Usage>[] = [
    { name: sentence(by), cell: (usage) => <Name by={by} usage={usage} /> },
    ...(by === "run" ? [] : [{ name: "Runs", look: "number wide", cell: (usage: Usage) => count(usage.runs) }]),
    { name: "Size", look: "number", cell: (usage) => bytes(usage.bytes) },
    { name: "In the bin", look: "number muted", cell: (usage) => (usage.binBytes > 0 ? bytes(usage.binBytes) : NONE) },
  ];
  const empty = <Empty icon={HardDrive} title="Nothing is stored" />;
  return (
    <PagedTable
      label="Disk use"
      paged={paged}
      columns={columns}
      rowKey={({ id, owner }) => `${id} ${owner}`}
      empty={empty}
    />
  );
}

export function DiskPage(): ReactNode {
  const url = useUrlState();
  const by = url.pick("by", GROUPINGS) ?? "collection";
  const filters = (
    <>
      <OwnerFilter />
      <Segments
        label="Group"
        value={by}
        choices={GROUPINGS.map((name): [Grouping, string] => [name, `By ${name}`])}
        onChange={(value) => url.set({ by: value })}
      />
    </>
  );
  return (
    <>
      <PageHeader title="Disk use">Estimates from the sizes of the stored rows, the largest first.</PageHeader>
      <Card title="Sizes" actions={filters} flush>
        <Sizes key={by} by={by} />
      </Card>
      <May right="submit">
        <Prune key={url.get("owner")} owner={url.get("owner") || undefined} />
      </May>
    </>
  );
}
