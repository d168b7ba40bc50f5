// Solves a collection on this machine, with all that this takes: building a user's solver, and keeping its proofs.
// The commands `solve` and `improve` and the library all solve through this.
import { constants, mkdirSync, rmSync } from "node:fs";
import { copyFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import {
  noCounts,
  Refusal,
  type Result,
  type ResultContext,
  type RunSettings,
  resultOf,
  type SearchProgress,
  type Status,
  shortCommit,
  UNCOUNTED,
} from "@solveyard/contracts";
import type { OpenCollection, ReadEntry } from "@solveyard/intake";
import type { Kind, Registry } from "@solveyard/solver";
import { describeExternal, settle, startingMeasure } from "./catalogue.ts";
import { type SolveTask, type TaskChoice, tasksOf } from "./collection-tasks.ts";
import { Builds, hasPlaceholder, loadExternalSolvers } from "./external/index.ts";
import type { ProcessOptions } from "./process-slot.ts";
import type { Assignment, ProofPlace } from "./protocol.ts";
import { newProofPlace, type RunnerResult, removeProofs } from "./runner-result.ts";
import { solveAll } from "./solve-all.ts";

/** The solver processes' script, and how many of them work side by side. */
export type Processes = Pick<ProcessOptions, "entry" | "registry" | "started"> & { processes: number };

export interface SolveRequest extends TaskChoice {
  settings: Partial<RunSettings>;
  /** A file that declares the user's own solvers. */
  solvers?: string | undefined;
  /** The folder that gets each checked proof, as POSITION.drat. */
  proofs?: string | undefined;
  /** The folder that gets what the user's solver printed, as POSITION.log, or as POSITION.REPEAT.log after the first repeat. */
  logs?: string | undefined;
  onBuild?(solver: string, revision: string): void;
  /** Hears of the progress while a search is taking long, and no result comes. */
  onSearches?(progress: SolveProgress): void;
  /** Hears of what makes the results other than the caller may expect. */
  onWarning?(message: string): void;
}

export interface SolveProgress {
  done: number;
  /** Null while it is not known. */
  total: number | null;
  counts: Record<Status, number>;
  cpuMs: number;
  explored: number;
  elapsedMs: number;
  /** Those under way that have lasted a second. */
  searches: (SearchProgress & { position: number })[];
}

export interface Solving {
  /** What was asked for, with every default filled in. */
  settings: RunSettings;
  /** Whether the solver improves a solution, so that a search which is interrupted has something to give. */
  improves: boolean;
  /** It is kept up to date as the results come. */
  progress: SolveProgress;
  /**
   * Solves, and gives the results in input order, some at a time. After `interrupt` the last of them are whatever had been
   * found by then. It throws a `BuildFailure` if the user's solver cannot be built.
   */
  results(interrupt?: AbortSignal): AsyncIterable<{ result: Result; entry: ReadEntry }[]>;
}

export function assignmentOf(registry: Registry, kind: Kind, request: SolveRequest): Assignment {
  const externals = request.solvers ? loadExternalSolvers(registry, request.solvers) : [];
  const { solver, settings } = settle(registry, kind.name, request.settings, externals.map(describeExternal));
  const external = externals.find((candidate) => candidate.kind === kind.name && candidate.name === solver.name);
  const keepsLogs = request.logs !== undefined;
  if (keepsLogs && !external)
    throw new Refusal("invalid", `--logs needs your own solver, and ${solver.name} is built in`);
  const assignment = { kind: kind.name, settings, external, keepsLogs };
  if (request.proofs === undefined) return assignment;
  // Whoever asks where the proofs go wants them written.
  if (!external && "proof" in settings.options) settings.options = { ...settings.options, proof: true };
  const builtIn = kind.solvers.find(({ name }) => name === solver.name);
  if (external ? hasPlaceholder(external, "proof") : builtIn?.writesProof?.(settings.options)) return assignment;
  throw new Refusal("invalid", `--proofs needs a solver that writes proofs, and ${solver.name} writes none`);
}

function makeFolder(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true });
  } catch (error) {
    throw new Refusal("invalid", `cannot make the folder ${folder}: ${(error as Error).message}`);
  }
}

