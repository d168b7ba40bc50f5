// Levels at the limits of size, whose answers an unpruned search can still tell.
import { type Level, loadLevel, printLevel, WALL } from "../level.ts";

export function hall(width: number, height: number, symbol = " "): string[] {
  return Array.from({ length: height }, () => symbol.repeat(width));
}

/** A corridor that winds from side to side. Its lanes, and the gaps between them, are `breadth` squares wide. */
export function winding(width: number, lanes: number, breadth = 1): string[] {
  const [gap, wall] = [" ".repeat(breadth), "#".repeat(width - breadth)];
  const rows = Array.from({ length: lanes }, (_, lane) => [
    ...hall(width, breadth),
    lane % 2 === 0 ? wall + gap : gap + wall,
  ]);
  return rows.flat().slice(0, -1);
}

export function walled(rows: string[]): Level {
  const width = Math.max(...rows.map((row) => row.length));
  const edge = "#".repeat(width + 2);
  return loadLevel([edge, ...rows.map((row) => `#${row.padEnd(width, "#")}#`), edge].join("\n"));
}

/**
 * Joins an annex to the foot of a level, by a passage with a bend that no box can pass. Whatever the annex holds, the
 * level's shortest solutions are therefore those that it has with the smallest annex.
 */
export function withAnnex(level: Level, annex: string[]): Level {
  const { width, squares } = level;
  const door = (squares.findLastIndex((flags) => flags !== WALL) % width) - 1;
  const room = printLevel(level).trimEnd().split("\n").slice(1, -1);
  const passage = [`${"#".repeat(door + 1)} `, " ".repeat(door + 2), " "];
  // The outside of the room is walled up, or the passage could open onto it.
  const inside = room.map((row, at) =>
    [...row].map((symbol, column) => (squares[(at + 1) * width + column] === WALL ? "#" : symbol)).join(""),
  );
  return walled([...inside, ...passage, ...annex]);
}
