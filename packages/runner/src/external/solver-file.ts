// A worker's solver configuration, which may change while the worker runs.

import type { Registry } from "@solveyard/solver";
import { loadExternalSolvers } from "./config.ts";
import type { ExternalSolver } from "./declaration.ts";
import { currentVersion } from "./version.ts";

export class SolverFile {
  /** Why the file, as it is now, cannot be used. */
  fault: string | null = null;
  private lastGood: ExternalSolver[];

  /** Throws if the file is broken from the start, since there is no good one to fall back on. */
  constructor(
    private readonly registry: Registry,
    private readonly path: string | undefined,
  ) {
    this.lastGood = path === undefined ? [] : loadExternalSolvers(registry, path);
  }

  /** The declarations as they are now, or the last good ones. Either way, each has its program's present version. */
  read(): ExternalSolver[] {
    if (this.path === undefined) return [];
    try {
      this.lastGood = loadExternalSolvers(this.registry, this.path);
      this.fault = null;
      return this.lastGood;
    } catch (error) {
      this.fault = (error as Error).message;
      return this.lastGood.map((solver) => ({ ...solver, version: currentVersion(solver) }));
    }
  }
}
