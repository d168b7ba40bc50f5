// Finds a small puzzle on which a solver has the same fault as on a large one.
import { Refusal } from "@solveyard/contracts";
import { hashOf, type OpenCollection, type ReadEntry } from "@solveyard/intake";
import { type Facts, plural } from "@solveyard/solver";
import { reduce } from "@solveyard/solver/study";
import { chosenEntries } from "../collection-tasks.ts";
import { withoutQuote } from "../external/log.ts";
import { ProcessSlot } from "../process-slot.ts";
import { type RunnerResult, removeProofs } from "../runner-result.ts";
import { assignmentOf, type Processes, prepare, type SolveRequest } from "../solve-collection.ts";

export interface ShrinkRequest extends Pick<SolveRequest, "settings" | "solvers" | "only" | "onBuild" | "onWarning"> {
  /** Hears of the smallest puzzle so far, after each run of the solver. */
  onProgress?(smallest: Shrunk): void;
  /** Ends the shrinking early, with the smallest puzzle so far. */
  interrupt?: AbortSignal | undefined;
}

export interface Shrunk extends Pick<ReadEntry, "file" | "index" | "position" | "title"> {
  /** The small puzzle's canonical text. */
  puzzle: string;
  /** What went wrong on the small puzzle, in the words of a result's `message`. */
  fault: string;
  facts: Facts;
  /** How many puzzles the solver was run on. */
  tries: number;
}

/**
 * Two faults are the same if this is: the checker's reason for a rejected solution, and otherwise the message. What a program
 * printed is left out of that, and so are details that follow the puzzle's size, such as a step of a proof.
 */
function signatureOf({ reason, message }: RunnerResult): string {
  return reason ?? withoutQuote(message ?? "").replace(/(?<=: .*)-?\d+( -?\d+)*/g, "N");
}

/** Shrinks the first of the chosen puzzles on which the solver's result is `error`. */
export async function shrinkPuzzle(
  { kind, entries }: OpenCollection,
  request: ShrinkRequest,
  processes: Omit<Processes, "processes">,
): Promise<Shrunk> {
  const { edits } = kind;
  if (!edits) throw new Refusal("invalid", `${kind.label} puzzles cannot be shrunk, since that kind has no edits`);
  const asked = assignmentOf(processes.registry, kind, request);
  const { solver, repeats, race } = asked.settings;
  if (race > 1) throw new Refusal("invalid", "shrink runs no race; give the seed that fails with --seed");
  const signal = request.interrupt ?? new AbortController().signal;
  const { proofs, ready, cleanUp } = prepare(asked, request);
  const slot = new ProcessSlot({ ...processes, proofs });
  let tries = 0;

  /** A fault that comes only now and then has as many chances as there are repeats. */
  async function faultOn(body: string, signature?: string): Promise<RunnerResult | undefined> {
    tries++;
    for (let repeat = 0; repeat < repeats && !signal.aborted; repeat++) {
      const results = await slot.solve(await ready, [{ body, message: null }], { signal, onLongSearch() {} });
      await removeProofs(results);
      const fault = results.find(({ status }) => status === "error");
      if (fault && !signal.aborted && (signature ?? signatureOf(fault)) === signatureOf(fault)) return fault;
    }
    return undefined;
  }

  async function shrinkFrom(entry: ReadEntry, first: RunnerResult): Promise<Shrunk> {
    const { file, index, position, title } = entry;
    const shrunk = (puzzle: unknown, { message }: RunnerResult): Shrunk => {
      const found = { puzzle: kind.print(puzzle), fault: message ?? "", facts: kind.facts(puzzle) };
      return { file, index, position, title, ...found, tries };
    };
    let smallest = shrunk(entry.puzzle, first);
    const tried = new Set<string>();
    const stillFails = async (candidate: unknown): Promise<boolean> => {
      signal.throwIfAborted();
      const body = kind.print(candidate);
      const hash = hashOf(kind, body);
      if (tried.has(hash)) return false;
      tried.add(hash);
      const fault = await faultOn(body, signatureOf(first));
      smallest = fault ? shrunk(candidate, fault) : { ...smallest, tries };
      request.onProgress?.(smallest);
      return fault !== undefined;
    };
    await reduce(edits?.shrinking ?? [], entry.puzzle, stillFails).catch((error) => {
      if (error !== signal.reason) throw error;
    });
    return smallest;
  }

  try {
    await ready;
    for (const entry of chosenEntries(entries, request.only)) {
      if (signal.aborted) throw new Refusal("invalid", `interrupted before ${solver} had failed on any puzzle`);
      if (entry.body === null) request.onWarning?.(`puzzle ${entry.position} is invalid: ${entry.message}`);
      const fault = entry.body !== null && (await faultOn(entry.body));
      if (fault) return await shrinkFrom(entry, fault);
    }
    const tried = plural(tries, "puzzle");
    throw new Refusal("invalid", `there is nothing to shrink: ${solver} gave no \`error\` on the ${tried} tried`);
  } finally {
    await slot.close();
    cleanUp();
  }
}
