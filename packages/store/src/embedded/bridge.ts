// PGlite has a single session. This lets many connections share it, by giving each a turn that lasts for one batch of
// protocol messages, or for as long as the connection is inside a transaction. Cursors, COPY and SSL are left out.
import type { Socket } from "node:net";
import type { PGlite } from "@electric-sql/pglite";

const [QUERY, SYNC, TERMINATE, READY_FOR_QUERY, IDLE, NOTIFICATION, COMPLETE] = Buffer.from("QSXZIAC");
const LENGTH_BYTES = 4;

/** The name by which another process connects. It may be suspended, so it loses its turn after this long a silence. */
export const GUEST = "solveyard guest";
export const GUEST_PATIENCE_MS = 2000;

/** A first-come, first-served lock. */
export class Turns {
  private last: Promise<void> = Promise.resolve();

  /** Resolves, once it is the caller's turn, with the function that ends the turn. */
  take(): Promise<() => void> {
    const before = this.last;
    let end = (): void => {};
    this.last = new Promise((resolve) => {
      end = resolve;
    });
    return before.then(() => end);
  }
}

/** Cuts a client's stream into batches that each end in a start-up message, a Query or a Sync. */
async function* batchesOf(socket: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
  let chunks: Buffer[] = [];
  let [received, scanned, needed] = [0, 0, 0];
  // The start-up message alone has no type byte.
  let typeBytes = 0;
  for await (const chunk of socket) {
    chunks.push(chunk);
    received += chunk.length;
    if (received < needed) continue;
    let buffer = Buffer.concat(chunks);
    for (;;) {
      needed = scanned + typeBytes + LENGTH_BYTES;
      if (buffer.length >= needed) needed = scanned + typeBytes + buffer.readUInt32BE(scanned + typeBytes);
      if (buffer.length < needed) break;
      const type = typeBytes === 0 ? SYNC : buffer[scanned];
      if (type === TERMINATE) return;
      [typeBytes, scanned] = [1, needed];
      if (type !== QUERY && type !== SYNC) continue;
      yield buffer.subarray(0, scanned);
      [buffer, scanned] = [buffer.subarray(scanned), 0];
    }
    [chunks, received] = [[buffer], buffer.length];
  }
}

/** What the bridge has to know of the replies to a batch. */
interface ReplySummary {
  /** No transaction is open. */
  idle: boolean;
  /** The batch held a LISTEN. */
  listens: boolean;
  notifications: Buffer[];
}

function summaryOf(replies: Buffer): ReplySummary {
  const summary: ReplySummary = { idle: false, listens: false, notifications: [] };
  for (let at = 0, end = 0; at < replies.length; at = end) {
    const [type, body] = [replies[at], at + 1 + LENGTH_BYTES];
    end = at + 1 + replies.readUInt32BE(at + 1);
    if (type === READY_FOR_QUERY) summary.idle = replies[body] === IDLE;
    if (type === COMPLETE && replies.toString("latin1", body, end) === "LISTEN\0") summary.listens = true;
    if (type === NOTIFICATION) summary.notifications.push(replies.subarray(at, end));
  }
  return summary;
}

async function execute(session: PGlite, batch: Buffer): Promise<Buffer> {
  const replies: Buffer[] = [];
  // PGlite reuses the memory that it hands over, so each piece is copied.
  const onRawData = (data: Uint8Array): void => void replies.push(Buffer.from(data));
  await session.runExclusive(() => session.execProtocolRawStream(batch, { onRawData }));
  return Buffer.concat(replies);
}

/**
 * Serves one connection. The session sends a notification to whoever has the turn, so it is passed on to `listeners`,
 * the connections that have asked for any. They all hear of every channel.
 */
export async function serve(socket: Socket, session: PGlite, turns: Turns, listeners: Set<Socket>): Promise<void> {
  let endTurn: (() => void) | undefined;
  let isGuest: boolean | undefined;
  let impatience: NodeJS.Timeout | undefined;
  try {
    for await (const batch of batchesOf(socket)) {
      isGuest ??= batch.includes(GUEST);
      clearTimeout(impatience);
      endTurn ??= await turns.take();
      const replies = await execute(session, batch);
      socket.write(replies);
      const { idle, listens, notifications } = summaryOf(replies);
      if (listens) listeners.add(socket);
      for (const listener of listeners) {
        if (listener !== socket) for (const notification of notifications) listener.write(notification);
      }
      if (!idle && isGuest) impatience = setTimeout(() => socket.destroy(), GUEST_PATIENCE_MS);
      if (!idle) continue;
      endTurn();
      endTurn = undefined;
    }
  } catch (error) {
    // A client may vanish at any time, but a failure of the database itself must end the thread.
    if (!(error instanceof Error && "code" in error)) throw error;
  } finally {
    clearTimeout(impatience);
    listeners.delete(socket);
    socket.destroy();
    if (endTurn) await session.exec("ROLLBACK").finally(endTurn);
  }
}
