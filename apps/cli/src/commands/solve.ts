// The `solve` command: solves the puzzles of some files on this machine, and prints the results in input order.
import { constants, mkdirSync, rmSync } from "node:fs";
import { copyFile } from "node:fs/promises";
import { join } from "node:path";
import { noCounts, Refusal, type Result, resultOf } from "@solveyard/contracts";
import { printResults, readingFor, resultFormat } from "@solveyard/export";
import {
  type Assignment,
  BuildFailure,
  Builds,
  describeExternal,
  type ExternalSolver,
  hasPlaceholder,
  loadExternalSolvers,
  newProofPlace,
  type RunnerResult,
  removeProofs,
  settle,
  solveAll,
  startingMeasure,
} from "@solveyard/runner";
import { hasSolution, type Kind } from "@solveyard/solver";
import type { Command } from "commander";
import {
  addRunFlags,
  FILES_HELP,
  formatFlag,
  jsonFlag,
  processesFlag,
  type RunFlags,
  settingsOf,
  solversFlag,
} from "../flags.ts";
import { addInputFlags, type InputFlags, readFiles } from "../input.ts";
import { INSTALLATION } from "../installation.ts";
import { interruption } from "../interruption.ts";
import { showProgress } from "../progress.ts";
import { registry } from "../registry.ts";
import { EXIT, note, printLine, showStatus, write } from "../terminal.ts";
import { describeCounts, describeResult, duration, number, plural } from "../words.ts";
import { type SolveTask, tasksOf } from "./solve-tasks.ts";

interface SolveFlags extends RunFlags, InputFlags {
  jobs: number;
  solvers?: string;
  proofs?: string;
  json?: boolean;
  format?: string;
  withPuzzle?: boolean;
  draw?: boolean;
  quiet?: boolean;
}

function describe(kind: Kind, result: Result, body: string | null, flags: SolveFlags): string {
  if (flags.quiet && result.status === "solved") return "";
  if (!flags.draw || body === null) return `${describeResult(result)}\n`;
  const puzzle = kind.load(body);
  const start = kind.draw(puzzle, null, result.core).trimEnd();
  const end = result.solution && hasSolution(result) ? `\n${kind.draw(puzzle, result.solution).trimEnd()}\n` : "";
  return `${start}\n\n${describeResult(result)}\n${end}\n`;
}

function assignmentOf(kind: Kind, flags: SolveFlags): Assignment {
  const externals = flags.solvers ? loadExternalSolvers(registry, flags.solvers) : [];
  const { solver, settings } = settle(registry, kind.name, settingsOf(flags), externals.map(describeExternal));
  const external = externals.find((candidate) => candidate.kind === kind.name && candidate.name === solver.name);
  if (flags.proofs === undefined) return { kind: kind.name, settings, external };
  // Whoever asks where the proofs go wants them written.
  if (!external && "proof" in settings.options) settings.options = { ...settings.options, proof: true };
  const builtIn = kind.solvers.find(({ name }) => name === solver.name);
  if (external ? hasPlaceholder(external, "proof") : builtIn?.writesProof?.(settings.options)) {
    return { kind: kind.name, settings, external };
  }
  throw new Refusal("invalid", `--proofs needs a solver that writes proofs, and ${solver.name} writes none`);
}

/** Builds a solver that comes from a git repository. If that fails, it prints the log and gives null. */
async function built(solver: ExternalSolver, revision: string | null): Promise<ExternalSolver | null> {
  if (!solver.source || revision === null) return solver;
  const builds = new Builds();
  process.on("exit", () => builds.removeFolder());
  showStatus(`Building ${solver.name} at ${revision}`);
  try {
    return await builds.build(solver, solver.source, await builds.findCommit(solver.source, revision));
  } catch (error) {
    if (!(error instanceof BuildFailure)) throw error;
    for (const line of [...error.log.split("\n").filter(Boolean), `solveyard: ${error.message}`]) note(line);
    return null;
  }
}

function makeFolder(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true });
  } catch (error) {
    throw new Refusal("invalid", `cannot make the folder ${folder}: ${(error as Error).message}`);
  }
}

