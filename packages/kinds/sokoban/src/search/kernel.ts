// Gives each matching and each survey a place in an instance of assembly/kernel.ts. An instance takes longer to set up than an
// easy level takes to solve, so one serves level after level. A place is given out again only when every search with a place in
// the instance is over. A full instance is replaced, and the garbage collector frees it with the last of its users.
import { type Budget, BudgetSpent, webAssemblyMemory } from "@solveyard/solver";
import { CODE } from "../generated/kernel-code.ts";

/** The memory of an instance that many places share. */
const SHARED_BYTES = 2 ** 21;
/** Addresses come back from WebAssembly as signed 32-bit numbers. */
const MOST_BYTES = 2 ** 31 - SHARED_BYTES;

/** What assembly/kernel.ts exports. A matching or a survey is known by its address. */
interface KernelCode extends Record<"ROWS" | "LENGTHS" | "ORDER" | "REPORT" | "FIRST_FREE", { value: number }> {
  bytesFor(targets: number, rows: number): number;
  setUp(matching: number, targets: number, rows: number): void;
  reset(matching: number, boxes: number, imaginary: number): void;
  solve(matching: number, count: number): number;
  pathLength(matching: number, row: number, freed: number, floor: number, step: number): number;
  surveyBytes(width: number, height: number, size: number, boxes: number): number;
  setUpSurvey(survey: number, width: number, height: number, size: number, boxes: number): void;
  setSquares(survey: number, set: number, count: number): void;
  take(survey: number, player: number): number;
  listMoves(survey: number, pull: number, square: number, steps: number, isFar: number): number;
  findForcedPushes(survey: number, goalsMustFill: number): number;
  countCorrals(survey: number): number;
  countShutOut(survey: number): number;
}

/** The places of the figures in a kernel's report. */
export const EFFORT = 0;
export const HIGHEST_PRICE = 1;

let compiled: WebAssembly.Module | undefined;

export class Kernel {
  readonly code: KernelCode;
  readonly buffer: ArrayBuffer;
  /** All of the memory. */
  readonly words: Int32Array;
  /** Where a call reads its rows or squares. */
  readonly rows: Int16Array;
  /** Scratch space by target, which any call may overwrite. */
  readonly lengths: Int32Array;
  readonly order: Int32Array;
  /** The effort of the last call, and the highest price that it has set. */
  readonly report: Int32Array;
  /** The address of the first place. */
  readonly start: number;
  private firstFree: number;
  private users: Budget[] = [];

  constructor(bytes: number) {
    // The memory never grows. That would detach its buffer, after which V8 checks every typed array in the process for it.
    const memory = webAssemblyMemory(bytes);
    compiled ??= new WebAssembly.Module(Uint8Array.from(CODE));
    this.code = new WebAssembly.Instance(compiled, { env: { memory } }).exports as unknown as KernelCode;
    this.buffer = memory.buffer;
    this.words = new Int32Array(this.buffer);
    this.rows = new Int16Array(this.buffer, this.code.ROWS.value);
    this.lengths = new Int32Array(this.buffer, this.code.LENGTHS.value);
    this.order = new Int32Array(this.buffer, this.code.ORDER.value);
    this.report = new Int32Array(this.buffer, this.code.REPORT.value, 2);
    this.start = this.code.FIRST_FREE.value;
    this.firstFree = this.start;
  }

  /** The address of this many bytes of zeros, or null if there is no room for them. */
  take(bytes: number, budget: Budget): number | null {
    if (this.users.every((user) => user.isOver)) {
      this.words.fill(0, this.start >> 2, this.firstFree >> 2);
      this.firstFree = this.start;
      this.users = [];
    }
    const address = this.firstFree;
    if (address + bytes > this.buffer.byteLength) return null;
    if (this.users.at(-1) !== budget) this.users.push(budget);
    this.firstFree += bytes;
    return address;
  }
}

let shared: Kernel | undefined;

/** Takes memory that is all zeros, and counts it in the budget. */
export function place(bytesOf: (code: KernelCode) => number, budget: Budget): { kernel: Kernel; address: number } {
  shared ??= new Kernel(SHARED_BYTES);
  const bytes = bytesOf(shared.code);
  if (bytes > MOST_BYTES) throw new BudgetSpent("memory");
  budget.holdTable(bytes);
  // A large place has an instance to itself, so that its memory does not outlive its level.
  let kernel = shared.start + bytes > SHARED_BYTES ? new Kernel(shared.start + bytes) : shared;
  let address = kernel.take(bytes, budget);
  while (address === null) {
    kernel = shared = new Kernel(SHARED_BYTES);
    address = kernel.take(bytes, budget);
  }
  return { kernel, address };
}
