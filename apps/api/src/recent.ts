/** A value younger than this is used as it is. */
const FRESH_MS = 100;

/** One younger than this is used while a new one loads. Anything older is waited for. */
const USABLE_MS = 500;

interface Slot<Value> {
  value?: Value;
  loadedAt: number;
  loading?: Promise<Value> | undefined;
}

/** Lets any number of clients poll the same thing at the cost of a few queries a second. */
export class Recent<Key, Value> {
  private readonly slots = new Map<Key, Slot<Value>>();

  constructor(private readonly load: (key: Key) => Promise<Value>) {}

  get(key: Key): Value | Promise<Value> {
    const slot = this.slots.get(key) ?? { loadedAt: -Infinity };
    const age = performance.now() - slot.loadedAt;
    if (age < FRESH_MS) return slot.value as Value;
    this.slots.set(key, slot);
    slot.loading ??= this.refresh(key, slot);
    return age < USABLE_MS ? (slot.value as Value) : slot.loading;
  }

  /** Call after a change, so that whoever made it sees it. */
  clear(): void {
    this.slots.clear();
  }

  private refresh(key: Key, slot: Slot<Value>): Promise<Value> {
    const loading = this.load(key);
    loading.then(
      (value) => Object.assign(slot, { value, loadedAt: performance.now(), loading: undefined }),
      () => this.slots.delete(key),
    );
    this.evict();
    return loading;
  }

  private evict(): void {
    const now = performance.now();
    for (const [key, slot] of this.slots)
      if (!slot.loading && now - slot.loadedAt > USABLE_MS && slot.value) this.slots.delete(key);
  }
}
