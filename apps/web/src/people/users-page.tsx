// Where an admin adds users, changes their roles and revokes them.
import type { NewUser, User } from "@solveyard/contracts";
import { KeyRound, Pencil, UserPlus, Users, UserX } from "lucide-react";
import { type ReactNode, use, useState } from "react";
import { Link } from "wouter";
import { remove, send } from "../api/client.ts";
import { usePaged } from "../api/paging.ts";
import { textOf } from "../lib/form.ts";
import { sentence } from "../lib/format.ts";
import { withParams } from "../lib/paths.ts";
import { CopyButton, Field } from "../ui/controls.tsx";
import { DialogButton } from "../ui/dialog.tsx";
import { Ago, Card, PageHeader } from "../ui/layout.tsx";
import { Empty, Notice } from "../ui/states.tsx";
import { type Column, PagedTable } from "../ui/table.tsx";
import { MeContext } from "./me.ts";

const ROLES: Record<User["role"], string> = {
  viewer: "reads everything",
  member: "also submits, and changes what they own",
  admin: "does everything",
};

function RoleField({ initial }: { initial: User["role"] }): ReactNode {
  return (
    <Field label="Role">
      <select name="role" defaultValue={initial}>
        {Object.entries(ROLES).map(([role, rights]) => (
          <option key={role} value={role}>
            {sentence(role)}: {rights}
          </option>
        ))}
      </select>
    </Field>
  );
}

function UserActions({ user, onToken }: { user: User; onToken: (user: NewUser) => void }): ReactNode {
  const path = `/users/${user.id}`;
  return (
    <div className="state">
      <DialogButton
        icon={Pencil}
        terse
        label={`Change the role of ${user.name}`}
        title={`The role of ${user.name}`}
        confirm="Save"
        submit={(form) => send("PATCH", path, { role: textOf(form, "role") })}
      >
        <RoleField initial={user.role} />
      </DialogButton>
      <DialogButton
        icon={KeyRound}
        terse
        label={`Replace the token of ${user.name}`}
        title={`Give ${user.name} another token?`}
        confirm="Replace the token"
        submit={() => send<NewUser>("POST", `${path}/token`).then(onToken)}
      >
        <p>The present token stops working, and its browsers are signed out.</p>
      </DialogButton>
      <DialogButton
        icon={UserX}
        terse
        danger
        label={`Revoke ${user.name}`}
        title={`Revoke ${user.name}?`}
        confirm="Revoke"
        submit={() => remove(path)}
      >
        <p>Their token stops working at once. Their runs and collections stay.</p>
      </DialogButton>
    </div>
  );
}

function Token({ user: { name, token } }: { user: NewUser }): ReactNode {
  return (
    <Card
      title={`The token of ${name}`}
      hint="Pass it on now. The server keeps only its hash, and cannot show it again."
    >
      <div className="row spread">
        <code className="secret">{token}</code>
        <CopyButton text={token}>Copy the token</CopyButton>
      </div>
    </Card>
  );
}

export function UsersPage(): ReactNode {
  const paged = usePaged<User>("/users");
  const [issued, setIssued] = useState<NewUser | null>(null);
  const columns: Column<User>[] = [
    {
      name: "User",
      cell: ({ name }) => (
        <Link href={withParams("/", { owner: name })} className="name">
          {name}
        </Link>
      ),
    },
    { name: "Role", cell: ({ role }) => sentence(role) },
    { name: "Added", look: "number wide muted", cell: ({ createdAt }) => <Ago time={createdAt} /> },
    { name: "Actions", look: "tight unnamed", cell: (user) => <UserActions user={user} onToken={setIssued} /> },
  ];
  const add = (
    <DialogButton
      icon={UserPlus}
      label="Add a user"
      title="Add a user"
      confirm="Add"
      submit={(form) =>
        send<NewUser>("POST", "/users", { name: textOf(form, "name"), role: textOf(form, "role") }).then(setIssued)
      }
    >
      <Field label="Name">
        <input name="name" autoComplete="off" required />
      </Field>
      <RoleField initial="member" />
    </DialogButton>
  );
  const empty = (
    <Empty icon={Users} title="No users yet">
      Each user gets a token of their own, and owns what they submit.
    </Empty>
  );
  return (
    <>
      <PageHeader title="Users" actions={add}>
        Who may use this server, and for what.
      </PageHeader>
      {use(MeContext)?.open && (
        <Notice tone="info">
          This server has no <code>SOLVEYARD_TOKEN</code>, so it answers only on its own machine, and anyone there is an
          admin.
        </Notice>
      )}
      {issued && <Token user={issued} />}
      <Card flush>
        <PagedTable label="Users" paged={paged} columns={columns} rowKey={({ id }) => id} empty={empty} />
      </Card>
    </>
  );
}
