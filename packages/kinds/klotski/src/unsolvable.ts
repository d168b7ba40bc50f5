// Tests the claim that a board has no solution, by a plain breadth-first search that shares no code with the solvers.
// It moves one piece by one cell at a time, and drops no layout but one that it has seen already.
import {
  allowedWork,
  type Budget,
  EffortBudget,
  type Options,
  suggestionOf,
  type UnsolvableCheck,
  withinBudget,
} from "@solveyard/solver";
import { type Board, Terrain } from "./board.ts";
import { checkSolution } from "./check.ts";
import { auto } from "./solvers.ts";

/** A unit of the search's work is one cell looked at. A step, and each piece in its layout's string, count as several. */
const SEARCH_WORK = 400_000_000;
const NEW_STEP_WORK = 20;
const WORK_PER_KEY_PIECE = 4;
const LAYOUT_BYTES = 160;
/** What the solver gets for finding a solution on a board that is too large for the plain search. */
const SOLVER_WORK = 1_000_000;

const STEPS = [
  { letter: "U", down: -1, right: 0 },
  { letter: "D", down: 1, right: 0 },
  { letter: "L", down: 0, right: -1 },
  { letter: "R", down: 0, right: 1 },
];

/** A piece's cells, counted from its first. Pieces with the same `outline` are interchangeable. */
interface Shape {
  outline: string;
  cells: { down: number; right: number }[];
}

/** How a layout was first reached: the piece at `from` in the layout `parent` took a step. */
interface Arrival {
  parent: string;
  from: number;
  step: (typeof STEPS)[number];
}

const TARGET = 0;
const NOBODY = -1;

/**
 * A layout is a string with one character for each piece, whose code is the piece's first cell; a board has at most 2¹⁶
 * cells. The target comes first, and pieces of one shape stand together in rising order, so a layout has one string.
 */
class PlainSearch {
  readonly arrivals = new Map<string, Arrival | null>();
  private readonly shapes: Shape[];
  private readonly owners: Int32Array;
  private readonly workPerLayout: number;

  constructor(
    private readonly board: Board,
    others: number[][],
    private readonly budget: Budget,
  ) {
    const placed = (cells: number[]): Shape & { first: number } => ({ ...this.shapeOf(cells), first: cells[0] });
    const sorted = others.map(placed).sort((a, b) => Number(a.outline > b.outline) - Number(a.outline < b.outline));
    const pieces = [{ ...placed(board.pieces[board.target]), outline: "target" }, ...sorted];
    this.shapes = pieces;
    this.owners = new Int32Array(board.terrain.length).fill(NOBODY);
    this.workPerLayout = (STEPS.length + 2) * pieces.reduce((total, { cells }) => total + cells.length, 0);
    this.arrivals.set(String.fromCharCode(...pieces.map(({ first }) => first)), null);
  }

  /** A solution, or null if no layout that can be reached has the target on the goal. */
  run(): string | null {
    // A map's iterator also visits what is added on the way, so the map is the queue too.
    for (const layout of this.arrivals.keys()) {
      this.budget.work(this.workPerLayout);
      const firsts = this.shapes.map((_, piece) => layout.charCodeAt(piece));
      if (this.isOnGoal(firsts[TARGET])) return this.solutionTo(layout);
      this.mark(firsts, true);
      for (const [piece, from] of firsts.entries()) {
        for (const step of STEPS) {
          if (!this.canStep(piece, from, step)) continue;
          this.add(this.layoutWith(firsts, piece, this.shifted(from, step)), { parent: layout, from, step });
        }
      }
      this.mark(firsts, false);
    }
    return null;
  }

  private shapeOf(piece: number[]): Shape {
    const { width } = this.board;
    const cells = piece.map((cell) => ({
      down: Math.floor(cell / width) - Math.floor(piece[0] / width),
      right: (cell % width) - (piece[0] % width),
    }));
    return { cells, outline: cells.map(({ down, right }) => `${down},${right}`).join(" ") };
  }

