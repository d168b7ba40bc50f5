// Many distinct levels that are as hard as a few real ones: turned, mirrored, and with the player elsewhere.
import { readFileSync } from "node:fs";
import { join } from "node:path";

const BOXOBAN = ["boxoban/unfiltered-test-000.txt", "boxoban/medium-valid-000.txt"];
const SYMMETRIES = 8;

/** A rectangular board's rows. */
type Board = string[];

function transformed(board: Board, symmetry: number): Board {
  let rows = symmetry & 1 ? board.toReversed() : board;
  if (symmetry & 2) rows = rows.map((row) => [...row].reverse().join(""));
  return symmetry & 4 ? [...rows[0]].map((_, column) => rows.map((row) => row[column]).join("")) : rows;
}

/** The board with its player on each square that it can walk to, which changes no push of a solution. */
function walked(board: Board): string[] {
  const [drawn, stride] = [board.join("\n"), board[0].length + 1];
  const text = drawn.replace("@", " ").replace("+", ".");
  const reached = new Set([drawn.search(/[@+]/)]);
  for (const square of reached) {
    for (const step of [-stride, -1, 1, stride]) if (" .".includes(text[square + step])) reached.add(square + step);
  }
  return [...reached].map(
    (square) => text.slice(0, square) + (text[square] === "." ? "+" : "@") + text.slice(square + 1),
  );
}

/** Takes the variants from all of Boxoban's unfiltered and medium levels in turn. */
export function boxobanVariants(corpus: string, count: number): string[] {
  const text = BOXOBAN.map((file) => readFileSync(join(corpus, file), "utf8")).join("\n");
  const boards = (text.match(/(^#.*\n?)+/gm) ?? []).map((board) => board.trimEnd().split(/\r?\n/));
  const series = boards.flatMap((board) =>
    Array.from({ length: SYMMETRIES }, (_, symmetry) => walked(transformed(board, symmetry))),
  );
  const levels = new Set<string>();
  for (let turn = 0; levels.size < count; turn++) {
    const next = series.flatMap((variants) => variants[turn] ?? []);
    if (next.length === 0) throw new Error(`these levels have fewer than ${count} variants`);
    for (const level of next) levels.add(level);
  }
  return [...levels].slice(0, count).map((level, at) => `; Level ${at + 1}\n${level}\n\n`);
}
