import type { Measure, PuzzleIdentity, Result } from "@solveyard/contracts";
import { Star } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { measuresOf } from "../boards/index.ts";
import { baseName, count, duration, NONE, puzzleName, sentence } from "../lib/format.ts";
import { Outcome } from "../ui/outcome.tsx";
import type { Column } from "../ui/table.tsx";

export const POSITION_COLUMN: Column<PuzzleIdentity> = {
  name: "No.",
  look: "number tight muted wide",
  sort: "position",
  cell: ({ position }) => count(position),
};

interface PuzzleLinkProps {
  puzzle: Pick<PuzzleIdentity, "title" | "file" | "index">;
  href: string;
  /** Shows the file on a phone too, for a list in which nothing else tells two titles apart. */
  showsFile?: boolean;
}

/** A puzzle's title, linked to its page, and its file. */
export function PuzzleLink({ puzzle, href, showsFile }: PuzzleLinkProps): ReactNode {
  return (
    <div className="row snug">
      <Link href={href} className="name" dir="auto">
        {puzzleName(puzzle)}
      </Link>
      {puzzle.title && (
        <span className={showsFile ? "hint" : "hint wide"} title={puzzle.file}>
          {baseName(puzzle.file)}
        </span>
      )}
    </div>
  );
}

function Length({ result, measure }: { result: Pick<Result, Measure | "optimal">; measure: Measure }): ReactNode {
  return (
    <span className="length">
      {result.optimal === measure && (
        <Star role="img" aria-label="Proven optimal">
          <title>Proven optimal</title>
        </Star>
      )}
      {count(result[measure])}
    </span>
  );
}

function wasSearched({ status }: Result): boolean {
  return status !== "invalid" && status !== "cancelled";
}

/** The outcome, lengths and effort of a result. A phone has room for one length: `ranking`, or else the kind's first. */
export function findingColumns(kind: string, ranking?: string): Column<Result>[] {
  const outcome = (result: Result): ReactNode => (
    <>
      <Outcome kind={kind} status={result.status} limit={result.limit} />
      {result.message && <div className="hint message">{sentence(result.message)}</div>}
    </>
  );
  return [
    { name: "Outcome", sort: "status", cell: outcome },
    ...measuresOf(kind).map(
      (measure, order): Column<Result> => ({
        name: sentence(measure),
        look: (ranking ? measure === ranking : order === 0) ? "number" : "number wide",
        sort: measure,
        cell: (result) => <Length result={result} measure={measure} />,
      }),
    ),
    { name: "Explored", look: "number wide", sort: "explored", cell: (result) => count(result.explored) },
    {
      name: "Time",
      look: "number",
      sort: "cpuMs",
      cell: (result) => (wasSearched(result) ? duration(result.cpuMs) : NONE),
    },
  ];
}
