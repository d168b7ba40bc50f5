// The webhook's outbox. Whatever ends a run knows nothing of it: the sender looks for ended runs that have no notice yet.
import type { WebhookStatus } from "@solveyard/contracts";
import { z } from "zod";
import { fromNow, sql } from "../database/bulk.ts";
import type { Database } from "../database/database.ts";

const Notice = z.object({ runId: z.int(), messageId: z.string(), attempts: z.int() });
export type Notice = z.infer<typeof Notice>;

/** Gives the store's secret. The first call stores `fresh`, and runs that end from then on get a notice. */
export async function webhookSecret({ prisma }: Database, fresh: string): Promise<string> {
  await prisma.webhook.createMany({ data: { id: 1, secret: fresh }, skipDuplicates: true });
  return (await prisma.webhook.findFirstOrThrow()).secret;
}

/** It looks back only a week, so that a webhook which was turned off for long does not begin with a flood. */
export async function noticeEndedRuns({ bulk }: Database): Promise<void> {
  await bulk.run(sql`
    INSERT INTO notices (run_id, message_id, due_at)
    SELECT id, 'msg_' || replace(gen_random_uuid()::text, '-', ''), finished_at FROM runs
    WHERE finished_at > (SELECT greatest(since, now() - interval '7 days') FROM webhook)
      AND state IN ('finished', 'cancelled') AND selection <> 'stored' AND deleted_at IS NULL
      AND NOT EXISTS (SELECT FROM notices WHERE run_id = runs.id)
    ORDER BY id ON CONFLICT DO NOTHING`);
}

/** Holds for a row of `notices` whose run is not in the bin. Any other waits for its run to be restored, or goes with it. */
const IS_SENDABLE = sql`EXISTS (SELECT FROM runs WHERE id = run_id AND deleted_at IS NULL)`;

/** Takes the notice that has been due longest. If its sender dies, it is due again after `holdMs`. */
export function claimNotice({ bulk }: Database, holdMs: number): Promise<Notice | undefined> {
  return bulk.first(
    Notice,
    sql`UPDATE notices SET attempts = attempts + 1, due_at = ${fromNow(holdMs)}
      WHERE run_id = (SELECT run_id FROM notices WHERE due_at <= now() AND ${IS_SENDABLE}
        ORDER BY due_at LIMIT 1 FOR UPDATE SKIP LOCKED)
      RETURNING run_id AS "runId", message_id AS "messageId", attempts`,
  );
}

/** Records an attempt's end. Without `retryMs`, it was the last. */
export async function settleNotice(
  { bulk }: Database,
  { runId }: Notice,
  error: string | null,
  retryMs?: number,
): Promise<void> {
  const due = retryMs === undefined ? null : fromNow(retryMs);
  await bulk.run(sql`UPDATE notices SET error = ${error}, due_at = ${due} WHERE run_id = ${runId}`);
}

export async function countNotices({
  prisma,
  bulk,
}: Database): Promise<Pick<WebhookStatus, "waiting" | "failed" | "lastError">> {
  const error = { not: null };
  const [{ waiting }] = await bulk.rows(
    z.object({ waiting: z.int() }),
    sql`SELECT count(*) AS waiting FROM notices WHERE due_at IS NOT NULL AND ${IS_SENDABLE}`,
  );
  return {
    waiting,
    failed: await prisma.notice.count({ where: { dueAt: null, error } }),
    lastError: (await prisma.notice.findFirst({ where: { error }, orderBy: { runId: "desc" } }))?.error ?? null,
  };
}
