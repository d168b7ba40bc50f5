import { Budget, Random } from "@solveyard/solver";
import { expect, it } from "vitest";
import { Board } from "../search/board.ts";
import { Effort } from "../search/effort.ts";
import { fromOf, sideOf, toOf } from "../search/move.ts";
import { replayLegalMoves } from "./replay.ts";
import { SharedTables } from "./shared-tables.ts";
import { scrambled } from "./testing/samples.ts";

const SHAPE = { width: 14, height: 11, boxes: 18, wallShare: 0.15, steps: 6000 };

/** The macro moves of a state, from the generator that `packing` uses. */
function movesOf(space, state, { list, position }) {
  space.load(state, position);
  list.generate(space, position, false, Infinity);
  return [...list.moves.subarray(0, list.count)];
}

it.each(["forward", "backward"])("a %s line with gaps keeps only moves that can be played", (direction) => {
  let [played, skipped] = [0, 0];
  for (let seed = 0; seed < 20; seed++) {
    const shared = new SharedTables(new Board(scrambled(seed, SHAPE).level), new Effort(new Budget()), 1);
    const { position, list } = shared;
    const space = shared[direction];
    const random = new Random(seed);
    let end = 0;
    for (let step = 0; step < 60; step++) {
      const moves = movesOf(space, end, shared);
      const next = replayLegalMoves(
        space,
        shared,
        end,
        moves.filter(() => random.below(moves.length) === 0).slice(0, 1),
      );
      if (typeof next === "number") end = next;
    }
    const kept = space.tree.lineTo(end).moves.filter(() => random.below(4) > 0);
    const last = replayLegalMoves(space, shared, 0, kept);
    if (typeof last !== "number") continue;
    const states = space.tree.statesTo(last);
    for (const state of states) {
      const move = space.tree.moveTo(state);
      movesOf(space, space.tree.parentOf(state), shared);
      const { walk } = list;
      walk.layout.lift(fromOf(move));
      walk.run(fromOf(move), position.reach.sidesOf(fromOf(move)), space.pull, null);
      walk.layout.putBack(fromOf(move));
      expect(walk.seen[toOf(move)] & (1 << sideOf(move))).not.toBe(0);
    }
    played += states.length;
    skipped += kept.length - states.length;
  }
  expect(Math.min(played, skipped)).toBeGreaterThan(30);
});
