// The strategy `repair`, a large neighbourhood search (ruin and recreate, after Shaw and Schrimpf) over a pair of lines.
//
// A large board has many places at which a search can go wrong, and one that starts anew must get them all right at once.
// So this one keeps the forward line and the backward line whose ends are nearest each other. A round picks a square at which
// the ends differ, takes the moves around it out of the lines, and lets each direction head for the other again.
import { EFFORT_PER_MS } from "../search/effort.ts";
import { fromOf, toOf } from "../search/move.ts";
import { luby } from "./luby.ts";
import { MOST_RESUMED, Pursuit } from "./pursuit.ts";
import { replayLegalMoves } from "./replay.ts";
import type { Finish, Run, SearchSpace } from "./search-space.ts";
import { RETARGET, RUIN, type RuinSettings } from "./settings.ts";
import type { SharedTables } from "./shared-tables.ts";

/** The effort that the shortest search may spend without reaching a better rank. */
const SHORT_SEARCH = 3 * EFFORT_PER_MS;
/** The shortest episode ends after this many rounds in a row that bring the ends no nearer than they have been. */
const IDLE_ROUNDS = 10;
/** A new pair replaces the old if its gap is at most this factor and this amount wider. That leads out of dead ends. */
const SLACK_FACTOR = 1.1;
const SLACK = 2;

/** The ends of a forward and a backward line, in that order. */
interface Pair {
  ends: number[];
  gap: number;
}

/** A square on which just one of the ends has a box, or any square if only the player's place differs. */
function findTrouble(shared: SharedTables, ends: readonly number[]): number {
  const { forward, backward, position, board, random } = shared;
  const [one, other] = [forward, backward].map((space, side) => board.occupancy(space.boxesOf(ends[side], position)));
  const squares = [...one.keys()].filter((square) => one[square] !== other[square]);
  return squares.length === 0 ? random.below(board.size) : squares[random.below(squares.length)];
}

/** Plays the line to a state again, without the moves near a square. It gives the new end. */
function ruin(
  space: SearchSpace,
  shared: SharedTables,
  end: number,
  centre: number,
  settings: RuinSettings,
): Finish | number {
  const { board, random } = shared;
  const { root, moves } = space.tree.lineTo(end);
  const spared = settings.sparesOpening ? random.below(moves.length + 1) : 0;
  const isFar = (square: number): boolean => board.squaredDistance(square, centre) >= settings.radius ** 2;
  const kept = moves.filter((move, at) => at < spared || (isFar(fromOf(move)) && isFar(toOf(move))));
  return replayLegalMoves(space, shared, root, kept);
}

function* ruinAndRecreate(
  pursuits: readonly Pursuit[],
  shared: SharedTables,
  pair: Pair,
  round: number,
  allowance: number,
): Generator<undefined, Finish | Pair> {
  const { random } = shared;
  const settings = shared.draw(RUIN, round);
  const centre = findTrouble(shared, pair.ends);
  const ends = [...pair.ends];
  for (const side of settings.sides) {
    const end = ruin(pursuits[side].space, shared, ends[side], centre, settings);
    if (typeof end !== "number") return end;
    ends[side] = end;
  }
  let gap = Infinity;
  for (const side of random.below(2) === 0 ? [0, 1] : [1, 0]) {
    const line = pursuits[side].space.tree.statesTo(ends[side], MOST_RESUMED);
    if (settings.backtracks && gap === Infinity) line.length = random.below(line.length + 1);
    const end = yield* pursuits[side].run(ends[1 - side], line, shared.draw(RETARGET, round + 1), allowance);
    if ("move" in end) return end;
    ends[side] = end.best;
    gap = end.gap;
    yield;
  }
  return { ends, gap };
}

/** Works in episodes, each of which starts from the two leads. */
export function* repair(shared: SharedTables): Run {
  const spaces = [shared.forward, shared.backward];
  const pursuits = spaces.map((space) => new Pursuit(space, shared));
  for (let episode = 0; ; episode++) {
    let pair: Pair = { ends: spaces.map(({ lead }) => lead), gap: Infinity };
    let least = Infinity;
    for (let round = 0, idle = 0; idle < IDLE_ROUNDS * luby(episode); round++) {
      const next = yield* ruinAndRecreate(pursuits, shared, pair, round, luby(idle) * SHORT_SEARCH);
      if ("move" in next) return next;
      if (next.gap <= pair.gap * SLACK_FACTOR + SLACK) pair = next;
      idle = next.gap < least ? 0 : idle + 1;
      least = Math.min(least, next.gap);
    }
  }
}
