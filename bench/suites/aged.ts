// Pages, lists and deletions in a store that has been in use for years.

import { BUILT_IN } from "@solveyard/built-in-kinds";
import { Database, deleteCollection, measureDiskUse, purgeStep, serverAddress } from "@solveyard/store";
import { rankRuns } from "@solveyard/store/best";
import { Api } from "../../test/support/api.ts";
import { type Running, startService } from "../../test/support/command.ts";
import { easyLevels } from "../../test/support/levels.ts";
import { Scratch } from "../../test/support/scratch.ts";
import { startPostgres } from "../../test/support/servers.ts";
import { type BenchContext, secondsFor } from "../harness.ts";
import { age, COLLECTIONS, NIGHTLY_COLLECTION, ORIGINAL_PUZZLES, PUZZLES_EACH, RUNS } from "../platform/aging.ts";
import { percentile } from "../platform/polling.ts";

const TARGET_MS = 200;
const REQUESTS = 20;
const DELETED_SIZES = [1000, 10_000];

/** Ten times the puzzles may take this many times as long to delete. */
const MOST_DELETION_GROWTH = 15;

/** What the dashboard asks for. Each request is about another collection or run, so that no cache answers it. */
function routesFor(turn: number): Record<string, string> {
  const collection = 3 + Math.floor((turn * (COLLECTIONS - 2)) / REQUESTS);
  const [run, nightlyRun, position] = [2 * collection - 1, RUNS - turn, 1 + turn * 37];
  const [ordinary, nightly] = [`/collections/${collection}`, `/collections/${NIGHTLY_COLLECTION}`];
  return {
    Runs: "/runs",
    "Runs, searched": `/runs?q=suite+${collection}`,
    Collections: "/collections",
    "A collection's puzzles": `${ordinary}/puzzles`,
    "A run": `/runs/${run}`,
    "Its results": `/runs/${run}/results`,
    "Its results, by title": `/runs/${run}/results?sort=title`,
    "Its times": `/runs/${run}/times`,
    "A comparison": `/compare?head=${nightlyRun}`,
    "History, 2 runs": `${ordinary}/history`,
    "History, 1,000 runs": `${nightly}/history?order=desc`,
    "Best known, 2 runs": `${ordinary}/best`,
    "Best known, 1,000 runs": `${nightly}/best`,
    "A puzzle's results, 1,000 runs": `${nightly}/puzzles/${position}/results`,
    "New best known results": "/best/recent",
    Regressions: "/regressions",
    "Suggested comparisons": "/compare/suggestions",
    "Disk use": "/usage",
    Workers: "/workers",
  };
}

async function timeRoutes({ report }: BenchContext, api: Api): Promise<void> {
  for (const name of Object.keys(routesFor(0))) {
    const waits: number[] = [];
    for (let turn = 0; turn < REQUESTS; turn++)
      waits.push(1000 * (await secondsFor(() => api.text(routesFor(turn)[name]))));
    const p95 = percentile(waits, 0.95);
    const measured = `${p95.toFixed(0)} ms; the slowest ${percentile(waits, 1).toFixed(0)} ms`;
    report({ work: `${name}, 95th percentile`, measured, target: `${TARGET_MS} ms`, met: p95 <= TARGET_MS });
  }
}

/** The server is stopped first, so that its own purge does not take some of the steps. */
async function timeDeletions({ report }: BenchContext, server: Running, database: Database): Promise<void> {
  const api = new Api(server.url);
  const ids: number[] = [];
  for (const size of DELETED_SIZES)
    ids.push(Number((await api.upload(`${10 * size}..${11 * size - 1}`, "queens.txt")).id));
  await server.end("SIGTERM");
  const seconds: number[] = [];
  for (const id of ids) {
    await deleteCollection(database, id, true);
    seconds.push(
      await secondsFor(async () => {
        while (await purgeStep(database));
      }),
    );
  }
  report({
    work: `Purging a collection of ${DELETED_SIZES.join(", and of ")} puzzles`,
    measured: seconds.map((time) => `${(1000 * time).toFixed(0)} ms`).join(", "),
    target: `${MOST_DELETION_GROWTH}× for ten times the size`,
    met: seconds[1] <= MOST_DELETION_GROWTH * seconds[0],
  });
}

export default async function aged(context: BenchContext): Promise<void> {
  const scratch = new Scratch();
  try {
    const { url } = await startPostgres(scratch);
    const serve = (): Promise<Running> =>
      startService(scratch, ["up", "--port", "0", "--no-demo"], { DATABASE_URL: url });
    const young = await serve();
    const api = new Api(young.url);
    await api.run(await api.upload(easyLevels(ORIGINAL_PUZZLES)));
    await young.end("SIGTERM");
    await age(url);
    const database = new Database(serverAddress(url), BUILT_IN);
    scratch.onClose(() => database.close());
    const upkeep = await secondsFor(() => Promise.all([rankRuns(database, { hurry: true }), measureDiskUse(database)]));
    const work = `Ranking and measuring ${(RUNS * PUZZLES_EACH).toLocaleString("en-US")} results, which the upkeep does once`;
    context.report({ work, measured: `${upkeep.toFixed(0)} s` });
    const server = await serve();
    await timeRoutes(context, new Api(server.url));
    await timeDeletions(context, server, database);
  } finally {
    await scratch.close();
  }
}
