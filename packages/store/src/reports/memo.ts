import { hasEnded, type Run } from "@solveyard/contracts";

/** A report on a live run is reused for this many times as long as it took, so polling cannot keep the store busy. */
const REUSE_FACTOR = 4;

/** Reports that need more than this share of the memory are made one at a time. */
const LARGE_SHARE = 0.05;

interface Entry<Value> {
  progress: string;
  bytes: number;
  reuseUntil: number;
  value: Promise<Value>;
}

/** Keeps recent reports within a number of bytes. An ended run never changes, so a report on it stays true. */
export class Memo<Value> {
  /** The least recently used comes first. */
  private readonly entries = new Map<string, Entry<Value>>();
  private largeWork: Promise<unknown> = Promise.resolve();

  constructor(private readonly maxBytes: number) {}

  /** Callers that want the same report at once share the work. The newest report stays even if it is too large. */
  get(
    runs: Pick<Run, "id" | "createdAt" | "state" | "done">[],
    bytes: number,
    make: () => Promise<Value>,
  ): Promise<Value> {
    // A restore can give an id to another run.
    const key = runs.map((run) => `${run.id} ${run.createdAt}`).join();
    const progress = runs.map((run) => `${run.state} ${run.done}`).join();
    const known = this.entries.get(key);
    const usable = known && (known.progress === progress || (!runs.every(hasEnded) && Date.now() < known.reuseUntil));
    const entry = usable ? known : this.start(key, progress, bytes, make);
    this.entries.delete(key);
    this.makeRoom(entry.bytes);
    this.entries.set(key, entry);
    return entry.value;
  }

  private start(key: string, progress: string, bytes: number, make: () => Promise<Value>): Entry<Value> {
    const timed = async (): Promise<Value> => {
      const started = Date.now();
      const value = await make();
      entry.reuseUntil = Date.now() + REUSE_FACTOR * (Date.now() - started);
      return value;
    };
    const large = bytes > this.maxBytes * LARGE_SHARE;
    const entry: Entry<Value> = {
      progress,
      bytes,
      reuseUntil: Infinity,
      value: large ? this.largeWork.then(timed) : timed(),
    };
    const settled = entry.value.then(
      () => {},
      () => void (this.entries.get(key) === entry && this.entries.delete(key)),
    );
    if (large) this.largeWork = settled;
    return entry;
  }

  private makeRoom(bytes: number): void {
    let held = [...this.entries.values()].reduce((sum, entry) => sum + entry.bytes, bytes);
    for (const [key, entry] of this.entries) {
      if (held <= this.maxBytes) return;
      this.entries.delete(key);
      held -= entry.bytes;
    }
  }
}
