// The result that a puzzle's page shows: its figures, what backs it, and what can be downloaded of it.
import { type BestResult, type Measure, type PuzzleResult, RUN_DEFAULTS } from "@solveyard/contracts";
import { hasSolution, lengthIn } from "@solveyard/solver";
import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { useKind } from "../api/catalogue.tsx";
import { apiUrl } from "../api/client.ts";
import { useText } from "../api/queries.ts";
import { viewOf } from "../boards/index.ts";
import { bytes, count, puzzleName, runName, sentence } from "../lib/format.ts";
import { worded } from "../lib/messages.ts";
import { runPath } from "../lib/paths.ts";
import { boundsText, cpuTime, startLength } from "../runs/result-columns.tsx";
import { useRunNames } from "../runs/run-names.tsx";
import { CopyButton } from "../ui/controls.tsx";
import { Card, Details } from "../ui/layout.tsx";
import { Outcome } from "../ui/outcome.tsx";
import { Loaded } from "../ui/states.tsx";
import { describeFacts } from "./facts.tsx";
import { withProvenOptimum } from "./shown-result.ts";

const EXTENSIONS = { solution: "txt", proof: "drat", log: "txt" };
type Part = keyof typeof EXTENSIONS;

function urlOf({ runId, position, repeat }: PuzzleResult, part: Part): string {
  return apiUrl(`/runs/${runId}/results/${position}/${part}`, { repeat });
}

/** The file goes by the puzzle's name on the page, whose number may differ from its position. */
function PartLink({ result, part }: { result: PuzzleResult; part: Part }): ReactNode {
  return (
    <a
      href={urlOf(result, part)}
      download={`${puzzleName(result)} ${part}.${EXTENSIONS[part]}`}
      className="button"
      aria-label={`Download the ${part}`}
    >
      <Download /> {sentence(part)}
    </a>
  );
}

function lengthText(
  result: PuzzleResult,
  measure: Measure,
  best: BestResult | undefined,
  prover: string,
): string | null {
  if (lengthIn(result, measure) === null) return null;
  const start = startLength(result, measure);
  const byOther = result.optimal === measure ? "" : ` by ${prover}`;
  const remarks = [
    start !== null && start !== lengthIn(result, measure) && `from ${count(start)}`,
    withProvenOptimum(result, best).optimal === measure && `proven optimal${byOther}`,
  ].filter(Boolean);
  return [count(lengthIn(result, measure)), ...remarks].join(", ");
}

const GROUNDS: Record<NonNullable<PuzzleResult["evidence"]>, string> = {
  checked: "Checked: the checker confirmed it",
  searched: "Searched: a complete search, which the checker could not confirm",
  claimed: "Claimed: nothing has confirmed it",
};

function evidenceText(result: PuzzleResult): string | null {
  if (hasSolution(result)) return "Checked: the checker replayed the solution";
  return result.evidence && GROUNDS[result.evidence];
}

const BACKSTOP = "The wall clock ended this search before it had used its CPU time, so it measures nothing.";

interface ResultCardProps {
  result: PuzzleResult;
  best?: BestResult;
  /** The address that shows the best known result. */
  bestPath: string;
}

export function ResultCard({ result, best, bestPath }: ResultCardProps): ReactNode {
  const { runId, label, solution } = result;
  const { measures } = useKind(result.kind);
  const provers = best?.provenBy ? [best.provenBy] : [];
  const prover = provers.map(useRunNames(provers)).join();
  const run = <Link href={runPath(runId)}>{runName({ id: runId, label })}</Link>;
  const differs =
    best?.status === "solved" &&
    (!hasSolution(result) || measures.some((measure) => lengthIn(best, measure) !== lengthIn(result, measure)));
  const better = differs && (
    <Link href={bestPath}>
      {measures.map((measure) => `${count(lengthIn(best, measure))} ${measure}`).join(", ") || "A solution"}
    </Link>
  );
  const counters = viewOf(result.kind).counters ? [] : describeFacts(result.stats);
  const isSolution = hasSolution(result);
  return (
    <Card title="Result" actions={<Outcome {...result} />}>
      <div className="stack snug">
        {result.message && <p className="lines">{worded(result.message)}</p>}
        {result.backstop && <p>{BACKSTOP}</p>}
        <Details
          pairs={[
            ["Run", run],
            ["Solver", result.solver],
            ["Evidence", evidenceText(result)],
            ["Reason", result.reason],
            ["Fails at move", result.failedAt && count(result.failedAt)],
            ...measures.map((measure): [string, ReactNode] => [
              sentence(measure),
              lengthText(result, measure, best, prover),
            ]),
            ["The optimum", boundsText(result)],
            ["Best known", better || null],
            ["Explored", result.explored === null ? null : count(result.explored)],
            ["CPU time", cpuTime(result)],
            ["Peak memory", result.peakBytes === null ? null : bytes(result.peakBytes)],
            ["Seed", result.seed === RUN_DEFAULTS.seed ? null : result.seed],
          ]}
        />
        {counters.length > 0 && (
          <details className="more">
            <summary>The solver's counters</summary>
            <Details pairs={counters} />
          </details>
        )}
        {(solution || isSolution || result.proofChecked) && (
          <div className="row">
            {solution && <CopyButton text={solution}>{isSolution ? "Copy solution" : "Copy answer"}</CopyButton>}
            {isSolution && <PartLink result={result} part="solution" />}
            {result.proofChecked && <PartLink result={result} part="proof" />}
          </div>
        )}
      </div>
    </Card>
  );
}

export function LogCard({ result }: { result: PuzzleResult }): ReactNode {
  const title = "What the solver printed";
  return (
    <Card title={title} actions={<PartLink result={result} part="log" />}>
      <Loaded query={useText(urlOf(result, "log"))}>
        {(log) => <textarea className="listing" aria-label={title} rows={10} readOnly value={log} />}
      </Loaded>
    </Card>
  );
}
