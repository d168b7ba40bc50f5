// Flags that several commands share, and how their values are read.
import { availableParallelism } from "node:os";
import { DAY_MS, namesSeveralCommits, parsePositions, Refusal, RunSettings } from "@solveyard/contracts";
import type { Options } from "@solveyard/solver";
import { type Command, InvalidArgumentError, Option } from "commander";
import { warn } from "./terminal.ts";

const MAX_PROCESSES = 1024;
const MS_PER_UNIT: Record<string, number> = {
  ms: 1,
  "": 1000,
  s: 1000,
  m: 60_000,
  min: 60_000,
  h: 3_600_000,
  d: DAY_MS,
};
const MB_PER_UNIT: Record<string, number> = { k: 1 / 1024, "": 1, m: 1, g: 1024, t: 1024 * 1024 };

export function wholeNumber(min: number, max = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    const value = /^\d+(e\d+)?$/.test(text) ? Number(text) : Number.NaN;
    if (value >= min && value <= max) return value;
    const range = max === Number.MAX_SAFE_INTEGER ? `of ${min} or more` : `from ${min} to ${max}`;
    throw new InvalidArgumentError(`Give a whole number ${range}.`);
  };
}

export function parseDuration(text: string): number {
  const [, amount, unit = ""] = /^(\d*\.?\d+) ?(ms|s|min|m|h|d)?$/.exec(text.toLowerCase()) ?? [];
  const ms = Number((Number(amount) * MS_PER_UNIT[unit]).toPrecision(12));
  if (RunSettings.shape.timeLimitMs.safeParse(ms).success) return ms;
  throw new InvalidArgumentError("Give a time above zero and up to a day, such as 500ms, 10s or 2m.");
}

export function parseMemory(text: string): number {
  const [, amount, unit = ""] = /^(\d*\.?\d+) ?(?:([kmgt])(?:i?b)?)?$/.exec(text.toLowerCase()) ?? [];
  const megabytes = Number(amount) * MB_PER_UNIT[unit];
  if (RunSettings.shape.memoryLimitMb.safeParse(megabytes).success) return megabytes;
  throw new InvalidArgumentError("Give a size above zero, such as 512MB or 2GB.");
}

function addOption(text: string, earlier: Options = {}): Options {
  const equals = text.indexOf("=");
  if (equals < 1) throw new InvalidArgumentError("Give it as KEY=VALUE.");
  return { ...earlier, [text.slice(0, equals)]: text.slice(equals + 1) };
}

/** Finds a fault before anything is uploaded. A second `--only` adds to the first. */
function checkedPositions(text: string, earlier?: string): string {
  parsePositions(text);
  return earlier === undefined ? text : `${earlier},${text}`;
}

export const FILES_HELP = "files, folders, archives (zip, tar, gzip, xz, bzip2), or - for standard input";

export function formatFlag(): Option {
  const notOnTerminal = (format: string): string => {
    if (format !== "parquet" || !process.stdout.isTTY) return format;
    throw new InvalidArgumentError("Parquet is not text, so send it to a file, as with > results.parquet.");
  };
  return new Option("--format <format>", "print jsonl, csv, parquet, or a kind's own format")
    .argParser(notOnTerminal)
    .conflicts("json");
}

export function jsonFlag(): Option {
  return new Option("--json", "print JSON Lines");
}

export function optionFlag(): Option {
  return new Option("--option <key=value>", "a solver's option; repeatable").argParser(addOption);
}

export function solversFlag(): Option {
  return new Option("--solvers <file>", "a file that declares your own solvers").env("SOLVEYARD_SOLVERS");
}

export function urlFlag(): Option {
  return new Option("--url <url>", "the server").env("SOLVEYARD_URL").default("http://127.0.0.1:3000");
}

export function dataFlag(): Option {
  const description = "the embedded database's folder, used unless DATABASE_URL is set";
  return new Option("--data <dir>", description).env("SOLVEYARD_DATA").default(".solveyard");
}

export function processesFlag(name: string, min = 1): Option {
  return new Option(`--${name} <n>`, "solver processes")
    .argParser(wholeNumber(min, MAX_PROCESSES))
    .default(availableParallelism(), "one per core");
}

export interface RunFlags {
  solver?: string;
  timeLimit?: number;
  memoryLimit?: number;
  stateLimit?: number;
  seed?: number;
  repeats?: number;
  race?: number;
  threads?: number;
  revision?: string[];
  only?: string;
  option?: Options;
}

/** One run has one solver. The last of several counts, as it does for any flag, but not in silence. */
function oneSolver(name: string, earlier: string | undefined): string {
  if (earlier !== undefined) warn(`--solver ${name} replaces ${earlier}; only \`submit\` runs several solvers`);
  return name;
}

function solverFlag(): Option {
  return new Option("--solver <name>", "a name from `solveyard solvers` (default: the kind's first)").argParser(
    oneSolver,
  );
}

export function onlyFlag(): Option {
  return new Option("--only <positions>", "only these puzzles, such as 1-10,25").argParser(checkedPositions);
}

export function addLimitFlags(command: Command): Command {
  return command
    .option("--time-limit <time>", "CPU time for each puzzle, such as 500ms or 2m (default: 10s)", parseDuration)
    .option("--memory-limit <size>", "memory for each puzzle (default: 2GB)", parseMemory)
    .option("--state-limit <n>", "explored states for each puzzle (default: no limit)", wholeNumber(1));
}

export function addRunFlags(command: Command, solver = solverFlag()): Command {
  const { seed, repeats, race, threads } = RunSettings.shape;
  return addLimitFlags(command.addOption(solver))
    .option("--seed <n>", "the seed of a solver that draws lots (default: 1)", wholeNumber(0, seed.maxValue ?? 0))
    .option("--repeats <n>", "solve each puzzle this often (default: 1)", wholeNumber(1, repeats.maxValue ?? 1))
    .option("--race <n>", "try each puzzle with this many seeds side by side", wholeNumber(1, race.maxValue ?? 1))
    .option("--threads <n>", "threads that share each search (default: 1)", wholeNumber(1, threads.maxValue ?? 1))
    .option(
      "--revision <revision>",
      "a git revision of your own solver; `submit` takes several, or a range such as main~5..main",
      (revision, earlier: string[] = []) => [...earlier, revision],
    )
    .addOption(onlyFlag())
    .addOption(optionFlag());
}

/** The settings that the flags give; the others are undefined. */
export function settingsOf(flags: RunFlags): Partial<RunSettings> {
  if (namesSeveralCommits(flags.revision ?? [])) {
    throw new Refusal("invalid", "a run has one revision; only `submit` takes several, or a range");
  }
  return {
    solver: flags.solver,
    options: flags.option,
    timeLimitMs: flags.timeLimit,
    memoryLimitMb: flags.memoryLimit,
    stateLimit: flags.stateLimit,
    seed: flags.seed,
    repeats: flags.repeats,
    race: flags.race,
    threads: flags.threads,
    revision: flags.revision?.[0],
  };
}
