// The command `verify`, which checks one answer or one proof. verify-answers.ts has its form for many answers.
import { checkAnswer } from "@solveyard/answers";
import { Refusal, readLimits } from "@solveyard/contracts";
import { readChunks, readText, unpackOne, unreadable } from "@solveyard/intake";
import type { SolutionCheck } from "@solveyard/solver";
import { type Command, Option } from "commander";
import { FILES_HELP, jsonFlag, optionFlag, wholeNumber } from "../flags.ts";
import { addInputFlags, openSpool, readPuzzle, sourcesOf } from "../input.ts";
import { EXIT, paint, plain, printJson, printLine } from "../terminal.ts";
import { describePuzzle } from "../words.ts";
import { describeGrade, type GradeFlags, verifyAnswers, withCheck } from "./verify-answers.ts";

const ITEMS_SHOWN = 20;

interface VerifyFlags extends GradeFlags {
  solution?: string;
  solutionFile?: string;
  proof?: string;
}

/** The path of the file's plain content. A proof may be far larger than any upload, so that limit is lifted. */
async function plainFile(path: string, what: string): Promise<string> {
  const [file] = await sourcesOf([path]);
  if (!file.required) throw new Refusal("invalid", `${path} is a folder, and ${what} is one file`);
  const limits = { ...readLimits(process.env), uploadMb: Infinity };
  return unpackOne(file, openSpool(limits), limits);
}

async function readSolution(path: string): Promise<string> {
  const plainPath = await plainFile(path, "an answer");
  try {
    return readText(plainPath);
  } catch (error) {
    throw unreadable(path, error);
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

function onePuzzle(paths: string[], flags: VerifyFlags): ReturnType<typeof readPuzzle> {
  if (paths.length > 1) throw new Refusal("invalid", "one answer or proof goes with one file; for many, use --answers");
  return readPuzzle(paths[0], { ...flags, index: flags.index ?? 1 });
}

async function verifySolution(paths: string[], solution: string, flags: VerifyFlags): Promise<void> {
  const { kind, entry, options } = await onePuzzle(paths, flags);
  const check = checkAnswer(kind, entry, solution, { options, lenient: flags.lenient ?? false });
  if (!check.valid) process.exitCode = EXIT.fault;
  if (flags.json) return printJson(withCheck({ position: entry.position }, check));
  await printLine([describeGrade(describePuzzle(entry), check), ...describeDetails(check.details)].join("\n"));
}

async function verifyProof(paths: string[], proofPath: string, flags: VerifyFlags): Promise<void> {
  const { kind, entry } = await onePuzzle(paths, flags);
  if (!kind.checkProof) throw new Refusal("invalid", `${kind.label} has no proofs`);
  const proof = await plainFile(proofPath, "a proof");
  const check =
    entry.body === null
      ? { valid: false, message: `the puzzle is invalid: ${entry.message}` }
      : kind.checkProof(entry.puzzle, readChunks(proof));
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
    .argument("<file...>", `the puzzles: ${FILES_HELP}`)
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
      ]),
    )
    .option("--lenient", "take letters in either case, skip blocked moves, and stop once solved")
    .addOption(optionFlag());
  addInputFlags(command).addOption(jsonFlag()).action(verify);
}
