// A comparison as people read it, in a terminal or a pull request.
import { CHANGE_LISTS, type ChangeList, type ComparedPuzzle, type Ratio } from "@solveyard/contracts";
import type { Block } from "../text/blocks.ts";
import { duration, formatCount, formatFactor, formatInterval, formatShare } from "../text/words.ts";
import type { Summary } from "./compare.ts";
import type { RunFacts, Side } from "./matchup.ts";

/** A comparison of stored runs, or of files. */
export type Judged = Summary & Record<Side, RunFacts>;

/** The first puzzles of some lists. */
export type Examples = Partial<Record<ChangeList, ComparedPuzzle[]>>;

const EXAMPLES_PER_LIST = 10;
const ALWAYS_COUNTED: ChangeList[] = ["common", "contradictions", "lost", "gained"];
const SHOWN_LISTS: ChangeList[] = [
  "contradictions",
  "lost",
  "gained",
  "unconfirmed",
  "noise",
  "holes",
  "longer",
  "slower",
];

/** Gathers what a written comparison shows. `firstOf` gives up to `limit` puzzles of a list, from the store or from files. */
export async function examplesFor(
  { counts }: Summary,
  firstOf: (list: ChangeList, limit: number) => Promise<ComparedPuzzle[]>,
): Promise<Examples> {
  const examples: Examples = {};
  for (const list of SHOWN_LISTS) if (counts[list] > 0) examples[list] = await firstOf(list, EXAMPLES_PER_LIST);
  return examples;
}

export function puzzleName({ title, file, index }: Pick<ComparedPuzzle, "title" | "file" | "index">): string {
  return title ?? `${file}, puzzle ${index}`;
}

function runRow(name: string, side: Side, comparison: Judged): string[] {
  const { counts } = comparison;
  const run = comparison[side];
  const unconfirmed = comparison.unconfirmed[side];
  const puzzles = counts.common + counts[`only-${side}`];
  const remarks = [
    unconfirmed > 0 && `(${formatCount(unconfirmed)} unconfirmed)`,
    run.state !== "finished" && "(incomplete)",
  ];
  const options = Object.entries(run.options ?? {}).map(([option, value]) => `${option}=${value}`);
  return [
    name,
    comparison.runIds[side].join(", "),
    [run.label, ...run.tags].filter(Boolean).join(", "),
    [run.solver, ...run.solverVersions, ...options].join(" "),
    comparison.passAt[side] ? "none" : run.timeLimitMs === null ? "unknown" : duration(run.timeLimitMs),
    [`${formatCount(comparison.answered[side])} of ${formatCount(puzzles)}`, ...remarks].filter(Boolean).join(" "),
  ];
}

function passBlocks({ passAt }: Summary): Block[] {
  const cell = (chance: number | undefined): string => (chance === undefined ? "" : formatShare(chance));
  const rows = Object.keys({ ...passAt.base, ...passAt.head }).map((k) => [
    `pass@${k}`,
    cell(passAt.base?.[k]),
    cell(passAt.head?.[k]),
  ]);
  return rows.length > 0 ? [{ type: "table", header: ["Pass rate", "Base", "Head"], rows }] : [];
}

function countRows({ counts }: Summary): string[][] {
  const others = (Object.keys(CHANGE_LISTS) as ChangeList[]).filter(
    (list) => !ALWAYS_COUNTED.includes(list) && counts[list] > 0,
  );
  return [...ALWAYS_COUNTED, ...others].map((list) => [CHANGE_LISTS[list], formatCount(counts[list])]);
}

function ratioRows(comparison: Summary): string[][] {
  const { lengths, unsolvable, hard } = comparison;
  const ratios: [string, Ratio | null][] = [
    ...lengths.map(({ measure, ratio }): [string, Ratio] => [`Length in ${measure}`, ratio]),
    ["Explored states", comparison.exploredRatio],
    ["Explored states, unsolvable puzzles", unsolvable.exploredRatio],
    ["Explored states, hard puzzles", hard.exploredRatio],
    ["CPU time", comparison.timeRatio],
    ["CPU time, unsolvable puzzles", unsolvable.timeRatio],
    ["CPU time, hard puzzles", hard.timeRatio],
  ];
  return ratios.flatMap(([name, ratio]) =>
    ratio ? [[name, formatFactor(ratio.value), formatInterval(ratio), formatCount(ratio.count)]] : [],
  );
}

function exampleBlocks(list: ChangeList, puzzles: ComparedPuzzle[], count: number): Block[] {
  const shown = puzzles.length < count ? `first ${puzzles.length} of ${formatCount(count)}` : formatCount(count);
  const rows = puzzles.map(({ file, index, title, summary }) => [file, String(index), title ?? "", summary]);
  return [
    { type: "heading", text: `${CHANGE_LISTS[list]} (${shown})` },
    { type: "table", header: ["File", "Index", "Title", "Change"], rows },
  ];
}

function thresholdWords({ thresholds: { length, explored, time, hardMs } }: Summary): string {
  return (
    `Length decides when it is significantly beyond ${formatFactor(length)}, and states beyond ${formatFactor(explored)}. ` +
    `Time decides when it differs significantly and by ${formatFactor(time)}, or by more in short, noisy runs. ` +
    `A hard puzzle took ${duration(hardMs)} or more.`
  );
}

export function writeComparison(comparison: Judged, examples: Examples): Block[] {
  const { runIds, verdict, reasons, notes, counts } = comparison;
  const ratios = ratioRows(comparison);
  const blocks: Block[] = [
    { type: "title", text: `Run ${runIds.head.join("+")} against run ${runIds.base.join("+")}: ${verdict}` },
    { type: "bullets", items: reasons },
    {
      type: "table",
      header: ["Side", "Run", "Label and tags", "Solver", "Time limit", "Answered"],
      rows: [runRow("Base", "base", comparison), runRow("Head", "head", comparison)],
    },
    ...passBlocks(comparison),
  ];
  if (comparison.comparable) blocks.push({ type: "table", header: ["Puzzles", "Count"], rows: countRows(comparison) });
  if (ratios.length > 0) {
    blocks.push({ type: "table", header: ["Head over base", "Ratio", "95% interval", "Puzzles"], rows: ratios });
    blocks.push({ type: "paragraph", text: thresholdWords(comparison) });
  }
  for (const list of SHOWN_LISTS)
    if (counts[list] > 0) blocks.push(...exampleBlocks(list, examples[list] ?? [], counts[list]));
  if (notes.length > 0) blocks.push({ type: "heading", text: "Notes" }, { type: "bullets", items: notes });
  return blocks;
}