async function saveProofs(solved: [SolveTask, RunnerResult][], folder: string | undefined): Promise<void> {
  for (const [{ position }, found] of solved) {
    if (!found.proofPath) continue;
    const target = folder && join(folder, `${position}.drat`);
    if (target) {
      await copyFile(found.proofPath, target, constants.COPYFILE_FICLONE).catch((error) => {
        throw new Refusal("invalid", `cannot write ${target}: ${error.message}`);
      });
    }
    await removeProofs([found]);
  }
}

async function solve(paths: string[], flags: SolveFlags): Promise<void> {
  const startedAt = performance.now();
  const formatName = flags.json ? "jsonl" : flags.format;
  if (flags.withPuzzle && formatName === undefined)
    throw new Refusal("invalid", "--with-puzzle needs --json or --format");
  const isWhole = flags.only === undefined && (flags.repeats ?? 1) === 1;
  const collection = await readFiles(paths, flags, readingFor(registry.kinds, formatName, flags.withPuzzle));
  const { kind } = collection;
  const assignment = assignmentOf(kind, flags);
  const { settings } = assignment;
  const format =
    formatName === undefined
      ? null
      : resultFormat(kind, formatName, { measures: registry.measures, withPuzzle: flags.withPuzzle });
  if (flags.proofs !== undefined) makeFolder(flags.proofs);
  const external = assignment.external && (await built(assignment.external, settings.revision));
  if (external === null) {
    process.exitCode = EXIT.fault;
    return;
  }
  const run = { kind: kind.name, ...settings };
  const progress = { done: 0, total: null as number | null, counts: noCounts(), cpuMs: 0, explored: 0 };
  const tasks = tasksOf(collection, settings, flags.only, (total) => {
    progress.total = total;
  });
  const proofs = newProofPlace(process.env);
  process.on("exit", () => rmSync(proofs.folder, { recursive: true, force: true, maxRetries: 3 }));
  const interrupt = startingMeasure(registry, kind.name, settings) ? interruption() : undefined;
  const processOptions = { registry, entry: INSTALLATION.solverProcess, processes: flags.jobs, proofs, interrupt };
  async function* batches(): AsyncIterable<{ result: Result; body: string | null; original: SolveTask }[]> {
    for await (const solved of solveAll({ ...assignment, external: external ?? undefined }, tasks, processOptions)) {
      await saveProofs(solved, flags.proofs);
      yield solved.map(([task, found]) => {
        progress.done++;
        progress.counts[found.status]++;
        progress.cpuMs += found.cpuMs;
        progress.explored += found.explored ?? 0;
        return { result: resultOf(task, run, task.repeat, found, registry.measures), body: task.body, original: task };
      });
      showProgress({ ...progress, elapsedMs: performance.now() - startedAt });
    }
  }
  if (format) for await (const piece of printResults(format, batches(), isWhole)) await write(piece);
  else
    for await (const rows of batches())
      await write(rows.map(({ result, body }) => describe(kind, result, body, flags)).join(""));
  showStatus(null);
  if (progress.counts.error > 0) process.exitCode ??= EXIT.fault;
  if (format) return;
  const cost = `${duration(progress.cpuMs)} of CPU, ${number(progress.explored)} explored`;
  const head = `${plural(progress.done, "result")} by ${settings.solver} in ${duration(performance.now() - startedAt)}`;
  await printLine(`${head}: ${describeCounts(progress.counts)} (${cost})`);
}

export function addSolve(program: Command): void {
  const command = program.command("solve").description("solve puzzles here; needs no server");
  addInputFlags(addRunFlags(command.argument("<file...>", FILES_HELP)))
    .addOption(processesFlag("jobs"))
    .addOption(solversFlag())
    .option("--proofs <dir>", "write each checked proof of an unsolvable puzzle to DIR/POSITION.drat")
    .option("--draw", "draw each puzzle, and where its solution leads")
    .option("--quiet", "leave out the solved puzzles")
    .addOption(formatFlag())
    .addOption(jsonFlag())
    .option("--with-puzzle", "add each puzzle's text, as its file has it, to JSON Lines, CSV or Parquet")
    .action(solve);
}
