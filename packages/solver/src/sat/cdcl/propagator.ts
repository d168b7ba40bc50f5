import { FALSE, TRUE } from "../engine.ts";
import { type Clauses, HEADER } from "./clauses.ts";
import { NO_CLAUSE, type Trail } from "./trail.ts";
import { LIST_END, LIST_LIMIT, LIST_WORDS } from "./watches.ts";

/** Unit propagation over two watched literals a clause. Most of a search's time goes here. */
export class Propagator {
  propagations = 0;
  /** Watches met so far: the measure of effort by which the search divides its work. */
  ticks = 0;

  constructor(
    private readonly trail: Trail,
    private readonly clauses: Clauses,
  ) {}

  /** Assigns all that the trail forces. Returns a clause that has become false, or `NO_CLAUSE`. */
  propagate(): number {
    const { trail } = this;
    const { values, literals } = trail;
    const { arena, watches } = this.clauses;
    const { lists } = watches;
    let { pool } = watches;
    let conflict = NO_CLAUSE;
    let head = trail.propagated;
    let words = 0;
    while (head < trail.size && conflict === NO_CLAUSE) {
      const falsified = literals[head++] ^ 1;
      const list = falsified * LIST_WORDS;
      const end = lists[list + LIST_END];
      let read = lists[list];
      let write = read;
      words += end - read;
      while (read < end) {
        const blocker = pool[read];
        const clause = pool[read + 1];
        read += 2;
        pool[write] = blocker;
        pool[write + 1] = clause;
        write += 2;
        const blockerValue = values[blocker];
        if (blockerValue === TRUE) continue;
        if (clause < 0) {
          if (blockerValue === FALSE) {
            conflict = -clause;
            break;
          }
          trail.assign(blocker, -clause);
          continue;
        }
        const first = clause + HEADER;
        const other = arena[first] ^ arena[first + 1] ^ falsified;
        const otherValue = values[other];
        if (otherValue === TRUE) {
          pool[write - 2] = other;
          continue;
        }
        const last = first + arena[clause];
        let at = first + 2;
        while (at < last && values[arena[at]] === FALSE) at++;
        if (at < last) {
          const replacement = arena[at];
          if (values[replacement] === TRUE) {
            pool[write - 2] = replacement;
            continue;
          }
          arena[first] = other;
          arena[first + 1] = replacement;
          arena[at] = falsified;
          write -= 2;
          const target = replacement * LIST_WORDS;
          if (lists[target + LIST_END] === lists[target + LIST_LIMIT]) {
            watches.enlarge(target);
            pool = watches.pool;
          }
          const free = lists[target + LIST_END];
          pool[free] = other;
          pool[free + 1] = clause;
          lists[target + LIST_END] = free + 2;
        } else if (otherValue === FALSE) {
          conflict = clause;
          break;
        } else {
          trail.assign(other, clause);
        }
      }
      while (read < end) pool[write++] = pool[read++];
      lists[list + LIST_END] = write;
    }
    this.propagations += head - trail.propagated;
    this.ticks += (words >> 1) + head - trail.propagated;
    trail.propagated = head;
    return conflict;
  }
}
