// A matching whose `solve` runs in WebAssembly with SIMD. It gives the same answers as the plain one, with the same effort.
// Both exist because this one needs a memory of its own, which takes longer to set up than an easy level takes to solve.
import { MATCHING_CODE } from "../generated/matching-code.ts";
import type { Effort } from "./effort.ts";
import { Matching } from "./matching.ts";

/** With fewer targets, the plain matching is as quick. */
const FEWEST_TARGETS = 12;
/** The kernel has room for this many. */
const MOST_TARGETS = 1024;

const PAGE_BYTES = 65_536;
/** What the kernel keeps for each row besides its costs. All its other tables fit in a page. */
const BYTES_PER_ROW = 5;

/** What assembly/matching.ts exports. */
interface Kernel extends Record<"PRICES" | "HOLDERS" | "ROWS" | "TARGET_OF", { value: number }> {
  setUp(targets: number, rows: number): number;
  solve(count: number): number;
  effortSpent(): number;
  priceReached(): number;
}

let compiled: WebAssembly.Module | undefined;
let isAvailable = true;

export class SimdMatching extends Matching {
  private readonly kernel: Kernel;
  private readonly rows: Int16Array;

  /** It works on a copy of the costs, which takes their place in the budget. */
  constructor(costs: Int32Array, size: number, effort: Effort) {
    compiled ??= new WebAssembly.Module(Uint8Array.from(MATCHING_CODE));
    // The memory never grows. That would detach its buffer, after which V8 checks every typed array in the process for it.
    const bytes = costs.byteLength + (costs.length / size) * BYTES_PER_ROW;
    const memory = new WebAssembly.Memory({ initial: Math.ceil(bytes / PAGE_BYTES) + 1 });
    const kernel = new WebAssembly.Instance(compiled, { env: { memory } }).exports as unknown as Kernel;
    const costsAt = kernel.setUp(size, costs.length / size);
    const { buffer } = memory;
    super(new Int32Array(buffer, costsAt, costs.length), size, effort, 1, {
      prices: new Int32Array(buffer, kernel.PRICES.value, size),
      holders: new Int32Array(buffer, kernel.HOLDERS.value, size),
      targetOf: new Int32Array(buffer, kernel.TARGET_OF.value, costs.length / size),
    });
    this.costs.set(costs);
    this.kernel = kernel;
    this.rows = new Int16Array(buffer, kernel.ROWS.value, size);
  }

  protected override rematch(rows: Int16Array, count: number): number {
    const { kernel } = this;
    this.rows.set(rows);
    const cost = kernel.solve(count);
    this.effort.add(kernel.effortSpent());
    this.notePrice(kernel.priceReached());
    return cost;
  }
}

/** The quicker kind of matching for this many targets. */
export function quickMatching(costs: Int32Array, size: number, effort: Effort): Matching {
  try {
    if (isAvailable && size >= FEWEST_TARGETS && size <= MOST_TARGETS) return new SimdMatching(costs, size, effort);
  } catch {
    // V8 reserves gigabytes of addresses for each memory, which `ulimit -v` may forbid, and an old processor has no SIMD.
    isAvailable = false;
  }
  return new Matching(costs, size, effort);
}
