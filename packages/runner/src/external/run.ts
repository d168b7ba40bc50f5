// Runs a user's program on one puzzle, and turns what it did into a result.
import { UNCOUNTED } from "@solveyard/contracts";
import {
  type AttemptResult,
  judge,
  type Kind,
  type Limit,
  type Limits,
  type Options,
  outcome,
} from "@solveyard/solver";
import type { ProofFile } from "../proof-file.ts";
import { lastSolutions, readAnswer, readExplored, readStats } from "./answer.ts";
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
  /** Hears now and then of the CPU time that the program has used. */
  onSample?(cpuMs: number): void;
  /** Hears that the program has ended, and that the checker is testing its `unsolvable`. */
  onCheck?(unconfirmed: ExternalResult): void;
}

interface ExternalResult extends AttemptResult {
  /** The version of the program as it was when it started. */
  solverVersion: string;
  /** The wall clock ended the program before it had used its CPU time. */
  backstop?: boolean;
  /** What it printed. */
  log?: string;
  warning?: string;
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

/** All that a program has left, once its folder is gone. */
interface Remains {
  ending: Ending;
  stdout: string;
  stderr: string;
  /** The text that should hold the answer. After an overrun, it is only what was written in time. */
  answer: string;
  measured: Omit<ExternalResult, keyof AttemptResult> & Partial<AttemptResult>;
}

function judgeAnswer(
  run: Run,
  { ending: { exitCode, killedBy }, stdout, stderr, answer, measured }: Remains,
): AttemptResult {
  const { solver, kind, puzzle, input, options, proof } = run;
  const { name } = solver;
  if (exitCode === null) return failure(`${name} was ended by ${killedBy}`, stderr, stdout);
  // What a program prints before it fails is not to be trusted.
  if (!(solver.exitCodes ?? USUAL_EXIT_CODES[solver.answer.format]).includes(exitCode)) {
    return failure(`${name} exited with status ${exitCode}`, stderr, stdout);
  }
  const claim = readAnswer(solver.answer, answer, input);
  if (claim === null) return failure(`${name} gave no answer in the declared form`, answer, stderr, stdout);
  const onCheck = (unconfirmed: AttemptResult): void => run.onCheck?.({ ...unconfirmed, ...measured });
  return judge(kind, puzzle, claim, options, { word: "claimed", proof: proof?.read(), onCheck });
}

/** A program may print a solution and go on looking for a better one, until a limit stops it. */
function judgeStopped({ solver, kind, puzzle, input, options }: Run, answer: string): AttemptResult | undefined {
  return lastSolutions(solver.answer, answer, input)
    .map((solution) => judge(kind, puzzle, { status: "solved", solution }, options, { word: "claimed" }))
    .find(({ status }) => status === "solved");
}

function interpret(run: Run, remains: Remains): Omit<ExternalResult, "solverVersion"> {
  const { solver, limits, proof } = run;
  const { overrun } = remains.ending;
  if (overrun === "aborted") return failure(`${solver.name} was stopped before it had finished`);
  if (overrun === "output") return failure(`${solver.name} printed more than its limit of ${solver.maxOutputMb} MB`);
  if (overrun === "proof") return failure(`${proof?.fault}`);
  const tooManyStates = (remains.measured.explored ?? 0) > limits.states;
  if (overrun === null)
    return tooManyStates ? outcome({ status: "gave-up", limit: "states" }) : judgeAnswer(run, remains);
  const solved = tooManyStates ? undefined : judgeStopped(run, remains.answer);
  const limit: Limit = overrun === "backstop" ? "time" : overrun;
  return solved ?? { ...outcome({ status: "gave-up", limit }), ...(overrun === "backstop" && { backstop: true }) };
}

function collect({ solver, workspace }: Run, ending: Ending, solverVersion: string): Remains {
  const { overrun, wallMs, cpuMs, peakBytes, bytesInTime } = ending;
  const measured = { wallMs, cpuMs, peakBytes, solverVersion, log: readLog(workspace) };
  // Output past its limit may be too large to hold.
  if (overrun === "output" || overrun === "aborted") return { ending, stdout: "", stderr: "", answer: "", measured };
  const texts = [workspace.read("stdout"), workspace.read("stderr"), workspace.read("output")];
  const [stdout, stderr, output] = texts;
  const file = hasPlaceholder(solver, "output") ? "output" : "stdout";
  const answer = overrun === null ? { stdout, output }[file] : workspace.read(file, bytesInTime[file]);
  const counted = { explored: readExplored(solver.explored, texts), stats: readStats(solver.stats, texts) };
  return { ending, stdout, stderr, answer, measured: { ...measured, ...counted } };
}

/** A program that was stopped, or that failed, may not have come to printing its count. */
function countWarning(
  { solver, limits }: Run,
  { ending, measured }: Remains,
  { status }: AttemptResult,
): string | null {
  if (measured.explored !== null || ending.overrun !== null || status === "error") return null;
  if (solver.explored !== undefined)
    return `${UNCOUNTED}: the pattern for "explored" matched nothing that ${solver.name} printed`;
  return limits.states < Infinity ? `${UNCOUNTED}: ${solver.name} declares no pattern for "explored"` : null;
}

async function launch(run: Run): Promise<ExternalResult> {
  const { solver, workspace, limits, proof, signal, isSuspended, onSample } = run;
  const solverVersion = currentVersion(solver);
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
    onSample,
  });
  const remains = collect(run, ending, solverVersion);
  // A check can be long, and a process that is killed in the middle of one could not clear up.
  workspace.remove();
  const result = { ...interpret(run, remains), ...remains.measured };
  const warning = countWarning(run, remains, result);
  return warning === null ? result : { ...result, warning };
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
    return await launch({ ...settings, ...resolved, solver, kind, puzzle, input, workspace });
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
