// The commands that list, show, label, cancel and retry runs.

import {
  hasEnded,
  type JoinedCounts,
  MAX_PAGE_SIZE,
  type Result,
  ResultChoice,
  type Run,
  SORT_FIELDS,
  STATUSES,
} from "@solveyard/contracts";
import { streamedValues } from "@solveyard/intake/stream";
import { type Command, Option } from "commander";
import { Client, type ClientFlags, path } from "../client.ts";
import { addRunFlags, formatFlag, jsonFlag, urlFlag, wholeNumber } from "../flags.ts";
import { registry } from "../registry.ts";
import {
  addNewRunFlags,
  addRunChangeFlags,
  describeState,
  type NewRunFlags,
  reportRun,
  requestOf,
} from "../run-report.ts";
import { EXIT, note, printJson, printLine, table, warn, write } from "../terminal.ts";
import { describeCounts, describeResult, minute, number } from "../words.ts";

const RUNS_FOR_PEOPLE = 20;

interface ListFlags extends ClientFlags {
  limit?: number;
  collection?: string;
  tag?: string;
  owner?: string;
}

interface ResultFlags extends ClientFlags {
  status?: string;
  search?: string;
  format?: string;
  sort?: string;
  order?: string;
  joined?: boolean;
  withPuzzle?: boolean;
}

function rowOf(run: Run): string[] {
  const name = run.label ? `${run.collectionName}: ${run.label}` : run.collectionName;
  return [
    run.id,
    minute(run.createdAt),
    describeState(run),
    run.solver,
    `${number(run.done)}/${number(run.total)}`,
    number(run.counts.solved),
    run.owner ?? "",
    name,
  ];
}

async function listRuns(flags: ListFlags): Promise<void> {
  const limit = flags.limit ?? (flags.json ? Infinity : RUNS_FOR_PEOPLE);
  const query = {
    collectionId: flags.collection,
    tag: flags.tag,
    owner: flags.owner,
    limit: Math.min(limit, MAX_PAGE_SIZE),
  };
  const runs: Run[] = [];
  for await (const run of new Client(flags.url).list<Run>("/runs", query)) if (runs.push(run) === limit) break;
  if (flags.json) for (const run of runs) await printJson(run);
  else if (runs.length === 0) note("No runs yet: start one with `solveyard submit FILE`.");
  else
    await printLine(
      table(
        [["RUN", "CREATED (UTC)", "STATE", "SOLVER", "DONE", "SOLVED", "OWNER", "COLLECTION"], ...runs.map(rowOf)],
        "OWNER",
      ),
    );
}

async function status(id: string, flags: ClientFlags & { wait?: boolean }): Promise<void> {
  const client = new Client(flags.url, flags.wait);
  await reportRun(client, await client.get<Run>(path`/runs/${id}`), flags);
}

function runsNamed(ids: string[]): string {
  return `${ids.length === 1 ? "run" : "runs"} ${ids.join(", ")}`;
}

async function results(id: string, flags: ResultFlags): Promise<void> {
  const client = new Client(flags.url);
  const run = await client.get<Run>(path`/runs/${id}`);
  const bytes = client.download(path`/runs/${id}/export`, {
    format: flags.format,
    status: flags.status,
    q: flags.search,
    sort: flags.sort,
    order: flags.order,
    joined: flags.joined,
    puzzle: flags.withPuzzle,
  });
  const joined = flags.joined ? await client.get<JoinedCounts>(path`/runs/${id}/joined`) : undefined;
  const { counts } = joined ?? run;
  if (flags.json || flags.format) {
    for await (const chunk of bytes) await write(chunk);
  } else {
    for await (const result of streamedValues<Result>(bytes)) await printLine(describeResult(result));
    const subject = joined ? `Joined from ${runsNamed(joined.runIds)}` : `Run ${run.id} is ${describeState(run)}`;
    await printLine(`${subject}: ${describeCounts(counts)}`);
  }
  if (joined?.deletedRunIds.length)
    warn(`the joined results lack those of the deleted ${runsNamed(joined.deletedRunIds)}`);
  if (!hasEnded(run))
    warn(`run ${run.id} is incomplete: it had ${number(run.done)} of its ${number(run.total)} results`);
  if (counts.error > 0) process.exitCode = EXIT.fault;
}

async function cancel(id: string, flags: ClientFlags): Promise<void> {
  const client = new Client(flags.url);
  await reportRun(client, await client.send<Run>("POST", path`/runs/${id}/cancel`), flags);
}

async function label(id: string, text: string | undefined, flags: ClientFlags & NewRunFlags): Promise<void> {
  const client = new Client(flags.url);
  const { tag: tags, priority, maxProcesses } = flags;
  const body = { label: text === "" ? null : text, tags, priority, maxProcesses };
  await reportRun(client, await client.send<Run>("PATCH", path`/runs/${id}`, { body }), flags);
}

async function retry(id: string, flags: ClientFlags & NewRunFlags): Promise<void> {
  const client = new Client(flags.url, flags.wait);
  const { state, counts } = await client.get<Run>(path`/runs/${id}`);
  // A script that retries every night has not failed on a night without leftovers.
  if (state === "finished" && counts["gave-up"] + counts.error === 0) return note(`Run ${id} left nothing to retry.`);
  const body = requestOf(flags);
  await reportRun(client, await client.send<Run>("POST", path`/runs/${id}/retry`, { body }), flags);
}

export function addRunCommands(program: Command): void {
  const onRun = (name: string, description: string): Command =>
    program.command(name).description(description).argument("<run>", "the run's id");
  const commands = [
    program
      .command("runs")
      .description("list runs, the newest first")
      .option("--limit <n>", `how many (default: ${RUNS_FOR_PEOPLE}, or all with --json)`, wholeNumber(1))
      .option("--collection <id>", "only this collection's")
      .option("--tag <text>", "only those with this tag")
      .option("--owner <name>", "only this user's")
      .action(listRuns),
    onRun("status", "show a run's progress").option("--wait", "follow the run until it ends").action(status),
    onRun("results", "print a run's results, in input order")
      .addOption(new Option("--status <status>", "only these").choices(STATUSES))
      .option("--search <text>", "only those with this in their title or file name")
      .addOption(new Option("--sort <field>", "sort by this").choices([...SORT_FIELDS, ...registry.measures]))
      .addOption(new Option("--order <order>", "the direction").choices(ResultChoice.shape.order.unwrap().options))
      .option("--joined", "each puzzle's best result in the first run and all its retries")
      .option("--with-puzzle", "add each puzzle's text as it was uploaded")
      .addOption(formatFlag())
      .action(results),
    addRunChangeFlags(onRun("label", "change a run's label, tags or share of the workers"))
      .argument("[label]", 'its new label, or "" for none')
      .action(label),
    onRun("cancel", "stop a run; its finished results stay").action(cancel),
    addNewRunFlags(addRunFlags(onRun("retry", "run again what gave up, failed or was cancelled")))
      .addHelpText("after", "\nA setting that is left out keeps the value that the run had, in place of the default.")
      .action(retry),
  ];
  for (const command of commands) command.addOption(urlFlag()).addOption(jsonFlag());
}
