// Starts work on the server so that a second click, or a request whose answer was lost, cannot start it twice.
import { useRef } from "react";
import { send } from "./client.ts";

/** `crypto.randomUUID` is missing from pages that come over plain HTTP. */
function randomKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

/** Gives a function that posts a request. The same request from the same view always has the same idempotency key. */
export function useStart(): <Body>(path: string, body: object) => Promise<Body> {
  const keys = useRef(new Map<string, string>());
  return (path, body) => {
    const request = JSON.stringify([path, body]);
    const key = keys.current.get(request) ?? randomKey();
    keys.current.set(request, key);
    return send("POST", path, body, key);
  };
}
