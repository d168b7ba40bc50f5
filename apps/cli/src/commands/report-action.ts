// What `report` does: a server ranks its own runs, and files of results are ranked here.
import { REPORT_FORMATS, rankFiles, reportBlocks } from "@solveyard/analysis";
import { Refusal, type Report, type ReportFormat, type Trust } from "@solveyard/contracts";
import { printBlocks } from "../blocks.ts";
import { Client, type ClientFlags } from "../client.ts";
import { isRunId, readRun } from "../named-runs.ts";
import { write } from "../terminal.ts";

interface ReportFlags extends ClientFlags, Trust {
  experiment?: string;
  format?: ReportFormat;
}

export function printReport(report: Report, format?: ReportFormat): Promise<void> {
  return format ? write(REPORT_FORMATS[format].print(report)) : printBlocks(reportBlocks(report));
}

export async function report(
  given: string[],
  { experiment, format, json, url, trustClaims }: ReportFlags,
): Promise<void> {
  if ((given.length === 0) === (experiment === undefined)) {
    throw new Refusal("invalid", "give either runs or files, or --experiment");
  }
  // Ids may be joined by commas, as the route takes them.
  const names = given.flatMap((name) => (name.split(",").every(isRunId) ? name.split(",") : name));
  const source = experiment === undefined ? { runs: names.join() } : { experiment };
  const ranked = names.every(isRunId)
    ? await new Client(url).get<Report>("/report", { ...source, trustClaims })
    : await rankFiles(names, (name) => readRun(name, "run", url), { trustClaims });
  await printReport(ranked, json ? "json" : format);
}
