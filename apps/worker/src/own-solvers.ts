// The users' own solvers that a worker serves. It follows the file that declares them, and builds those that come from git.
import { cleanText, queuesOf } from "@solveyard/contracts";
import {
  BuildFailure,
  Builds,
  describeExternal,
  type ExternalSolver,
  isInstalled,
  type SolverFile,
} from "@solveyard/runner";
import type { Database } from "@solveyard/store";
import { declareSolvers, type Lease, pinCommit } from "@solveyard/store/work";

/** A worker remembers what became of the builds of this many runs, so that a run's slices do not each ask git again. */
const REMEMBERED_RUNS = 100;
const LONGEST_FAULT = 2000;

type Source = NonNullable<ExternalSolver["source"]>;

export class OwnSolvers {
  private solvers: ExternalSolver[] = [];
  /** What the store was last told, and what the log was. */
  private declared = "";
  private warned = new Set<string>();
  private readonly builds = new Builds();
  private readonly byRun = new Map<string, Promise<ExternalSolver | BuildFailure>>();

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
  build(solver: ExternalSolver, source: Source, lease: Lease): Promise<ExternalSolver | BuildFailure> {
    const key = JSON.stringify([lease.runId, solver]);
    const built = this.byRun.get(key) ?? this.buildOnce(solver, source, lease);
    this.byRun.delete(key);
    this.byRun.set(key, built);
    built.catch(() => this.byRun.delete(key));
    for (const old of [...this.byRun.keys()].slice(0, -REMEMBERED_RUNS)) this.byRun.delete(old);
    return built;
  }

  close(): Promise<void> {
    return this.builds.close();
  }

  private async buildOnce(
    solver: ExternalSolver,
    source: Source,
    lease: Lease,
  ): Promise<ExternalSolver | BuildFailure> {
    const { builds } = this;
    try {
      const found = await builds.findCommit(source, lease.commit ?? lease.settings.revision ?? "HEAD");
      const pinned = await pinCommit(this.database, lease.runId, found);
      return await builds.build(solver, source, pinned === found ? found : await builds.findCommit(source, pinned));
    } catch (error) {
      if (error instanceof BuildFailure) return error;
      throw error;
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
