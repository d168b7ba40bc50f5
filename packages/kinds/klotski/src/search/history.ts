// The parent links of the general search, which outlive the layouts themselves.
import { type Budget, BudgetSpent } from "@solveyard/solver";

const PAGE_SHIFT = 12;
const PAGE_MASK = (1 << PAGE_SHIFT) - 1;
const MAX_LAYOUTS = 2 ** 31 - 1;

/** How each layout was first reached, in eight bytes. Layouts are numbered as they are found; the start is 0. */
export class History {
  count = 0;
  /** Pages are added and never copied, so growing takes no spare room. */
  private readonly pages: Int32Array[] = [];

  constructor(private readonly budget: Budget) {}

  add(parent: number, move: number): void {
    if (this.count === MAX_LAYOUTS) throw new BudgetSpent("memory");
    const at = 2 * (this.count & PAGE_MASK);
    if (at === 0) this.pages.push(this.budget.allocate(Int32Array, 2 << PAGE_SHIFT));
    const page = this.pages[this.count++ >> PAGE_SHIFT];
    page[at] = parent;
    page[at + 1] = move;
  }

  /** The moves from the start to the layout found last. */
  movesToLast(): number[] {
    const moves: number[] = [];
    for (let layout = this.count - 1; layout > 0; ) {
      const page = this.pages[layout >> PAGE_SHIFT];
      const at = 2 * (layout & PAGE_MASK);
      moves.push(page[at + 1]);
      layout = page[at];
    }
    return moves.reverse();
  }
}
