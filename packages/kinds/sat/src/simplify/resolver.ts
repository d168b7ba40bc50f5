// Works out the clauses that would replace a variable's own if it were eliminated.
import type { Budget } from "@solveyard/solver";
import { type ClauseSet, HEADER } from "./clause-set.ts";

const MAX_RESOLVENT_SIZE = 20;
/** A variable is not tried if it takes more resolutions than this. */
const MAX_RESOLUTIONS = 2000;
const TAUTOLOGY = -1;

/**
 * A variable's resolvents come from pairs of a positive and a negative clause. If some of its clauses define it as a
 * gate, the pairs of one gate clause and one other clause are enough: two gate clauses resolve to a tautology, and the
 * resolvent of two others follows from the rest (Eén and Biere).
 */
export class Resolver {
  private readonly resolvent = new Int32Array(MAX_RESOLVENT_SIZE);
  /** The clauses that define the variable last given to `isWorthwhile`. It is empty if none do. */
  private readonly gate = new Set<number>();

  constructor(
    private readonly clauses: ClauseSet,
    private readonly budget: Budget,
  ) {}

  /** Whether the variable's resolvents are short, and outnumber its clauses by no more than `growth`. */
  isWorthwhile(variable: number, growth: number): boolean {
    const { clauses } = this;
    const positives = clauses.clausesWith(2 * variable);
    const negatives = clauses.clausesWith(2 * variable + 1);
    const count = positives.length + negatives.length;
    if (count === 0 || positives.length * negatives.length > MAX_RESOLUTIONS) return false;
    // A unit stays, because the search has assigned its variable.
    if (count === 1 && clauses.arena[positives[0] ?? negatives[0]] === 1) return false;
    this.gate.clear();
    if (!this.findGate(2 * variable)) this.findGate(2 * variable + 1);
    let room = count + growth;
    return this.everyResolvent(variable, (size) => size <= MAX_RESOLVENT_SIZE && --room >= 0);
  }

  /** Call right after `isWorthwhile` has said yes. */
  addResolvents(variable: number): void {
    this.everyResolvent(variable, (size) => {
      this.clauses.derive(this.resolvent, size);
      return true;
    });
  }

  /** Looks for clauses that say that `output` is the AND of some literals: (¬o ∨ a), (¬o ∨ b) … and (o ∨ ¬a ∨ ¬b …). */
  private findGate(output: number): boolean {
    const { clauses, gate } = this;
    const { arena } = clauses;
    const binaryOf = new Map<number, number>();
    for (const clause of clauses.clausesWith(output ^ 1)) {
      if (arena[clause] === 2) binaryOf.set(arena[clause + HEADER] ^ arena[clause + HEADER + 1] ^ output ^ 1, clause);
    }
    if (binaryOf.size === 0) return false;
    for (const clause of clauses.clausesWith(output)) {
      const end = clause + HEADER + arena[clause];
      let at = clause + HEADER;
      while (at < end && (arena[at] === output || binaryOf.has(arena[at] ^ 1))) at++;
      if (at < end) continue;
      for (at = clause + HEADER; at < end; at++) gate.add(binaryOf.get(arena[at] ^ 1) ?? clause);
      return true;
    }
    return false;
  }

  /** Writes each resolvent in turn to `resolvent`, as far as it fits, and stops as soon as `accepts` says no. */
  private everyResolvent(variable: number, accepts: (size: number) => boolean): boolean {
    const { clauses, gate } = this;
    const negatives = clauses.clausesWith(2 * variable + 1);
    let accepted = true;
    for (const positive of clauses.clausesWith(2 * variable)) {
      const inGate = gate.has(positive);
      clauses.mark(positive, 1);
      for (let at = 0; at < negatives.length && accepted; at++) {
        if (gate.size > 0 && gate.has(negatives[at]) === inGate) continue;
        const size = this.resolve(positive, negatives[at], variable);
        accepted = size === TAUTOLOGY || accepts(size);
      }
      clauses.mark(positive, 0);
      clauses.ticks += negatives.length;
      this.budget.work(1 + (negatives.length >> 2));
      if (!accepted) break;
    }
    return accepted;
  }

  /** Gives the resolvent's size, and writes as much of it as fits. `positive` must be marked. */
  private resolve(positive: number, negative: number, variable: number): number {
    const { arena, marks } = this.clauses;
    let size = 0;
    for (let at = negative + HEADER, end = at + arena[negative]; at < end; at++) {
      if (arena[at] >> 1 === variable || marks[arena[at]] === 1) continue;
      if (marks[arena[at] ^ 1] === 1) return TAUTOLOGY;
      size = this.append(size, arena[at]);
    }
    for (let at = positive + HEADER, end = at + arena[positive]; at < end; at++) {
      if (arena[at] >> 1 !== variable) size = this.append(size, arena[at]);
    }
    return size;
  }

  private append(size: number, literal: number): number {
    if (size < MAX_RESOLVENT_SIZE) this.resolvent[size] = literal;
    return size + 1;
  }
}
