// The one way from runs to a report, whether they lie in the store or in files.
import type { Report, Trust } from "@solveyard/contracts";
import type { KindRules, RunFacts } from "../compare/matchup.ts";
import type { RunTable } from "../runs/run-table.ts";
import type { Steps } from "../steps.ts";
import { outcomesOf, type RunOutcomes } from "./outcomes.ts";
import { checkOneKind, rank } from "./rank.ts";

export interface LoadedRun {
  run: RunFacts;
  table: RunTable;
  /** This run's position for each position of the first run, or 0. Null means one collection. */
  partners: Int32Array | null;
}

/** The runs are loaded one after another, and little of each is kept. `drive` does long work, with or without pauses. */
export async function rankRuns<Name>(
  kind: KindRules,
  names: Iterable<Name>,
  load: (name: Name) => Promise<LoadedRun>,
  trust: Trust,
  drive: <Value>(steps: Steps<Value>) => Value | Promise<Value>,
): Promise<Report> {
  const outcomes: RunOutcomes[] = [];
  for (const name of names) {
    const { run, table, partners } = await load(name);
    checkOneKind([outcomes[0]?.run ?? run, run]);
    outcomes.push(await drive(outcomesOf(run, table, partners)));
  }
  return drive(rank(kind, outcomes, trust));
}
