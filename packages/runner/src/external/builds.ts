// Builds the commits of programs that are declared with a git repository. The build command comes from the declaration alone.
import { existsSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { isAbsolute, join } from "node:path";
import { fileURLToPath } from "node:url";
import { MAX_COMMITS } from "@solveyard/contracts";
import { temporaryPrefix } from "@solveyard/intake";
import { git, runStep } from "./build-step.ts";
import { resolveCommand } from "./config.ts";
import type { ExternalSolver } from "./declaration.ts";
import { isWhole, type KeptFolder, keepFolder } from "./kept-folder.ts";
import { Mirror } from "./mirror.ts";
import { currentVersion } from "./version.ts";

/** The builds that were used longest ago are removed, so that a worker's disk does not fill over months. */
const MAX_KEPT_BUILDS = MAX_COMMITS;

type Source = NonNullable<ExternalSolver["source"]>;

/** Null for a repository on another machine. */
function localFolder({ git: address }: Source): string | null {
  if (address.startsWith("file:///")) return fileURLToPath(address);
  return isAbsolute(address) ? address : null;
}

/** One process's clones and builds, in a temporary folder. Each commit is built once, however many runs ask for it. */
export class Builds {
  private root: string | undefined;
  private folders = 0;
  private readonly mirrors = new Map<string, Mirror>();
  /** In the order of their last use. */
  private readonly checkouts = new Map<string, Promise<KeptFolder>>();
  private readonly closing = new AbortController();

  /** Its methods throw a `BuildFailure` if the repository cannot be fetched, or lacks a revision. */
  mirrorOf({ git: address }: Source): Mirror {
    const mirror = this.mirrors.get(address) ?? new Mirror(address, () => this.newFolder(), this.closing.signal);
    this.mirrors.set(address, mirror);
    return mirror;
  }

  /** Whether the repository is a working tree on this machine, with changes to its files that no commit has. */
  async hasUncommittedChanges(source: Source): Promise<boolean> {
    const cwd = localFolder(source)?.replace(/\/\.git\/?$/, "");
    if (!cwd || !existsSync(join(cwd, ".git"))) return false;
    const step = { cwd, signal: this.closing.signal, failure: "the working tree could not be read" };
    return (await git(step, "--no-optional-locks", "status", "--porcelain", "--untracked-files=no")).length > 0;
  }

  /** The solver as built from a commit. Throws a `BuildFailure` if the build fails. */
  async build(solver: ExternalSolver, source: Source, commit: string): Promise<ExternalSolver> {
    const key = JSON.stringify([source, solver.env, commit]);
    const anew = (): Promise<KeptFolder> => this.checkOutAndBuild(solver, source, commit);
    const checkout = this.checkouts.get(key)?.then(async (kept) => ((await isWhole(kept)) ? kept : anew())) ?? anew();
    this.checkouts.delete(key);
    this.checkouts.set(key, checkout);
    // The cause of a failure may be mended, a missing compiler for one, so a later run gets another try.
    checkout.catch(() => this.checkouts.delete(key));
    this.removeOldBuilds();
    const { path } = await checkout;
    const command = resolveCommand(solver.written.command, path);
    const builtPaths = [path, ...command.filter((word) => word.startsWith(path) && existsSync(word))];
    const built = { ...solver, commit, command, builtPaths };
    return { ...built, version: currentVersion(built) };
  }

  async close(): Promise<void> {
    this.closing.abort();
    await Promise.allSettled([...this.checkouts.values(), ...[...this.mirrors.values()].map((one) => one.settle())]);
    this.removeFolder();
  }

  /** For a process that is about to exit, and cannot wait. */
  removeFolder(): void {
    if (this.root) rmSync(this.root, { recursive: true, force: true, maxRetries: 3 });
  }

  private newFolder(): string {
    if (!this.root || !existsSync(this.root)) this.root = mkdtempSync(temporaryPrefix(tmpdir(), "builds"));
    const folder = join(this.root, String(++this.folders));
    mkdirSync(folder);
    return folder;
  }

  private removeOldBuilds(): void {
    for (const [key, checkout] of [...this.checkouts].slice(0, -MAX_KEPT_BUILDS)) {
      this.checkouts.delete(key);
      checkout.then(({ path }) => rm(path, { recursive: true, force: true })).catch(() => {});
    }
  }

  private async checkOutAndBuild(solver: ExternalSolver, source: Source, commit: string): Promise<KeptFolder> {
    const cwd = this.newFolder();
    const step = { cwd, signal: this.closing.signal, ofCommit: true };
    try {
      await this.mirrorOf(source).checkOut(commit, { ...step, failure: `commit ${commit} could not be checked out` });
      if (existsSync(join(cwd, ".gitmodules"))) {
        const fetching = { ...step, failure: `the submodules of commit ${commit} could not be checked out` };
        // A submodule's address may be relative to the repository's. Only a local repository may name local ones.
        await git(fetching, "config", "--", "remote.origin.url", source.git);
        const local = localFolder(source) === null ? [] : ["-c", "protocol.file.allow=always"];
        await git(fetching, ...local, "submodule", "update", "--init", "--recursive");
      }
      const building = { ...step, failure: `the build of commit ${commit} failed` };
      if (source.build) await runStep(building, source.build, () => solver.env);
      return await keepFolder(cwd);
    } catch (error) {
      await rm(cwd, { recursive: true, force: true });
      throw error;
    }
  }
}
