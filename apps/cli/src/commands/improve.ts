// The command `improve`, which solves what is unsolved, shortens what is solved, and writes the solutions back.
import { type Collection, type Measure, Refusal, type Run, ruleOptionsIn } from "@solveyard/contracts";
import { type ImproveOptions, improveCollection, improveFiles, type Report, type Server } from "@solveyard/improve";
import type { ReadHints } from "@solveyard/intake";
import type { Command } from "commander";
import { addRankingFlags, bestResults, downloadBest } from "../best-known.ts";
import { Client, type ClientFlags, path } from "../client.ts";
import { FILES_HELP, parseDuration, processesFlag, urlFlag, wholeNumber } from "../flags.ts";
import { addInputFlags, files } from "../input.ts";
import { INSTALLATION } from "../installation.ts";
import { interruption } from "../interruption.ts";
import { showProgress } from "../progress.ts";
import { registry } from "../registry.ts";
import { follow } from "../run-report.ts";
import { EXIT, note, warn, write } from "../terminal.ts";
import { describeCounts } from "../words.ts";
import { describeReport } from "./improve-report.ts";
import { upload } from "./submit.ts";

interface ImproveFlags extends ClientFlags, ReadHints {
  collection?: string;
  by?: Measure;
  timeLimit?: number;
  stateLimit?: number;
  jobs: number;
  format?: string;
  output?: string;
}

function notePass({ label, counts }: Pick<Run, "label" | "counts">, prefix = "Pass of"): void {
  note(`${prefix} ${label}: ${describeCounts(counts)}`);
  if (counts.error > 0) process.exitCode ??= EXIT.fault;
}

function serverOf(paths: string[], flags: ImproveFlags, interrupt: AbortSignal): Server {
  const client = new Client(flags.url, true);
  return {
    upload: (sources) => upload(client, paths, flags, sources),
    kindOf: async (id) => (await client.get<Collection>(path`/collections/${id}`)).kind,
    best: (id, ranking) => bestResults(client, id, ranking),
    export: (id, query) => downloadBest(client, id, query),
    async run(body): Promise<void> {
      const run = await follow(client, await client.send<Run>("POST", "/runs", { body }), interrupt);
      notePass(run, `Run ${run.id},`);
    },
  };
}

async function reportOf(paths: string[], flags: ImproveFlags, namesServer: boolean): Promise<Report> {
  const { by, format, output, kind, notation, encoding, symbols, timeLimit: timeLimitMs, stateLimit } = flags;
  const interrupt = interruption();
  const limits = { timeLimitMs, stateLimit };
  const ruleOptions = ruleOptionsIn(registry, flags);
  const options: ImproveOptions = { registry, by, format, output, limits, ruleOptions, interrupt, print: write };
  if (flags.collection !== undefined)
    return improveCollection(flags.collection, serverOf(paths, flags, interrupt), options);
  const inputs = await Promise.all(paths.map(async (path) => ({ path, sources: await files.sources([path]) })));
  const reading = { registry, kind, notation, encoding, symbols, limits: files.limits, warn };
  const processOptions = { entry: INSTALLATION.solverProcess, processes: flags.jobs, registry };
  const where = namesServer
    ? serverOf(paths, flags, interrupt)
    : { processOptions, onProgress: showProgress, onPassEnd: notePass };
  return improveFiles(inputs, where, { ...options, reading, openSpool: (limits) => files.spool(limits) });
}

async function improve(paths: string[], flags: ImproveFlags, command: Command): Promise<void> {
  if ((paths.length === 0) === (flags.collection === undefined))
    throw new Refusal("invalid", "give either files or --collection");
  const report = await reportOf(paths, flags, flags.url !== "" && command.getOptionValueSource("url") !== "default");
  for (const line of describeReport(report)) note(line);
  if (report.unsaved.length > 0) process.exitCode = EXIT.wrongCall;
}

export function addImprove(program: Command): void {
  const url = urlFlag();
  url.description = "work on this server, and not on this machine";
  url.defaultValueDescription = "none, except with --collection";
  const command = program
    .command("improve")
    .description("solve what is unsolved, shorten what is solved, and write the solutions into the files")
    .argument("[file...]", FILES_HELP)
    .option("--output <path>", "the file or folder to write, which may be the input (default: standard output)")
    .option("--collection <id>", "improve a collection that a server has, instead of files")
    .option("--time-limit <time>", "CPU time for each puzzle in each pass (default: 10s)", parseDuration)
    .option("--state-limit <n>", "explored states for each puzzle in each pass", wholeNumber(1))
    .addOption(processesFlag("jobs"))
    .option(
      "--format <format>",
      "jsonl, csv, parquet, or a kind's own format (default: sok for Sokoban, or else jsonl)",
    );
  addInputFlags(addRankingFlags(command)).addOption(url).action(improve);
}
