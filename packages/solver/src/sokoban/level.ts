export const WALL = 1;
export const GOAL = 2;
export const BOX = 4;

/**
 * A valid level, cropped to the player's area and one ring of wall. Every square that the player could not reach on an
 * empty board is a wall, so a floor square always has four neighbours inside the grid. There is at least one box, and
 * there are at least as many goals as boxes.
 */
export interface Level {
  width: number;
  height: number;
  /** Row by row, the flags of each square. */
  squares: Uint8Array;
  /** An index into `squares`. */
  player: number;
}

/** Indexed by a square's flags. */
const SYMBOLS = " #.#$#*#";

function touchesFloor({ width, height, squares }: Level, row: number, column: number): boolean {
  for (let y = Math.max(row - 1, 0); y <= Math.min(row + 1, height - 1); y++) {
    for (let x = Math.max(column - 1, 0); x <= Math.min(column + 1, width - 1); x++) {
      if (squares[y * width + x] !== WALL) return true;
    }
  }
  return false;
}

function symbolAt(level: Level, row: number, column: number): string {
  const square = row * level.width + column;
  const flags = level.squares[square];
  if (square === level.player) return flags & GOAL ? "+" : "@";
  return flags !== WALL || touchesFloor(level, row, column) ? SYMBOLS[flags] : " ";
}

/** Plain XSB, with just the walls that touch the player's area. */
export function printLevel(level: Level): string {
  const rows: string[] = [];
  for (let row = 0; row < level.height; row++) {
    let text = "";
    for (let column = 0; column < level.width; column++) text += symbolAt(level, row, column);
    rows.push(text.trimEnd());
  }
  return `${rows.join("\n")}\n`;
}

/** Reads what `printLevel` prints, or any closed XSB board whose boxes the player can reach. */
export function loadLevel(text: string): Level {
  const rows = text.trimEnd().split("\n");
  const width = Math.max(...rows.map((row) => row.length));
  const symbols = rows.map((row) => row.padEnd(width, "#")).join("");
  const player = symbols.search(/[@+]/);
  const squares = new Uint8Array(symbols.length).fill(WALL);
  const open = [player];
  for (let square = open.pop(); square !== undefined; square = open.pop()) {
    const symbol = symbols[square];
    if (symbol === undefined || symbol === "#" || squares[square] !== WALL) continue;
    squares[square] = symbol === "+" ? GOAL : Math.max(SYMBOLS.indexOf(symbol), 0);
    open.push(square - 1, square + 1, square - width, square + width);
  }
  return { width, height: rows.length, squares, player };
}
