// The `analyze` command: labels each puzzle, or every position that can be reached in it.
import type { OpenCollection, ReadHints } from "@solveyard/intake";
import {
  type Analysis,
  type AnalyzeRequest,
  analyzeCollection,
  type LabelledState,
  statesOfCollection,
} from "@solveyard/runner/study";
import type { Square } from "@solveyard/solver";
import type { Command } from "commander";
import { addLimitFlags, FILES_HELP, jsonFlag, onlyFlag, processesFlag, type RunFlags, settingsOf } from "../flags.ts";
import { addInputFlags, files } from "../input.ts";
import { INSTALLATION } from "../installation.ts";
import { registry } from "../registry.ts";
import { EXIT, note, plain, printJson, printLine, showStatus, write } from "../terminal.ts";
import { describePuzzle, describeStatus, number, plural } from "../words.ts";

interface AnalyzeFlags extends RunFlags, ReadHints, Pick<AnalyzeRequest, "by" | "after"> {
  states?: boolean;
  jobs: number;
  json?: boolean;
}

function listOf(squares: Square[]): string {
  return squares.map(([row, column]) => `${row},${column}`).join(" ") || "none";
}

function describe(analysis: Analysis): string {
  const { status, distance, by, difficulty, best, core, spare, limit, message } = analysis;
  const facts = [
    distance !== null && `distance ${number(distance)} in ${by}`,
    difficulty !== null && `difficulty ${difficulty}`,
    status === "unsolvable" && analysis.evidence,
    limit && `the ${limit} limit left some labels unknown`,
    message,
  ];
  const below = [
    best?.length && `best first moves: ${best.join(" ")}`,
    core && `dead core (row,column): ${listOf(core)}`,
    spare && `spare squares (row,column): ${listOf(spare)}`,
  ];
  const head = `${describeStatus(status)} ${describePuzzle(analysis)}: ${plain(facts.filter(Boolean).join(", "))}`;
  return [head, ...below.filter(Boolean)].join("\n           ");
}

function describeState({ position, puzzle, distance, best }: LabelledState): string {
  const standing =
    distance === null ? "dead" : distance === 0 ? "solved" : `distance ${distance}, best ${best.join(" ")}`;
  return `; puzzle ${position}: ${standing}\n${puzzle}`;
}

async function printStates(collection: OpenCollection, request: AnalyzeRequest, json = false): Promise<void> {
  const batches = statesOfCollection(collection, {
    ...request,
    onRefusal(message: string): void {
      note(`solveyard: ${message}`);
      process.exitCode = EXIT.wrongCall;
    },
    onProgress: (entry, found) => showStatus(`Puzzle ${entry.position}: ${plural(found, "position")} so far`),
  });
  for await (const states of batches)
    await write(states.map((state) => `${json ? JSON.stringify(state) : describeState(state)}\n`).join(""));
}

async function printAnalyses(collection: OpenCollection, request: AnalyzeRequest, flags: AnalyzeFlags): Promise<void> {
  const processes = { entry: INSTALLATION.studyProcess, processes: flags.jobs, registry };
  let done = 0;
  for await (const analysis of analyzeCollection(collection, request, processes)) {
    await (flags.json ? printJson(analysis) : printLine(describe(analysis)));
    showStatus(`${plural(++done, "puzzle")} analysed`);
    if (analysis.status === "error") process.exitCode ??= EXIT.fault;
    // A puzzle that has a hash is valid, so the fault lies in the moves of --after.
    if (analysis.status === "invalid" && analysis.hash !== null) process.exitCode = EXIT.wrongCall;
  }
}

async function analyze(paths: string[], flags: AnalyzeFlags): Promise<void> {
  const collection = await files.collection(paths, flags);
  const request = { ...settingsOf(flags), by: flags.by, after: flags.after, only: flags.only };
  await (flags.states ? printStates(collection, request, flags.json) : printAnalyses(collection, request, flags));
  showStatus(null);
}

export function addAnalyze(program: Command): void {
  const command = program
    .command("analyze")
    .description("give each puzzle's distance, best first moves, difficulty, and dead core or spare squares")
    .argument("<file...>", FILES_HELP)
    .option("--by <measure>", "the measure of distances, such as moves (default: the kind's first)")
    .option("--after <moves>", "play these moves first")
    .option("--states", "label every position that can be reached")
    .addOption(onlyFlag());
  addInputFlags(addLimitFlags(command)).addOption(processesFlag("jobs")).addOption(jsonFlag()).action(analyze);
}
