// A local git repository, for tests of solvers that are built from source.
import { execFileSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** Commits these files to the branch `main`, in a repository that it makes if need be, and gives the commit. */
export function commitFiles(folder: string, files: Record<string, string>): string {
  const author = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"];
  const git = (...args: string[]): string =>
    execFileSync("git", [...author, ...args], { cwd: folder, encoding: "utf8" });
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  if (!existsSync(join(folder, ".git"))) git("init", "--quiet", "--initial-branch=main");
  git("add", ".");
  git("commit", "--quiet", "--message", "Change the solver");
  return git("rev-parse", "HEAD").trim();
}
