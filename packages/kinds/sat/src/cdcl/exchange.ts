// One engine's side of a search on several threads. It collects the clauses that the engine shares, and at each mark of
// counted effort swaps them for those of the others. assembly/solver/search/sharing.ts chooses and uses them.
//
// All threads write one proof, in which each deletes what it no longer needs. A checker counts the copies of a clause, so
// the sender adds one for each receiver.
import type { Budget, Threads } from "@solveyard/solver";
import type { ProofWriter } from "../proof.ts";

/** In units of the budget's work. The other threads start at the first mark, which an easy formula does not reach. */
const FIRST_MARK = 50_000;
const MARK_INTERVAL = 8000;
/** In a message, each clause is its glue, its size and its packed literals. */
const HEADER_WORDS = 2;

export class Exchange {
  private workUntilMark = FIRST_MARK;
  private outgoing: number[] = [];
  private readonly incoming: Int32Array[] = [];
  /** How much of the first incoming message the engine has taken. */
  private taken = 0;

  constructor(
    private readonly threads: Threads,
    private readonly budget: Budget,
    private readonly proof: ProofWriter | null,
  ) {}

  work(units: number): void {
    this.workUntilMark -= units;
    if (this.workUntilMark > 0) return;
    this.workUntilMark = MARK_INTERVAL;
    this.proof?.flush();
    for (const message of this.threads.exchange(Int32Array.from(this.outgoing))) {
      this.budget.hold(message.byteLength);
      this.incoming.push(message);
    }
    this.outgoing = [];
  }

  /** The clause is `size` of the words, from `start`. */
  share(words: Int32Array, start: number, size: number, glue: number): void {
    this.outgoing.push(glue, size);
    for (let at = start; at < start + size; at++) this.outgoing.push(words[at]);
    // No thread deletes a unit.
    const copies = size === 1 ? 1 : this.threads.count - 1;
    for (let copy = 0; copy < copies; copy++) this.proof?.add(words, start, start + size);
  }

  /** Copies the next clause to `start`, as a message holds it. False if there is none. */
  receive(words: Int32Array, start: number): boolean {
    const [message] = this.incoming;
    if (message === undefined) return false;
    const end = this.taken + HEADER_WORDS + message[this.taken + 1];
    for (let to = start; this.taken < end; ) words[to++] = message[this.taken++];
    if (end === message.length) {
      this.budget.release(message.byteLength);
      this.incoming.shift();
      this.taken = 0;
    }
    return true;
  }
}
