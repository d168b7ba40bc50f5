// A formula, with its assignment and the solver's counters.
import type { ReactNode } from "react";
import { count } from "../lib/format.ts";
import { describeFacts } from "../puzzle/facts.tsx";
import { Card, Figures } from "../ui/layout.tsx";
import { TextCard } from "./plain-text.tsx";
import type { BoardProps } from "./props.ts";

const VARIABLES_SHOWN = 300;

/** An import of an earlier release holds a solver's output as it came: with comments, a status line and `v` lines. */
function literalsIn(solution: string): string[] {
  const model = solution.match(/^[ \t]*v\s.*$/gm)?.join(" ") ?? solution.replace(/^[ \t]*c\b.*$/gm, "");
  const words = model.split(/[^\d-]+/, VARIABLES_SHOWN + 2);
  return words.filter((word) => Number(word));
}

function Model({ solution }: { solution: string }): ReactNode {
  const literals = literalsIn(solution);
  const part = literals.length > VARIABLES_SHOWN ? ` The first ${count(VARIABLES_SHOWN)} are shown.` : "";
  return (
    <Card title="Satisfying assignment" hint={`A minus sign marks a false variable.${part}`}>
      <ul className="model">
        {literals.slice(0, VARIABLES_SHOWN).map((literal) => (
          <li key={literal} className={literal.startsWith("-") ? undefined : "true"}>
            {literal.replace("-", "−")}
          </li>
        ))}
      </ul>
    </Card>
  );
}

export default function SatBoard({ text, solution, fault, stats }: BoardProps): ReactNode {
  const counters = describeFacts(stats).map(([name, value]) => ({ name, value }));
  return (
    <>
      {counters.length > 0 && (
        <Card title="Counters" flush>
          <Figures figures={counters} />
        </Card>
      )}
      {solution && (fault ? <TextCard title="Rejected assignment" text={solution} /> : <Model solution={solution} />)}
      <TextCard title="Formula" text={text} />
    </>
  );
}
