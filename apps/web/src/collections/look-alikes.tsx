// Puzzles of a collection that are rotations or reflections of one another.
import type { Collection, ShapeGroup } from "@solveyard/contracts";
import type { ReactNode } from "react";
import { usePaged } from "../api/paging.ts";
import { count } from "../lib/format.ts";
import { puzzlePath } from "../lib/paths.ts";
import { PuzzleLink } from "../runs/result-columns.tsx";
import { Card } from "../ui/layout.tsx";
import { type Column, PagedTable } from "../ui/table.tsx";

const GROUPS_SHOWN = 10;

/** Shows nothing for a collection that has none, which most do not. */
export function LookAlikes({ collection: { id } }: { collection: Collection }): ReactNode {
  const paged = usePaged<ShapeGroup>(`/collections/${id}/shapes`, {}, { size: GROUPS_SHOWN, list: "shapes" });
  if (paged.query.isPending || paged.query.data?.items.length === 0) return null;
  const members = (group: ShapeGroup): ReactNode => (
    <div className="facts">
      {group.puzzles.map((puzzle) => (
        <PuzzleLink key={puzzle.position} puzzle={puzzle} href={puzzlePath(id, puzzle.position)} />
      ))}
      {group.count > group.puzzles.length && `and ${count(group.count - group.puzzles.length)} more`}
    </div>
  );
  const columns: Column<ShapeGroup>[] = [
    { name: "Puzzles of one shape", cell: members },
    { name: "Count", look: "number", cell: (group) => count(group.count) },
  ];
  return (
    <Card title="Look-alikes" hint="Each row is one puzzle, turned, mirrored or started from another square." flush>
      <PagedTable label="Look-alikes" paged={paged} columns={columns} rowKey={({ shape }) => shape} empty={null} />
    </Card>
  );
}
