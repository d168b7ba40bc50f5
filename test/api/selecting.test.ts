// Which puzzles a run covers, and which of its results a list shows.
import { afterAll, beforeAll, expect, test } from "vitest";
import { jsonLines } from "../support/command.ts";
import { CORNERED, ENDLESS, easyLevels, fileOf, NO_PLAYER, ONE_PUSH } from "../support/levels.ts";
import { type Platform, startPlatform } from "../support/platform.ts";
import { Scratch } from "../support/scratch.ts";

const scratch = new Scratch();
let platform: Platform;
let api: Platform["api"];

beforeAll(async () => {
  platform = await startPlatform(scratch, { way: "embedded" });
  api = platform.api;
});
afterAll(() => scratch.close());

const positionsIn = async (run) => (await api.results(run)).map(({ position }) => position);
const listed = async (run, query) => (await api.get(`/runs/${run.id}/results?${query}`)).items;

async function allPages(run, query) {
  const items = [];
  for (let cursor = ""; cursor !== null; ) {
    const page = await api.get(`/runs/${run.id}/results?${query}&cursor=${cursor}`);
    items.push(...page.items);
    cursor = page.nextCursor;
  }
  return items;
}

test("positions are given as text or as a list, and one that the collection lacks is refused", async () => {
  const collection = await api.upload("1..12", "queens.txt");
  const run = await api.run(collection, { positions: "9, 2-4,3", repeats: 2 });
  expect(run).toMatchObject({ selection: "positions", origin: "solved", total: 8, parentId: null });
  expect(await positionsIn(run)).toEqual([2, 2, 3, 3, 4, 4, 9, 9]);
  expect(await positionsIn(await api.run(collection, { positions: [12, 1] }))).toEqual([1, 12]);
  await expect(api.start(collection, { positions: "1-13" })).rejects.toThrow("there is no position 13");
  await expect(api.start(collection, { positions: "0" })).rejects.toThrow("count from 1");
  expect((await api.get(`/runs?collectionId=${collection.id}`)).items).toHaveLength(2);
});

test("--unsolved runs what has no known answer in any collection, and nothing once all is known", async () => {
  const [first, second] = easyLevels(2).split(/(?=^;)/m);
  await api.run(await api.upload(fileOf(first, CORNERED)));
  const { id } = await api.upload(fileOf(CORNERED, second, first));
  const submit = () => platform.command(["submit", "--collection", id, "--unsolved", "--wait", "--json"]);
  const [run] = jsonLines((await submit()).stdout);
  expect(run).toMatchObject({ selection: "unsolved", total: 1 });
  expect(await positionsIn(run)).toEqual([2]);
  expect(await submit()).toMatchObject({ status: 0, stdout: "", stderr: expect.stringContaining("known answer") });
});

test("an invalid puzzle that a cancelled run never reached is invalid, and a retry joins up with its parent", async () => {
  const collection = await api.upload(fileOf(ONE_PUSH, ...Array(5).fill(ENDLESS), NO_PLAYER, ONE_PUSH));
  const started = await api.start(collection, { solver: "bfs", timeLimitMs: 3_600_000 });
  await api.waitFor(started, ({ done }) => done > 0);
  const cancelled = await api.send("POST", `/runs/${started.id}/cancel`);
  expect(cancelled.counts).toMatchObject({ solved: 1, invalid: 1, cancelled: 6 });
  expect(await listed(cancelled, "status=invalid")).toMatchObject([{ position: 7, message: /player/ }]);

  const retry = await api.waitFor(await api.send("POST", `/runs/${started.id}/retry`, { stateLimit: 10 }));
  expect(retry).toMatchObject({ selection: "retry", total: 6 });
  const joined = await listed(retry, "joined=true");
  expect(joined.map(({ runId }) => runId === retry.id)).toEqual([false, true, true, true, true, true, false, true]);
  expect(await api.get(`/runs/${retry.id}/joined`)).toMatchObject({
    runIds: [started.id, retry.id],
    total: 8,
    counts: { solved: 2, invalid: 1, "gave-up": 5, cancelled: 0 },
  });
});

test("search finds the name that the list shows, and titles sort by their numbers", async () => {
  const titles = ["10", "2", "512", "Hall 10", "hall 9"];
  const run = await api.run(
    await api.upload(titles.map((title) => `; ${title}\n${ONE_PUSH}`).join("\n"), "set-007.xsb"),
  );
  const found = async (query) => (await listed(run, query)).map(({ title }) => title);
  expect(await found("q=Puzzle+512")).toEqual(["512"]);
  expect(await found("q=512+")).toEqual(["512"]);
  expect(await found("q=0")).toEqual(["10", "Hall 10"]);
  expect(await found("q=set-007")).toEqual(titles);
  expect(await found("sort=title")).toEqual(["hall 9", "Hall 10", "2", "10", "512"]);
});

test("a puzzle with no title is found and sorted by its file, and accents and case do not matter", async () => {
  const form = new FormData();
  for (const name of ["sets/uf100-01.cnf", "sets/uf50-10.cnf", "zed/Élan.cnf", "sets/uf50-02.cnf", "Дом.cnf"])
    form.append("file", new Blob(["p cnf 1 1\n1 0\n"]), name);
  const run = await api.run(await api.upload(form, "Été"), { label: "Ñandú" });
  const found = async (query) => (await listed(run, query)).map(({ position }) => position);
  expect(await found("sort=title")).toEqual([3, 4, 2, 1, 5]);
  expect(await found("q=50")).toEqual([2, 4]);
  expect([await found("q=elan"), await found("q=éLAN"), await found("q=дОМ")]).toEqual([[3], [3], [5]]);
  expect(await api.get(`/runs/${run.id}/counts?q=uf`)).toMatchObject({ total: 3, counts: { solved: 3 } });
  for (const q of [`Run ${run.id}`, `run ${run.id} (ñ`, "nandu", "ete"])
    expect((await api.get(`/runs?q=${q}`)).items, q).toMatchObject([{ id: run.id }]);
  expect((await api.get("/collections?q=ETE")).items).toMatchObject([{ id: run.collectionId }]);
});

test("a sorted list of a run that spans several ranges is in order, and so is its export", async () => {
  const collection = await api.upload("4..27", "queens.txt");
  const run = await api.run(collection, { repeats: 1000, positions: "1-2,12,24" });
  const keyOf = ({ explored, position, repeat }) => [explored, position, repeat];
  const expected = (await api.results(run)).map(keyOf).sort((a, b) => b[0] - a[0] || b[1] - a[1] || b[2] - a[2]);
  expect((await allPages(run, "sort=explored&order=desc&limit=700")).map(keyOf)).toEqual(expected);
  expect(jsonLines(await api.text(`/runs/${run.id}/export?sort=explored&order=desc`)).map(keyOf)).toEqual(expected);
});

test("a quote in a file's name stays a quote", async () => {
  const body = new FormData();
  body.append("file", new Blob([ONE_PUSH]), 'the "best".xsb');
  expect(JSON.parse(await api.text("/collections", { method: "POST", body })).name).toBe('the "best".xsb');
});