  private shifted(cell: number, { down, right }: Shape["cells"][number]): number {
    return cell + down * this.board.width + right;
  }

  private isOnGoal(first: number): boolean {
    return this.shapes[TARGET].cells.every((cell) => this.board.terrain[this.shifted(first, cell)] === Terrain.goal);
  }

  private mark(firsts: number[], covered: boolean): void {
    for (const [piece, first] of firsts.entries()) {
      for (const cell of this.shapes[piece].cells) this.owners[this.shifted(first, cell)] = covered ? piece : NOBODY;
    }
  }

  private canStep(piece: number, first: number, step: Arrival["step"]): boolean {
    const { width, height, terrain } = this.board;
    for (const { down, right } of this.shapes[piece].cells) {
      const row = Math.floor(first / width) + down + step.down;
      const column = (first % width) + right + step.right;
      if (row < 0 || row >= height || column < 0 || column >= width) return false;
      const cell = row * width + column;
      if (terrain[cell] === Terrain.wall || (terrain[cell] === Terrain.gate && piece !== TARGET)) return false;
      if (this.owners[cell] !== NOBODY && this.owners[cell] !== piece) return false;
    }
    return true;
  }

  private layoutWith(firsts: number[], piece: number, to: number): string {
    const next = firsts.with(piece, to);
    const isTwin = (other: number): boolean => this.shapes[other]?.outline === this.shapes[piece].outline;
    let at = piece;
    for (; at > 0 && isTwin(at - 1) && next[at - 1] > to; at--) next[at] = next[at - 1];
    for (; isTwin(at + 1) && next[at + 1] < to; at++) next[at] = next[at + 1];
    next[at] = to;
    return String.fromCharCode(...next);
  }

  private add(layout: string, arrival: Arrival): void {
    this.budget.work(NEW_STEP_WORK + WORK_PER_KEY_PIECE * layout.length);
    if (this.arrivals.has(layout)) return;
    this.budget.hold(LAYOUT_BYTES + 2 * layout.length);
    this.arrivals.set(layout, arrival);
  }

  /** Steps that one piece takes in a row are one move. */
  private solutionTo(layout: string): string {
    const path: Arrival[] = [];
    for (let last = this.arrivals.get(layout); last; last = this.arrivals.get(last.parent)) path.push(last);
    const { width } = this.board;
    let solution = "";
    let reached = NOBODY;
    for (const { from, step } of path.reverse()) {
      if (from !== reached) solution += ` ${Math.floor(from / width)},${from % width}:`;
      solution += step.letter;
      reached = this.shifted(from, step);
    }
    return solution.trimStart();
  }
}

function searchPlainly(board: Board, budget: Budget): UnsolvableCheck {
  // Taking the other pieces away only opens cells, so a target that is stuck alone is stuck among them too.
  if (new PlainSearch(board, [], budget).run() === null) {
    return { finding: "confirmed", message: "the target cannot reach the goal even with no other piece on the board" };
  }
  const search = new PlainSearch(board, board.pieces.toSpliced(board.target, 1), budget);
  const solution = search.run();
  if (solution !== null) return { finding: "refuted", solution };
  const { size } = search.arrivals;
  if (size === 1) return { finding: "confirmed", message: "no piece can move" };
  const message = `the target is on the goal in none of the ${size.toLocaleString("en-US")} layouts that can be reached`;
  return { finding: "confirmed", message };
}

export function checkNoSolution(
  board: Board,
  _options?: Options,
  onProgress?: () => void,
  brief = false,
): UnsolvableCheck {
  const check = withinBudget(() => searchPlainly(board, new EffortBudget(allowedWork(SEARCH_WORK, brief), onProgress)));
  if (check || brief) return check ?? { finding: "unknown" };
  const claim = suggestionOf(auto, board, { budget: new EffortBudget(SOLVER_WORK, onProgress) });
  if (claim.status !== "solved" || !checkSolution(board, claim.solution).valid) return { finding: "unknown" };
  return { finding: "refuted", solution: claim.solution };
}
