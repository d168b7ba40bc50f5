// The flags that start a run, and how a run is followed and shown.
import { setTimeout as sleep } from "node:timers/promises";
import {
  hasEnded,
  NOTHING_TO_RUN,
  type Page,
  Refusal,
  type Result,
  type RetryRequest,
  Run,
  type RunSearch,
  SLICE_TIME_MS,
  UNCOUNTED,
  wasNotBuilt,
  workingMs,
} from "@solveyard/contracts";
import { type Command, Option } from "commander";
import { type Client, path } from "./client.ts";
import { type RunFlags, settingsOf, wholeNumber } from "./flags.ts";
import { showProgress } from "./progress.ts";
import { EXIT, note, printJson, printLine, showStatus, table, warn } from "./terminal.ts";
import { describeCounts, duration, number, plural } from "./words.ts";

/** A run is asked after halfway to its expected end, but within these bounds. */
const [SHORTEST_PAUSE_MS, LONGEST_PAUSE_MS] = [100, 1000];

/** A reason for waiting is worth a line in a log once it has held for this long. */
const WAIT_WORTH_A_NOTE_MS = 3000;

export interface NewRunFlags extends RunFlags {
  label?: string;
  tag?: string[];
  wait?: boolean;
  unsolved?: boolean;
  priority?: Run["priority"];
  maxProcesses?: number;
}

/** The flags that a new run takes, and that `label` can change later. */
export function addRunChangeFlags(command: Command): Command {
  return command
    .option("--tag <text>", "a tag, such as a commit; repeatable", (tag, tags: string[] = []) => [...tags, tag])
    .addOption(new Option("--priority <priority>", "its weight among your runs").choices(Run.shape.priority.options))
    .option("--max-processes <n>", "the most solver processes that work on it at once", wholeNumber(1));
}

export function addNewRunFlags(command: Command): Command {
  return addRunChangeFlags(command.option("--label <text>", "a name for the run"))
    .option("--unsolved", "only the puzzles with no known answer")
    .option("--wait", "follow the run until it ends, through restarts of the server too");
}

/** The body of a request for a run. What the flags leave out is undefined. */
export function requestOf(flags: NewRunFlags): RetryRequest {
  const { label, tag: tags, only: positions, unsolved, priority, maxProcesses } = flags;
  return { ...settingsOf(flags), label, tags, positions, unsolved, priority, maxProcesses };
}

export function describeState(run: Run): string {
  if (run.paused && !hasEnded(run)) return `${run.state}, paused`;
  return hasEnded(run) && run.incomplete ? `${run.state}, incomplete` : run.state;
}

function elapsedMs(run: Run): number {
  return workingMs(run, Date.now());
}

function describeShare({ priority, maxProcesses }: Run): string {
  const most = maxProcesses === null ? [] : [`at most ${plural(maxProcesses, "process", "processes")}`];
  return [...(priority === "normal" ? [] : [`${priority} priority`]), ...most].join(", ");
}

function describeRun(run: Run, base: string): string {
  const options = Object.entries(run.options).map(([name, value]) => ` ${name}=${value}`);
  const limits = [
    duration(run.timeLimitMs),
    `${number(run.memoryLimitMb)} MB`,
    ...(run.stateLimit ? [`${number(run.stateLimit)} states`] : []),
    ...(run.threads > 1 ? [`${run.threads} threads`] : []),
    ...(run.race > 1 ? [`a race of ${run.race} seeds`] : []),
    ...(run.revision ? [`revision ${run.revision}`] : []),
  ];
  const how = run.origin === "imported" ? "imported" : limits.join(", ");
  const rows = [
    ["Run", `${run.id}${run.label ? ` "${run.label}"` : ""}${run.parentId ? `, a retry of ${run.parentId}` : ""}`],
    ["Owner", run.owner ?? ""],
    ["Tags", run.tags.join(", ")],
    ["Experiment", run.experimentId ?? ""],
    ["Share", describeShare(run)],
    ["Collection", `${run.collectionId} "${run.collectionName}" (${run.kind})`],
    ["Solver", `${[run.solver, ...run.solverVersions].join(" ")}${options.join("")}; ${how}`],
    ["State", `${describeState(run)}${run.waiting ? `: ${run.waiting}` : ""}`],
    ["Results", `${number(run.done)} of ${number(run.total)}: ${describeCounts(run.counts)}`],
    [
      "Time",
      run.startedAt
        ? `${duration(elapsedMs(run))}; ${duration(run.cpuMs)} of CPU, ${number(run.explored)} explored`
        : "",
    ],
    ["Page", `${base}/runs/${run.id}`],
  ];
  return table(rows.filter(([, value]) => value !== ""));
}

