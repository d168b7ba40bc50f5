// An unpruned search that shares no code with the solvers. Tests hold the solvers to its answers.
import { BOX, GOAL, type Level, WALL } from "../level.ts";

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
