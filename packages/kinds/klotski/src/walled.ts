// Reads walled boards, of any size and with pieces of any shape.
import { type Board, type Fault, type ReadBoard, Terrain, touchingGroups } from "./board.ts";

export const MAX_SIDE = 256;
export const MAX_PIECES = 10_000;
export const TARGET_SYMBOL = "*";
/** Indexed by `Terrain`. */
export const TERRAIN_SYMBOLS = " #-.";

function withoutMargins(lines: string[]): string[][] {
  const trimmed = lines.map((line) => line.trimEnd());
  const indent = Math.min(...trimmed.map((line) => line.length - line.trimStart().length));
  // A symbol takes at most two UTF-16 units, so what is cut here is still too wide.
  return trimmed.map((line) => [...line.slice(indent, indent + 2 * MAX_SIDE + 2)]);
}

function targetFitsGoal({ width, terrain, pieces, target }: Board): boolean {
  const cells = pieces[target];
  const [first] = cells;
  if (terrain.filter((ground) => ground === Terrain.goal).length < cells.length) return false;
  return terrain.some((_, place) => {
    const across = (place % width) - (first % width);
    const onGoal = (cell: number): boolean =>
      terrain[cell + place - first] === Terrain.goal && (cell + place - first) % width === (cell % width) + across;
    return onGoal(cells[cells.length - 1]) && cells.every(onGoal);
  });
}

/** Reads a board of any size in GNOME Klotski's symbols. Margins of spaces, left and right, are not part of it. */
export function readWalled(lines: string[]): ReadBoard | Fault {
  if (lines.length > MAX_SIDE) return { fault: `the board is past the limit of ${MAX_SIDE} rows` };
  const rows = withoutMargins(lines);
  const width = Math.max(...rows.map((row) => row.length));
  const widest = rows.findIndex((row) => row.length === width);
  if (width > MAX_SIDE) return { fault: `the board is past the limit of ${MAX_SIDE} columns`, row: widest };
  const tabbed = rows.findIndex((row) => row.includes("\t"));
  if (tabbed >= 0) return { fault: "a tab has no known width in a board; write spaces", row: tabbed };

  const terrain = new Uint8Array(width * rows.length);
  const labelled = new Map<string, number[]>();
  for (const [row, symbols] of rows.entries()) {
    for (const [column, symbol] of symbols.entries()) {
      const cell = row * width + column;
      if (TERRAIN_SYMBOLS.includes(symbol)) terrain[cell] = TERRAIN_SYMBOLS.indexOf(symbol);
      else if (labelled.has(symbol)) labelled.get(symbol)?.push(cell);
      else labelled.set(symbol, [cell]);
    }
  }
  if (labelled.size > MAX_PIECES) return { fault: `the board is past the limit of ${MAX_PIECES} pieces` };
  const target = [...labelled.keys()].indexOf(TARGET_SYMBOL);
  if (target < 0) return { fault: `the board has no target piece (${TARGET_SYMBOL})` };
  if (!terrain.includes(Terrain.goal)) return { fault: "the board has no goal cell (.)" };
  const board = { width, height: rows.length, walled: true, terrain, pieces: [...labelled.values()], target };
  if (!targetFitsGoal(board)) return { fault: "the target piece does not fit on the goal cells" };
  const split = [...labelled].filter(([, cells]) => touchingGroups(cells, width).length > 1).map(([label]) => label);
  const warning = `cells that do not touch share a label (${split.slice(0, 10).join(" ")}), so they move as one piece`;
  return { board, warnings: split.length > 0 ? [warning] : [] };
}
