// The columns that every table of results shares.
import type { KindInfo, Measure, PuzzleIdentity, Result } from "@solveyard/contracts";
import { lengthIn } from "@solveyard/solver";
import { Star } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { baseName, count, duration, NONE, puzzleName, sentence } from "../lib/format.ts";
import { worded } from "../lib/messages.ts";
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

/** The length that an improving solver began with, which it reports as `startPushes` and the like. */
export function startLength({ stats }: Pick<Result, "stats">, measure: Measure): number | null {
  const start = stats[`start${sentence(measure)}`];
  return typeof start === "number" ? start : null;
}

/** What a search that did not finish has shown about the shortest solution. */
export function boundsText({ stats: { lowerBound, upperBound, boundMeasure } }: Pick<Result, "stats">): string | null {
  if (typeof lowerBound !== "number" || typeof boundMeasure !== "string") return null;
  const range =
    typeof upperBound === "number" ? `${count(lowerBound)} to ${count(upperBound)}` : `At least ${count(lowerBound)}`;
  return `${range} ${boundMeasure}`;
}

function Length({ result, measure }: { result: Result; measure: Measure }): ReactNode {
  const [start, length] = [startLength(result, measure), lengthIn(result, measure)];
  return (
    <>
      <span className="length">
        {result.optimal === measure && (
          <Star role="img" aria-label="Proven optimal">
            <title>Proven optimal</title>
          </Star>
        )}
        {count(length)}
      </span>
      {start !== null && length !== null && start !== length && <div className="hint">from {count(start)}</div>}
    </>
  );
}

/** A puzzle that was never searched, and an imported answer that gives no time, have 0, which is no measurement. */
export function cpuTime({ cpuMs }: Result): string | null {
  return cpuMs > 0 ? duration(cpuMs) : null;
}

/** The outcome, lengths and effort of a result. A phone has room for one length: `ranking`, or else the kind's first. */
export function findingColumns(kind: KindInfo, ranking?: string): Column<Result>[] {
  const outcome = (result: Result): ReactNode => (
    <>
      <Outcome {...result} />
      {result.status === "gave-up" && <div className="hint">{boundsText(result)}</div>}
      {result.message && <div className="hint message">{worded(result.message)}</div>}
    </>
  );
  return [
    { name: "Outcome", sort: "status", cell: outcome },
    ...kind.measures.map(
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
      cell: (result) => cpuTime(result) ?? NONE,
    },
  ];
}
