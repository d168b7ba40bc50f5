// A run and all its retries are one family, and every view of it agrees with the ranking of the stored results.
import { BUILT_IN } from "@solveyard/built-in-kinds";
import { noCounts, ResultChoice, RUN_DEFAULTS, resultData } from "@solveyard/contracts";
import { bestResult, hasSolution, isProven, Random } from "@solveyard/solver";
import * as store from "@solveyard/store";
import { importRun } from "@solveyard/store/answers";
import { BestResults, listPuzzleResults, rankRuns, unsolvedPositions } from "@solveyard/store/best";
import { listHistory } from "@solveyard/store/reports";
import { afterAll, beforeAll, expect, test } from "vitest";
import { insertResults } from "../../packages/store/src/results/insert-results.ts";
import { Scratch } from "../support/scratch.ts";
import { migratedStore } from "../support/store-address.ts";

const MEASURES = ["pushes", "moves"];
const IDENTITY = { idempotencyKey: null, requestDigest: "" };

const scratch = new Scratch();
let database: store.Database;

beforeAll(async () => {
  database = new store.Database(await migratedStore(scratch), BUILT_IN);
  scratch.onClose(() => database.close());
  await database.kinds.enrol(database.bulk);
});
afterAll(() => scratch.close());

const upTo = (count) => Array.from({ length: count }, (_, at) => at + 1);
const solved = (pushes = 5, more = {}) => ({
  status: "solved",
  evidence: "checked",
  solution: "R",
  pushes,
  moves: 9,
  ...more,
});
const GAVE_UP = { status: "gave-up", limit: "time" };
const solvingUpTo = (last) => (position) => (position <= last ? solved() : GAVE_UP);

let collections = 0;

/** Its entries list `distinct` puzzles, over and over. */
async function collectionOf(total, distinct = total) {
  const { id } = await database.prisma.collection.create({
    data: { name: `suite ${++collections}`, kind: "sokoban", state: "ready", total },
  });
  const entry = { collectionId: id, file: "f", line: 1 };
  await database.prisma.entry.createMany({
    data: upTo(total).map((position) => ({
      ...entry,
      position,
      index: position,
      title: `no ${position}`,
      hash: `v1:${id}.${position % distinct}`,
    })),
  });
  return store.getCollection(database, id);
}

/** Makes a run or a retry, with the results that `solve` gives. It is cancelled if that leaves any out. */
async function runOf(collection, solve, { parent, repeats = 1 } = {}) {
  const settings = { ...RUN_DEFAULTS, solver: "test", options: {}, repeats };
  const { runs } = await store.createRuns(database, {
    ...{ collection, owner: null, origin: "solved", identity: IDENTITY },
    selection: parent ? "retry" : "all",
    parentId: parent && Number(parent.id),
    plans: [{ settings, queue: "any", label: null, tags: [], priority: "normal", maxProcesses: null }],
    filters: parent ? [store.leftoversOf(database, parent)] : [],
    checkEntries: () => {},
  });
  const id = Number(runs[0].id);
  const listed = await database.prisma.runEntry.findMany({ where: { runId: id }, orderBy: { position: "asc" } });
  const positions = parent ? listed.map(({ position }) => position) : upTo(collection.total);
  const results = positions.flatMap((position) =>
    upTo(repeats).map((repeat) => ({ position, repeat, data: resultData(solve(position, repeat)) })),
  );
  const stored = results.filter(({ data }) => data.status !== "cancelled");
  if (stored.length > 0) await insertResults(database.bulk, { id, measures: MEASURES }, stored);
  if (stored.length < results.length) await store.cancelRun(database, id);
  const flat = results.map(({ data, ...place }) => ({ ...data, ...place, runId: String(id) }));
  return { ...(await store.getRun(database, id)), positions, results: flat };
}

async function exported(run, choice = {}) {
  const results = [];
  for await (const page of store.streamResults(database, run, { joined: true, ...choice })) results.push(...page);
  return results;
}

async function paged(run, choice, limit) {
  const results = [];
  for (let cursor: string | undefined; ; ) {
    const page = await store.listResults(database, run, { ...ResultChoice.parse(choice), joined: true, limit, cursor });
    results.push(...page.items);
    if (page.nextCursor === null) return results;
    cursor = page.nextCursor;
  }
}

