// Postgres and Redis from the programs installed on this machine, in temporary folders.
import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, readdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { Scratch } from "./scratch.ts";

const DEBIAN_POSTGRES = "/usr/lib/postgresql";

export interface Switch {
  on(): Promise<void>;
  /** Stops it abruptly. Postgres keeps its data, and Redis comes back empty. */
  off(): Promise<void>;
}

export function findProgram(name: string): string | undefined {
  const versions = existsSync(DEBIAN_POSTGRES) ? readdirSync(DEBIAN_POSTGRES) : [];
  // Debian puts PgBouncer in a folder that is only on root's path.
  const folders = [
    ...(process.env.PATH ?? "").split(delimiter),
    "/usr/sbin",
    ...versions.map((v) => `${DEBIAN_POSTGRES}/${v}/bin`),
  ];
  return folders.map((folder) => join(folder, name)).find((path) => existsSync(path));
}

function switchFor(launch: () => ChildProcess, signal: NodeJS.Signals, scratch: Scratch): Switch {
  let child: ChildProcess | undefined;
  async function off(): Promise<void> {
    if (child?.exitCode === null && child.kill(signal)) await once(child, "exit");
    child = undefined;
  }
  scratch.onClose(off);
  return {
    off,
    async on(): Promise<void> {
      child = launch();
    },
  };
}

/** Postgres refuses to run as root. */
function unprivileged(): { uid?: number; gid?: number } {
  if (process.getuid?.() !== 0) return {};
  const [uid, gid] = ["-u", "-g"].map((flag) => Number(execFileSync("id", [flag, "nobody"])));
  return { uid, gid };
}

export function installedPostgres(port: number, scratch: Scratch): Switch {
  const [folder, user] = [scratch.folder(), unprivileged()];
  if (user.uid !== undefined) chownSync(folder, user.uid, user.gid as number);
  const options = { ...user, cwd: folder, stdio: "ignore" } as const;
  const creation = ["-D", "data", "-U", "postgres", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"];
  execFileSync(findProgram("initdb") as string, creation, options);
  const serving = ["-D", "data", "-h", "127.0.0.1", "-p", String(port), "-k", ""];
  // SIGQUIT is Postgres's immediate shutdown: the next start recovers from the log, as after a crash.
  return switchFor(() => spawn(findProgram("postgres") as string, serving, options), "SIGQUIT", scratch);
}

export function installedRedis(port: number, scratch: Scratch): Switch {
  const serving = ["--bind", "127.0.0.1", "--port", String(port), "--save", "", "--dir", scratch.folder()];
  return switchFor(() => spawn("redis-server", serving, { stdio: "ignore" }), "SIGKILL", scratch);
}
