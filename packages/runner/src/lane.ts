import { cleanText, type ResultData, resultData, SLICE_QUANTUM_MS } from "@solveyard/contracts";
import type { Assignment, Batch } from "./protocol.ts";
import { type Death, SolverProcess } from "./solver-process.ts";
import { solverVersionOf } from "./versions.ts";
import { type Allowance, allowanceFor } from "./watchdog.ts";

/** A process may be killed for reasons that are not the puzzle's, so one death does not condemn it. */
const MAX_CRASHES = 3;
const LONGEST_MESSAGE = 2000;
const UNPROVEN = "an external solver says that this is unsolvable; Solveyard did not prove it";

/** A puzzle's canonical text, or the reason why it is invalid. */
export interface Task {
  body: string | null;
  message: string | null;
}

export interface Hooks {
  signal: AbortSignal;
  /**
   * Called at most once, when a search outlasts the quantum, with the findings before it. Only that search's finding
   * follows, so the tasks after it can go to others.
   */
  onLinger(findings: ResultData[]): void;
}

export interface LaneOptions {
  /** The solver process's script. */
  entry: string;
  quantumMs?: number;
  allowanceFor?: (batch: Batch) => Allowance;
}

function sign(
  finding: Pick<ResultData, "status"> & Partial<ResultData>,
  solverVersion: string,
  assignment: Assignment,
): ResultData {
  const signed = resultData(finding);
  signed.wallMs = Math.round(signed.wallMs * 1000) / 1000;
  signed.cpuMs = Math.round(signed.cpuMs * 1000) / 1000;
  signed.message = signed.message && cleanText(signed.message, LONGEST_MESSAGE);
  signed.solverVersion = solverVersion;
  signed.warning = assignment.external && finding.status === "unsolvable" ? UNPROVEN : null;
  return signed;
}

/** A finding that no solver process lived to report. */
export function signInAbsence(finding: ResultData, assignment: Assignment): ResultData {
  return sign(finding, assignment.external?.version ?? solverVersionOf(assignment.kind), assignment);
}

function verdictOn(death: Exclude<Death, { cause: "aborted" }>, timeLimitMs: number, wallMs: number): ResultData {
  if (death.cause === "crash") {
    return resultData({
      status: "error",
      message: `the solver process died ${MAX_CRASHES} times on this puzzle (${death.detail})`,
    });
  }
  const cpuMs = death.cause === "time" ? timeLimitMs : Math.min(wallMs, timeLimitMs);
  return {
    ...resultData({ status: "gave-up", message: null }),
    limit: death.cause === "memory" ? "memory" : "time",
    wallMs,
    cpuMs,
  };
}

/** A place for one solver process at a time, which turns that process's deaths into findings. */
export class Lane {
  private process: SolverProcess | undefined;

  constructor(private readonly options: LaneOptions) {}

  /** Starts the process ahead of its first batch. */
  warm(): SolverProcess {
    if (!this.process?.usable) this.process = new SolverProcess(this.options.entry);
    return this.process;
  }

  /** Gives the findings of the first tasks that `onLinger` did not get: at least one, unless the signal aborts. */
  async solve(assignment: Assignment, tasks: readonly Task[], hooks: Hooks): Promise<ResultData[]> {
    const quantumMs = this.options.quantumMs ?? SLICE_QUANTUM_MS;
    let findings: ResultData[] = [];
    let [next, end, crashes] = [0, tasks.length, 0];
    let lingered = false;
    // After a death with several suspects, the tasks run one by one for a quantum, so that the culprit shows.
    let carefulUntil: number | undefined;
    while (next < end && !hooks.signal.aborted) {
      const startedAt = performance.now();
      const puzzles = tasks.slice(next, carefulUntil === undefined ? end : next + 1).map((task) => task.body);
      const batch: Batch = { ...assignment, puzzles, quantumMs };
      const allowance = (this.options.allowanceFor ?? allowanceFor)(batch);
      const death = await this.warm().run(batch, allowance, hooks.signal, (reply) => {
        if (reply.type === "kept" || reply.type === "checking") return;
        for (const outcome of reply.outcomes) {
          findings.push(
            sign(
              outcome ?? resultData({ status: "invalid", message: tasks[next].message }),
              reply.solverVersion,
              assignment,
            ),
          );
          next++;
          crashes = 0;
        }
        if (reply.type !== "linger" || lingered) return;
        [lingered, end] = [true, next + 1];
        hooks.onLinger(findings);
        findings = [];
      });
      if (death?.cause === "aborted" || next === end) break;
      if (death === null) {
        if (performance.now() > (carefulUntil ?? 0)) break;
      } else if (puzzles.length > 1 && !lingered) {
        carefulUntil = performance.now() + quantumMs;
      } else if (death.cause !== "crash" || ++crashes === MAX_CRASHES) {
        const finding = verdictOn(death, assignment.settings.timeLimitMs, performance.now() - startedAt);
        findings.push(signInAbsence(finding, assignment));
        break;
      }
    }
    return findings;
  }

  async close(): Promise<void> {
    this.process?.kill("aborted");
    await this.process?.exited;
  }
}
