// Finds the rows in one JSON object that holds a table column by column, or by the rows' labels, as pandas and Hugging
// Face datasets write it.
import { type Cells, isCells } from "./row.ts";

/** `{"columns": ["a"], "data": [[1], [2]]}` */
function split({ columns, data }: Cells): Cells[] {
  if (!Array.isArray(columns) || !Array.isArray(data)) return [];
  return data.map((cells) => Object.fromEntries(columns.map((name, at) => [name, cells?.[at]])));
}

/** `{"a": {"0": 1, "1": 2}}`, or `{"a": [1, 2]}` */
function byColumns(frame: Cells): Cells[] {
  const columns = Object.entries(frame as Record<string, Cells>);
  if (columns.length === 0 || columns.some(([, cells]) => typeof cells !== "object" || cells === null)) return [];
  const labels = Object.keys(columns[0][1]);
  if (columns.some(([, cells]) => Object.keys(cells).length !== labels.length)) return [];
  return labels.map((label) => Object.fromEntries(columns.map(([name, cells]) => [name, cells[label]])));
}

/** `{"0": {"a": 1}, "1": {"a": 2}}` */
function byLabels(frame: Cells): Cells[] {
  const rows = Object.values(frame);
  return rows.every(isCells) ? rows : [];
}

/** The rows of the first layout under which the object begins with a row, or null. */
export function rowsOfFrame(frame: Cells, isRow: (value: unknown) => boolean): Cells[] | null {
  for (const layout of [split, byColumns, byLabels]) {
    const rows = layout(frame);
    if (rows.length > 0 && isRow(rows[0])) return rows;
  }
  return null;
}
