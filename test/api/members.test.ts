// Two members on one server: nothing that one does takes anything from the other.
import { Random } from "@solveyard/solver";
import { afterAll, beforeAll, expect, test } from "vitest";
import { BFS, CORRIDORS, corridor, STARVED } from "../reports/fixtures.ts";
import { Api } from "../support/api.ts";
import { startPlatform } from "../support/platform.ts";
import { Scratch } from "../support/scratch.ts";

const scratch = new Scratch();
let [admin, ann, bob]: Api[] = [];
let newMember: (name: string) => Promise<Api>;

beforeAll(async () => {
  const { api, url } = await startPlatform(scratch, { env: { SOLVEYARD_TOKEN: "the server's own token" } });
  newMember = async (name) => new Api(url, (await api.send("POST", "/users", { name, role: "member" })).token);
  [admin, ann, bob] = [api, await newMember("ann"), await newMember("bob")];
});
afterAll(() => scratch.close());

async function ask(api, method, route, body = undefined, headers = {}) {
  const response = await api.fetch(route, {
    method,
    headers,
    body: typeof body === "object" ? JSON.stringify(body) : body,
  });
  return { ...JSON.parse((await response.text()) || "{}"), status: response.status };
}

const prune = (api, more = {}) => api.send("POST", "/prune", { olderThanDays: 0, dryRun: false, purge: true, ...more });

test("an Idempotency-Key is its owner's, on every route that takes one", async () => {
  const { id: collectionId } = await ann.upload(CORRIDORS);
  const starved = await ann.run({ id: collectionId }, STARVED);
  for (const [route, body] of [
    ["/collections?name=keyed", CORRIDORS],
    ["/runs", { collectionId, ...STARVED }],
    ["/experiments", { collectionId, solvers: ["bfs"], stateLimit: 15, seeds: 2 }],
    [`/runs/${starved.id}/retry`, { stateLimit: 16 }],
    [`/imports?collectionId=${collectionId}&solver=mine`, "position,solution\n1,R\n"],
  ]) {
    const send = (api) => ask(api, "POST", route, body, { "Idempotency-Key": route });
    const made = await Promise.all([ann, bob, admin, ann, bob, admin].map(send));
    expect(made.map(({ owner, detail }) => detail ?? owner)).toEqual(["ann", "bob", null, "ann", "bob", null]);
    expect(made.slice(3).map(({ id }) => id)).toEqual(made.slice(0, 3).map(({ id }) => id));
  }
});

test("a collection is purged or another's run on it is accepted, and never both", async () => {
  for (let round = 0; round < 20; round++) {
    const { id } = await ann.upload(corridor(1));
    const starting =
      round % 4
        ? ask(bob, "POST", "/runs", { collectionId: id })
        : ask(bob, "POST", `/imports?collectionId=${id}&solver=mine`, "position,solution\n1,R\n");
    // Each request that comes first moves the purge to a later moment of the other's.
    for (let wait = 0; wait < round % 5; wait++) await ann.get("/collections?limit=1");
    const [run, purge] = await Promise.all([starting, ask(ann, "DELETE", `/collections/${id}?purge=true`)]);
    expect([run.status, purge.status]).toEqual(purge.status === 204 ? [404, 204] : [round % 4 ? 202 : 201, 403]);
    if (run.id) expect((await bob.waitFor(run)).counts.solved).toBe(1);
  }
});

test("pruning spares an owner's own best, though another's equal result came first", async () => {
  const [first, second] = [await bob.upload(corridor(7)), await ann.upload(corridor(7))];
  await bob.run(first, BFS);
  const [best, same] = [await ann.run(second, BFS), await ann.run(second, BFS)];
  expect(await prune(ann, { collectionId: second.id })).toMatchObject({
    runs: [{ id: same.id }],
    spared: { bestKnown: 1 },
  });
  await bob.send("DELETE", `/collections/${first.id}?purge=true`);
  expect((await ann.get(`/collections/${second.id}/best`)).items).toMatchObject([{ runId: best.id, pushes: 7 }]);
});

test("a member cannot delete a run while it is the baseline of another's collection", async () => {
  const collection = await ann.upload(CORRIDORS);
  const run = await bob.run(collection, BFS);
  const pin = (baselineRunId) => ann.send("PATCH", `/collections/${collection.id}`, { baselineRunId });
  await pin(run.id);
  for (const query of ["", "?purge=true"])
    expect((await ask(bob, "DELETE", `/runs/${run.id}${query}`)).status).toBe(403);
  await pin(null);
  expect((await ask(bob, "DELETE", `/runs/${run.id}`)).status).toBe(204);
});

test("another's retry changes neither an owner's joined view nor what their own retry covers", async () => {
  const run = await ann.run(await ann.upload(CORRIDORS), STARVED);
  const retry = async (api) => api.waitFor(await api.send("POST", `/runs/${run.id}/retry`, { stateLimit: null }));
  const joined = async ({ id }) => (await ann.get(`/runs/${id}/results?joined=true`)).items.map(({ runId }) => runId);
  const other = await retry(bob);
  expect(await joined(run)).toEqual([run.id, run.id, run.id]);
  expect(await joined(other)).toEqual([run.id, run.id, other.id]);
  const own = await retry(ann);
  expect(await joined(run)).toEqual([run.id, run.id, own.id]);
});

