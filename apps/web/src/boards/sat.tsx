// A formula, with its assignment and the solver's counters.
import type { ReactNode } from "react";
import { count } from "../lib/format.ts";
import { describeFacts } from "../puzzle/facts.tsx";
import { Card, Figures } from "../ui/layout.tsx";
import { TextCard } from "./plain-text.tsx";
import type { BoardProps } from "./props.ts";
import { firstLiterals } from "./sat-model.ts";

const VARIABLES_SHOWN = 300;

function Model({ solution }: { solution: string }): ReactNode {
  const literals = firstLiterals(solution, VARIABLES_SHOWN + 1);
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
