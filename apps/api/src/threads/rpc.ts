// Lets the API and a thread call each other's functions.
import type { MessagePort } from "node:worker_threads";
import { Refusal, type RefusalReason } from "@solveyard/contracts";
import { type BirpcReturn, createBirpc } from "birpc";

export type Remote<Functions extends object> = BirpcReturn<Functions, object>;

/** An answer to a call has its error in `e`. Cloning drops an error's class, so a refusal's reason travels beside it. */
interface Message {
  e?: unknown;
  refusal?: RefusalReason;
}

/** If `onError` returns true for a failure of one of the `own` functions, the other side does not hear of it. */
export function connect<Functions extends object>(
  port: MessagePort,
  own: object,
  onError?: (error: Error) => boolean,
): Remote<Functions> {
  return createBirpc<Functions, object>(own, {
    post: (message) => port.postMessage(message),
    on: (listener) => port.on("message", listener),
    serialize: (message: Message) =>
      message.e instanceof Refusal ? { ...message, refusal: message.e.reason } : message,
    deserialize: (message: Message) =>
      message.refusal && message.e instanceof Error
        ? { ...message, e: new Refusal(message.refusal, message.e.message) }
        : message,
    onFunctionError: onError,
    timeout: -1,
  });
}
