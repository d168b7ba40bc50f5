// The frame around every view. It shows the sign-in form in a view's place while nobody is signed in.
import { useQuery } from "@tanstack/react-query";
import { ExternalLink } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { useLocation } from "wouter";
import { Catalogue } from "./api/catalogue.tsx";
import { getText } from "./api/client.ts";
import { IDLE_MS } from "./api/queries.ts";
import { May, ME_QUERY, MeContext } from "./people/me.ts";
import { RoleChange } from "./people/role-change.tsx";
import { SIGN_IN_PATH, SignIn } from "./people/sign-in.tsx";
import { FileDrops } from "./submit/file-drops.tsx";
import { TopBar } from "./top-bar.tsx";
import { Boundary } from "./ui/boundary.tsx";
import { Deed } from "./ui/deed.tsx";
import { Loaded, Notice } from "./ui/states.tsx";
import { Views } from "./views.tsx";

/** Views keep their last figures through an outage, so this says that they may be stale. */
function Outage(): ReactNode {
  const health = useQuery({ queryKey: ["health"], queryFn: () => getText("/healthz"), refetchInterval: IDLE_MS });
  if (!health.isError) return null;
  return <Notice tone="danger">The server does not answer, so this page may be out of date. Trying again…</Notice>;
}

export function App(): ReactNode {
  const [path] = useLocation();
  const standing = useQuery(ME_QUERY);
  const me = standing.data?.me ?? null;
  const main = useRef<HTMLElement>(null);
  const shown = useRef(path);
  useEffect(() => {
    // As after a page load: a keyboard or screen reader starts at the top of the new view.
    if (shown.current === path) return;
    shown.current = path;
    main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [path]);
  const view = (
    <Catalogue>
      <FileDrops>
        <Boundary key={path}>
          <Views />
        </Boundary>
      </FileDrops>
    </Catalogue>
  );
  return (
    <MeContext value={me}>
      <a href="#main" className="skip button">
        Skip to the content
      </a>
      <TopBar path={path} />
      <main id="main" ref={main} tabIndex={-1} className="stack">
        <Outage />
        {me && <RoleChange key={me.name} me={me} />}
        <Loaded query={standing}>
          {({ ended }) => (me === null || path === SIGN_IN_PATH ? <SignIn ended={ended} /> : view)}
        </Loaded>
        <Deed />
      </main>
      <footer>
        <May right="administer">
          <a href="/admin/queues">
            Queues <ExternalLink />
          </a>
        </May>
        <a href="/api/v1/openapi.json">
          API <ExternalLink />
        </a>
      </footer>
    </MeContext>
  );
}
