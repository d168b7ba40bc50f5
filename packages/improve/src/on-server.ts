// Runs the passes on a server, where the results of every other collection with the same puzzles count too.
import type { PositionRange, RunRequest } from "@solveyard/contracts";
import type { Source } from "@solveyard/intake";
import type { Options } from "@solveyard/solver";
import type { Best, Goal, Pass, Workplace } from "./passes.ts";

/** A request's body has room for this many ranges of positions. More are spread over several runs. */
const RANGES_PER_RUN = 5000;

export type Ranking = Record<string, Options[string] | undefined>;

/** The few requests that `improve` makes. */
export interface Server {
  /** Gives the collection's id. */
  upload(sources: readonly Source[]): Promise<string>;
  kindOf(collectionId: string): Promise<string>;
  best(collectionId: string, ranking: Ranking): AsyncIterable<Best>;
  export(collectionId: string, query: Ranking): AsyncIterable<Uint8Array>;
  /** Ends when the run has ended. An interruption cancels the run, whose finished results stay. */
  run(request: Partial<RunRequest>): Promise<void>;
}

function rangesOf(puzzles: readonly Best[]): string[] {
  const ranges: PositionRange[] = [];
  for (const { position } of puzzles) {
    const last = ranges.at(-1);
    if (last?.[1] === position - 1) last[1] = position;
    else ranges.push([position, position]);
  }
  return ranges.map((range) => range.join("-"));
}

export function onServer(server: Server, collectionId: string, { by, rules }: Goal, interrupt: AbortSignal): Workplace {
  async function best(): Promise<Best[]> {
    const results: Best[] = [];
    for await (const result of server.best(collectionId, { ...rules, by })) results.push(result);
    return results;
  }
  async function run({ label, settings, puzzles }: Pass): Promise<void> {
    const request = { collectionId, label, ...settings };
    if (settings.solver === undefined) return server.run({ ...request, unsolved: true });
    const ranges = rangesOf(puzzles);
    for (let from = 0; from < ranges.length && !interrupt.aborted; from += RANGES_PER_RUN) {
      await server.run({ ...request, positions: ranges.slice(from, from + RANGES_PER_RUN) });
    }
  }
  return { best, run };
}
