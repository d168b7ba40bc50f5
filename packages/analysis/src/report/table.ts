// A report as rows of plain text, which the terminal, Markdown, LaTeX and HTML all print.
import { attemptCounts, type Report, type ReportRow } from "@solveyard/contracts";
import { historyBlocks } from "../revisions/written-history.ts";
import type { Block } from "../text/blocks.ts";
import { duration, formatCount, formatShare, plural } from "../text/words.ts";

export const VIRTUAL_BEST = "Virtual best";

export const LEGEND =
  "PAR-2 is the mean CPU time of a puzzle, where an unanswered puzzle costs twice the time limit. Unique counts the " +
  "puzzles that only this row answered. A row of several seeds gives their mean and their range. The virtual best " +
  "solver takes each puzzle's fastest answer from any run.";

interface Column {
  name: string;
  cell(row: ReportRow): string;
  /** The cell of the virtual best solver. */
  best?(best: Report["virtualBest"]): string;
  /** Left out, the column is always shown. */
  isNeeded?(row: ReportRow): boolean;
  isText?: boolean;
}

function par2Cell({ par2 }: { par2: number | null }): string {
  return par2 === null ? "" : duration(par2);
}

function answeredCell({ answered }: { answered: number }): string {
  return formatCount(answered);
}

function rangeCell(range: { min: number; max: number } | null | undefined, format: (value: number) => string): string {
  return range ? `${format(range.min)} to ${format(range.max)}` : "";
}

const COLUMNS: Column[] = [
  {
    name: "Solver",
    cell: ({ name, incomplete }) => (incomplete ? `${name} (incomplete)` : name),
    best: () => VIRTUAL_BEST,
    isText: true,
  },
  { name: "Answered", cell: answeredCell, best: answeredCell },
  {
    name: "Answered by seed",
    cell: ({ spread }) => rangeCell(spread?.answered, formatCount),
    isNeeded: ({ spread }) => spread !== null,
  },
  { name: "PAR-2", cell: par2Cell, best: par2Cell, isNeeded: ({ par2, passAt }) => par2 !== null || !passAt },
  {
    name: "PAR-2 by seed",
    cell: ({ spread }) => rangeCell(spread?.par2, duration),
    isNeeded: ({ spread }) => Boolean(spread?.par2),
  },
  { name: "Unique", cell: ({ unique }) => formatCount(unique) },
  {
    name: "Unconfirmed",
    cell: ({ unconfirmed }) => formatCount(unconfirmed),
    isNeeded: ({ unconfirmed }) => unconfirmed > 0,
  },
  { name: "Wrong", cell: ({ wrong }) => formatCount(wrong), isNeeded: ({ wrong }) => wrong > 0 },
  { name: "Runs", cell: ({ runIds }) => runIds.join(", "), isText: true },
];

function passColumn(k: string): Column {
  return { name: `pass@${k}`, cell: ({ passAt }) => (passAt?.[k] === undefined ? "" : formatShare(passAt[k])) };
}

export interface ReportTable {
  title: string;
  header: string[];
  /** For each column, whether it holds text. The others hold numbers. */
  isText: boolean[];
  rows: string[][];
  best: string[];
}

export function reportTable({ kind, puzzles, rows, virtualBest }: Report): ReportTable {
  const columns = COLUMNS.filter(({ isNeeded }) => !isNeeded || rows.some(isNeeded)).flatMap((column) =>
    column.cell === answeredCell ? [column, ...attemptCounts(rows).map(passColumn)] : column,
  );
  return {
    title: `${plural(rows.flatMap(({ runIds }) => runIds).length, "run")} on ${plural(puzzles, `${kind} puzzle`)}`,
    header: columns.map(({ name }) => name),
    isText: columns.map(({ isText }) => isText === true),
    rows: rows.map((row) => columns.map(({ cell }) => cell(row))),
    best: columns.map(({ best }) => best?.(virtualBest) ?? ""),
  };
}

export function reportBlocks(report: Report): Block[] {
  const { title, header, rows, best } = reportTable(report);
  const blocks: Block[] = [
    { type: "title", text: title },
    { type: "table", header, rows: [...rows, best] },
    { type: "paragraph", text: LEGEND },
  ];
  blocks.push(...(report.history ?? []).flatMap(historyBlocks));
  return report.notes.length > 0 ? [...blocks, { type: "bullets", items: report.notes }] : blocks;
}
