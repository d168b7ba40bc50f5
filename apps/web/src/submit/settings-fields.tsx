import type { RunChange, RunSettings, SolverInfo } from "@solveyard/contracts";
import { type ReactNode, useState } from "react";
import { useSolvers } from "../api/catalogue.tsx";
import { sentence, words } from "../lib/format.ts";
import { Field } from "../ui/controls.tsx";
import { Badge } from "../ui/outcome.tsx";
import { DEFAULT_SETTINGS, optionField, TIME_UNITS, unitFor } from "./settings.ts";

type Initial = Omit<RunSettings, "solver"> & { solver?: string };

interface OptionInputProps {
  solver: string;
  option: SolverInfo["options"][number];
  given: string | number | boolean | undefined;
}

/** A default is sent like any other value, because a retry takes what is left out from its parent. */
function OptionInput({ solver, option, given }: OptionInputProps): ReactNode {
  const name = optionField(solver, option.name);
  const choices = option.type === "boolean" ? ["true", "false"] : option.choices;
  const fits = given !== undefined && (!choices || choices.includes(String(given)));
  const value = String(fits ? given : option.default);
  return (
    <Field label={words(option.name)} hint={option.description}>
      {choices ? (
        <select name={name} defaultValue={value}>
          {choices.map((choice) => (
            <option key={choice}>{choice}</option>
          ))}
        </select>
      ) : (
        <input
          type="number"
          name={name}
          defaultValue={value}
          placeholder={value}
          min={option.min}
          max={option.max}
          step={option.type === "integer" ? 1 : "any"}
        />
      )}
    </Field>
  );
}

interface SolverChoiceProps {
  solvers: SolverInfo[];
  chosen: SolverInfo[];
  several: boolean;
  onChange: (names: string[]) => void;
}

function SolverChoice({ solvers, chosen, several, onChange }: SolverChoiceProps): ReactNode {
  const names = chosen.map(({ name }) => name);
  function toggle(name: string): void {
    if (!several) onChange([name]);
    else onChange(names.includes(name) ? names.filter((other) => other !== name) : [...names, name]);
  }
  return (
    <fieldset>
      <legend className="field-name">{several ? "Solvers" : "Solver"}</legend>
      <div className="choices">
        {solvers.map((solver) => (
          <label key={solver.name} className="choice">
            <input
              type={several ? "checkbox" : "radio"}
              name="solver"
              value={solver.name}
              checked={names.includes(solver.name)}
              required={names.length === 0}
              onChange={() => toggle(solver.name)}
            />
            <span className="row snug">
              <strong>{solver.name}</strong>
              {solver.external && <Badge tone="neutral">External</Badge>}
            </span>
            <span className="hint">{sentence(solver.description)}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

function Limits({ initial }: { initial: Initial }): ReactNode {
  const unit = unitFor(initial.timeLimitMs);
  const time = initial.timeLimitMs / TIME_UNITS[unit];
  return (
    <div className="fields">
      <Field label="CPU time for each puzzle">
        <span className="joined">
          <input
            type="number"
            name="time"
            aria-label="Time limit"
            defaultValue={time}
            min={0.001}
            step="any"
            required
          />
          <select name="timeUnit" aria-label="Unit of time" defaultValue={unit}>
            {Object.keys(TIME_UNITS).map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </span>
      </Field>
      <Field label="Memory (MB)">
        <input type="number" name="memory" defaultValue={initial.memoryLimitMb} min={0.001} step="any" required />
      </Field>
      <Field label="Explored states">
        <input type="number" name="states" defaultValue={initial.stateLimit ?? ""} min={1} placeholder="No limit" />
      </Field>
    </div>
  );
}

interface SettingsFieldsProps {
  kind: string;
  initial?: Initial;
  /** Lets the user choose more than one solver. */
  several?: boolean;
}

/** The fields that `readSettings` and `readSolvers` read. */
export function SettingsFields({ kind, initial = DEFAULT_SETTINGS, several = false }: SettingsFieldsProps): ReactNode {
  const [names, setNames] = useState(initial.solver ? [initial.solver] : null);
  const solvers = useSolvers().filter((solver) => solver.kind === kind);
  const chosen = solvers.filter((solver) => (names ? names.includes(solver.name) : solver.default));
  return (
    <>
      <SolverChoice solvers={solvers} chosen={chosen} several={several} onChange={setNames} />
      <Limits initial={initial} />
      <details className="more">
        <summary>Seed, repeats and solver options</summary>
        <div className="fields">
          <Field label="Seed" hint="The same seed gives the same search">
            <input type="number" name="seed" defaultValue={initial.seed} min={0} required />
          </Field>
          <Field label="Repeats" hint="More repeats steady the times">
            <input type="number" name="repeats" defaultValue={initial.repeats} min={1} required />
          </Field>
        </div>
        {chosen
          .filter(({ options }) => options.length > 0)
          .map(({ name, options }) => (
            <fieldset key={name}>
              <legend className="muted">Options of {name}</legend>
              <div className="fields">
                {options.map((option) => (
                  <OptionInput key={option.name} solver={name} option={option} given={initial.options[option.name]} />
                ))}
              </div>
            </fieldset>
          ))}
      </details>
    </>
  );
}

/** The fields that `readNames` reads. */
export function NameFields({ initial = {} }: { initial?: RunChange }): ReactNode {
  return (
    <div className="fields">
      <Field label="Label">
        <input name="label" defaultValue={initial.label ?? ""} maxLength={200} placeholder="Optional" />
      </Field>
      <Field label="Tags">
        <input name="tags" defaultValue={initial.tags?.join(", ")} placeholder="Separated by commas" />
      </Field>
    </div>
  );
}
