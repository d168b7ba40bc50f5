// Enforces `channel_binding=require`. The driver can bind a login to its TLS channel, but never insists on it.
import type { Connection } from "pg";

const BINDING_MECHANISM = "SCRAM-SHA-256-PLUS";

/** Breaks the connection, before any password is sent, unless the server proves itself with channel binding. */
export function requireChannelBinding(connection: Connection): void {
  let proven = false;
  function refuse(): void {
    const message = "channel_binding is `require`, but the server does not offer channel binding";
    connection.stream.destroy();
    connection.emit("error", Object.assign(new Error(message), { code: "CHANNEL_BINDING" }));
  }
  connection
    .on("authenticationCleartextPassword", refuse)
    .on("authenticationMD5Password", refuse)
    .on("authenticationSASL", ({ mechanisms }) => mechanisms.includes(BINDING_MECHANISM) || refuse())
    // The driver checks this message's signature, and fails the login if it is wrong.
    .on("authenticationSASLFinal", () => {
      proven = true;
    })
    .prependOnceListener("readyForQuery", () => proven || refuse());
}
