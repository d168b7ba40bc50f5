import { noCounts, resultOf } from "@solveyard/contracts";
import { type Exported, resultFormat } from "@solveyard/export";
import type { ReadEntry } from "@solveyard/intake";
import { describeMachine, loadExternalSolvers, settle, solveAll } from "@solveyard/runner";
import type { Kind } from "@solveyard/solver";
import { type Command, Option } from "commander";
import {
  addRunFlags,
  FILES_HELP,
  jsonFlag,
  kindFlag,
  processesFlag,
  type RunFlags,
  settingsOf,
  solversFlag,
} from "../flags.ts";
import { readFiles } from "../input.ts";
import { INSTALLATION } from "../installation.ts";
import { showProgress } from "../progress.ts";
import { EXIT, printLine, showStatus, write } from "../terminal.ts";
import { counted, describeCounts, describeResult, duration, number } from "../words.ts";

/** To show a total, a terminal's run reads this many puzzles ahead. A longer input shows a count alone at first. */
const READ_AHEAD = 20_000;
const READ_AHEAD_BYTES = 32 * 1024 * 1024;

interface SolveFlags extends RunFlags {
  kind?: string;
  jobs: number;
  solvers?: string;
  json?: boolean;
  format?: string;
  draw?: boolean;
  quiet?: boolean;
}

type Task = ReadEntry & { repeat: number };

/** Each entry, once for each repeat. `onTotal` hears how many that makes, as soon as that is known. */
function* tasksOf(entries: Iterable<ReadEntry>, repeats: number, onTotal: (total: number) => void): Iterable<Task> {
  let ahead: ReadEntry[] = [];
  let [count, bytes] = [0, 0];
  function* release(): Iterable<Task> {
    for (const entry of ahead) for (let repeat = 1; repeat <= repeats; repeat++) yield { ...entry, repeat };
    [ahead, bytes] = [[], 0];
  }
  for (const entry of entries) {
    entry.puzzle = null;
    ahead.push(entry);
    count++;
    bytes += entry.body?.length ?? 0;
    if (!process.stderr.isTTY || count > READ_AHEAD || bytes > READ_AHEAD_BYTES) yield* release();
  }
  onTotal(count * repeats);
  yield* release();
}

function describe(kind: Kind, { result, body }: Exported, flags: SolveFlags): string {
  if (flags.quiet && result.status === "solved") return "";
  if (!flags.draw || body === null) return `${describeResult(result)}\n`;
  const puzzle = kind.load(body);
  const start = kind.draw(puzzle, null).trimEnd();
  const end = result.solution ? `\n${kind.draw(puzzle, result.solution).trimEnd()}\n` : "";
  return `${start}\n\n${describeResult(result)}\n${end}\n`;
}

async function solve(paths: string[], flags: SolveFlags): Promise<void> {
  const startedAt = performance.now();
  const externals = flags.solvers ? loadExternalSolvers(flags.solvers) : [];
  const { kind, entries } = await readFiles(paths, flags.kind);
  const { solver, settings } = settle(kind.name, settingsOf(flags), externals);
  const external = externals.find((candidate) => candidate.kind === kind.name && candidate.name === solver.name);
  const formatName = flags.json ? "jsonl" : flags.format;
  const format = formatName === undefined ? null : resultFormat(kind, formatName);
  const run = { kind: kind.name, ...settings };
  const machine = describeMachine();
  const progress = { done: 0, total: null as number | null, counts: noCounts(), cpuMs: 0, explored: 0 };
  const tasks = tasksOf(entries, settings.repeats, (total) => {
    progress.total = total;
  });
  const lanes = { entry: INSTALLATION.solverProcess, processes: flags.jobs };
  await write(format?.header ?? "");
  for await (const solved of solveAll({ kind: kind.name, settings, external }, tasks, lanes)) {
    const rows = solved.map(([task, finding]): Exported => {
      progress.done++;
      progress.counts[finding.status]++;
      progress.cpuMs += finding.cpuMs;
      progress.explored += finding.explored ?? 0;
      return { result: resultOf(task, run, task.repeat, { ...finding, machine }), body: task.body };
    });
    await write(format ? format.print(rows) : rows.map((row) => describe(kind, row, flags)).join(""));
    showProgress({ ...progress, elapsedMs: performance.now() - startedAt });
  }
  showStatus(null);
  if (progress.counts.error > 0) process.exitCode = EXIT.fault;
  if (format) return;
  const cost = `${duration(progress.cpuMs)} of CPU, ${number(progress.explored)} explored`;
  const head = `${counted(progress.done, "result")} by ${solver.name} in ${duration(performance.now() - startedAt)}`;
  await printLine(`${head}: ${describeCounts(progress.counts)} (${cost})`);
}

export function addSolve(program: Command): void {
  const command = program.command("solve").description("solve puzzles here; needs no server");
  addRunFlags(command.argument("<file...>", FILES_HELP))
    .addOption(processesFlag("jobs"))
    .addOption(kindFlag())
    .addOption(solversFlag())
    .option("--draw", "draw each puzzle, and where its solution leads")
    .option("--quiet", "leave out the solved puzzles")
    .addOption(new Option("--format <format>", "print jsonl, csv, or a kind's own format").conflicts("json"))
    .addOption(jsonFlag())
    .action(solve);
}
