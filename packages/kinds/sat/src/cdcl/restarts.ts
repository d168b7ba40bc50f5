// Says when the search restarts, and in which mode it runs. It alternates between two, after Chanseok Oh. The stable
// mode seldom restarts, and suits finding models. The focused mode restarts as soon as its clauses get worse, as Glucose
// does, and suits refutations.

/** In the stable mode, the gaps between restarts are the Luby sequence times this many conflicts. */
const LUBY_UNIT = 1024;
/** The search starts stable. After that, the nth turn of each mode lasts about n times its number of ticks. */
const FIRST_TICKS = 2_000_000;
const FOCUSED_TICKS = 2_000_000;
const STABLE_TICKS = 1_000_000;
/** The two moving averages of glue span about this many conflicts. */
const FAST_WINDOW = 32;
const SLOW_WINDOW = 8192;
const RESTART_MARGIN = 1.1;
const MIN_RESTART_GAP = 4;
/** The search learns well while at least this part of its recent clauses have no more than this glue. */
const MIN_GOOD_PART = 0.02;
const GOOD_GLUE = 4;

/** The nth term, from 1, of 1, 1, 2, 1, 1, 2, 4, 1, … */
function luby(nth: number): number {
  const power = 1 << (31 - Math.clz32(nth));
  return nth === 2 * power - 1 ? power : luby(nth - power + 1);
}

export class RestartPolicy {
  stable = true;
  restarts = 0;
  private conflicts = 0;
  private lastRestart = 0;
  private stableRestarts = 0;
  private stableGap = LUBY_UNIT;
  private switches = 0;
  private switchAt: number;
  private fastGlue = 0;
  private slowGlue = 0;
  private goodPart = 0;

  constructor(alwaysStable: boolean) {
    this.switchAt = alwaysStable ? Infinity : FIRST_TICKS;
  }

  /**
   * It is false on counting arguments and random formulas. That search is mostly backtracking, which a restart sets
   * back, so it stays in the stable mode.
   */
  get learnsWell(): boolean {
    return this.goodPart >= MIN_GOOD_PART;
  }

  /** Whether decisions follow the target phases. */
  get followsTarget(): boolean {
    return this.stable && this.learnsWell;
  }

  noteConflict(glue: number): void {
    this.conflicts++;
    this.goodPart += (+(glue <= GOOD_GLUE) - this.goodPart) / Math.min(this.conflicts, SLOW_WINDOW);
    this.fastGlue += (glue - this.fastGlue) / Math.min(this.conflicts, FAST_WINDOW);
    this.slowGlue += (glue - this.slowGlue) / Math.min(this.conflicts, SLOW_WINDOW);
  }

  isRestartDue(ticks: number): boolean {
    if (this.isSwitchDue(ticks)) return true;
    const gap = this.conflicts - this.lastRestart;
    if (this.stable) return gap >= this.stableGap;
    return gap >= MIN_RESTART_GAP && this.fastGlue > RESTART_MARGIN * this.slowGlue;
  }

  /** May switch the mode. */
  noteRestart(ticks: number): void {
    this.restarts++;
    this.lastRestart = this.conflicts;
    if (this.stable) this.stableGap = LUBY_UNIT * luby(++this.stableRestarts + 1);
    if (!this.isSwitchDue(ticks)) return;
    this.stable = !this.stable;
    this.switchAt = ticks + (this.stable ? STABLE_TICKS : FOCUSED_TICKS) * (1 + (++this.switches >> 1));
  }

  private isSwitchDue(ticks: number): boolean {
    return ticks >= this.switchAt && (this.learnsWell || !this.stable);
  }
}
