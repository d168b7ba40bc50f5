import { expect, test } from "vitest";
import { chargeFor, shareProcesses } from "./shares.ts";

const run = (id, fields = {}) => ({
  ...{ id, owner: null, queue: "built-in", priority: "normal", maxProcesses: null, paused: false, memoryLimitMb: 2048 },
  ...{ threads: 1, usedMs: 0, ownerUsedMs: 0, backlog: 1e6, queued: 0, short: 0, ...fields },
});
const worker = (id, processes, fields = {}) => ({ id, processes, queues: ["built-in"], spareMb: 8000, ...fields });
const search = (id, runId, fields = {}) => ({ id, runId, workerId: "w", suspended: false, ...fields });
const BUSY = { owner: "ann", usedMs: 20_000, ownerUsedMs: 20_000 };

/** Plays five minutes of one first-in, first-out queue, and gives the part of the time that each run had. */
function simulate(runs, processes, sliceMs = (_run) => 500, searching = (_run) => 1) {
  const [queue, busy, total] = [[], [], new Map(runs.map((each) => [each, 0]))];
  for (let now = 0; now < 300_000; ) {
    for (const each of runs) {
      each.ownerUsedMs = runs.reduce((sum, other) => sum + (other.owner === each.owner ? other.usedMs : 0), 0);
      each.queued = queue.filter((job) => job === each).length;
      each.short = busy.filter((slice) => slice.run === each).length;
    }
    for (const [id, jobs] of shareProcesses({ runs, searches: [], workers: [worker("w", processes)] }).jobs) {
      const owner = runs.find((each) => each.id === id);
      for (let job = 0; job < jobs; job++) queue.push(owner);
      for (let job = 0; job > jobs; job--) queue.splice(queue.lastIndexOf(owner), 1);
    }
    for (const next of queue.splice(0, processes - busy.length)) busy.push({ run: next, endsAt: now + sliceMs(next) });
    const ended = busy.sort((a, b) => a.endsAt - b.endsAt).shift();
    for (const each of runs) each.usedMs *= 0.5 ** ((ended.endsAt - now) / 8000);
    ended.run.usedMs += chargeFor(sliceMs(ended.run), sliceMs(ended.run) * searching(ended.run));
    total.set(ended.run, total.get(ended.run) + sliceMs(ended.run));
    now = ended.endsAt;
  }
  return runs.map((each) => total.get(each) / (300_000 * processes));
}

test.each([1, 3])("with %i processes, fifty runs of one owner get what one run of another does", (processes) => {
  const many = Array.from({ length: 50 }, (_, at) => run(at + 2, { owner: "ann" }));
  const [one, ...others] = simulate([run(1, { owner: "bob" }), ...many], processes);
  expect(one).toBeCloseTo(0.5, 1);
  expect(Math.min(...others)).toBeGreaterThan(0.005);
});

test("shares count time, not jobs", () => {
  const runs = [run(1, { owner: "ann" }), run(2, { owner: "bob" })];
  expect(simulate(runs, 2, ({ id }) => (id === 1 ? 100 : 900))[0]).toBeCloseTo(0.5, 1);
});

test("three owners get a third of the search time, and of the processes, though one's puzzles are quick", () => {
  const owners = { many: [50, 130], some: [5, 480], one: [1, 1000] };
  const shares = (quick) => {
    const names = Object.entries(owners).flatMap(([owner, [count]]) => Array(count).fill(owner));
    const runs = names.map((owner, at) => run(at + 1, { owner }));
    const searching = ({ owner }) => (owner === "many" ? quick : 1);
    const parts = simulate(runs, 2, ({ owner }) => owners[owner][1], searching);
    const held = Object.keys(owners).map((name) =>
      parts.reduce((sum, part, at) => sum + (names[at] === name ? part : 0), 0),
    );
    const searched = [held[0] * quick, held[1], held[2]];
    return { held, searched: searched.map((part) => part / searched.reduce((sum, each) => sum + each)) };
  };
  const { held, searched } = shares(0.7);
  for (const share of [...held, ...searched, ...shares(0).held])
    expect(Math.abs(share - 1 / 3)).toBeLessThanOrEqual(0.05);
});

test("priority divides an owner's share, and takes nothing from another owner", () => {
  const runs = [
    run(1, { owner: "ann", priority: "high" }),
    run(2, { owner: "ann" }),
    run(3, { owner: "bob", priority: "low" }),
  ];
  expect(simulate(runs, 4)).toEqual([expect.closeTo(0.4, 1), expect.closeTo(0.1, 1), expect.closeTo(0.5, 1)]);
});

test("what a run with maxProcesses cannot use goes to the others", () => {
  const runs = [run(1, { owner: "ann", maxProcesses: 1 }), run(2, { owner: "bob" })];
  expect(simulate(runs, 4)).toEqual([expect.closeTo(0.25, 1), expect.closeTo(0.75, 1)]);
});

