// Starts the compiled programs of the folder `assembly`. It knows nothing of formulas.
import { webAssemblyMemory } from "@solveyard/solver";

/**
 * Pages cost nothing until they are used, and most formulas never need more than these. That matters because growing
 * detaches the memory's buffer, after which V8 checks every typed array in the process for that.
 */
const FIRST_BYTES = 32 * 2 ** 20;

export interface Running<Exports> {
  exports: Exports;
  memory: WebAssembly.Memory;
  /** Call once, after the last use of the exports. */
  stop(): void;
}

/**
 * Each run is a new instance, whose variables start afresh. A memory takes longer to make than a small formula takes to
 * solve, so the next run gets the last one's, with its content. One that has grown is left to the garbage collector.
 */
export class Program<Exports> {
  private compiled: WebAssembly.Module | undefined;
  private idle: WebAssembly.Memory | undefined;

  constructor(private readonly code: readonly number[]) {}

  /** `host` has the functions that the program's host.ts declares. */
  start(host: WebAssembly.ModuleImports): Running<Exports> {
    this.compiled ??= new WebAssembly.Module(Uint8Array.from(this.code));
    const memory = this.idle ?? webAssemblyMemory(FIRST_BYTES);
    this.idle = undefined;
    const { exports } = new WebAssembly.Instance(this.compiled, { env: { memory }, host });
    const stop = (): void => {
      if (memory.buffer.byteLength === FIRST_BYTES) this.idle = memory;
    };
    return { exports: exports as Exports, memory, stop };
  }
}
