// Unit propagation over two watched literals a clause. Most of a search's time goes here, so the loop is written for
// the compiler: it calls nothing, which lets it keep the tables' addresses in registers, and `| 0` spares it the checks
// for overflow.
import { FALSE, TRUE } from "../engine.ts";
import { type Clauses, HEADER } from "./clauses.ts";
import { NO_CLAUSE, type Trail } from "./trail.ts";
import { LIST_END, LIST_LIMIT, LIST_SHIFT } from "./watches.ts";

/**
 * After propagation with no conflict, a clause's watched literal is false only if another of its literals is true on
 * the same level or a lower one. Backtracking keeps that so, and therefore never touches the watches.
 */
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
    for (;;) {
      const result = this.visitWatches();
      if (result >= 0) return result;
      this.clauses.watches.enlarge(-result);
    }
  }

  /** As `propagate`, but if a watch has to move to a list that is full, it stops and returns that list, negated. */
  private visitWatches(): number {
    const { trail } = this;
    const { values, literals, levels, reasons, level } = trail;
    const { arena } = this.clauses;
    const { lists, pool } = this.clauses.watches;
    let { size, propagated } = trail;
    let result = NO_CLAUSE;
    let words = 0;
    while (propagated < size && result === NO_CLAUSE) {
      const falsified = literals[propagated] ^ 1;
      const list = falsified << LIST_SHIFT;
      const end = lists[list | LIST_END];
      // The watches that stay are copied from `read` down to `write`, over those that have moved away.
      let read = lists[list];
      let write = read;
      words = (words + end - read) | 0;
      while (read < end) {
        let other = pool[read];
        let clause = pool[read | 1];
        pool[write] = other;
        pool[write | 1] = clause;
        read = (read + 2) | 0;
        write = (write + 2) | 0;
        let value = values[other];
        if (value === TRUE) continue;
        if (clause < 0) {
          clause = -clause | 0;
        } else {
          const first = (clause + HEADER) | 0;
          const second = (first + 1) | 0;
          other = arena[first] ^ arena[second] ^ falsified;
          value = values[other];
          if (value === TRUE) {
            pool[(write - 2) | 0] = other;
            continue;
          }
          const last = (first + arena[clause]) | 0;
          let at = (first + 2) | 0;
          while (at < last && values[arena[at]] === FALSE) at = (at + 1) | 0;
          if (at < last) {
            const replacement = arena[at];
            if (values[replacement] === TRUE) {
              pool[(write - 2) | 0] = replacement;
              continue;
            }
            const target = replacement << LIST_SHIFT;
            const free = lists[target | LIST_END];
            if (free === lists[target | LIST_LIMIT]) {
              result = -target | 0;
              break;
            }
            arena[first] = other;
            arena[second] = replacement;
            arena[at] = falsified;
            pool[free] = other;
            pool[free | 1] = clause;
            lists[target | LIST_END] = free + 2;
            write = (write - 2) | 0;
            continue;
          }
        }
        // Every literal of the clause but `other` is false.
        if (value === FALSE) {
          result = clause;
          break;
        }
        values[other] = TRUE;
        values[other ^ 1] = FALSE;
        levels[other >> 1] = level;
        reasons[other >> 1] = clause;
        literals[size] = other;
        size = (size + 1) | 0;
      }
      for (; read < end; read = (read + 1) | 0, write = (write + 1) | 0) pool[write] = pool[read];
      lists[list | LIST_END] = write;
      if (result >= 0) propagated = (propagated + 1) | 0;
    }
    this.propagations += propagated - trail.propagated;
    this.ticks += (words >> 1) + propagated - trail.propagated;
    trail.size = size;
    trail.propagated = propagated;
    return result;
  }
}
