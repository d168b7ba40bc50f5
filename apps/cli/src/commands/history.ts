import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import {
  type BestResult,
  type HistoryItem,
  MAX_PAGE_SIZE,
  MEASURES,
  noCounts,
  STATUSES,
  type Status,
} from "@solveyard/contracts";
import { type Command, Option } from "commander";
import { Client, type ClientFlags, path } from "../client.ts";
import { jsonFlag, urlFlag, wholeNumber } from "../flags.ts";
import { describeState } from "../run-report.ts";
import { note, printJson, printLine, table, write } from "../terminal.ts";
import { describeCounts, describeResult, duration, number } from "../words.ts";

const HISTORY_HEADER = [
  "RUN",
  "CREATED (UTC)",
  "STATE",
  "SOLVER",
  "VERSION",
  "SOLVED",
  "UNSOLVABLE",
  "PAR-2",
  "EXPLORED",
  "NOTES",
];

interface HistoryFlags extends ClientFlags {
  solver?: string;
  limit?: number;
}

interface BestFlags extends ClientFlags {
  by?: string;
  circular?: boolean;
  status?: Status;
  format?: string;
}

function rowOf(run: HistoryItem): string[] {
  const notes = [run.baseline && "baseline", run.parentId && `retry of ${run.parentId}`, run.label, ...run.tags];
  return [
    run.id,
    run.createdAt.slice(0, 16).replace("T", " "),
    describeState(run),
    run.solver,
    run.solverVersion ?? "",
    `${number(run.solved)}/${number(run.puzzles)}`,
    number(run.unsolvable),
    run.par2Ms === null ? "" : duration(run.par2Ms),
    number(Math.round(run.exploredPerPass)),
    notes.filter(Boolean).join(", "),
  ];
}

async function history(id: string, { url, json, solver, limit = Infinity }: HistoryFlags): Promise<void> {
  const query = { solver, order: "desc", limit: Math.min(limit, MAX_PAGE_SIZE) };
  const runs: HistoryItem[] = [];
  for await (const run of new Client(url).list<HistoryItem>(path`/collections/${id}/history`, query)) {
    if (runs.push(run) === limit) break;
  }
  runs.reverse();
  if (json) for (const run of runs) await printJson(run);
  else if (runs.length === 0) note(`Collection ${id} has no runs${solver ? ` by ${solver}` : ""}.`);
  else await printLine(table([HISTORY_HEADER, ...runs.map(rowOf)]));
}

function sourceOf({ runId, solver, status, proven }: BestResult): string[] {
  if (runId === null || status === "invalid") return [];
  return [`run ${runId}`, solver, ...(status === "unsolvable" && !proven ? ["unchecked"] : [])];
}

async function best(id: string, { url, json, by, circular, status, format }: BestFlags): Promise<void> {
  const bytes = new Client(url).download(path`/collections/${id}/best/export`, { by, circular, status, format });
  if (json || format) {
    for await (const chunk of bytes) await write(chunk);
    return;
  }
  const counts = noCounts();
  for await (const line of createInterface({ input: Readable.from(bytes) })) {
    const result: BestResult = JSON.parse(line);
    counts[result.status]++;
    await printLine(describeResult(result, sourceOf(result)));
  }
  const found = status && counts[status] === 0 ? `0 ${status}` : describeCounts(counts);
  await printLine(`Best known for collection ${id}: ${found}`);
}

export function addHistoryCommands(program: Command): void {
  const onCollection = (name: string, description: string): Command =>
    program.command(name).description(description).argument("<collection>", "an id from `solveyard collections`");
  const commands = [
    onCollection("history", "list a collection's runs over time, with their scores")
      .option("--solver <name>", "only this solver's")
      .option("--limit <n>", "only the latest so many", wholeNumber(1))
      .action(history),
    onCollection("best", "print each puzzle's best known result, over all the collection's runs")
      .addOption(new Option("--by <measure>", "the length to minimise first").choices(MEASURES))
      .option("--circular", "pass over the empty solution of a puzzle that starts solved")
      .addOption(new Option("--status <status>", "only these").choices(STATUSES))
      .addOption(new Option("--format <format>", "print jsonl, csv, or a kind's own format").conflicts("json"))
      .action(best),
  ];
  for (const command of commands) command.addOption(urlFlag()).addOption(jsonFlag());
}
