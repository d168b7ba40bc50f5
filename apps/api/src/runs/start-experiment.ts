// Starts the runs of an experiment, once the workers have said which commits its revisions name.
import {
  type Commit,
  type ExperimentRequest,
  isRange,
  isRevision,
  namesSeveralCommits,
  queueFor,
  Refusal,
  type SolverInfo,
} from "@solveyard/contracts";
import { listSolvers } from "@solveyard/runner";
import { getCollection } from "@solveyard/store";
import { keepSubjects } from "@solveyard/store/reports";
import { listDeclaredSolvers, lookUpRevisions } from "@solveyard/store/work";
import type { Services } from "../services.ts";
import { chosenSolvers, combinations } from "./combinations.ts";
import { startRuns } from "./start-run.ts";

/** By the solver's name, in the order of the history. Each solver has a repository of its own. */
async function findCommits(
  { database, registry, closing }: Services,
  solvers: SolverInfo[],
  revisions: string[],
): Promise<Map<string, Commit[]>> {
  const stray = revisions.find((text) => !isRevision(text) && !isRange(text));
  if (stray !== undefined) {
    throw new Refusal("invalid", `"${stray}" is no revision: give a branch, a tag, a commit, or a range OLD..NEW`);
  }
  const commits = new Map<string, Commit[]>();
  for (const solver of solvers.filter(({ takesRevision }) => takesRevision)) {
    const asked = { name: solver.name, queue: queueFor(registry, solver) };
    commits.set(solver.name, await lookUpRevisions(database, asked, revisions, closing));
  }
  return commits;
}

/** Gives the experiment's id. */
export async function startExperiment(
  services: Services,
  request: ExperimentRequest,
  caller: { owner: string | null; idempotencyKey: string | null },
): Promise<number> {
  const { database, registry } = services;
  const { collectionId, revisions: more = [], ...asked } = request;
  const { kind } = await getCollection(database, collectionId);
  const known = listSolvers(registry, await listDeclaredSolvers(database)).filter((one) => one.kind === kind);
  const revisions = asked.revision ? [asked.revision, ...more] : more;
  const isHistory = namesSeveralCommits(revisions);
  const commits = await findCommits(services, isHistory ? chosenSolvers(asked.solvers, known) : [], revisions);
  const runs = await startRuns(services, {
    ...{ collectionId, ...caller },
    requests: combinations({ ...asked, revision: revisions[0] ?? asked.revision }, known, commits),
    experiment: { label: asked.label ?? null },
    // A branch may move before a request is repeated, and it is still the same request.
    asked: isHistory ? request : undefined,
  });
  const [first] = runs;
  if (!first) throw new Refusal("not-found", "the experiment that this request made has been deleted");
  if (first.experimentId === null) throw new Refusal("conflict", "this Idempotency-Key was used to start a run");
  await keepSubjects(database, runs, [...commits.values()].flat());
  return Number(first.experimentId);
}
