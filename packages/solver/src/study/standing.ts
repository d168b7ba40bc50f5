// Partial credit for an answer: how far it still is from a solution, or which of its moves lost the puzzle.
import type { Budget } from "../core/budget.ts";
import { EffortBudget } from "../core/effort.ts";
import type { Options } from "../core/options.ts";
import type { Play } from "../core/play.ts";
import type { Measure } from "../core/values.ts";
import { type Finding, Oracle, type Playable } from "./oracle.ts";

/** The counted work for one answer. It comes to a few seconds at most, and a Boxoban level needs a thousandth of it. */
export const STANDING_WORK = 10_000_000;

export interface StandingRequest {
  /** The answer's moves. Play stops before the first that is illegal. */
  answer: string;
  /** From a lenient check: the moves that it played. Those that it skipped still count towards `deadAt`. */
  played?: string | undefined;
  by: Measure;
  /** The options under which the answer was checked. */
  options?: Options | undefined;
  /** By default it counts work, so an answer has the same standing on every machine. */
  budget?: Budget | undefined;
}

export interface Standing {
  /** The least length from the position reached. It is null if that is dead, or if the budget ran out. */
  remaining: number | null;
  /** The move, from 1, that lost the puzzle. It is null if none did, as in a puzzle that starts dead, or if that is unknown. */
  deadAt: number | null;
}

/** The first of `count` places at which a test holds that holds at the last, and at all after the first. Null if it cannot tell. */
function firstWhere(count: number, holds: (place: number) => boolean | null, firstTry: number): number | null {
  let [low, high] = [0, count - 1];
  for (let place = firstTry; low < high; place = (low + high) >> 1) {
    const held = holds(place);
    if (held === null) return null;
    if (held) high = place;
    else low = place + 1;
  }
  return high;
}

/** The positions along one sequence of legal moves. */
class Line<Puzzle> {
  private readonly rules: Options;

  constructor(
    private readonly oracle: Oracle<Puzzle>,
    private readonly start: Puzzle,
    private readonly moves: readonly string[],
    options: Options,
  ) {
    const { ruleOptions } = oracle.kind;
    this.rules = Object.fromEntries(Object.entries(options).filter(([name]) => ruleOptions?.includes(name)));
  }

  /** Asks about the position after the first `count` moves. */
  ask(question: "shortest" | "decide", count: number): Finding {
    const { kind } = this.oracle;
    const position = this.after(count);
    // A rule option can make it depend on the moves, and not only on the position, whether the puzzle is solved.
    const isSolved = kind.play.isSolved(position) && kind.check(this.start, this.text(count), this.rules).valid;
    return isSolved ? { status: "solved", solution: "", length: 0 } : this.oracle[question](position, this.rules);
  }

  /**
   * How many moves had been played when the puzzle was first dead, given that it is dead after all of them. No move
   * revives a dead position, so bisection finds that. Most puzzles are lost by the very move that makes it plain, so the
   * position before that move is searched first.
   */
  firstDead(): number | null {
    const { play } = this.oracle.kind;
    const counts = [0];
    for (const [at, move] of this.moves.entries()) if (!play.isReversible(move)) counts.push(at + 1);
    const isPlain = (place: number): boolean => play.isPlainlyDead?.(this.after(counts[place])) ?? false;
    const knownDead = firstWhere(counts.length, isPlain, (counts.length - 1) >> 1) ?? counts.length - 1;
    const isDead = (place: number): boolean | null => {
      const { status } = this.ask("decide", counts[place]);
      return status === "gave-up" ? null : status === "unsolvable";
    };
    const place = firstWhere(knownDead + 1, isDead, knownDead - 1);
    return place === null ? null : counts[place];
  }

  private text(count: number): string {
    return this.moves.slice(0, count).join(this.oracle.kind.play.separator);
  }

  private after(count: number): Puzzle {
    return this.oracle.kind.play.after(this.start, this.text(count));
  }
}

/** Where the last of some played moves stands in the answer, from 1. A skipped move always differs from the next played one. */
function placeInAnswer<Puzzle>(play: Play<Puzzle>, answer: string, played: readonly string[]): number {
  // Run lengths can make the rest of an answer very long, so no more of it is split than is needed.
  for (let most = played.length; ; most *= 2) {
    const written = play.split(answer, most);
    let place = 0;
    for (const move of played) {
      while (place < written.length && written[place].toLowerCase() !== move.toLowerCase()) place++;
      place++;
    }
    if (place <= written.length || written.length < most) return place;
  }
}

export function standingOf<Puzzle>(kind: Playable<Puzzle>, puzzle: Puzzle, request: StandingRequest): Standing {
  const { answer, by, options = {}, budget = new EffortBudget(STANDING_WORK) } = request;
  const moves = request.played === undefined ? legalMoves(kind, puzzle, answer) : kind.play.split(request.played);
  const line = new Line(new Oracle(kind, by, budget), puzzle, moves, options);
  const end = line.ask("shortest", moves.length);
  if (end.status !== "unsolvable") return { remaining: end.status === "solved" ? end.length : null, deadAt: null };
  const count = line.firstDead();
  return { remaining: null, deadAt: count ? placeInAnswer(kind.play, answer, moves.slice(0, count)) : null };
}

/** An answer's moves before the first that is illegal, as the solvers write them. */
function legalMoves<Puzzle>(kind: Playable<Puzzle>, puzzle: Puzzle, answer: string): string[] {
  const { played, failedAt = Infinity } = kind.check(puzzle, answer, {}, { withPlayed: true });
  return kind.play.split(played ?? answer).slice(0, failedAt - 1);
}
