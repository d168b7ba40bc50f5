// A report as one HTML page that loads nothing and runs no script, so that it can be mailed or kept as a CI artefact.
import type { Report } from "@solveyard/contracts";
import escapeHtml from "escape-html";
import { type Curve, cactusSvg } from "./cactus-svg.ts";
import { LEGEND, reportTable, VIRTUAL_BEST } from "./table.ts";

/** From Okabe and Ito's palette, which people with the common kinds of colour blindness can tell apart. */
const COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"];
const DASHES = ["none", "9 4"];
const LINE_STYLES = DASHES.flatMap((dash) => COLOURS.map((colour) => `color: ${colour}; stroke-dasharray: ${dash};`));

/** What the page needs, for a server to send as a header too. */
export const REPORT_PAGE_POLICY = "default-src 'none'; style-src 'unsafe-inline'";

const STYLE = `
:root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif; }
body { max-width: 960px; margin: 2rem auto; padding: 0 1rem; }
h1 { font-size: 1.5rem; } h2 { font-size: 1.15rem; margin: 2rem 0 0; }
p, li { opacity: 0.8; overflow-wrap: anywhere; }
.scroll { overflow-x: auto; }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums; }
th, td { padding: 0.4rem 0.7rem; border-bottom: 1px solid #8884; text-align: right; white-space: nowrap; }
.text { text-align: left; white-space: normal; overflow-wrap: anywhere; min-width: 5rem; }
tfoot { font-style: italic; }
.plot { width: 100%; min-width: 600px; } .plot text { fill: currentColor; font-size: 13px; }
.grid { stroke: #8883; }
.curve polyline { fill: none; stroke: currentColor; stroke-width: 2; stroke-linejoin: round; }
.curve circle { fill: currentColor; } .curve:hover polyline { stroke-width: 4; }
.keys { display: flex; flex-wrap: wrap; gap: 0.2rem 1.4rem; padding: 0; list-style: none; } .keys li { opacity: 1; }
.best { stroke-dasharray: 2 4; }
${LINE_STYLES.map((style, index) => `.line${index} { ${style} }`).join("\n")}`;

function tableHtml(report: Report): string {
  const { header, isText, rows, best } = reportTable(report);
  const row = (cells: string[], tag: "th" | "td"): string => {
    const cell = (text: string, column: number): string =>
      `<${tag}${isText[column] ? ' class="text"' : ""}>${escapeHtml(text)}</${tag}>`;
    return `<tr>${cells.map(cell).join("")}</tr>`;
  };
  return `<div class="scroll"><table>
<thead>${row(header, "th")}</thead>
<tbody>${rows.map((cells) => row(cells, "td")).join("\n")}</tbody>
<tfoot>${row(best, "td")}</tfoot>
</table></div>`;
}

function keyHtml({ name, style }: Curve): string {
  const sample = `<svg class="curve ${style}" width="32" height="10" aria-hidden="true"><polyline points="0,5 26,5"/></svg>`;
  return `<li>${sample}${escapeHtml(name)}</li>`;
}

function plotHtml({ rows, virtualBest, puzzles, history }: Report): string {
  if (virtualBest.cactus.length === 0) return "<p>No answer has a time, so there is nothing to plot.</p>";
  const curves: Curve[] = [
    ...rows.slice(0, LINE_STYLES.length).map(({ name, cactus }, at) => ({ name, style: `line${at}`, points: cactus })),
    { name: VIRTUAL_BEST, style: "best", points: virtualBest.cactus },
  ];
  const omitted =
    rows.length > LINE_STYLES.length
      ? ` Only the ${history ? "first" : "best"} ${LINE_STYLES.length} rows are drawn.`
      : "";
  return `<p>Lower and further right is better.${omitted}</p>
<div class="scroll">${cactusSvg(curves, puzzles)}</div>
<ul class="keys">${curves.map(keyHtml).join("\n")}</ul>`;
}

export function toHtml(report: Report): string {
  const title = escapeHtml(reportTable(report).title);
  const notes = report.notes.map((note) => `<li>${escapeHtml(note)}</li>`).join("\n");
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${REPORT_PAGE_POLICY}">
<title>${title}</title>
<style>${STYLE}</style>
</head>
<body>
<main>
<h1>${title}</h1>
${tableHtml(report)}
<p>${escapeHtml(LEGEND)}</p>
${notes && `<ul>${notes}</ul>`}
<h2>Cactus plot</h2>
${plotHtml(report)}
</main>
</body>
</html>
`;
}
