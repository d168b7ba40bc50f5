// Rush Hour, as a kind that `--kinds` loads. docs/kinds.md explains each part.
// A puzzle is its 36 cells, row by row. A solution lists slides, as in "B+1 A-2": plus is right or down.

const SIDE = 6;
const [EMPTY, WALL, TARGET] = ["o", "x", "A"];
const BOARD = /(?<!\S)[A-Zox.]{36}(?!\S)/;
const Fit = { none: 0, certain: 3 };

/** Roughly what the search holds for each position that it has seen. */
const BYTES_PER_POSITION = 200;

const rowOf = (cell) => Math.floor(cell / SIDE);
const cellsOf = (board, label) => [...board].flatMap((symbol, cell) => (symbol === label ? [cell] : []));
const labelsOf = (board) => [...new Set(board.match(/[A-Z]/g))];
const isNote = (line) => /^\s*($|[;#])/.test(line);

function faultOf(board) {
  for (const label of labelsOf(board)) {
    const cells = cellsOf(board, label);
    const across = cells.every((cell, at) => cell === cells[0] + at && rowOf(cell) === rowOf(cells[0]));
    const upright = cells.every((cell, at) => cell === cells[0] + at * SIDE);
    if (cells.length < 2 || !(across || upright)) return `${label} is not a straight piece of two or more cells`;
    if (label === TARGET && !across) return `the target ${TARGET} must lie across`;
  }
  return board.includes(TARGET) ? null : `there is no target ${TARGET}`;
}

function read(text, line) {
  const board = BOARD.exec(text)?.[0].replaceAll(".", EMPTY);
  const fault = board ? faultOf(board) : "a puzzle is 36 cells, each a capital letter, o, . or x";
  if (fault) return { type: "invalid", line, title: null, message: `line ${line}: ${fault}` };
  return { type: "puzzle", line, title: null, warnings: [], puzzle: board };
}

/** A chunk of a file may end in the middle of a line. */
function* linesOf(source) {
  let rest = "";
  for (const chunk of source.chunks()) {
    const lines = (rest + chunk).split("\n");
    rest = lines.pop();
    yield* lines;
  }
  yield rest;
}

// The checker. It shares no code with the search, so that one mistake cannot fool both.

/** The board after one slide, or null if the piece is missing, meets something or leaves the board. */
function slide(board, label, distance) {
  const squares = cellsOf(board, label).map((cell) => [rowOf(cell), cell % SIDE]);
  if (squares.length === 0) return null;
  const axis = squares[0][0] === squares[1][0] ? 1 : 0;
  const cells = [...board.replaceAll(label, EMPTY)];
  for (let step = 0; step < Math.abs(distance); step++) {
    for (const square of squares) {
      square[axis] += Math.sign(distance);
      if (square[axis] < 0 || square[axis] >= SIDE || cells[square[0] * SIDE + square[1]] !== EMPTY) return null;
    }
  }
  for (const [row, column] of squares) cells[row * SIDE + column] = label;
  return cells.join("");
}

function replay(puzzle, solution) {
  let [board, moves] = [puzzle, 0];
  const failure = (reason, why) => {
    const failedAt = moves + 1;
    return { board, check: { valid: false, reason, failedAt, message: `move ${failedAt} ${why}`, moves } };
  };
  for (const word of solution.split(/[\s,]+/).filter(Boolean)) {
    if (!/^[A-Z][+-][1-5]$/.test(word)) return failure("syntax", "is not a slide, such as B+1");
    const next = slide(board, word[0], Number(word.slice(1)));
    if (!next) return failure("illegal", `(${word}) cannot be played`);
    [board, moves] = [next, moves + 1];
  }
  if (board.lastIndexOf(TARGET) % SIDE === SIDE - 1) return { board, check: { valid: true, message: null, moves } };
  return { board, check: { valid: false, reason: "unfinished", message: "the target is not at the exit", moves } };
}

// The search. It is breadth-first and passes over nothing but repeats, so its first solution has the fewest moves.

function piecesOf(board) {
  return labelsOf(board).map((label) => {
    const [first, last] = [board.indexOf(label), board.lastIndexOf(label)];
    const stride = last - first < SIDE ? 1 : SIDE;
    return { label, stride, span: last - first };
  });
}

function* successors(board, pieces) {
  for (const { label, stride, span } of pieces) {
    const first = board.indexOf(label);
    for (const [sign, step] of [
      ["+", stride],
      ["-", -stride],
    ]) {
      const cells = [...board];
      let [front, back] = step > 0 ? [first + span, first] : [first, first + span];
      const staysInLine = () => stride === SIDE || Math.floor((front + step) / SIDE) === Math.floor(front / SIDE);
      for (let distance = 1; cells[front + step] === EMPTY && staysInLine(); distance++) {
        [cells[front + step], cells[back]] = [label, EMPTY];
        [front, back] = [front + step, back + step];
        yield [cells.join(""), `${label}${sign}${distance}`];
      }
    }
  }
}

function solve(puzzle, { budget }) {
  const pieces = piecesOf(puzzle);
  const exit = Math.floor(puzzle.indexOf(TARGET) / SIDE) * SIDE + SIDE - 1;
  // A Map is walked in the order of insertion, so it is the queue too.
  const reached = new Map([[puzzle, null]]);
  for (const [board, way] of reached) {
    budget.explore();
    if (board[exit] === TARGET) {
      const moves = [];
      for (let link = way; link; link = link.before) moves.unshift(link.move);
      return { status: "solved", solution: moves.join(" "), optimal: "moves" };
    }
    for (const [next, move] of successors(board, pieces)) {
      if (reached.has(next)) continue;
      budget.hold(BYTES_PER_POSITION);
      reached.set(next, { move, before: way });
    }
  }
  return { status: "unsolvable" };
}

export default {
  name: "rush-hour",
  label: "Rush Hour",
  extension: "txt",
  measures: ["moves"],
  detect: (sample) => (sample.split("\n").some((line) => !isNote(line) && BOARD.test(line)) ? Fit.certain : Fit.none),
  *parse(source) {
    let line = 0;
    for (const text of linesOf(source)) {
      line++;
      if (!isNote(text)) yield read(text, line);
    }
  },
  print: (puzzle) => `${puzzle}\n`,
  load: (text) => text.trim(),
  facts: (puzzle) => ({ pieces: labelsOf(puzzle).length, walls: cellsOf(puzzle, WALL).length }),
  check: (puzzle, solution) => replay(puzzle, solution).check,
  draw(puzzle, solution) {
    const { board } = replay(puzzle, solution ?? "");
    const rows = board.replaceAll(EMPTY, ".").match(/.{6}/g);
    return rows.map((row) => `${[...row].join(" ")}${row.includes(TARGET) ? " >" : ""}\n`).join("");
  },
  solvers: [{ name: "bfs", description: "Breadth-first search, which finds the fewest moves", options: [], solve }],
};
