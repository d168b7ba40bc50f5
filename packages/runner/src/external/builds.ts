// Fetches and builds the revisions of programs that are declared with a git repository. The address and the build command
// come from the declaration alone. A run supplies a revision, which reaches git only as the name of a commit to look up.
import { existsSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { resolveCommand } from "./config.ts";
import type { ExternalSolver } from "./declaration.ts";
import { inheritedEnvironment } from "./environment.ts";
import { quoteEnd, readLog } from "./log.ts";
import { supervise } from "./supervise.ts";
import { currentVersion } from "./version.ts";
import { Workspace } from "./workspace.ts";

const MAX_STEP_MINUTES = 60;
const MAX_PRINTED_BYTES = 256 * 2 ** 20;
/** The builds that were used longest ago are removed, so that a worker's disk does not fill over months. */
const MAX_KEPT_BUILDS = 100;

const FULL_COMMIT = /^(?:[0-9a-f]{40}|[0-9a-f]{64})$/;
/** What git needs to reach a private repository. The build and the program get none of it. */
const GIT_SETTINGS = /^(?:SSH_AUTH_SOCK|GIT_SSH_COMMAND|GIT_SSL_CAINFO|(?:https?|no)_proxy)$/i;

/** A branch, tag or commit, perhaps with `~2` or `^`. It cannot be read as a flag, an address, a range or a file. */
export function isRevision(text: string): boolean {
  return /^\w[\w./+-]{0,199}(?:[~^]\d{0,6}){0,10}$/.test(text) && !text.includes("..");
}

export class BuildFailure extends Error {
  constructor(
    message: string,
    readonly log: string,
  ) {
    super(message);
  }

  /** The message, with the end of the log. */
  get summary(): string {
    return quoteEnd(this.message, this.log);
  }
}

type Source = NonNullable<ExternalSolver["source"]>;

interface Step {
  command: string[];
  cwd: string;
  env: Record<string, string>;
  /** The start of the message, if the step fails. */
  failure: string;
}

/** One process's clones and builds, in a temporary folder. Each commit is built once, however many runs ask for it. */
export class Builds {
  private root: string | undefined;
  private folders = 0;
  private readonly mirrors = new Map<string, string>();
  /** In the order of their last use. */
  private readonly checkouts = new Map<string, Promise<string>>();
  /** Fetches run one at a time, since two at once in one clone would fight over its locks. */
  private fetching: Promise<unknown> = Promise.resolve();
  private readonly closing = new AbortController();

  /** The commit that a revision names now. Throws a `BuildFailure` if there is none. */
  findCommit(source: Source, revision: string): Promise<string> {
    const found = this.fetching.then(() => this.fetchAndLookUp(source, revision));
    this.fetching = found.catch(() => {});
    return found;
  }

  /** The solver as built from a commit that `findCommit` gave. Throws a `BuildFailure` if the build fails. */
  async build(solver: ExternalSolver, source: Source, commit: string): Promise<ExternalSolver> {
    const key = JSON.stringify([source, solver.env, commit]);
    const checkout = this.checkouts.get(key) ?? this.checkOutAndBuild(solver, source, commit);
    this.checkouts.delete(key);
    this.checkouts.set(key, checkout);
    // The cause of a failure may be mended, a missing compiler for one, so a later run gets another try.
    checkout.catch(() => this.checkouts.delete(key));
    this.removeOldBuilds();
    const built = { ...solver, commit, command: resolveCommand(solver.written.command, await checkout) };
    return { ...built, version: currentVersion(built) };
  }

  async close(): Promise<void> {
    this.closing.abort();
    await Promise.allSettled([this.fetching, ...this.checkouts.values()]);
    this.removeFolder();
  }

  /** For a process that is about to exit, and cannot wait. */
  removeFolder(): void {
    if (this.root) rmSync(this.root, { recursive: true, force: true, maxRetries: 3 });
  }

  private newFolder(): string {
    this.root ??= mkdtempSync(join(tmpdir(), "solveyard-builds-"));
    const folder = join(this.root, String(++this.folders));
    mkdirSync(folder, { recursive: true });
    return folder;
  }

  private removeOldBuilds(): void {
    for (const [key, checkout] of [...this.checkouts].slice(0, -MAX_KEPT_BUILDS)) {
      this.checkouts.delete(key);
      checkout.then((folder) => rm(folder, { recursive: true, force: true })).catch(() => {});
    }
  }

  private async fetchAndLookUp({ git: address }: Source, revision: string): Promise<string> {
    if (!isRevision(revision)) throw new BuildFailure(`"${revision}" is not a revision`, "");
    const mirror = this.mirrors.get(address) ?? this.newFolder();
    this.mirrors.set(address, mirror);
    const lookUp = async (): Promise<string> => {
      const args = ["rev-parse", "--verify", "--quiet", "--end-of-options", `${revision}^{commit}`];
      return (await this.git(mirror, `the repository has no revision "${revision}"`, args)).trim();
    };
    const cloned = existsSync(join(mirror, "HEAD"));
    // A branch or a tag may have moved since the last fetch, but a commit never does.
    const known = cloned && FULL_COMMIT.test(revision) && (await lookUp().catch(() => null));
    if (known) return known;
    const fetch = cloned ? ["fetch", "--prune"] : ["clone", "--mirror", "--config", "gc.auto=0", "--", address, "."];
    await this.git(mirror, "the repository could not be fetched", fetch);
    return lookUp();
  }

  private async checkOutAndBuild(solver: ExternalSolver, source: Source, commit: string): Promise<string> {
    const cwd = this.newFolder();
    const failure = `commit ${commit} could not be checked out`;
    try {
      await this.git(cwd, failure, [
        "clone",
        "--shared",
        "--no-checkout",
        "--",
        `${this.mirrors.get(source.git)}`,
        ".",
      ]);
      await this.git(cwd, failure, ["checkout", "--detach", commit]);
      if (!source.build) return cwd;
      const env = { ...inheritedEnvironment(), ...solver.env };
      await this.run({ command: source.build, cwd, env, failure: `the build of commit ${commit} failed` });
      return cwd;
    } catch (error) {
      await rm(cwd, { recursive: true, force: true });
      throw error;
    }
  }

  private git(cwd: string, failure: string, args: string[]): Promise<string> {
    const env = { ...inheritedEnvironment(), ...inheritedEnvironment(GIT_SETTINGS), GIT_TERMINAL_PROMPT: "0" };
    return this.run({ command: ["git", ...args], cwd, env, failure });
  }

  /** Gives the step's standard output. */
  private async run({ failure, ...step }: Step): Promise<string> {
    const workspace = new Workspace("txt");
    try {
      workspace.prepare("");
      const ending = await supervise({
        ...step,
        workspace,
        limits: { timeMs: Infinity, memoryBytes: Infinity, states: Infinity },
        backstopMs: MAX_STEP_MINUTES * 60_000,
        maxOutputBytes: MAX_PRINTED_BYTES,
        signal: this.closing.signal,
      }).catch((error: Error) => {
        throw new BuildFailure(`${failure}: cannot run ${step.command[0]} (${error.message})`, "");
      });
      if (ending.exitCode === 0) return workspace.read("stdout");
      const late = ending.overrun === "backstop" ? `: it took more than ${MAX_STEP_MINUTES} minutes` : "";
      throw new BuildFailure(failure + late, readLog(workspace));
    } finally {
      workspace.remove();
    }
  }
}
