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
import { DialogButton, Modal } from "../ui/dialog.tsx";
import { Ago, Card, PageHeader } from "../ui/layout.tsx";
import { Empty, Notice } from "../ui/states.tsx";
import { type Column, PagedTable } from "../ui/table.tsx";
import { MeContext, RIGHTS } from "./me.ts";

function RoleField({ initial }: { initial: User["role"] }): ReactNode {
  return (
    <Field label="Role">
      <select name="role" defaultValue={initial}>
        {Object.entries(RIGHTS).map(([role, rights]) => (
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
  const isMe = use(MeContext)?.name === user.name;
  async function changeRole(form: FormData): Promise<string> {
    const { role } = await send<User>("PATCH", path, { role: textOf(form, "role") });
    return `Gave ${user.name} the role ${role}.`;
  }
  async function replaceToken(): Promise<null> {
    onToken(await send("POST", `${path}/token`));
    return null;
  }
  return (
    <div className="state">
      <DialogButton
        icon={Pencil}
        terse
        label={`Change the role of ${user.name}`}
        title={`The role of ${user.name}`}
        confirm="Save"
        submit={changeRole}
      >
        <RoleField initial={user.role} />
        {isMe && <Notice tone="warning">This is you. Only an admin can make you an admin again.</Notice>}
      </DialogButton>
      <DialogButton
        icon={KeyRound}
        terse
        label={`Replace the token of ${user.name}`}
        title={`Give ${user.name} another token?`}
        confirm="Replace the token"
        submit={replaceToken}
      >
        <p>The present token stops working, and its browsers are signed out{isMe && ", except this one"}.</p>
      </DialogButton>
      <DialogButton
        icon={UserX}
        terse
        danger
        label={`Revoke ${user.name}`}
        title={`Revoke ${user.name}?`}
        confirm="Revoke"
        submit={() => remove(path).then(() => `Revoked ${user.name}.`)}
      >
        <p>Their token stops working at once. Their runs and collections stay.</p>
        {isMe && <Notice tone="warning">This is you. You will be signed out, and cannot sign in again.</Notice>}
      </DialogButton>
    </div>
  );
}

function Token({ user: { name, token }, onClose }: { user: NewUser; onClose: () => void }): ReactNode {
  return (
    <Modal title={`The token of ${name}`} onClose={onClose}>
      {(close) => (
        <div className="stack">
          <p>Copy it now. The server keeps only its hash, and cannot show it again.</p>
          <code className="secret">{token}</code>
          <div className="row end form-actions">
            <CopyButton text={token}>Copy the token</CopyButton>
            <button type="button" className="button" onClick={close}>
              Close
            </button>
          </div>
        </div>
      )}
    </Modal>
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
  async function addUser(form: FormData): Promise<null> {
    setIssued(await send("POST", "/users", { name: textOf(form, "name"), role: textOf(form, "role") }));
    return null;
  }
  const add = (
    <DialogButton icon={UserPlus} label="Add a user" title="Add a user" confirm="Add" submit={addUser}>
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
      {issued && <Token user={issued} onClose={() => setIssued(null)} />}
      <Card flush>
        <PagedTable label="Users" paged={paged} columns={columns} rowKey={({ id }) => id} empty={empty} />
      </Card>
    </>
  );
}