const prune = (collection, more) =>
  store.pruneRuns(database, {
    olderThanDays: 0,
    collectionId: Number(collection.id),
    dryRun: false,
    purge: false,
    ...more,
  });

test("retrying the first run again takes only what no retry has answered, and the joined view keeps all", async () => {
  const collection = await collectionOf(60);
  const first = await runOf(collection, solvingUpTo(14));
  const retry = await runOf(collection, solvingUpTo(48), { parent: first });
  const again = await runOf(collection, solvingUpTo(50), { parent: first });
  expect(again.positions).toEqual(upTo(60).slice(48));
  for (const member of [first, retry, again]) {
    const joined = { runIds: [first.id, retry.id, again.id], total: 60, counts: { solved: 50, "gave-up": 10 } };
    expect(await store.countJoined(database, member)).toMatchObject(joined);
  }
});

test("a puzzle counts once, whatever the repeats, and one repeat's solution outlasts a retry that gives up", async () => {
  const collection = await collectionOf(17);
  const once = (position, repeat) => (position <= 12 || (position === 13 && repeat === 2) ? solved() : GAVE_UP);
  const first = await runOf(collection, once, { repeats: 3 });
  const retry = await runOf(collection, (position) => (position === 14 ? solved() : GAVE_UP), { parent: first });
  expect(retry.positions).toEqual([13, 14, 15, 16, 17]);
  expect(await store.countJoined(database, retry)).toMatchObject({ total: 17, counts: { solved: 14, "gave-up": 3 } });
  expect((await exported(retry))[12]).toMatchObject({ position: 13, status: "solved", runId: first.id, repeat: 2 });
});

test("a search that gave up with a solution is retried, and its solution counts as known", async () => {
  const collection = await collectionOf(1);
  const first = await runOf(collection, () => solved(4, GAVE_UP));
  expect(await exported(first)).toMatchObject([{ status: "gave-up", pushes: 4 }]);
  expect(await (await BestResults.open(database, Number(collection.id), {})).at(1)).toMatchObject({
    status: "solved",
    limit: null,
    pushes: 4,
  });
  expect(await unsolvedPositions(database, collection, {})([1, 1])).toEqual([]);
  const retry = await runOf(collection, () => solved(6), { parent: first });
  expect(await exported(retry)).toMatchObject([{ status: "solved", limit: null, pushes: 4, runId: first.id }]);
});

test("a family names its deleted members, stays one when a link is purged, and is pruned whole or not at all", async () => {
  const collection = await collectionOf(60);
  await runOf(collection, solvingUpTo(60));
  const first = await runOf(collection, solvingUpTo(14));
  const second = await runOf(collection, solvingUpTo(48), { parent: first });
  const third = await runOf(collection, solvingUpTo(54), { parent: second });
  await store.changeCollection(database, Number(collection.id), { baselineRunId: Number(third.id) });
  for (const dryRun of [true, false])
    expect(await prune(collection, { dryRun })).toMatchObject({
      runs: [],
      spared: { baselines: 1, bestKnown: 1, family: 2 },
    });

  await store.deleteRun(database, Number(second.id), true);
  while (await store.purgeStep(database));
  const joined = { runIds: [first.id, third.id], deletedRunIds: [second.id], total: 60, counts: { solved: 20 } };
  expect(await store.countJoined(database, first)).toMatchObject(joined);

  await store.changeCollection(database, Number(collection.id), { baselineRunId: null });
  expect((await prune(collection, { runIds: [Number(first.id)] })).runs).toEqual([]);
  expect((await prune(collection)).runs.map(({ id }) => id)).toEqual([first.id, third.id]);
});

test("pages of a joined view neither skip nor repeat an entry, in either direction", async () => {
  const collection = await collectionOf(1500);
  const first = await runOf(collection, (position) => (position % 3 ? solved() : GAVE_UP));
  await runOf(collection, (position) => (position % 150 ? solved() : GAVE_UP), { parent: first });
  const positions = async (choice, limit) => (await paged(first, choice, limit)).map(({ position }) => position);
  expect(await positions({}, 400)).toEqual(upTo(1500));
  expect(await positions({ status: "gave-up" }, 4)).toEqual(upTo(10).map((at) => at * 150));
  expect(await positions({ order: "desc", status: "solved" }, 400)).toEqual(
    upTo(1500)
      .filter((at) => at % 150)
      .reverse(),
  );
});

