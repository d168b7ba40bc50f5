// Joins the runs of a report's row into one side of a comparison, so that its verdict rests on what its rank does.
import { Refusal } from "@solveyard/contracts";
import type { KindRules } from "../compare/matchup.ts";
import type { LoadedRun } from "../report/rank-runs.ts";
import { groupAlike } from "../report/rows.ts";
import type { Steps } from "../steps.ts";
import { SeedTable } from "./samples.ts";

export function* poolSeeds(kind: KindRules, runs: LoadedRun[]): Steps<LoadedRun> {
  if (runs.length === 1) return runs[0];
  const facts = runs.map(({ run }) => run);
  if (groupAlike(runs).length > 1) {
    const ids = facts.map(({ id }) => id).join(", ");
    throw new Refusal("invalid", `runs ${ids} differ in more than their seeds, so they cannot be one side`);
  }
  // The side is only as whole as its least whole run.
  const speaker = facts.find(({ state }) => state !== "finished") ?? facts[0];
  const machines = [...new Set(facts.flatMap((run) => run.machines))];
  const run = { ...speaker, id: facts.map(({ id }) => id).join(), seed: null, machines };
  return { run, table: yield* SeedTable.of(runs, kind.measures?.length ?? 0), partners: null };
}
