// Removes old runs in two steps: a dry run lists them, and then exactly those are removed.
import type { Pruning } from "@solveyard/contracts";
import { Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import { send } from "../api/client.ts";
import { bytes, count, plural, runName } from "../lib/format.ts";
import { runPath } from "../lib/paths.ts";
import { Owner } from "../people/owners.tsx";
import { CREATED_COLUMN } from "../runs/runs-table.tsx";
import { Checkbox, Field } from "../ui/controls.tsx";
import { DialogButton } from "../ui/dialog.tsx";
import { Form } from "../ui/form.tsx";
import { Card } from "../ui/layout.tsx";
import { type Column, Table } from "../ui/table.tsx";
import { Losses, namesOf, runThing } from "./deleting.tsx";

const DEFAULT_DAYS = 90;

const COLUMNS: Column<Pruning["runs"][number]>[] = [
  {
    name: "Run",
    cell: (run) => (
      <div className="row snug">
        <Link href={runPath(run.id)} className="name">
          {runName(run)}
        </Link>
        <Owner owner={run.owner} list="/disk" />
      </div>
    ),
  },
  { name: "Collection", cell: (run) => run.collectionName },
  { name: "Size", look: "number", cell: (run) => bytes(run.bytes) },
  CREATED_COLUMN,
];

interface Scope {
  olderThanDays: number;
  owner?: string;
}

/** It lives only while its dialog is open, so the dialog never opens with the bin skipped. */
function Question({ runs }: Pick<Pruning, "runs">): ReactNode {
  const [purge, setPurge] = useState(false);
  const things = runs.map(runThing);
  return (
    <>
      <p>
        {namesOf(things)} will {purge ? "be deleted for good" : "go to the bin"}.
      </p>
      <Losses things={things} forGood={purge} />
      <Checkbox name="purge" checked={purge} onChange={({ target }) => setPurge(target.checked)}>
        Skip the bin, and free the space now
      </Checkbox>
    </>
  );
}

function Plan({ scope, report, onDone }: { scope: Scope; report: Pruning; onDone: () => void }): ReactNode {
  const { runs, spared } = report;
  async function prune(form: FormData): Promise<string> {
    const purge = form.has("purge");
    const done = await send<Pruning>("POST", "/prune", {
      ...scope,
      runIds: runs.map(({ id }) => id),
      dryRun: false,
      purge,
    });
    onDone();
    const [removed, kept] = [plural(done.runs.length, "run"), runs.length - done.runs.length];
    const others = kept > 0 ? ` ${count(kept)} had gone already, or must now be spared.` : "";
    return (purge ? `Deleted ${removed} for good.` : `Moved ${removed} to the bin.`) + others;
  }
  const button = runs.length > 0 && (
    <DialogButton
      icon={Trash2}
      danger
      label="Prune these"
      title={`Remove ${plural(runs.length, "run")} older than ${plural(scope.olderThanDays, "day")}?`}
      confirm="Remove"
      submit={prune}
    >
      <Question runs={runs} />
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
  const [days, setDays] = useState(String(DEFAULT_DAYS));
  const [plan, setPlan] = useState<{ days: string; report: Pruning } | null>(null);
  const scope = { olderThanDays: Number(days), owner };
  async function dryRun(): Promise<null> {
    setPlan({ days, report: await send("POST", "/prune", { ...scope, dryRun: true }) });
    return null;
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
              name="olderThanDays"
              className="short"
              value={days}
              onChange={({ target }) => setDays(target.value)}
              min={0}
              step="any"
              required
            />
          </Field>
        </Form>
      </Card>
      {plan?.days === days && <Plan scope={scope} report={plan.report} onDone={() => setPlan(null)} />}
    </>
  );
}
