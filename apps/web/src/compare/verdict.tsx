// A comparison's verdict with its reasons, and the ratios of head over base.

import type { ChangeList, Comparison, Ratio, Verdict } from "@solveyard/contracts";
import { formatShare } from "@solveyard/solver";
import {
  CircleDashed,
  CircleHelp,
  Equal,
  type LucideIcon,
  Shapes,
  Shuffle,
  TrendingDown,
  TrendingUp,
} from "lucide-react";
import type { ReactNode } from "react";
import { change, count, NONE, rounded, sentence } from "../lib/format.ts";
import { withoutFlags } from "../lib/messages.ts";
import { Card, Figures } from "../ui/layout.tsx";
import { type Column, Table } from "../ui/table.tsx";
import { ListLink } from "./changes.tsx";

interface Look {
  tone: string;
  icon: LucideIcon;
}

const VERDICTS: Record<Verdict, Look> = {
  better: { tone: "good", icon: TrendingUp },
  worse: { tone: "danger", icon: TrendingDown },
  same: { tone: "neutral", icon: Equal },
  mixed: { tone: "warning", icon: Shuffle },
  incomplete: { tone: "warning", icon: CircleDashed },
};

const HEADLINES: [list: ChangeList, name: string, note: string, ofSamples?: string][] = [
  ["contradictions", "Contradictions", "One run refutes the other"],
  ["lost", "Lost", "Only the base answered", "A smaller share is valid"],
  ["gained", "Gained", "Only the head answered", "A larger share is valid"],
  ["common", "In both runs", "Distinct puzzles"],
];

/** "Same" is said only where the evidence could have shown a difference. */
function headlineOf({ verdict, comparable, inconclusive }: Comparison): Look & { name: string } {
  if (!comparable) return { name: "Not comparable", tone: "neutral", icon: Shapes };
  if (inconclusive) return { name: "Too little evidence", tone: "warning", icon: CircleHelp };
  return { name: sentence(verdict), ...VERDICTS[verdict] };
}

export function VerdictCard({ comparison }: { comparison: Comparison }): ReactNode {
  const { reasons, notes, counts, comparable } = comparison;
  const { name, tone, icon: Icon } = headlineOf(comparison);
  const figures = HEADLINES.map(([list, name, note, ofSamples = note]) => ({
    name,
    note: comparison.shares ? ofSamples : note,
    value: <ListLink list={list} counts={counts} />,
  }));
  return (
    <section className="card" aria-label="Verdict">
      <div className={`verdict tone-${tone}`}>
        <Icon />
        <div>
          <h2>{name}</h2>
          {reasons.map((reason) => (
            <p key={reason}>{withoutFlags(reason)}</p>
          ))}
          {notes.map((note) => (
            <p key={note} className="hint">
              {withoutFlags(note)}
            </p>
          ))}
        </div>
      </div>
      {comparable && <Figures figures={figures} />}
    </section>
  );
}

export function PassRates({ comparison: { passAt } }: { comparison: Comparison }): ReactNode {
  const counts = Object.keys({ ...passAt.base, ...passAt.head });
  if (counts.length === 0) return null;
  const column = (side: "base" | "head"): Column<string> => ({
    name: sentence(side),
    look: "number",
    cell: (k) => (passAt[side]?.[k] === undefined ? NONE : formatShare(passAt[side][k])),
  });
  const columns: Column<string>[] = [{ name: "Measure", cell: (k) => `pass@${k}` }, column("base"), column("head")];
  return (
    <Card title="Pass rates" hint="The chance that one of k attempts is valid, over the whole collection." flush>
      <Table label="Pass rates" columns={columns} rows={counts} rowKey={(k) => k} />
    </Card>
  );
}

interface RatioRow {
  name: string;
  ratio: Ratio;
}

function rowsOf({ lengths, exploredRatio, timeRatio, hard, unsolvable }: Comparison): RatioRow[] {
  const rows: [string, Ratio | null][] = [
    ...lengths.map(({ measure, ratio }): [string, Ratio] => [sentence(measure), ratio]),
    ["Explored states", exploredRatio],
    ["Explored states, hard puzzles", hard.exploredRatio],
    ["Explored states, unsolvable puzzles", unsolvable.exploredRatio],
    ["CPU time", timeRatio],
    ["CPU time, hard puzzles", hard.timeRatio],
    ["CPU time, unsolvable puzzles", unsolvable.timeRatio],
  ];
  return rows.flatMap(([name, ratio]) => (ratio ? { name, ratio } : []));
}

function bounds({ low, high }: Ratio): string {
  return low === null || high === null ? NONE : `${rounded(low)}–${rounded(high)}`;
}

/** A ratio and its interval on a log scale that runs from 1/reach to reach. */
function Interval({ ratio, reach }: { ratio: Ratio; reach: number }): ReactNode {
  const at = (value: number): string => `${50 + (46 * Math.log(value)) / Math.log(reach)}%`;
  return (
    <svg className="interval" aria-hidden="true">
      <line className="interval-axis" x1="0" x2="100%" y1="50%" y2="50%" />
      <line className="interval-one" x1="50%" x2="50%" y1="0" y2="100%" />
      <line
        className="interval-range"
        x1={at(ratio.low ?? ratio.value)}
        x2={at(ratio.high ?? ratio.value)}
        y1="50%"
        y2="50%"
      />
      <circle cx={at(ratio.value)} cy="50%" r={4} />
    </svg>
  );
}

export function Ratios({ comparison }: { comparison: Comparison }): ReactNode {
  const rows = rowsOf(comparison);
  if (rows.length === 0) return null;
  const reach = Math.max(
    2,
    ...rows.flatMap(({ ratio }) => [1 / (ratio.low ?? ratio.value), ratio.high ?? ratio.value]),
  );
  const columns: Column<RatioRow>[] = [
    { name: "Measure", cell: ({ name }) => name },
    {
      name: "Ratio",
      look: "number",
      cell: ({ ratio }) => (
        <>
          <strong>{rounded(ratio.value)}×</strong>
          <div className="hint narrow">{bounds(ratio)}</div>
        </>
      ),
    },
    { name: "The head takes", look: "wide", cell: ({ ratio }) => change(ratio.value) },
    {
      name: "Less · more",
      look: "wide centred",
      cell: ({ ratio }) => <Interval ratio={ratio} reach={reach} />,
    },
    { name: "95% interval", look: "number muted wide", cell: ({ ratio }) => bounds(ratio) },
    { name: "Puzzles", look: "number muted", cell: ({ ratio }) => count(ratio.count) },
  ];
  const hint =
    "Each is a geometric mean over the number of puzzles in its row. Those are solved by both runs, unless the row says " +
    "otherwise, and times and states leave out searches that ran to their limit. Below 1, the head took less.";
  return (
    <Card title="Head over base" hint={hint} flush>
      <Table label="Ratios" columns={columns} rows={rows} rowKey={({ name }) => name} />
    </Card>
  );
}
