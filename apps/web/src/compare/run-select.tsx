import type { Run } from "@solveyard/contracts";
import type { ReactNode } from "react";
import { runName } from "../lib/format.ts";

interface RunSelectProps {
  label: string;
  placeholder: string;
  runs: Run[];
  value: string;
  onChange: (id: string) => void;
}

/** Runs to choose from, grouped by collection. */
export function RunSelect({ label, placeholder, runs, value, onChange }: RunSelectProps): ReactNode {
  const collections = new Map(runs.map((run) => [run.collectionId, run.collectionName]));
  return (
    <select aria-label={label} value={value} onChange={({ target }) => onChange(target.value)}>
      <option value="">{placeholder}</option>
      {value && !runs.some((run) => run.id === value) && <option value={value}>Run {value}</option>}
      {[...collections].map(([id, name]) => (
        <optgroup key={id} label={name}>
          {runs
            .filter((run) => run.collectionId === id)
            .map((run) => (
              <option key={run.id} value={run.id}>
                {runName(run)} · {run.solver}
                {run.label && ` · run ${run.id}`}
                {run.incomplete && " · incomplete"}
              </option>
            ))}
        </optgroup>
      ))}
    </select>
  );
}
