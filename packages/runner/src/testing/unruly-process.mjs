// Speaks a solver process's protocol, and does whatever each puzzle's text tells it to.
import { writeSync } from "node:fs";
import { createInterface } from "node:readline";

const hoard = [];
const reply = (type, fields) => writeSync(3, `${JSON.stringify({ type, solverVersion: "1", ...fields })}\n`);
const solved = (solution) => ({ status: "solved", solution, message: null, wallMs: 0, cpuMs: 0 });
const DEEDS = {
  keep() {
    reply("long-search", { outcomes: [] });
    reply("kept", { outcome: solved("so far") });
  },
  "keep and crash"() {
    DEEDS.keep();
    DEEDS.crash();
  },
  "keep and spin"() {
    DEEDS.keep();
    DEEDS.spin();
  },
  "bound and spin"() {
    reply("long-search", { outcomes: [] });
    reply("kept", { outcome: { ...solved("so far"), status: "gave-up", limit: null } });
    DEEDS.spin();
  },
  "check and crash"() {
    reply("long-search", { outcomes: [] });
    reply("checking", { proofBytes: 0, unconfirmed: { ...solved(null), status: "unsolvable", evidence: "searched" } });
    DEEDS.crash();
  },
  "check a proof"() {
    reply("long-search", { outcomes: [] });
    reply("checking", { proofBytes: 1e6 });
    for (const start = process.cpuUsage(); process.cpuUsage(start).user < 1e6; );
  },
  crash: () => process.kill(process.pid, "SIGKILL"),
  spin() {
    for (;;);
  },
  hoard() {
    while (hoard.length < 40) hoard.push(Buffer.alloc(10_000_000, 1));
    DEEDS.spin();
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const outcomes = JSON.parse(line).puzzles.map((body) => {
    DEEDS[body]?.();
    return body === null ? null : solved(body);
  });
  reply("done", { outcomes, residentBytes: 0 });
}
