// The N-Queens checker: it counts the attacking pairs of a placement, and shares no code with the solvers.
import type { CheckRules, Json, Options, SolutionCheck } from "@solveyard/solver";
import { readDrawn } from "./drawn.ts";
import { readPlacement } from "./placement.ts";
import { type Queens, UNASSIGNED } from "./puzzle.ts";

/** Enough for 256 queens in one row. The score and the counts always cover every pair. */
export const MAX_CONFLICTS_LISTED = 50_000;

/** Two queens break a constraint when `row + slope * column` is the same for both. Row 0 is at the top. */
const CONSTRAINTS = [
  { name: "horizontal", slope: 0 },
  { name: "ascending diagonal", slope: 1 },
  { name: "descending diagonal", slope: -1 },
] as const;

export type ConstraintName = (typeof CONSTRAINTS)[number]["name"];
export type Conflict = { constraint: ConstraintName; columns: [number, number]; rows: [number, number] };

/** A quick test with one bit a line, which is all that a right answer needs. */
function sharesLine(rows: Int32Array, slope: number): boolean {
  const offset = slope < 0 ? rows.length : 0;
  const taken = new Int32Array((rows.length >> 4) + 1);
  for (let column = 0; column < rows.length; column++) {
    if (rows[column] === UNASSIGNED) continue;
    const line = rows[column] + slope * column + offset;
    if (taken[line >> 5] & (1 << line)) return true;
    taken[line >> 5] |= 1 << line;
  }
  return false;
}

/** Counts the pairs that break a constraint, and lists them while there is room. */
function countPairs(rows: Int32Array, { name, slope }: (typeof CONSTRAINTS)[number], conflicts: Conflict[]): number {
  if (!sharesLine(rows, slope)) return 0;
  const offset = slope < 0 ? rows.length : 0;
  // The queens on a line form a chain from the last one back. Links hold a column plus 1.
  const last = new Int32Array(2 * rows.length);
  const previous = new Int32Array(rows.length);
  const before = new Int32Array(rows.length);
  let pairs = 0;
  for (let column = 0; column < rows.length; column++) {
    if (rows[column] === UNASSIGNED) continue;
    const line = rows[column] + slope * column + offset;
    previous[column] = last[line];
    before[column] = last[line] === 0 ? 0 : before[last[line] - 1] + 1;
    last[line] = column + 1;
    pairs += before[column];
    for (
      let link = previous[column];
      link !== 0 && conflicts.length < MAX_CONFLICTS_LISTED;
      link = previous[link - 1]
    ) {
      conflicts.push({ constraint: name, columns: [link - 1, column], rows: [rows[link - 1], rows[column]] });
    }
  }
  return pairs;
}

function movedPin({ pins }: Queens, rows: Int32Array): string | null {
  const at = pins.columns.findIndex((column, pin) => rows[column] !== pins.rows[pin]);
  return at < 0 ? null : `the queen in column ${pins.columns[at]} is pinned to row ${pins.rows[at]}`;
}

function attackMessage(pairs: number, [first]: Conflict[]): string | null {
  if (pairs === 0) return null;
  const count = pairs === 1 ? "1 pair of queens attacks: " : `${pairs} pairs of queens attack, first `;
  return `${count}columns ${first.columns.join(" and ")} (${first.constraint})`;
}

export function checkPlacement(
  puzzle: Queens,
  solution: string,
  _options?: Options,
  rules: CheckRules = {},
): SolutionCheck {
  const listed = readPlacement(puzzle.size, solution);
  const rows = typeof listed === "string" ? (readDrawn(puzzle.size, solution) ?? listed) : listed;
  if (typeof rows === "string") {
    return { valid: false, reason: "syntax", message: rows, details: { score: null, conflicts: [] } };
  }
  const conflicts: Conflict[] = [];
  const constraints: Record<string, Json> = {};
  let pairs = 0;
  for (const constraint of CONSTRAINTS) {
    const count = countPairs(rows, constraint, conflicts);
    constraints[constraint.name] = count;
    pairs += count;
  }
  const firstUnassigned = rows.indexOf(UNASSIGNED);
  const unassigned = firstUnassigned < 0 ? 0 : rows.reduce((count, row) => count + Number(row === UNASSIGNED), 0);
  const faults = [
    { reason: "pin", message: movedPin(puzzle, rows) },
    { reason: "unfinished", message: unassigned > 0 ? `column ${firstUnassigned} has no row` : null },
    { reason: "attack", message: attackMessage(pairs, conflicts) },
  ].filter(({ message }) => message !== null);
  return {
    valid: faults.length === 0,
    ...(faults.length > 0 && { reason: faults[0].reason }),
    message: faults.map(({ message }) => message).join("; ") || null,
    ...(rules.withPlayed && rows !== listed && { played: rows.join(" ") }),
    details: { score: 0 - pairs, unassigned, constraints, conflicts, conflictsOmitted: pairs - conflicts.length },
  };
}
