import { Budget, NO_LIMITS } from "@solveyard/solver";
import { labelsOf, StateSpace, standingOf } from "@solveyard/solver/study";
import { describe, expect, test } from "vitest";
import { shapeKey } from "../board.ts";
import { replaySolution } from "../check.ts";
import { klotski } from "../index.ts";
import { boardOf, CLASSIC, randomClassic, randomWalled } from "../testing/boards.ts";
import { plainSearch } from "../testing/plain-search.ts";

const smallBoard = (seed) => randomWalled(seed, { width: 4, height: 3 + (seed % 2), pieces: 3 });

/** Names a layout, whatever the order of its pieces. */
function layoutOf({ pieces, target, width }) {
  return pieces
    .map((cells, piece) => `${cells[0]}${piece === target ? "*" : `=${shapeKey(cells, width)}`}`)
    .sort()
    .join(" ");
}

function after(board, moves) {
  const { pieces, fault } = replaySolution(board, moves);
  return fault ? null : { ...board, pieces };
}

/** The boards one move on, by the checker. */
function nextBoards(board, by) {
  const found = new Map([[layoutOf(board), board]]);
  for (const [first] of board.pieces) {
    const moves = [`${Math.floor(first / board.width)},${first % board.width}:`];
    for (const move of moves) {
      for (const letter of "UDLR") {
        const next = after(board, move + letter);
        if (!next || found.has(layoutOf(next))) continue;
        found.set(layoutOf(next), next);
        if (by === "moves") moves.push(move + letter);
      }
    }
  }
  return [...found.values()].slice(1);
}

function expectPlainLabels(board, by, { distance, best }) {
  expect(distance).toBe(plainSearch(board, by).length);
  const closer = distance ? nextBoards(board, by).filter((next) => plainSearch(next, by).length === distance - 1) : [];
  expect(best.map((move) => layoutOf(after(board, move))).sort()).toEqual(closer.map(layoutOf).sort());
}

describe.each(["moves", "steps"])("by %s", (by) => {
  test("the distance and the best moves agree with unpruned search", () => {
    const boards = [
      ...Array.from({ length: 60 }, (_, seed) => smallBoard(seed)),
      randomClassic(1, 2),
      randomClassic(2, 12),
    ];
    const statuses = boards.map((board) => {
      const labels = labelsOf(klotski, board, { by, limits: NO_LIMITS });
      expectPlainLabels(board, by, labels);
      expect([labels.core, labels.spare, labels.difficulty === null]).toEqual([null, null, labels.distance === null]);
      return labels.status;
    });
    expect(new Set(statuses)).toEqual(new Set(["solved", "unsolvable"]));
  });

  test("the states are just those that can be reached, and the solvers agree on them, with pieces on goal cells too", () => {
    let tested = 0;
    for (let seed = 1; seed <= 30; seed++) {
      const board = smallBoard(seed);
      const reached = new Map([[layoutOf(board), board]]);
      for (const from of reached.values()) {
        if (!klotski.check(from, "").valid) for (const next of nextBoards(from, by)) reached.set(layoutOf(next), next);
      }
      const space = new StateSpace(klotski.play, board, by, new Budget());
      Array.from(space.search());
      const states = [...space.states()];
      expect(states.map(({ position }) => layoutOf(position)).sort()).toEqual([...reached.keys()].sort());
      for (const state of states.filter((_, at) => at % Math.ceil(states.length / 5) === 0)) {
        expectPlainLabels(state.position, by, state);
        expectPlainLabels(state.position, by, labelsOf(klotski, state.position, { by, limits: NO_LIMITS }));
        tested++;
      }
    }
    expect(tested).toBeGreaterThan(60);
  });
});

test("an answer has the distance that remains after its legal moves, and no move loses the puzzle", () => {
  const board = boardOf(CLASSIC);
  expect(standingOf(klotski, board, { answer: "4,0:R 0,0:U", by: "moves" })).toEqual({ remaining: 80, deadAt: null });
});
