import type { ProcessRow, ProcessTable } from "./process-table.ts";

function kill(pid: number): void {
  try {
    process.kill(pid, "SIGKILL");
  } catch {
    // It has ended by itself.
  }
}

/** A program's process group, and the descendants that have left it: what they use, and the means to end them. */
export class Family {
  cpuMs = 0;
  peakBytes = 0;
  private members = new Map<number, ProcessRow>();
  private readonly strangers = new Set<number>();
  /** The last-seen time of members that have ended with no member to take it over. */
  private departedMs = 0;

  constructor(
    private readonly leader: number,
    private readonly table: ProcessTable,
  ) {}

  /** Brings `cpuMs` and `peakBytes` up to date. */
  sample(): void {
    const members = this.findMembers();
    // Where the system adds a child's time to the parent that waits for it, counting it here would count it twice.
    const parentsInherit = this.table.reapedCpuMs() !== null;
    for (const row of this.members.values()) {
      if (members.has(row.pid) || (parentsInherit && this.hasAncestorIn(members, row))) continue;
      this.departedMs += row.cpuMs;
    }
    this.members = members;
    let cpuMs = this.departedMs;
    let bytes = 0;
    for (const row of members.values()) {
      cpuMs += row.cpuMs;
      bytes += row.residentBytes();
    }
    this.cpuMs = Math.max(this.cpuMs, cpuMs);
    this.peakBytes = Math.max(this.peakBytes, bytes);
  }

  /** Call after `sample`, so that the members are the present ones. */
  kill(): void {
    kill(-this.leader);
    for (const pid of this.members.keys()) kill(pid);
  }

  private findMembers(): Map<number, ProcessRow> {
    const members = new Map<number, ProcessRow>();
    const belongs = ({ pid, group, parent }: ProcessRow): boolean =>
      group === this.leader || this.members.has(pid) || members.has(parent) || members.has(group);
    const others = new Set(this.table.list(this.strangers));
    for (let before = -1; members.size > before; ) {
      before = members.size;
      for (const row of others) if (belongs(row) && others.delete(row)) members.set(row.pid, row);
    }
    for (const { pid } of others) this.strangers.add(pid);
    return members;
  }

  private hasAncestorIn(living: Map<number, ProcessRow>, row: ProcessRow): boolean {
    const parent = this.members.get(row.parent);
    return parent !== undefined && (living.has(parent.pid) || this.hasAncestorIn(living, parent));
  }
}
