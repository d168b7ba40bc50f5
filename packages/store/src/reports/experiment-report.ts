// The report of any runs, which for an experiment over several commits also follows their history.
import { withHistory } from "@solveyard/analysis";
import type { Commit, Report, ReportQuery, Run } from "@solveyard/contracts";
import type { Database } from "../database/database.ts";
import { getExperiment } from "../runs/experiments.ts";
import type { Comparisons } from "./comparisons.ts";

/** Stores the subject of each run's commit, for when the report is made. */
export async function keepSubjects(database: Database, runs: Run[], commits: Commit[]): Promise<void> {
  const data = runs.flatMap(({ id, revision }) => {
    const found = commits.find(({ commit }) => commit === revision);
    return found ? { runId: Number(id), subject: found.subject } : [];
  });
  await database.prisma.runCommit.createMany({ data, skipDuplicates: true });
}

export async function getReport(database: Database, comparisons: Comparisons, query: ReportQuery): Promise<Report> {
  const report = await comparisons.rankings.report(query);
  if (query.experiment === undefined) return report;
  const { runs } = await getExperiment(database, query.experiment);
  const kept = await database.prisma.runCommit.findMany({ where: { runId: { in: runs.map(({ id }) => Number(id)) } } });
  const subjects = Object.fromEntries(kept.map(({ runId, subject }) => [runId, subject]));
  return withHistory(report, runs, subjects, async (base, head) => {
    const pair = { base: [Number(base.id)], head: [Number(head.id)], trustClaims: query.trustClaims };
    return (await comparisons.open(pair)).comparison;
  });
}
