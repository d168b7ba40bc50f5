// Removes old runs in two steps: a dry run lists them, and then exactly those are removed.
import type { Pruning } from "@solveyard/contracts";
import { BIN_DAYS } from "@solveyard/contracts/limits";
import { Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import { send } from "../api/client.ts";
import { numberOf } from "../lib/form.ts";
import { bytes, count, plural, runName } from "../lib/format.ts";
import { runPath } from "../lib/paths.ts";
import { CREATED_COLUMN } from "../runs/runs-table.tsx";
import { Checkbox, Field } from "../ui/controls.tsx";
import { DialogButton } from "../ui/dialog.tsx";
import { Form } from "../ui/form.tsx";
import { Card } from "../ui/layout.tsx";
import { Notice } from "../ui/states.tsx";
import { type Column, Table } from "../ui/table.tsx";

const DEFAULT_DAYS = 90;

const COLUMNS: Column<Pruning["runs"][number]>[] = [
  {
    name: "Run",
    cell: (run) => (
      <Link href={runPath(run.id)} className="name">
        {runName(run)}
      </Link>
    ),
  },
  { name: "Collection", cell: (run) => run.collectionName },
  { name: "Size", look: "number", cell: (run) => bytes(run.bytes) },
  CREATED_COLUMN,
];

interface Step {
  request: { olderThanDays: number | null; owner?: string };
  report: Pruning;
}

function Plan({ request, report, onDone }: Step & { onDone: (step: Step) => void }): ReactNode {
  const { runs, spared } = report;
  async function prune(form: FormData): Promise<void> {
    const body = { ...request, runIds: runs.map(({ id }) => id), dryRun: false, purge: form.has("purge") };
    onDone({ request, report: await send("POST", "/prune", body) });
  }
  const button = runs.length > 0 && (
    <DialogButton
      icon={Trash2}
      danger
      label="Prune these"
      title={`Remove ${plural(runs.length, "run")}?`}
      confirm="Remove"
      submit={prune}
    >
      <p>They go to the bin, and their space is freed after {BIN_DAYS} days.</p>
      <Checkbox name="purge">Skip the bin. This cannot be undone.</Checkbox>
    </DialogButton>
  );
  const hint = `Spared: ${plural(spared.baselines, "baseline")}, ${count(spared.bestKnown)} with best known results, ${count(spared.imported)} imported${spared.missingKind ? `, ${count(spared.missingKind)} of a kind that the server lacks` : ""} and ${count(spared.family)} in a family of retries that stays.`;
  return (
    <Card
      title={`${plural(runs.length, "run")} would go, with ${bytes(report.bytes)}`}
      hint={hint}
      actions={button}
      flush
    >
      {runs.length > 0 && <Table label="Runs to prune" columns={COLUMNS} rows={runs} rowKey={({ id }) => id} />}
    </Card>
  );
}

export function Prune({ owner }: { owner?: string }): ReactNode {
  const [step, setStep] = useState<Step | null>(null);
  async function dryRun(form: FormData): Promise<void> {
    const request = { olderThanDays: numberOf(form, "days"), owner };
    setStep({ request, report: await send("POST", "/prune", { ...request, dryRun: true }) });
  }
  return (
    <>
      <Card
        title={owner ? `Prune the old runs of ${owner}` : "Prune old runs"}
        hint="Baselines, imports and runs that hold a best known result always stay."
      >
        <Form confirm="Show what would go" submit={dryRun}>
          <Field label="Older than (days)">
            <input
              type="number"
              name="days"
              className="short"
              defaultValue={DEFAULT_DAYS}
              min={0}
              step="any"
              required
            />
          </Field>
        </Form>
      </Card>
      {step?.report.dryRun && <Plan {...step} onDone={setStep} />}
      {step?.report.dryRun === false && <Notice tone="info">Removed {plural(step.report.runs.length, "run")}.</Notice>}
    </>
  );
}
