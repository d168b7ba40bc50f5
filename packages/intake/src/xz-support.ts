// Names what a sound xz file may use and xz-decompress cannot read. The layout is that of the .xz file format, 1.2.
import { crc32 } from "node:zlib";

const STREAM_FLAGS = 6;
const FIRST_BLOCK = 12;
const CRC_BYTES = 4;
const SHA_256 = 0x0a;
const LZMA2 = 0x21;
/** The code for 64 MiB, which is the dictionary of `xz -9`. */
const LARGEST_DICTIONARY = 28;

/** Whether these bytes are followed by their checksum. */
function isSound(packed: Buffer, start: number, end: number): boolean {
  return end + CRC_BYTES <= packed.length && crc32(packed.subarray(start, end)) === packed.readUInt32LE(end);
}

/** Null if the file's first headers ask for nothing unusual, or are damaged. */
export function unsupportedInXz(packed: Buffer): string | null {
  if (!isSound(packed, STREAM_FLAGS, STREAM_FLAGS + 2)) return null;
  if (packed[STREAM_FLAGS + 1] === SHA_256) return "a SHA-256 check";
  if (!packed[FIRST_BLOCK] || !isSound(packed, FIRST_BLOCK, FIRST_BLOCK + 4 * packed[FIRST_BLOCK])) return null;
  const flags = packed[FIRST_BLOCK + 1];
  let at = FIRST_BLOCK + 2;
  // The flags' two highest bits each announce a size, whose last byte is the first one below 128.
  for (const size of [0x40, 0x80]) if (flags & size) while (packed[at++] >= 0x80);
  if (packed[at] !== LZMA2) return "a filter such as x86 or delta";
  return packed[at + 2] > LARGEST_DICTIONARY ? "a dictionary larger than 64 MiB" : null;
}
