// The command `improve`, which takes a collection to its best: it solves what is unsolved, shortens what is solved, and
// exports the best known results, in the owner's own files where the kind has such a format.
import { createWriteStream } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import {
  type Collection,
  type Measure,
  type PositionRange,
  Refusal,
  type Run,
  type RunRequest,
  ruleOptionsIn,
  rulesOf,
} from "@solveyard/contracts";
import { resultFormat } from "@solveyard/export";
import { kindNamed } from "@solveyard/intake";
import type { Kind, Options } from "@solveyard/solver";
import type { Command } from "commander";
import { addRankingFlags, bestResults, downloadBest } from "../best-known.ts";
import { Client, type ClientFlags, path, type Query } from "../client.ts";
import { FILES_HELP, parseDuration, urlFlag, wholeNumber } from "../flags.ts";
import { addInputFlags, type InputFlags } from "../input.ts";
import { follow } from "../run-report.ts";
import { EXIT, note, write } from "../terminal.ts";
import { counted, describeCounts, number } from "../words.ts";
import { upload } from "./submit.ts";

/** A request's body has room for this many ranges of positions. More are spread over several runs. */
const RANGES_PER_RUN = 5000;

interface ImproveFlags extends ClientFlags, InputFlags {
  collection?: string;
  by?: Measure;
  timeLimit?: number;
  stateLimit?: number;
  format?: string;
  output?: string;
}

/** What is known of a collection, by one measure. */
interface Survey {
  unanswered: number;
  solved: number;
  /** The sum of the solutions' lengths. */
  length: number;
  /** The puzzles whose solution is not proven to be the shortest. */
  improvable: PositionRange[];
}

async function survey(client: Client, id: string, ranking: Query, by: Measure | undefined): Promise<Survey> {
  const found: Survey = { unanswered: 0, solved: 0, length: 0, improvable: [] };
  for await (const result of bestResults(client, id, ranking)) {
    if (!result.proven && result.hash !== null) found.unanswered++;
    if (result.status !== "solved" || by === undefined) continue;
    found.solved++;
    found.length += result[by] ?? 0;
    if (result.optimal === by) continue;
    const last = found.improvable.at(-1);
    if (last?.[1] === result.position - 1) last[1] = result.position;
    else found.improvable.push([result.position, result.position]);
  }
  return found;
}

/** The kind's solver that shortens known solutions, with the options that make it go by this measure. */
function optimiserOf(kind: Kind, by: Measure | undefined): { solver: string; options: Options } | undefined {
  for (const { name, options: specs, startsFrom } of kind.solvers) {
    const defaults = Object.fromEntries(specs.map((spec) => [spec.name, spec.default]));
    const choices = specs.flatMap((spec) =>
      spec.type === "choice" ? spec.choices.map((choice) => ({ [spec.name]: choice })) : [],
    );
    const options = [{}, ...choices].find((choice) => startsFrom && startsFrom({ ...defaults, ...choice }) === by);
    if (options) return { solver: name, options };
  }
  return undefined;
}

/** The file is replaced only once the export is whole, so it may be the very file that was uploaded. */
async function save(bytes: AsyncIterable<Uint8Array>, file: string): Promise<void> {
  const partial = `${file}.${process.pid}.partial`;
  try {
    await pipeline(bytes, createWriteStream(partial, { flush: true }));
    await rename(partial, file);
  } catch (error) {
    await rm(partial, { force: true });
    throw error instanceof Refusal
      ? error
      : new Refusal("invalid", `cannot write ${file}: ${(error as Error).message}`);
  }
}

async function improve(paths: string[], flags: ImproveFlags): Promise<void> {
  if ((paths.length === 0) === (flags.collection === undefined))
    throw new Refusal("invalid", "give either files or --collection");
  const client = new Client(flags.url, true);
  const id = flags.collection ?? (await upload(client, paths, flags));
  const kind = kindNamed((await client.get<Collection>(path`/collections/${id}`)).kind);
  const by = flags.by ?? kind.measures?.[0];
  if (by && !kind.measures?.includes(by)) throw new Refusal("invalid", `${kind.label} has no measure "${by}"`);
  const format = resultFormat(
    kind,
    flags.format ?? kind.exportFormats?.find(({ keepsOriginal }) => keepsOriginal)?.name ?? "jsonl",
  ).name;
  const rules = rulesOf(kind, ruleOptionsIn(flags));
  const ranking = { ...rules, by };

  async function pass(label: string, request: Partial<RunRequest>): Promise<void> {
    const { timeLimit: timeLimitMs, stateLimit } = flags;
    const body = {
      collectionId: id,
      timeLimitMs,
      stateLimit,
      label,
      ...request,
      options: { ...rules, ...request.options },
    };
    const run = await follow(client, await client.send<Run>("POST", "/runs", { body }));
    note(`Run ${run.id}, ${label}: ${describeCounts(run.counts)}`);
    if (run.counts.error > 0) process.exitCode = EXIT.fault;
  }

  let before = await survey(client, id, ranking, by);
  if (before.unanswered > 0) {
    await pass("solving", { unsolved: true });
    before = await survey(client, id, ranking, by);
  }
  const optimiser = optimiserOf(kind, by);
  if (optimiser && before.improvable.length > 0) {
    for (let from = 0; from < before.improvable.length; from += RANGES_PER_RUN) {
      const ranges = before.improvable.slice(from, from + RANGES_PER_RUN);
      await pass(`fewer ${by}`, { ...optimiser, positions: ranges.map((range) => range.join("-")) });
    }
    const after = await survey(client, id, ranking, by);
    note(`${counted(after.solved, "solution")}: ${number(before.length)} ${by} before, ${number(after.length)} after`);
  }
  if (before.unanswered > 0)
    note(`No answer yet for ${counted(before.unanswered, "puzzle")}; a longer --time-limit may find one`);
  const bytes = downloadBest(client, id, { ...ranking, format });
  if (flags.output) await save(bytes, flags.output);
  else for await (const chunk of bytes) await write(chunk);
}

export function addImprove(program: Command): void {
  const command = program
    .command("improve")
    .description("solve what is unsolved, shorten what is solved, and export the best with the files' own notes")
    .argument("[file...]", FILES_HELP)
    .option("--collection <id>", "improve a collection that the server has, instead of files")
    .option("--time-limit <time>", "CPU time for each puzzle in each pass (default: 10s)", parseDuration)
    .option("--state-limit <n>", "explored states for each puzzle in each pass", wholeNumber(1))
    .option(
      "--format <format>",
      "jsonl, csv, parquet, or a kind's own format (default: sok for Sokoban, or else jsonl)",
    )
    .option("--output <file>", "write the export to this file, once it is whole, and not to standard output");
  addInputFlags(addRankingFlags(command)).addOption(urlFlag()).action(improve);
}
