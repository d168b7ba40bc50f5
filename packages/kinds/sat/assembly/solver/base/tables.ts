// The containers. An `@unmanaged` object is only an address, and its `@inline` members compile to plain loads and stores.
// No index is checked.
import { allocate, free, reallocate } from "./memory";

/** A zeroed object of an `@unmanaged` class. */
export function create<T>(): T {
  return changetype<T>(reallocate(0, offsetof<T>()));
}

/** An array that does not know its length. */
@unmanaged
export class Table<T> {
  [key: number]: T;

  /** A table of no items, which takes no memory until it is `resized`. */
  @inline static empty<T>(): Table<T> {
    return changetype<Table<T>>(0);
  }

  static zeroed<T>(length: i32): Table<T> {
    return Table.empty<T>().resized(length);
  }

  /** Takes the place of this table. New items are zero. */
  resized(length: i32): Table<T> {
    return changetype<Table<T>>(reallocate(changetype<usize>(this), u64(length) * sizeof<T>()));
  }

  free(): void {
    free(changetype<usize>(this));
  }

  clear(length: i32): void {
    memory.fill(changetype<usize>(this), 0, usize(length) * sizeof<T>());
  }

  /** A view of the items from this one on. */
  @inline from(index: i32): Table<T> {
    return changetype<Table<T>>(changetype<usize>(this) + usize(index) * sizeof<T>());
  }

  @inline @operator("[]") private get(index: i32): T {
    return load<T>(changetype<usize>(this.from(index)));
  }

  @inline @operator("[]=") private set(index: i32, item: T): void {
    store<T>(changetype<usize>(this.from(index)), item);
  }
}

/** A table whose items are objects of an `@unmanaged` class, side by side. */
@unmanaged
export class Records<T> {
  [key: number]: T;

  @inline static empty<T>(): Records<T> {
    return changetype<Records<T>>(0);
  }

  resized(length: i32): Records<T> {
    return changetype<Records<T>>(reallocate(changetype<usize>(this), u64(length) * offsetof<T>()));
  }

  @inline @operator("[]") private get(index: i32): T {
    return changetype<T>(changetype<usize>(this) + usize(index) * offsetof<T>());
  }
}

const FIRST_CAPACITY = 16;

/** A table that grows at its end. Make one with `create`. */
@unmanaged
export class Stack<T> {
  [key: number]: T;
  items: Table<T>;
  size: i32;
  capacity: i32;

  @inline push(item: T): void {
    if (this.size === this.capacity) this.reserve(this.size + (this.size >> 1) + FIRST_CAPACITY);
    this.items[this.size] = item;
    this.size++;
  }

  @inline pop(): T {
    this.size--;
    return this.items[this.size];
  }

  reserve(capacity: i32): void {
    if (capacity <= this.capacity) return;
    this.items = this.items.resized(capacity);
    this.capacity = capacity;
  }

  @inline @operator("[]") private get(index: i32): T {
    return this.items[index];
  }

  @inline @operator("[]=") private set(index: i32, item: T): void {
    this.items[index] = item;
  }
}

const MIN_CHUNK_BYTES: usize = 1024;
/** A new chunk adds this part to its arena. */
const CHUNK_DIVISOR: usize = 8;

/** Memory for many small things that are all freed at once. It grows by chunks, so nothing in it ever moves. */
@unmanaged
export class Arena {
  /** Each chunk starts with the address of the one before. */
  private lastChunk: usize;
  private next: usize;
  private left: usize;
  private total: usize;

  @inline take(bytes: usize): usize {
    if (bytes > this.left) this.addChunk(bytes);
    this.next += bytes;
    this.left -= bytes;
    return this.next - bytes;
  }

  clear(): void {
    for (let chunk = this.lastChunk; chunk !== 0; chunk = load<usize>(chunk)) free(chunk);
    memory.fill(changetype<usize>(this), 0, offsetof<Arena>());
  }

  private addChunk(atLeast: usize): void {
    const bytes = max(atLeast, MIN_CHUNK_BYTES + this.total / CHUNK_DIVISOR);
    const chunk = allocate(u64(bytes) + sizeof<u64>());
    store<usize>(chunk, this.lastChunk);
    this.lastChunk = chunk;
    this.next = chunk + sizeof<u64>();
    this.left = bytes;
    this.total += bytes;
  }
}
