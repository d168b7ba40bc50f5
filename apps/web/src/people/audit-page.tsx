// Who changed what, the newest first.
import type { AuditEntry } from "@solveyard/contracts";
import { ScrollText } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { usePaged } from "../api/paging.ts";
import { IDLE_MS } from "../api/queries.ts";
import { sentence } from "../lib/format.ts";
import { withParams } from "../lib/paths.ts";
import { useUrlState } from "../lib/url-state.ts";
import { FilterChip } from "../ui/controls.tsx";
import { Ago, Card, PageHeader } from "../ui/layout.tsx";
import { Empty } from "../ui/states.tsx";
import { type Column, PagedTable } from "../ui/table.tsx";

function Who({ user }: Pick<AuditEntry, "user">): ReactNode {
  if (user === null) return <span className="muted">The server's admin</span>;
  return (
    <Link href={withParams("/audit", { user })} className="name">
      {user}
    </Link>
  );
}

function Subject({ subject, subjectId }: Pick<AuditEntry, "subject" | "subjectId">): ReactNode {
  if (subject === null || subject === "user" || subjectId === null) return null;
  return (
    <Link href={`/${subject}s/${subjectId}`} className="plain">
      {sentence(subject)} {subjectId}
    </Link>
  );
}

function Change({ summary, details }: Pick<AuditEntry, "summary" | "details">): ReactNode {
  const given = Object.entries(details).map(([name, value]) => `${name}: ${JSON.stringify(value)}`);
  return (
    <>
      {sentence(summary)}
      <div className="hint">{given.join(" · ")}</div>
    </>
  );
}

const COLUMNS: Column<AuditEntry>[] = [
  { name: "Who", cell: (entry) => <Who {...entry} /> },
  { name: "Change", cell: (entry) => <Change {...entry} /> },
  { name: "To", look: "nowrap wide", cell: (entry) => <Subject {...entry} /> },
  { name: "When", look: "number muted", cell: ({ at }) => <Ago time={at} /> },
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
