// Real Postgres and Redis: in containers where a Docker engine answers, or else from installed programs.
import { randomUUID } from "node:crypto";
import { Redis } from "ioredis";
import pg from "pg";
import { containerPostgres, containerRedis, dockerAnswers } from "./container-servers.ts";
import { findProgram, installedPostgres, installedRedis, type Switch } from "./installed-servers.ts";
import type { Scratch } from "./scratch.ts";
import { freePort, until } from "./wait.ts";

const hasDocker = await dockerAnswers();

/** Without servers, tests use the embedded platform, and those that need more are skipped. */
export const hasServers = hasDocker || ["initdb", "postgres", "redis-server"].every(findProgram);

export interface Server extends Switch {
  url: string;
}

export async function query(url: string, text: string, values: unknown[] = []): Promise<pg.QueryResultRow[]> {
  const client = new pg.Client(url).on("error", () => {});
  try {
    await client.connect();
    return (await client.query(text, values)).rows;
  } finally {
    await client.end();
  }
}

/** The address of a new database on a running server. It is empty, or a copy of the database `template`. */
export async function newDatabase(serverUrl: string, template = "template0"): Promise<string> {
  const name = `test_${randomUUID().replaceAll("-", "")}`;
  await query(serverUrl, `CREATE DATABASE ${name} TEMPLATE ${template}`);
  return new URL(`/${name}`, serverUrl).href;
}

export async function askRedis(url: string, command: string, ...args: string[]): Promise<unknown> {
  const client = new Redis(url, { retryStrategy: () => null }).on("error", () => {});
  return client.call(command, ...args).finally(() => client.disconnect());
}

async function start(url: string, power: Switch, ping: () => Promise<unknown>): Promise<Server> {
  async function on(): Promise<void> {
    await power.on();
    await until(`${url} answers`, ping);
  }
  await on();
  return { url, on, off: power.off };
}

export async function startPostgres(scratch: Scratch): Promise<Server> {
  const port = await freePort();
  const url = `postgresql://postgres@127.0.0.1:${port}/postgres`;
  const power = await (hasDocker ? containerPostgres : installedPostgres)(port, scratch);
  return start(url, power, () => query(url, "SELECT 1"));
}

export async function startRedis(scratch: Scratch): Promise<Server> {
  const port = await freePort();
  const url = `redis://127.0.0.1:${port}`;
  const power = await (hasDocker ? containerRedis : installedRedis)(port, scratch);
  return start(url, power, () => askRedis(url, "PING"));
}