test("a long search gives way to a newcomer, and its run's waiting job is taken back", () => {
  const runs = [run(1, { ...BUSY, queued: 2 }), run(2, { owner: "bob", backlog: 1 })];
  const { jobs, running } = shareProcesses({ runs, searches: [search(7, 1), search(8, 1)], workers: [worker("w", 2)] });
  expect([[...running], Object.fromEntries(jobs)]).toEqual([[7], { 1: -2, 2: 1 }]);
});

test("no search gives way while another worker is idle", () => {
  const runs = [run(1, { ...BUSY, backlog: 0 }), run(2, { owner: "bob", backlog: 1 })];
  const { running } = shareProcesses({ runs, searches: [search(7, 1)], workers: [worker("w", 1), worker("idle", 1)] });
  expect([...running]).toEqual([7]);
});

test("without the memory for one more search, the newcomer waits, and is next", () => {
  const runs = [run(1, { ...BUSY, queued: 1 }), run(2, { owner: "bob" })];
  const shares = shareProcesses({ runs, searches: [search(7, 1)], workers: [worker("w", 1, { spareMb: 2000 })] });
  expect(shares).toEqual({ jobs: new Map([[1, -1]]), running: new Set([7]), shortOfMemory: new Set([2]), evicted: [] });
});

test("one owner's runs hold only so many searches in memory, which does not stop another owner", () => {
  const runs = [1, 2, 3, 4].map((id) => run(id, BUSY));
  const searches = runs.map(({ id }) => search(id, id, { suspended: id > 1 }));
  const jobsWith = (owner) =>
    shareProcesses({ runs: [...runs, run(5, { owner, backlog: 1 })], searches, workers: [worker("w", 1)] }).jobs.size;
  expect([jobsWith("ann"), jobsWith("bob")]).toEqual([0, 1]);
});

test("a paused run has neither jobs nor running searches", () => {
  const runs = [run(1, { paused: true, queued: 1 })];
  const { jobs, running } = shareProcesses({ runs, searches: [search(7, 1)], workers: [worker("w", 2)] });
  expect([[...jobs], running.size]).toEqual([[[1, -1]], 0]);
});

test.each([
  ["paused", { paused: true }, 1],
  ["held back by maxProcesses", { maxProcesses: 1 }, 2],
])("searches that are %s are evicted for a run that lacks memory, and only then", (_, fields, processes) => {
  const runs = [
    run(1, { ...BUSY, ...fields, backlog: 0 }),
    run(2, { owner: "bob", backlog: 1, usedMs: 1e6, ownerUsedMs: 1e6 }),
  ];
  const play = (spareMb) => {
    let searches = [1, 2, 3, 4, 5, 6, 7, 8].map((id) => search(id, 1, { suspended: true }));
    for (let round = 0; round < 10; round++) {
      const { jobs, evicted } = shareProcesses({ runs, searches, workers: [worker("w", processes, { spareMb })] });
      if (jobs.get(2)) return { left: searches.length, evicted };
      searches = searches.filter(({ id }) => !evicted.includes(id));
    }
  };
  expect(play(1500)).toEqual({ left: processes - 1, evicted: [] });
  expect(play(2048)).toEqual({ left: 8, evicted: [] });
});

test("a search takes a process for each of its threads, or all that its worker has", () => {
  const searches = [1, 2, 3].map((id) => search(id, 1));
  const runningWith = (processes, fields) =>
    shareProcesses({ runs: [run(1, { backlog: 0, ...fields })], searches, workers: [worker("w", processes)] }).running
      .size;
  expect([1, 3, 4, 6].map((processes) => runningWith(processes, { threads: 2 }))).toEqual([1, 1, 2, 3]);
  expect([1, 4, 5].map((maxProcesses) => runningWith(6, { threads: 2, maxProcesses }))).toEqual([1, 2, 2]);
});

test.each([2, 3, 8])(
  "a search on %i threads gets no more of four processes than another owner's searches",
  (threads) => {
    const runs = [run(1, { owner: "ann", threads, backlog: 0 }), run(2, { owner: "bob", backlog: 0 })];
    const searches = [search(0, 1), ...[1, 2, 3, 4].map((id) => search(id, 2))];
    const total = [0, 0];
    for (let round = 0; round < 1000; round++) {
      const { running } = shareProcesses({ runs, searches, workers: [worker("w", 4)] });
      for (const each of searches) each.suspended = !running.has(each.id);
      const taken = [running.has(0) ? Math.min(threads, 4) : 0, running.size - Number(running.has(0))];
      expect(taken[0] + taken[1]).toBe(4);
      for (const [at, each] of runs.entries()) {
        each.usedMs = each.ownerUsedMs = each.usedMs * 0.5 ** (400 / 8000) + 400 * taken[at];
        total[at] += taken[at];
      }
    }
    expect(total[0] / 4000).toBeCloseTo(0.5, 1);
  },
);
