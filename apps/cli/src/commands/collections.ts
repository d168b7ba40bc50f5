import type { Collection } from "@solveyard/contracts";
import { Argument, type Command } from "commander";
import { Client, type ClientFlags, path } from "../client.ts";
import { jsonFlag, urlFlag } from "../flags.ts";
import { note, printJson, printLine, table } from "../terminal.ts";
import { number } from "../words.ts";

async function listCollections(flags: ClientFlags): Promise<void> {
  const rows = [["ID", "KIND", "PUZZLES", "INVALID", "BASELINE", "NAME"]];
  for await (const collection of new Client(flags.url).list<Collection>("/collections")) {
    const { id, kind, total, invalid, baselineRunId, name } = collection;
    if (flags.json) await printJson(collection);
    else rows.push([id, kind, number(total), number(invalid), baselineRunId ?? "", name]);
  }
  if (!flags.json) await printLine(table(rows));
}

async function remove(what: string, id: string, flags: ClientFlags & { purge?: boolean }): Promise<void> {
  await new Client(flags.url).send("DELETE", path`/${what}s/${id}`, { query: { purge: flags.purge } });
  note(`Deleted ${what} ${id}.`);
}

export function addCollectionCommands(program: Command): void {
  program
    .command("collections")
    .description("list collections, the newest first")
    .addOption(urlFlag())
    .addOption(jsonFlag())
    .action(listCollections);
  program
    .command("delete")
    .description("delete a run, or a collection with all its runs")
    .addArgument(new Argument("<what>").choices(["run", "collection"]))
    .argument("<id>")
    .option("--purge", "pass over the bin, so that it cannot be undone")
    .addOption(urlFlag())
    .action(remove);
}
