// Turns a relaxed solution into a real one, by giving each box that vanished a goal and a route. If that wastes no
// push, the result meets the relaxed bound and so is optimal.
//
// It works backwards from the solved board, since taking boxes out of a goal room only opens it up, whereas putting
// them in needs a packing order. Several choices of goals are followed at once, as a beam search.
import { FREE } from "../../search/board.ts";
import { BoxWalk } from "../../search/box-walk.ts";
import type { Effort } from "../../search/effort.ts";
import { Layout } from "../../search/layout.ts";
import { moveOf } from "../../search/move.ts";
import type { Position } from "../../search/position.ts";
import { routeTo } from "../../search/route.ts";
import type { Excess } from "./excess.ts";
import type { RelaxedStep } from "./relaxed-search.ts";

/** A position, and the end of a solution that leads on from it. */
interface Ending {
  key: Int32Array;
  excess: number;
  /** How much floor the player can reach. Of endings with equal excess, the more open ones are kept. */
  room: number;
  /** The pushes from here to `later`, last first. */
  pushes: number[];
  later: Ending | null;
}

class Completion {
  private readonly walk: BoxWalk;
  /** By square, 1 for a box that the relaxed solution has on the board at this point. The other boxes are on goals. */
  private readonly isInPlay: Uint8Array;
  /** The endings one step earlier, by the text of their keys. */
  private readonly earlier = new Map<string, Ending>();

  constructor(
    private readonly position: Position,
    private readonly excess: Excess,
    private readonly effort: Effort,
  ) {
    this.walk = new BoxWalk(new Layout(position.board));
    this.isInPlay = new Uint8Array(position.board.size);
  }

  /** The solved board, with the player in each of its regions. */
  solved(): Ending[] {
    const { position } = this;
    const { board } = position;
    const covered = board.occupancy(board.goals);
    for (let player = 0; player < board.size; player++) {
      if (covered[player] !== FREE) continue;
      position.set(board.goals, player);
      for (let at = 0; at < position.reach.count; at++) covered[position.reach.squares[at]] = 1;
      this.add(null, []);
    }
    return this.take(Infinity);
  }

  undo(step: RelaxedStep, endings: Ending[], width: number): Ending[] {
    for (const ending of endings) {
      this.load(ending);
      if ("push" in step) this.undoPush(ending, step.push);
      else this.bringBack(ending, step.vanishes);
    }
    if ("push" in step) this.isInPlay[this.position.board.next[step.push]] = 0;
    this.isInPlay["push" in step ? step.push >> 2 : step.vanishes] = 1;
    return this.take(width);
  }

  load(ending: Ending): void {
    this.position.copy(ending.key, 0);
    this.position.refresh();
    this.effort.add(20 + (this.position.reach.count >> 1));
  }

  private undoPush(ending: Ending, push: number): void {
    const { position } = this;
    const { next } = position.board;
    if (!position.reach.has(push >> 2) || position.occupied[next[push ^ 2]] !== FREE) return;
    position.play(moveOf(next[push], push >> 2, (push & 3) ^ 2));
    this.add(ending, [push]);
  }

  /** Tries each box that is on its goal for the one that vanished from a square. */
  private bringBack(ending: Ending, square: number): void {
    const { position, walk } = this;
    if (position.occupied[square] !== FREE) {
      this.add(ending, []);
      return;
    }
    walk.layout.set(position.boxes);
    const choices = [...position.boxes].flatMap((goal) => (this.isInPlay[goal] ? [] : this.pulls(goal, square)));
    for (const { move, pushes } of choices) {
      position.copy(ending.key, 0);
      position.play(move);
      this.add(ending, pushes);
    }
  }

  private pulls(goal: number, square: number): { move: number; pushes: number[] }[] {
    const { walk } = this;
    const sides = this.position.reach.sidesOf(goal);
    if (sides === 0) return [];
    walk.layout.remove(goal);
    walk.run(goal, sides, true, null);
    walk.layout.add(goal);
    this.effort.add(walk.count * 3 + this.position.count * 2);
    const stops = [...walk.squares.subarray(0, walk.count).keys()].filter((stop) => walk.squares[stop] === square);
    return stops.map((stop) => ({
      move: moveOf(goal, square, walk.arrivals[stop]),
      pushes: routeTo(walk, true, stop),
    }));
  }

  private add(later: Ending | null, pushes: number[]): void {
    const { position } = this;
    position.refresh();
    this.effort.add(100 + (position.reach.count >> 1));
    const excess = pushes.reduce((sum, push) => sum + this.excess.ofPush[push], later?.excess ?? 0);
    const name = position.key.join();
    if ((this.earlier.get(name)?.excess ?? Infinity) <= excess) return;
    this.earlier.set(name, { key: position.key.slice(), excess, room: position.reach.count, pushes, later });
  }

  private take(width: number): Ending[] {
    const endings = [...this.earlier.values()].sort((a, b) => a.excess - b.excess || b.room - a.room);
    this.earlier.clear();
    return endings.slice(0, width);
  }
}

/** The pushes of a real solution, or null if none of `width` endings led to one. The level must have no spare goal. */
export function* complete(
  steps: readonly RelaxedStep[],
  width: number,
  position: Position,
  excess: Excess,
  effort: Effort,
): Generator<undefined, number[] | null> {
  const completion = new Completion(position, excess, effort);
  let endings = completion.solved();
  for (const step of steps.toReversed()) {
    endings = completion.undo(step, endings, width);
    yield;
  }
  const whole = endings.find((ending) => {
    completion.load(ending);
    return position.reach.has(position.board.player);
  });
  const pushes: number[] = [];
  for (let ending = whole ?? null; ending !== null; ending = ending.later) pushes.push(...ending.pushes.toReversed());
  return pushes.length > 0 ? pushes : null;
}
