// The description of this machine that goes with each result, and its CPU clock.
import { arch, cpus, platform } from "node:os";

/** What decides whether two times can be compared: like machines give the same text, whatever their names. */
export function describeMachine(): string {
  const processor = cpus()[0]?.model.replace(/\s+/g, " ").trim() || "unknown processor";
  return `${processor}, ${platform()} ${arch()}, Node ${process.versions.node.split(".")[0]}`;
}

/** The CPU time that this process has used. */
export function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}
