// Requests about lopsided stores, on the embedded database and under a cap on the server's heap. None may cost a product
// of copies, runs, attempts or seeds.
import { BUILT_IN } from "@solveyard/built-in-kinds";
import { Database, startEmbedded } from "@solveyard/store";
import { Api } from "../../test/support/api.ts";
import { COMMAND, startService } from "../../test/support/command.ts";
import { addCopies, addRuns } from "../../test/support/lopsided.ts";
import { Scratch } from "../../test/support/scratch.ts";
import { type BenchContext, secondsFor } from "../harness.ts";
import { peakMegabytes } from "../platform/rig.ts";

const COPIES = 100_000;
const SEEDS = 1000;
const ATTEMPTS = 10_000;
const REPEATS = 10;
const STORED_SOLUTIONS = 300;
const DEFAULT_SIZE = 10;

const HEAP_MB = 512;
const TARGET_MB = 1500;
const TARGET_SECONDS_PER_SIZE = 2;

/** Fills a data folder, and gives the routes to ask for. */
async function fill(folder: string, size: number, scratch: Scratch): Promise<Record<string, string>> {
  const env = { SOLVEYARD_DATA: folder };
  await (await startService(scratch, ["up", "--no-demo", "--port", "0", "--workers", "1"], env)).end("SIGTERM");
  const { address, stop } = await startEmbedded(folder, COMMAND.replace(/solveyard\.js$/, "embedded-thread.js"));
  const database = new Database(address, BUILT_IN);
  try {
    const { pool } = database;
    const id = await addCopies(pool, Math.ceil(size * COPIES));
    await addRuns(pool, id, { runs: Math.ceil(size * SEEDS), repeats: 1 });
    const [imported] = await addRuns(pool, id, { runs: 1, repeats: Math.ceil(size * ATTEMPTS) });
    const [cancelled] = await addRuns(pool, id, { runs: 1, repeats: REPEATS, cancelled: true });
    await pool.query("ANALYZE");
    return {
      "Best known": `/collections/${id}/best`,
      "A puzzle's results": `/collections/${id}/puzzles/2/results`,
      History: `/collections/${id}/history?order=desc`,
      "The import, by pushes": `/runs/${imported}/results?sort=pushes`,
      "The import's times": `/runs/${imported}/times`,
      "The cancelled run, by title": `/runs/${cancelled}/results?sort=title`,
      "The cancelled run, by time": `/runs/${cancelled}/results?sort=cpuMs`,
      "Disk use": "/usage",
    };
  } finally {
    await database.close();
    await stop();
  }
}

export default async function lopsided({ report, size = DEFAULT_SIZE }: BenchContext): Promise<void> {
  const scratch = new Scratch();
  const limit = TARGET_SECONDS_PER_SIZE * Math.max(size, 1);
  async function time(work: string, request: () => Promise<unknown>): Promise<void> {
    const seconds = await secondsFor(request);
    report({ work, measured: `${seconds.toFixed(2)} s`, target: `${limit} s`, met: seconds <= limit });
  }
  try {
    const folder = scratch.folder();
    const routes = await fill(folder, size, scratch);
    const env = { SOLVEYARD_DATA: folder, NODE_OPTIONS: `--max-old-space-size=${HEAP_MB}` };
    const server = await startService(scratch, ["up", "--no-demo", "--port", "0", "--workers", "1"], env);
    const api = new Api(server.url);
    for (const [name, route] of Object.entries(routes)) await time(name, () => api.text(route));
    const solutions = "Solution: 999999(rl)\n\n".repeat(Math.ceil(size * STORED_SOLUTIONS));
    await time("An upload with huge run lengths", () => api.upload(`######\n#@ $.#\n######\n\n${solutions}`));
    const peak = peakMegabytes(server.pid);
    report({
      work: "Peak memory",
      measured: `${peak.toFixed(0)} MB`,
      target: `${TARGET_MB} MB`,
      met: peak <= TARGET_MB,
    });
  } finally {
    await scratch.close();
  }
}
