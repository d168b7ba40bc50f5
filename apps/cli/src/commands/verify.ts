import { readFileSync } from "node:fs";
import { Refusal } from "@solveyard/contracts";
import { unreadable } from "@solveyard/intake";
import { type SolutionCheck, textSource } from "@solveyard/solver";
import { type Command, Option } from "commander";
import { jsonFlag, kindFlag, optionFlag, wholeNumber } from "../flags.ts";
import { type PuzzleFlags, readPuzzle } from "../input.ts";
import { EXIT, paint, plain, printJson, printLine } from "../terminal.ts";
import { describeLengths, describePuzzle } from "../words.ts";

const ITEMS_SHOWN = 20;

interface VerifyFlags extends PuzzleFlags {
  solution?: string;
  solutionFile?: string;
  json?: boolean;
}

function solutionOf({ solution, solutionFile }: VerifyFlags): string {
  if (solution !== undefined) return solution;
  if (solutionFile === undefined) throw new Refusal("invalid", "give the answer with --solution or --solution-file");
  try {
    return [...textSource(readFileSync(solutionFile === "-" ? 0 : solutionFile)).chunks()].join("");
  } catch (error) {
    throw unreadable(solutionFile, error);
  }
}

function describeDetails(details: SolutionCheck["details"] = {}): string[] {
  return Object.entries(details).flatMap(([name, value]) => {
    const items = Array.isArray(value) ? value : [value];
    const shown = items.slice(0, ITEMS_SHOWN).map((item) => (typeof item === "string" ? item : JSON.stringify(item)));
    if (items.length > ITEMS_SHOWN) shown.push(`and ${items.length - ITEMS_SHOWN} more, which --json lists`);
    return shown.map((item) => `  ${name}: ${plain(item)}`);
  });
}

async function verify(path: string, flags: VerifyFlags): Promise<void> {
  const solution = solutionOf(flags);
  const { kind, entry, options } = await readPuzzle(path, flags);
  const verdict: SolutionCheck =
    entry.body === null
      ? { valid: false, message: `the puzzle is invalid: ${entry.message}` }
      : kind.check(entry.puzzle, solution, options);
  if (!verdict.valid) process.exitCode = EXIT.fault;
  const { valid, message, moves = null, pushes = null, steps = null, details } = verdict;
  if (flags.json) return printJson({ valid, message, moves, pushes, steps, ...details });
  const said = valid ? describeLengths(verdict).join(", ") || "it solves the puzzle" : (message ?? "");
  const head = `${valid ? paint("green", "valid") : paint("red", "not valid")}  ${describePuzzle(entry)}: ${plain(said)}`;
  await printLine([head, ...describeDetails(details)].join("\n"));
}

export function addVerify(program: Command): void {
  program
    .command("verify")
    .description("replay someone's answer, and say where it fails")
    .argument("<file>", "the file with the puzzle")
    .option("--index <n>", "which puzzle, from 1", wholeNumber(1), 1)
    .option("--solution <text>", "the answer, in the kind's notation")
    .addOption(new Option("--solution-file <file>", "a file with the answer, or -").conflicts("solution"))
    .addOption(optionFlag())
    .addOption(kindFlag())
    .addOption(jsonFlag())
    .action(verify);
}
