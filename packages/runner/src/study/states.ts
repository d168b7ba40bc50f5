// Streams every position that can be reached in each puzzle of a collection, with its labels.
import { setImmediate } from "node:timers/promises";
import type { OpenCollection, ReadEntry } from "@solveyard/intake";
import { Budget, BudgetSpent, plural } from "@solveyard/solver";
import { StateSpace } from "@solveyard/solver/study";
import { chosenEntries } from "../collection-tasks.ts";
import { limitsOf } from "../limits.ts";
import { cpuMs } from "../machine.ts";
import type { AnalyzeRequest } from "./analyze.ts";
import { faultOfMoves, measureOf, playable } from "./request.ts";

const BATCH = 1024;
const LIMIT_FLAGS = { time: "--time-limit", memory: "--memory-limit", states: "--state-limit" };

export interface LabelledState {
  /** Of the puzzle in its collection. */
  position: number;
  /** The canonical text of the position. */
  puzzle: string;
  distance: number | null;
  best: string[];
}

export interface StatesRequest extends AnalyzeRequest {
  /** Hears of a puzzle that is invalid or past a limit. None of its positions is given, since their labels would be guesses. */
  onRefusal(message: string): void;
  onProgress?(entry: ReadEntry, found: number): void;
}

/** Gives the positions some at a time. */
export async function* statesOfCollection(
  collection: OpenCollection,
  request: StatesRequest,
): AsyncIterable<LabelledState[]> {
  const kind = playable(collection.kind);
  const { after = "" } = request;
  const by = measureOf(kind, request.by);

  /** The searched space, or why there is none. */
  async function spaceOf(entry: ReadEntry): Promise<StateSpace<unknown> | string> {
    const fault = entry.message ?? faultOfMoves(kind, entry.puzzle, after);
    if (fault !== null) return fault;
    const budget = new Budget(limitsOf(request), cpuMs);
    try {
      const space = new StateSpace(kind.play, kind.play.after(entry.puzzle, after), by, budget);
      for (const found of space.search()) {
        request.onProgress?.(entry, found);
        await setImmediate();
      }
      return space;
    } catch (error) {
      if (!(error instanceof BudgetSpent)) throw error;
      return `${LIMIT_FLAGS[error.limit]} was reached after ${plural(budget.explored, "position")}, so none is listed`;
    }
  }

  for (const entry of chosenEntries(collection.entries, request.only)) {
    const space = await spaceOf(entry);
    if (typeof space === "string") {
      request.onRefusal(`puzzle ${entry.position}: ${space}`);
      continue;
    }
    const batch: LabelledState[] = [];
    for (const { position, distance, best } of space.states()) {
      if (batch.push({ position: entry.position, puzzle: kind.print(position), distance, best }) < BATCH) continue;
      yield batch.splice(0);
      await setImmediate();
    }
    yield batch;
  }
}
