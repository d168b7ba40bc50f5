// The commands `backup` and `restore`.
import { Refusal } from "@solveyard/contracts";
import type { Command } from "commander";
import { dataFlag } from "../flags.ts";

interface StoreFlags {
  data: string;
  force?: boolean;
}

/** The database's libraries take a while to load, so only these commands load them. */
function load(command: Command): Promise<typeof import("../service/backup.ts")> {
  // Someone who is moving to Postgres has both at hand, and must not get the one that they did not mean.
  if (process.env.DATABASE_URL && command.getOptionValueSource("data") === "cli") {
    throw new Refusal("invalid", "--data and DATABASE_URL name two stores: give only one");
  }
  return import("../service/backup.ts");
}

export function addBackupCommands(program: Command): void {
  program
    .command("backup")
    .description("save every collection, run and result in one file")
    .argument("<file>", "where to write, or - for standard output")
    .option("--force", "replace the file if it exists")
    .addOption(dataFlag())
    .action(async (file: string, { data, force = false }: StoreFlags, command: Command) =>
      (await load(command)).backUp(data, file, force),
    );
  program
    .command("restore")
    .description("fill an empty data folder or database from a backup")
    .argument("<file>", "what `solveyard backup` wrote, or - for standard input")
    .addOption(dataFlag())
    .action(async (file: string, { data }: StoreFlags, command: Command) => (await load(command)).restore(data, file));
}
