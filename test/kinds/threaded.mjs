// The toy kind of lamps.mjs, with solvers on whose last thread something happens at the tenth mark.
import lamps from "./lamps.mjs";

const [tidy] = lamps.solvers;
const EVENT_MARK = 10;

/** At each mark a thread explores one state, and writes and sends a number that says who it is and how far it has come. */
function solver(name, event, more = {}) {
  function solve(puzzle, context) {
    const { budget, threads, proof, stats } = context;
    budget.hold(1000);
    for (let mark = 0; ; mark++) {
      if (mark === EVENT_MARK && threads.index === threads.count - 1) {
        const claim = event(puzzle, context);
        if (claim) return claim;
      }
      budget.explore();
      const number = threads.index * 1000 + mark;
      proof?.write(new TextEncoder().encode(`${number} after ${stats.heard ?? ""}\n`));
      stats.heard = threads.exchange(Int32Array.of(number)).join();
      if (more.endsAt === mark) return { status: "gave-up" };
    }
  }
  return { ...tidy, name, usesThreads: true, solve, ...more };
}

function spin(_, { budget }) {
  for (;;) budget.work(1);
}

/** A line may rest only on lines that stand before it. */
function checkProof(_, proof) {
  const lines = Buffer.concat([...proof])
    .toString()
    .trim()
    .split("\n")
    .map((line) => line.match(/\d+/g));
  const numbers = lines.map(([number]) => number);
  const isInOrder = lines.every(([, ...heard], at) => heard.every((number) => numbers.slice(0, at).includes(number)));
  return { valid: isInOrder && numbers.includes(`${2000 + EVENT_MARK - 1}`), message: null };
}

export default {
  ...lamps,
  checkProof,
  solvers: [
    solver("answers", tidy.solve),
    solver("proves", () => ({ status: "unsolvable" }), { writesProof: () => true }),
    solver("keeps", (puzzle, context) => context.keep(tidy.solve(puzzle, context).solution)),
    solver("fills", (_, { budget }) => budget.hold(budget.limits.memoryBytes), { endsAt: 2 * EVENT_MARK }),
    solver("spins", spin),
    solver("throws", () => null.lamp),
    solver("dies", () => process.exit(7)),
    tidy,
  ],
};
