import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { type BestResult, MEASURES, noCounts, STATUSES, type Status } from "@solveyard/contracts";
import { type Command, Option } from "commander";
import { Client, type ClientFlags, path } from "../client.ts";
import { jsonFlag, urlFlag } from "../flags.ts";
import { printLine, write } from "../terminal.ts";
import { describeCounts, describeResult } from "../words.ts";

interface BestFlags extends ClientFlags {
  by?: string;
  circular?: boolean;
  status?: Status;
  format?: string;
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

export function addBestCommands(program: Command): void {
  program
    .command("best")
    .description("print each puzzle's best known result, over all the collection's runs")
    .argument("<collection>", "an id from `solveyard collections`")
    .addOption(new Option("--by <measure>", "the length to minimise first").choices(MEASURES))
    .option("--circular", "pass over the empty solution of a puzzle that starts solved")
    .addOption(new Option("--status <status>", "only these").choices(STATUSES))
    .addOption(new Option("--format <format>", "print jsonl, csv, or a kind's own format").conflicts("json"))
    .addOption(urlFlag())
    .addOption(jsonFlag())
    .action(best);
}
