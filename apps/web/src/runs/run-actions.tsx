// The buttons that change a run. Each shows only where it applies, and only to a user who may use it.
import type { Collection, JoinedCounts, Run } from "@solveyard/contracts";
import { DAY_MS } from "@solveyard/contracts/limits";
import { CircleStop, Pause, Pencil, Pin, PinOff, Play, RotateCcw } from "lucide-react";
import type { ReactNode } from "react";
import { useLocation } from "wouter";
import { send } from "../api/client.ts";
import { textOf } from "../lib/form.ts";
import { count, runName } from "../lib/format.ts";
import { runPath } from "../lib/paths.ts";
import { useMay } from "../people/me.ts";
import { readNames, readScheduling, readSettings } from "../submit/settings.ts";
import { NameFields, SchedulingFields, SettingsFields } from "../submit/settings-fields.tsx";
import { DialogButton } from "../ui/dialog.tsx";
import { ActionButton } from "../ui/form.tsx";
import { isActive, leftToRetry } from "./progress.ts";

interface ActionProps {
  run: Run;
  /** For a row of a list, where the button is an icon that names its run. */
  terse?: boolean;
}

const RETRY_BUDGET_FACTOR = 4;

function PauseButton({ run, terse }: ActionProps): ReactNode {
  const [icon, verb] = run.paused ? [Play, "Resume"] : [Pause, "Pause"];
  const act = (): Promise<string> =>
    send("POST", `/runs/${run.id}/${verb.toLowerCase()}`).then(() => `${verb}d ${runName(run)}.`);
  return <ActionButton icon={icon} terse={terse} label={terse ? `${verb} ${runName(run)}` : verb} act={act} />;
}

function CancelButton({ run, terse }: ActionProps): ReactNode {
  async function cancel(): Promise<string> {
    const { state } = await send<Run>("POST", `/runs/${run.id}/cancel`);
    return state === "cancelled" ? `Cancelled ${runName(run)}.` : `${runName(run)} had finished already.`;
  }
  return (
    <DialogButton
      icon={CircleStop}
      terse={terse}
      danger
      label={terse ? `Cancel ${runName(run)}` : "Cancel"}
      title={`Cancel ${runName(run)}?`}
      confirm="Cancel the run"
      submit={cancel}
    >
      <p>The results so far stay, and Retry takes up the rest later.</p>
    </DialogButton>
  );
}

function RetryButton({ run, terse, left }: ActionProps & { left: number }): ReactNode {
  const [, navigate] = useLocation();
  const factor = run.counts["gave-up"] > 0 ? RETRY_BUDGET_FACTOR : 1;
  const initial = {
    ...run,
    timeLimitMs: Math.min(run.timeLimitMs * factor, DAY_MS),
    stateLimit: run.stateLimit && Math.min(run.stateLimit * factor, Number.MAX_SAFE_INTEGER),
  };
  async function retry(form: FormData): Promise<string> {
    const body = { ...readSettings(form), solver: textOf(form, "solver") };
    const made = await send<Run>("POST", `/runs/${run.id}/retry`, body);
    navigate(runPath(made.id));
    return `Started ${runName(made)}, which retries ${runName(run)}.`;
  }
  return (
    <DialogButton
      icon={RotateCcw}
      terse={terse}
      label={terse ? `Retry ${runName(run)}` : `Retry ${count(left)}`}
      title={`Retry the leftovers of ${runName(run)}`}
      confirm="Start the retry"
      submit={retry}
    >
      <p className="muted">A new run takes only the puzzles that gave up, failed or were cancelled.</p>
      <SettingsFields kind={run.kind} initial={initial} />
    </DialogButton>
  );
}

/** Pause and Cancel while a run is under way, and Retry once it has ended with leftovers. */
export function StateButtons({ joined, ...props }: ActionProps & { joined?: JoinedCounts }): ReactNode {
  const { run } = props;
  const [owns, submits] = [useMay(run), useMay("submit")];
  const left = leftToRetry(run, joined);
  if (!isActive(run)) return submits && run.origin === "solved" && left > 0 && <RetryButton {...props} left={left} />;
  if (!owns) return null;
  return (
    <>
      <PauseButton {...props} />
      <CancelButton {...props} />
    </>
  );
}

export function EditButton({ run }: ActionProps): ReactNode {
  async function save(form: FormData): Promise<string> {
    const change = { ...readNames(form), ...(form.has("priority") && readScheduling(form)) };
    return `Saved ${runName(await send<Run>("PATCH", `/runs/${run.id}`, change))}.`;
  }
  return (
    <DialogButton icon={Pencil} terse label="Edit the run" title={`Edit ${runName(run)}`} confirm="Save" submit={save}>
      <NameFields initial={run} />
      {isActive(run) && (
        <div className="fields">
          <SchedulingFields initial={run} />
        </div>
      )}
    </DialogButton>
  );
}

/** The baseline belongs to the collection, so its owner pins it. */
export function PinButton({ run, collection }: { run: Run; collection: Collection }): ReactNode {
  async function pin(): Promise<string> {
    await send("PATCH", `/collections/${collection.id}`, { baselineRunId: run.baseline ? null : run.id });
    return `${runName(run)} is ${run.baseline ? "no longer" : "now"} the baseline of “${collection.name}”.`;
  }
  if (!useMay(collection)) return null;
  return (
    <ActionButton
      icon={run.baseline ? PinOff : Pin}
      terse
      label={run.baseline ? "Unpin the baseline" : "Pin as the baseline"}
      act={pin}
    />
  );
}
