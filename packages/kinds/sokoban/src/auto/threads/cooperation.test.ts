import { Budget } from "@solveyard/solver";
import { describe, expect, it } from "vitest";
import { sokoban } from "../../index.ts";
import { BOX, printLevel } from "../../level.ts";
import { Board } from "../../search/board.ts";
import { Effort } from "../../search/effort.ts";
import { toLurd } from "../../search/lurd.ts";
import { fewestPushes } from "../../testing/plain-search.ts";
import { PORTFOLIO } from "../portfolio.ts";
import { UNSOLVABLE } from "../search-space.ts";
import { SharedTables } from "../shared-tables.ts";
import { pushesOfSolution } from "../solution.ts";
import { SAMPLES, scrambled, WAREHOUSE } from "../testing/samples.ts";
import { cooperate } from "./cooperation.ts";
import { seedOfThread, strategiesOf } from "./division.ts";
import { News } from "./news.ts";

const EAGER = PORTFOLIO.map((strategy) => ({ ...strategy, delay: 0 }));
const tablesOf = (level, seed = 1) => new SharedTables(new Board(level), new Effort(new Budget()), seed);

/** Plays the threads in turn, each to its next mark. `first` goes first, so that any of them may be the one to decide. */
function decideOn(count, level, strategies, mark, first = 0) {
  const threads = Array.from({ length: count }, (_, index) => {
    const sent = [];
    const exchange = (message) => {
      sent.push(message);
      return threads.flatMap((other) => (other.sent === sent ? [] : (other.sent[sent.length - 2] ?? [])));
    };
    const seat = { count, index, exchange };
    const shared = tablesOf(level, seedOfThread(1, seat));
    return { sent, shared, slices: cooperate(shared, strategies, seat, mark), isLive: true };
  });
  for (let turn = first; threads.some(({ isLive }) => isLive); turn++) {
    const thread = threads[turn % count];
    const { sent, shared, slices } = thread;
    for (const marks = sent.length; thread.isLive && sent.length === marks; ) {
      const { done, value } = slices.next();
      if (done && value?.result === UNSOLVABLE) return { ...value, solution: null };
      if (done && value)
        return { ...value, solution: toLurd(shared.board, pushesOfSolution(value.result, shared.position)) };
      thread.isLive = !done;
    }
  }
  throw new Error("every thread has given up");
}

describe.each(SAMPLES)("on $name levels", ({ levels, circular }) => {
  it.each([2, 3])("%i threads agree with unpruned search", (count) => {
    for (const [at, level] of levels.entries()) {
      if (!circular && !level.squares.includes(BOX)) continue;
      const { solution } = decideOn(count, level, at % 2 ? EAGER : EAGER.toReversed(), 100, at);
      expect(solution !== null, printLevel(level)).toBe(fewestPushes(level, circular) !== null);
      if (solution !== null) expect(sokoban.check(level, solution, { circular }).valid).toBe(true);
    }
  });
});

it.each([2, 3])("%i threads that exchange much call no solvable level unsolvable, and some meet", (count) => {
  const shape = { width: 10, height: 9, boxes: 12, wallShare: 0.15, steps: 6000 };
  const levels = [WAREHOUSE, ...Array.from({ length: 12 }, (_, seed) => scrambled(seed, shape).level)];
  const deciders = levels.map((level) => {
    const { name, solution } = decideOn(count, level, EAGER, 20_000);
    expect(sokoban.check(level, solution, {}).valid, printLevel(level)).toBe(true);
    return name;
  });
  expect(deciders).toContain("meeting");
});

it("a thread learns the others' dead groups, and does not send them back", () => {
  const [teacher, learner] = [tablesOf(WAREHOUSE), tablesOf(WAREHOUSE)];
  const [from, to] = [new News(teacher), new News(learner)];
  for (const news of [from, to]) news.write();
  teacher.backward.deadGroups.add(Int16Array.of(3, 9), 0, 2);
  to.read([from.write()]);
  const occupied = teacher.board.occupancy([3, 9]);
  expect([learner.backward, learner.forward].map(({ deadGroups }) => deadGroups.has(occupied, 3, 2))).toEqual([
    true,
    false,
  ]);
  expect(to.write()).toEqual(from.write());
});

it.each([2, 3, 8])("among %i threads, only a strategy that draws lots is run twice, and none is left out", (count) => {
  const run = Array.from({ length: count }, (_, index) => strategiesOf({ count, index }, PORTFOLIO)).flat();
  for (const { name, drawsLots, isTwoWay } of PORTFOLIO) {
    const peers = name.startsWith("backward-") ? Math.floor(count / 2) : Math.ceil(count / 2);
    expect(run.filter((one) => one.name === name)).toHaveLength(isTwoWay ? count : drawsLots ? peers : 1);
  }
});
