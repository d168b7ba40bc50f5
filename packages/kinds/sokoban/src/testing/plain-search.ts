// An unpruned search that shares no code with the solvers. Tests hold the solvers to its answers.
import { BOX, GOAL, type Level, WALL } from "../level.ts";
import type { Board } from "../search/board.ts";

interface Lengths {
  pushes: number;
  moves: number;
}

interface Node {
  player: number;
  boxes: number[];
  path: string;
  pushed: boolean;
}

function* movesFrom({ squares, width }: Level, node: Node): Iterable<{ next: Node; isPush: boolean }> {
  for (const [at, step] of [-1, -width, 1, width].entries()) {
    const player = node.player + step;
    if (squares[player] & WALL) continue;
    if (!node.boxes.includes(player)) {
      yield { next: { ...node, player, path: node.path + "lurd"[at] }, isPush: false };
    } else if (!(squares[player + step] & WALL) && !node.boxes.includes(player + step)) {
      const boxes = node.boxes.map((box) => (box === player ? player + step : box)).sort((a, b) => a - b);
      yield { next: { player, boxes, path: node.path + "LURD"[at], pushed: true }, isPush: true };
    }
  }
}

/** A shortest solution by this measure, or null if there is none. Tries every single step, and prunes nothing. */
export function plainSearch(level: Level, measure: "pushes" | "moves", circular = false): string | null {
  const boxes = [...level.squares.keys()].filter((square) => level.squares[square] & BOX);
  const seen = new Set<string>();
  let layer: Node[] = [{ player: level.player, boxes, path: "", pushed: false }];
  while (layer.length > 0) {
    const nextLayer: Node[] = [];
    for (const node of layer) {
      const mayFinish = node.pushed || !circular;
      const key = String.fromCharCode(Number(mayFinish), node.player, ...node.boxes);
      if (seen.has(key)) continue;
      seen.add(key);
      if (mayFinish && node.boxes.every((box) => level.squares[box] & GOAL)) return node.path;
      for (const { next, isPush } of movesFrom(level, node)) {
        (isPush || measure === "moves" ? nextLayer : layer).push(next);
      }
    }
    layer = nextLayer;
  }
  return null;
}

/** Null if the level cannot be solved. */
export function fewestPushes(level: Level, circular = false): number | null {
  return plainSearch(level, "pushes", circular)?.replace(/[lurd]/g, "").length ?? null;
}

/** Null if the level cannot be solved. */
export function fewestMoves(level: Level, circular = false): number | null {
  return plainSearch(level, "moves", circular)?.length ?? null;
}

/** The least lengths by one measure and then by the other, or null if the level cannot be solved. */
export function fewestOfBoth(level: Level, first: "pushes" | "moves", circular = false): Lengths | null {
  const boxes = [...level.squares.keys()].filter((square) => level.squares[square] & BOX);
  const seen = new Set<string>();
  /** By the first measure and then by the second, the nodes to visit. Both lists grow while they are read. */
  const open: Node[][][] = [[[{ player: level.player, boxes, path: "", pushed: false }]]];
  for (const [primary, layer] of open.entries()) {
    for (const [secondary, nodes] of layer.entries()) {
      for (const node of nodes ?? []) {
        const mayFinish = node.pushed || !circular;
        const key = String.fromCharCode(Number(mayFinish), node.player, ...node.boxes);
        if (seen.has(key)) continue;
        seen.add(key);
        const [pushes, moves] = first === "pushes" ? [primary, secondary] : [secondary, primary];
        if (mayFinish && node.boxes.every((box) => level.squares[box] & GOAL)) return { pushes, moves };
        for (const { next, isPush } of movesFrom(level, node)) {
          const lengths = [pushes + Number(isPush), moves + 1];
          const [outer, inner] = first === "pushes" ? lengths : lengths.reverse();
          open[outer] ??= [];
          open[outer][inner] ??= [];
          open[outer][inner].push(next);
        }
      }
    }
  }
  return null;
}

/** Whether a board can be solved with its boxes and its player on these floor squares. */
export function isSolvable({ level, cellOf }: Board, boxes: Iterable<number>, player: number): boolean {
  const squares = level.squares.map((flags) => flags & (WALL | GOAL));
  for (const box of boxes) squares[cellOf[box]] |= BOX;
  return fewestPushes({ ...level, squares, player: cellOf[player] }) !== null;
}
