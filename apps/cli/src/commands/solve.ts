// The `solve` command: solves the puzzles of some files on this machine, and prints the results in input order.

import { Refusal, type Result } from "@solveyard/contracts";
import { printResults, readingFor, resultFormat } from "@solveyard/export";
import type { ReadEntry, ReadHints } from "@solveyard/intake";
import { solveCollection } from "@solveyard/runner";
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
import { STARTED_AHEAD } from "../head-start.ts";
import { addInputFlags, files } from "../input.ts";
import { INSTALLATION } from "../installation.ts";
import { interruption } from "../interruption.ts";
import { showProgress } from "../progress.ts";
import { registry } from "../registry.ts";
import { EXIT, printLine, showStatus, warn, write } from "../terminal.ts";
import { describeCounts, describeResult, duration, number, plural } from "../words.ts";

interface SolveFlags extends RunFlags, ReadHints {
  jobs: number;
  solvers?: string;
  proofs?: string;
  logs?: string;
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

async function solve(paths: string[], flags: SolveFlags): Promise<void> {
  const startedAt = performance.now();
  const formatName = flags.json ? "jsonl" : flags.format;
  if (flags.withPuzzle && formatName === undefined)
    throw new Refusal("invalid", "--with-puzzle needs --json or --format");
  const isWhole = flags.only === undefined && (flags.repeats ?? 1) === 1;
  const collection = await files.collection(paths, flags, readingFor(registry.kinds, formatName, flags.withPuzzle));
  const { kind } = collection;
  const { solvers, proofs, logs, only } = flags;
  const onBuild = (solver: string, revision: string): void => showStatus(`Building ${solver} at ${revision}`);
  const { settings, improves, progress, results } = solveCollection(
    collection,
    {
      settings: settingsOf(flags),
      solvers,
      proofs,
      logs,
      only,
      onBuild,
      onSearches: showProgress,
      onWarning: warn,
    },
    {
      entry: INSTALLATION.solverProcess,
      processes: flags.jobs,
      registry,
      started: registry.files.length === 0 ? STARTED_AHEAD : [],
    },
  );
  const format =
    formatName === undefined
      ? null
      : resultFormat(kind, formatName, { measures: registry.measures, withPuzzle: flags.withPuzzle });
  async function* batches(): AsyncIterable<{ result: Result; body: string | null; original: ReadEntry }[]> {
    for await (const solved of results(improves ? interruption() : undefined)) {
      yield solved.map(({ result, entry }) => ({ result, body: entry.body, original: entry }));
      showProgress(progress);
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
    .option("--logs <dir>", "write what your own solver printed for each puzzle to DIR/POSITION.log")
    .option("--draw", "draw each puzzle, and where its solution leads")
    .option("--quiet", "leave out the solved puzzles")
    .addOption(formatFlag())
    .addOption(jsonFlag())
    .option("--with-puzzle", "add each puzzle's text, as its file has it, to JSON Lines, CSV or Parquet")
    .action(solve);
}
