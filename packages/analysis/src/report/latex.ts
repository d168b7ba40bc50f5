// A report as a LaTeX `tabular`, for \input into a paper. It needs no package, and users' text stays text.
import type { Report } from "@solveyard/contracts";
import { oneLine } from "../text/words.ts";
import { LEGEND, reportTable } from "./table.ts";

/** The characters that a backslash does not escape, or that the default font would print as something else. */
const SPELLED_OUT: Record<string, string> = {
  "\\": "\\textbackslash{}",
  "~": "\\textasciitilde{}",
  "^": "\\textasciicircum{}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  "|": "\\textbar{}",
  "`": "\\textasciigrave{}",
  // After the \\ that ends a row, these two would be read as its arguments.
  "[": "{[}",
  "*": "{*}",
  // Two hyphens would be joined into a dash.
  "-": "-{}",
};

function escapeText(text: string): string {
  return oneLine(text).replace(/[\\~^<>|`[*#$%&_{}]|-(?=-)/g, (special) => SPELLED_OUT[special] ?? `\\${special}`);
}

function tableRow(cells: string[]): string {
  return `${cells.map(escapeText).join(" & ")} \\\\`;
}

export function toLatex(report: Report): string {
  const { title, header, isText, rows, best } = reportTable(report);
  const lines = [
    ...[title, LEGEND, ...report.notes].map((remark) => `% ${escapeText(remark)}`),
    `\\begin{tabular}{${isText.map((text) => (text ? "l" : "r")).join("")}}`,
    ...[[header], rows, [best]].flatMap((part) => ["\\hline", ...part.map(tableRow)]),
    "\\hline",
    "\\end{tabular}",
  ];
  return `${lines.join("\n")}\n`;
}
