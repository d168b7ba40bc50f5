// The command `import`, which stores answers that were made elsewhere as a run.
import { type ImportedRun, Refusal, ruleOptionsOf } from "@solveyard/contracts";
import type { Options } from "@solveyard/solver";
import type { Command } from "commander";
import { Client, type ClientFlags } from "../client.ts";
import { jsonFlag, optionFlag, urlFlag } from "../flags.ts";
import { registry } from "../registry.ts";
import { reportRun } from "../run-report.ts";
import { showStatus, warn } from "../terminal.ts";
import { plural } from "../words.ts";
import { formOf } from "./submit.ts";
import { addPlayFlags } from "./verify-answers.ts";

interface ImportFlags extends ClientFlags {
  collection: string;
  solver: string;
  solverVersion?: string;
  lenient?: boolean;
  actions?: string;
  maxMoves?: number;
  option?: Options;
  label?: string;
  encoding?: string;
  symbols?: string;
}

/** A server ignores a parameter that it does not know, so a misspelt rule is refused here. */
function rulesIn(options: Options = {}): Options {
  const known = ruleOptionsOf(registry).map(({ name }) => name);
  const stranger = Object.keys(options).find((name) => !known.includes(name));
  if (stranger === undefined) return options;
  throw new Refusal("invalid", `"${stranger}" is no option that changes the rules. Those are: ${known.join(", ")}`);
}

async function importAnswers(paths: string[], flags: ImportFlags): Promise<void> {
  const {
    collection: collectionId,
    solver,
    solverVersion,
    lenient,
    actions,
    maxMoves,
    label,
    encoding,
    symbols,
  } = flags;
  const client = new Client(flags.url);
  const body = await formOf(paths);
  showStatus("Uploading and checking…");
  const query = {
    ...rulesIn(flags.option),
    collectionId,
    solver,
    solverVersion,
    lenient,
    actions,
    maxMoves,
    label,
    encoding,
    symbols,
  };
  const run = await client.send<ImportedRun>("POST", "/imports", { query, body });
  for (const warning of run.warnings) warn(warning);
  if (run.skipped > 0)
    warn(`left out ${plural(run.skipped, "row")} with no puzzle; \`verify --answers\` lists every one`);
  await reportRun(client, run, flags);
}

export function addImport(program: Command): void {
  const command = program
    .command("import")
    .description("check answers that were made elsewhere, and store them as a run")
    .argument("<answers...>", "JSON Lines, CSV, Parquet or SOK files, folders, archives, or - for standard input")
    .requiredOption("--collection <id>", "the collection whose puzzles they answer")
    .requiredOption("--solver <name>", "who or what made them")
    .option("--solver-version <version>", "its version, such as a model's checkpoint");
  addPlayFlags(command)
    .addOption(Object.assign(optionFlag(), { description: "a rule that they were made under, such as circular=true" }))
    .option("--label <text>", "a name for the run")
    .option("--encoding <name>", "the files' encoding, such as gbk or windows-1251")
    .option("--symbols <square=symbol,...>", "the symbols that a SOK file has for squares")
    .addOption(urlFlag())
    .addOption(jsonFlag())
    .action(importAnswers);
}
