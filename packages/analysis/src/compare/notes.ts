// What a reader should know beside a verdict: what differed between the runs, and what was left out and why.

import { formatCount, plural } from "../text/words.ts";
import type { Matchup, Side } from "./matchup.ts";
import type { Findings } from "./verdict.ts";

const SETTING_NAMES = {
  timeLimitMs: "time limit (ms)",
  memoryLimitMb: "memory limit (MB)",
  stateLimit: "state limit",
  seed: "seed",
  race: "race",
  threads: "threads",
} as const;

function changedSettings({ base, head, sameSolver }: Matchup): string[] {
  if (base.options === null || head.options === null) return [];
  // An import has rules, but no limits or seed.
  const hasLimits = base.timeLimitMs !== null && head.timeLimitMs !== null;
  const change = (name: string, before: unknown, after: unknown): string[] =>
    before === after ? [] : [`${name} ${before ?? "none"} → ${after ?? "none"}`];
  const keys = hasLimits ? (Object.keys(SETTING_NAMES) as (keyof typeof SETTING_NAMES)[]) : [];
  const options = sameSolver && hasLimits ? Object.keys({ ...base.options, ...head.options }) : [];
  return [
    ...keys.flatMap((key) => change(SETTING_NAMES[key], base[key], head[key])),
    ...options.flatMap((name) => change(`option ${name}`, base.options?.[name], head.options?.[name])),
  ];
}

function runNotes({ matchup, survey }: Findings, side: Side): (string | false)[] {
  const run = matchup[side];
  const [unconfirmed, trusted] = [survey.unconfirmed[side], survey.trusted[side]];
  const claims = (count: number): string =>
    `Only the ${side} calls ${plural(count, "puzzle")} unsolvable, which nothing confirms.`;
  return [
    run.options === null && `The ${side} does not record its limits and options.`,
    run.solverVersions.length > 1 && `The ${side} mixes ${run.solverVersions.length} versions of its solver.`,
    survey.failed[side] > 0 &&
      `The ${side} crashed or gave a wrong answer on ${plural(survey.failed[side], "puzzle")}, which it has thus not answered.`,
    unconfirmed > 0 && `${claims(unconfirmed)} That is neither gained nor lost, unless claims are trusted.`,
    trusted > 0 && `${claims(trusted)} That counts as an answer, since claims are trusted.`,
  ];
}

function timeNote({ matchup, survey }: Findings): string | false {
  if (survey.bothAnswered === 0) return false;
  if (survey.effort.answered.time.count === 0) {
    return "Time decides nothing, since a run has no times, or searched until its time limit.";
  }
  return !matchup.likeMachines && "Time decides nothing, since the results are not all from one kind of machine.";
}

export function caveats(findings: Findings): string[] {
  const { matchup, survey, counts } = findings;
  if (counts.common === 0) return [];
  const changed = changedSettings(matchup);
  return [
    matchup.base.id === matchup.head.id && "The run is compared with itself, which can show no change.",
    changed.length > 0 && `Settings differ: ${changed.join(", ")}.`,
    survey.bothWrong > 0 && `Both runs are wrong on ${plural(survey.bothWrong, "puzzle")}, which is no change.`,
    counts.noise > 0 && `Chance at a limit explains ${plural(counts.noise, "flipped puzzle")}, listed as noise.`,
    timeNote(findings),
    !matchup.sameSolver &&
      survey.effort.answered.explored.count > 0 &&
      "Explored states decide nothing, since different solvers count different things.",
    counts.incomparable > 0 && `The runs' rules differ, which leaves out ${plural(counts.incomparable, "puzzle")}.`,
    counts["only-base"] + counts["only-head"] > 0 &&
      `Puzzles in one run only are left out: ${formatCount(counts["only-base"])} of the base and ${formatCount(counts["only-head"])} of the head.`,
    ...runNotes(findings, "base"),
    ...runNotes(findings, "head"),
  ].filter((note) => note !== false);
}
