// Shows a puzzle and its answer as text, which suits any kind.
import type { ReactNode } from "react";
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

export default function PlainText({ text, solution, fault }: BoardProps): ReactNode {
  return (
    <>
      <TextCard title="Text" text={text} />
      {solution !== null && <TextCard title={fault ? "Rejected answer" : "Solution"} text={solution} />}
    </>
  );
}
