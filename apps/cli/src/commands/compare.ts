// The commands `compare` and `baseline`. A comparison's work is loaded on demand, since the statistics would slow every
// command's start.
import { ChangeList, type Collection, type Run } from "@solveyard/contracts";
import { type Command, Option } from "commander";
import { Client, type ClientFlags, path } from "../client.ts";
import { jsonFlag, urlFlag } from "../flags.ts";
import { note, printJson, warn } from "../terminal.ts";
import { trustFlag } from "./trust-flag.ts";

async function baseline(id: string, flags: ClientFlags & { unpin?: boolean }): Promise<void> {
  const client = new Client(flags.url);
  const run = await client.get<Run>(path`/runs/${id}`);
  const route = path`/collections/${run.collectionId}`;
  let collection = await client.get<Collection>(route);
  if (!flags.unpin || collection.baselineRunId === run.id) {
    collection = await client.send<Collection>("PATCH", route, {
      body: { baselineRunId: flags.unpin ? null : run.id },
    });
  }
  if (flags.json) await printJson(collection);
  const pinned = collection.baselineRunId === null ? "no baseline" : `run ${collection.baselineRunId} as its baseline`;
  note(`Collection ${collection.id} has ${pinned}.`);
  if (!flags.unpin && run.state !== "finished") warn(`run ${run.id} is incomplete, and so is any comparison with it`);
}

export function addCompareCommands(program: Command): void {
  program
    .command("compare")
    .description("compare two runs, puzzle by puzzle; files of results need no server")
    .usage("[options] [base] <head>")
    .argument("<base>", "the earlier run, or a file of results; if it is left out, the suite's baseline")
    .argument("[head]", "the run or file to judge")
    .option("--fail-on-regression", "exit with 1 if the verdict is worse, mixed or incomplete")
    .addOption(new Option("--markdown", "print Markdown, for a pull request").conflicts(["json", "list"]))
    .addOption(new Option("--list <name>", "print every puzzle behind one count").choices(ChangeList.options))
    .addOption(trustFlag())
    .addOption(urlFlag())
    .addOption(jsonFlag())
    .action(async (first, second, flags) => (await import("./compare-action.ts")).compare(first, second, flags));
  program
    .command("baseline")
    .description("pin the run that its suite's comparisons start from")
    .argument("<run>", "the run's id")
    .option("--unpin", "make it the baseline no longer")
    .addOption(urlFlag())
    .addOption(jsonFlag())
    .action(baseline);
}
