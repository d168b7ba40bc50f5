// The five forms of a report. The server and the command both print through this table, so they give the same bytes.
import { attemptCounts, type Report, type ReportFormat } from "@solveyard/contracts";
import { stringify } from "csv-stringify/sync";
import { toMarkdown } from "../text/markdown.ts";
import { toHtml } from "./html.ts";
import { toLatex } from "./latex.ts";
import { reportBlocks, VIRTUAL_BEST } from "./table.ts";

const CSV_COLUMNS = [
  "name",
  "solver",
  "solverVersion",
  "options",
  "runIds",
  "puzzles",
  "answered",
  "answeredMin",
  "answeredMax",
  "par2",
  "par2Min",
  "par2Max",
  "unique",
  "wrong",
  "incomplete",
  "unconfirmed",
];

/** A cell that a spreadsheet would run as a formula gets a leading apostrophe. */
function toCsv({ rows, virtualBest, puzzles }: Report): string {
  const records = rows.map(({ spread, runIds, ...row }) => ({
    ...row,
    ...Object.fromEntries(Object.entries(row.passAt ?? {}).map(([k, chance]) => [`passAt${k}`, chance])),
    puzzles,
    runIds: runIds.join(" "),
    answeredMin: spread?.answered.min,
    answeredMax: spread?.answered.max,
    par2Min: spread?.par2?.min,
    par2Max: spread?.par2?.max,
  }));
  return stringify([...records, { name: VIRTUAL_BEST, puzzles, ...virtualBest }], {
    header: true,
    columns: [...CSV_COLUMNS, ...attemptCounts(rows).map((k) => `passAt${k}`)],
    cast: { boolean: String },
    escape_formulas: true,
    record_delimiter: "\r\n",
    quoted_match: /[\r\n]/,
  });
}

export const REPORT_FORMATS: Record<ReportFormat, { mediaType: string; print(report: Report): string }> = {
  json: { mediaType: "application/json", print: (report) => `${JSON.stringify(report)}\n` },
  csv: { mediaType: "text/csv", print: toCsv },
  markdown: { mediaType: "text/markdown", print: (report) => toMarkdown(reportBlocks(report)) },
  latex: { mediaType: "application/x-latex", print: toLatex },
  html: { mediaType: "text/html", print: toHtml },
};
