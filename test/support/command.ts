// Runs the built command, as a user does.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import type { Scratch } from "./scratch.ts";
import { until } from "./wait.ts";

export const COMMAND = fileURLToPath(new URL("../../dist/solveyard.js", import.meta.url));

export type Settings = Record<string, string>;

export interface Launch {
  env?: Settings;
  input?: string | Uint8Array;
  cwd?: string;
  /** Another build of the command. */
  command?: string;
}

export interface Ending {
  status: number | null;
  stdout: string;
  stderr: string;
}

/** The developer's own database and server must not leak into a test. */
export function cleanEnvironment(): NodeJS.ProcessEnv {
  const ours = /^(SOLVEYARD_|DATABASE_URL$|REDIS_URL$|FORCE_COLOR$)/;
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !ours.test(name)));
}

export class Running {
  readonly child: ChildProcess;
  readonly ended: Promise<Ending>;
  stdout = "";
  stderr = "";

  constructor(args: string[], { env, input = "", cwd, command = COMMAND }: Launch = {}) {
    const child = spawn(process.execPath, [command, ...args], { cwd, env: { ...cleanEnvironment(), ...env } });
    child.stdin.on("error", () => {}).end(input);
    for (const stream of ["stdout", "stderr"] as const) {
      child[stream].setEncoding("utf8").on("data", (text) => {
        this[stream] += text;
      });
    }
    this.child = child;
    this.ended = once(child, "close").then(([status]) => ({ status, stdout: this.stdout, stderr: this.stderr }));
  }

  get pid(): number {
    return this.child.pid as number;
  }

  /** The address that a server has printed. */
  get url(): string {
    return /http:\S+/.exec(this.stdout)?.[0] ?? "";
  }

  end(signal: NodeJS.Signals): Promise<Ending> {
    this.child.kill(signal);
    return this.ended;
  }
}

export function solveyard(args: string[], launch?: Launch): Promise<Ending> {
  return new Running(args, launch).ended;
}

/** Starts `up`, `api` or `worker`, and waits until it says that it is ready. */
export async function startService(
  scratch: Scratch,
  args: string[],
  env: Settings = {},
  command = COMMAND,
): Promise<Running> {
  const service = new Running(args, { env: { TMPDIR: scratch.folder(), ...env }, command });
  scratch.onClose(() => service.end("SIGKILL"));
  // The tests that use a crashed service only see it vanish, so its last words are printed here.
  service.child.once("close", (status, signal) => {
    const crashed = service.stdout !== "" && !service.child.killed && status !== 0;
    if (crashed) console.error(`solveyard ${args[0]} ended with ${signal ?? status}:\n${service.stderr.slice(-4000)}`);
  });
  await until(`solveyard ${args[0]} starts`, () => service.stdout !== "" || service.child.exitCode !== null);
  if (service.stdout === "") throw new Error(`solveyard ${args.join(" ")} failed:\n${(await service.ended).stderr}`);
  return service;
}

export function jsonLines<Item>(text: string): Item[] {
  return text.split("\n").flatMap((line) => (line === "" ? [] : [JSON.parse(line)]));
}
