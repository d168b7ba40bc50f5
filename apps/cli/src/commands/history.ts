// The `history` command: a suite's runs over time.
import { type HistoryItem, MAX_PAGE_SIZE, type Trust } from "@solveyard/contracts";
import type { Command } from "commander";
import { Client, type ClientFlags, path } from "../client.ts";
import { jsonFlag, urlFlag, wholeNumber } from "../flags.ts";
import { describeState } from "../run-report.ts";
import { note, printJson, printLine, table } from "../terminal.ts";
import { duration, number } from "../words.ts";
import { trustFlag } from "./trust-flag.ts";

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

interface HistoryFlags extends ClientFlags, Trust {
  solver?: string;
  limit?: number;
}

function rowOf(run: HistoryItem, collectionId: string): string[] {
  const notes = [
    run.baseline && "baseline",
    run.collectionId !== collectionId && `collection ${run.collectionId}`,
    run.origin === "imported" && "imported",
    run.parentId && `retry of ${run.parentId}`,
    run.unconfirmed > 0 && `${number(run.unconfirmed)} unconfirmed`,
    run.wrong > 0 && `${number(run.wrong)} wrong`,
    run.label,
    ...run.tags,
  ];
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

async function history(id: string, { url, json, solver, trustClaims, limit = Infinity }: HistoryFlags): Promise<void> {
  const query = { solver, trustClaims, order: "desc", limit: Math.min(limit, MAX_PAGE_SIZE) };
  const runs: HistoryItem[] = [];
  for await (const run of new Client(url).list<HistoryItem>(path`/collections/${id}/history`, query)) {
    if (runs.push(run) === limit) break;
  }
  runs.reverse();
  if (json) for (const run of runs) await printJson(run);
  else if (runs.length === 0) note(`Collection ${id} has no runs${solver ? ` by ${solver}` : ""}.`);
  else await printLine(table([HISTORY_HEADER, ...runs.map((run) => rowOf(run, id))]));
}

export function addHistoryCommands(program: Command): void {
  program
    .command("history")
    .description("list the runs of a collection and of its suite's other versions, with their scores")
    .argument("<collection>", "an id from `solveyard collections`")
    .option("--solver <name>", "only this solver's")
    .option("--limit <n>", "only the latest so many", wholeNumber(1))
    .addOption(trustFlag())
    .addOption(urlFlag())
    .addOption(jsonFlag())
    .action(history);
}
