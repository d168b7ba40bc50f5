// How the solvers write a DRAT proof, as text. Every clause that they add follows by unit propagation from those before.
import type { ProofSink } from "@solveyard/solver";
import { DIGIT_ZERO, MAX_LITERAL_BYTES, NEWLINE, SPACE, writeLiteral } from "./decimal.ts";
import { signLiteral } from "./engine.ts";

const BUFFER_BYTES = 1 << 16;
const LETTER_D = 0x64;

/** Takes clauses of packed literals, which lie in `literals` from `start` up to `end`, and streams their text. */
export class ProofWriter {
  private readonly bytes = new Uint8Array(BUFFER_BYTES);
  private length = 0;

  constructor(private readonly sink: ProofSink) {}

  add(literals: ArrayLike<number>, start: number, end: number): void {
    for (let at = start; at < end; at++) {
      if (this.length + MAX_LITERAL_BYTES > BUFFER_BYTES) this.flush();
      this.length = writeLiteral(this.bytes, this.length, signLiteral(literals[at]), SPACE);
    }
    this.writePair(DIGIT_ZERO, NEWLINE);
  }

  delete(literals: ArrayLike<number>, start: number, end: number): void {
    this.writePair(LETTER_D, SPACE);
    this.add(literals, start, end);
  }

  /** Ends the proof with the empty clause. */
  conclude(): void {
    this.writePair(DIGIT_ZERO, NEWLINE);
    this.flush();
  }

  private writePair(first: number, second: number): void {
    if (this.length + 2 > BUFFER_BYTES) this.flush();
    this.bytes[this.length++] = first;
    this.bytes[this.length++] = second;
  }

  flush(): void {
    if (this.length === 0) return;
    this.sink.write(this.bytes.subarray(0, this.length));
    this.length = 0;
  }
}

/**
 * The proof of a backtracking search. When the open decisions lead to a conflict, the clause of their negations is a
 * lemma. Under the earlier decisions it forces the last one's other value, just as the search does next.
 */
export class TreeProof {
  /** The negations of the decisions whose other value is still to be tried. */
  private readonly path: number[] = [];
  /** For each lemma that is still in the proof, its size and its last literal. The literals before that are `path`'s. */
  private readonly sizes: number[] = [];
  private readonly lasts: number[] = [];

  constructor(private readonly writer: ProofWriter) {}

  decide(literal: number): void {
    this.path.push(literal ^ 1);
  }

  /** Takes back the last decision, which has failed. Its lemma subsumes those that were found under it. */
  refuteLast(): void {
    const { path, sizes, lasts, writer } = this;
    const size = path.length;
    writer.add(path, 0, size);
    while (sizes.length > 0 && sizes[sizes.length - 1] > size) {
      sizes.pop();
      path.push(lasts.pop() as number);
      writer.delete(path, 0, size + 1);
      path.pop();
    }
    sizes.push(size);
    lasts.push(path.pop() as number);
  }
}
