import type { Measure } from "@solveyard/contracts";
import { type ComponentType, lazy } from "react";
import type { BoardProps, ThumbnailProps } from "./props.ts";

/** All that the dashboard knows of a kind. */
interface KindView {
  label: string;
  Board: ComponentType<BoardProps>;
  /** A small picture, for a kind whose puzzles people know by their look. */
  Thumbnail?: ComponentType<ThumbnailProps>;
  /** The lengths that its solutions have, the one that matters most first. */
  measures?: Measure[];
  /** Its own export formats, each with a name to show. */
  formats?: [string, string][];
  /** The board shows the solver's counters itself. */
  counters?: boolean;
  /** A small puzzle to try. */
  sample: string;
}

function thumbnail(name: keyof typeof import("./thumbnails.tsx")): ComponentType<ThumbnailProps> {
  return lazy(async () => ({ default: (await import("./thumbnails.tsx"))[name] }));
}

const VIEWS = new Map<string, KindView>([
  [
    "sokoban",
    {
      label: "Sokoban",
      Board: lazy(() => import("./sokoban.tsx")),
      Thumbnail: thumbnail("SokobanThumbnail"),
      measures: ["pushes", "moves"],
      formats: [["sok", "Levels with solutions (.sok)"]],
      sample: "; Loading bay\n########\n#   #  #\n#      #\n# $#$$ #\n#   @  #\n# ...  #\n########\n",
    },
  ],
  [
    "klotski",
    {
      label: "Klotski",
      Board: lazy(() => import("./klotski.tsx")),
      Thumbnail: thumbnail("KlotskiThumbnail"),
      measures: ["moves", "steps"],
      sample: "; 横刀立马\nBAAC\nBAAC\nDEEF\nDGHF\nI..J\n",
    },
  ],
  [
    "queens",
    {
      label: "N-Queens",
      Board: lazy(() => import("./queens.tsx")),
      Thumbnail: thumbnail("QueensThumbnail"),
      sample: "8\n12 3,1 4,3\n1000\n",
    },
  ],
  [
    "sat",
    {
      label: "SAT",
      Board: lazy(() => import("./sat.tsx")),
      counters: true,
      sample: "p cnf 4 5\n1 2 -3 0\n-1 3 0\n-2 4 0\n-3 -4 0\n2 3 4 0\n",
    },
  ],
]);

/** Serves a kind that has no view of its own. */
const PlainText = lazy(() => import("./plain-text.tsx"));

export const SAMPLES = [...VIEWS.values()].map(({ label, sample }): [string, string] => [label, sample]);

export function kindLabel(kind: string): string {
  return VIEWS.get(kind)?.label ?? kind;
}

export function boardOf(kind: string): ComponentType<BoardProps> {
  return VIEWS.get(kind)?.Board ?? PlainText;
}

export function thumbnailOf(kind: string): ComponentType<ThumbnailProps> | undefined {
  return VIEWS.get(kind)?.Thumbnail;
}

export function measuresOf(kind: string): Measure[] {
  return VIEWS.get(kind)?.measures ?? [];
}

export function showsCounters(kind: string): boolean {
  return VIEWS.get(kind)?.counters ?? false;
}

export function exportFormats(kind: string): [string, string][] {
  return [["csv", "Spreadsheet (.csv)"], ["jsonl", "JSON Lines (.jsonl)"], ...(VIEWS.get(kind)?.formats ?? [])];
}
