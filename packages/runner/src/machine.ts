// The description of this machine that goes with each result.
import { arch, cpus, platform } from "node:os";

/** What decides whether two times can be compared: like machines give the same text, whatever their names. */
export function describeMachine(): string {
  const processor = cpus()[0]?.model.replace(/\s+/g, " ").trim() || "unknown processor";
  return `${processor}, ${platform()} ${arch()}, Node ${process.versions.node.split(".")[0]}`;
}
