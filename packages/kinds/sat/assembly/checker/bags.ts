// The checker's watch lists and occurrence lists. They are bags, since the order within one means nothing.
import { claim, extend } from "./space";
import { Clause } from "./store";

@unmanaged
export class Member {
  clause: Clause;
  /** In a watch: a literal of the clause, whose truth spares a look at it. */
  witness: i32;

  @inline plus(count: i32): Member {
    return changetype<Member>(changetype<usize>(this) + usize(count) * offsetof<Member>());
  }
}

/** Its members lie side by side. One that outgrows its room moves, and no other does. */
@unmanaged
export class Bag {
  start: Member;
  count: i32;
  private room: i32;

  @inline add(clause: Clause, witness: i32): void {
    if (this.count === this.room) this.relocate();
    const member = this.start.plus(this.count);
    member.clause = clause;
    member.witness = witness;
    this.count++;
  }

  @inline indexOf(member: Member): i32 {
    return i32((changetype<usize>(member) - changetype<usize>(this.start)) / offsetof<Member>());
  }

  /** The clause must be in the bag. */
  remove(clause: Clause): void {
    this.count--;
    const last = this.start.plus(this.count);
    let member = last;
    while (member.clause !== clause) member = member.plus(-1);
    member.clause = last.clause;
    member.witness = last.witness;
  }

  private relocate(): void {
    this.room = 2 * this.count + 2;
    const start = claim(u64(this.room) * offsetof<Member>());
    memory.copy(start, changetype<usize>(this.start), usize(this.count) * offsetof<Member>());
    this.start = changetype<Member>(start);
  }
}

/** A bag for each literal. */
@unmanaged
export class Bags {
  @inline of(literal: i32): Bag {
    return changetype<Bag>(changetype<usize>(this) + usize(literal) * offsetof<Bag>());
  }

  /** These bags, and empty ones after them up to `more`. */
  extended(literals: i32, more: i32): Bags {
    return changetype<Bags>(
      extend(changetype<usize>(this), u64(literals) * offsetof<Bag>(), u64(more) * offsetof<Bag>()),
    );
  }
}

export const NO_BAGS = changetype<Bags>(0);
