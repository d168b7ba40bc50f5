// The facts of a puzzle, beside its board.
import type { EntryDetail } from "@solveyard/contracts";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { count } from "../lib/format.ts";
import { puzzlePath } from "../lib/paths.ts";
import { CopyButton } from "../ui/controls.tsx";
import { Card, Details } from "../ui/layout.tsx";
import { describeFacts } from "./facts.tsx";

const HASH_SHOWN = 20;

interface PuzzleCardProps {
  collectionId: string;
  entry: EntryDetail;
  text: string;
}

export function PuzzleCard({ collectionId, entry, text }: PuzzleCardProps): ReactNode {
  const { facts, notation, hash, duplicateOf } = entry;
  const first = duplicateOf && <Link href={puzzlePath(collectionId, duplicateOf)}>No. {count(duplicateOf)}</Link>;
  const digest = <code title={hash ?? undefined}>{hash?.slice(0, HASH_SHOWN)}…</code>;
  return (
    <Card title="Puzzle" actions={<CopyButton text={text}>Copy</CopyButton>}>
      <Details pairs={[...describeFacts(facts), ["Notation", notation], ["Duplicate of", first], ["Hash", digest]]} />
    </Card>
  );
}
