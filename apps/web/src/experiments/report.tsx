// One table and one cactus plot of any number of runs, over the puzzles that they all have.

import { attemptCounts, type Report, type ReportRow } from "@solveyard/contracts";
import { formatShare } from "@solveyard/solver";
import { Table2 } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { apiUrl } from "../api/client.ts";
import { IDLE_MS, useApi } from "../api/queries.ts";
import { CactusPlot } from "../compare/plots.tsx";
import { TrustChoice, useTrust } from "../compare/trust.tsx";
import { count, duration, NONE, plural } from "../lib/format.ts";
import { withoutFlags } from "../lib/messages.ts";
import { type Params, runPath, withParams } from "../lib/paths.ts";
import { useUrlState } from "../lib/url-state.ts";
import { type NameOf, useRunNames } from "../runs/run-names.tsx";
import { Card, Figures, PageHeader } from "../ui/layout.tsx";
import { DownloadMenu } from "../ui/menu.tsx";
import { Badge } from "../ui/outcome.tsx";
import { Empty, Loaded, Notice } from "../ui/states.tsx";
import { type Column, Table } from "../ui/table.tsx";
import { CommitHistoryCard } from "./commit-history.tsx";

const FORMATS = [
  { format: "html", extension: "html", name: "Web page" },
  { format: "csv", extension: "csv", name: "Spreadsheet" },
  { format: "markdown", extension: "md", name: "Markdown" },
  { format: "latex", extension: "tex", name: "LaTeX" },
  { format: "json", extension: "json", name: "JSON" },
];

function Name({ row, nameOf, children }: { row: ReportRow; nameOf: NameOf; children: ReactNode }): ReactNode {
  return (
    <>
      <div className="row snug">
        <span className="name">{row.name}</span>
        {row.incomplete && <Badge tone="warning">Incomplete</Badge>}
        {row.unconfirmed > 0 && <Badge tone="warning">{count(row.unconfirmed)} unconfirmed</Badge>}
        {row.wrong > 0 && <Badge tone="danger">{count(row.wrong)} wrong</Badge>}
      </div>
      <div className="row snug hint">
        {row.runIds.map((id) => (
          <Link key={id} href={runPath(id)} className="owner">
            {nameOf(id)}
          </Link>
        ))}
      </div>
      <div className="hint narrow">{children}</div>
    </>
  );
}

function withSpread(
  mean: number | null,
  range: { min: number; max: number } | null | undefined,
  format: (value: number) => string,
): ReactNode {
  return (
    <>
      {mean === null ? NONE : format(mean)}
      {range && (
        <div className="hint range">
          {format(range.min)} to {format(range.max)}
        </div>
      )}
    </>
  );
}

function columnsOf(rows: ReportRow[], trust: Params, nameOf: NameOf): Column<ReportRow>[] {
  const [best] = rows;
  const versus = (row: ReportRow): ReactNode =>
    row !== best && (
      <Link href={withParams("/compare", { base: best.runIds.join(), head: row.runIds.join(), ...trust })}>
        Compare with the first
      </Link>
    );
  return [
    {
      name: "Solver",
      cell: (row) => (
        <Name row={row} nameOf={nameOf}>
          {versus(row)}
        </Name>
      ),
    },
    { name: "Answered", look: "number", cell: (row) => withSpread(row.answered, row.spread?.answered, count) },
    ...attemptCounts(rows).map(
      (k): Column<ReportRow> => ({
        name: `pass@${k}`,
        look: "number",
        cell: ({ passAt }) => (passAt?.[k] === undefined ? NONE : formatShare(passAt[k])),
      }),
    ),
    { name: "PAR-2", look: "number", cell: (row) => withSpread(row.par2, row.spread?.par2, duration) },
    { name: "Unique", look: "number", cell: (row) => count(row.unique) },
    { name: "Verdict", look: "tight unnamed wide", cell: versus },
  ];
}

function Ranking({ report, source }: { report: Report; source: Params }): ReactNode {
  const { rows, virtualBest, puzzles, notes } = report;
  const trust = useTrust();
  const nameOf = useRunNames(rows.flatMap((row) => row.runIds));
  const downloads = (
    <DownloadMenu name="Download">
      {FORMATS.map(({ format, extension, name }) => (
        <a key={format} href={apiUrl("/report", { ...source, ...trust, format })} download={`report.${extension}`}>
          {name} (.{extension})
        </a>
      ))}
    </DownloadMenu>
  );
  const curves = [...rows, { ...virtualBest, name: "Virtual best" }].map(({ name, cactus }) => ({
    name,
    points: cactus,
  }));
  const leaders = rows.filter((row) => row.leads);
  const figures = [
    { name: "Puzzles", value: count(puzzles), note: "Distinct, and in every run" },
    leaders.length > 1
      ? { name: "Best row", value: "A tie", note: `${count(leaders.length)} rows, within their ranges` }
      : { name: "Best row", value: count(leaders[0].answered), note: leaders[0].name },
    { name: "Virtual best", value: count(virtualBest.answered), note: "The best row on each puzzle" },
    { name: "Its PAR-2", value: duration(virtualBest.par2), note: "Unanswered counts as twice the limit" },
  ];
  const hint = "Figures are means over a row's seeds, with their range. Unique counts what no other row answered.";
  return (
    <>
      {notes.length > 0 && (
        <Notice tone="info">
          <p className="lines">{notes.map(withoutFlags).join("\n")}</p>
        </Notice>
      )}
      <TrustChoice matters={rows.some((row) => row.unconfirmed > 0)} />
      {report.history?.map((history) => (
        <CommitHistoryCard key={history.name} history={history} nameOf={nameOf} />
      ))}
      <Card title="Ranking" hint={hint} actions={downloads} flush>
        <Figures figures={figures} />
        <Table
          label="Ranking"
          columns={columnsOf(rows, trust, nameOf)}
          rows={rows}
          rowKey={(row) => row.runIds.join()}
        />
      </Card>
      <Card title="Cactus plot" hint={`Over ${plural(puzzles, "puzzle")}. Lower and further right is better.`}>
        <CactusPlot curves={curves} />
      </Card>
    </>
  );
}

/** `source` names the runs or the experiment, as the API takes them. */
export function ReportView({ source, revision }: { source: Params; revision?: string }): ReactNode {
  const query = useApi<Report>(apiUrl("/report", { ...source, ...useTrust() }), {
    revision,
    refresh: ({ rows }) => rows.some((row) => row.incomplete) && IDLE_MS,
  });
  return <Loaded query={query}>{(report) => <Ranking report={report} source={source} />}</Loaded>;
}

export function ReportPage(): ReactNode {
  const runs = useUrlState().get("runs");
  return (
    <>
      <PageHeader title="Report">Several runs in one table, over the puzzles that they share.</PageHeader>
      {runs ? (
        <ReportView source={{ runs }} />
      ) : (
        <Empty icon={Table2} title="No runs are chosen">
          Tick three or more of <Link href="/">the runs</Link>.
        </Empty>
      )}
    </>
  );
}
