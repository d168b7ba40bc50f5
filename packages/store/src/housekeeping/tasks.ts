// Keeps one bad run or collection from stopping the background work. A task is noted in the store before it begins, and
// the note goes when it ends well. So a task that fails, or takes its whole process down, is set aside by every process,
// also after a restart, and is tried again after ever longer pauses.
import { cleanText, DAY_MS } from "@solveyard/contracts";
import { z } from "zod";
import { sql } from "../database/bulk.ts";
import type { Database } from "../database/database.ts";

export type Task =
  | "ranking run"
  | "withdrawing run"
  | "measuring run"
  | "measuring collection"
  | "purging run"
  | "purging collection"
  | "counting the solutions of collection";

/** Does a task, unless it is set aside or another process is at it. */
export type TaskRunner = (task: Task, subject: number, work: () => Promise<unknown>) => Promise<unknown>;

const HEARTBEAT_MS = 2000;

/** A task that has been silent for this long was killed. Each further pause is ten times as long, up to a day. */
const FIRST_PAUSE_MS = 10_000;
const LONGEST_FAULT = 1000;

const MS = sql`interval '1 millisecond'`;
const DUE_AT = sql`t.alive_at + least(${FIRST_PAUSE_MS} * power(10::float8, least(t.attempts - 1, 9)), ${DAY_MS}) * ${MS}`;

/** Holds for a row of `upkeep_tasks` whose last attempt failed or was killed. */
export const IS_SET_ASIDE = sql`(fault IS NOT NULL OR alive_at < now() - ${FIRST_PAUSE_MS} * ${MS})`;

/** For a caller that waits for the outcome: nothing is passed over, and a failure is its own. */
export const atOnce: TaskRunner = (_task, _subject, work) => work();

/** Reports each failure to `onError`, and a kill when the task is next tried. */
export function settingAside({ bulk }: Database, onError: (error: Error) => void): TaskRunner {
  return async (task, subject, work) => {
    const isThis = sql`task = ${task} AND subject = ${subject}`;
    const begun = await bulk.first(
      z.object({ attempts: z.number(), killed: z.boolean() }),
      sql`INSERT INTO upkeep_tasks AS t (task, subject) VALUES (${task}, ${subject})
        ON CONFLICT (task, subject) DO UPDATE SET attempts = t.attempts + 1, fault = NULL, alive_at = now()
        WHERE ${DUE_AT} < now()
        RETURNING attempts, EXISTS (SELECT FROM upkeep_tasks WHERE ${isThis} AND fault IS NULL) AS killed`,
    );
    if (!begun) return;
    if (begun.killed) onError(new Error(`${task} ${subject} was cut short, and now has attempt ${begun.attempts}`));
    const note = (fault: string | null): Promise<number> =>
      bulk.run(sql`UPDATE upkeep_tasks SET alive_at = now(), fault = coalesce(${fault}, fault) WHERE ${isThis}`);
    const heartbeat = setInterval(() => note(null).catch(onError), HEARTBEAT_MS);
    try {
      await work();
      await bulk.run(sql`DELETE FROM upkeep_tasks WHERE ${isThis}`);
    } catch (cause) {
      const fault = cleanText(String(cause), LONGEST_FAULT);
      onError(new Error(`${task} ${subject} is set aside after attempt ${begun.attempts}: ${fault}`, { cause }));
      await note(fault);
    } finally {
      clearInterval(heartbeat);
    }
  };
}

/** A task that nobody has taken up for a day after it fell due is no longer wanted, as when its run is gone. */
export async function forgetNeedlessTasks({ bulk }: Database): Promise<void> {
  await bulk.run(sql`DELETE FROM upkeep_tasks t WHERE ${DUE_AT} < now() - ${DAY_MS} * ${MS}`);
}
