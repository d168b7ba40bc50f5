// Trades a token for a cookie, so that the page itself never keeps the token.
import { useQueryClient } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useLocation } from "wouter";
import { send } from "../api/client.ts";
import { textOf } from "../lib/form.ts";
import { sentence } from "../lib/format.ts";
import { Field } from "../ui/controls.tsx";
import { Form } from "../ui/form.tsx";
import { Card, PageHeader } from "../ui/layout.tsx";
import { Notice } from "../ui/states.tsx";

export const SIGN_IN_PATH = "/sign-in";

/** `ended` says why an earlier sign-in is over. */
export function SignIn({ ended }: { ended?: string }): ReactNode {
  const client = useQueryClient();
  const [path, navigate] = useLocation();
  async function signIn(form: FormData): Promise<null> {
    await send("POST", "/session", { token: textOf(form, "token") });
    // Nothing that was read for somebody else may stay.
    await client.resetQueries();
    if (path === SIGN_IN_PATH) navigate("/", { replace: true });
    return null;
  }
  return (
    <div className="stack alone">
      <PageHeader title="Sign in">An admin of this server gives you a token.</PageHeader>
      {ended && <Notice tone="warning">{sentence(ended)}. Ask an admin for a new one.</Notice>}
      <Card>
        <Form confirm="Sign in" submit={signIn}>
          <Field label="Token">
            <input type="password" name="token" autoComplete="current-password" required />
          </Field>
        </Form>
      </Card>
    </div>
  );
}
