// Turns whatever goes wrong in a request into a problem reply, as RFC 9457 defines it.
import { STATUS_CODES } from "node:http";
import { type Problem, Refusal, type RefusalReason } from "@solveyard/contracts";
import { isPassingFault } from "@solveyard/store";
import type { ErrorRequestHandler, Response } from "express";
import type { Logger } from "pino";
import type { Health } from "../monitoring/health.ts";

const STATUS_OF: Record<RefusalReason, number> = {
  invalid: 400,
  forbidden: 403,
  "not-found": 404,
  conflict: 409,
  "too-large": 413,
  "no-room": 507,
};
const RETRY_AFTER_SECONDS = 2;

/** A request that is turned away for who sent it. */
export class Denial extends Error {
  constructor(
    readonly status: 401 | 403 | 429,
    message: string,
    readonly more: Pick<Problem, "signInEnded"> = {},
  ) {
    super(message);
  }
}

export function sendProblem(response: Response, status: number, detail: string, more: object = {}): void {
  const problem: Problem = { type: "about:blank", title: STATUS_CODES[status] ?? "Error", status, detail, ...more };
  if (status === 503 || status === 429) response.set("Retry-After", String(RETRY_AFTER_SECONDS));
  response.removeHeader("Content-Disposition");
  response.status(status).type("application/problem+json").send(JSON.stringify(problem));
}

export function sendOutage(response: Response): void {
  sendProblem(response, 503, "Postgres is out of reach; try again shortly");
}

export function handleErrors(log: Logger, health: Health): ErrorRequestHandler {
  return async (error, request, response, _next) => {
    if (response.headersSent || request.socket?.destroyed) {
      // Breaking the connection keeps a download that was cut short from passing for a whole one.
      log.debug({ err: error, url: request.originalUrl }, "a response was cut short");
      response.destroy();
    } else if (error instanceof Refusal) {
      sendProblem(response, STATUS_OF[error.reason], error.message, { binned: error.binned });
    } else if (error instanceof Denial) {
      sendProblem(response, error.status, error.message, error.more);
    } else if (error.status >= 400 && error.status < 500) {
      // Express and its body parser mark what is the client's fault this way.
      sendProblem(
        response,
        error.status,
        error.type === "entity.parse.failed" ? `the body is not JSON: ${error.message}` : error.message,
      );
    } else if (health.postgresIsDown || (await health.check()).postgres === "down") {
      sendOutage(response);
    } else if (isPassingFault(error)) {
      log.warn({ err: error, url: request.originalUrl }, "a request had no connection to Postgres");
      sendProblem(response, 503, "no connection to Postgres is free; try again shortly");
    } else {
      log.error({ err: error, url: request.originalUrl }, "a request failed");
      sendProblem(response, 500, "the server failed; its log has the cause");
    }
  };
}
