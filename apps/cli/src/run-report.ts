import { setTimeout as sleep } from "node:timers/promises";
import { hasEnded, type Run } from "@solveyard/contracts";
import type { Command } from "commander";
import { type Client, path } from "./client.ts";
import type { RunFlags } from "./flags.ts";
import { showProgress } from "./progress.ts";
import { EXIT, note, printJson, printLine, showStatus, table } from "./terminal.ts";
import { describeCounts, duration, number } from "./words.ts";

const POLL_MS = 200;

/** A reason for waiting is worth a line in a log once it has held for this many polls. */
const POLLS_BEFORE_NOTE = 15;

export interface NewRunFlags extends RunFlags {
  label?: string;
  tag?: string[];
  wait?: boolean;
}

export function addNewRunFlags(command: Command): Command {
  return command
    .option("--label <text>", "a name for the run")
    .option("--tag <text>", "a tag, such as a commit; repeatable", (tag, tags: string[] = []) => [...tags, tag])
    .option("--wait", "follow the run until it ends, through restarts of the server too");
}

export function describeState(run: Run): string {
  return hasEnded(run) && run.incomplete ? `${run.state}, incomplete` : run.state;
}

function elapsedMs({ startedAt, finishedAt }: Run): number {
  return startedAt ? Math.max((finishedAt ? Date.parse(finishedAt) : Date.now()) - Date.parse(startedAt), 0) : 0;
}

function describeRun(run: Run, base: string): string {
  const options = Object.entries(run.options).map(([name, value]) => ` ${name}=${value}`);
  const limits = [
    duration(run.timeLimitMs),
    `${number(run.memoryLimitMb)} MB`,
    ...(run.stateLimit ? [`${number(run.stateLimit)} states`] : []),
  ];
  const rows = [
    ["Run", `${run.id}${run.label ? ` "${run.label}"` : ""}${run.parentId ? `, a retry of ${run.parentId}` : ""}`],
    ["Tags", run.tags.join(", ")],
    ["Collection", `${run.collectionId} "${run.collectionName}" (${run.kind})`],
    ["Solver", `${[run.solver, ...run.solverVersions].join(" ")}${options.join("")}; ${limits.join(", ")}`],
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

async function follow(client: Client, first: Run): Promise<Run> {
  let run = first;
  for (let pollsWaiting = 0; !hasEnded(run); pollsWaiting = run.waiting ? pollsWaiting + 1 : 0) {
    showProgress({ ...run, elapsedMs: elapsedMs(run) });
    if (pollsWaiting === POLLS_BEFORE_NOTE && run.waiting && !process.stderr.isTTY)
      note(`run ${run.id} waits: ${run.waiting}`);
    await sleep(POLL_MS);
    run = await client.get<Run>(path`/runs/${run.id}`);
  }
  showStatus(null);
  return run;
}

/** Prints a run, once it has ended if the flags ask to wait. */
export async function reportRun(client: Client, first: Run, flags: { wait?: boolean; json?: boolean }): Promise<void> {
  const run = flags.wait ? await follow(client, first) : first;
  await (flags.json ? printJson(run) : printLine(describeRun(run, client.base)));
  if (run.counts.error > 0) process.exitCode = EXIT.fault;
}
