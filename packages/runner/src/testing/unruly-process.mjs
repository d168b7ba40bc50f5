// Speaks a solver process's protocol, and does whatever each puzzle's text tells it to.
import { writeSync } from "node:fs";
import { createInterface } from "node:readline";

const hoard = [];
const DEEDS = {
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
    return body === null ? null : { status: "solved", solution: body, message: null, wallMs: 0, cpuMs: 0 };
  });
  writeSync(3, `${JSON.stringify({ type: "done", outcomes, solverVersion: "1", residentBytes: 0 })}\n`);
}
