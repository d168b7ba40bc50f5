// The shared memory through which the threads of one search post letters to each other, one at each mark.
/// <reference lib="es2024.sharedmemory" />

/**
 * A thread reads the letters of this many marks ago. So it waits only for a thread that is further behind than that, and
 * not whenever another grows a table or collects garbage.
 */
export const MARKS_IN_FLIGHT = 4;

/**
 * Whoever posts letter `n` has read everybody's letter `n - 1 - MARKS_IN_FLIGHT`, whose writers had then read all letters up
 * to `n - SLOTS`. So a ring of this many slots never loses a letter that somebody is still to read.
 */
const SLOTS = 2 * MARKS_IN_FLIGHT + 2;

/** A slot takes only the memory that its longest letter has needed. */
const MAX_LETTER_BYTES = 256 * 2 ** 20;
const WORD_BYTES = Int32Array.BYTES_PER_ELEMENT;

/** A thread's state is twice the number of letters that it has posted, plus this once it has left the search. */
const LEFT = 1;
const WAIT_MS = 50;

/** It can be sent to a thread, and serves one search after another. */
export interface SharedMemory {
  states: Int32Array;
  /** By thread. */
  slots: SharedArrayBuffer[][];
}

export function sharedMemoryFor(threads: number): SharedMemory {
  const slot = (): SharedArrayBuffer => new SharedArrayBuffer(0, { maxByteLength: MAX_LETTER_BYTES });
  return {
    states: new Int32Array(new SharedArrayBuffer(threads * WORD_BYTES)),
    slots: Array.from({ length: threads }, () => Array.from({ length: SLOTS }, slot)),
  };
}

/** One thread's view of the shared memory. A letter is a list of byte strings, and each is stored after its length. */
export class Mailboxes {
  readonly count: number;
  posted = 0;

  /** `whileWaiting` is called now and then during a wait, and may throw to end it. */
  constructor(
    private readonly memory: SharedMemory,
    readonly index: number,
    private readonly whileWaiting: () => void,
  ) {
    this.count = memory.slots.length;
  }

  post(parts: readonly Uint8Array[]): void {
    const slot = this.memory.slots[this.index][this.posted % SLOTS];
    const bytes = parts.reduce((total, part) => total + WORD_BYTES + part.length, 0);
    if (bytes > MAX_LETTER_BYTES) throw new Error(`a thread sent ${bytes} bytes at one mark, which is too many`);
    if (bytes > slot.byteLength) slot.grow(bytes);
    let offset = 0;
    for (const part of parts) {
      new DataView(slot).setUint32(offset, part.length);
      new Uint8Array(slot, offset + WORD_BYTES, part.length).set(part);
      offset += WORD_BYTES + part.length;
    }
    this.announce(++this.posted * 2);
  }

  /** Waits for a letter, and copies its first `parts`. Null if its writer left before that mark. */
  read(writer: number, mark: number, parts: number): Uint8Array[] | null {
    if (this.waitFor(writer, mark) >> 1 <= mark) return null;
    const slot = this.memory.slots[writer][mark % SLOTS];
    let offset = 0;
    return Array.from({ length: parts }, () => {
      const length = new DataView(slot).getUint32(offset);
      offset += WORD_BYTES + length;
      return new Uint8Array(slot, offset - length, length).slice();
    });
  }

  /** After this the thread must not touch the memory, which may already serve the next search. */
  leave(): void {
    this.announce(this.posted * 2 + LEFT);
  }

  hasLeft(thread: number): boolean {
    return (Atomics.load(this.memory.states, thread) & LEFT) !== 0;
  }

  /** Leaves, waits until all the others have too, and readies the memory for the next search. */
  close(): void {
    this.leave();
    for (let thread = 0; thread < this.count; thread++) this.waitFor(thread, Infinity);
    this.memory.states.fill(0);
  }

  private announce(state: number): void {
    Atomics.store(this.memory.states, this.index, state);
    Atomics.notify(this.memory.states, this.index);
  }

  /** Gives the writer's state, once it has posted the letter of this mark or has left. */
  private waitFor(writer: number, mark: number): number {
    for (;;) {
      const state = Atomics.load(this.memory.states, writer);
      if (state >> 1 > mark || state & LEFT) return state;
      if (Atomics.wait(this.memory.states, writer, state, WAIT_MS) === "timed-out") this.whileWaiting();
    }
  }
}
