// The counted effort at which the checker stops. A unit is about one look at a square, or two bytes that are kept.

class OutOfEffort extends Error {}

const EFFORT_BETWEEN_REPORTS = 200_000;

export class Allowance {
  private nextReport: number;

  /** `onProgress` is called every few milliseconds. */
  constructor(
    public left: number,
    readonly onProgress?: () => void,
  ) {
    this.nextReport = left - EFFORT_BETWEEN_REPORTS;
  }

  /** May be called only within `share`, whose job it ends once the effort has run out. */
  spend(units: number): void {
    this.left -= units;
    if (this.left < 0) throw new OutOfEffort();
    this.report();
  }

  /** Gives a job up to this much of what is left. Returns null if that is not enough. */
  share<Result>(most: number, job: (part: Allowance) => Result): Result | null {
    const given = Math.min(most, this.left);
    if (given <= 0) return null;
    const part = new Allowance(given, this.onProgress);
    try {
      return job(part);
    } catch (error) {
      if (error instanceof OutOfEffort) return null;
      throw error;
    } finally {
      this.left -= given - part.left;
      this.report();
    }
  }

  private report(): void {
    if (this.left > this.nextReport) return;
    this.nextReport = this.left - EFFORT_BETWEEN_REPORTS;
    this.onProgress?.();
  }
}