function pauseFor(run: Run, followedMs: number): number {
  const leftMs = run.done === 0 ? Infinity : (elapsedMs(run) * (run.total - run.done)) / run.done;
  // The first results say little about the pace, so no pause is long beside the time that has passed.
  return Math.max(SHORTEST_PAUSE_MS, Math.min(leftMs / 2, followedMs / 4, LONGEST_PAUSE_MS));
}

/** Only a terminal shows them. A failure to get them is no reason to stop following the run. */
async function searchesOf(client: Client, run: Run): Promise<RunSearch[]> {
  if (!process.stderr.isTTY || elapsedMs(run) < SLICE_TIME_MS) return [];
  return (await client.get<Page<RunSearch>>(path`/runs/${run.id}/searches`).catch(() => null))?.items ?? [];
}

/** If `cancel` aborts, the run is cancelled, and followed to that end. */
export async function follow(client: Client, first: Run, cancel?: AbortSignal): Promise<Run> {
  let run = first;
  const since = performance.now();
  let noteAt = since + WAIT_WORTH_A_NOTE_MS;
  while (!hasEnded(run)) {
    showProgress({ ...run, elapsedMs: elapsedMs(run), searches: await searchesOf(client, run) });
    if (!run.waiting) {
      noteAt = performance.now() + WAIT_WORTH_A_NOTE_MS;
    } else if (performance.now() > noteAt && !process.stderr.isTTY) {
      note(`run ${run.id} waits: ${run.waiting}`);
      noteAt = Infinity;
    }
    await sleep(pauseFor(run, performance.now() - since));
    run = await client.get<Run>(path`/runs/${run.id}`);
    if (cancel?.aborted && !hasEnded(run)) run = await client.send<Run>("POST", path`/runs/${run.id}/cancel`);
  }
  showStatus(null);
  return run;
}

/** Passes on why an ended run counted no states, and says whether there was a reason. */
export async function warnIfUncounted(client: Client, run: Run): Promise<boolean> {
  const status = (["solved", "unsolvable", "gave-up"] as const).find((one) => run.counts[one] > 0);
  if (!hasEnded(run) || run.origin !== "solved" || run.explored > 0 || !status) return false;
  const { items } = await client.get<Page<Result>>(path`/runs/${run.id}/results`, { status, limit: 1 });
  const warning = items[0]?.warnings.find((text) => text.startsWith(UNCOUNTED));
  if (warning) warn(warning);
  return warning !== undefined;
}

/** Prints a run, once it has ended if the flags ask to wait. */
export async function reportRun(client: Client, first: Run, flags: { wait?: boolean; json?: boolean }): Promise<void> {
  const run = flags.wait ? await follow(client, first) : first;
  await (flags.json ? printJson(run) : printLine(describeRun(run, client.base)));
  await warnIfUncounted(client, run);
  if (run.counts.error > 0) process.exitCode = wasNotBuilt(run) ? EXIT.notBuilt : EXIT.fault;
}

/** A script that runs what is left every night has not failed on a night when nothing is left. */
export async function unlessNothingIsLeft(
  flags: Pick<NewRunFlags, "unsolved">,
  starting: Promise<void>,
): Promise<void> {
  try {
    await starting;
  } catch (error) {
    if (!(flags.unsolved && error instanceof Refusal && error.message.includes(NOTHING_TO_RUN))) throw error;
    note(`No run is started: ${error.message}.`);
  }
}
