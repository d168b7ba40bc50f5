// Runs a user's program on one puzzle, and turns what it did into a result.
import { type AttemptResult, judge, type Kind, type Limits, type Options, outcome } from "@solveyard/solver";
import type { ProofFile } from "../proof-file.ts";
import { readAnswer, readExplored, readStats } from "./answer.ts";
import { type ExternalSolver, hasPlaceholder, PLACEHOLDER, type Placeholder } from "./declaration.ts";
import { inheritedEnvironment } from "./environment.ts";
import { quoteEnd, readLog } from "./log.ts";
import { describeOptions, resolveDeclaredOptions } from "./options.ts";
import { type Ending, supervise } from "./supervise.ts";
import { currentVersion } from "./version.ts";
import { Workspace } from "./workspace.ts";

interface ExternalSettings {
  limits: Limits;
  seed: number;
  options?: Options;
  /** Where the program writes its proof. Needed for a command with `{proof}`. */
  proof?: ProofFile | undefined;
  signal: AbortSignal;
  isSuspended?(): boolean;
}

interface ExternalResult extends AttemptResult {
  /** The version of the program as it was when it started. */
  solverVersion: string;
  /** The wall clock ended the program before it had used its CPU time. */
  backstop?: boolean;
  /** What it printed. */
  log?: string;
}

const MEGABYTE = 2 ** 20;
/** Stands for "no limit" in a command, because programs read these numbers into 32 bits. */
const LARGEST_LIMIT = 2 ** 31 - 1;
/** SAT solvers exit with 10 for satisfiable and 20 for unsatisfiable. */
const USUAL_EXIT_CODES = { dimacs: [0, 10, 20], text: [0] };
/** The backstop ends a program that waits, yet leaves room for a crowded machine. */
const BACKSTOP_FACTOR = 3;
const BACKSTOP_EXTRA_MS = 2000;

interface Run extends ExternalSettings {
  solver: ExternalSolver;
  kind: Kind;
  puzzle: unknown;
  input: string;
  options: Options;
  workspace: Workspace;
}

function commandLine({ solver, workspace, limits, seed, options, proof }: Run): string[] {
  const values: Record<Placeholder, string | number | undefined> = {
    input: workspace.input,
    output: workspace.output,
    proof: proof?.path,
    seed,
    timeLimitSeconds: Math.min(Math.ceil(limits.timeMs / 1000), LARGEST_LIMIT),
    memoryLimitMb: Math.min(Math.ceil(limits.memoryBytes / MEGABYTE), LARGEST_LIMIT),
  };
  const fill = (written: string, name: Placeholder | undefined, option: string): string =>
    String((name ? values[name] : options[option]) ?? written);
  return solver.command.map((word) => word.replace(PLACEHOLDER, fill));
}

function failure(message: string, ...texts: string[]): AttemptResult {
  return outcome({ status: "error", message: quoteEnd(message, ...texts) });
}

function judgeAnswer(run: Run, { exitCode, killedBy }: Ending, [stdout, stderr, output]: string[]): AttemptResult {
  const { solver, kind, puzzle, input, options, proof } = run;
  const { name } = solver;
  if (exitCode === null) return failure(`${name} was ended by ${killedBy}`, stderr, stdout);
  // What a program prints before it fails is not to be trusted, and nothing else would catch a false "unsolvable".
  if (!(solver.exitCodes ?? USUAL_EXIT_CODES[solver.answer.format]).includes(exitCode)) {
    return failure(`${name} exited with status ${exitCode}`, stderr, stdout);
  }
  const text = hasPlaceholder(solver, "output") ? output : stdout;
  const answer = readAnswer(solver.answer, text, input);
  if (answer === null) return failure(`${name} gave no answer in the declared form`, text, stderr, stdout);
  return judge(kind, puzzle, answer, options, { word: "claimed", proof: proof?.read() });
}

function interpret(run: Run, ending: Ending): Omit<ExternalResult, "solverVersion"> {
  const { solver, workspace, limits, proof } = run;
  const { overrun } = ending;
  if (overrun === "aborted") return failure(`${solver.name} was stopped before it had finished`);
  if (overrun === "output") return failure(`${solver.name} printed more than its limit of ${solver.maxOutputMb} MB`);
  if (overrun === "proof") return failure(`${proof?.fault}`);
  const texts = [workspace.read("stdout"), workspace.read("stderr"), workspace.read("output")];
  const counted = { explored: readExplored(solver.explored, texts), stats: readStats(solver.stats, texts) };
  if (overrun === "backstop") return { ...outcome({ status: "gave-up", limit: "time", ...counted }), backstop: true };
  const limit = overrun ?? ((counted.explored ?? 0) > limits.states ? "states" : null);
  return { ...(limit ? outcome({ status: "gave-up", limit }) : judgeAnswer(run, ending, texts)), ...counted };
}

async function launch(run: Run): Promise<Omit<ExternalResult, "solverVersion">> {
  const { solver, workspace, limits, proof, signal, isSuspended } = run;
  const ending = await supervise({
    command: commandLine(run),
    env: { ...inheritedEnvironment(), TMPDIR: workspace.cwd, ...solver.env },
    workspace,
    cwd: workspace.cwd,
    limits,
    backstopMs: BACKSTOP_FACTOR * limits.timeMs + BACKSTOP_EXTRA_MS,
    maxOutputBytes: solver.maxOutputMb * MEGABYTE,
    proof,
    signal,
    isSuspended,
  });
  const { wallMs, cpuMs, peakBytes } = ending;
  return { ...interpret(run, ending), wallMs, cpuMs, peakBytes, log: readLog(workspace) };
}

/** Runs a user's program on one puzzle and checks its answer. Whatever the program does, this gives a result. */
export async function runExternal(
  solver: ExternalSolver,
  kind: Kind,
  puzzle: unknown,
  settings: ExternalSettings,
): Promise<ExternalResult> {
  const refuse = (message: string): ExternalResult => ({ ...failure(message), solverVersion: currentVersion(solver) });
  if (process.platform === "win32") return refuse("external solvers need process groups, which Windows lacks");
  // The run's options were checked against some worker's declaration, but it is this one's command that they go into.
  const resolved = resolveDeclaredOptions(describeOptions(solver.options), settings.options ?? {});
  if ("message" in resolved) return refuse(resolved.message);
  const input = kind.print(puzzle);
  const workspace = new Workspace(kind.extension);
  try {
    workspace.prepare(input);
    settings.proof?.create();
    const solverVersion = currentVersion(solver);
    return { ...(await launch({ ...settings, ...resolved, solver, kind, puzzle, input, workspace })), solverVersion };
  } catch (error) {
    const { code, syscall, message } = error as NodeJS.ErrnoException;
    const missing = code === "ENOENT" && syscall?.startsWith("spawn");
    return refuse(
      `cannot run ${solver.name}: ${missing ? `the program "${solver.command[0]}" was not found` : message}`,
    );
  } finally {
    workspace.remove();
  }
}