test("an import may report the largest times and counts in every row", async () => {
  const { id } = await ann.upload(corridor(1));
  for (const rows of [1, 10_000]) {
    const body = `position,solution,cpuMs,explored\n${"1,R,1e12,1e12\n".repeat(rows)}`;
    const run = await ask(ann, "POST", `/imports?collectionId=${id}&solver=slow`, body);
    expect(run).toMatchObject({ status: 201, cpuMs: Math.min(rows * 1e12, 9e15), explored: rows * 1e12 });
    for (const route of [
      `/runs/${run.id}/times`,
      `/collections/${id}/history`,
      `/compare?base=${run.id}&head=${run.id}`,
    ])
      expect(await ask(ann, "GET", route)).toMatchObject({ status: 200 });
  }
});

/** All that a member owns, with the verdicts and joined views of their latest runs on their own collections. */
async function belongingsOf({ api, name }) {
  const list = async (what, deleted) => (await api.get(`/${what}?owner=${name}&limit=1000&deleted=${deleted}`)).items;
  const [collections, runs] = [await list("collections", false), await list("runs", false)];
  const binned = [...(await list("collections", true)), ...(await list("runs", true))].map(({ id }) => id);
  const latest = runs
    .filter((run) => !run.parentId && collections.some(({ id }) => id === run.collectionId))
    .slice(0, 3);
  const views = await Promise.all(
    latest.map(async ({ id }) => {
      const { status, verdict, regression, base } = await ask(api, "GET", `/compare?head=${id}`);
      return { status, verdict, regression, base: base?.id, joined: await api.get(`/runs/${id}/results?joined=true`) };
    }),
  );
  return { collections, runs: runs.map((run) => ({ ...run, baseline: undefined })), binned, views };
}

async function solvedBy(member) {
  const results = await Promise.all((await belongingsOf(member)).runs.map((run) => member.api.results(run)));
  return new Set(results.flat().flatMap(({ status, hash }) => (status === "solved" ? hash : [])));
}

test("whatever one member does at random, what the other owns and each of their verdicts stay as they were", async () => {
  const random = new Random(26);
  const pick = (items) => items[random.below(items.length)];
  const members = [];
  for (const name of ["cy", "di"]) members.push({ name, api: await newMember(name) });
  const [collections, runs] = [[], []];
  const some = (made) => pick(made.slice(-5)) ?? { id: "999999" };
  async function make(made, { api }, route, body) {
    const reply = await ask(api, "POST", route, body, { "Idempotency-Key": `key ${random.below(30)}` });
    if (reply.id) made.push(made === runs ? await api.waitFor(reply) : reply);
    return reply;
  }
  const upload = (member) => make(collections, member, "/collections?name=nightly", CORRIDORS);
  const solve = (member) =>
    make(runs, member, "/runs", { collectionId: some(collections).id, ...pick([BFS, STARVED]) });
  const pin = ({ api }, { id, collectionId = id } = some(runs)) =>
    ask(api, "PATCH", `/collections/${collectionId}`, { baselineRunId: id });
  const anything = () =>
    pick([`/runs/${some(runs).id}`, `/runs/${some(runs).id}`, `/collections/${some(collections).id}`]);
  const actions = [
    ...[upload, solve, solve, solve, pin, pin],
    (member) => make(runs, member, `/runs/${some(runs).id}/retry`, { stateLimit: null }),
    (member) =>
      make(runs, member, `/imports?collectionId=${some(collections).id}&solver=mine`, "position,solution\n1,lrR\n"),
    ({ api }) => ask(api, "DELETE", `${anything()}?purge=${pick([true, false])}`),
    ({ api }) => ask(api, "DELETE", `${anything()}?purge=true`),
    ({ api }) => ask(api, "POST", `${anything()}/restore`),
    async (member) => {
      const solved = await solvedBy(member);
      await prune(member.api);
      expect(await solvedBy(member)).toEqual(solved);
      return { status: 200 };
    },
  ];
  // Each starts with a regression in the second version of a suite of the same name.
  for (const { api } of members) {
    collections.push(await api.upload(CORRIDORS, "nightly"));
    runs.push(await api.run(collections.at(-1), BFS));
    await pin({ api }, runs.at(-1));
    collections.push(await api.upload(CORRIDORS, "nightly"));
    runs.push(await api.run(collections.at(-1), STARVED));
  }
  expect((await belongingsOf(members[0])).views[0]).toMatchObject({ verdict: "worse", base: runs[0].id });
  for (let turn = 0; turn < 16; turn++) {
    const [actor, other] = turn % 2 ? members : members.toReversed();
    const before = await belongingsOf(other);
    for (let step = 0; step < 4; step++) expect((await pick(actions)(actor)).status).toBeLessThan(500);
    expect(await belongingsOf(other), `in turn ${turn}`).toEqual(before);
  }
});
