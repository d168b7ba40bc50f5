// Tells a user that their role has changed while the page was open, since controls then come and go.
import type { Me } from "@solveyard/contracts";
import { type ReactNode, useState } from "react";
import { Notice } from "../ui/states.tsx";
import { RIGHTS } from "./me.ts";

export function RoleChange({ me: { role } }: { me: Me }): ReactNode {
  const [known, setKnown] = useState(role);
  if (role === known) return null;
  return (
    <Notice tone="info">
      <span role="status">
        An admin has changed your role from {known} to <strong>{role}</strong>: someone who {RIGHTS[role]}.
      </span>{" "}
      <button type="button" className="tag" onClick={() => setKnown(role)}>
        Dismiss
      </button>
    </Notice>
  );
}
