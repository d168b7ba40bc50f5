// Best known results must be right whatever happens to runs, and however far the upkeep has got with ranking them.
import { BUILT_IN } from "@solveyard/built-in-kinds";
import { resultData } from "@solveyard/contracts";
import { Random } from "@solveyard/solver";
import { Database, deleteRun, getCollection, purgeStep, restoreRun } from "@solveyard/store";
import { importRun } from "@solveyard/store/answers";
import { bestSolutions, rankRuns, runsHoldingBest } from "@solveyard/store/best";
import { afterAll, beforeAll, expect, it } from "vitest";
import { Scratch } from "../support/scratch.ts";
import { migratedStore } from "../support/store-address.ts";

/** More puzzles than one step of the upkeep withdraws, and enough results that ranking a run takes several steps. */
const HASHES = Array.from({ length: 60 }, (_, at) => `v1:${at}`);
const MOST_RESULTS = 3000;

const scratch = new Scratch();
const random = new Random(1);
let database: Database;

beforeAll(async () => {
  database = new Database(await migratedStore(scratch), BUILT_IN);
  scratch.onClose(() => database.close());
  await database.kinds.enrol(database.bulk);
});
afterAll(() => scratch.close());

async function collectionOf(hashes) {
  const { id } = await database.prisma.collection.create({
    data: { name: "c", kind: "sokoban", state: "ready", total: hashes.length },
  });
  const data = hashes.map((hash, at) => ({
    collectionId: id,
    position: at + 1,
    file: "f",
    index: at + 1,
    line: 1,
    hash,
  }));
  await database.prisma.entry.createMany({ data });
  return { collection: await getCollection(database, id), hashes };
}

let solutions = 0;

/** Each solution's text is unique, and shows its age. */
async function randomRun({ collection, hashes }) {
  const results = Array.from({ length: 1 + random.below(MOST_RESULTS) }, () => {
    const [pushes, moves] = [random.below(200), random.below(200)];
    const data = resultData({ status: "solved", evidence: "checked", solution: String(++solutions), pushes, moves });
    return { position: 1 + random.below(hashes.length), data };
  }).sort((one, other) => one.position - other.position);
  const identity = { idempotencyKey: null, requestDigest: "" };
  const wanted = { collection, selection: "answers", solver: "test", label: null, owner: null, identity };
  const run = await importRun(database, wanted, (add) => add(results));
  return {
    id: Number(run.id),
    state: "visible",
    results: results.map(({ position, data }) => ({ ...data, hash: hashes[position - 1] })),
  };
}

function expectedBest(runs, [first, second]) {
  const best = new Map();
  for (const result of runs.filter(({ state }) => state === "visible").flatMap(({ results }) => results)) {
    const other = best.get(result.hash);
    if (!other || (result[first] - other[first] || result[second] - other[second]) < 0) best.set(result.hash, result);
  }
  return new Map([...best].map(([hash, { solution }]) => [hash, solution]));
}

async function expectRight(runs) {
  for (const order of [
    ["pushes", "moves"],
    ["moves", "pushes"],
  ]) {
    expect(await bestSolutions(database, "sokoban", HASHES, { by: order[0], options: {} })).toEqual(
      expectedBest(runs, order),
    );
  }
}

/** Stops the upkeep after it has asked this often whether to go on. */
function abortingAfter(steps) {
  let asked = 0;
  return {
    get aborted() {
      return asked++ >= steps;
    },
  };
}

it("follows hashes across collections through imports, the bin, restores, purges and half-done ranking", async () => {
  const collections = [await collectionOf(HASHES), await collectionOf([...HASHES.slice(20).reverse(), HASHES[30]])];
  const runs = [];
  const moves = {
    visible: [
      ["binned", (id) => deleteRun(database, id, false)],
      ["purged", (id) => deleteRun(database, id, true)],
    ],
    binned: [["visible", (id) => restoreRun(database, id)]],
  };
  for (let round = 0; round < 40; round++) {
    const living = runs.filter(({ state }) => state !== "purged");
    if (living.length < 4) {
      runs.push(await randomRun(collections[random.below(2)]));
    } else {
      const run = living[random.below(living.length)];
      const [state, move] = moves[run.state][random.below(moves[run.state].length)];
      await move(run.id);
      run.state = state;
      while (await purgeStep(database));
    }
    await expectRight(runs);
    await rankRuns(database, { hurry: true, signal: abortingAfter(random.below(5)) });
    await expectRight(runs);
  }

  const holders = await runsHoldingBest(
    database,
    runs.map(({ id }) => id),
  );
  const best = new Set([
    ...expectedBest(runs, ["pushes", "moves"]).values(),
    ...expectedBest(runs, ["moves", "pushes"]).values(),
  ]);
  expect([...holders]).toEqual(
    runs.filter(({ results }) => results.some(({ solution }) => best.has(solution))).map(({ id }) => id),
  );
  expect(await database.prisma.shortlisted.count()).toBe(best.size);

  for (const run of runs) if (run.state !== "purged") await deleteRun(database, run.id, true);
  await rankRuns(database, { hurry: true });
  expect([await database.prisma.shortlisted.count(), await database.prisma.rankedRun.count()]).toEqual([0, 0]);
});
