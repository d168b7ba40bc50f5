// What needs the user's attention: what is running, what has regressed, and which best known results are new.
import type { BestNews, Page, Regression, Run } from "@solveyard/contracts";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { apiUrl } from "../api/client.ts";
import { IDLE_MS, LIVE_MS, useApi } from "../api/queries.ts";
import { count, plural, runName, sentence } from "../lib/format.ts";
import { withoutFlags } from "../lib/messages.ts";
import { collectionPath, comparePath, runPath, withParams } from "../lib/paths.ts";
import { Ago, Card } from "../ui/layout.tsx";
import { Badge, RunBadge } from "../ui/outcome.tsx";
import { both, Loaded, type Reading } from "../ui/states.tsx";
import { RunProgress } from "./runs-table.tsx";

const ITEMS_SHOWN = 3;

interface NewsProps<Body> {
  title: string;
  query: Reading<Body>;
  /** What to say when there are no items. */
  quiet: string;
  items: (body: Body) => ReactNode[];
}

function News<Body>({ title, query, quiet, items }: NewsProps<Body>): ReactNode {
  function list(body: Body): ReactNode {
    const all = items(body);
    return all.length > 0 ? <ul className="brief">{all}</ul> : <p className="muted">{quiet}</p>;
  }
  return (
    <Card title={title}>
      <Loaded query={query}>{list}</Loaded>
    </Card>
  );
}

function useLatest<Item>(path: string, everyMs: number, state?: Run["state"]): Reading<Page<Item>> {
  return useApi<Page<Item>>(apiUrl(path, { state, limit: ITEMS_SHOWN }), { refresh: () => everyMs });
}

function Running(): ReactNode {
  const query = both(useLatest<Run>("/runs", 2 * LIVE_MS, "running"), useLatest<Run>("/runs", 2 * LIVE_MS, "queued"));
  const item = (run: Run): ReactNode => (
    <li key={run.id}>
      <div className="row spread">
        <Link href={runPath(run.id)} className="name">
          {runName(run)} on {run.collectionName}
        </Link>
        <RunBadge run={run} />
      </div>
      <RunProgress run={run} />
    </li>
  );
  function items([running, queued]: [Page<Run>, Page<Run>]): ReactNode[] {
    // A run that starts between the two requests is in both lists.
    const runs = [...new Map([...running.items, ...queued.items].map((run) => [run.id, run])).values()];
    const shown = runs.slice(0, ITEMS_SHOWN).map(item);
    if (runs.length <= ITEMS_SHOWN && !running.nextCursor && !queued.nextCursor) return shown;
    const more = (
      <li key="more">
        <span>
          More are <Link href={withParams("/", { state: "running" })}>running</Link> or{" "}
          <Link href={withParams("/", { state: "queued" })}>queued</Link>.
        </span>
      </li>
    );
    return [...shown, more];
  }
  return <News title="Running" query={query} quiet="Nothing is running." items={items} />;
}

function Regressed(): ReactNode {
  const item = ({ base, head, verdict, reasons }: Regression): ReactNode => (
    <li key={head.id}>
      <div className="row spread">
        <Link href={comparePath(base.id, head.id)} className="name">
          {head.collectionName}
        </Link>
        <Badge tone={verdict === "worse" ? "danger" : "warning"}>{sentence(verdict)}</Badge>
      </div>
      <p className="hint">{withoutFlags(reasons[0] ?? "")}</p>
    </li>
  );
  const query = useLatest<Regression>("/regressions", IDLE_MS);
  return (
    <News
      title="Regressions"
      query={query}
      quiet="No latest run is behind a pinned baseline."
      items={(page) => page.items.map(item)}
    />
  );
}

function NewBest(): ReactNode {
  const item = ({ run, first, shorter }: BestNews): ReactNode => (
    <li key={run.id}>
      <Link href={collectionPath(run.collectionId, { tab: "best" })} className="name">
        {run.collectionName}
      </Link>
      <p className="hint">
        {[first > 0 && plural(first, "first answer"), shorter > 0 && `${count(shorter)} shorter`]
          .filter(Boolean)
          .join(" and ")}{" "}
        from <Link href={runPath(run.id)}>{runName(run)}</Link>, <Ago time={run.finishedAt ?? run.createdAt} />
      </p>
    </li>
  );
  const query = useLatest<BestNews>("/best/recent", IDLE_MS);
  return (
    <News
      title="New best known"
      query={query}
      quiet="No recent run has set a record."
      items={(page) => page.items.map(item)}
    />
  );
}

export function Attention(): ReactNode {
  return (
    <div className="thirds">
      <Running />
      <Regressed />
      <NewBest />
    </div>
  );
}
