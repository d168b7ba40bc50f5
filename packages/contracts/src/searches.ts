// How far a search that is still under way has come.
import { z } from "zod";

export const SearchProgress = z.object({
  cpuMs: z.number(),
  explored: z.number().nullable().describe("Null for a user's own program, which tells only at its end"),
  stats: z
    .record(z.string(), z.unknown())
    .describe(
      "Its counters. They may have `lowerBound` and `upperBound`, or `best` in words and `bestPosition` as a puzzle",
    ),
});
export type SearchProgress = z.infer<typeof SearchProgress>;

/** What a puzzle that is being searched is known by. */
export const SearchedPuzzle = z.object({
  position: z.number(),
  title: z.string().nullable(),
  file: z.string(),
  index: z.number(),
});

export const RunSearch = z.object({
  ...SearchedPuzzle.shape,
  ...SearchProgress.shape,
  suspended: z.boolean().describe("It has given way to another run, or its run is paused"),
});
export type RunSearch = z.infer<typeof RunSearch>;
