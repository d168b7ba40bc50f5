// Reads the steps of a DRAT or LRAT proof from its bytes, as text or binary.
//
// In text, a step is signed numbers and a closing 0, with `d` before them if it deletes the clause. In binary, it is
// the byte `a` or `d`, the literals, and a zero byte. A literal there is 2v for variable v and 2v + 1 for its negation,
// in groups of seven bits, the lowest first, with the top bit set in every byte but the last.
//
// LRAT puts the clause's id before its literals, and hints with their own 0 after them. A listener gets the two parts
// as two steps. A deletion lists ids, and in text it has an id before its `d`.

import type { ProofCheck } from "@solveyard/solver";

/** Says that a proof is invalid, and why. `judgeProof` turns it into its verdict. */
export class ProofFault extends Error {}

export interface StepListener {
  /** Takes the next literal of the current step, as a signed variable number. */
  literal(signed: number): void;
  /** Ends a step. `line` is 0 in a binary proof. Returns false if no more steps are needed. */
  endStep(deletes: boolean, line: number): boolean;
}

const [TAB, NEWLINE, RETURN, SPACE, MINUS, ZERO, NINE, ADD, COMMENT, DELETE, STATUS, OPTION, PERCENT] = [
  ..."\t\n\r -09acdso%",
].map((character) => character.charCodeAt(0));
/** Stands for the mark of the hints in binary LRAT, which have none. */
const HINTS = -1;
const MORE_BITS = 0x80;
const MAX_VARIABLE = 2 ** 31 - 1;
const BYTE_ORDER_MARK = [0xef, 0xbb, 0xbf];

class TextSteps {
  private line = 1;
  private deletes = false;
  private inStep = false;
  private inComment = false;
  /** The number that is being read: its sign, or 0 between numbers, and its digits so far, or -1 if it has none. */
  private sign = 0;
  private value = -1;

  constructor(
    private readonly listener: StepListener,
    private readonly isLrat: boolean,
  ) {}

  /** Returns false once the listener has had enough. */
  read(bytes: Uint8Array): boolean {
    for (let at = 0; at < bytes.length; at++) {
      const byte = bytes[at];
      if (this.inComment && byte !== NEWLINE) continue;
      if (byte >= ZERO && byte <= NINE) {
        const value = 10 * Math.max(this.value, 0) + byte - ZERO;
        if (value > MAX_VARIABLE) throw this.fault(`a variable is past ${MAX_VARIABLE}`);
        this.value = value;
        this.sign ||= 1;
      } else if (byte === SPACE || byte === NEWLINE || byte === RETURN || byte === TAB) {
        if (this.sign !== 0 && !this.endNumber()) return false;
        if (byte === NEWLINE) this.line++;
        this.inComment = false;
      } else {
        this.readMark(byte);
      }
    }
    return true;
  }

  finish(): void {
    if (this.sign !== 0 && !this.endNumber()) return;
    if (this.inStep) throw this.fault("the proof ends inside a step, which has no closing 0");
  }

  /** Solvers that write the proof to their output put `c` lines and an `s` line among its steps. Glucose starts with an `o` line. */
  private readMark(byte: number): void {
    if (this.sign === 0 && byte === MINUS) this.sign = -1;
    else if (this.sign === 0 && [COMMENT, STATUS, OPTION, PERCENT].includes(byte)) this.inComment = true;
    else if (this.sign === 0 && byte === DELETE && this.inStep === this.isLrat) this.deletes = this.inStep = true;
    else throw this.fault(`expected a literal, "d" or a comment, not ${JSON.stringify(String.fromCharCode(byte))}`);
  }

  private endNumber(): boolean {
    const { sign, value, deletes } = this;
    if (value < 0 || (value === 0 && sign < 0)) throw this.fault('a "-" has no variable after it');
    this.sign = 0;
    this.value = -1;
    this.inStep = value !== 0;
    if (value === 0) {
      this.deletes = false;
      return this.listener.endStep(deletes, this.line);
    }
    this.listener.literal(sign * value);
    return true;
  }

  private fault(cause: string): ProofFault {
    return new ProofFault(`line ${this.line}: ${cause}`);
  }
}

class BinarySteps {
  private step = 1;
  /** The current step's first byte, or 0 between steps. */
  private mark = 0;
  /** The bits of the current literal so far, and the weight of its next group. */
  private value = 0;
  private weight = 1;

  constructor(
    private readonly listener: StepListener,
    private readonly isLrat: boolean,
  ) {}

  /** Returns false once the listener has had enough. */
  read(bytes: Uint8Array): boolean {
    for (let at = 0; at < bytes.length; at++) {
      const byte = bytes[at];
      if (this.mark === 0) {
        if (byte !== ADD && byte !== DELETE) throw this.fault(`it starts with the byte ${byte}, not with "a" or "d"`);
        this.mark = byte;
      } else if (byte === 0 && this.weight === 1) {
        const deletes = this.mark === DELETE;
        this.mark = this.isLrat && this.mark === ADD ? HINTS : 0;
        if (this.mark === 0) this.step++;
        if (!this.listener.endStep(deletes, 0)) return false;
      } else {
        this.readGroup(byte);
      }
    }
    return true;
  }

