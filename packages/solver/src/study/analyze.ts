// Labels one position: its distance, its best first moves, its difficulty, and its dead core or its spare squares.
import { Budget, type Limit, type Limits } from "../core/budget.ts";
import type { BoardEdits } from "../core/edits.ts";
import type { Evidence } from "../core/evidence.ts";
import type { Measure, Square } from "../core/values.ts";
import { type Finding, Oracle, type Playable } from "./oracle.ts";

/** A memory limit steers a search, so the one that measures difficulty always has the same. */
const DIFFICULTY_MEMORY_BYTES = 512 * 2 ** 20;

/** A label is null where it has no meaning, and where a limit left it unknown. */
export interface Labels {
  /** It is `gave-up` just where `distance` is unknown. */
  status: Finding["status"];
  /** The limit that left some label unknown. */
  limit: Limit | null;
  evidence: Exclude<Evidence, "claimed"> | null;
  distance: number | null;
  best: string[] | null;
  core: Square[] | null;
  spare: Square[] | null;
  difficulty: number | null;
}

export const NO_LABELS = {
  limit: null,
  evidence: null,
  distance: null,
  best: null,
  core: null,
  spare: null,
  difficulty: null,
} as const;

export interface LabelRequest {
  by: Measure;
  /** For all the searches together. */
  limits: Limits;
  clockMs?: (() => number) | undefined;
}

type Solution = Extract<Finding, { status: "solved" }>;

/** The items for which a test holds, or null as soon as it cannot tell. */
function allWhere<Item>(items: readonly Item[], holds: (item: Item) => boolean | null): Item[] | null {
  const found: Item[] = [];
  for (const item of items) {
    const held = holds(item);
    if (held === null) return null;
    if (held) found.push(item);
  }
  return found;
}

function hasDistance<Puzzle>(oracle: Oracle<Puzzle>, position: Puzzle, distance: number): boolean | null {
  const finding = oracle.shortest(position);
  return finding.status === "gave-up" ? null : finding.status === "solved" && finding.length === distance;
}

function bestMoves<Puzzle>(oracle: Oracle<Puzzle>, position: Puzzle, { solution, length }: Solution): string[] | null {
  const { play } = oracle.kind;
  if (length === 0) return [];
  const [first] = play.split(solution);
  // A move that costs nothing and can be undone for nothing leaves the distance as it is.
  const best = allWhere(
    play.moves(position, oracle.measure),
    ({ text, cost, to }) =>
      text === first || (cost === 0 && play.isReversible(text)) || hasDistance(oracle, to, length - cost),
  );
  return best?.map(({ text }) => text) ?? null;
}

/** A wall never shortens a solution, so a square needs no search if some shortest solution does without it. */
function spareSquares<Puzzle>(
  oracle: Oracle<Puzzle>,
  { floor }: BoardEdits<Puzzle>,
  position: Puzzle,
  { solution, length }: Solution,
): number[] | null {
  if (length === 0) return floor.parts(position);
  const shortest = [solution];
  return allWhere(floor.parts(position), (square) => {
    const walled = floor.without(position, [square]);
    if (walled === null) return false;
    if (shortest.some((known) => oracle.kind.check(walled, known, {}).valid)) return true;
    const finding = oracle.shortest(walled);
    if (finding.status !== "solved") return finding.status === "gave-up" ? null : false;
    if (finding.length === length) shortest.push(finding.solution);
    return finding.length === length;
  });
}

/**
 * Leaves out each piece without which the rest are still dead. One pass is enough: if the rest can be solved without some
 * piece, so can every part of them. `hint` holds the squares of pieces that are known to be dead together.
 */
function deadCore<Puzzle>(
  oracle: Oracle<Puzzle>,
  { pieces, squareOf }: BoardEdits<Puzzle>,
  position: Puzzle,
  hint: readonly Square[] | undefined,
): number[] | null {
  const all = pieces.parts(position);
  const hinted = hint && new Set(hint.map(String));
  const dropped = new Set(all.filter((piece) => hinted?.has(String(squareOf(position, piece))) === false));
  return allWhere(all, (piece) => {
    if (dropped.has(piece)) return false;
    const rest = pieces.without(position, [...dropped, piece]);
    const status = rest === null ? "solved" : oracle.decide(rest).status;
    if (status === "unsolvable") dropped.add(piece);
    return status === "gave-up" ? null : status === "solved";
  });
}

function squaresOf<Puzzle>(
  { squareOf }: BoardEdits<Puzzle>,
  position: Puzzle,
  parts: number[] | null,
): Square[] | null {
  return parts?.map((part) => squareOf(position, part)) ?? null;
}

function labelSolvable<Puzzle>(oracle: Oracle<Puzzle>, position: Puzzle, found: Solution): Partial<Labels> {
  const board = oracle.kind.edits?.board;
  const best = bestMoves(oracle, position, found);
  const spare = board ? squaresOf(board, position, spareSquares(oracle, board, position, found)) : null;
  return { evidence: "checked", distance: found.length, best, spare };
}

function labelDead<Puzzle>(oracle: Oracle<Puzzle>, position: Puzzle): Partial<Labels> {
  const { kind } = oracle;
  const check = kind.checkUnsolvable?.(position, {}) ?? { finding: "unknown" };
  if (check.finding === "refuted") throw new Error(`a solver missed the solution ${check.solution}`);
  const confirmed = check.finding === "confirmed" ? check : undefined;
  const board = kind.edits?.board;
  const core = board ? squaresOf(board, position, deadCore(oracle, board, position, confirmed?.core)) : null;
  return { evidence: confirmed ? "checked" : "searched", best: [], core };
}

/** The bits of the states that the default solver explores, plus those of the number of moves in its solution. */
function difficultyOf<Puzzle>({ kind, budget }: Oracle<Puzzle>, { solution }: Solution): number {
  return Math.round(100 * Math.log2((1 + budget.explored) * (1 + kind.play.split(solution).length))) / 100;
}

export function labelsOf<Puzzle>(kind: Playable<Puzzle>, position: Puzzle, request: LabelRequest): Labels {
  const { by, limits, clockMs } = request;
  const oracle = new Oracle(kind, by, new Budget(limits, clockMs));
  // This goes first, since the default solver ends on many puzzles whose optimum is out of reach.
  const gauge = new Oracle(kind, by, new Budget({ ...limits, memoryBytes: DIFFICULTY_MEMORY_BYTES }, clockMs));
  const some = gauge.ask(kind.solvers[0], position);
  oracle.budget.explored = gauge.budget.explored;
  const found = some.status === "unsolvable" ? some : oracle.shortest(position);
  const labels: Labels = { status: found.status, ...NO_LABELS };
  if (found.status === "solved") Object.assign(labels, labelSolvable(oracle, position, found));
  if (found.status === "unsolvable") Object.assign(labels, labelDead(oracle, position));
  if (some.status === "solved") labels.difficulty = difficultyOf(gauge, some);
  labels.limit = oracle.limit ?? (found.status === "unsolvable" ? null : gauge.limit);
  return labels;
}
