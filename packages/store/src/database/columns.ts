// Packs many rows for one statement, column by column. A column whose rows all agree is sent as that one value. Any other is
// sent as an array in Postgres's binary format, which the server copies instead of parsing. This file loads no driver, so
// that the thread that reads an upload can pack its rows too.

/** The types that a column can have, with the number by which Postgres knows each. */
const TYPE_IDS = { boolean: 16, bigint: 20, int: 23, text: 25, json: 114 };
export type PackedType = keyof typeof TYPE_IDS;

/** A value of the type `json` is its JSON text. */
export type Cell = string | number | boolean | null;

export interface PackedColumn {
  name: string;
  type: PackedType;
  /** The value of every row, or the array of all rows' values. */
  content: Cell | Uint8Array<ArrayBuffer>;
}

/** Says for each column of a table what its type is, and what a row has in it. */
export type ColumnPlan<Row> = Record<string, [type: PackedType, cellOf: (row: Row) => Cell]>;

/** An array starts with five words: its dimensions, whether it has nulls, its type, its length and its first index. */
const HEADER_BYTES = 20;

/** Each cell starts with a word that counts its bytes. A null has none, and says so with this count. */
const LENGTH_BYTES = 4;
const NULL_LENGTH = -1;

const LONGEST_NUMBER_BYTES = 8;
const WORD = 2 ** 32;

/** Writes a cell's bytes, and gives their number. */
function writeCell(buffer: Buffer, at: number, type: PackedType, cell: NonNullable<Cell>): number {
  if (typeof cell === "string") return buffer.write(cell, at);
  if (typeof cell === "boolean") return buffer.writeUInt8(Number(cell), at) - at;
  if (type === "int") return buffer.writeInt32BE(cell, at) - at;
  return buffer.writeUInt32BE(cell >>> 0, buffer.writeInt32BE(Math.floor(cell / WORD), at)) - at;
}

function binaryArray(type: PackedType, cells: readonly Cell[]): Uint8Array<ArrayBuffer> {
  let room = HEADER_BYTES;
  for (const cell of cells) {
    room += LENGTH_BYTES + (typeof cell === "string" ? Buffer.byteLength(cell) : LONGEST_NUMBER_BYTES);
  }
  const buffer = Buffer.alloc(room);
  let at = 0;
  for (const word of [1, Number(cells.includes(null)), TYPE_IDS[type], cells.length, 1]) {
    at = buffer.writeInt32BE(word, at);
  }
  for (const cell of cells) {
    const length = cell === null ? NULL_LENGTH : writeCell(buffer, at + LENGTH_BYTES, type, cell);
    at = buffer.writeInt32BE(length, at) + Math.max(length, 0);
  }
  return buffer.subarray(0, at);
}

/** The first column is always an array, since something has to say how many rows there are. Numbers must be whole. */
export function packColumns<Row>(rows: readonly Row[], plan: ColumnPlan<Row>): PackedColumn[] {
  return Object.entries(plan).map(([name, [type, cellOf]], at) => {
    const cells = rows.map(cellOf);
    const [first = null] = cells;
    const isConstant = at > 0 && cells.every((cell) => cell === first);
    return { name, type, content: isConstant ? first : binaryArray(type, cells) };
  });
}

/** Roughly what the columns take in memory. */
export function bytesOfColumns(columns: readonly PackedColumn[]): number {
  return columns.reduce(
    (bytes, { content }) => bytes + (content instanceof Uint8Array ? content : String(content)).length,
    0,
  );
}
