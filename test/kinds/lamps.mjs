// A toy kind. A puzzle is a row of lamps, such as "lamps: x.xx", and a solution lists the lamps to flip so that all are
// off. It has measures and a rule of its own, which no other part of Solveyard has heard of.

const PUZZLE = /^lamps: ([x.]+)$/;

const AT_LEAST_ONE = { name: "busy", type: "boolean", default: false, description: "Demand at least one flip" };

function solver(name, wasted) {
  return {
    name,
    description: `Wastes ${wasted} pairs of flips`,
    options: [AT_LEAST_ONE],
    solve(lamps, { budget, options }) {
      budget.explore();
      const flips = [...lamps].flatMap((lamp, at) => (lamp === "x" ? [at] : []));
      const pairs = options.busy && flips.length === 0 ? Math.max(1, wasted) : wasted;
      const solution = [...flips, ...Array(2 * pairs).fill(0)].join(" ");
      return { status: "solved", solution, ...(wasted === 0 && { optimal: "flips" }) };
    },
  };
}

export default {
  name: "lamps",
  label: "Lamps",
  extension: "lamps",
  measures: ["flips", "letters"],
  ruleOptions: [AT_LEAST_ONE.name],
  detect: (sample) => (sample.startsWith("lamps: ") ? 3 : 0),
  *parse(source) {
    for (const [at, line] of [...source.chunks()].join("").trim().split("\n").entries()) {
      const puzzle = PUZZLE.exec(line)?.[1];
      const place = { title: null, line: at + 1 };
      yield puzzle
        ? { type: "puzzle", ...place, warnings: [], puzzle }
        : { type: "invalid", ...place, message: "no lamps" };
    }
  },
  print: (puzzle) => `lamps: ${puzzle}\n`,
  load: (text) => PUZZLE.exec(text.trim())[1],
  facts: (puzzle) => ({ lamps: puzzle.length }),
  check(puzzle, solution, options) {
    const flips = solution.split(" ").filter(Boolean).map(Number);
    const isOff = (lamp, at) => flips.filter((flip) => flip === at).length % 2 === (lamp === "x" ? 1 : 0);
    const valid = [...puzzle].every(isOff) && !(options.busy && flips.length === 0);
    return { valid, message: valid ? null : "the lamps are not off", flips: flips.length, letters: solution.length };
  },
  draw: (puzzle, solution) => (solution === null ? puzzle : `${puzzle} after ${solution}`),
  solvers: [solver("tidy", 0), solver("wasteful", 3)],
};
