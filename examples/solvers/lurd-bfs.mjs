// A small Sokoban solver to start from: `node lurd-bfs.mjs LEVEL.xsb` prints a solution with the fewest moves.
import { readFileSync } from "node:fs";

const rows = readFileSync(process.argv[2], "utf8").split("\n");
const width = Math.max(...rows.map((row) => row.length));
const squares = rows.flatMap((row) => [...row.padEnd(width)]);
const where = (symbols) => squares.flatMap((symbol, square) => (symbols.includes(symbol) ? [square] : []));
const goals = new Set(where(".*+"));

function* successors({ player, boxes, path }) {
  for (const [letter, step] of Object.entries({ l: -1, u: -width, r: 1, d: width })) {
    const next = player + step;
    if (squares[next] === "#") continue;
    if (!boxes.includes(next)) {
      yield { player: next, boxes, path: path + letter };
    } else if (squares[next + step] !== "#" && !boxes.includes(next + step)) {
      const moved = boxes.map((box) => (box === next ? next + step : box)).sort((a, b) => a - b);
      yield { player: next, boxes: moved, path: path + letter.toUpperCase() };
    }
  }
}

function search() {
  const queue = [{ player: where("@+")[0], boxes: where("$*"), path: "" }];
  const seen = new Set();
  for (const [explored, position] of queue.entries()) {
    if (position.boxes.every((box) => goals.has(box))) return { explored, path: position.path };
    for (const successor of successors(position)) {
      const key = `${successor.player} ${successor.boxes}`;
      if (seen.has(key)) continue;
      seen.add(key);
      queue.push(successor);
    }
  }
  return { explored: queue.length, path: null };
}

const { explored, path } = search();
console.log(`explored: ${explored}`);
console.log(path === null ? "no solution" : `solution: ${path}`);
