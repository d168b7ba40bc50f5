/** In the stable mode, the nth restart comes n times this many conflicts after the one before. */
const STABLE_RESTART_UNIT = 512;
const STABLE_DECAY = 0.95;
const FOCUSED_DECAY = 0.92;
/** Each mode of the nth pair lasts n times this many ticks. */
const MODE_TICKS = 2_000_000;
/** The two moving averages of glue span about this many conflicts. */
const FAST_WINDOW = 32;
const SLOW_WINDOW = 8192;
const RESTART_MARGIN = 1.1;
const MIN_RESTART_GAP = 4;
/** Learning bears fruit while this part of the recent clauses span no more than this many levels. */
const FRUITFUL_PART = 0.1;
const GOOD_GLUE = 4;

/**
 * Says when to restart. The search alternates between two modes, after Chanseok Oh: a stable one, which seldom restarts
 * and suits finding models, and a focused one, which restarts as soon as its clauses get worse and suits refutations.
 */
export class Pacer {
  stable = true;
  restarts = 0;
  private conflicts = 0;
  private lastRestart = 0;
  private stableRestarts = 0;
  private switches = 0;
  private switchAt: number;
  private fastGlue = 0;
  private slowGlue = 0;
  private goodPart = 0;

  constructor(alwaysStable: boolean) {
    this.switchAt = alwaysStable ? Infinity : MODE_TICKS;
  }

  get scoreDecay(): number {
    return this.stable ? STABLE_DECAY : FOCUSED_DECAY;
  }

  /**
   * Learning bears little fruit on counting arguments and random formulas. That search is mostly backtracking, which a
   * restart sets back, so it stays in the stable mode.
   */
  get isFruitful(): boolean {
    return this.goodPart >= FRUITFUL_PART;
  }

  /** Whether decisions follow the target phases. */
  get steers(): boolean {
    return this.stable && this.isFruitful;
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
    if (this.stable) return gap >= STABLE_RESTART_UNIT * Math.max(this.stableRestarts, 1);
    return gap >= MIN_RESTART_GAP && this.fastGlue > RESTART_MARGIN * this.slowGlue;
  }

  noteRestart(ticks: number): void {
    this.restarts++;
    this.lastRestart = this.conflicts;
    if (this.stable) this.stableRestarts++;
    if (!this.isSwitchDue(ticks)) return;
    this.stable = !this.stable;
    this.switchAt = ticks + MODE_TICKS * (1 + (++this.switches >> 1));
  }

  private isSwitchDue(ticks: number): boolean {
    return ticks >= this.switchAt && (this.isFruitful || !this.stable);
  }
}
