import type { ChangeList } from "@solveyard/contracts";
import type { ComparedRun, Setting } from "./setting.ts";
import type { Tally } from "./tally.ts";
import { formatCount, plural } from "./words.ts";

const SETTING_NAMES = {
  timeLimitMs: "time limit (ms)",
  memoryLimitMb: "memory limit (MB)",
  stateLimit: "state limit",
  seed: "seed",
} as const;

function changedSettings({ base, head, sameSolver }: Setting): string[] {
  const change = (name: string, before: unknown, after: unknown): string[] =>
    before === after ? [] : [`${name} ${before ?? "none"} → ${after ?? "none"}`];
  const keys = Object.keys(SETTING_NAMES) as (keyof typeof SETTING_NAMES)[];
  const options = sameSolver ? Object.keys({ ...base.options, ...head.options }) : [];
  return [
    ...keys.flatMap((key) => change(SETTING_NAMES[key], base[key], head[key])),
    ...options.flatMap((name) => change(`option ${name}`, base.options[name], head.options[name])),
  ];
}

function runNotes(name: "base" | "head", run: ComparedRun, tally: Tally): (string | false)[] {
  const unproven = run.external ? tally.unsolvableFlips[name] : 0;
  return [
    run.solverVersions.length > 1 && `The ${name} run mixes ${run.solverVersions.length} versions of its solver.`,
    unproven > 0 &&
      `For ${plural(unproven, "puzzle")} ${name === "head" ? "gained" : "lost"}, the answer is an external solver's "unsolvable", which nothing checked.`,
  ];
}

/** What a reader should know beside the verdict. */
export function caveats(setting: Setting, counts: Record<ChangeList, number>, tally: Tally): string[] {
  const changed = changedSettings(setting);
  const drift = counts.longer + counts.shorter + counts["more-explored"] + counts["fewer-explored"];
  const byChance = counts.noise - tally.unexplainedFlips;
  const measured = setting.base.machines.length > 0 && setting.head.machines.length > 0;
  return [
    setting.base.id === setting.head.id && "The run is compared with itself, which can show no change.",
    changed.length > 0 && `Settings differ: ${changed.join(", ")}.`,
    byChance > 0 && `Chance at a limit explains ${plural(byChance, "flipped puzzle")}, listed as noise.`,
    setting.sameSearch && "Time decides nothing, since both runs made the same search.",
    setting.sameSearch &&
      drift + counts.contradictions + tally.unexplainedFlips > 0 &&
      "One solver version gave different results: it is not deterministic, or it changed without a new version.",
    !setting.sameSearch &&
      !setting.likeMachines &&
      measured &&
      "Time decides nothing, since the results are not all from one kind of machine.",
    !setting.sameSolver && "Explored states decide nothing, since different solvers count different things.",
    counts.incomparable > 0 &&
      `The runs' rules differ for a puzzle that starts solved, which leaves out ${plural(counts.incomparable, "puzzle")}.`,
    counts["only-base"] + counts["only-head"] > 0 &&
      `Puzzles in one run only are left out: ${formatCount(counts["only-base"])} of the base and ${formatCount(counts["only-head"])} of the head.`,
    ...runNotes("base", setting.base, tally),
    ...runNotes("head", setting.head, tally),
  ].filter((note) => note !== false);
}
