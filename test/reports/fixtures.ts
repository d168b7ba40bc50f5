// Levels and solvers whose every result is known beforehand.
import type { Run } from "@solveyard/contracts";
import { pigeonholes } from "../../packages/kinds/sat/src/testing/formulas.ts";
import { jsonLines } from "../support/command.ts";
import { type Platform, startPlatform, type Way } from "../support/platform.ts";
import type { Scratch } from "../support/scratch.ts";

/** Its one shortest solution is `length` pushes to the right, and a search grows with that. */
export function corridor(length: number, title = `corridor ${length}`): string {
  const wall = "#".repeat(length + 5);
  return `; ${title}\n\n${wall}\n# @$${" ".repeat(length - 1)}.#\n${wall}\n\n`;
}

export const CORNERED = "; cornered\n\n#####\n#$@.#\n#####\n\n";
export const NO_PLAYER = "; no player\n\n#####\n# $.#\n#####\n\n";
export const CORRIDORS = corridor(1) + corridor(2) + corridor(30);

/** Settings that solve the two short corridors, and give up on the long one. */
export const STARVED = { solver: "bfs", stateLimit: 15 };
export const BFS = { solver: "bfs" };

/** Shell scripts. `$pushes` is the corridor's solution, and `$1` a file that a test may make. */
const SCRIPTS = {
  direct: 'echo "solution: $pushes"',
  wanderer: 'echo "solution: lrlr$pushes"',
  pessimist: 'echo "no solution"',
  "not-the-first": 'if [ "$pushes" = R ]; then echo "gave up"; else echo "solution: $pushes"; fi',
  "fails-on-the-first": '[ "$pushes" != R ] && echo "solution: $pushes"',
  "hangs-after-the-first": '[ "$pushes" = R ] || sleep 600; echo "solution: $pushes"',
  "slow-on-demand": 'while [ -e "$1" ] && [ "$pushes" = R ]; do :; done; echo "solution: $pushes"',
};

/** A file for `--solvers`. `slow-on-demand` meets its time limit on the first corridor while `signFile` exists. */
export function declareSolvers(scratch: Scratch, signFile: string): string {
  const prelude = `pushes=$(sed -n 's/.*[$]\\([ _-]*[.]\\).*/\\1/p' "$0" | sed 's/./R/g')`;
  const solvers = Object.entries(SCRIPTS).map(([name, script]) => ({
    name,
    kind: "sokoban",
    version: "1",
    command: ["sh", "-c", `${prelude}; ${script}`, "{input}", signFile],
    answer: { format: "text", solution: "^solution: (.*)$", unsolvable: "^no solution$", gaveUp: "^gave up$" },
  }));
  return scratch.file("solvers.json", JSON.stringify({ solvers }));
}

export function startWithSolvers(scratch: Scratch, way?: Way, signFile = ""): Promise<Platform> {
  return startPlatform(scratch, { way, env: { SOLVEYARD_SOLVERS: declareSolvers(scratch, signFile) } });
}

/** What a command that must succeed prints with `--json`. */
export async function printed<Item = Run>(platform: Platform, args: string[]): Promise<Item[]> {
  const { status, stdout, stderr } = await platform.command([...args, "--json"]);
  if (status !== 0) throw new Error(`solveyard ${args.join(" ")} exited with ${status}: ${stderr}`);
  return jsonLines(stdout);
}

/** One pigeon more than there are holes. No short proof by resolution exists, so the checker cannot settle it. */
export function tooManyPigeons(holes: number): string {
  const { variables, clauseCount, literals } = pigeonholes(holes + 1, holes);
  return `p cnf ${variables} ${clauseCount}\n${literals.join(" ").replaceAll(" 0 ", " 0\n")}\n`;
}
