// Tells from a file's first bytes how it is packed, and names the binary formats that are not read.
import { filetypename } from "magic-bytes.js";
import { readChunks } from "./chunks.ts";

const HEAD_BYTES = 512;
const REPACK = "unpack it, or use zip, tar, gzip, xz or bzip2";
const AS_TABLE = "save it as CSV, JSON Lines or Parquet";

/** By the names that magic-bytes.js has for them. Tar comes first, as it starts with a file's name, which may be anything. */
const OPENED = ["tar", "zip", "gz", "xz", "bz2"];

/** The marks that magic-bytes.js does not know. Parquet's is followed by a Thrift field, which no title has. */
const STARTS: Record<string, string> = {
  parquet: "PAR1\x15",
  zstd: "\x28\xb5\x2f\xfd",
  lz4: "\x04\x22\x4d\x18",
  lzma: "\x5d\0\0\x80\0",
  npy: "\x93NUMPY",
  arrow: "ARROW1\0\0",
  pickle4: "\x80\x04\x95",
  pickle5: "\x80\x05\x95",
};

/** What each format is, and what its user can do. */
export const NOT_READ: Record<string, string> = {
  ...Object.fromEntries(["7z", "rar", "zstd", "lz4", "lzma"].map((name) => [name, `a ${name} file: ${REPACK}`])),
  xls: `a spreadsheet or another Office document: ${AS_TABLE}`,
  sqlite: `an SQLite database: ${AS_TABLE}`,
  npy: `a NumPy array: ${AS_TABLE}`,
  arrow: `an Arrow table: ${AS_TABLE}`,
  ...Object.fromEntries(["pickle4", "pickle5"].map((name) => [name, `a Python pickle: ${AS_TABLE}`])),
  rtf: "an RTF document: save it as plain text",
  pdf: "a PDF document: save it as plain text",
};

/** Office documents are zip files, whose members show what they are. */
const DOCUMENT_MEMBERS: [RegExp, string][] = [
  [/\/xl\/workbook\.(xml|bin)$/, `an Excel spreadsheet: ${AS_TABLE}`],
  [/\/word\/document\.xml$/, "a Word document: save it as plain text"],
  [/\/META-INF\/manifest\.xml$/, "an OpenDocument spreadsheet or text: save it as CSV or plain text"],
];

/** Undefined for a plain file. */
export function packagingOf(path: string): string | undefined {
  const [head] = readChunks(path, HEAD_BYTES);
  const start = head?.toString("latin1") ?? "";
  const types = [...filetypename(head ?? []), ...Object.keys(STARTS).filter((name) => start.startsWith(STARTS[name]))];
  return [...OPENED, "parquet", ...Object.keys(NOT_READ)].find((packaging) => types.includes(packaging));
}

/** What a zip file with these members is, if it is a document and no archive. */
export function documentWith(members: readonly { name: string }[]): string | undefined {
  return DOCUMENT_MEMBERS.find(([member]) => members.some(({ name }) => member.test(name)))?.[1];
}