  finish(): void {
    if (this.mark !== 0) throw this.fault("the proof ends inside it");
  }

  private readGroup(byte: number): void {
    if (this.weight > MAX_VARIABLE) throw this.fault(`a variable is past ${MAX_VARIABLE}`);
    this.value += (byte & ~MORE_BITS) * this.weight;
    this.weight *= MORE_BITS;
    if (byte >= MORE_BITS) return;
    const variable = Math.floor(this.value / 2);
    if (variable === 0 || variable > MAX_VARIABLE) throw this.fault(`${variable} is no variable's number`);
    this.listener.literal(this.value & 1 ? -variable : variable);
    this.value = 0;
    this.weight = 1;
  }

  private fault(cause: string): ProofFault {
    return new ProofFault(`step ${this.step} of the binary proof: ${cause}`);
  }
}

/** The notation is told from this many of the first bytes. */
const HEAD_BYTES = 1 << 16;

/** The same bytes, with the first `HEAD_BYTES` or more in one chunk. The source may reuse its arrays. */
function* withWholeHead(proof: Iterable<Uint8Array>): Iterable<Uint8Array> {
  let head: Uint8Array | null = new Uint8Array(0);
  for (const chunk of proof) {
    if (head === null) {
      yield chunk;
      continue;
    }
    const joined: Uint8Array = new Uint8Array(head.length + chunk.length);
    joined.set(head);
    joined.set(chunk, head.length);
    head = joined.length < HEAD_BYTES ? joined : null;
    if (head === null) yield joined;
  }
  if (head !== null) yield head;
}

/** A text proof never starts with `a`, and has no zero byte, with which every binary step ends. */
function isBinary(head: Uint8Array): boolean {
  return head[0] === ADD || (head[0] === DELETE && head.includes(0));
}

/** Binary DRAT has a mark after every zero byte. In LRAT, hints follow the first zero of an addition instead. */
function isBinaryLrat(head: Uint8Array, clauseCount: number): boolean {
  // The id of a lemma lies past those of the formula.
  if (head[0] === ADD && head[1] < MORE_BITS && head[1] <= clauseCount) return false;
  let [fitsDrat, areHints] = [true, false];
  for (let at = 0; at < head.length; at = head.indexOf(0, at) + 1 || head.length) {
    const isMark = head[at] === ADD || head[at] === DELETE;
    if (!isMark && !areHints) return false;
    fitsDrat &&= isMark;
    areHints = !areHints && head[at] === ADD;
  }
  return !fitsDrat;
}

/** The first step of LRAT is a deletion with an id, or has two closing zeros and an id past the formula's. */
function isTextLrat(head: Uint8Array, clauseCount: number): boolean {
  const text = new TextDecoder().decode(head.subarray(0, HEAD_BYTES));
  if (/^o +\d/.test(text)) throw new ProofFault("the proof is in FRAT, which is not read; give DRAT or LRAT");
  if (text.startsWith("pseudo-Boolean")) throw new ProofFault("the proof is for VeriPB; give DRAT or LRAT");
  const words = /^[ \t]*[-\dd].*/m.exec(text)?.[0].trim().split(/\s+/) ?? [];
  return words[1] === "d" || (Number(words[0]) > clauseCount && words.slice(1, -1).includes("0"));
}

/** Tells DRAT from LRAT, and hands the proof to `check`, which throws a `ProofFault` unless it is valid. */
export function judgeProof(
  proof: Iterable<Uint8Array>,
  clauseCount: number,
  check: (whole: Iterable<Uint8Array>, isLrat: boolean) => void,
): ProofCheck {
  const chunks = withWholeHead(proof)[Symbol.iterator]();
  try {
    const head: Uint8Array = chunks.next().value ?? new Uint8Array(0);
    function* whole(): Iterable<Uint8Array> {
      yield head;
      yield* { [Symbol.iterator]: () => chunks };
    }
    check(whole(), isBinary(head) ? isBinaryLrat(head, clauseCount) : isTextLrat(head, clauseCount));
    return { valid: true, message: null };
  } catch (error) {
    if (error instanceof ProofFault) return { valid: false, message: error.message };
    if (error instanceof RangeError)
      return { valid: false, message: "the proof is too large for the checker's memory" };
    throw error;
  } finally {
    chunks.return?.();
  }
}

/** Throws a `ProofFault` where the bytes are no proof. */
export function readSteps(proof: Iterable<Uint8Array>, listener: StepListener, isLrat = false): void {
  let reader: TextSteps | BinarySteps | null = null;
  for (const chunk of withWholeHead(proof)) {
    const hasMark = reader === null && BYTE_ORDER_MARK.every((byte, at) => chunk[at] === byte);
    reader ??= isBinary(chunk) ? new BinarySteps(listener, isLrat) : new TextSteps(listener, isLrat);
    if (!reader.read(hasMark ? chunk.subarray(BYTE_ORDER_MARK.length) : chunk)) return;
  }
  reader?.finish();
}
