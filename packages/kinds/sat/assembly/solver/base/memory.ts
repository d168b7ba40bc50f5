// Hands out the engine's memory in blocks. There are a few hundred at most, so the first free one that fits is found by
// walking through them. The budget is charged for all memory up to the last block's end, gaps included.
import { hold, outOfMemory } from "./host";

const PAGE_BYTES: u64 = 1 << 16;
/** Addresses have 32 bits. */
const MAX_BYTES: u64 = (1 << 32) - PAGE_BYTES;
const ALIGNMENT: usize = 8;
const HEADER_BYTES: usize = 8;

/** The header before each block's content. */
@unmanaged
class Block {
  /** With the header. */
  bytes: usize;
  isFree: bool;

  @inline get next(): Block {
    return changetype<Block>(changetype<usize>(this) + this.bytes);
  }
}

const first = changetype<Block>((__heap_base + ALIGNMENT - 1) & ~(ALIGNMENT - 1));
let end = first;

/** The address of this many bytes, which hold anything: an earlier engine may have used the memory. */
export function allocate(bytes: u64): usize {
  const needed = (bytes + HEADER_BYTES + ALIGNMENT - 1) & ~u64(ALIGNMENT - 1);
  const block = findRoom(needed);
  const spare = block.bytes - usize(needed);
  block.bytes = usize(needed);
  block.isFree = false;
  if (spare > 0) {
    block.next.bytes = spare;
    block.next.isFree = true;
  }
  return changetype<usize>(block) + HEADER_BYTES;
}

/** As `allocate`, with the content of the block at `old`, which it frees, and zeros after that. `old` may be 0. */
export function reallocate(old: usize, bytes: u64): usize {
  const address = allocate(bytes);
  const kept: usize = old === 0 ? 0 : min(roomAt(old), roomAt(address));
  memory.copy(address, old, kept);
  memory.fill(address + kept, 0, roomAt(address) - kept);
  free(old);
  return address;
}

export function free(address: usize): void {
  if (address !== 0) changetype<Block>(address - HEADER_BYTES).isFree = true;
}

function roomAt(address: usize): usize {
  return changetype<Block>(address - HEADER_BYTES).bytes - HEADER_BYTES;
}

/** A free block of at least this size. Free neighbours are joined on the way. */
function findRoom(bytes: u64): Block {
  let block = first;
  for (; block !== end; block = block.next) {
    if (!block.isFree) continue;
    while (block.next !== end && block.next.isFree) block.bytes += block.next.bytes;
    if (block.bytes >= bytes) return block;
    if (block.next === end) break;
  }
  moveEnd(u64(changetype<usize>(block)) + bytes);
  block.bytes = usize(bytes);
  return block;
}

function moveEnd(address: u64): void {
  if (address > MAX_BYTES) outOfMemory();
  hold(f64(address - changetype<usize>(end)));
  const size = u64(memory.size()) * PAGE_BYTES;
  // Growing is slow, and pages cost nothing until they are used, so it takes half as many again as it needs.
  if (address > size && memory.grow(i32((min(address + address / 2, MAX_BYTES) - size) / PAGE_BYTES)) < 0)
    outOfMemory();
  end = changetype<Block>(usize(address));
}
