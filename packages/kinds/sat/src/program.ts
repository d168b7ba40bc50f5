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

/** The functions that a program's host.ts declares. None has more than three parameters. */
type Host = Record<string, (first: number, second: number, third: number) => unknown>;

/** An instance of a program, whose calls go to whichever host it serves at the time. */
class Instance {
  readonly memory = webAssemblyMemory(FIRST_BYTES);
  readonly exports: { restart(): void };

  constructor(
    compiled: WebAssembly.Module,
    public host: Host,
  ) {
    const relays: Host = {};
    for (const name of Object.keys(host))
      relays[name] = (first, second, third) => this.host[name](first, second, third);
    const { exports } = new WebAssembly.Instance(compiled, { env: { memory: this.memory }, host: relays });
    this.exports = exports as Instance["exports"];
  }
}

/**
 * An instance takes longer to make than a small formula takes to solve, so the next run restarts the last one's (see
 * assembly/restart.mjs). One whose memory has grown is left to the garbage collector.
 */
export class Program<Exports> {
  private compiled: WebAssembly.Module | undefined;
  private idle: Instance | undefined;

  constructor(private readonly code: readonly number[]) {}

  start(host: Host): Running<Exports> {
    const instance = this.instanceFor(host);
    const { exports, memory } = instance;
    const stop = (): void => {
      // The host holds on to its search's formula and proof.
      instance.host = {};
      if (memory.buffer.byteLength === FIRST_BYTES) this.idle = instance;
    };
    return { exports: exports as Exports, memory, stop };
  }

  private instanceFor(host: Host): Instance {
    const { idle } = this;
    this.idle = undefined;
    this.compiled ??= new WebAssembly.Module(Uint8Array.from(this.code));
    if (idle === undefined) return new Instance(this.compiled, host);
    idle.host = host;
    idle.exports.restart();
    return idle;
  }
}
