// Which view each address shows.
import { Compass, Lock } from "lucide-react";
import type { ReactNode } from "react";
import { Link, Route, Switch } from "wouter";
import { CollectionPage } from "./collections/collection-page.tsx";
import { CollectionsPage } from "./collections/collections-page.tsx";
import { ComparePage } from "./compare/compare-page.tsx";
import { ExperimentPage } from "./experiments/experiment-page.tsx";
import { ExperimentsPage } from "./experiments/experiments-page.tsx";
import { ReportPage } from "./experiments/report.tsx";
import { BinPage } from "./housekeeping/bin-page.tsx";
import { DiskPage } from "./housekeeping/disk-page.tsx";
import { AuditPage } from "./people/audit-page.tsx";
import { useMay } from "./people/me.ts";
import { UsersPage } from "./people/users-page.tsx";
import { PuzzlePage } from "./puzzle/puzzle-page.tsx";
import { RunPage } from "./runs/run-page.tsx";
import { RunsPage } from "./runs/runs-page.tsx";
import { SubmitPage } from "./submit/submit-page.tsx";
import { PageHeader } from "./ui/layout.tsx";
import { Empty } from "./ui/states.tsx";
import { WorkersPage } from "./workers/workers-page.tsx";

const POSITION = /^[1-9]\d{0,8}$/;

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

function NotAllowed(): ReactNode {
  return (
    <>
      <PageHeader title="Not allowed" />
      <Empty icon={Lock} title="Your role does not allow this">
        An admin of this server can change it.
      </Empty>
    </>
  );
}

export function Views(): ReactNode {
  const [submits, administers] = [useMay("submit"), useMay("administer")];
  return (
    <Switch>
      <Route path="/" component={RunsPage} />
      <Route path="/runs" component={RunsPage} />
      <Route path="/runs/:id">{({ id }) => <RunPage id={id} />}</Route>
      <Route path="/submit" component={submits ? SubmitPage : NotAllowed} />
      <Route path="/collections" component={CollectionsPage} />
      <Route path="/collections/:id">{({ id }) => <CollectionPage id={id} />}</Route>
      <Route path="/collections/:id/puzzles/:position">
        {({ id, position }) =>
          POSITION.test(position) ? <PuzzlePage collectionId={id} position={Number(position)} /> : <NotFound />
        }
      </Route>
      <Route path="/experiments" component={ExperimentsPage} />
      <Route path="/experiments/:id">{({ id }) => <ExperimentPage id={id} />}</Route>
      <Route path="/compare" component={ComparePage} />
      <Route path="/report" component={ReportPage} />
      <Route path="/workers" component={WorkersPage} />
      <Route path="/bin" component={BinPage} />
      <Route path="/disk" component={DiskPage} />
      <Route path="/users" component={administers ? UsersPage : NotAllowed} />
      <Route path="/audit" component={administers ? AuditPage : NotAllowed} />
      <Route component={NotFound} />
    </Switch>
  );
}
