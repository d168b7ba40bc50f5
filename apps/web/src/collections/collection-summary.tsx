// What was found in a collection's files, in brief.
import type { Collection } from "@solveyard/contracts";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { KindLabel } from "../api/catalogue.tsx";
import { count, plural } from "../lib/format.ts";
import { worded } from "../lib/messages.ts";
import { collectionPath } from "../lib/paths.ts";
import { Figures } from "../ui/layout.tsx";
import { Notice } from "../ui/states.tsx";

export function CollectionFigures({ collection }: { collection: Collection }): ReactNode {
  const linked = (only: "invalid" | "duplicates"): ReactNode =>
    collection[only] > 0 ? (
      <Link href={collectionPath(collection.id, { tab: "puzzles", only })}>{count(collection[only])}</Link>
    ) : (
      0
    );
  return (
    <Figures
      figures={[
        { name: "Kind", value: <KindLabel kind={collection.kind} /> },
        { name: "Puzzles", value: count(collection.total) },
        { name: "Duplicates", value: linked("duplicates") },
        { name: "Invalid", value: linked("invalid") },
      ]}
    />
  );
}

export function FileWarnings({ collection: { warnings } }: { collection: Collection }): ReactNode {
  if (warnings.length === 0) return null;
  return (
    <Notice tone="warning">
      <details open={warnings.length <= 3}>
        <summary>{plural(warnings.length, "warning")} about the files</summary>
        <p className="lines">{warnings.map(worded).join("\n")}</p>
      </details>
    </Notice>
  );
}
