// The commands that list and rename collections.
import type { Collection } from "@solveyard/contracts";
import type { Command } from "commander";
import { Client, type ClientFlags, path } from "../client.ts";
import { jsonFlag, urlFlag } from "../flags.ts";
import { note, printJson, printLine, table } from "../terminal.ts";
import { number } from "../words.ts";

async function listCollections(flags: ClientFlags & { owner?: string }): Promise<void> {
  const rows = [["ID", "KIND", "PUZZLES", "INVALID", "BASELINE", "OWNER", "NAME"]];
  for await (const collection of new Client(flags.url).list<Collection>("/collections", { owner: flags.owner })) {
    const { id, kind, total, invalid, baselineRunId, owner, name } = collection;
    if (flags.json) await printJson(collection);
    else rows.push([id, kind, number(total), number(invalid), baselineRunId ?? "", owner ?? "", name]);
  }
  if (!flags.json) await printLine(table(rows, "OWNER"));
}

async function rename(id: string, name: string, flags: ClientFlags): Promise<void> {
  const collection = await new Client(flags.url).send<Collection>("PATCH", path`/collections/${id}`, {
    body: { name },
  });
  if (flags.json) await printJson(collection);
  else note(`Collection ${collection.id} is called "${collection.name}".`);
}

export function addCollectionCommands(program: Command): void {
  const commands = [
    program
      .command("collections")
      .description("list collections, the newest first")
      .option("--owner <name>", "only this user's")
      .action(listCollections),
    program
      .command("rename")
      .description("give a collection another name")
      .argument("<collection>", "an id from `solveyard collections`")
      .argument("<name>")
      .action(rename),
  ];
  for (const command of commands) command.addOption(urlFlag()).addOption(jsonFlag());
}
