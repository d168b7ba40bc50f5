const GOLDEN_RATIO_32 = 0x9e3779b9 | 0;
const TWO_TO_THE_32 = 2 ** 32;

/** A seeded generator: a Weyl sequence through an avalanche mixer, which gives the same numbers on every machine. */
export class Random {
  private readonly state = new Int32Array(1);

  constructor(seed: number) {
    this.state[0] = seed;
    this.state[0] = this.int32();
  }

  int32(): number {
    this.state[0] += GOLDEN_RATIO_32;
    let bits = this.state[0];
    bits = Math.imul(bits ^ (bits >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return bits ^ (bits >>> 15);
  }

  /** From 0 up to, but not including, 1. */
  fraction(): number {
    return (this.int32() >>> 0) / TWO_TO_THE_32;
  }

  /** A whole number from 0 up to, but not including, `bound`. */
  below(bound: number): number {
    return (this.fraction() * bound) | 0;
  }
}
