// How a search's lower bound has risen with its own effort. Searches with unequal shares can be compared by it fairly.

export class BoundHistory {
  /** The effort that the search has had so far. */
  spent = 0;
  private readonly rises: { spent: number; bound: number }[] = [];

  record(bound: number): void {
    if (bound > this.boundAfter(Infinity)) this.rises.push({ spent: this.spent, bound });
  }

  /** Whether this search had the higher bound when both had had the same effort. */
  isAheadOf(other: BoundHistory): boolean {
    const spent = Math.min(this.spent, other.spent);
    return this.boundAfter(spent) > other.boundAfter(spent);
  }

  private boundAfter(spent: number): number {
    return this.rises.findLast((rise) => rise.spent <= spent)?.bound ?? 0;
  }
}
