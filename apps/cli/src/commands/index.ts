// All the commands, in the groups in which the help lists them.
import type { Command } from "commander";
import { addAnalyze } from "./analyze.ts";
import { addBackupCommands } from "./backup.ts";
import { addBestCommands } from "./best.ts";
import { addCheck } from "./check.ts";
import { addCollectionCommands } from "./collections.ts";
import { addCompareCommands } from "./compare.ts";
import { addEncode } from "./encode.ts";
import { addExperimentCommands } from "./experiments.ts";
import { addGenerate } from "./generate.ts";
import { addHistoryCommands } from "./history.ts";
import { addHousekeepingCommands } from "./housekeeping.ts";
import { addImport } from "./import.ts";
import { addImprove } from "./improve.ts";
import { addPeopleCommands } from "./people.ts";
import { addReport } from "./report.ts";
import { addRunCommands } from "./runs.ts";
import { addServices } from "./services.ts";
import { addShrink } from "./shrink.ts";
import { addSolve } from "./solve.ts";
import { addSolvers } from "./solvers.ts";
import { addSubmit } from "./submit.ts";
import { addVerify } from "./verify.ts";
import { addWorkCommands } from "./work.ts";

export function addCommands(program: Command): void {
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
}
