import { useQuery } from "@tanstack/react-query";
import { Compass, ExternalLink, Moon, Plus, Sun } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { Link, Route, Switch, useLocation } from "wouter";
import { Catalogue } from "./api/catalogue.tsx";
import { getText } from "./api/client.ts";
import { IDLE_MS } from "./api/queries.ts";
import { CollectionPage } from "./collections/collection-page.tsx";
import { CollectionsPage } from "./collections/collections-page.tsx";
import { ComparePage } from "./compare/compare-page.tsx";
import { useTheme } from "./lib/theme.ts";
import { PuzzlePage } from "./puzzle/puzzle-page.tsx";
import { RunPage } from "./runs/run-page.tsx";
import { RunsPage } from "./runs/runs-page.tsx";
import { SubmitPage } from "./submit/submit-page.tsx";
import { Boundary } from "./ui/boundary.tsx";
import { PageHeader } from "./ui/layout.tsx";
import { Empty, Notice } from "./ui/states.tsx";
import { WorkersPage } from "./workers/workers-page.tsx";

const SECTIONS: [string, string, RegExp][] = [
  ["Runs", "/", /^\/(runs|$)/],
  ["Collections", "/collections", /^\/collections/],
  ["Compare", "/compare", /^\/compare/],
  ["Workers", "/workers", /^\/workers/],
];

function TopBar({ path }: { path: string }): ReactNode {
  const [theme, setTheme] = useTheme();
  const other = theme === "dark" ? "light" : "dark";
  return (
    <header className="top-bar">
      <div className="top-bar-inner">
        <Link href="/" className="brand">
          <img src="/favicon.svg" alt="" width={26} height={26} />
          Solveyard
        </Link>
        <nav aria-label="Main">
          {SECTIONS.map(([name, href, pattern]) => (
            <Link key={href} href={href} aria-current={pattern.test(path) ? "page" : undefined}>
              {name}
            </Link>
          ))}
        </nav>
        <button
          type="button"
          className="button icon quiet"
          aria-label={`Use the ${other} theme`}
          title={`Use the ${other} theme`}
          onClick={() => setTheme(other)}
        >
          {theme === "dark" ? <Sun /> : <Moon />}
        </button>
        <Link href="/submit" className="button primary">
          <Plus /> Submit
        </Link>
      </div>
    </header>
  );
}

/** Views keep their last figures through an outage, so this says that they may be stale. */
function Outage(): ReactNode {
  const health = useQuery({ queryKey: ["health"], queryFn: () => getText("/healthz"), refetchInterval: IDLE_MS });
  if (!health.isError) return null;
  return <Notice tone="danger">The server does not answer, so this page may be out of date. Trying again…</Notice>;
}

function NotFound(): ReactNode {
  return (
    <>
      <PageHeader title="Page not found" />
      <Empty icon={Compass} title="There is no page at this address">
        Check the link, or start from <Link href="/">the runs</Link>.
      </Empty>
    </>
  );
}

export function App(): ReactNode {
  const [path] = useLocation();
  const main = useRef<HTMLElement>(null);
  const shown = useRef(path);
  useEffect(() => {
    // As after a page load: a keyboard or screen reader starts at the top of the new view.
    if (shown.current === path) return;
    shown.current = path;
    main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [path]);
  return (
    <>
      <a href="#main" className="skip button">
        Skip to the content
      </a>
      <TopBar path={path} />
      <main id="main" ref={main} tabIndex={-1} className="stack">
        <Outage />
        <Catalogue>
          <Boundary key={path}>
            <Switch>
              <Route path="/" component={RunsPage} />
              <Route path="/runs" component={RunsPage} />
              <Route path="/runs/:id">{({ id }) => <RunPage id={id} />}</Route>
              <Route path="/submit" component={SubmitPage} />
              <Route path="/collections" component={CollectionsPage} />
              <Route path="/collections/:id">{({ id }) => <CollectionPage id={id} />}</Route>
              <Route path="/collections/:id/puzzles/:position">
                {({ id, position }) =>
                  /^[1-9]\d{0,8}$/.test(position) ? (
                    <PuzzlePage collectionId={id} position={Number(position)} />
                  ) : (
                    <NotFound />
                  )
                }
              </Route>
              <Route path="/compare" component={ComparePage} />
              <Route path="/workers" component={WorkersPage} />
              <Route component={NotFound} />
            </Switch>
          </Boundary>
        </Catalogue>
      </main>
      <footer>
        <a href="/admin/queues">
          Queues <ExternalLink />
        </a>
        <a href="/api/v1/openapi.json">
          API <ExternalLink />
        </a>
      </footer>
    </>
  );
}
