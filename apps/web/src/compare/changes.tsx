// The lists of puzzles behind the counts of a comparison.
import type { ChangeList, ComparedPuzzle, ComparedSide, Comparison } from "@solveyard/contracts";
import { lengthIn } from "@solveyard/solver";
import { CircleCheck, CircleDashed } from "lucide-react";
import type { ReactNode } from "react";
import { Link, useSearchParams } from "wouter";
import { useKind } from "../api/catalogue.tsx";
import { usePaged } from "../api/paging.ts";
import { compact, count, duration, sentence } from "../lib/format.ts";
import { puzzlePath, withParams } from "../lib/paths.ts";
import { useUrlState } from "../lib/url-state.ts";
import { PuzzleLink } from "../runs/result-columns.tsx";
import { Segments } from "../ui/controls.tsx";
import { Card } from "../ui/layout.tsx";
import { Outcome } from "../ui/outcome.tsx";
import { Empty } from "../ui/states.tsx";
import { type Column, PagedTable } from "../ui/table.tsx";
import { useCompared } from "./trust.tsx";

/** Shorter than a report's headings, to fit on buttons. */
const LISTS: Record<ChangeList, string> = {
  regressions: "Regressions",
  contradictions: "Contradictions",
  lost: "Lost",
  gained: "Gained",
  unconfirmed: "Unconfirmed",
  noise: "Noise",
  holes: "No result",
  longer: "Longer",
  shorter: "Shorter",
  "more-explored": "More states",
  "fewer-explored": "Fewer states",
  slower: "Slower",
  faster: "Faster",
  incomparable: "Other rules",
  "only-base": "Base only",
  "only-head": "Head only",
  common: "In both",
};
const NAMES = Object.keys(LISTS) as ChangeList[];
const ANCHOR = "changes";

/** A count that leads to its list of puzzles. */
export function ListLink({ list, counts }: { list: ChangeList; counts: Comparison["counts"] }): ReactNode {
  const [params] = useSearchParams();
  if (counts[list] === 0) return 0;
  return (
    <Link
      replace
      href={withParams("/compare", { ...Object.fromEntries(params), list, page: null })}
      aria-label={`${LISTS[list]}: ${count(counts[list])}`}
      onClick={() => document.getElementById(ANCHOR)?.focus()}
    >
      {count(counts[list])}
    </Link>
  );
}

function Side({ side, run }: { side: ComparedSide | null; run: Comparison["base"] }): ReactNode {
  const { measures } = useKind(run.kind);
  if (side === null) return <span className="muted">Not in this run</span>;
  if (side.status === "pending") return <span className="muted">No result yet</span>;
  const facts = [
    ...measures.map((measure) => lengthIn(side, measure) !== null && `${count(lengthIn(side, measure))} ${measure}`),
    side.explored !== null && `${compact(side.explored)} states`,
    side.cpuMs !== null && duration(side.cpuMs),
  ];
  return (
    <>
      <Link href={puzzlePath(side.collectionId, side.position, { run: run.id })} className="plain">
        <Outcome
          kind={run.kind}
          status={side.status}
          evidence={side.evidence}
          backstop={side.backstop}
          limit={side.limit}
        />
      </Link>
      <div className="hint wide">{facts.filter(Boolean).join(" · ")}</div>
    </>
  );
}

function columnsOf({ base, head }: Comparison): Column<ComparedPuzzle>[] {
  function name(puzzle: ComparedPuzzle): ReactNode {
    const [side, run] = puzzle.head ? [puzzle.head, head] : [puzzle.base as ComparedSide, base];
    return (
      <>
        <PuzzleLink puzzle={puzzle} href={puzzlePath(side.collectionId, side.position, { run: run.id })} showsFile />
        <div className="hint">{sentence(puzzle.summary)}</div>
      </>
    );
  }
  return [
    { name: "Puzzle", cell: name },
    { name: "Base", cell: (puzzle) => <Side side={puzzle.base} run={base} /> },
    { name: "Head", cell: (puzzle) => <Side side={puzzle.head} run={head} /> },
  ];
}

export function Changes({ comparison, revision }: { comparison: Comparison; revision: string }): ReactNode {
  const { counts } = comparison;
  const url = useUrlState();
  const list = url.pick("list", NAMES) ?? "regressions";
  const paged = usePaged<ComparedPuzzle>("/compare/puzzles", { ...useCompared(), list }, { revision, size: 25 });
  const choices = NAMES.filter((name) => counts[name] > 0 || name === list || name === "regressions").map(
    (name): [ChangeList, ReactNode] => [
      name,
      <>
        {LISTS[name]} <span className="tally">{count(counts[name])}</span>
      </>,
    ],
  );
  const lists = <Segments label="List" value={list} choices={choices} onChange={(value) => url.set({ list: value })} />;
  const unsure = comparison.verdict === "incomplete" || comparison.inconclusive;
  const clear = list === "regressions" && !comparison.regression && !unsure;
  const empty = (
    <Empty icon={clear ? CircleCheck : CircleDashed} title={clear ? "No regressions" : "No puzzle is in this list"}>
      {unsure && "The verdict above says what is not settled. "}
      Choose another list to see what else changed.
    </Empty>
  );
  return (
    <div id={ANCHOR} tabIndex={-1}>
      <Card title="Puzzles" actions={lists} flush>
        <PagedTable
          label="Compared puzzles"
          paged={paged}
          columns={columnsOf(comparison)}
          rowKey={(puzzle) => puzzle.hash}
          empty={empty}
          total={counts[list]}
        />
      </Card>
    </div>
  );
}
