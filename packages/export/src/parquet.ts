// Writes rows as one Parquet file, and hands over its bytes a row group at a time.
import { ByteWriter, ParquetWriter } from "hyparquet-writer";
import type { CellType } from "./columns.ts";

type SchemaElement = ParquetWriter["schema"][number];

/** A row group ends at this many rows, or once its text has this many characters. */
const GROUP_ROWS = 10_000;
const GROUP_LENGTH = 8_000_000;

const TEXT = { type: "BYTE_ARRAY", converted_type: "UTF8" } as const;
const ELEMENTS: Record<CellType, Omit<SchemaElement, "name">> = {
  text: TEXT,
  json: TEXT,
  count: { type: "INT64" },
  amount: { type: "DOUBLE" },
  boolean: { type: "BOOLEAN" },
};

function cellOf(type: CellType, value: unknown): unknown {
  if (value === null || value === undefined) return null;
  if (type === "count") return BigInt(Math.round(value as number));
  return type === "json" ? JSON.stringify(value) : value;
}

export class ParquetFile {
  private readonly bytes = new ByteWriter();
  private readonly writer: ParquetWriter;
  private readonly columns: { name: string; type: CellType; data: unknown[] }[];
  private length = 0;

  constructor(types: readonly [string, CellType][]) {
    this.columns = types.map(([name, type]) => ({ name, type, data: [] }));
    const elements = types.map(
      ([name, type]): SchemaElement => ({ name, repetition_type: "OPTIONAL", ...ELEMENTS[type] }),
    );
    const schema = [{ name: "root", num_children: elements.length }, ...elements];
    this.writer = new ParquetWriter({ writer: this.bytes, schema });
  }

  /** Gives the bytes that are ready, which may be none. */
  async add(rows: readonly Record<string, unknown>[]): Promise<Uint8Array> {
    for (const { name, type, data } of this.columns) {
      for (const row of rows) {
        const cell = cellOf(type, row[name]);
        data.push(cell);
        if (typeof cell === "string") this.length += cell.length;
      }
    }
    if (this.columns[0].data.length >= GROUP_ROWS || this.length >= GROUP_LENGTH) await this.writeGroup();
    return this.takeBytes();
  }

  /** Gives the rest of the file. */
  async finish(): Promise<Uint8Array> {
    await this.writeGroup();
    await this.writer.finish();
    return this.takeBytes();
  }

  private async writeGroup(): Promise<void> {
    const columnData = this.columns.map(({ name, data }) => ({ name, data: data.splice(0) }));
    this.length = 0;
    await this.writer.write({ columnData, rowGroupSize: Math.max(columnData[0].data.length, 1) });
  }

  /** The writer counts the file's offsets apart from its place in the buffer, so the buffer can be used again. */
  private takeBytes(): Uint8Array {
    const ready = this.bytes.getBytes().slice();
    this.bytes.index = 0;
    return ready;
  }
}
