// Fields for the options that solvers declare: one value of each for a run, or several for a sweep.
import type { RunSettings, SolverInfo } from "@solveyard/contracts";
import type { ReactNode } from "react";
import { words } from "../lib/format.ts";
import { Field } from "../ui/controls.tsx";
import { OPTION_FIELD, SWEEP_FIELD } from "./settings.ts";

type Option = SolverInfo["options"][number];

/** Solvers that declare an option of one name share its field. */
function optionsOf(solvers: SolverInfo[]): Option[] {
  return [...new Map(solvers.flatMap(({ options }) => options).map((option) => [option.name, option])).values()];
}

function choicesOf(option: Option): readonly string[] | undefined {
  return option.type === "boolean" ? ["true", "false"] : option.choices;
}

/** An empty field leaves the option out. A retry would then take its parent's value, so its fields start filled. */
function OptionInput({ option, given }: { option: Option; given?: RunSettings["options"] }): ReactNode {
  const choices = choicesOf(option);
  const wanted = String(given?.[option.name] ?? option.default);
  const fitting = !choices || choices.includes(wanted) ? wanted : String(option.default);
  const common = { name: OPTION_FIELD + option.name, defaultValue: given ? fitting : "" };
  if (choices) {
    return (
      <select {...common}>
        {!given && <option value="">Default ({String(option.default)})</option>}
        {choices.map((choice) => (
          <option key={choice}>{choice}</option>
        ))}
      </select>
    );
  }
  const range = { type: "number", min: option.min, max: option.max, step: option.type === "integer" ? 1 : "any" };
  return (
    <input
      {...common}
      {...(typeof option.default === "number" && range)}
      placeholder={String(option.default)}
      required={given && option.default !== ""}
    />
  );
}

export function OptionFields({ solvers, given }: { solvers: SolverInfo[]; given?: RunSettings["options"] }): ReactNode {
  return optionsOf(solvers).map((option) => (
    <Field key={option.name} label={words(option.name)} hint={option.description}>
      <OptionInput option={option} given={given} />
    </Field>
  ));
}

export function SweepFields({ solvers }: { solvers: SolverInfo[] }): ReactNode {
  return (
    <details className="more">
      <summary>Several seeds, or a sweep of options</summary>
      <div className="fields">
        <Field label="Seeds" hint="Each combination runs with this many seeds">
          <input type="number" name="seeds" min={1} placeholder="1" />
        </Field>
        {optionsOf(solvers).map((option) => (
          <Field key={option.name} label={`Values of ${option.name}`} hint="Separated by commas">
            <input
              name={SWEEP_FIELD + option.name}
              placeholder={choicesOf(option)?.join(", ") ?? String(option.default)}
            />
          </Field>
        ))}
      </div>
    </details>
  );
}
