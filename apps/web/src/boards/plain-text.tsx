// Shows a puzzle and its answer as text, with the kind's own pictures, which suits any kind.

import type { Pictures } from "@solveyard/contracts";
import type { ReactNode } from "react";
import { useApi } from "../api/queries.ts";
import { Card } from "../ui/layout.tsx";
import type { BoardProps } from "./props.ts";

const CHARACTERS_SHOWN = 20_000;

export function TextCard({ title, text }: { title: string; text: string }): ReactNode {
  return (
    <Card title={title} hint={text.length > CHARACTERS_SHOWN && "Only its start is shown."}>
      <textarea className="listing" aria-label={title} rows={10} readOnly value={text.slice(0, CHARACTERS_SHOWN)} />
    </Card>
  );
}

export default function PlainText({ text, solution, fault, picturesUrl = "" }: BoardProps): ReactNode {
  const { start, end } = useApi<Pictures>(picturesUrl).data ?? {};
  return (
    <>
      <TextCard title={start ? "Start" : "Text"} text={start ?? text} />
      {end && <TextCard title="End" text={end} />}
      {solution !== null && <TextCard title={fault ? "Rejected answer" : "Solution"} text={solution} />}
    </>
  );
}
