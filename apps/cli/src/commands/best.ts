// The command `best`, which prints or exports a collection's best known results.
import { type BestResult, noCounts, ruleOptionsIn, STATUSES, type Status } from "@solveyard/contracts";
import { type Command, Option } from "commander";
import { addRankingFlags, bestResults, downloadBest } from "../best-known.ts";
import { Client, type ClientFlags } from "../client.ts";
import { formatFlag, jsonFlag, urlFlag } from "../flags.ts";
import { registry } from "../registry.ts";
import { printLine, write } from "../terminal.ts";
import { describeCounts, describeResult } from "../words.ts";

interface BestFlags extends ClientFlags {
  by?: string;
  status?: Status;
  search?: string;
  format?: string;
  withPuzzle?: boolean;
}

function sourceOf(id: string, { runId, solver, sourceCollectionId, provenBy }: BestResult): string[] {
  if (runId === null) return [];
  return [
    `run ${runId}${sourceCollectionId === id ? "" : ` of collection ${sourceCollectionId}`}`,
    solver,
    ...(provenBy !== null && provenBy !== runId ? [`proven optimal by run ${provenBy}`] : []),
  ];
}

async function best(id: string, flags: BestFlags): Promise<void> {
  const { json, by, status, search, format, withPuzzle } = flags;
  const client = new Client(flags.url);
  const query = { ...ruleOptionsIn(registry, flags), by, status, q: search };
  if (json || format || withPuzzle) {
    for await (const chunk of downloadBest(client, id, { ...query, format, puzzle: withPuzzle })) await write(chunk);
    return;
  }
  const counts = noCounts();
  for await (const result of bestResults(client, id, query)) {
    counts[result.status]++;
    await printLine(describeResult(result, sourceOf(id, result)));
  }
  const found = Object.values(counts).some(Boolean) ? describeCounts(counts) : `0 ${status ?? "found"}`;
  await printLine(`Best known for collection ${id}: ${found}`);
}

export function addBestCommands(program: Command): void {
  const command = program
    .command("best")
    .description("print each puzzle's best known result, over all runs that tried it")
    .argument("<collection>", "an id from `solveyard collections`");
  addRankingFlags(command)
    .addOption(new Option("--status <status>", "only these").choices(STATUSES))
    .option("--search <text>", "only the puzzles with this text in their title or file name")
    .addOption(formatFlag())
    .option("--with-puzzle", "add each puzzle's text, as it was uploaded, to JSON Lines, CSV or Parquet")
    .addOption(urlFlag())
    .addOption(jsonFlag())
    .action(best);
}
