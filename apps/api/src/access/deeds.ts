// Words for the audit trail, for the changes that have several forms or that several routes make.
import { type Collection, collectionPhrase, type Pruning, type RunChange, runName, someOf } from "@solveyard/contracts";
import { plural } from "@solveyard/solver";
import type { Subject } from "@solveyard/store/people";

export function deletion(what: string, purge: boolean): string {
  return purge ? `Deleted ${what} for good` : `Moved ${what} to the bin`;
}

export function restoration({ before }: { before: Subject }): string | null {
  return before.binned ? `Restored ${before.name} from the bin` : null;
}

export function cancellation({ before }: { before: Subject }): string | null {
  return before.ended ? null : `Cancelled ${before.name}`;
}

export function pruning({ dryRun, runs }: Pruning, purge: boolean): string | null {
  if (dryRun || runs.length === 0) return null;
  return `${deletion(plural(runs.length, "old run"), purge)}: ${someOf(runs.map(runName))}`;
}

export function runChange({ name }: Subject, { label, tags, priority, maxProcesses }: RunChange): string | null {
  const settings = [
    label === null ? "no label" : label !== undefined && `the label “${label}”`,
    tags && (tags.length === 0 ? "no tags" : `the tags ${tags.join(", ")}`),
    priority && `${priority} priority`,
    maxProcesses === null
      ? "any number of processes"
      : maxProcesses && `at most ${plural(maxProcesses, "process", "processes")}`,
  ].filter(Boolean);
  return settings.length > 0 ? `Gave ${name} ${settings.join("; ")}` : null;
}

export function collectionChange({ name }: Subject, after: Collection, baselineRunId?: number | null): string | null {
  const deeds = [
    name !== collectionPhrase(after) && `Renamed ${name} to “${after.name}”`,
    baselineRunId === null && `Unpinned the baseline of ${collectionPhrase(after)}`,
    baselineRunId && `Pinned ${runName({ id: baselineRunId })} as the baseline of ${collectionPhrase(after)}`,
  ];
  return deeds.filter(Boolean).join(". ") || null;
}
