// The fields of the forms that start and change runs. Each has the name of the API's field, and `settings.ts` reads them.
import { RUN_DEFAULTS, type RunChange, type RunSettings, type SolverInfo } from "@solveyard/contracts";
import { type ReactNode, useState } from "react";
import { useSolvers } from "../api/catalogue.tsx";
import { sentence } from "../lib/format.ts";
import { Field } from "../ui/controls.tsx";
import { Badge } from "../ui/outcome.tsx";
import { OptionFields, SweepFields } from "./option-fields.tsx";
import { TIME_UNITS, unitFor } from "./settings.ts";

type Initial = Omit<RunSettings, "solver" | "options"> & Partial<RunSettings> & RunChange;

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
            name="timeLimitMs"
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
        <input
          type="number"
          name="memoryLimitMb"
          defaultValue={initial.memoryLimitMb}
          min={0.001}
          step="any"
          required
        />
      </Field>
      <Field label="Explored states">
        <input type="number" name="stateLimit" defaultValue={initial.stateLimit ?? ""} min={1} placeholder="No limit" />
      </Field>
    </div>
  );
}

export function SchedulingFields({ initial }: { initial: RunChange }): ReactNode {
  return (
    <>
      <Field label="Priority" hint="Among your own runs">
        <select name="priority" defaultValue={initial.priority ?? "normal"}>
          <option value="low">Low</option>
          <option value="normal">Normal</option>
          <option value="high">High</option>
        </select>
      </Field>
      <Field label="Processes" hint="The most that work on it at once">
        <input
          type="number"
          name="maxProcesses"
          defaultValue={initial.maxProcesses ?? ""}
          min={1}
          placeholder="No limit"
        />
      </Field>
    </>
  );
}

function SeedFields({ initial, races }: { initial: Initial; races: boolean }): ReactNode {
  return (
    <>
      <Field label="Seed" hint="The same seed gives the same search">
        <input type="number" name="seed" defaultValue={initial.seed} min={0} required />
      </Field>
      <Field label="Repeats" hint="More repeats steady the times">
        <input type="number" name="repeats" defaultValue={initial.repeats} min={1} required />
      </Field>
      {races && (
        <Field label="Race" hint="Seeds to try side by side, until one answers">
          <input type="number" name="race" defaultValue={initial.race} min={1} required />
        </Field>
      )}
    </>
  );
}

const SEVERAL_REVISIONS = ". Several, or a range such as main~5..main, show which commit made a change";

interface SettingsFieldsProps {
  kind: string;
  initial?: Initial;
  /** Lets the user ask for an experiment: more than one solver, seed or value of an option. */
  several?: boolean;
}

export function SettingsFields({ kind, initial = RUN_DEFAULTS, several = false }: SettingsFieldsProps): ReactNode {
  const [names, setNames] = useState(initial.solver ? [initial.solver] : null);
  const solvers = useSolvers(kind);
  const chosen = solvers.filter((solver) => (names ? names.includes(solver.name) : solver.default));
  return (
    <>
      <SolverChoice solvers={solvers} chosen={chosen} several={several} onChange={setNames} />
      {chosen.some((solver) => solver.takesRevision) && (
        <Field
          label="Revision"
          hint={`A commit, branch or tag of the solver's repository${several ? SEVERAL_REVISIONS : ""}`}
        >
          <input name="revision" defaultValue={initial.revision ?? ""} placeholder="HEAD" />
        </Field>
      )}
      <Limits initial={initial} />
      <details className="more">
        <summary>Seed, repeats, priority and solver options</summary>
        <div className="fields">
          <SeedFields initial={initial} races={chosen.every((solver) => solver.takesSeed)} />
          {chosen.every((solver) => solver.takesThreads) && (
            <Field label="Threads" hint="They share each search, and its limits">
              <input type="number" name="threads" defaultValue={initial.threads} min={1} required />
            </Field>
          )}
          <SchedulingFields initial={initial} />
        </div>
        <div className="fields">
          <OptionFields solvers={chosen} given={initial.options} />
        </div>
      </details>
      {several && <SweepFields solvers={chosen} />}
    </>
  );
}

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
