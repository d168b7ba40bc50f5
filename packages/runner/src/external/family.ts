// Keeps track of every process that a user's program starts.
import type { ProcessRow, ProcessTable } from "./process-table.ts";

/**
 * A program's process group, and the descendants that have left it: what they use, and the means to stop them. A daemon
 * loses both its group and its parent between two samples, so it is known by the run's folder, which it still has in its
 * environment or as its working folder.
 */
export class Family {
  cpuMs = 0;
  peakBytes = 0;
  private members = new Map<number, ProcessRow>();
  private readonly strangers = new Set<number>();
  /** Strangers so far. A process in the middle of an `exec` shows no environment, so each gets a second look. */
  private seenOnce = new Set<number>();
  /** The last-seen time of members that have ended with no member to take it over. */
  private departedMs = 0;

  constructor(
    private readonly leader: number,
    private readonly table: ProcessTable,
    private readonly folder: string,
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

  /** The group and each member of the last sample, as `kill` names them. */
  get targets(): number[] {
    return [-this.leader, ...this.members.keys()];
  }

  /** Call after `sample`, so that the members are the present ones. */
  send(signal: "SIGKILL" | "SIGSTOP" | "SIGCONT"): void {
    for (const target of this.targets) {
      try {
        process.kill(target, signal);
      } catch {
        // It has ended by itself.
      }
    }
  }

  /** A member may start another between a sample and the signal, so this goes on until a sample finds nobody new. */
  kill(): void {
    const killed = new Set<number>();
    for (this.sample(); this.targets.some((target) => !killed.has(target)); this.sample()) {
      for (const target of this.targets) killed.add(target);
      this.send("SIGKILL");
    }
  }

  private findMembers(): Map<number, ProcessRow> {
    const members = new Map<number, ProcessRow>();
    const belongs = ({ pid, group, parent }: ProcessRow): boolean =>
      group === this.leader || this.members.has(pid) || members.has(parent) || members.has(group);
    const others = new Set(this.table.list(this.strangers));
    for (const row of others) {
      if ((belongs(row) || row.isTiedTo(this.folder)) && others.delete(row)) members.set(row.pid, row);
    }
    for (let before = -1; members.size > before; ) {
      before = members.size;
      for (const row of others) if (belongs(row) && others.delete(row)) members.set(row.pid, row);
    }
    for (const { pid } of others) if (this.seenOnce.has(pid)) this.strangers.add(pid);
    this.seenOnce = new Set([...others].map(({ pid }) => pid));
    return members;
  }

  private hasAncestorIn(living: Map<number, ProcessRow>, row: ProcessRow): boolean {
    const parent = this.members.get(row.parent);
    return parent !== undefined && (living.has(parent.pid) || this.hasAncestorIn(living, parent));
  }
}
