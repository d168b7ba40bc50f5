// Comparisons and reports of files of results. The store makes its own from the same two functions, `compareRuns` and `rankRuns`.
import type { ChangeList, ComparedPuzzle, Report, Trust } from "@solveyard/contracts";
import { compareRuns } from "../compare/compare.ts";
import { comparedPuzzle, listPage, placeOf } from "../compare/lists.ts";
import type { Judged } from "../compare/written-comparison.ts";
import { type LoadedRun, rankRuns } from "../report/rank-runs.ts";
import { finish } from "../steps.ts";
import type { FileRun } from "./result-file.ts";
import { filePartners } from "./whole-collection.ts";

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
      const named = { base, head }[side].puzzles.at(position - 1);
      // Of a puzzle that has no row in either file, nothing is known to list.
      if (!named) continue;
      const { hash, file, index, title } = named;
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

/** There must be at least one file. */
export async function rankFiles<Name>(
  names: readonly Name[],
  read: (name: Name) => Promise<FileRun>,
  trust: Trust,
): Promise<Report> {
  const first = await read(names[0]);
  const load = async (name: Name): Promise<LoadedRun> => {
    const file = name === names[0] ? first : await read(name);
    return { ...file, partners: filePartners(file, first) };
  };
  return rankRuns(first.kind, new Set(names), load, trust, finish);
}
