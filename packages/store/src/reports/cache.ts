// Keeps recent reports in memory. An ended run never changes, so a report on it stays true until it is pushed out.
import { hasEnded, type Run, type Trust } from "@solveyard/contracts";
import { LRUCache } from "lru-cache";
import pLimit from "p-limit";

/** A report on a live run is reused for this many times as long as it took, so polling cannot keep the store busy. */
const REUSE_FACTOR = 4;

/** Work that needs more memory than this is done one at a time. */
const LARGE_BYTES = 5 * 1024 * 1024;

interface Order<Value> {
  live: boolean;
  workBytes: number;
  make(): Promise<Value>;
}

export class ReportCache<Value extends object> {
  private readonly cache: LRUCache<string, Value, Order<Value>>;
  private readonly oneAtATime = pLimit(1);

  /** A report that is larger than `maxBytes` is kept too, alone. */
  constructor(maxBytes: number, bytesOf: (value: Value) => number) {
    this.cache = new LRUCache({
      maxSize: maxBytes,
      sizeCalculation: (value) => Math.min(maxBytes, Math.ceil(bytesOf(value))),
      // A report that is pushed out while it is being made must still reach those who wait for it.
      ignoreFetchAbort: true,
      fetchMethod: (_key, _stale, { context, options }) => {
        const timed = async (): Promise<Value> => {
          const started = performance.now();
          const value = await context.make();
          options.ttl = context.live ? Math.ceil(REUSE_FACTOR * (performance.now() - started)) : 0;
          return value;
        };
        return context.workBytes > LARGE_BYTES ? this.oneAtATime(timed) : timed();
      },
    });
  }

  /** Callers that want the same report at once share the work. `workBytes` is about what making it takes. */
  get(runs: readonly Run[], workBytes: number, make: () => Promise<Value>, trust: Trust = {}): Promise<Value> {
    // Restoring a backup can give an id to another run.
    const key = runs.map((run) => `${run.id} ${run.createdAt} ${run.state}`).join();
    return this.cache.forceFetch(trust.trustClaims ? `${key} trusted` : key, {
      context: { live: !runs.every(hasEnded), workBytes, make },
    });
  }
}