async function saveProofs(solved: [SolveTask, RunnerResult][], folder: string | undefined): Promise<void> {
  for (const [{ position }, found] of solved) {
    if (!found.proofPath) continue;
    const target = folder && join(folder, `${position}.drat`);
    if (target) {
      await copyFile(found.proofPath, target, constants.COPYFILE_FICLONE).catch((error) => {
        throw new Refusal("invalid", `cannot write ${target}: ${error.message}`);
      });
    }
    await removeProofs([found]);
  }
}

async function saveLogs(solved: [SolveTask, RunnerResult][], folder: string): Promise<void> {
  for (const [{ position, repeat }, found] of solved) {
    if (found.log === undefined) continue;
    const target = join(folder, repeat === 1 ? `${position}.log` : `${position}.${repeat}.log`);
    await writeFile(target, found.log).catch((error) => {
      throw new Refusal("invalid", `cannot write ${target}: ${error.message}`);
    });
    found.hasLog = true;
  }
}

/** A solver with no repository is ready as it is. */
async function build(
  builds: Builds,
  { external, settings }: Assignment,
  request: SolveRequest,
): Promise<Assignment["external"]> {
  if (!external?.source || settings.revision === null) return external;
  const { name, source } = external;
  const commit = await builds.mirrorOf(source).findCommit(settings.revision);
  if (await builds.hasUncommittedChanges(source)) {
    request.onWarning?.(
      `${name} is built from commit ${shortCommit(commit)}, without the uncommitted changes in ${source.git}`,
    );
  }
  request.onBuild?.(name, settings.revision);
  return builds.build(external, source, commit);
}

/** Starts to build the user's solver, if it needs that. `cleanUp` removes the build and the proofs, and so does an exit. */
export function prepare(
  assignment: Assignment,
  request: SolveRequest,
): { proofs: ProofPlace; ready: Promise<Assignment>; cleanUp(): void } {
  const proofs = newProofPlace(process.env);
  const builds = new Builds();
  function cleanUp(): void {
    process.off("exit", cleanUp);
    builds.removeFolder();
    rmSync(proofs.folder, { recursive: true, force: true, maxRetries: 3 });
  }
  process.on("exit", cleanUp);
  return {
    proofs,
    ready: build(builds, assignment, request).then((external) => ({ ...assignment, external })),
    cleanUp,
  };
}

/** Refuses a wrong request at once. Nothing is solved until the results are asked for. */
export function solveCollection(collection: OpenCollection, request: SolveRequest, processes: Processes): Solving {
  const { registry } = processes;
  const assignment = assignmentOf(registry, collection.kind, request);
  const { kind, settings } = assignment;
  const run: ResultContext = { kind, ...settings };
  const progress: SolveProgress = {
    done: 0,
    total: null,
    counts: noCounts(),
    cpuMs: 0,
    explored: 0,
    elapsedMs: 0,
    searches: [],
  };
  const by = startingMeasure(registry, kind, settings);
  const startedAt = performance.now();

  function onSearches(searches: [SolveTask, SearchProgress][]): void {
    progress.searches = searches.map(([{ position }, search]) => ({ position, ...search }));
    request.onSearches?.(progress);
  }

  async function* results(interrupt?: AbortSignal): ReturnType<Solving["results"]> {
    for (const folder of [request.proofs, request.logs]) if (folder !== undefined) makeFolder(folder);
    const { proofs, ready, cleanUp } = prepare(assignment, request);
    let uncounted: string | undefined;
    try {
      const built = await ready;
      const tasks = tasksOf(collection, settings, by, request, (total) => {
        progress.total = total;
        run.total = total;
      });
      for await (const solved of solveAll(built, tasks, { ...processes, proofs, interrupt, onSearches })) {
        await saveProofs(solved, request.proofs);
        if (request.logs !== undefined) await saveLogs(solved, request.logs);
        progress.done += solved.length;
        progress.elapsedMs = performance.now() - startedAt;
        yield solved.map(([task, found]) => {
          progress.counts[found.status]++;
          if (found.warning?.startsWith(UNCOUNTED)) uncounted ??= found.warning;
          progress.cpuMs += found.cpuMs;
          progress.explored += found.explored ?? 0;
          return { result: resultOf(task, run, task.repeat, found, registry.measures), entry: task };
        });
      }
      if (uncounted && progress.explored === 0) request.onWarning?.(uncounted);
    } finally {
      cleanUp();
    }
  }
  return { settings, improves: by !== undefined, progress, results };
}
