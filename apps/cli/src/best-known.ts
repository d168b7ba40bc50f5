// What the commands `best` and `improve` share: the flags of a ranking, and fetching best known results.

import { type BestResult, ruleOptionsOf } from "@solveyard/contracts";
import { streamedValues } from "@solveyard/intake/stream";
import { type Command, Option } from "commander";
import { type Client, path, type Query } from "./client.ts";
import { registry } from "./registry.ts";

export function downloadBest(client: Client, id: string, query: Query): AsyncIterable<Uint8Array> {
  return client.download(path`/collections/${id}/best/export`, query);
}

export function bestResults(client: Client, id: string, query: Query): AsyncIterable<BestResult> {
  return streamedValues(downloadBest(client, id, query));
}

/** Adds the flags that say how results are ranked: the measure, and one flag for each rule option. */
export function addRankingFlags(command: Command): Command {
  command.addOption(new Option("--by <measure>", "the length to minimise first").choices(registry.measures));
  for (const { name, type, description } of ruleOptionsOf(registry)) {
    command.option(
      type === "boolean" ? `--${name}` : `--${name} <value>`,
      description[0].toLowerCase() + description.slice(1),
    );
  }
  return command;
}
