// The checker's clauses: the formula's, and every one that the proof adds. Deleted clauses stay, because the backward pass
// brings them back. The literal of variable `v` is `2v`, and that of its negation is `2v + 1`.
//
// A clause is first drafted, a literal at a time. Then it is kept, or looked up and dropped.
import { claim, noRow, Row } from "./space";

/** Its literals follow it in memory, each once. */
@unmanaged
export class Clause {
  /** The clause that was stored before it. */
  older: Clause;
  /** The next clause in the same bucket of the index. */
  chain: Clause;
  hash: u32;
  /** The literal that the proof wrote first. Propagation reorders them. */
  pivot: i32;
  /** It is present from its addition to its deletion, and core once the refutation needs it. */
  isPresent: bool;
  isCore: bool;
  size: i32;

  @inline get literals(): Row<i32> {
    return changetype<Row<i32>>(changetype<usize>(this) + offsetof<Clause>());
  }
}

export const NONE = changetype<Clause>(0);

const FIRST_BUCKETS = 256;

let newest = NONE;
let drafted = noRow<i32>();
let draftSize = 0;
/** A sum over the draft's literals, so that their order does not matter. */
let draftHash: u32 = 0;
/** By literal. */
let isInDraft = noRow<bool>();
/** A hash table of the clauses that the proof has not deleted. Its length is a power of two. */
let bucketCount = FIRST_BUCKETS;
let buckets = noRow<Clause>().extended(0, bucketCount);
let indexed = 0;

/** Makes room for more literals. */
export function extendStore(literals: i32, more: i32): void {
  drafted = drafted.extended(literals, more);
  isInDraft = isInDraft.extended(literals, more);
}

export function draft(literal: i32): void {
  if (isInDraft[literal]) return;
  isInDraft[literal] = true;
  drafted[draftSize++] = literal;
  const bits = u32(literal) * 0x9e3779b1;
  draftHash += (bits ^ (bits >> 15)) * 0x85ebca6b;
}

export function keepDraft(): Clause {
  const clause = changetype<Clause>(claim(offsetof<Clause>() + u64(draftSize) * sizeof<i32>()));
  clause.older = newest;
  clause.hash = draftHash;
  clause.pivot = drafted[0];
  clause.isPresent = false;
  clause.isCore = false;
  clause.size = draftSize;
  for (let at = 0; at < draftSize; at++) clause.literals[at] = drafted[at];
  newest = clause;
  clearDraft();
  if (++indexed > bucketCount) doubleIndex();
  link(clause);
  return clause;
}

/** Drops the draft, and takes one clause with the same literals out of the index. Returns that clause, or `NONE`. */
export function takeMatch(): Clause {
  const bucket = bucketOf(draftHash);
  let previous = NONE;
  let clause = buckets[bucket];
  for (; clause !== NONE && !matchesDraft(clause); clause = clause.chain) previous = clause;
  clearDraft();
  if (clause === NONE) return NONE;
  if (previous === NONE) buckets[bucket] = clause.chain;
  else previous.chain = clause.chain;
  indexed--;
  return clause;
}

function matchesDraft(clause: Clause): bool {
  if (clause.hash !== draftHash || clause.size !== draftSize) return false;
  for (let at = 0; at < clause.size; at++) if (!isInDraft[clause.literals[at]]) return false;
  return true;
}

function clearDraft(): void {
  for (let at = 0; at < draftSize; at++) isInDraft[drafted[at]] = false;
  draftSize = 0;
  draftHash = 0;
}

function bucketOf(hash: u32): i32 {
  return (hash ^ (hash >> 16)) & (bucketCount - 1);
}

function link(clause: Clause): void {
  const bucket = bucketOf(clause.hash);
  clause.chain = buckets[bucket];
  buckets[bucket] = clause;
}

function doubleIndex(): void {
  const old = buckets;
  bucketCount *= 2;
  buckets = old.extended(0, bucketCount);
  for (let bucket = 0; bucket < bucketCount / 2; bucket++) {
    for (let clause = old[bucket], next = NONE; clause !== NONE; clause = next) {
      next = clause.chain;
      link(clause);
    }
  }
}
