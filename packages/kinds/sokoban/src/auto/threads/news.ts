// What the threads of one search tell each other: dead groups, leads, and the hashes of the positions that they have reached.
// The idea of meeting by hashes is from Andrew Healey's soksolv.
//
// A thread that finds another's hash in its own tree of the opposite direction sends its line to that position. Each line
// that is received is replayed into the receiver's own tree, where whole positions are compared. So a false match costs a
// little time and nothing else. Nobody stores the hashes: of two threads that reach one position, the later one's hash finds
// it in the other's tree.
//
// Nothing here can make `unsolvable` false. A dead group is a fact about the level, whoever proved it. A line only adds
// positions to a tree, and a complete search keeps its own record of which it has visited.
import { ABSENT, type StateTable } from "@solveyard/solver";
import type { SearchTree } from "../../search/search-tree.ts";
import type { Finish, SearchSpace } from "../search-space.ts";
import type { SharedTables } from "../shared-tables.ts";

/** A message is a list of sections. Each starts with one of these topics, 1 if it concerns pulls, and its length. */
const HASHES = 0;
const DEAD_GROUPS = 1;
const LEAD = 2;
const MEETING = 3;
const HEADER = 3;

const EFFORT_PER_HASH = 3;

/** With the hash by which a table files a key, this makes 64 bits. */
function checkOf({ keys, words }: StateTable, state: number): number {
  let check = 0;
  for (let at = state * words, end = at + words; at < end; at++) {
    check = Math.imul(check ^ keys[at], 0x2c1b3c6d);
    check ^= check >>> 16;
  }
  return check;
}

/** What the other threads already know of one direction. */
interface Told {
  tree: SearchTree;
  states: number;
  lead: number;
  deadGroupSize: number;
}

export class News {
  private readonly told = new Map<SearchSpace, Told>();
  /** A state of this thread that another has reached from the opposite direction. */
  private meeting: { space: SearchSpace; tree: SearchTree; state: number } | null = null;
  private words: number[] = [];

  constructor(private readonly shared: SharedTables) {}

  /** All that has happened on this thread since it was last asked. */
  write(): Int32Array {
    const { forward, backward } = this.shared;
    this.words = [];
    for (const space of [forward, backward]) this.writeAbout(space);
    const { meeting } = this;
    if (meeting && meeting.tree === meeting.space.tree) this.writeLine(MEETING, meeting.space, meeting.state);
    this.meeting = null;
    return Int32Array.from(this.words);
  }

  /** Takes in the others' messages, right after `write`. It gives the end of a solution if one of their lines completes one. */
  read(messages: readonly Int32Array[]): Finish | null {
    const leads = new Map<SearchSpace, Int32Array>();
    for (const message of messages) {
      for (let at = 0; at < message.length; at += HEADER + message[at + 2]) {
        const space = message[at + 1] ? this.shared.backward : this.shared.forward;
        const body = message.subarray(at + HEADER, at + HEADER + message[at + 2]);
        if (message[at] === HASHES) this.lookUp(body, this.shared.oppositeOf(space));
        else if (message[at] === DEAD_GROUPS) this.learn(body, space);
        else if (message[at] === LEAD) leads.set(space, body);
        else {
          const end = this.replay(body, space);
          if (typeof end !== "number") return end;
        }
      }
    }
    // A later lead would replace an earlier one at once, so only the last of each direction is replayed.
    for (const [space, line] of leads) {
      const end = this.replay(line, space);
      if (typeof end !== "number") return end;
      if (end !== ABSENT) space.lead = end;
    }
    for (const space of this.told.keys()) this.markTold(space);
    return null;
  }

  private writeAbout(space: SearchSpace): void {
    const { tree, lead, deadGroupSize } = space;
    const told = this.told.get(space);
    const before = told?.tree === tree ? told : { states: space.roots.length, lead: 0, deadGroupSize: 1 };
    this.writeSection(HASHES, space, () => {
      const { table } = tree;
      for (let state = before.states; state < table.count; state++) {
        this.words.push(table.hashOf(state), checkOf(table, state));
      }
    });
    const journal = space.deadGroups.takeJournal();
    if (journal.length > 0 || deadGroupSize > before.deadGroupSize) {
      this.writeSection(DEAD_GROUPS, space, () => {
        this.words.push(deadGroupSize);
        for (const word of journal) this.words.push(word);
      });
    }
    if (lead !== before.lead) this.writeLine(LEAD, space, lead);
    this.markTold(space);
  }

  private markTold(space: SearchSpace): void {
    const { tree, lead, deadGroupSize } = space;
    this.told.set(space, { tree, states: tree.table.count, lead, deadGroupSize });
  }

  /** A line is the key of its root, and then its moves. */
  private writeLine(topic: number, space: SearchSpace, state: number): void {
    const { root, moves } = space.tree.lineTo(state);
    const { keys, words } = space.tree.table;
    this.writeSection(topic, space, () => {
      this.words.push(...keys.subarray(root * words, (root + 1) * words));
      for (const move of moves) this.words.push(move);
    });
  }

  private writeSection(topic: number, space: SearchSpace, writeBody: () => void): void {
    const start = this.words.push(topic, Number(space.pull), 0);
    writeBody();
    this.words[start - 1] = this.words.length - start;
    this.shared.effort.add(this.words.length - start);
  }

  private lookUp(hashes: Int32Array, space: SearchSpace): void {
    const { tree } = space;
    this.shared.effort.add((hashes.length >> 1) * EFFORT_PER_HASH);
    for (let at = 0; at < hashes.length && this.meeting === null; at += 2) {
      const state = tree.table.findByHash(hashes[at]);
      if (state !== ABSENT && checkOf(tree.table, state) === hashes[at + 1]) this.meeting = { space, tree, state };
    }
  }

  private learn(body: Int32Array, space: SearchSpace): void {
    space.deadGroups.addJournal(body.subarray(1));
    space.deadGroupSize = Math.max(space.deadGroupSize, body[0]);
  }

  /** Plays a line into this thread's tree. It gives the line's last state, or `ABSENT` if the tree lacks its root. */
  private replay(line: Int32Array, space: SearchSpace): Finish | number {
    const { table } = space.tree;
    const root = table.find(line.subarray(0, table.words));
    return root === ABSENT ? ABSENT : space.follow(root, line.subarray(table.words), this.shared.position);
  }
}
