// Follows a solver through the commits of an experiment, and names the first at which the verdict changes.
import {
  type CommitChange,
  type CommitHistory,
  type CommitVerdict,
  type Report,
  type Run,
  shortCommit,
  type TestedCommit,
  type Verdict,
  wasNotBuilt,
} from "@solveyard/contracts";
import { plural } from "../text/words.ts";

/** Compares two runs, as `compare` does. */
type Judge = (base: Run, head: Run) => Promise<Omit<CommitVerdict, "baseRunId">>;

/** The runs that differ in nothing but their commits. An experiment makes its runs in the order of the history. */
function seriesOf(runs: readonly Run[]): Run[][] {
  const series = new Map<string, Run[]>();
  for (const run of runs) {
    const key = JSON.stringify([run.solver, run.options, run.seed]);
    series.set(key, [...(series.get(key) ?? []), run]);
  }
  return [...series.values()].filter((one) => one.length > 1);
}

function nameOf(run: Run, all: Run[]): string {
  const namesakes = all.filter(({ solver }) => solver === run.solver);
  const options = Object.entries(run.options)
    .filter(([name, value]) => namesakes.some(({ options }) => options[name] !== value))
    .map(([name, value]) => `${name}=${value}`);
  const seed = namesakes.some(({ seed }) => seed !== run.seed) ? [`seed ${run.seed}`] : [];
  return [run.solver, ...options, ...seed].join(" ");
}

function whyUntested(run: Run): TestedCommit["untested"] {
  if (wasNotBuilt(run)) return "not built";
  if (run.state === "finished") return null;
  return run.state === "cancelled" ? "cancelled" : "unfinished";
}

/** The previous commit shows a step back after a step forward. The first shows small steps that have added up. */
async function testCommits(runs: Run[], subjects: Record<string, string>, judge: Judge): Promise<TestedCommit[]> {
  const commits: TestedCommit[] = [];
  const tested: Run[] = [];
  for (const run of runs) {
    const untested = whyUntested(run);
    const against = async (base: Run | undefined): Promise<CommitVerdict | null> => {
      if (!base || untested) return null;
      const { verdict, inconclusive, reasons } = await judge(base, run);
      return { baseRunId: base.id, verdict, inconclusive, reasons };
    };
    const sincePrevious = await against(tested.at(-1));
    const sinceFirst = tested.length > 1 ? await against(tested[0]) : sincePrevious;
    const commit = run.revision ?? "";
    commits.push({ commit, subject: subjects[run.id] ?? "", runId: run.id, untested, sincePrevious, sinceFirst });
    if (!untested) tested.push(run);
  }
  return commits;
}

function hasNoVerdict({ untested, sincePrevious, sinceFirst }: TestedCommit): boolean {
  return untested !== null || [sincePrevious, sinceFirst].every((found) => found?.verdict === "incomplete");
}

function firstWith(verdicts: Verdict[], commits: TestedCommit[]): CommitChange | null {
  let suspects: string[] = [];
  for (const tested of commits) {
    const { commit, subject, runId, sincePrevious, sinceFirst } = tested;
    const found = [sincePrevious, sinceFirst].find((one) => one && verdicts.includes(one.verdict));
    if (found) return { commit, subject, runId, ...found, suspects };
    suspects = hasNoVerdict(tested) ? [...suspects, commit] : [];
  }
  return null;
}

function describeChange(what: string, change: CommitChange, commits: TestedCommit[]): string {
  const { commit, subject, verdict, baseRunId, reasons, suspects } = change;
  const base = shortCommit(commits.find(({ runId }) => runId === baseRunId)?.commit ?? "");
  const doubt = `The cause may also be ${suspects.map(shortCommit).join(" or ")}, which could not be judged.`;
  const found = `The first ${what} is at ${shortCommit(commit)} ("${subject}"), which is ${verdict} against ${base}.`;
  return [found, ...reasons, ...(suspects.length > 0 ? [doubt] : [])].join(" ");
}

function describeNoChange(commits: TestedCommit[]): string {
  const unjudged = commits.filter(hasNoVerdict).length;
  const thin = commits.filter(({ sincePrevious }) => sincePrevious?.inconclusive).length;
  return [
    unjudged === 0 ? "No commit changes the verdict." : "No change has been found.",
    ...(unjudged > 0 ? [`${plural(unjudged, "commit")} of ${commits.length} could not be judged.`] : []),
    ...(thin > 0 ? [`For ${plural(thin, "commit")}, the evidence is too thin to tell.`] : []),
  ].join(" ");
}

function historyOf(name: string, commits: TestedCommit[]): CommitHistory {
  const firstChange = firstWith(["better", "worse", "mixed"], commits);
  const firstRegression = firstWith(["worse", "mixed"], commits);
  let summary = firstChange ? describeChange("change", firstChange, commits) : describeNoChange(commits);
  if (firstRegression && firstChange?.verdict === "better") {
    summary += ` ${describeChange("regression", firstRegression, commits)}`;
  }
  return { name, commits, firstChange, firstRegression, summary };
}

/**
 * Adds their histories to the report of an experiment's runs, and puts its rows in that order. Any other stays as it is.
 * `subjects` holds the subject of each run's commit, by the run's id.
 */
export async function withHistory(
  report: Report,
  runs: readonly Run[],
  subjects: Record<string, string>,
  judge: Judge,
): Promise<Report> {
  const series = seriesOf(runs);
  if (series.length === 0) return report;
  const firsts = series.map(([first]) => first);
  const history: CommitHistory[] = [];
  for (const one of series) history.push(historyOf(nameOf(one[0], firsts), await testCommits(one, subjects, judge)));
  const rows = report.rows.toSorted((one, other) => Number(one.runIds[0]) - Number(other.runIds[0]));
  const findings = history.map(({ name, summary }) => `${name}: ${summary}`);
  return { ...report, rows, history, notes: [...findings, ...report.notes] };
}
