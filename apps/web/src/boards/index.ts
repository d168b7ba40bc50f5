// The kinds that the dashboard can draw. Any other kind is shown as text.
import { type ComponentType, lazy } from "react";
import type { BoardProps, ThumbnailProps } from "./props.ts";

interface KindView {
  Board: ComponentType<BoardProps>;
  /** A small picture, for a kind whose puzzles people know by their look. */
  Thumbnail?: ComponentType<ThumbnailProps>;
  /** The board shows the solver's counters itself. */
  counters?: boolean;
  /** The board shows a dead core and spare squares, so the page looks for them. */
  labels?: boolean;
  /** A small puzzle to try. */
  sample?: string;
}

function thumbnail(name: keyof typeof import("./thumbnails.tsx")): ComponentType<ThumbnailProps> {
  return lazy(async () => ({ default: (await import("./thumbnails.tsx"))[name] }));
}

const VIEWS = new Map<string, KindView>(
  Object.entries({
    sokoban: {
      Board: lazy(() => import("./sokoban.tsx")),
      Thumbnail: thumbnail("SokobanThumbnail"),
      labels: true,
      sample: "; Loading bay\n########\n#   #  #\n#      #\n# $#$$ #\n#   @  #\n# ...  #\n########\n",
    },
    klotski: {
      Board: lazy(() => import("./klotski.tsx")),
      Thumbnail: thumbnail("KlotskiThumbnail"),
      sample: "; 横刀立马\nBAAC\nBAAC\nDEEF\nDGHF\nI..J\n",
    },
    queens: {
      Board: lazy(() => import("./queens.tsx")),
      Thumbnail: thumbnail("QueensThumbnail"),
      sample: "8\n12 3,1 4,3\n1000\n",
    },
    sat: {
      Board: lazy(() => import("./sat.tsx")),
      counters: true,
      sample: "p cnf 4 5\n1 2 -3 0\n-1 3 0\n-2 4 0\n-3 -4 0\n2 3 4 0\n",
    },
  }),
);

const PLAIN: KindView = { Board: lazy(() => import("./plain-text.tsx")) };

export function viewOf(kind: string): KindView {
  return VIEWS.get(kind) ?? PLAIN;
}
