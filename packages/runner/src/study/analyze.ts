// Labels each puzzle of a collection.
import type { OpenCollection, ReadEntry } from "@solveyard/intake";
import type { Measure, Square } from "@solveyard/solver";
import { type Labels, NO_LABELS } from "@solveyard/solver/study";
import { chosenEntries } from "../collection-tasks.ts";
import { type AskedLimits, limitsOf } from "../limits.ts";
import type { Processes } from "../solve-collection.ts";
import { inOrder, type Work } from "./pool.ts";
import { faultOfMoves, measureOf, playable } from "./request.ts";

/** One puzzle may take a thousand times as long as the next. */
const LEAD = 1000;

export interface AnalyzeRequest extends AskedLimits {
  by?: Measure | undefined;
  /** Moves to play first. The labels are then those of the position that they reach. */
  after?: string | undefined;
  /** Positions, such as `1-10,25`. */
  only?: string | undefined;
}

export interface Analysis
  extends Pick<ReadEntry, "file" | "index" | "position" | "title" | "hash">,
    Omit<Labels, "status"> {
  status: Labels["status"] | "invalid" | "error";
  /** The cause of `invalid` or `error`. */
  message: string | null;
  /** The measure of `distance`. */
  by: Measure;
}

function asDrawn(squares: Square[] | null, [top, left]: Square): Square[] | null {
  return squares?.map(([row, column]) => [top + row, left + column]) ?? null;
}

/** Refuses a wrong request at once. The squares in the labels are those of the board as its file draws it. */
export function analyzeCollection(
  collection: OpenCollection,
  request: AnalyzeRequest,
  processes: Processes,
): AsyncIterable<Analysis> {
  const kind = playable(collection.kind);
  const { after = "" } = request;
  const [by, limits] = [measureOf(kind, request.by), limitsOf(request)];

  async function analysisOf(entry: ReadEntry, work: Work): Promise<Analysis> {
    const { file, index, position, title, hash, body, origin } = entry;
    const message = body === null ? entry.message : faultOfMoves(kind, entry.puzzle, after);
    const blank: Analysis = { file, index, position, title, hash, status: "invalid", message, by, ...NO_LABELS };
    if (body === null || message !== null) return blank;
    try {
      const labels = await work("analyze", { kind: kind.name, body, after, by, limits });
      const moved = origin && { core: asDrawn(labels.core, origin), spare: asDrawn(labels.spare, origin) };
      return { ...blank, ...labels, ...moved };
    } catch (error) {
      return { ...blank, status: "error", message: `the analysis failed: ${(error as Error).message}` };
    }
  }
  return inOrder(processes, chosenEntries(collection.entries, request.only), LEAD, analysisOf);
}
