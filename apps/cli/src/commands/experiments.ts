// Experiments on the command line: the part of `submit` that starts one, and the command that lists and cancels them.
import {
  type Experiment,
  type ExperimentDetail,
  MAX_EXPERIMENT_RUNS,
  MAX_PAGE_SIZE,
  namesSeveralCommits,
  Refusal,
  type Report,
  type RunRequest,
  shortCommit,
} from "@solveyard/contracts";
import { type Command, InvalidArgumentError } from "commander";
import { Client, type ClientFlags, path } from "../client.ts";
import { jsonFlag, urlFlag, wholeNumber } from "../flags.ts";
import { describeState, follow, warnIfUncounted } from "../run-report.ts";
import { EXIT, note, printJson, printLine, table } from "../terminal.ts";
import { number, plural } from "../words.ts";

const DEFAULT_LISTED = 20;

type Sweep = Record<string, string[]>;

export interface ExperimentFlags {
  sweep?: Sweep;
  seeds?: number;
  revision?: string[];
}

function addSweep(text: string, earlier: Sweep = {}): Sweep {
  const [, key, list] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  const values = list?.split(",").map((value) => value.trim());
  if (!values || values.includes("")) throw new InvalidArgumentError("Give it as KEY=V1,V2.");
  const name = key.trim();
  return { ...earlier, [name]: [...(Object.hasOwn(earlier, name) ? earlier[name] : []), ...values] };
}

export function addExperimentFlags(command: Command): Command {
  return command
    .option("--sweep <key=v1,v2>", "start a run for each of these values of an option; repeatable", addSweep)
    .option("--seeds <n>", "start a run for each of this many seeds", wholeNumber(1, MAX_EXPERIMENT_RUNS));
}

export function isExperiment(solvers: readonly string[], { sweep, seeds, revision = [] }: ExperimentFlags): boolean {
  return solvers.length > 1 || sweep !== undefined || seeds !== undefined || namesSeveralCommits(revision);
}

function describeExperiment({ id, state, runs, collectionId }: ExperimentDetail): string {
  const rows = runs.map((run) => [
    run.id,
    describeState(run),
    `${number(run.done)}/${number(run.total)}`,
    String(run.seed),
    [run.solver, ...Object.entries(run.options).map(([name, value]) => `${name}=${value}`)].join(" "),
    run.revision?.replace(/^[0-9a-f]{40,}$/, shortCommit) ?? "",
  ]);
  return [
    `Experiment ${id} is ${state}, with ${plural(runs.length, "run")} on collection ${collectionId}.`,
    table([["RUN", "STATE", "RESULTS", "SEED", "SOLVER", "REVISION"], ...rows], "REVISION"),
    `Its table: solveyard report --experiment ${id}`,
  ].join("\n\n");
}

function printExperiment(experiment: ExperimentDetail, json: boolean | undefined): Promise<void> {
  return json ? printJson(experiment) : printLine(describeExperiment(experiment));
}

/** `body` holds what all the runs have in common. */
export async function submitExperiment(
  client: Client,
  body: RunRequest,
  solvers: readonly string[],
  flags: ExperimentFlags & { wait?: boolean; json?: boolean },
): Promise<void> {
  const { sweep, seeds, revision: revisions, wait, json } = flags;
  const started = await client.send<ExperimentDetail>("POST", "/experiments", {
    body: { ...body, solvers: solvers.length > 0 ? solvers : undefined, sweep, seeds, revisions },
  });
  if (!wait) return printExperiment(started, json);
  note(
    `Experiment ${started.id} is started, with ${plural(started.runs.length, "run")}; it goes on if you stop waiting`,
  );
  for (const run of started.runs) await follow(client, run);
  const ended = await client.get<ExperimentDetail>(path`/experiments/${started.id}`);
  if (ended.runs.some(({ counts }) => counts.error > 0)) process.exitCode = EXIT.fault;
  for (const run of ended.runs) if (await warnIfUncounted(client, run)) break;
  if (json) return printJson(ended);
  const { printReport } = await import("./report-action.ts");
  await printReport(await client.get<Report>("/report", { experiment: ended.id }));
}

function rowOf({ id, createdAt, state, runIds, done, total, collectionName, solvers, label }: Experiment): string[] {
  const created = createdAt.slice(0, 16).replace("T", " ");
  const results = `${number(done)}/${number(total)}`;
  return [id, created, state, number(runIds.length), results, collectionName, solvers.join(", "), label ?? ""];
}

interface ListFlags extends ClientFlags {
  cancel?: boolean;
  collection?: string;
  limit: number;
}

async function listExperiments(client: Client, { collection, limit, json }: ListFlags): Promise<void> {
  const found: Experiment[] = [];
  const query = { collectionId: collection, limit: Math.min(limit, MAX_PAGE_SIZE) };
  for await (const one of client.list<Experiment>("/experiments", query)) if (found.push(one) === limit) break;
  const header = ["EXPERIMENT", "CREATED (UTC)", "STATE", "RUNS", "RESULTS", "COLLECTION", "SOLVERS", "LABEL"];
  if (json) for (const one of found) await printJson(one);
  else if (found.length === 0)
    note("There are no experiments. `submit` starts one with several --solver or --revision, --sweep or --seeds.");
  else await printLine(table([header, ...found.map(rowOf)]));
}

async function experiments(id: string | undefined, flags: ListFlags): Promise<void> {
  const client = new Client(flags.url);
  if (!id && flags.cancel) throw new Refusal("invalid", "name the experiment to cancel");
  if (!id) return listExperiments(client, flags);
  const experiment = flags.cancel
    ? await client.send<ExperimentDetail>("POST", path`/experiments/${id}/cancel`)
    : await client.get<ExperimentDetail>(path`/experiments/${id}`);
  await printExperiment(experiment, flags.json);
}

export function addExperimentCommands(program: Command): void {
  program
    .command("experiments")
    .description("list experiments, or show or cancel one")
    .argument("[experiment]", "an experiment's id")
    .option("--cancel", "stop its runs; their finished results stay")
    .option("--collection <id>", "list only this collection's")
    .option("--limit <n>", "list only the latest so many", wholeNumber(1), DEFAULT_LISTED)
    .addOption(urlFlag())
    .addOption(jsonFlag())
    .action(experiments);
}
