import { type AttemptResult, judge, type Kind, type Limits, outcome } from "@solveyard/solver";
import { readAnswer, readExplored } from "./answer.ts";
import type { ExternalSolver } from "./config.ts";
import { PLACEHOLDER, type Placeholder } from "./declaration.ts";
import { type Ending, supervise } from "./supervise.ts";
import { Workspace } from "./workspace.ts";

export interface ExternalSettings {
  limits: Limits;
  seed: number;
  signal: AbortSignal;
}

const MEGABYTE = 2 ** 20;
/** Stands for "no limit" in a command, because programs read these numbers into 32 bits. */
const LARGEST_LIMIT = 2 ** 31 - 1;
const QUOTED_LENGTH = 300;
/** SAT solvers exit with 10 for satisfiable and 20 for unsatisfiable. */
const USUAL_EXIT_CODES = { dimacs: [0, 10, 20], text: [0] };
/** A list of what to pass on, rather than of what to hold back, keeps every secret of the worker from the program. */
const INHERITED = /^(?:PATH|HOME|USER|LANG|LC_[A-Z]+|TZ|(?:DY)?LD_LIBRARY_PATH|JAVA_HOME)$/;

function environment(solver: ExternalSolver, workspace: Workspace): Record<string, string> {
  const inherited = Object.entries(process.env).filter(([name]) => INHERITED.test(name));
  return { ...Object.fromEntries(inherited), TMPDIR: workspace.cwd, ...solver.env };
}

function commandLine(solver: ExternalSolver, workspace: Workspace, { limits, seed }: ExternalSettings): string[] {
  const values: Record<Placeholder, string | number> = {
    input: workspace.input,
    output: workspace.output,
    seed,
    timeLimitSeconds: Math.min(Math.ceil(limits.timeMs / 1000), LARGEST_LIMIT),
    memoryLimitMb: Math.min(Math.ceil(limits.memoryBytes / MEGABYTE), LARGEST_LIMIT),
  };
  const fill = (written: string, name: Placeholder): string => String(values[name] ?? written);
  return solver.command.map((word) => word.replace(PLACEHOLDER, fill));
}

/** Quotes the end of the first text that is not blank, as one line with no control characters. */
function failure(message: string, ...texts: string[]): AttemptResult {
  const printed = texts.map((text) => text.trim()).find((text) => text !== "");
  const tail = printed?.slice(-QUOTED_LENGTH).replace(/[\s\p{Cc}\p{Cs}]+/gu, " ");
  return outcome({ status: "error", message: tail ? `${message}; its last output: ${tail}` : message });
}

interface Run {
  solver: ExternalSolver;
  kind: Kind;
  puzzle: unknown;
  input: string;
  workspace: Workspace;
  limits: Limits;
}

function interpret({ solver, kind, puzzle, input, workspace, limits }: Run, ending: Ending): AttemptResult {
  const { name } = solver;
  const { overrun, exitCode } = ending;
  if (overrun === "aborted") return failure(`${name} was stopped before it had finished`);
  if (overrun === "output") return failure(`${name} printed more than its limit of ${solver.maxOutputMb} MB`);
  const [stdout, stderr, output] = [workspace.read("stdout"), workspace.read("stderr"), workspace.read("output")];
  const explored = readExplored(solver.explored, [stdout, stderr, output]);
  const limit = overrun ?? (explored !== null && explored > limits.states ? "states" : null);
  if (limit !== null) return outcome({ status: "gave-up", limit, explored });
  if (exitCode === null) return failure(`${name} was ended by ${ending.killedBy}`, stderr, stdout);
  // What a program prints before it fails is not to be trusted, and nothing else would catch a false "unsolvable".
  if (!(solver.exitCodes ?? USUAL_EXIT_CODES[solver.answer.format]).includes(exitCode)) {
    return failure(`${name} exited with status ${exitCode}`, stderr, stdout);
  }
  const text = solver.command.some((word) => word.includes("{output}")) ? output : stdout;
  const answer = readAnswer(solver.answer, text, input);
  if (answer === null) return failure(`${name} gave no answer in the declared form`, text, stderr, stdout);
  return { ...judge(kind, puzzle, answer, {}), explored };
}

/** Runs a user's program on one puzzle and checks its answer. Whatever the program does, this gives an outcome. */
export async function runExternal(
  solver: ExternalSolver,
  kind: Kind,
  puzzle: unknown,
  settings: ExternalSettings,
): Promise<AttemptResult> {
  if (process.platform === "win32") return failure("external solvers need process groups, which Windows lacks");
  const { limits, signal } = settings;
  const input = kind.print(puzzle);
  const workspace = new Workspace(kind.extension);
  try {
    workspace.prepare(input);
    const command = commandLine(solver, workspace, settings);
    const env = environment(solver, workspace);
    const maxOutputBytes = solver.maxOutputMb * MEGABYTE;
    const ending = await supervise({ command, env, workspace, limits, maxOutputBytes, signal });
    const { wallMs, cpuMs, peakBytes } = ending;
    return { ...interpret({ solver, kind, puzzle, input, workspace, limits }, ending), wallMs, cpuMs, peakBytes };
  } catch (error) {
    const { code, syscall, message } = error as NodeJS.ErrnoException;
    const missing = code === "ENOENT" && syscall?.startsWith("spawn");
    return failure(
      `cannot run ${solver.name}: ${missing ? `the program "${solver.command[0]}" was not found` : message}`,
    );
  } finally {
    workspace.remove();
  }
}
