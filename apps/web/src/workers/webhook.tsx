// Whether the notices of ended runs are getting through.
import type { WebhookStatus } from "@solveyard/contracts";
import type { ReactNode } from "react";
import { apiUrl } from "../api/client.ts";
import { IDLE_MS, useApi } from "../api/queries.ts";
import { count } from "../lib/format.ts";
import { CopyButton } from "../ui/controls.tsx";
import { Card, Details } from "../ui/layout.tsx";
import { Loaded } from "../ui/states.tsx";

export function Webhook(): ReactNode {
  const query = useApi<WebhookStatus>(apiUrl("/webhook"), { refresh: ({ configured }) => configured && IDLE_MS });
  if (query.isPending || query.data?.configured === false) return null;
  const secret = query.data?.secret;
  return (
    <Card
      title="Webhook"
      hint="It gets a signed notice when a run ends."
      actions={secret && <CopyButton text={secret}>Copy the secret</CopyButton>}
    >
      <Loaded query={query}>
        {({ host, waiting, failed, lastError }) => (
          <Details
            pairs={[
              ["Receiver", host],
              ["Waiting", count(waiting)],
              ["Given up", count(failed)],
              ["Latest failure", lastError],
            ]}
          />
        )}
      </Loaded>
    </Card>
  );
}
