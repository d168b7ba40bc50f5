// The checker's memory. It frees nothing, since the backward pass needs every clause again.
import { outOfMemory } from "./host";

const PAGE_BITS = 16;
/** All but the last page that 32-bit addresses reach. */
const MAX_PAGES = 0xffff;

let firstFree = u64(__heap_base + 7) & ~7;

/** The address of this many bytes, which hold anything. It must be a multiple of four. */
export function claim(bytes: u64): usize {
  const address = usize(firstFree);
  firstFree += bytes;
  if (firstFree >> PAGE_BITS >= u64(memory.size())) addPages();
  return address;
}

function addPages(): void {
  const needed = (firstFree >> PAGE_BITS) + 1;
  if (needed > u64(MAX_PAGES) || memory.grow(min(2 * i32(needed), MAX_PAGES) - memory.size()) < 0) outOfMemory();
}

/** A view of memory as an array of numbers or references. No index is checked. */
@unmanaged
export class Row<T> {
  [key: number]: T;

  /** A copy of the first `length` items, with zeros after them up to `longer`. */
  extended(length: i32, longer: i32): Row<T> {
    return changetype<Row<T>>(extend(changetype<usize>(this), u64(length) * sizeof<T>(), u64(longer) * sizeof<T>()));
  }

  @inline @operator("[]") private read(at: i32): T {
    return load<T>(changetype<usize>(this) + (usize(at) << alignof<T>()));
  }

  @inline @operator("[]=") private write(at: i32, value: T): void {
    store<T>(changetype<usize>(this) + (usize(at) << alignof<T>()), value);
  }
}

export function noRow<T>(): Row<T> {
  return changetype<Row<T>>(0);
}

/** The address of a copy of these bytes, with zeros after them up to `longer`. */
export function extend(address: usize, bytes: u64, longer: u64): usize {
  const copy = claim((longer + 3) & ~3);
  memory.copy(copy, address, usize(bytes));
  memory.fill(copy + usize(bytes), 0, usize(longer - bytes));
  return copy;
}
