// The users' own solvers that a worker serves. It follows the file that declares them, and builds those that come from git.
import { existsSync } from "node:fs";
import { cleanText, queueFor, queuesOf } from "@solveyard/contracts";
import {
  BuildFailure,
  Builds,
  currentVersion,
  describeExternal,
  type ExternalSolver,
  isInstalled,
  type SolverFile,
} from "@solveyard/runner";
import type { Database } from "@solveyard/store";
import {
  answerLookup,
  claimLookups,
  declareSolvers,
  type Lease,
  type LookupAnswer,
  pinCommit,
} from "@solveyard/store/work";

/** A worker remembers what became of the builds of this many runs, so that a run's slices do not each ask git again. */
const REMEMBERED_RUNS = 100;
const LONGEST_FAULT = 2000;

type Source = NonNullable<ExternalSolver["source"]>;

/** After a failure, `solver` only names the version that could not be built. */
interface Built {
  solver: ExternalSolver;
  failure?: BuildFailure;
}

export class OwnSolvers {
  private solvers: ExternalSolver[] = [];
  /** What the store was last told, and what the log was. */
  private declared = "";
  private warned = new Set<string>();
  private readonly builds = new Builds();
  private readonly byRun = new Map<string, Promise<Built>>();

  constructor(
    private readonly file: SolverFile,
    private readonly database: Database,
    private readonly warn: (message: string) => void,
  ) {}

  get fault(): string | null {
    return this.file.fault && cleanText(this.file.fault, LONGEST_FAULT);
  }

  get queues(): string[] {
    return queuesOf(this.database.registry, this.solvers);
  }

  /** Reads the file again, and tells the store if anything has changed. */
  async refresh(): Promise<void> {
    const described = this.read().map(describeExternal);
    const declared = JSON.stringify(described);
    if (declared !== this.declared) await declareSolvers(this.database, described);
    this.declared = declared;
  }

  /** The solver as the file declares it at this moment, if its program is here. */
  find({ kind, settings }: Lease): ExternalSolver | undefined {
    return this.read().find((solver) => solver.kind === kind && solver.name === settings.solver);
  }

  /** The solver as built from the run's revision. */
  build(solver: ExternalSolver, source: Source, lease: Lease): Promise<Built> {
    const key = JSON.stringify([lease.runId, solver]);
    const anew = (): Promise<Built> => this.buildOnce(solver, source, lease);
    // A run may last for longer than the system keeps temporary files.
    const isGone = ({ solver: { builtPaths = [] } }: Built): boolean => !builtPaths.every(existsSync);
    const built = this.byRun.get(key)?.then((kept) => (isGone(kept) ? anew() : kept)) ?? anew();
    this.byRun.delete(key);
    this.byRun.set(key, built);
    built.catch(() => this.byRun.delete(key));
    for (const old of [...this.byRun.keys()].slice(0, -REMEMBERED_RUNS)) this.byRun.delete(old);
    return built;
  }

  /** Starts to answer the API's questions about revisions. A fetch may be long, so this does not wait for the answers. */
  async answerLookups(workerId: string, onError: (error: Error) => void): Promise<void> {
    const { database } = this;
    const sources = new Map<string, Source>();
    for (const { kind, name, source } of this.solvers) {
      if (source) sources.set(queueFor(database.registry, { kind, name, external: true }), source);
    }
    if (sources.size === 0) return;
    for (const { id, queue, revisions } of await claimLookups(database, workerId, [...sources.keys()])) {
      const source = sources.get(queue) as Source;
      this.lookUp(source, revisions)
        .then((answer) => answerLookup(database, id, answer))
        .catch(onError);
    }
  }

  close(): Promise<void> {
    return this.builds.close();
  }

  /** What git printed may hold the repository's address, so it goes to the worker's log alone. */
  private async lookUp(source: Source, revisions: string[]): Promise<LookupAnswer> {
    try {
      return { commits: await this.builds.mirrorOf(source).listCommits(revisions) };
    } catch (error) {
      if (error instanceof BuildFailure && error.log) this.warn(error.summary);
      return { fault: cleanText((error as Error).message, LONGEST_FAULT) };
    }
  }

  private async buildOnce(solver: ExternalSolver, source: Source, lease: Lease): Promise<Built> {
    let commit: string | undefined;
    try {
      const found = await this.builds.mirrorOf(source).findCommit(lease.commit ?? lease.settings.revision ?? "HEAD");
      commit = await pinCommit(this.database, lease.runId, found);
      return { solver: await this.builds.build(solver, source, commit) };
    } catch (error) {
      if (!(error instanceof BuildFailure)) throw error;
      return { solver: { ...solver, version: currentVersion({ ...solver, commit }) }, failure: error };
    }
  }

  private read(): ExternalSolver[] {
    const all = this.file.read();
    this.solvers = all.filter(isInstalled);
    const missing = all.filter((solver) => !this.solvers.includes(solver));
    const warnings = missing.map(({ name }) => `the program of the declared solver ${name} is not installed here`);
    if (this.fault) warnings.push(`${this.fault}; the last good declarations stay`);
    for (const warning of warnings) if (!this.warned.has(warning)) this.warn(warning);
    this.warned = new Set(warnings);
    return this.solvers;
  }
}
