// The files of one run of a user's program.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { temporaryPrefix } from "@solveyard/intake";

let prefix: string | undefined;

/** There is a folder for every puzzle, so leftovers are sought only before the first. */
function newFolder(): string {
  prefix ??= temporaryPrefix(resolve(tmpdir()), "solver");
  return mkdtempSync(prefix);
}

export function sizeOf(path: string): number {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats?.isFile() ? stats.size : 0;
}

/** The fresh folder of one run. The program works in `cwd`; what it prints is kept beside that, out of its way. */
export class Workspace {
  readonly root = newFolder();
  readonly cwd = join(this.root, "work");
  readonly output = join(this.cwd, "answer.txt");
  readonly stdout = join(this.root, "stdout");
  readonly stderr = join(this.root, "stderr");
  readonly input: string;

  constructor(extension: string) {
    this.input = join(this.cwd, `puzzle.${extension}`);
  }

  prepare(puzzleText: string): void {
    mkdirSync(this.cwd);
    writeFileSync(this.input, puzzleText);
  }

  printedBytes(): number {
    return sizeOf(this.stdout) + sizeOf(this.stderr) + sizeOf(this.output);
  }

  /** The text of a file, or of its first `bytes`. Empty for a file that the program did not write. */
  read(file: "stdout" | "stderr" | "output", bytes?: number): string {
    return sizeOf(this[file]) === 0 ? "" : new TextDecoder().decode(readFileSync(this[file]).subarray(0, bytes));
  }

  remove(): void {
    // A process that has just been killed may still finish a write.
    rmSync(this.root, { recursive: true, force: true, maxRetries: 3 });
  }
}
