// Declares the `report` command. Its work is loaded on demand, since the statistics would slow every command's start.
import { ReportFormat } from "@solveyard/contracts";
import { type Command, Option } from "commander";
import { jsonFlag, urlFlag } from "../flags.ts";
import { trustFlag } from "./trust-flag.ts";

export function addReport(program: Command): void {
  program
    .command("report")
    .description("rank many runs in one table; files of results need no server")
    .argument("[run...]", "runs' ids, or files from `solve --json` or `results --json`")
    .option("--experiment <id>", "the runs of this experiment")
    .addOption(new Option("--format <format>", "print it in this form").choices(ReportFormat.options).conflicts("json"))
    .addOption(trustFlag())
    .addOption(urlFlag())
    .addOption(jsonFlag())
    .action(async (runs, flags) => (await import("./report-action.ts")).report(runs, flags));
}
