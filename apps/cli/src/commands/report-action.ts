// What `report` does: a server ranks its own runs, and files of results are ranked here.
import {
  checkOneKind,
  type FileRun,
  filePartners,
  finish,
  outcomesOf,
  REPORT_FORMATS,
  type RunOutcomes,
  rank,
  reportBlocks,
} from "@solveyard/analysis";
import { Refusal, type Report, type ReportFormat, type Trust } from "@solveyard/contracts";
import { kindNamed } from "@solveyard/intake";
import { printBlocks } from "../blocks.ts";
import { Client, type ClientFlags } from "../client.ts";
import { registry } from "../registry.ts";
import { isRunId, readResults } from "../result-files.ts";
import { write } from "../terminal.ts";

interface ReportFlags extends ClientFlags, Trust {
  experiment?: string;
  format?: ReportFormat;
}

export function printReport(report: Report, format?: ReportFormat): Promise<void> {
  return format ? write(REPORT_FORMATS[format].print(report)) : printBlocks(reportBlocks(report));
}

async function rankFiles(names: string[], url: string, trust: Trust): Promise<Report> {
  const outcomes: RunOutcomes[] = [];
  let first: FileRun | undefined;
  for (const name of new Set(names)) {
    const read = await readResults(name, "run", url);
    first ??= read;
    checkOneKind([first.run, read.run]);
    outcomes.push(finish(outcomesOf(read.run, read.table, filePartners(read, first))));
  }
  return finish(rank(kindNamed(registry, outcomes[0].run.kind), outcomes, trust));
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
    : await rankFiles(names, url, { trustClaims });
  await printReport(ranked, json ? "json" : format);
}
