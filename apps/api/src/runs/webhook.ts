// Tells SOLVEYARD_WEBHOOK_URL of each run that ends, in the form of the Standard Webhooks specification. The notices wait
// in the store, so they outlive this process, and several API processes share the sending.
import { randomBytes } from "node:crypto";
import { Refusal, type WebhookStatus } from "@solveyard/contracts";
import { getRun } from "@solveyard/store";
import * as store from "@solveyard/store/people";
import { Webhook as Signer } from "standardwebhooks";
import type { Services, WebhookSettings } from "../services.ts";

const SECRET_BYTES = 32;
const ANSWER_TIMEOUT_MS = 15_000;

/** Longer than an attempt can take, so that no other process sends a notice while this one does. */
const HOLD_MS = 2 * ANSWER_TIMEOUT_MS;

/** The wait doubles after each failure, from a second up to six hours, and so the attempts span about three days. */
const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 6 * 3_600_000;
const MOST_ATTEMPTS = 26;

/** Refuses settings with which no notice could ever be sent. The address may hold a secret, so it is never repeated. */
export function readWebhookSettings(environment: NodeJS.ProcessEnv): WebhookSettings | undefined {
  const { SOLVEYARD_WEBHOOK_URL: address, SOLVEYARD_WEBHOOK_SECRET: secret } = environment;
  if (!address) return undefined;
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new Refusal(
      "invalid",
      "SOLVEYARD_WEBHOOK_URL must be an http:// or https:// address without a user or password",
    );
  }
  try {
    if (secret) new Signer(secret);
  } catch {
    throw new Refusal(
      "invalid",
      "SOLVEYARD_WEBHOOK_SECRET must be whsec_ and base64, as from `openssl rand -base64 32`",
    );
  }
  return { url, secret: secret || undefined };
}

function storedSecret({ database }: Services): Promise<string> {
  return store.webhookSecret(database, `whsec_${randomBytes(SECRET_BYTES).toString("base64")}`);
}

async function messageAbout({ database, comparisons }: Services, runId: number): Promise<string> {
  const run = await getRun(database, runId);
  const comparison = await comparisons.againstBaseline(run);
  const data = { ...run, verdict: comparison?.verdict ?? null, comparison };
  return JSON.stringify({ type: `run.${run.state}`, timestamp: run.finishedAt, data });
}

async function post(url: URL, signer: Signer, id: string, body: string, stopping: AbortSignal): Promise<void> {
  const sentAt = new Date();
  const headers = {
    "content-type": "application/json",
    "webhook-id": id,
    "webhook-timestamp": String(Math.floor(sentAt.getTime() / 1000)),
    "webhook-signature": signer.sign(id, sentAt, body),
  };
  const attempt = new AbortController();
  const stop = (): void => attempt.abort(new Error("the server was stopping"));
  const timer = setTimeout(() => attempt.abort(new Error("the receiver did not answer in time")), ANSWER_TIMEOUT_MS);
  stopping.addEventListener("abort", stop);
  try {
    // A redirect counts as a failure: only whoever runs the server names an address.
    const answer = await fetch(url, { method: "POST", headers, body, redirect: "manual", signal: attempt.signal });
    await answer.body?.cancel();
    if (!answer.ok) throw new Error(`the receiver answered ${answer.status}`);
  } finally {
    clearTimeout(timer);
    stopping.removeEventListener("abort", stop);
  }
}

async function recordFailure({ database, log }: Services, notice: store.Notice, error: Error): Promise<void> {
  const { message, code } = (error.cause ?? error) as NodeJS.ErrnoException;
  const cause = message || code || error.message;
  const last = notice.attempts >= MOST_ATTEMPTS;
  log.warn({ ...notice, cause }, `the webhook failed, and ${last ? "is given up" : "will be tried again"}`);
  const retryMs = Math.min(FIRST_RETRY_MS * 2 ** (notice.attempts - 1), LONGEST_RETRY_MS);
  await store.settleNotice(database, notice, cause, last ? undefined : retryMs);
}

/** Gives the step that sends every notice that is due. Runs that end after this call get one. */
export async function prepareWebhook(
  services: Services,
  { url, secret }: WebhookSettings,
): Promise<(stopping: AbortSignal) => Promise<void>> {
  const { database } = services;
  const stored = await storedSecret(services);
  const signer = new Signer(secret ?? stored);
  return async (stopping) => {
    await store.noticeEndedRuns(database);
    while (!stopping.aborted) {
      const notice = await store.claimNotice(database, HOLD_MS);
      if (!notice) return;
      try {
        await post(url, signer, notice.messageId, await messageAbout(services, notice.runId), stopping);
        await store.settleNotice(database, notice, null);
      } catch (error) {
        // The run has gone to the bin since its notice was taken, and may come back.
        const runIsDeleted = error instanceof Refusal && error.reason === "not-found";
        await (runIsDeleted
          ? store.settleNotice(database, notice, null, FIRST_RETRY_MS)
          : recordFailure(services, notice, error as Error));
      }
    }
  };
}

export async function describeWebhook(services: Services): Promise<WebhookStatus> {
  const { webhook, database } = services;
  const secret = webhook && !webhook.secret ? await storedSecret(services) : null;
  return { configured: !!webhook, host: webhook?.url.host ?? null, secret, ...(await store.countNotices(database)) };
}