const isAnswer = ({ status }) => status === "solved" || status === "unsolvable";
const brief = ({ position, runId, repeat, status, pushes = null }) => ({ position, runId, repeat, status, pushes });

function joinedOf(results) {
  const positions = [...new Set(results.map(({ position }) => position))].sort((a, b) => a - b);
  return positions.map((position) => {
    const own = results.filter((result) => result.position === position);
    return { ...bestResult(own, MEASURES), ...(own.some(({ status }) => status === "solved") && { status: "solved" }) };
  });
}

async function expectJoined(member, family, random) {
  const expected = joinedOf(family.flatMap(({ results }) => results)).map(brief);
  const counts = noCounts();
  for (const { status } of expected) counts[status]++;
  const runIds = family.map(({ id }) => id);
  expect(await store.countJoined(database, member)).toMatchObject({ runIds, total: expected.length, counts });
  expect((await exported(member)).map(brief)).toEqual(expected);
  const { status } = expected[random.below(expected.length)];
  expect((await paged(member, { status }, 3)).map(brief)).toEqual(expected.filter((one) => one.status === status));
  expect((await exported(member, { q: "no 1" })).map(brief)).toEqual(
    expected.filter(({ position }) => `${position}`.startsWith("1")),
  );
  const found = noCounts();
  for (const { status, position } of expected) if (`${position}`.startsWith("1")) found[status]++;
  expect((await store.countResults(database, member, { q: "no 1", joined: true })).counts).toEqual(found);
  const sort = random.below(2) ? "status" : "pushes";
  const sorted = expected.toSorted(
    (a, b) => Number((a[sort] ?? -1) > (b[sort] ?? -1)) - Number((a[sort] ?? -1) < (b[sort] ?? -1)),
  );
  expect((await paged(member, { sort, order: "desc" }, 5)).map(brief)).toEqual(sorted.reverse());
}

/** The stored results of the puzzle at a position, and of its copies. */
function resultsAt(at, distinct, runs) {
  const all = runs.flatMap(({ results }) => results);
  return all.filter(({ position, status }) => (position - at) % distinct === 0 && status !== "cancelled");
}

const bestAt = (at, distinct, runs) => bestResult(resultsAt(at, distinct, runs), MEASURES);

/** History counts an `unsolvable` only if it is proven here or elsewhere, and no solution is known. */
async function expectHistory(collection, distinct, runs, trustClaims) {
  const expected = runs.map(({ id, results, origin, repeats }) => {
    const tally = { solved: 0, unsolvable: 0, unconfirmed: 0, wrong: 0 };
    for (const { status, position } of results.filter(isAnswer)) {
      const best = bestAt(position, distinct, runs);
      if (status === "solved") tally.solved++;
      else if (hasSolution(best)) tally.wrong++;
      else tally[trustClaims || isProven(best) ? "unsolvable" : "unconfirmed"]++;
    }
    const passes = origin === "imported" ? 1 : repeats;
    return { id, ...Object.fromEntries(Object.entries(tally).map(([name, count]) => [name, count / passes])) };
  });
  const { items } = await listHistory(database, Number(collection.id), { order: "asc", limit: 100, trustClaims });
  expect(items).toMatchObject(expected);
}

async function expectOwnViews(run) {
  const counts = noCounts();
  for (const { status } of run.results) counts[status]++;
  const fresh = await store.getRun(database, Number(run.id));
  expect(fresh.counts).toEqual(counts);
  const listed = await exported(fresh, { joined: false });
  expect(listed.map((result) => brief({ ...result, runId: run.id }))).toEqual(run.results.map(brief));
}

async function expectBest(collection, distinct, runs, random) {
  const bests = upTo(collection.total).map((at) => bestAt(at, distinct, runs));
  const known = await BestResults.open(database, Number(collection.id), {});
  const { items } = await known.page({ limit: 100 });
  const streamed = [];
  for await (const page of known.stream()) streamed.push(...page);
  expect(streamed).toEqual(items);
  const at = 1 + random.below(collection.total);
  expect(await known.at(at)).toEqual(items[at - 1]);
  const ofPuzzle = await listPuzzleResults(database, collection, at, { limit: 1000 });
  expect(ofPuzzle.items).toHaveLength(resultsAt(at, distinct, runs).length);
  expect(items).toMatchObject(
    bests.map((best) =>
      best
        ? {
            runId: best.runId,
            sourcePosition: best.position,
            repeat: best.repeat,
            status: hasSolution(best) ? "solved" : best.status,
          }
        : { runId: null },
    ),
  );
  const open = upTo(collection.total).filter((at) => !bests[at - 1] || !isProven(bests[at - 1]));
  expect(await unsolvedPositions(database, collection, {})([1, collection.total])).toEqual(open);
}

