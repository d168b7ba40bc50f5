// Formulas about circuits. A miter asks for an input on which two circuits differ, and bounded model checking asks for
// a run of some steps that ends in a certain state.
import type { Random } from "@solveyard/solver";
import { constant, type Logic, ONE, times, type Word, ZERO } from "./logic.ts";

/** Multiplication commutes, so it has no model. */
export function multiplierMiter(logic: Logic, bits: number): void {
  const [first, second] = times(2, () => logic.inputs(bits));
  logic.require(logic.differ(logic.multiply(first, second, bits), logic.multiply(second, first, bits)));
}

/** Bubble sort against selection sort, on words of three bits. It has no model. */
export function sorterMiter(logic: Logic, count: number): void {
  const bubbled = times(count, () => logic.inputs(3));
  const selected = [...bubbled];
  const order = (words: Word[], low: number, high: number): void => {
    const swaps = logic.less(words[high], words[low]);
    [words[low], words[high]] = [
      logic.chooseWord(swaps, words[high], words[low]),
      logic.chooseWord(swaps, words[low], words[high]),
    ];
  };
  for (let pass = 0; pass < count; pass++) {
    for (let at = 1; at < count - pass; at++) {
      order(bubbled, at - 1, at);
      order(selected, pass, pass + at);
    }
  }
  logic.require(logic.differ(bubbled.flat(), selected.flat()));
}

/** Asks for two factors, of this many bits each, of a random odd number. */
export function factoring(logic: Logic, bits: number, random: Random): void {
  const number = 2 ** (2 * bits - 1) + 2 * Math.floor(random.fraction() * 2 ** (2 * bits - 3)) + 1;
  const product = logic.multiply(logic.inputs(bits), logic.inputs(bits), 2 * bits);
  logic.require(-logic.differ(product, constant(number, 2 * bits)));
}

/** A queue in a ring buffer against one in a shift register. Their heads never differ, so it has no model. */
export function queueModel(logic: Logic, steps: number): void {
  const [slots, counterBits, dataBits] = [8, 4, 4];
  const is = (word: Word, value: number): number => -logic.differ(word, constant(value, word.length));
  let ring = times(slots, () => logic.inputs(dataBits));
  let shifter = times(slots, () => logic.inputs(dataBits));
  let [head, tail, size] = [counterBits - 1, counterBits - 1, counterBits].map((bits) => constant(0, bits));
  const faults = times(steps, () => {
    const [data, wantsPush] = [logic.inputs(dataBits), logic.input()];
    const pushes = logic.and(wantsPush, -is(size, slots));
    const pops = logic.and(-wantsPush, -is(size, 0));
    const written = (words: Word[], place: Word): Word[] =>
      words.map((word, slot) => logic.chooseWord(logic.and(pushes, is(place, slot)), data, word));
    ring = written(ring, tail);
    shifter = written(shifter, size).map((word, slot, all) => logic.chooseWord(pops, all[slot + 1] ?? word, word));
    head = logic.add(head, [pops]);
    tail = logic.add(tail, [pushes]);
    size = logic.add(size, [logic.or(pushes, pops), ...times(counterBits - 1, () => pops)]);
    const front = ring.reduce((chosen, word, slot) => logic.chooseWord(is(head, slot), word, chosen));
    return logic.and(-is(size, 0), logic.differ(front, shifter[0]));
  });
  logic.require(...faults);
}

/** Asks for a board of Conway's Life, on a torus with this side, that turns into a random one in two generations. */
export function lifeModel(logic: Logic, side: number, random: Random): void {
  const around = times(9, (at) => [side - 1 + (at % 3), side - 1 + Math.floor(at / 3)]).toSpliced(4, 1);
  const next = (board: number[]): number[] =>
    board.map((cell, at) => {
      // The nth literal says that at least n neighbours are alive.
      let atLeast = [ONE, ZERO, ZERO, ZERO, ZERO];
      for (const [right, down] of around) {
        const alive = board[((Math.floor(at / side) + down) % side) * side + ((at + right) % side)];
        atLeast = atLeast.map((had, count, old) =>
          count === 0 ? ONE : logic.or(had, logic.and(alive, old[count - 1])),
        );
      }
      return logic.and(-atLeast[4], logic.or(atLeast[3], logic.and(cell, atLeast[2])));
    });
  for (const cell of next(next(logic.inputs(side * side)))) logic.require(random.below(3) === 0 ? cell : -cell);
}
