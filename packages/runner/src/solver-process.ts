// The parent's side of a solver process: starting it, giving it batches, suspending it and killing it.
import { type ChildProcess, spawn } from "node:child_process";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { MEGABYTE } from "@solveyard/contracts/limits";
import { residentBytesOf } from "./external/process-table.ts";
import { type Batch, lineOf, type Order, REPLY_FD, type Reply, unfinishedProofName } from "./protocol.ts";
import { type Allowance, allowanceForCheck, type Overrun, THREAD_BYTES, Watchdog } from "./watchdog.ts";

/** A process that has grown past this is replaced, so that its memory goes back and the next puzzle starts clean. */
const RETIREMENT_BYTES = 350 * MEGABYTE;

/** How long a process gets to kill a user's program before it is killed itself. */
const EXTERNAL_STOP_MS = 1000;
const KEPT_ERROR_OUTPUT = 4000;

/** V8 reserves gigabytes of addresses for each memory of WebAssembly. Where `ulimit -v` bounds them, it must do without. */
function nodeFlags(): string[] {
  const limits = existsSync("/proc/self/limits") ? readFileSync("/proc/self/limits", "latin1") : "";
  return /^Max address space +\d/m.test(limits) ? ["--disable-wasm-trap-handler"] : [];
}

/** How a batch ended, when it was not by a `done` reply. */
export type Death = { cause: Overrun } | { cause: "aborted" } | { cause: "crash"; detail: string };

/**
 * Stops a process until the returned function is called. A stopped process cannot notice that its parent has died, so a
 * shell stands by to wake it: the shell's input closes only if this process dies first.
 */
function stopProcess(child: ChildProcess): () => void {
  const script = 'read -r _; kill -s CONT "$1"';
  const waker = spawn("/bin/sh", ["-c", script, "solveyard-waker", String(child.pid)], {
    stdio: ["pipe", "ignore", "ignore"],
    env: {},
    detached: true,
  }).on("error", () => {});
  child.kill("SIGSTOP");
  return () => {
    child.kill("SIGCONT");
    waker.kill("SIGKILL");
  };
}

/** One long-lived child, which solves one batch at a time. */
export class SolverProcess {
  usable = true;
  readonly exited: Promise<Death>;
  /** Whether the present batch's last search is over, and its `unsolvable` is being tested. */
  checking = false;
  private readonly child: ChildProcess;
  private batch: Batch | undefined;
  private watchdog: Watchdog | undefined;
  private wake: (() => void) | undefined;
  private killedFor: Death | undefined;
  private errorOutput = "";
  private onReply: (reply: Reply) => void = () => {};
  private onDeath: (death: Death) => void = () => {};

  constructor(entry: string, kindFiles: readonly string[]) {
    this.child = spawn(process.execPath, [...nodeFlags(), entry, ...kindFiles], {
      stdio: ["pipe", "ignore", "pipe", "pipe"],
    });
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

  get residentBytes(): number {
    return residentBytesOf(this.child.pid ?? 0);
  }

  /** Resolves with null once the batch is done. */
  run(batch: Batch, allowance: Allowance, signal: AbortSignal, onReply: (reply: Reply) => void): Promise<Death | null> {
    const abort = (): void => this.kill("aborted");
    const watchdog = new Watchdog(this.child.pid ?? 0, allowance, (overrun) => this.kill(overrun));
    signal.addEventListener("abort", abort);
    [this.batch, this.watchdog, this.checking] = [batch, watchdog, false];
    return new Promise<Death | null>((resolve) => {
      this.onDeath = resolve;
      this.onReply = (reply) => {
        onReply(reply);
        if (reply.type === "checking") {
          this.checking = true;
          watchdog.restart(allowanceForCheck(allowance, reply.proofBytes));
        }
        if (reply.type !== "done") return;
        if (reply.residentBytes > RETIREMENT_BYTES + (batch.settings.threads - 1) * THREAD_BYTES) abort();
        resolve(null);
      };
      this.send(batch);
    }).finally(() => {
      this.resume();
      watchdog.stop();
      signal.removeEventListener("abort", abort);
    });
  }

  /** Stops the search where it is, and the watchdog's clock with it. */
  suspend(): void {
    if (this.wake || !this.usable || !this.watchdog) return;
    this.watchdog.waiting = true;
    if (this.batch?.external && !this.checking) {
      this.send("suspend");
      this.wake = () => this.send("resume");
    } else {
      this.wake = stopProcess(this.child);
    }
  }

  resume(): void {
    this.wake?.();
    this.wake = undefined;
    if (this.watchdog) this.watchdog.waiting = false;
  }

  kill(cause: Overrun | "aborted"): void {
    if (!this.usable) return;
    this.usable = false;
    this.killedFor = { cause };
    const gently = this.batch?.external !== undefined;
    if (gently) setTimeout(() => this.child.kill("SIGKILL"), EXTERNAL_STOP_MS).unref();
    this.child.kill(gently ? "SIGTERM" : "SIGKILL");
  }

  private send(order: Order): void {
    this.child.stdin?.write(lineOf(order));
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
    const folder = this.batch?.proofs?.folder;
    if (folder) rmSync(join(folder, unfinishedProofName(this.child.pid)), { force: true });
    this.usable = false;
    this.onDeath(death);
    return death;
  }
}
