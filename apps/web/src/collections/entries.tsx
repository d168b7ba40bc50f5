// The table of a collection's puzzles, with what the check of each found.
import type { Collection, Entry, EntryQuery } from "@solveyard/contracts";
import { Copy, SearchX, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { usePaged } from "../api/paging.ts";
import { baseName, count, puzzleName } from "../lib/format.ts";
import { worded } from "../lib/messages.ts";
import { puzzlePath } from "../lib/paths.ts";
import { describeFacts } from "../puzzle/facts.tsx";
import { POSITION_COLUMN } from "../runs/result-columns.tsx";
import { Outcome } from "../ui/outcome.tsx";
import { Empty } from "../ui/states.tsx";
import { type Column, PagedTable } from "../ui/table.tsx";

function Check({ entry, collectionId }: { entry: Entry; collectionId: string }): ReactNode {
  if (!entry.valid) {
    return (
      <div className="row snug">
        <Outcome kind={entry.kind} status="invalid" />
        <span>{worded(entry.message ?? "")}</span>
      </div>
    );
  }
  return (
    <>
      <div className="facts">
        {describeFacts(entry.facts).map(([name, value]) => (
          <span key={name}>
            <span className="muted">{name}</span> {value}
          </span>
        ))}
      </div>
      {entry.duplicateOf !== null && (
        <div className="remark">
          <Copy /> The same as{" "}
          <Link href={puzzlePath(collectionId, entry.duplicateOf)}>no. {count(entry.duplicateOf)}</Link>
        </div>
      )}
      {[...new Set(entry.warnings)].map((warning) => (
        <div key={warning} className="remark">
          <TriangleAlert /> {worded(warning)}
        </div>
      ))}
    </>
  );
}

interface EntriesProps extends Pick<EntryQuery, "only" | "q"> {
  collection: Collection;
  size?: number;
  list?: string;
}

/** A collection's puzzles as they were read. */
export function Entries({ collection, only, q, ...paging }: EntriesProps): ReactNode {
  const { id } = collection;
  const paged = usePaged<Entry>(`/collections/${id}/puzzles`, { only, q }, paging);
  const name = (entry: Entry): ReactNode => (
    <>
      <Link href={puzzlePath(id, entry.position)} className="name" dir="auto">
        {puzzleName(entry)}
      </Link>
      <div className="hint" title={entry.file}>
        {entry.title ? `${baseName(entry.file)}, line` : "Line"} {entry.line}
      </div>
    </>
  );
  const columns: Column<Entry>[] = [
    POSITION_COLUMN,
    { name: "Puzzle", cell: name },
    { name: "Check", cell: (entry) => <Check entry={entry} collectionId={id} /> },
  ];
  return (
    <PagedTable
      label="Puzzles"
      paged={paged}
      columns={columns}
      rowKey={(entry) => entry.position}
      total={q || only === "warnings" ? undefined : collection[only ?? "total"]}
      empty={
        <Empty icon={SearchX} title="No puzzle matches">
          Try fewer letters, or show all the puzzles.
        </Empty>
      }
    />
  );
}
