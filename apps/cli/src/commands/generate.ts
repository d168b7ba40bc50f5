// The `generate` command: prints new puzzles whose optimum is proved, as a file of their kind or as JSON Lines.
import { RunSettings } from "@solveyard/contracts";
import { kindNamed, type OpenCollection } from "@solveyard/intake";
import { type Generated, generatePuzzles, MOST_PUZZLES } from "@solveyard/runner/study";
import type { Options } from "@solveyard/solver";
import { type Command, InvalidArgumentError } from "commander";
import { jsonFlag, optionFlag, processesFlag, wholeNumber } from "../flags.ts";
import { files } from "../input.ts";
import { INSTALLATION } from "../installation.ts";
import { registry } from "../registry.ts";
import { showStatus, write } from "../terminal.ts";
import { number, plural } from "../words.ts";

interface GenerateFlags {
  count: number;
  seed?: number;
  by?: string;
  length?: [number, number];
  option?: Options;
  exclude?: string[];
  jobs: number;
  json?: boolean;
}

function parseRange(text: string): [number, number] {
  const [whole, least, dots, most] = /^(\d{0,9})(?:(\.\.)(\d{0,9}))?$/.exec(text) ?? [];
  if (!whole || whole === dots)
    throw new InvalidArgumentError("Give a range such as 40..60, 40.. or ..60, or one length.");
  return dots ? [Number(least || 1), Number(most || Infinity)] : [Number(least), Number(least)];
}

async function generate(kindName: string, flags: GenerateFlags): Promise<void> {
  const kind = kindNamed(registry, kindName);
  const exclude: OpenCollection[] = [];
  for (const path of flags.exclude ?? []) exclude.push(await files.collection([path], { kind: kind.name }));
  const processes = { entry: INSTALLATION.studyProcess, processes: flags.jobs, registry };
  const print = (one: Generated): string => (flags.json ? JSON.stringify(one) : `; ${one.title}\n${one.puzzle}`);
  let made = 0;
  for await (const puzzles of generatePuzzles(kind, { ...flags, options: flags.option, exclude }, processes)) {
    await write(puzzles.map((one) => `${print(one)}\n`).join(""));
    made += puzzles.length;
    showStatus(`${number(made)} of ${plural(flags.count, "puzzle")} made`);
  }
  showStatus(null);
}

export function addGenerate(program: Command): void {
  const options = optionFlag();
  options.description = "a generator's option, such as boxes=3; repeatable";
  program
    .command("generate")
    .description("make distinct puzzles with a proved optimum")
    .argument("<kind>", "the kind of puzzle, such as sokoban or klotski")
    .requiredOption("--count <n>", "how many", wholeNumber(1, MOST_PUZZLES))
    .option(
      "--seed <n>",
      "the seed, which settles the output (default: 1)",
      wholeNumber(0, RunSettings.shape.seed.maxValue ?? 0),
    )
    .option("--by <measure>", "the measure of the optimum, such as moves (default: the kind's first)")
    .option("--length <a..b>", "the range of the optimum (default: 1..)", parseRange)
    .addOption(options)
    .option(
      "--exclude <file>",
      "make nothing with the shape of a puzzle in this file; repeatable",
      (path, earlier: string[] = []) => [...earlier, path],
    )
    .addOption(processesFlag("jobs"))
    .addOption(jsonFlag())
    .action(generate);
}
