// Plays the solutions of several sections on one board. Their boxes never meet, but one section's may bar the player's way to
// another, so this is a depth-first search over how far each solution has got.
import type { Position } from "../search/position.ts";
import { StateSet } from "../search/search-tree.ts";
import type { Finish, SearchSpace } from "./search-space.ts";

interface Node {
  state: number;
  /** By section, how many of its pushes have been played. */
  played: readonly number[];
  /** The sections before this one have been tried from here. */
  untried: number;
}

export class Weave {
  finish: Finish | null = null;
  private readonly stack: Node[];
  private readonly visited: StateSet;

  /** Each line is a list of pushes, as `square * 4 + direction`. */
  constructor(
    private readonly space: SearchSpace,
    private readonly position: Position,
    private readonly lines: readonly number[][],
  ) {
    this.stack = [{ state: space.roots[0], played: lines.map(() => 0), untried: 0 }];
    this.visited = new StateSet(space.effort.budget);
  }

  get isLive(): boolean {
    return this.finish === null && this.stack.length > 0;
  }

  /** Goes on with the next section that the player can get to. */
  step(): void {
    const node = this.stack.pop() as Node;
    this.space.effort.budget.explore();
    this.space.load(node.state, this.position);
    const open = this.openSections(node.played);
    const section = open.indexOf(true, node.untried);
    if (section < 0) return;
    this.stack.push({ ...node, untried: section + 1 });
    this.advance(node, section, open);
  }

  /** Plays one section's line as far as it goes. It is worth leaving there, and where a way to another section opens or shuts. */
  private advance(start: Node, section: number, openAtStart: boolean[]): void {
    const { space, position } = this;
    const played = [...start.played];
    let { state } = start;
    for (let open = openAtStart; open[section]; ) {
      const next = space.follow(state, [space.moveOf(this.lines[section][played[section]++])], position);
      if (typeof next !== "number") {
        this.finish = next;
        return;
      }
      state = next;
      const before = open;
      open = this.openSections(played);
      const hasChanged = open.some((isOpen, at) => isOpen !== before[at]);
      if (hasChanged && this.visited.add(state)) this.stack.push({ state, played: [...played], untried: 0 });
    }
  }

  /** By section, whether its next push can be made. */
  private openSections(played: readonly number[]): boolean[] {
    const { board, reach } = this.position;
    this.space.effort.add(this.lines.length * 2 + (reach.count >> 2));
    return this.lines.map((line, section) => {
      const push = line.at(played[section]);
      return push !== undefined && reach.has(board.next[push ^ 2]);
    });
  }
}
