// Searches the positions near a solution for a shorter path.
import { FREE } from "../search/board.ts";
import type { Distances } from "../search/distances.ts";
import type { Effort } from "../search/effort.ts";
import { Freeze } from "../search/freeze.ts";
import type { Position } from "../search/position.ts";
import { keyWords } from "../search/position-key.ts";
import { StateTable } from "../search/state-table.ts";

const UNEXPANDED = -1;
const START = 0;
const BYTES_PER_STATE = 100;

/** The positions near a solution and the pushes between them, in which a shortest path is a solution as good or better. */
export class Vicinity {
  private readonly table: StateTable;
  private readonly freeze: Freeze;
  private readonly pushes: number[] = [];
  /** By state: where its edges start and end, and whether it is solved. */
  private readonly firstEdges: number[] = [];
  private readonly endEdges: number[] = [];
  private readonly solved: boolean[] = [];
  /** Two numbers an edge: the push, and the state that it leads to. */
  private readonly edges: number[] = [];

  constructor(
    private readonly distances: Distances,
    private readonly position: Position,
    private readonly effort: Effort,
  ) {
    this.table = new StateTable(effort.budget, keyWords(distances.board));
    this.freeze = new Freeze(distances.board, distances.dead);
  }

  /** Explores around a solution, nearest positions first, until the effort reaches `end`. */
  explore(solution: number[], end: number): void {
    const { firstEdges, endEdges, edges, solved } = this;
    const queue = this.addLine(solution);
    const queued = new Set(queue);
    for (let head = 0; head < queue.length && this.effort.spent < end; head++) {
      const state = queue[head];
      if (solved[state] && head > 0) continue;
      if (firstEdges[state] === UNEXPANDED) this.expand(state);
      for (let edge = firstEdges[state]; edge < endEdges[state]; edge += 2) {
        const child = edges[edge + 1];
        if (queued.has(child)) continue;
        queued.add(child);
        queue.push(child);
      }
    }
  }

  /** Breadth-first over the edges known so far. */
  shortest(): number[] {
    const { firstEdges, endEdges, edges, solved } = this;
    const parents: number[] = new Array(this.table.count).fill(-1);
    const arrivals: number[] = new Array(this.table.count).fill(0);
    const queue = [START];
    this.effort.add(edges.length >> 2);
    for (const state of queue) {
      for (let edge = firstEdges[state]; edge < endEdges[state]; edge += 2) {
        const child = edges[edge + 1];
        if (solved[child]) {
          const line = [edges[edge]];
          for (let at = state; at !== START; at = parents[at]) line.push(arrivals[at]);
          return line.reverse();
        }
        if (parents[child] >= 0 || child === START) continue;
        parents[child] = state;
        arrivals[child] = edges[edge];
        queue.push(child);
      }
    }
    throw new Error("the solution has dropped out of its own vicinity");
  }

  /** The states along a solution, which are all expanded. */
  private addLine(solution: number[]): number[] {
    const { position, edges } = this;
    position.set(position.board.boxes, position.board.player);
    const line = [this.add()];
    for (const push of solution) {
      const state = line[line.length - 1];
      if (this.firstEdges[state] === UNEXPANDED) this.expand(state);
      let edge = this.firstEdges[state];
      while (edge < edges.length && edges[edge] !== push) edge += 2;
      line.push(edges[edge + 1]);
    }
    return line;
  }

  private add(): number {
    const { position } = this;
    const state = this.table.add(position.key);
    if (state < this.solved.length) return state;
    this.effort.budget.hold(BYTES_PER_STATE);
    this.solved.push(position.allOn(position.board.isGoal));
    this.firstEdges.push(UNEXPANDED);
    this.endEdges.push(UNEXPANDED);
    return state;
  }

  private expand(state: number): void {
    const { position, pushes, edges } = this;
    const { boxes, occupied, reach } = position;
    const { next } = position.board;
    position.load(this.table, state);
    position.refresh();
    let count = 0;
    for (let box = 0; box < position.count; box++) {
      for (let push = boxes[box] * 4, end = push + 4; push < end; push++) {
        const to = next[push];
        if (reach.has(next[push ^ 2]) && occupied[to] === FREE && !this.distances.dead[to]) pushes[count++] = push;
      }
    }
    this.firstEdges[state] = edges.length;
    for (let at = 0; at < count; at++) {
      const push = pushes[at];
      position.player = push >> 2;
      position.toggle(push >> 2);
      position.toggle(next[push]);
      if (!this.freeze.check(occupied, next[push])) {
        position.refresh();
        edges.push(push, this.add());
      }
      position.toggle(push >> 2);
      position.toggle(next[push]);
    }
    this.endEdges[state] = edges.length;
    this.effort.add((count + 1) * (15 + (reach.count >> 1)));
  }
}
