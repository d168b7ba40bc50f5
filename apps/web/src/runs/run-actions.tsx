import type { Run } from "@solveyard/contracts";
import { DAY_MS } from "@solveyard/contracts/limits.ts";
import { CircleStop, Pencil, Pin, PinOff, RotateCcw } from "lucide-react";
import type { ReactNode } from "react";
import { useLocation } from "wouter";
import { send } from "../api/client.ts";
import { useChange } from "../api/queries.ts";
import { useStart } from "../api/use-start.ts";
import { count, runName } from "../lib/format.ts";
import { runPath } from "../lib/paths.ts";
import { readNames, readSettings, readSolvers } from "../submit/settings.ts";
import { NameFields, SettingsFields } from "../submit/settings-fields.tsx";
import { DialogButton } from "../ui/dialog.tsx";
import { Failure } from "../ui/states.tsx";
import { leftovers } from "./progress.ts";

const RETRY_BUDGET_FACTOR = 4;

export function CancelButton({ run, terse }: { run: Run; terse?: boolean }): ReactNode {
  return (
    <DialogButton
      icon={CircleStop}
      terse={terse}
      danger
      label={terse ? `Cancel ${runName(run)}` : "Cancel"}
      title="Cancel this run?"
      confirm="Cancel the run"
      submit={() => send("POST", `/runs/${run.id}/cancel`)}
    >
      <p>The results so far stay, and Retry takes up the rest later.</p>
    </DialogButton>
  );
}

export function RetryButton({ run, terse }: { run: Run; terse?: boolean }): ReactNode {
  const [, navigate] = useLocation();
  const post = useStart();
  const factor = run.counts["gave-up"] > 0 ? RETRY_BUDGET_FACTOR : 1;
  const initial = {
    ...run,
    timeLimitMs: Math.min(run.timeLimitMs * factor, DAY_MS),
    stateLimit: run.stateLimit && Math.min(run.stateLimit * factor, Number.MAX_SAFE_INTEGER),
  };
  async function retry(form: FormData): Promise<void> {
    const body = { ...readSettings(form), ...readSolvers(form)[0] };
    navigate(runPath((await post<Run>(`/runs/${run.id}/retry`, body)).id));
  }
  return (
    <DialogButton
      icon={RotateCcw}
      terse={terse}
      label={terse ? `Retry ${runName(run)}` : `Retry ${count(leftovers(run))}`}
      title="Retry the leftovers"
      confirm="Start the retry"
      submit={retry}
    >
      <p className="muted">A new run takes only the puzzles that gave up, failed or were cancelled.</p>
      <SettingsFields kind={run.kind} initial={initial} />
    </DialogButton>
  );
}

export function EditButton({ run }: { run: Run }): ReactNode {
  return (
    <DialogButton
      icon={Pencil}
      terse
      label="Edit label and tags"
      title="Label and tags"
      confirm="Save"
      submit={(form) => send("PATCH", `/runs/${run.id}`, readNames(form))}
    >
      <NameFields initial={run} />
    </DialogButton>
  );
}

export function PinButton({ run, pinned }: { run: Run; pinned: boolean }): ReactNode {
  const baselineRunId = pinned ? null : run.id;
  const pin = useChange(() => send("PATCH", `/collections/${run.collectionId}`, { baselineRunId }));
  const label = pinned ? "Unpin the baseline" : "Pin as the baseline";
  return (
    <>
      <button type="button" className="button icon" aria-label={label} title={label} onClick={() => pin.mutate()}>
        {pinned ? <PinOff /> : <Pin />}
      </button>
      <Failure error={pin.error} />
    </>
  );
}
