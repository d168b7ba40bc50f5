// The watch lists: for each literal, the clauses that propagation has to look at when it becomes false.
import { List, Lists } from "../base/lists";
import { Literal } from "../base/literals";
import { Stack } from "../base/tables";
import { Clause } from "./clause";

/** Clauses lie at even addresses, which leaves a watch this bit. */
const BINARY: usize = 1;

@unmanaged
export class Watch {
  /** Another literal of the clause, whose truth spares the visit. In a binary clause, it is the only other. */
  blocker: Literal;
  private tagged: usize;

  @inline get isBinary(): bool {
    return (this.tagged & BINARY) !== 0;
  }

  @inline get clause(): Clause {
    return changetype<Clause>(this.tagged & ~BINARY);
  }

  @inline get next(): Watch {
    return changetype<Watch>(changetype<usize>(this) + offsetof<Watch>());
  }

  @inline get previous(): Watch {
    return changetype<Watch>(changetype<usize>(this) - offsetof<Watch>());
  }

  @inline set(blocker: Literal, clause: Clause, isBinary: bool): void {
    this.blocker = blocker;
    this.tagged = changetype<usize>(clause) | usize(isBinary);
  }
}

export const watches = Lists.create<Watch>();

export function watch(clause: Clause): void {
  watches.append(clause[0]).set(clause[1], clause, clause.size === 2);
  watches.append(clause[1]).set(clause[0], clause, clause.size === 2);
}

/** Takes a clause out of propagation at once. */
export function unwatch(clause: Clause): void {
  removeWatch(watches.byLiteral[clause[0]], clause);
  removeWatch(watches.byLiteral[clause[1]], clause);
}

/** Builds the lists anew. Binary clauses come first in each, because they propagate without a look at the clause. */
export function watchOnly(clauses: Stack<Clause>): void {
  watches.clear();
  for (let at = 0; at < clauses.size; at++) {
    watches.expect(clauses[at][0]);
    watches.expect(clauses[at][1]);
  }
  watches.layOut();
  for (let at = 0; at < clauses.size; at++) if (clauses[at].size === 2) watch(clauses[at]);
  for (let at = 0; at < clauses.size; at++) if (clauses[at].size > 2) watch(clauses[at]);
}

/** The search starts at the list's end, where the watches of a recent clause are. */
function removeWatch(list: List<Watch>, clause: Clause): void {
  let found = list.end.previous;
  while (found.clause !== clause) found = found.previous;
  list.remove(found);
}
