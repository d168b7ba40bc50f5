// The memory of the solvers that run as WebAssembly.

const PAGE_BYTES = 65_536;

/** A memory of at least this size. */
export function webAssemblyMemory(bytes: number): WebAssembly.Memory {
  try {
    return new WebAssembly.Memory({ initial: Math.ceil(bytes / PAGE_BYTES) });
  } catch (cause) {
    // V8 reserves gigabytes of addresses for each memory, unless it is told to check every access instead.
    const step = "Under `ulimit -v`, set NODE_OPTIONS=--disable-wasm-trap-handler";
    throw new Error(`this solver or checker needs WebAssembly, which cannot start here. ${step}`, { cause });
  }
}
