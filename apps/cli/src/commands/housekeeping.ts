// The commands that delete things, bring them back, and show what they take on disk.
import {
  BIN_DAYS,
  type Collection,
  DAY_MS,
  type Pruning,
  type Run,
  type Usage,
  UsageQuery,
} from "@solveyard/contracts";
import { Argument, type Command, InvalidArgumentError, Option } from "commander";
import { Client, type ClientFlags, path } from "../client.ts";
import { jsonFlag, urlFlag } from "../flags.ts";
import { note, printJson, printLine, table } from "../terminal.ts";
import { minute, number, plural, size } from "../words.ts";

const DAYS_PER_UNIT: Record<string, number> = { h: 1 / 24, "": 1, d: 1, w: 7 };

interface ScopeFlags extends ClientFlags {
  owner?: string;
  collection?: string;
}

interface PruneFlags extends ScopeFlags {
  olderThan: number;
  yes?: boolean;
  purge?: boolean;
}

function parseAge(text: string): number {
  const [, amount, unit = ""] = /^(\d*\.?\d+) ?([hdw])?$/.exec(text.toLowerCase()) ?? [];
  if (amount !== undefined) return Number(amount) * DAYS_PER_UNIT[unit];
  throw new InvalidArgumentError("Give an age such as 12h, 30d or 8w.");
}

async function remove(what: string, ids: string[], { url, purge }: ClientFlags & { purge?: boolean }): Promise<void> {
  for (const id of ids) {
    await new Client(url).send("DELETE", path`/${what}s/${id}`, { query: { purge } });
    const undo = ` For ${BIN_DAYS} days, \`solveyard undelete ${what} ${id}\` restores it.`;
    note(`Deleted ${what} ${id}${purge ? " for good." : `.${undo}`}`);
  }
}

async function undelete(what: string, ids: string[], flags: ClientFlags): Promise<void> {
  for (const id of ids) {
    const restored = await new Client(flags.url).send("POST", path`/${what}s/${id}/restore`);
    if (flags.json) await printJson(restored);
    else note(`Restored ${what} ${id}.`);
  }
}

async function listBin({ url, json, owner }: ScopeFlags): Promise<void> {
  const rows = [["WHAT", "ID", "KEPT UNTIL (UTC)", "OWNER", "NAME"]];
  for (const what of ["collection", "run"]) {
    for await (const item of new Client(url).list<Collection | Run>(`/${what}s`, { deleted: true, owner })) {
      const until = new Date(Date.parse(String(item.deletedAt)) + BIN_DAYS * DAY_MS).toISOString();
      const name = "name" in item ? item.name : `${item.collectionName}: ${item.label ?? item.solver}`;
      if (json) await printJson({ what, ...item });
      else rows.push([what, item.id, minute(until), item.owner ?? "", name]);
    }
  }
  if (rows.length > 1) await printLine(table(rows, "OWNER"));
  else if (!json) note("The bin is empty.");
}

async function showUsage({ url, json, by, owner, collection }: ScopeFlags & Pick<UsageQuery, "by">): Promise<void> {
  const rows = [["SIZE", "IN THE BIN", "RUNS", "OWNER", ...(by === "owner" ? [] : [by.toUpperCase(), "NAME"])]];
  for await (const usage of new Client(url).list<Usage>("/usage", { by, owner, collectionId: collection })) {
    const sizes = [size(usage.bytes), usage.binBytes > 0 ? size(usage.binBytes) : "", number(usage.runs)];
    if (json) await printJson(usage);
    else rows.push([...sizes, usage.owner ?? "", ...(usage.id === null ? [] : [usage.id, usage.name ?? ""])]);
  }
  if (!json) await printLine(table(rows, "OWNER"));
}

function describePruning({ dryRun, runs, bytes, spared }: Pruning, purge: boolean): string {
  const rows = runs.map((run) => {
    const name = `${run.collectionName}: ${run.label ?? run.solver}`;
    return [run.id, minute(run.createdAt), size(run.bytes), run.owner ?? "", name];
  });
  const what = `${plural(runs.length, "run")} (${size(bytes)})`;
  const done = purge ? `Deleted ${what} for good.` : `Moved ${what} to the bin, which keeps them for ${BIN_DAYS} days.`;
  return [
    ...(rows.length > 0 ? [table([["RUN", "CREATED (UTC)", "SIZE", "OWNER", "COLLECTION"], ...rows], "OWNER")] : []),
    dryRun ? `A dry run: with --yes, ${what} would go.` : done,
    `Spared: ${plural(spared.baselines, "baseline")}, ${number(spared.bestKnown)} with a best known result, ${number(spared.imported)} imported, ${spared.missingKind ? `${number(spared.missingKind)} of a kind that the server lacks, ` : ""}${number(spared.family)} in a family of retries that stays.`,
  ].join("\n");
}

async function prune({ url, json, olderThan, owner, collection, yes, purge = false }: PruneFlags): Promise<void> {
  const body = { olderThanDays: olderThan, owner, collectionId: collection, dryRun: !yes, purge };
  const pruning = await new Client(url).send<Pruning>("POST", "/prune", { body });
  await (json ? printJson(pruning) : printLine(describePruning(pruning, purge)));
}

export function addHousekeepingCommands(program: Command): void {
  const purgeFlag = (): Option => new Option("--purge", "pass over the bin, so that it cannot be undone");
  const onNamed = (name: string, description: string): Command =>
    program
      .command(name)
      .description(description)
      .addArgument(new Argument("<what>").choices(["run", "collection"]))
      .argument("<ids...>");
  const onMany = (name: string, description: string): Command =>
    program.command(name).description(description).option("--owner <name>", "only this user's");
  onNamed("delete", "move runs, or collections with all their runs, to the bin")
    .addOption(purgeFlag())
    .addOption(urlFlag())
    .action(remove);
  const commands = [
    onNamed("undelete", "restore runs or collections from the bin").action(undelete),
    onMany("bin", "list what has been deleted and can still be restored").action(listBin),
    onMany("usage", "show what takes disk space, the largest first")
      .addOption(
        new Option("--by <what>", "a line for each")
          .choices(UsageQuery.shape.by.unwrap().options)
          .default("collection"),
      )
      .option("--collection <id>", "only this collection's")
      .action(showUsage),
    onMany("prune", "delete old runs, but no baseline, import or holder of a best known result")
      .requiredOption("--older-than <age>", "runs that ended longer ago, such as 30d", parseAge)
      .option("--collection <id>", "only this collection's")
      .option("--yes", "do it; without this, only say what would go")
      .addOption(purgeFlag())
      .action(prune),
  ];
  for (const command of commands) command.addOption(urlFlag()).addOption(jsonFlag());
}
