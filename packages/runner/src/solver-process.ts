import { type ChildProcess, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { MEGABYTE } from "@solveyard/contracts";
import { type Batch, REPLY_FD, type Reply } from "./protocol.ts";
import { type Allowance, watch } from "./watchdog.ts";

/** A process that has grown past this is replaced, so that its memory goes back and the next puzzle starts clean. */
const RETIREMENT_BYTES = 350 * MEGABYTE;

/** How long a process gets to kill a user's program before it is killed itself. */
const EXTERNAL_STOP_MS = 1000;
const KEPT_ERROR_OUTPUT = 4000;

/** How a batch ended, when it was not by a `done` reply. */
export type Death = { cause: "time" | "memory" } | { cause: "aborted" } | { cause: "crash"; detail: string };

/** One long-lived child, which solves one batch at a time. */
export class SolverProcess {
  usable = true;
  readonly exited: Promise<Death>;
  private readonly child: ChildProcess;
  private killedFor: Death | undefined;
  private runsExternal = false;
  private errorOutput = "";
  private onReply: (reply: Reply) => void = () => {};
  private onDeath: (death: Death) => void = () => {};

  constructor(entry: string) {
    this.child = spawn(process.execPath, [entry], { stdio: ["pipe", "ignore", "pipe", "pipe"] });
    // A write to a dead child fails, and its death is reported below.
    this.child.stdin?.on("error", () => {});
    this.child.stderr?.setEncoding("utf8").on("data", (text: string) => {
      this.errorOutput = (this.errorOutput + text).slice(0, KEPT_ERROR_OUTPUT);
    });
    createInterface({ input: this.child.stdio[REPLY_FD] as Readable })
      .on("line", (line) => this.receive(line))
      .on("error", () => this.kill("aborted"));
    this.exited = new Promise<string>((resolve) => {
      this.child.on("error", (error) => resolve(error.message));
      this.child.on("close", (code, signal) => resolve(signal ? `signal ${signal}` : `exit status ${code}`));
    }).then((ending) => this.died(ending));
  }

  /** Resolves with null once the batch is done. */
  run(batch: Batch, allowance: Allowance, signal: AbortSignal, hear: (reply: Reply) => void): Promise<Death | null> {
    const abort = (): void => this.kill("aborted");
    const stopWatching = watch(this.child.pid ?? 0, allowance, (limit) => this.kill(limit));
    signal.addEventListener("abort", abort);
    this.runsExternal = batch.external !== undefined;
    return new Promise<Death | null>((resolve) => {
      this.onDeath = resolve;
      this.onReply = (reply) => {
        hear(reply);
        if (reply.type !== "done") return;
        if (reply.residentBytes > RETIREMENT_BYTES) abort();
        resolve(null);
      };
      this.child.stdin?.write(`${JSON.stringify(batch)}\n`);
    }).finally(() => {
      stopWatching();
      signal.removeEventListener("abort", abort);
    });
  }

  kill(cause: "time" | "memory" | "aborted"): void {
    if (!this.usable) return;
    this.usable = false;
    this.killedFor = { cause };
    if (this.runsExternal) setTimeout(() => this.child.kill("SIGKILL"), EXTERNAL_STOP_MS).unref();
    this.child.kill(this.runsExternal ? "SIGTERM" : "SIGKILL");
  }

  private receive(line: string): void {
    let reply: Reply;
    try {
      reply = JSON.parse(line);
    } catch {
      // The child died in the middle of this line.
      return;
    }
    this.onReply(reply);
  }

  private died(ending: string): Death {
    const complaint = /^.*(?:Error|ERROR):.*$/m.exec(this.errorOutput)?.[0];
    const death = this.killedFor ?? { cause: "crash", detail: complaint ? `${ending}; ${complaint}` : ending };
    this.usable = false;
    this.onDeath(death);
    return death;
  }
}
