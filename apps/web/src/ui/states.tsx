// What a view shows while it is loading, when it is empty and when it has failed.
import type { Binned, Collection, Run } from "@solveyard/contracts";
import { ArchiveRestore, Info, LoaderCircle, type LucideIcon, Trash2, TriangleAlert } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { Link } from "wouter";
import { useAction } from "../api/actions.ts";
import { isPassing, problemOf, send } from "../api/client.ts";
import { collectionPhrase, runName } from "../lib/format.ts";
import { worded } from "../lib/messages.ts";
import { May } from "../people/me.ts";
import { IconButton } from "./controls.tsx";
import { PageHeader } from "./layout.tsx";

interface EmptyProps {
  icon: LucideIcon;
  title: string;
  children?: ReactNode;
  action?: ReactNode;
}

export function Empty({ icon: Icon, title, children, action }: EmptyProps): ReactNode {
  return (
    <div className="empty">
      <Icon className="empty-icon" />
      <p className="empty-title">{title}</p>
      {children && <p className="muted">{children}</p>}
      {action}
    </div>
  );
}

export function Loading({ children = "Loading…" }: { children?: ReactNode }): ReactNode {
  return (
    <div className="loading" role="status">
      <LoaderCircle className="spin" />
      {children}
    </div>
  );
}

export function Notice({ tone, children }: { tone: "info" | "warning" | "danger"; children: ReactNode }): ReactNode {
  return (
    <div className={`notice tone-${tone}`} role={tone === "danger" ? "alert" : undefined}>
      {tone === "info" ? <Info /> : <TriangleAlert />}
      <div>{children}</div>
    </div>
  );
}

/** It comes into view, since it may stand far from the button that was pressed. */
export function Failure({ error }: { error: Error | null }): ReactNode {
  const place = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (error) place.current?.scrollIntoView({ block: "nearest" });
  }, [error]);
  if (!error) return null;
  return (
    <div ref={place} className="failure">
      <Notice tone="danger">{worded(error.message)}</Notice>
    </div>
  );
}

/** What `Loaded` needs to know of a request. */
export interface Reading<Body> {
  data?: Body;
  error: Error | null;
  refetch: () => unknown;
}

/** Two requests as one, which has an answer when each has. */
export function both<First, Second>(first: Reading<First>, second: Reading<Second>): Reading<[First, Second]> {
  return {
    data: first.data === undefined || second.data === undefined ? undefined : [first.data, second.data],
    error: first.error ?? second.error,
    refetch: () => [first.refetch(), second.refetch()],
  };
}

/** Stands in for a view of something that is in the bin. */
function InBin({ binned, message }: { binned: Binned; message: string }): ReactNode {
  const { what, id } = binned;
  const restore = useAction(async () => {
    const restored = await send<Run | Collection>("POST", `/${what}s/${id}/restore`);
    return `Restored ${"name" in restored ? collectionPhrase(restored) : runName(restored)}.`;
  });
  const actions = (
    <div className="row">
      <May right={binned}>
        <IconButton icon={ArchiveRestore} label={`Restore ${what} ${id}`} onClick={() => restore.run()} />
      </May>
      <Link href="/bin" className="button">
        Open the bin
      </Link>
      <Failure error={restore.error} />
    </div>
  );
  return <Empty icon={Trash2} title={worded(message)} action={actions} />;
}

interface LoadedProps<Body> {
  query: Reading<Body>;
  /** What to say while there is no answer yet. */
  waiting?: string;
  /** For a request that a whole view rests on: the view's title while there is no answer. */
  title?: string;
  /** What else to offer when the server has refused the request. */
  wayOut?: ReactNode;
  children: (body: Body) => ReactNode;
}

/** Shows a request's answer, or what stands in its way. */
export function Loaded<Body>({ query, waiting, title, wayOut, children }: LoadedProps<Body>): ReactNode {
  const { data, error } = query;
  if (data !== undefined && (error === null || isPassing(error))) return children(data);
  if (error === null) return <Loading>{waiting}</Loading>;
  const home = (
    <Link href="/" className="button">
      Go to the runs
    </Link>
  );
  const again = (
    <button type="button" className="button" onClick={() => query.refetch()}>
      Try again
    </button>
  );
  const { binned } = problemOf(error);
  const failure = (
    <div role="alert" className="tone-danger">
      <Empty
        icon={TriangleAlert}
        title="This cannot be shown"
        action={isPassing(error) ? again : wayOut || (title && home)}
      >
        {worded(error.message)}
      </Empty>
    </div>
  );
  return (
    <>
      {title && <PageHeader title={title} />}
      {binned ? <InBin binned={binned} message={error.message} /> : failure}
    </>
  );
}
