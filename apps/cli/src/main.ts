#!/usr/bin/env node
import { constants } from "node:os";
import { Refusal } from "@solveyard/contracts";
import { BuildFailure } from "@solveyard/runner";
import { Command, CommanderError } from "commander";
import { addAnalyze } from "./commands/analyze.ts";
import { addBackupCommands } from "./commands/backup.ts";
import { addBestCommands } from "./commands/best.ts";
import { addCheck } from "./commands/check.ts";
import { addCollectionCommands } from "./commands/collections.ts";
import { addCompareCommands } from "./commands/compare.ts";
import { addEncode } from "./commands/encode.ts";
import { addExperimentCommands } from "./commands/experiments.ts";
import { addGenerate } from "./commands/generate.ts";
import { addHistoryCommands } from "./commands/history.ts";
import { addHousekeepingCommands } from "./commands/housekeeping.ts";
import { addImport } from "./commands/import.ts";
import { addImprove } from "./commands/improve.ts";
import { addPeopleCommands } from "./commands/people.ts";
import { addReport } from "./commands/report.ts";
import { addRunCommands } from "./commands/runs.ts";
import { addServices } from "./commands/services.ts";
import { addShrink } from "./commands/shrink.ts";
import { addSolve } from "./commands/solve.ts";
import { addSolvers } from "./commands/solvers.ts";
import { addSubmit } from "./commands/submit.ts";
import { addVerify } from "./commands/verify.ts";
import { addWorkCommands } from "./commands/work.ts";
import { INSTALLATION } from "./installation.ts";
import { EXIT, note, showStatus } from "./terminal.ts";

const program = new Command("solveyard")
  .description("Solve whole collections of puzzles, check every answer, and compare runs over time.")
  .version(INSTALLATION.version)
  .option("--kinds <file>", "load a kind of puzzle from a module; may be repeated (env: SOLVEYARD_KINDS)")
  .showHelpAfterError("(add --help to see how to call it)")
  .exitOverride();

program.commandsGroup("On this machine:");
for (const add of [
  addCheck,
  addSolve,
  addImprove,
  addVerify,
  addAnalyze,
  addGenerate,
  addShrink,
  addEncode,
  addSolvers,
])
  add(program);
program.commandsGroup("Running the service:");
for (const add of [addServices, addBackupCommands]) add(program);
program.commandsGroup("Using a server (--url or SOLVEYARD_URL, with SOLVEYARD_TOKEN):");
for (const add of [
  addSubmit,
  addImport,
  addRunCommands,
  addWorkCommands,
  addExperimentCommands,
  addCompareCommands,
  addReport,
  addHistoryCommands,
  addBestCommands,
  addCollectionCommands,
  addHousekeepingCommands,
  addPeopleCommands,
])
  add(program);

// A reader such as `head` that has seen enough is no fault.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") note(`solveyard: cannot write the output: ${error.message}`);
  process.exit(error.code === "EPIPE" ? (process.exitCode ?? EXIT.done) : EXIT.wrongCall);
});

// Leaving through `exit` lets temporary files be removed. A service replaces these with an orderly shutdown.
for (const signal of ["SIGINT", "SIGTERM"] as const) {
  process.on(signal, () => process.exit(128 + constants.signals[signal]));
}

try {
  await program.parseAsync();
} catch (error) {
  showStatus(null);
  if (error instanceof BuildFailure) for (const line of error.log.split("\n").filter(Boolean)) note(line);
  if (error instanceof Refusal || error instanceof BuildFailure) note(`solveyard: ${error.message}`);
  else if (!(error instanceof CommanderError)) console.error(error);
  if (error instanceof BuildFailure && error.ofCommit) process.exitCode = EXIT.notBuilt;
  else process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? EXIT.done : EXIT.wrongCall;
}
