// Comparisons and reports of files of results. The store makes its own from the same two functions, `compareRuns` and `rank`.
import type { ChangeList, ComparedPuzzle, Report, Trust } from "@solveyard/contracts";
import { compareRuns } from "../compare/compare.ts";
import { comparedPuzzle, listPage, placeOf } from "../compare/lists.ts";
import type { Judged } from "../compare/written-comparison.ts";
import { outcomesOf, type RunOutcomes } from "../report/outcomes.ts";
import { checkOneKind, rank } from "../report/rank.ts";
import { finish } from "../steps.ts";
import { type FileRun, filePartners } from "./result-file.ts";

export interface FileComparison {
  comparison: Judged;
  /** The puzzles behind one of its counts. */
  puzzles(list: ChangeList): Iterable<ComparedPuzzle>;
}

export function compareFiles(
  base: FileRun,
  head: FileRun,
  allMeasures: readonly string[],
  trust: Trust,
): FileComparison {
  const compared = finish(compareRuns(head.kind, { base, head }, filePartners(base, head), trust));
  function* puzzles(list: ChangeList): Iterable<ComparedPuzzle> {
    for (const { pair } of listPage(compared, list, -1, Infinity)) {
      const [side, position] = placeOf(compared, pair);
      const { hash, file, index, title } = { base, head }[side].puzzles[position - 1];
      const puzzle = comparedPuzzle(
        compared,
        pair,
        { hash, file, index, title },
        { base: base.run.id, head: head.run.id },
        allMeasures,
      );
      // A table counts only a file's distinct puzzles, so its positions are not those of the results.
      if (puzzle.base) puzzle.base.position = base.puzzles[puzzle.base.position - 1].position;
      if (puzzle.head) puzzle.head.position = head.puzzles[puzzle.head.position - 1].position;
      yield puzzle;
    }
  }
  return { comparison: { ...compared.summary, base: base.run, head: head.run }, puzzles };
}

/** The files are read one after another, and little of each is kept. There must be at least one. */
export async function rankFiles<Name>(
  names: readonly Name[],
  read: (name: Name) => Promise<FileRun>,
  trust: Trust,
): Promise<Report> {
  const outcomes: RunOutcomes[] = [];
  const first = await read(names[0]);
  for (const name of new Set(names)) {
    const file = name === names[0] ? first : await read(name);
    checkOneKind([first.run, file.run]);
    outcomes.push(finish(outcomesOf(file.run, file.table, filePartners(file, first))));
  }
  return finish(rank(first.kind, outcomes, trust));
}
