// Stands between a client and a server of a test, as a host's address does that a failover moves.
import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import type { Scratch } from "./scratch.ts";

export interface Relay {
  url: string;
  /** New connections go to this server from now on. Old ones stay where they are. */
  leadTo(url: string): void;
  /** The server loses every connection, and their clients hear nothing of it. */
  silence(): void;
  /** Every connection is broken off, and its client is told so. */
  reset(): void;
}

export async function startRelay(scratch: Scratch, serverUrl: string): Promise<Relay> {
  let target = new URL(serverUrl);
  const pairs: [Socket, Socket][] = [];
  const server = createServer({ allowHalfOpen: true, noDelay: true }, (near) => {
    const far = connect({ port: Number(target.port), host: target.hostname, noDelay: true });
    near.on("error", () => far.destroy()).pipe(far);
    far.on("error", () => near.destroy()).pipe(near);
    pairs.push([near, far]);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  scratch.onClose(() => {
    server.close();
    for (const socket of pairs.flat()) socket.destroy();
  });
  const port = String((server.address() as AddressInfo).port);
  return {
    url: Object.assign(new URL(serverUrl), { hostname: "127.0.0.1", port }).href,
    leadTo(url) {
      target = new URL(url);
    },
    silence() {
      for (const [near, far] of pairs) {
        near.unpipe().resume();
        far.unpipe().destroy();
      }
    },
    reset() {
      for (const [near, far] of pairs) {
        near.resetAndDestroy();
        far.destroy();
      }
    },
  };
}
