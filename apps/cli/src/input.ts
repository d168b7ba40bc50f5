// What the commands that read files share.
import { Refusal } from "@solveyard/contracts";
import { LocalFiles, type ReadEntry, type ReadHints } from "@solveyard/intake";
import type { Kind } from "@solveyard/solver";
import type { Command } from "commander";
import { registry } from "./registry.ts";
import { warn } from "./terminal.ts";
import { plural } from "./words.ts";

/** Its temporary copies last until the command ends. */
export const files = new LocalFiles(registry, warn);
process.on("exit", () => files.close());

/** Adds the flags that say how to read files. Every command that reads puzzles has them. */
export function addInputFlags(command: Command): Command {
  return command
    .option("--kind <kind>", "the kind of puzzle, where the content leaves a doubt")
    .option("--notation <name>", "the files' notation, such as arrows or dimacs, where the content leaves a doubt")
    .option("--encoding <name>", "the files' encoding, such as gbk or windows-1251")
    .option("--symbols <square=symbol,...>", "the symbols that the files have for squares, such as wall=X,box=*");
}

/** The one puzzle that the flags pick. */
export async function readPuzzle(path: string, flags: ReadHints & { index: number }): Promise<[Kind, ReadEntry]> {
  const { kind, entries } = await files.collection([path], flags);
  let count = 0;
  for (const entry of entries) if (++count === flags.index) return [kind, entry];
  throw new Refusal("invalid", `there is no puzzle ${flags.index}: ${path} holds ${plural(count, "puzzle")}`);
}
