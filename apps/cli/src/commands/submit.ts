// The command that uploads a collection and starts a run or an experiment over it.
import { accessSync, constants, openAsBlob } from "node:fs";
import { basename, resolve } from "node:path";
import { type Collection, cleanText, Refusal, type Run } from "@solveyard/contracts";
import type { ReadHints } from "@solveyard/intake";
import { type Source, unreadable } from "@solveyard/intake";
import { type Command, Option } from "commander";
import { Client, type ClientFlags } from "../client.ts";
import { addRunFlags, FILES_HELP, jsonFlag, urlFlag } from "../flags.ts";
import { addInputFlags, files } from "../input.ts";
import { addNewRunFlags, type NewRunFlags, reportRun, requestOf, unlessNothingIsLeft } from "../run-report.ts";
import { note, showStatus, warn } from "../terminal.ts";
import { number, plural } from "../words.ts";
import { addExperimentFlags, type ExperimentFlags, isExperiment, submitExperiment } from "./experiments.ts";

const LONGEST_NAME = 200;

interface UploadFlags extends ReadHints {
  name?: string;
  fresh?: boolean;
}

interface SubmitFlags extends ClientFlags, Omit<NewRunFlags, "solver">, UploadFlags, ExperimentFlags {
  solver?: string[];
  collection?: string;
}

export async function formOf(paths: string[], sources?: readonly Source[]): Promise<FormData> {
  const form = new FormData();
  for (const { name, path, required } of sources ?? (await files.sources(paths))) {
    try {
      accessSync(path, constants.R_OK);
      form.append(required ? "required" : "file", await openAsBlob(path), name);
    } catch (error) {
      throw unreadable(name, error);
    }
  }
  return form;
}

/** `sources` stand in for the files at the paths, which then only name the collection. */
export async function upload(
  client: Client,
  paths: string[],
  flags: UploadFlags,
  sources?: readonly Source[],
): Promise<string> {
  const query = {
    name: flags.name ?? cleanText(paths.map((path) => basename(resolve(path))).join(", "), LONGEST_NAME),
    kind: flags.kind,
    notation: flags.notation,
    encoding: flags.encoding,
    symbols: flags.symbols,
    reuse: !flags.fresh,
  };
  const body = await formOf(paths, sources);
  showStatus("Uploading and reading…");
  const { id, kind, total, invalid, duplicates, warnings } = await client.send<Collection>("POST", "/collections", {
    query,
    body,
  });
  for (const warning of warnings) warn(warning);
  note(
    `Collection ${id}: ${plural(total, `${kind} puzzle`)}, ${number(invalid)} invalid, ${plural(duplicates, "duplicate")}`,
  );
  return id;
}

async function start(client: Client, collectionId: string, flags: SubmitFlags): Promise<void> {
  const { solver: solvers = [] } = flags;
  if (isExperiment(solvers, flags)) {
    const shared = requestOf({ ...flags, solver: undefined, revision: undefined });
    return submitExperiment(client, { collectionId, ...shared }, solvers, flags);
  }
  const body = { collectionId, ...requestOf({ ...flags, solver: solvers[0] }) };
  const run = await client.send<Run>("POST", "/runs", { body });
  if (flags.wait) note(`Run ${run.id} is started; it goes on if you stop waiting`);
  await reportRun(client, run, flags);
}

async function submit(paths: string[], flags: SubmitFlags): Promise<void> {
  if ((paths.length === 0) === (flags.collection === undefined)) {
    throw new Refusal("invalid", "give either files or --collection");
  }
  const client = new Client(flags.url, flags.wait);
  const collectionId = flags.collection ?? (await upload(client, paths, flags));
  await unlessNothingIsLeft(flags, start(client, collectionId, flags));
}

export function addSubmit(program: Command): void {
  const command = program.command("submit").description("upload a collection, and start a run over it");
  const solvers = new Option(
    "--solver <name>",
    "a name from `solveyard solvers`; several start an experiment",
  ).argParser((name, earlier: string[] = []) => [...earlier, name]);
  addInputFlags(addExperimentFlags(addNewRunFlags(addRunFlags(command.argument("[file...]", FILES_HELP), solvers))))
    .option("--name <text>", "the collection's name (default: the files' names)")
    .option("--fresh", "make a new collection, even if the server has one of this name and these files")
    .option("--collection <id>", "run a collection that the server has, instead of files")
    .addOption(urlFlag())
    .addOption(jsonFlag())
    .action(submit);
}
