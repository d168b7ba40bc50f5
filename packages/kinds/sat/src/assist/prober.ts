// Lookahead's unit propagation, and the weights by which it judges an assignment.
import type { Budget } from "@solveyard/solver";
import { FALSE, TRUE, UNSET } from "../engine.ts";
import type { Occurrences } from "./occurrences.ts";

/** Variable 0 is in no clause. Its positive literal is held false, and pads short clauses to three literals. */
const PADDING = 0;
/** A clause counts this much less for each further open literal. */
const LENGTH_DISCOUNT = 0.2;
/** The pressure on a literal from a clause with one other open literal, where a clause with two gives about 1. */
const BINARY_PRESSURE = 3.3;
const BASE_PRESSURE = 0.1;

/** Unit propagation over full occurrence lists, which measures how far an assignment shrinks the formula. */
export class Prober {
  /** By literal. */
  readonly values: Int8Array;
  /** By literal: how much its clauses would tighten if it were false. The mean is about 1. */
  pressures: Float64Array;
  readonly trail: Int32Array;
  size = 0;
  /** The weight of the clauses that the last `assume` shortened but left open. */
  shrinkage = 0;
  ticks = 0;
  propagations = 0;
  private spare: Float64Array;
  /** Two words an occurrence: the clause's other literals or, for a clause of more than three, its complement. */
  private readonly others: Int32Array;

  constructor(
    private readonly formula: Occurrences,
    budget: Budget,
  ) {
    const literalCount = 2 * formula.variables + 2;
    this.values = budget.allocate(Int8Array, literalCount);
    this.pressures = budget.allocate(Float64Array, literalCount).fill(1);
    this.spare = budget.allocate(Float64Array, literalCount).fill(1);
    this.trail = budget.allocate(Int32Array, formula.variables + 1);
    this.others = budget.allocate(Int32Array, 2 * formula.clauses.length).fill(PADDING);
    this.values[PADDING] = FALSE;
    for (let literal = 2; literal < literalCount; literal++) this.listOthers(literal);
  }

  /** Makes an unset literal true, with all that it forces. False at a conflict. */
  assume(literal: number): boolean {
    const { values, trail, others, pressures } = this;
    const { firsts } = this.formula;
    let shrinkage = 0;
    let head = this.size;
    this.assign(literal);
    while (head < this.size) {
      const falsified = trail[head++] ^ 1;
      const start = 2 * firsts[falsified];
      const end = 2 * firsts[falsified + 1];
      this.ticks += (end - start) >> 1;
      this.propagations++;
      for (let at = start; at < end; at += 2) {
        const first = others[at];
        if (first < 0) {
          const weight = this.visitLong(~first);
          if (weight < 0) return false;
          shrinkage += weight;
          continue;
        }
        const second = others[at + 1];
        const firstValue = values[first];
        const secondValue = values[second];
        if (firstValue === TRUE || secondValue === TRUE) continue;
        if (firstValue === UNSET && secondValue === UNSET) shrinkage += pressures[first ^ 1] * pressures[second ^ 1];
        else if (firstValue === secondValue) return false;
        else this.assign(firstValue === UNSET ? first : second);
      }
    }
    this.shrinkage = shrinkage;
    return true;
  }

  undo(size: number): void {
    const { values, trail } = this;
    for (let at = size; at < this.size; at++) {
      values[trail[at]] = UNSET;
      values[trail[at] ^ 1] = UNSET;
    }
    this.size = size;
  }

  /** One round of Mijnders, de Wilde and Heule's recursive weights, over the first `count` of these variables. */
  weigh(variables: Int32Array, count: number): void {
    const { spare } = this;
    let total = 0;
    for (let at = 0; at < 2 * count; at++) {
      const literal = 2 * variables[at >> 1] + (at & 1);
      spare[literal] = this.pressureOn(literal);
      total += spare[literal];
    }
    const scale = (2 * count) / total;
    for (let at = 0; at < 2 * count; at++) spare[2 * variables[at >> 1] + (at & 1)] *= scale;
    this.spare = this.pressures;
    this.pressures = spare;
  }

  private pressureOn(literal: number): number {
    const { values, others, pressures } = this;
    const start = 2 * this.formula.firsts[literal];
    const end = 2 * this.formula.firsts[literal + 1];
    let pressure = BASE_PRESSURE;
    for (let at = start; at < end; at += 2) {
      const first = others[at];
      if (first < 0) {
        pressure += this.visitLong(~first) / (LENGTH_DISCOUNT * pressures[literal ^ 1]);
        continue;
      }
      const second = others[at + 1];
      if (values[first] === TRUE || values[second] === TRUE) continue;
      const firstFactor = values[first] === UNSET ? pressures[first ^ 1] : BINARY_PRESSURE;
      pressure += firstFactor * (values[second] === UNSET ? pressures[second ^ 1] : BINARY_PRESSURE);
    }
    this.ticks += (end - start) >> 1;
    return pressure;
  }

  /** Assigns the clause's last open literal, if it has just one. Gives its weight, which is negative if it is false. */
  private visitLong(clause: number): number {
    const { values, pressures } = this;
    const { literals, starts } = this.formula;
    let open = 0;
    let last = 0;
    let weight = 1 / (LENGTH_DISCOUNT * LENGTH_DISCOUNT);
    const end = starts[clause + 1];
    this.ticks += (end - starts[clause]) >> 2;
    for (let at = starts[clause]; at < end; at++) {
      const literal = literals[at];
      if (values[literal] === TRUE) return 0;
      if (values[literal] === FALSE) continue;
      open++;
      last = literal;
      weight *= LENGTH_DISCOUNT * pressures[literal ^ 1];
    }
    if (open > 1) return weight;
    if (open === 1) this.assign(last);
    return open - 1;
  }

  private assign(literal: number): void {
    this.values[literal] = TRUE;
    this.values[literal ^ 1] = FALSE;
    this.trail[this.size++] = literal;
  }

  private listOthers(literal: number): void {
    const { literals, starts, clauses, firsts } = this.formula;
    for (let place = firsts[literal]; place < firsts[literal + 1]; place++) {
      const clause = clauses[place];
      if (starts[clause + 1] - starts[clause] > 3) {
        this.others[2 * place] = ~clause;
        continue;
      }
      for (let at = starts[clause], word = 2 * place; at < starts[clause + 1]; at++) {
        if (literals[at] !== literal) this.others[word++] = literals[at];
      }
    }
  }
}
