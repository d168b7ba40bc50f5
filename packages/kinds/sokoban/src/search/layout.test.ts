import { expect, it } from "vitest";
import { scrambled } from "../auto/testing/samples.ts";
import { Board, FREE, HAS_BOX } from "./board.ts";
import { groupOf, Layout } from "./layout.ts";
import { Reach } from "./reach.ts";

it.each([1, 2, 3, 4])(
  "with any box lifted, the sides of a square are joined as a flood fill finds (seed %i)",
  (seed) => {
    const board = new Board(scrambled(seed, { width: 10, height: 9, boxes: 14, wallShare: 0.15, steps: 500 }).level);
    const [layout, walls, reach] = [new Layout(board), new Layout(board), new Reach(board)];
    layout.set(board.boxes);
    for (const lifted of board.boxes) {
      layout.lift(lifted);
      const occupied = board.occupancy(board.boxes.filter((box) => box !== lifted));
      for (let square = 0; square < board.size; square++) {
        if (occupied[square] !== FREE) continue;
        expect(walls.closesGap(occupied, square)).toBe(layout.arcsAt(square) > 1);
        occupied[square] = HAS_BOX;
        const filled = Array.from(board.next.subarray(square * 4, square * 4 + 4), (start) => {
          if (occupied[start] !== FREE) return 0;
          reach.fill(occupied, start);
          return reach.sidesOf(square);
        });
        occupied[square] = FREE;
        expect([0, 1, 2, 3].map((side) => groupOf(layout.sideGroups(square), side))).toEqual(filled);
      }
      layout.putBack(lifted);
    }
  },
);
