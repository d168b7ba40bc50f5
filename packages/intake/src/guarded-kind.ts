// The rest of Solveyard relies on a kind to keep the promises of `Kind`. A user's kind may not, so it is wrapped here: a slip
// in it gives an error that names the function, and never a wrong answer.
import { Refusal } from "@solveyard/contracts";
import { Fit, type Kind, type Reading, type Solver } from "@solveyard/solver";
import { z } from "zod";

/** The store keeps lengths as 32-bit integers, and would change any other number. */
const Length = z.int32().min(0);
const Place = { line: z.int(), title: z.string().nullable() };
const ReadingShape = z.discriminatedUnion("type", [
  z.object({ type: z.literal("puzzle"), ...Place, warnings: z.array(z.string()) }),
  z.object({ type: z.literal("invalid"), ...Place, message: z.string() }),
  z.object({ type: z.literal("refused"), message: z.string() }),
]);
const CheckShape = z.object({ valid: z.boolean(), message: z.string().nullish(), failedAt: Length.nullish() });
const FitShape = z.literal(Object.values(Fit));
const FactsShape = z.record(z.string(), z.union([z.number(), z.string(), z.boolean()]));
const Text = z.string().min(1);

/** Says which parts of a value do not fit its schema. */
export function faultsIn(schema: z.ZodType, value: unknown): string | undefined {
  return schema
    .safeParse(value)
    .error?.issues.map(({ path, message }) => (path.length > 0 ? `${z.core.toDotPath(path)}: ${message}` : message))
    .join("; ");
}

/** Gives back the value itself, with any members that the schema does not name. */
function fitting<Value>(schema: z.ZodType, value: Value): Value {
  const faults = value instanceof Promise ? "it is a promise" : faultsIn(schema, value);
  if (faults) throw new Error(`what it gave is not as the manual says (${faults})`);
  return value;
}

function failure(kind: Kind, member: string, error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  const cause = error instanceof Error ? error.message : error;
  return new Refusal("invalid", `\`${member}\` of the kind ${kind.name} failed: ${cause}`);
}

/** `original` may be an instance of a class, whose methods a spread would lose. */
function overriding<Whole extends object>(original: Whole, members: Partial<Whole>): Whole {
  return Object.assign(Object.create(original), original, members);
}

/** A solver works on a copy. If it could change the puzzle, the checker would judge its answer by the changed one. */
function guardedSolver(solver: Solver, measures: readonly string[], copy: (puzzle: unknown) => unknown): Solver {
  const Claim = z.discriminatedUnion("status", [
    z.object({ status: z.literal("solved"), solution: z.string(), optimal: z.string().nullish() }),
    z.object({ status: z.literal("unsolvable") }),
    z.object({ status: z.literal("gave-up"), solution: z.string().optional() }),
  ]);
  return overriding(solver, {
    solve(puzzle, context) {
      const keep: typeof context.keep = (solution, status = "solved") => {
        fitting(Claim, { status, solution });
        context.keep?.(solution, status);
      };
      const claim = fitting(Claim, solver.solve(copy(puzzle), { ...context, keep }));
      // A solution is none the worse for being optimal in a measure that the kind has dropped.
      if (claim.status !== "solved" || measures.includes(claim.optimal ?? "")) return claim;
      return { status: "solved", solution: claim.solution };
    },
  });
}

export function guardedKind(kind: Kind): Kind {
  const { measures = [], checkProof, checkUnsolvable } = kind;
  const Lengths = z.object(Object.fromEntries(measures.map((name) => [name, Length])));

  function call<Value>(member: string, schema: z.ZodType, work: () => Value): Value {
    try {
      return fitting(schema, work());
    } catch (error) {
      throw failure(kind, member, error);
    }
  }
  const print = (puzzle: unknown): string => call("print", Text, () => kind.print(puzzle));
  const load = (text: string): unknown => call("load", z.unknown(), () => kind.load(text));
  const copy = (puzzle: unknown): unknown => load(print(puzzle));

  /** Solvers get a puzzle through its text, so an answer would be about another puzzle unless the text gives this one. */
  function checkLoadsBack(reading: Reading<unknown>): void {
    if (reading.type !== "puzzle") return;
    const text = print(reading.puzzle);
    if (print(load(text)) === text) return;
    throw failure(kind, "load", `it is not the inverse of \`print\` for the puzzle in line ${reading.line}`);
  }

  return overriding(kind, {
    print,
    load,
    detect: (sample) => call("detect", FitShape, () => kind.detect(sample)),
    *parse(...given) {
      try {
        for (const reading of kind.parse(...given)) {
          checkLoadsBack(fitting(ReadingShape, reading));
          yield reading;
        }
      } catch (error) {
        throw failure(kind, "parse", error);
      }
    },
    facts: (puzzle) => call("facts", FactsShape, () => kind.facts(puzzle)),
    check(puzzle, ...rest) {
      const found = call("check", CheckShape, () => kind.check(copy(puzzle), ...rest));
      return found.valid ? call("check", Lengths, () => found) : found;
    },
    draw: (puzzle, ...rest) => call("draw", z.string(), () => kind.draw(copy(puzzle), ...rest)),
    ...(checkProof && {
      checkProof: (puzzle, proof) => call("checkProof", CheckShape, () => checkProof.call(kind, copy(puzzle), proof)),
    }),
    ...(checkUnsolvable && {
      checkUnsolvable: (puzzle, ...rest) => checkUnsolvable.call(kind, copy(puzzle), ...rest),
    }),
    solvers: kind.solvers.map((solver) => guardedSolver(solver, measures, copy)),
  });
}
