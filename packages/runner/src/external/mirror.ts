// A copy of a declared repository, in which revisions are looked up. The address comes from the declaration alone. A
// user's revision reaches git in one place, as a checked name to look up, and all else is done with the commits found.
import { type Commit, cleanText, isRange, isRevision, MAX_COMMITS } from "@solveyard/contracts";
import { BuildFailure, git, type Step } from "./build-step.ts";
import { isWhole, type KeptFolder, keepFolder } from "./kept-folder.ts";

const FULL_COMMIT = /^(?:[0-9a-f]{40}|[0-9a-f]{64})$/;
const FROM_HEAD = /^HEAD(?:$|[~^])/;
const LONGEST_SUBJECT = 200;
const UNFETCHED = "the repository could not be fetched";
const UNREAD = "the repository's history could not be read";

export class Mirror {
  private clone: KeptFolder | undefined;
  private path = "";
  /** One task runs at a time, since two fetches in one clone would fight over its locks. */
  private busy: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly address: string,
    private readonly newFolder: () => string,
    private readonly signal: AbortSignal,
  ) {}

  /** The commit that a revision names now. */
  findCommit(revision: string): Promise<string> {
    return this.inTurn(() => this.find(revision));
  }

  /** The commits that revisions and ranges name now. Each comes after its ancestors, and otherwise in the order given. */
  listCommits(revisions: readonly string[]): Promise<Commit[]> {
    return this.inTurn(async () => {
      const ends = revisions.map((text) => (isRange(text) ? text.split("..") : [text]));
      await this.fetch(ends.flat());
      const wanted = new Set<string>();
      const tips: string[] = [];
      for (const [at, [first, last]] of ends.entries()) {
        const start = await this.lookUp(first);
        const named = last ? await this.between(start, await this.lookUp(last), revisions[at]) : [start];
        for (const commit of named) wanted.add(commit);
        if (wanted.size > MAX_COMMITS) throw new BuildFailure(`the revisions name more than ${MAX_COMMITS} commits`);
        tips.push(named[0]);
      }
      return this.describe(await this.inOrder(wanted, tips));
    });
  }

  /** Fills an empty folder with a commit's files. */
  checkOut(commit: string, step: Step): Promise<void> {
    return this.inTurn(async () => {
      await this.find(commit);
      await git(step, "clone", "--shared", "--no-checkout", "--", this.path, ".");
      await git(step, "checkout", "--detach", commit);
    });
  }

  /** Waits until it has no work. */
  async settle(): Promise<void> {
    await this.busy;
  }

  private inTurn<Value>(task: () => Promise<Value>): Promise<Value> {
    const done = this.busy.then(async () => {
      if (this.clone && !(await isWhole(this.clone))) this.clone = undefined;
      return task();
    });
    this.busy = done.catch(() => {});
    return done;
  }

  private git(failure: string, ...args: string[]): Promise<string[]> {
    return git({ cwd: this.path, signal: this.signal, failure }, ...args);
  }

  private async find(revision: string): Promise<string> {
    // A branch or a tag may have moved since the last fetch, but a commit never does.
    const known = this.clone && FULL_COMMIT.test(revision) && (await this.lookUp(revision).catch(() => null));
    if (known) return known;
    await this.fetch([revision]);
    return this.lookUp(revision);
  }

  private async fetch(revisions: string[]): Promise<void> {
    const stray = revisions.find((revision) => !isRevision(revision));
    if (stray !== undefined) throw new BuildFailure(`"${stray}" is not a revision`);
    if (this.clone) {
      await this.git(UNFETCHED, "fetch", "--prune");
      // A repository whose HEAD names no commit still has its branches.
      await this.followHead().catch((error) => {
        if (revisions.some((revision) => FROM_HEAD.test(revision))) throw error;
      });
    } else {
      this.path = this.newFolder();
      await this.git(UNFETCHED, "clone", "--mirror", "--no-local", "--config", "gc.auto=0", "--", this.address, ".");
    }
    // A commit that no branch leads to, as after a forced push, comes only when it is asked for.
    for (const commit of revisions.filter((revision) => FULL_COMMIT.test(revision))) {
      await this.lookUp(commit).catch(() => this.git(UNFETCHED, "fetch", "origin", commit).catch(() => {}));
    }
    this.clone = await keepFolder(this.path);
  }

  /** A fetch moves branches and tags, but leaves HEAD on the branch that was checked out when the clone was made. */
  private async followHead(): Promise<void> {
    await this.git(UNFETCHED, "fetch", "origin", "HEAD");
    await this.git(UNFETCHED, "update-ref", "--no-deref", "HEAD", "FETCH_HEAD");
  }

  private async lookUp(revision: string): Promise<string> {
    const args = ["rev-parse", "--verify", "--quiet", "--end-of-options", `${revision}^{commit}`];
    return (await this.git(`the repository has no revision "${revision}"`, ...args))[0];
  }

  /**
   * A range's commits, the newest first. A merge stands for the branch that it brought in, so that each commit is judged
   * against its own parent. The parent of the oldest comes too, or nothing would show what the oldest changed.
   */
  private async between(start: string, end: string, range: string): Promise<string[]> {
    const args = ["rev-list", "--first-parent", "--parents", `--max-count=${MAX_COMMITS + 1}`, end, `^${start}`, "--"];
    const lines = await this.git(UNREAD, ...args);
    if (lines.length === 0) throw new BuildFailure(`the range "${range}" has no commit: name the older end first`);
    return [...new Set(lines.flatMap((line) => line.split(" ", 2)))];
  }

  /** Every wanted commit is one of the tips, or an ancestor of one. */
  private async inOrder(wanted: Set<string>, tips: string[]): Promise<string[]> {
    const ordered: string[] = [];
    for (const [at, tip] of tips.entries()) {
      const earlier = tips.slice(0, at).map((commit) => `^${commit}`);
      const ancestors = await this.git(UNREAD, "rev-list", "--topo-order", "--reverse", tip, ...earlier, "--");
      ordered.push(...ancestors.filter((commit) => wanted.has(commit)));
    }
    return ordered;
  }

  private async describe(commits: string[]): Promise<Commit[]> {
    const args = ["rev-list", "--no-walk=unsorted", "--no-commit-header", "--format=%H %s", ...commits, "--"];
    return (await this.git(UNREAD, ...args)).map((line) => {
      const [commit] = line.split(" ", 1);
      return { commit, subject: cleanText(line.slice(commit.length + 1), LONGEST_SUBJECT) };
    });
  }
}
