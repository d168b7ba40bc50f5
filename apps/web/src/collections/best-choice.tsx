// What "best" means in a view: the length that ranks solutions, and the rules that they follow. Both are in its URL.
import type { KindInfo, Measure } from "@solveyard/contracts";
import type { ReactNode } from "react";
import { words } from "../lib/format.ts";
import type { Params } from "../lib/paths.ts";
import { useUrlState } from "../lib/url-state.ts";
import { Checkbox, Segments } from "../ui/controls.tsx";

/** The choice, as the API's routes for best known results take it. */
export function useBestChoice({ measures, ruleOptions }: KindInfo): Params & { by?: Measure } {
  const url = useUrlState();
  return { ...Object.fromEntries(ruleOptions.map((name) => [name, url.get(name)])), by: url.pick("by", measures) };
}

export function BestChoice({ kind }: { kind: KindInfo }): ReactNode {
  const url = useUrlState();
  const choice = useBestChoice(kind);
  const { measures, ruleOptions } = kind;
  return (
    <>
      {measures.length > 1 && (
        <Segments
          label="Shortest by"
          value={choice.by ?? measures[0]}
          choices={measures.map((measure): [Measure, string] => [measure, `Fewest ${measure}`])}
          onChange={(by) => url.set({ by })}
        />
      )}
      {ruleOptions.map((name) => (
        <Checkbox
          key={name}
          checked={choice[name] === "true"}
          onChange={({ target }) => url.set({ [name]: target.checked ? "true" : null })}
        >
          {words(name)}
        </Checkbox>
      ))}
    </>
  );
}
