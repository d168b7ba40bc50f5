// The command `verify`, which checks one answer or one proof. verify-answers.ts has its form for many answers.

import { gradeOne, gradeProof, withCheck } from "@solveyard/answers";
import { Refusal } from "@solveyard/contracts";
import { readText, unreadable } from "@solveyard/intake";
import type { SolutionCheck } from "@solveyard/solver";
import { type Command, Option } from "commander";
import { FILES_HELP, jsonFlag, optionFlag, wholeNumber } from "../flags.ts";
import { addInputFlags, files, readPuzzle } from "../input.ts";
import { registry } from "../registry.ts";
import { EXIT, paint, plain, printJson, printLine } from "../terminal.ts";
import { describePuzzle } from "../words.ts";
import { addPlayFlags, describeGrade, type GradeFlags, verifyAnswers } from "./verify-answers.ts";

const ITEMS_SHOWN = 20;

interface VerifyFlags extends GradeFlags {
  solution?: string;
  solutionFile?: string;
  proof?: string;
}

async function readSolution(path: string): Promise<string> {
  const plainPath = await files.unpacked(path, "an answer");
  try {
    return readText(plainPath);
  } catch (error) {
    throw unreadable(path, error);
  }
}

function describeDetails(details: SolutionCheck["details"] = {}): string[] {
  return Object.entries(details).flatMap(([name, value]) => {
    const items = Array.isArray(value) ? value : typeof value === "string" ? value.trimEnd().split("\n") : [value];
    const shown = items.slice(0, ITEMS_SHOWN).map((item) => (typeof item === "string" ? item : JSON.stringify(item)));
    if (items.length > ITEMS_SHOWN) shown.push(`and ${items.length - ITEMS_SHOWN} more, which --json lists`);
    return shown.map((item) => `  ${name}: ${plain(item)}`);
  });
}

function onePuzzle(paths: string[], flags: VerifyFlags): ReturnType<typeof readPuzzle> {
  if (paths.length !== 1)
    throw new Refusal("invalid", "one answer or proof goes with one file; for many, use --answers");
  return readPuzzle(paths[0], { ...flags, index: flags.index ?? 1 });
}

async function verifySolution(paths: string[], solution: string, flags: VerifyFlags): Promise<void> {
  const [kind, entry] = await onePuzzle(paths, flags);
  const { check } = gradeOne(kind, entry, solution, { ...flags, options: flags.option });
  if (!check.valid) process.exitCode = EXIT.fault;
  if (flags.json) return printJson(withCheck({ position: entry.position }, check, registry.measures));
  await printLine([describeGrade(describePuzzle(entry), check), ...describeDetails(check.details)].join("\n"));
}

async function verifyProof(paths: string[], proofPath: string, flags: VerifyFlags): Promise<void> {
  const [kind, entry] = await onePuzzle(paths, flags);
  const check = await gradeProof(files, kind, entry, proofPath);
  if (!check.valid) process.exitCode = EXIT.fault;
  if (flags.json) return printJson(check);
  const puzzle = describePuzzle(entry);
  await printLine(
    check.valid
      ? `${paint("green", "valid")}  ${puzzle}: the proof shows that it has no solution`
      : describeGrade(puzzle, { ...check }),
  );
}

async function verify(paths: string[], flags: VerifyFlags): Promise<void> {
  if (flags.proof !== undefined) return verifyProof(paths, flags.proof, flags);
  const solution = flags.solutionFile === undefined ? flags.solution : await readSolution(flags.solutionFile);
  return solution === undefined ? verifyAnswers(paths, flags) : verifySolution(paths, solution, flags);
}

export function addVerify(program: Command): void {
  const command = program
    .command("verify")
    .description("replay answers and say where they fail; with none given, those that the files store")
    .argument("[file...]", `the puzzles: ${FILES_HELP}. With none, each row of --answers brings its own`)
    .option("--index <n>", "which puzzle, from 1 (default: the first)", wholeNumber(1))
    .option("--solution <text>", "one answer, in the kind's notation")
    .addOption(new Option("--solution-file <file>", "a file with one answer, or -").conflicts("solution"))
    .addOption(
      new Option("--answers <file>", "many answers, as JSON Lines, CSV, Parquet or SOK, or -").conflicts([
        "solution",
        "solutionFile",
        "index",
      ]),
    )
    .addOption(
      new Option("--proof <file>", "a proof that there is no solution, or -").conflicts([
        "solution",
        "solutionFile",
        "answers",
        "lenient",
        "actions",
        "maxMoves",
        "analyze",
        "withPuzzle",
      ]),
    );
  addPlayFlags(command)
    .option("--analyze", "add the distance that remains and the move that lost the puzzle, and grade the answer UNSAT")
    .addOption(
      new Option("--by <measure>", "the measure of that distance (default: the kind's first)").choices(
        registry.measures,
      ),
    )
    .option("--with-puzzle", "add the puzzle's text, and that of the position reached")
    .addOption(optionFlag());
  addInputFlags(command).addOption(jsonFlag()).action(verify);
}
