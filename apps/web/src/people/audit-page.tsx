// Who changed what, the newest first.
import type { AuditEntry } from "@solveyard/contracts";
import { ScrollText } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { usePaged } from "../api/paging.ts";
import { IDLE_MS } from "../api/queries.ts";
import { withParams } from "../lib/paths.ts";
import { useUrlState } from "../lib/url-state.ts";
import { FilterChip } from "../ui/controls.tsx";
import { Ago, Card, PageHeader } from "../ui/layout.tsx";
import { Empty } from "../ui/states.tsx";
import { type Column, PagedTable } from "../ui/table.tsx";

function Who({ user }: Pick<AuditEntry, "user">): ReactNode {
  if (user === null) return <span className="muted">The server's admin</span>;
  return (
    <Link href={withParams("/audit", { user })} className="plain">
      {user}
    </Link>
  );
}

function Change({ summary, subject, subjectId, subjectExists, action, details }: AuditEntry): ReactNode {
  const hasPage = subjectExists && subject !== "user";
  return (
    <>
      <div className="name">{summary}</div>
      <div className="row snug hint">
        {hasPage && (
          <Link href={`/${subject}s/${subjectId}`}>
            Open {subject} {subjectId}
          </Link>
        )}
        <details>
          <summary>The request</summary>
          <code>
            {action} {JSON.stringify(details)}
          </code>
        </details>
      </div>
    </>
  );
}

const COLUMNS: Column<AuditEntry>[] = [
  {
    name: "Who",
    cell: (entry) => (
      <>
        <Who {...entry} />
        <div className="hint">
          <Ago time={entry.at} />
        </div>
      </>
    ),
  },
  { name: "Change", cell: (entry) => <Change {...entry} /> },
];

export function AuditPage(): ReactNode {
  const user = useUrlState().get("user");
  const paged = usePaged<AuditEntry>("/audit", { user }, { refresh: () => IDLE_MS });
  const empty = <Empty icon={ScrollText} title="No change is on record" />;
  return (
    <>
      <PageHeader title="Audit trail" actions={<FilterChip name="user" />}>
        Who changed what, the newest first.
      </PageHeader>
      <Card flush>
        <PagedTable label="Changes" paged={paged} columns={COLUMNS} rowKey={({ id }) => id} empty={empty} />
      </Card>
    </>
  );
}
