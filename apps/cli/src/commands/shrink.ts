// The `shrink` command: prints a small puzzle on which a solver has the same fault as on a large one.
import type { ReadHints } from "@solveyard/intake";
import { type Shrunk, shrinkPuzzle } from "@solveyard/runner/study";
import type { Command } from "commander";
import { addRunFlags, FILES_HELP, jsonFlag, type RunFlags, settingsOf, solversFlag } from "../flags.ts";
import { addInputFlags, files } from "../input.ts";
import { INSTALLATION } from "../installation.ts";
import { interruption } from "../interruption.ts";
import { registry } from "../registry.ts";
import { note, printJson, showStatus, warn, write } from "../terminal.ts";
import { describePuzzle, plural } from "../words.ts";

interface ShrinkFlags extends RunFlags, ReadHints {
  solvers?: string;
  json?: boolean;
}

function describe({ tries, facts }: Shrunk): string {
  const sizes = Object.entries(facts).map(([name, value]) => `${name} ${value}`);
  return `after ${plural(tries, "try", "tries")}: ${sizes.join(", ")}`;
}

async function shrink(path: string, flags: ShrinkFlags): Promise<void> {
  const shrunk = await shrinkPuzzle(
    await files.collection([path], flags),
    {
      settings: settingsOf(flags),
      solvers: flags.solvers,
      only: flags.only,
      interrupt: interruption(),
      onBuild: (solver, revision) => showStatus(`Building ${solver} at ${revision}`),
      onProgress: (smallest) => showStatus(`Smallest ${describe(smallest)}`),
      onWarning: warn,
    },
    { entry: INSTALLATION.solverProcess, registry },
  );
  showStatus(null);
  if (flags.json) return printJson(shrunk);
  // Standard output is a file of the puzzle's kind, and nothing else.
  note(`Shrank ${describePuzzle(shrunk)}, ${describe(shrunk)}`);
  note(`The fault: ${shrunk.fault}`);
  await write(shrunk.puzzle);
}

export function addShrink(program: Command): void {
  const command = program
    .command("shrink")
    .description("find a small puzzle on which a solver fails as it does on the first that it fails on")
    .argument("<file>", FILES_HELP);
  addInputFlags(addRunFlags(command)).addOption(solversFlag()).addOption(jsonFlag()).action(shrink);
}
