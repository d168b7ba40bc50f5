// A Sokoban level as the solvers and the checker take it, and its canonical text.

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

const CODES = Array.from(SYMBOLS, (symbol) => symbol.charCodeAt(0));
const [SPACE, NEWLINE, PLAYER, PLAYER_ON_GOAL] = Array.from(" \n@+", (symbol) => symbol.charCodeAt(0));
const FLAGS_OF_CODE = Uint8Array.from({ length: 128 }, (_, code) =>
  code === PLAYER_ON_GOAL ? GOAL : Math.max(CODES.indexOf(code), 0),
);
const decoder = new TextDecoder();

/** The picture's character codes, with a column for line ends. It is reused, since an upload may print a million levels. */
let picture = new Uint8Array(0);

/** Plain XSB, with just the walls that touch the player's area. */
export function printLevel({ width, height, squares, player }: Level): string {
  const stride = width + 1;
  if (picture.length < stride * height) picture = new Uint8Array(stride * height);
  const codes = picture.fill(SPACE, 0, stride * height);
  const wall = CODES[WALL];
  // Walls are first drawn on and around all the floor, and the floor is then drawn over them.
  for (let row = 1; row < height - 1; row++) {
    for (let column = 1, at = row * stride + 1; column < width - 1; column++, at++) {
      if (squares[at - row] === WALL) continue;
      codes[at - stride - 1] = codes[at - stride] = codes[at - stride + 1] = wall;
      codes[at - 1] = codes[at + 1] = wall;
      codes[at + stride - 1] = codes[at + stride] = codes[at + stride + 1] = wall;
    }
  }
  // Rows lose their trailing spaces, so the text is written over the picture but never ahead of what is read.
  let length = 0;
  for (let row = 0, square = 0; row < height; row++) {
    let end = length;
    for (let column = 0; column < width; column++, square++) {
      const flags = squares[square];
      let code = flags === WALL ? codes[square + row] : CODES[flags];
      if (square === player) code = flags & GOAL ? PLAYER_ON_GOAL : PLAYER;
      codes[length++] = code;
      if (code !== SPACE) end = length;
    }
    codes[end] = NEWLINE;
    length = end + 1;
  }
  return decoder.decode(codes.subarray(0, length));
}

/** The rows of the whole rectangle, with a wall on every square that is no floor. */
export function printFrame({ width, height, squares, player }: Level): string[] {
  const codes = squares.map((flags) => CODES[flags]);
  codes[player] = squares[player] & GOAL ? PLAYER_ON_GOAL : PLAYER;
  const text = decoder.decode(codes);
  return Array.from({ length: height }, (_, row) => text.slice(row * width, (row + 1) * width));
}

/** Reads what `printLevel` prints, or any closed XSB board whose boxes the player can reach. */
export function loadLevel(text: string): Level {
  const rows = text.trimEnd().split("\n");
  const width = rows.reduce((widest, row) => Math.max(widest, row.length), 0);
  let symbols = "";
  for (const row of rows) symbols += row.padEnd(width, "#");
  const player = symbols.search(/[@+]/);
  const squares = new Uint8Array(symbols.length).fill(WALL);
  const open = [player];
  for (let square = open.pop(); square !== undefined; square = open.pop()) {
    if (squares[square] !== WALL) continue;
    const flags = FLAGS_OF_CODE[symbols.charCodeAt(square)] ?? 0;
    if (flags === WALL) continue;
    squares[square] = flags;
    open.push(square - 1, square + 1, square - width, square + width);
  }
  return { width, height: rows.length, squares, player };
}
