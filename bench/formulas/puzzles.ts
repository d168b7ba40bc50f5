// Formulas of planning and of colouring.
import type { Random } from "@solveyard/solver";
import { type Logic, shuffled, times } from "./logic.ts";

/** Asks for a plan of just this many moves that restores a scrambled 15-puzzle. Scrambling takes two moves more. */
export function slidingTiles(logic: Logic, moves: number, random: Random): void {
  const [side, squares, blank] = [4, 16, 0];
  const all = times(squares, (square) => square);
  const distance = (from: number, to: number): number =>
    Math.abs((from % side) - (to % side)) + Math.abs(Math.floor(from / side) - Math.floor(to / side));
  const neighbours = all.map((square) => all.filter((other) => distance(square, other) === 1));
  const start = [...all];
  for (let move = 0, hole = 0, last = 0; move < moves + 2; move++) {
    const [next] = shuffled(neighbours[hole], random).filter((square) => square !== last);
    [start[hole], start[next], last, hole] = [start[next], blank, hole, next];
  }
  const states = times(moves + 1, () => times(squares, () => logic.oneOf(squares)));
  for (const square of all) {
    logic.require(states[0][square][start[square]]);
    logic.require(states[moves][square][square]);
  }
  for (const [step, after] of states.slice(1).entries()) {
    const before = states[step];
    logic.atMostOne(after.map((tiles) => tiles[blank]));
    for (const square of all) {
      const [wasHole, isHole] = [before[square][blank], after[square][blank]];
      logic.require(-wasHole, ...neighbours[square].map((next) => after[next][blank]));
      for (const tile of all.slice(1)) {
        logic.require(isHole, -before[square][tile], after[square][tile]);
        for (const next of neighbours[square]) {
          logic.require(-wasHole, -after[next][blank], -before[next][tile], after[square][tile]);
        }
      }
    }
  }
}

/** Asks for a plan that restacks blocks from one random layout of three towers to another, in 1.4 moves for each block. */
export function blocksWorld(logic: Logic, blocks: number, random: Random): void {
  const table = blocks;
  const states = times(Math.round(1.4 * blocks) + 1, () => times(blocks, () => logic.oneOf(blocks + 1)));
  for (const state of [states[0], states[states.length - 1]]) {
    const order = shuffled([...state.keys()], random);
    for (const [at, block] of order.entries()) logic.require(state[block][order[at - 3] ?? table]);
  }
  for (const [step, after] of states.slice(1).entries()) {
    const before = states[step];
    for (const [block, moves] of logic.oneOf(blocks).entries()) {
      const isCovered = logic.or(...before.map((places) => places[block]));
      logic.require(-moves, -isCovered);
      logic.require(-after[block][block]);
      logic.atMostOne(after.map((places) => places[block]));
      for (const [place, was] of before[block].entries()) logic.require(moves, -was, after[block][place]);
    }
  }
}

/** Asks for four colours for a random graph, with about as many edges as make that hardest. */
export function graphColouring(logic: Logic, vertices: number, random: Random): void {
  const colours = times(vertices, () => logic.oneOf(4));
  for (let edge = 0; edge < 4.4 * vertices; edge++) {
    const from = random.below(vertices);
    const to = (from + 1 + random.below(vertices - 1)) % vertices;
    for (const [colour, has] of colours[from].entries()) logic.require(-has, -colours[to][colour]);
  }
}

/** Asks to complete a Latin square, which is to colour a rook's graph. It has a model. */
export function latinSquare(logic: Logic, order: number, random: Random): void {
  const range = times(order, (at) => at);
  const [rows, columns] = times(2, () => shuffled(range, random));
  const holes = shuffled(range, random).slice(0, Math.round(1.6 * order ** 0.55));
  const shifts = shuffled(range, random);
  const isHole = (row: number, column: number): boolean => holes.includes((shifts[row] + column) % order);
  const symbolAt = (row: number, column: number): number => (rows[row] + columns[column]) % order;
  const byLine = new Map<string, number[]>();
  for (const row of range) {
    for (const column of range.filter((at) => isHole(row, at))) {
      const missingInRow = range.filter((at) => isHole(row, at)).map((at) => symbolAt(row, at));
      const missingInColumn = range.filter((at) => isHole(at, column)).map((at) => symbolAt(at, column));
      const symbols = missingInRow.filter((symbol) => missingInColumn.includes(symbol));
      for (const [at, choice] of logic.oneOf(symbols.length).entries()) {
        for (const line of [`${symbols[at]} in row ${row}`, `${symbols[at]} in column ${column}`]) {
          byLine.set(line, [...(byLine.get(line) ?? []), choice]);
        }
      }
    }
  }
  for (const choices of byLine.values()) {
    logic.require(...choices);
    logic.atMostOne(choices);
  }
}
