// The `encode` command: prints a puzzle as a formula for any SAT solver.
import { optionsOf } from "@solveyard/answers";
import { Refusal } from "@solveyard/contracts";
import type { ReadHints } from "@solveyard/intake";
import type { Options } from "@solveyard/solver";
import type { Command } from "commander";
import { optionFlag, wholeNumber } from "../flags.ts";
import { addInputFlags, readPuzzle } from "../input.ts";
import { write } from "../terminal.ts";

const MAX_HORIZON = 10_000;

async function encode(
  path: string,
  flags: ReadHints & { index: number; horizon: number; option?: Options },
): Promise<void> {
  const [kind, entry] = await readPuzzle(path, flags);
  const options = optionsOf(kind, flags.option);
  if (!kind.encode) throw new Refusal("invalid", `${kind.label} puzzles have no encoding as SAT`);
  if (entry.body === null) throw new Refusal("invalid", `puzzle ${flags.index} is invalid: ${entry.message}`);
  try {
    for (const text of kind.encode(entry.puzzle, flags.horizon, options)) await write(text);
  } catch (error) {
    throw error instanceof RangeError ? new Refusal("too-large", error.message) : error;
  }
}

export function addEncode(program: Command): void {
  addInputFlags(program.command("encode"))
    .description("print a puzzle as a DIMACS formula")
    .argument("<file>", "the file with the puzzle")
    .option("--index <n>", "which puzzle, from 1", wholeNumber(1), 1)
    .requiredOption("--horizon <steps>", "the most steps that a solution may take", wholeNumber(0, MAX_HORIZON))
    .addOption(optionFlag())
    .action(encode);
}
