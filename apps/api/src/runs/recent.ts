// Lets any number of clients poll the same thing at the cost of a few queries a second.
import { LRUCache } from "lru-cache";

/** A value younger than this is used as it is. */
const FRESH_MS = 100;
/** For this much longer, it is used while a new one loads. After that, the new one is waited for. */
const STALE_MS = 400;
const MOST_VALUES = 1000;

export function recent<Key extends NonNullable<unknown>, Value extends object>(
  load: (key: Key) => Promise<Value>,
): (key: Key) => Promise<Value> {
  const cache = new LRUCache<Key, Value>({
    max: MOST_VALUES,
    ttl: FRESH_MS,
    ignoreFetchAbort: true,
    fetchMethod: load,
  });
  return (key) => cache.forceFetch(key, { allowStale: cache.getRemainingTTL(key) > -STALE_MS });
}
