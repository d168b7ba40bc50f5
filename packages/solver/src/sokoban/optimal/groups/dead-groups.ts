import type { Budget } from "../../../core/budget.ts";
import type { Board } from "../../search/board.ts";
import { choose, Numbering } from "./numbering.ts";
import { Patterns } from "./patterns.ts";
import { Zones } from "./zones.ts";

/** Keeps every index into a table of zones within 31 bits. */
const MAX_WORDS = 1 << 28;

/** What is known of the groups of one size. */
interface Survey {
  numbering: Numbering;
  fromStart: Zones;
  toGoals: Zones;
}

/**
 * Finds every small group of boxes that occurs in no solution, by complete search with the other boxes taken away.
 *
 * Leave any boxes out of a solution, and what remains takes some starting boxes to some goals. So a group is viable, with
 * the player on some square, only if it can be pushed there from a part of the start and on to a part of the goals. The
 * moves that take a viable group to one that is not are kept as patterns, unless a smaller group tells the same.
 */
export class DeadGroups {
  /** Groups of up to this many boxes are known. Single boxes are left to the matching. */
  size = 1;
  readonly pushes: Patterns;
  readonly pulls: Patterns;
  /** False once the start holds a group that is not viable. */
  canStart = true;
  /** By square, 0 if no solution ends with the player there. */
  readonly canEnd: Uint8Array;

  /** Boxes stay on `squares` in every solution. `players` are the images of the player's starting square. */
  constructor(
    private readonly board: Board,
    private readonly squares: Int16Array,
    private readonly players: readonly number[],
    private readonly budget: Budget,
  ) {
    this.pushes = new Patterns(board.size * 4, budget);
    this.pulls = new Patterns(board.size * 4, budget);
    this.canEnd = new Uint8Array(board.size).fill(1);
  }

  /** How many groups the next `grow` would look at, or Infinity if there is no more to learn or no room for it. */
  get nextCount(): number {
    const { board, budget } = this;
    const count = choose(this.squares.length, this.size + 1);
    const words = count * ((board.size + 31) >> 5);
    // Two tables of zones and a queue, in at most half of the memory that is left.
    const fits = words <= MAX_WORDS && words * 8 + count * 5 <= (budget.limits.memoryBytes - budget.heldBytes) / 2;
    return fits && this.canStart && this.size + 1 < board.boxes.length && this.size * 2 < this.squares.length
      ? count
      : Infinity;
  }

  /** Learns the groups that are one box larger. */
  grow(): void {
    const { board, budget } = this;
    const numbering = new Numbering(this.squares, this.size + 1, board.size);
    const endings = [...this.canEnd.keys()].filter((square) => this.canEnd[square]);
    const fromStart = new Zones(
      board,
      numbering,
      { boxes: board.boxes, players: this.players, pull: false, forbidden: this.pushes },
      budget,
    );
    const toGoals = new Zones(
      board,
      numbering,
      { boxes: board.goals, players: endings, pull: true, forbidden: this.pulls },
      budget,
    );
    const survey = { numbering, fromStart, toGoals };
    this.judgeEnds(survey);
    this.collect(survey);
    this.pushes.layOut();
    this.pulls.layOut();
    budget.release(fromStart.bits.byteLength + toGoals.bits.byteLength);
    this.size++;
  }

  private judgeEnds({ numbering, fromStart, toGoals }: Survey): void {
    const { board, canEnd } = this;
    for (const number of numbering.within(board.boxes)) this.canStart &&= toGoals.has(number, board.player);
    if (board.goals.length > board.boxes.length) return;
    for (const number of numbering.within(board.goals)) {
      for (let square = 0; square < board.size; square++) if (!fromStart.has(number, square)) canEnd[square] = 0;
      this.budget.work(1 + (board.size >> 4));
    }
  }

  /** Looks at the groups that just one of the two searches reached. Smaller patterns let them by, so theirs are new. */
  private collect(survey: Survey): void {
    const { numbering, fromStart, toGoals } = survey;
    const group = new Int16Array(numbering.size);
    for (let number = 0; number < numbering.count; number++) {
      this.budget.work(1);
      const isPushedAstray = fromStart.exceeds(toGoals, number);
      const isPulledAstray = toGoals.exceeds(fromStart, number);
      if (!isPushedAstray && !isPulledAstray) continue;
      numbering.read(number, group);
      for (let move = 0; move < group.length * 4; move++) {
        if (isPushedAstray) this.forbidArrival(survey, group, number, move, false);
        if (isPulledAstray) this.forbidArrival(survey, group, number, move, true);
      }
    }
  }

  /** Keeps a pattern if a member's last move, `member * 4 + direction`, could have spoilt a viable group. */
  private forbidArrival(survey: Survey, group: Int16Array, number: number, move: number, pull: boolean): void {
    const { numbering, fromStart, toGoals } = survey;
    const { next, wall } = this.board;
    const direction = move & 3;
    const to = group[move >> 2];
    const from = next[to * 4 + (direction ^ 2)];
    const player = pull ? next[to * 4 + direction] : from;
    const stand = pull ? to : next[from * 4 + (direction ^ 2)];
    if (player === wall || stand === wall) return;
    if (fromStart.has(number, player) === pull || toGoals.has(number, player) !== pull) return;
    if (numbering.placeOf[from] < 0 || group.includes(from)) return;
    const before = numbering.numberAfter(group, move >> 2, from);
    if (!fromStart.has(before, stand) || !toGoals.has(before, stand)) return;
    (pull ? this.pulls : this.pushes).add(from * 4 + direction, this.othersNearestFirst(group, to));
  }

  /** Patterns mostly share the boxes next to the one that moves, so this order keeps the tries narrow. */
  private othersNearestFirst(group: Int16Array, centre: number): number[] {
    const { cellOf, level } = this.board;
    const distance = (square: number): number =>
      Math.abs(Math.floor(cellOf[square] / level.width) - Math.floor(cellOf[centre] / level.width)) +
      Math.abs((cellOf[square] % level.width) - (cellOf[centre] % level.width));
    return [...group].filter((square) => square !== centre).sort((a, b) => distance(a) - distance(b));
  }
}