test.each([1, 2, 3])(
  "every view agrees with the ranking after runs, retries, imports, deletes, restores and prunes: seed %i",
  async (seed) => {
    const random = new Random(seed);
    const pick = (items) => items[random.below(items.length)];
    const [total, distinct] = [12, 10];
    const collection = await collectionOf(total, distinct);
    // A checked proof and a checked solution cannot both exist, so only some puzzles can have each.
    const anyResult = (position) => {
      const found = solved(1 + random.below(3), pick([{}, {}, GAVE_UP, { status: "error" }]));
      const isDead = (position % distinct) % 3 === 0;
      const none = { status: "unsolvable", evidence: pick([isDead ? "checked" : "claimed", "searched", "claimed"]) };
      const gaveUp = { ...GAVE_UP, cpuMs: random.below(3) };
      return pick([isDead ? gaveUp : found, none, gaveUp, gaveUp, gaveUp, { status: "error", solution: "x" }]);
    };
    const solver = () =>
      random.below(4) ? anyResult : (position) => pick([anyResult(position), { status: "cancelled" }]);
    const runs = [];
    const inState = (state) => runs.filter((run) => run.where === state);
    const familyOf = (run) => inState("visible").filter(({ family }) => family === run.family);
    const add = (run, family = run.id) => runs.push({ ...run, family, where: "visible" });

    async function retry(parent) {
      if (parent.origin === "imported") return;
      const rivals = familyOf(parent).flatMap((run) => run.results.filter((one) => run !== parent || !isAnswer(one)));
      const open = joinedOf(rivals)
        .filter((one) => !isAnswer(one))
        .map(({ position }) => position);
      const expected = open.filter((at) => parent.results.some((one) => one.position === at && !isAnswer(one)));
      expect(await store.leftoversOf(database, parent)([1, total])).toEqual(expected);
      if (expected.length > 0) add(await runOf(collection, solver(), { parent, repeats: pick([1, 2]) }), parent.family);
    }
    async function importSome() {
      const rows = [1, 1, 5, 11].map((position) => ({ position, data: resultData(solved(1 + random.below(3))) }));
      const wanted = { collection, selection: "answers", solver: "test", label: null, owner: null, identity: IDENTITY };
      const run = await importRun(database, wanted, (take) => take(rows));
      add({
        ...run,
        results: rows.map(({ position, data }, at) => ({ ...data, position, repeat: at === 1 ? 2 : 1, runId: run.id })),
      });
    }
    async function remove(run) {
      run.where = pick(["bin", "bin", "purged"]);
      await store.deleteRun(database, Number(run.id), run.where === "purged");
      while (await store.purgeStep(database));
    }
    async function restore() {
      const run = pick([...inState("bin"), undefined]);
      if (!run) return;
      await store.restoreRun(database, Number(run.id));
      run.where = "visible";
    }
    async function pruneAll() {
      const answers = () =>
        upTo(total).map((at) => [bestAt(at, distinct, inState("visible"))].filter((best) => best?.evidence));
      const before = answers();
      const gone = (await prune(collection)).runs.map(({ id }) => runs.find((run) => run.id === id));
      for (const run of gone) run.where = "bin";
      expect(gone.flatMap(familyOf)).toEqual([]);
      expect(answers()).toEqual(before);
    }
    const start = async () => add(await runOf(collection, solver(), { repeats: pick([1, 1, 3]) }));

    for (let step = 0; step < 25; step++) {
      const some = inState("visible");
      await (some.length === 0
        ? start()
        : pick([start, retry, retry, retry, importSome, remove, restore, pruneAll])(pick(some)));
      if (random.below(2)) await rankRuns(database, { hurry: true });
      await expectBest(collection, distinct, inState("visible"), random);
      await expectHistory(collection, distinct, inState("visible"), random.below(2) === 0);
      for (const run of inState("visible").filter(
        (_, at, all) => at === all.length - 1 || random.below(all.length) === 0,
      )) {
        await expectJoined(run, familyOf(run), random);
        await expectOwnViews(run);
      }
    }
  },
);
