// Tells the failures that waiting cures from those that it does not.
import { WENT_SILENT } from "./silence.ts";

/** The pool's errors have no codes, and Prisma and the API's threads pass on only the words of Postgres's. */
const PASSING_FAULTS = [
  "timeout exceeded when trying to connect",
  "Connection terminated",
  "terminating connection",
  "is not queryable",
  "Server has closed the connection",
  "Can't reach database server",
  "the database system is",
  "ECONNRESET",
  "ECONNREFUSED",
  "EPIPE",
  "too many clients already",
  "too many connections for",
  "remaining connection slots are reserved",
  "Too many database connections opened",
  "query_wait_timeout",
  WENT_SILENT,
];

/** No connection was to be had, or one was lost, though the database may well answer. */
export function isPassingFault(error: unknown): boolean {
  return error instanceof Error && PASSING_FAULTS.some((words) => error.message.includes(words));
}
