// How outcomes and the states of runs look, as words, badges and bars.
import { hasEnded, type ResultData, type Run, STATUSES, type Status } from "@solveyard/contracts";
import {
  Ban,
  CircleCheck,
  CircleDashed,
  CirclePause,
  CircleStop,
  CircleX,
  FileX,
  Hourglass,
  LoaderCircle,
  type LucideIcon,
  TriangleAlert,
} from "lucide-react";
import type { ReactNode } from "react";
import { outcomeWord } from "../boards/words.ts";
import { count } from "../lib/format.ts";

/** Each outcome has a word and an icon as well as its colour. */
const OUTCOMES: Record<Status, { label: string; icon: LucideIcon }> = {
  solved: { label: "Solved", icon: CircleCheck },
  unsolvable: { label: "Unsolvable", icon: Ban },
  "gave-up": { label: "Gave up", icon: Hourglass },
  invalid: { label: "Invalid", icon: FileX },
  cancelled: { label: "Cancelled", icon: CircleStop },
  error: { label: "Error", icon: TriangleAlert },
  rejected: { label: "Rejected", icon: CircleX },
};

export function outcomeLabel(kind: string, status: Status): string {
  return outcomeWord(kind, status) ?? OUTCOMES[status].label;
}

interface OutcomeProps extends Partial<Pick<ResultData, "limit" | "evidence" | "proofChecked" | "backstop">> {
  kind: string;
  status: Status;
}

function remarkOn({ status, limit, proofChecked, backstop, evidence }: OutcomeProps): string | null {
  if (proofChecked) return "proof checked";
  if (status === "unsolvable") return evidence ?? null;
  return backstop ? "wall clock" : (limit ?? null);
}

export function Outcome(props: OutcomeProps): ReactNode {
  const { kind, status } = props;
  const { icon: Icon } = OUTCOMES[status];
  const remark = remarkOn(props);
  return (
    <span className={`outcome status-${status}`}>
      <Icon />
      {outcomeLabel(kind, status)}
      {remark && <span className="muted">({remark})</span>}
    </span>
  );
}

type Tally = Pick<Run, "kind" | "counts" | "total">;

function present({ counts }: Pick<Run, "counts">): Status[] {
  return STATUSES.filter((status) => counts[status] > 0);
}

function tallied({ kind, counts }: Tally, status: Status): string {
  return `${count(counts[status])} ${outcomeLabel(kind, status).toLowerCase()}`;
}

/** The outcomes' shares of a run. What is still to do stays empty. */
export function OutcomeBar({ run }: { run: Tally }): ReactNode {
  const parts = present(run).map((status) => tallied(run, status));
  const left = run.total - STATUSES.reduce((sum, status) => sum + run.counts[status], 0);
  return (
    <div className="bar" role="img" aria-label={`Of ${count(run.total)}: ${parts.join(", ") || "none done"}`}>
      {present(run).map((status) => (
        <span key={status} className={`status-${status}`} style={{ flexGrow: run.counts[status] }} />
      ))}
      {left > 0 && <span style={{ flexGrow: left }} />}
    </div>
  );
}

export function OutcomeCounts({ run }: { run: Tally }): ReactNode {
  return (
    <div className="counts">
      {present(run).map((status) => {
        const { icon: Icon } = OUTCOMES[status];
        return (
          <span key={status} className={`status-${status}`}>
            <Icon />
            {tallied(run, status)}
          </span>
        );
      })}
    </div>
  );
}

export function Badge({
  tone,
  icon: Icon,
  children,
}: {
  tone: string;
  icon?: LucideIcon;
  children: ReactNode;
}): ReactNode {
  return (
    <span className={`badge tone-${tone}`}>
      {Icon && <Icon className={Icon === LoaderCircle ? "spin" : undefined} />}
      {children}
    </span>
  );
}

type Progressing = Pick<Run, "state"> & Partial<Pick<Run, "incomplete" | "paused">>;

/** A run with holes never reads "Finished". */
export function RunBadge({ run }: { run: Progressing }): ReactNode {
  const [tone, icon, label] = stateLook(run);
  return (
    <Badge tone={tone} icon={icon}>
      {label}
    </Badge>
  );
}

function stateLook({ state, incomplete, paused }: Progressing): [string, LucideIcon, string] {
  if (paused && !hasEnded({ state })) return ["warning", CirclePause, "Paused"];
  if (state === "queued") return ["neutral", CircleDashed, "Queued"];
  if (state === "running") return ["info", LoaderCircle, "Running"];
  if (state === "cancelled") return ["warning", CircleStop, "Cancelled, incomplete"];
  return incomplete ? ["danger", TriangleAlert, "Errors, incomplete"] : ["good", CircleCheck, "Finished"];
}
