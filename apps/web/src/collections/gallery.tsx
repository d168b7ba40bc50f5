// Puzzles as small boards, coloured by outcome. Only the boards of one page are ever fetched.
import type { Page, PuzzleText, Result } from "@solveyard/contracts";
import { FileQuestion } from "lucide-react";
import { type ReactNode, Suspense } from "react";
import { Link } from "wouter";
import { apiUrl } from "../api/client.ts";
import { useApi } from "../api/queries.ts";
import { viewOf } from "../boards/index.ts";
import { puzzleName } from "../lib/format.ts";
import { useUrlState } from "../lib/url-state.ts";
import { Segments } from "../ui/controls.tsx";
import { Outcome } from "../ui/outcome.tsx";
import { Loaded } from "../ui/states.tsx";

interface Tile extends Pick<Result, "position" | "title" | "file" | "index">, Partial<Pick<Result, "evidence">> {
  href: string;
  /** Null for a puzzle that nothing has tried. */
  status: Result["status"] | null;
}

interface GalleryProps {
  collectionId: string;
  kind: string;
  tiles: Tile[];
}

export function Gallery({ collectionId, kind, tiles }: GalleryProps): ReactNode {
  const { Thumbnail } = viewOf(kind);
  const positions = [...new Set(tiles.map(({ position }) => position))].join();
  const texts = useApi<Page<PuzzleText>>(apiUrl(`/collections/${collectionId}/texts`, { positions }), { keep: true });
  function picture({ position }: Tile): ReactNode {
    const text = texts.data?.items.find((item) => item.position === position)?.text;
    if (text === undefined) return null;
    return Thumbnail && text !== null ? (
      <Thumbnail text={text} />
    ) : (
      <FileQuestion className="empty-icon tone-neutral" />
    );
  }
  const tile = (puzzle: Tile): ReactNode => (
    <li key={puzzle.href}>
      <Link href={puzzle.href} className={`status-${puzzle.status}`} title={puzzleName(puzzle)}>
        <span className="thumbnail">
          <Suspense>{picture(puzzle)}</Suspense>
        </span>
        <span className="name" dir="auto">
          {puzzleName(puzzle)}
        </span>
        {puzzle.status ? (
          <Outcome kind={kind} status={puzzle.status} evidence={puzzle.evidence} />
        ) : (
          <span className="muted">Not tried yet</span>
        )}
      </Link>
    </li>
  );
  return (
    <Loaded query={texts}>
      {() => (
        <ul className="gallery" aria-label="Gallery">
          {tiles.map(tile)}
        </ul>
      )}
    </Loaded>
  );
}

/** Whether the view's URL asks for boards in place of a table. */
export function useGalleryView(kind: string): boolean {
  return useUrlState().get("view") === "gallery" && viewOf(kind).Thumbnail !== undefined;
}

export function ViewSwitch({ kind }: { kind: string }): ReactNode {
  const url = useUrlState();
  const shown = useGalleryView(kind);
  if (!viewOf(kind).Thumbnail) return null;
  return (
    <Segments
      label="View"
      value={shown ? "gallery" : ""}
      choices={[
        ["", "Table"],
        ["gallery", "Gallery"],
      ]}
      onChange={(view) => url.adjust({ view })}
    />
  );
}
