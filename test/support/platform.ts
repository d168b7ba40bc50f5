import { Api } from "./api.ts";
import { type Ending, type Launch, type Running, type Settings, solveyard, startService } from "./command.ts";
import type { Scratch } from "./scratch.ts";
import { hasServers, startRedis } from "./servers.ts";
import { migratedDatabase, migratedFolder } from "./stores.ts";

/** The three ways to run. */
export type Way = "embedded" | "postgres" | "redis";

export interface PlatformOptions {
  /** By default Postgres with Redis, or the embedded database on a machine without them. */
  way?: Way;
  env?: Settings;
  /** Flags of `up`. */
  flags?: string[];
}

export interface Platform {
  url: string;
  api: Api;
  service: Running;
  /** The settings that lead to its store and queue. */
  env: Settings;
  /** Runs a client command against it. */
  command(args: string[], launch?: Launch): Promise<Ending>;
}

export async function settingsFor(way: Way, scratch: Scratch): Promise<Settings> {
  if (way === "embedded") return { SOLVEYARD_DATA: await migratedFolder(scratch) };
  const DATABASE_URL = await migratedDatabase(scratch);
  return way === "postgres" ? { DATABASE_URL } : { DATABASE_URL, REDIS_URL: (await startRedis(scratch)).url };
}

/** Starts `solveyard up` on a new, empty store. */
export async function startPlatform(scratch: Scratch, options: PlatformOptions = {}): Promise<Platform> {
  const { way = hasServers ? "redis" : "embedded", flags = ["--no-demo"] } = options;
  const env = { ...(await settingsFor(way, scratch)), ...options.env };
  const service = await startService(scratch, ["up", "--port", "0", "--workers", "2", ...flags], env);
  const { url } = service;
  const client = { SOLVEYARD_URL: url, SOLVEYARD_TOKEN: env.SOLVEYARD_TOKEN ?? "" };
  const command = (args: string[], launch: Launch = {}): Promise<Ending> =>
    solveyard(args, { ...launch, env: { ...client, ...launch.env } });
  return { url, api: new Api(url, env.SOLVEYARD_TOKEN), service, env, command };
}
