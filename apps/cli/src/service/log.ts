// The services' log.
import { Refusal } from "@solveyard/contracts";
import pino, { type Logger } from "pino";

const REPEAT_AFTER_MS = 30_000;
const REMEMBERED_MESSAGES = 100;

/** JSON Lines on standard error. A terminal gets only warnings, unless SOLVEYARD_LOG_LEVEL asks for more. */
export function createLog(): Logger {
  const level = process.env.SOLVEYARD_LOG_LEVEL || (process.stderr.isTTY ? "warn" : "info");
  const levels = [...Object.keys(pino.levels.values), "silent"];
  if (!levels.includes(level)) throw new Refusal("invalid", `SOLVEYARD_LOG_LEVEL must be one of ${levels.join(", ")}`);
  const formatters = { level: (label: string) => ({ level: label }) };
  return pino({ level, formatters, timestamp: pino.stdTimeFunctions.isoTime }, process.stderr);
}

/** During an outage the same fault comes many times a second, so each is logged only now and then. */
export function sparingly(log: Logger): (error: Error) => void {
  const loggedAt = new Map<string, number>();
  return (error) => {
    if (performance.now() - (loggedAt.get(error.message) ?? -Infinity) < REPEAT_AFTER_MS) return;
    if (loggedAt.size === REMEMBERED_MESSAGES) loggedAt.clear();
    loggedAt.set(error.message, performance.now());
    log.warn({ err: error }, "a background step failed, and will be tried again");
  };
}
