// Builds formulas from gates and words, by the Tseitin encoding. It simplifies nothing, as many encoders do not.
import type { Random } from "@solveyard/solver";

/** A number's literals, the lowest bit first. */
export type Word = number[];

export const ONE = 1;
export const ZERO = -1;

export function times<Item>(count: number, make: (at: number) => Item): Item[] {
  return Array.from({ length: count }, (_, at) => make(at));
}

export function shuffled<Item>(items: Item[], random: Random): Item[] {
  return items
    .map((item) => ({ item, key: random.fraction() }))
    .sort((first, second) => first.key - second.key)
    .map(({ item }) => item);
}

export function constant(value: number, bits: number): Word {
  return times(bits, (bit) => (Math.floor(value / 2 ** bit) % 2 === 1 ? ONE : ZERO));
}

export class Logic {
  private variables = ONE;
  private readonly clauses = [[ONE]];

  input(): number {
    return ++this.variables;
  }

  inputs(count: number): number[] {
    return times(count, () => this.input());
  }

  require(...clause: number[]): void {
    this.clauses.push(clause);
  }

  atMostOne(literals: number[]): void {
    for (const [at, first] of literals.entries())
      for (const second of literals.slice(0, at)) this.require(-first, -second);
  }

  /** New variables, of which just one is true. */
  oneOf(count: number): number[] {
    const choices = this.inputs(count);
    this.require(...choices);
    this.atMostOne(choices);
    return choices;
  }

  and(...inputs: number[]): number {
    const gate = this.input();
    for (const input of inputs) this.require(-gate, input);
    this.require(gate, ...inputs.map((input) => -input));
    return gate;
  }

  or(...inputs: number[]): number {
    return -this.and(...inputs.map((input) => -input));
  }

  choose(condition: number, ifTrue: number, ifFalse: number): number {
    const gate = this.input();
    for (const sign of [1, -1]) {
      this.require(-condition, sign * ifTrue, -sign * gate);
      this.require(condition, sign * ifFalse, -sign * gate);
    }
    return gate;
  }

  xor(first: number, second: number): number {
    return this.choose(first, -second, second);
  }

  chooseWord(condition: number, ifTrue: Word, ifFalse: Word): Word {
    return ifTrue.map((bit, at) => this.choose(condition, bit, ifFalse[at]));
  }

  differ(first: Word, second: Word): number {
    return this.or(...first.map((bit, at) => this.xor(bit, second[at])));
  }

  less(first: Word, second: Word): number {
    return first.reduce((below, bit, at) => this.choose(this.xor(bit, second[at]), second[at], below), ZERO);
  }

  /** As wide as `first`. */
  add(first: Word, second: Word): Word {
    let carry = ZERO;
    return first.map((bit, at) => {
      const other = second[at] ?? ZERO;
      const half = this.xor(bit, other);
      const sum = this.xor(half, carry);
      carry = this.or(this.and(bit, other), this.and(half, carry));
      return sum;
    });
  }

  /** The lowest bits of the product, by shifting and adding. */
  multiply(first: Word, second: Word, bits: number): Word {
    let product = constant(0, bits);
    for (const [shift, factor] of second.entries()) {
      const end = Math.min(bits, shift + first.length + 1);
      const row = first.slice(0, end - shift).map((bit) => this.and(bit, factor));
      product = [...product.slice(0, shift), ...this.add(product.slice(shift, end), row), ...product.slice(end)];
    }
    return product;
  }

  /** The clauses come in a random order, so that no solver profits from the one in which they were made. */
  toDimacs(random: Random): string {
    const lines = shuffled(this.clauses, random).map((clause) => `${clause.join(" ")} 0\n`);
    return `p cnf ${this.variables} ${lines.length}\n${lines.join("")}`;
  }
}
