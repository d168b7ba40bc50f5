// What BullMQ gets in place of a pool of its own. It would keep a connection for each queue that it listens to, and more
// for its statements. Here its statements go through the store's pool, and all queues share one connection to listen on.
import { EventEmitter } from "node:events";
import { createPool, type Database } from "@solveyard/store";
import { every, type Loop } from "./every.ts";

/** Only a connection that is asked something can be found to have gone silent. */
const CHECK_MS = 2000;

const LISTEN = /^LISTEN /m;

/** BullMQ names the session that listens. The store has named it already, and finds it by that name. */
const RENAMING = "set_config('application_name'";

type Pool = Database["pool"];
type Answer = Promise<{ rows: unknown[] }>;

/** What BullMQ uses of a connection that it has borrowed. */
interface Borrowed extends EventEmitter {
  query(text: string, values?: unknown[]): Answer;
  release(): void;
}

export class SharedPool extends EventEmitter {
  private readonly listening = new Set<Borrowed>();
  private readonly listeningPool: Pool;
  private readonly checks: Loop;

  /** Without `listens`, consumers hear of no job, and have to look for one. */
  constructor(
    private readonly database: Database,
    private readonly listens: boolean,
  ) {
    super();
    this.setMaxListeners(0);
    this.listeningPool = createPool({ ...database.address.config, max: 1, idleTimeoutMillis: 0 })
      .on("connect", (client) => client.on("notification", (notice) => this.tell("notification", notice)))
      // BullMQ answers this by borrowing another connection, and listening again.
      .on("remove", () => this.tell("error", new Error("the connection that listens for jobs was lost")));
    const check = async (): Promise<void> => {
      if (this.listening.size > 0 && !database.address.embedded) await this.listeningPool.query("SELECT");
    };
    this.checks = every(CHECK_MS, check, () => {});
  }

  query(text: string, values?: unknown[]): Answer {
    return this.database.pool.query(text, values);
  }

  async connect(): Promise<Borrowed> {
    const borrowed: Borrowed = Object.assign(new EventEmitter(), {
      query: async (text: string, values?: unknown[]): Answer => {
        if (text.includes(RENAMING)) return { rows: [] };
        if (!LISTEN.test(text)) return this.query(text, values);
        if (!this.listens) return { rows: [] };
        const answer = await this.listeningPool.query(text);
        this.listening.add(borrowed);
        return answer;
      },
      release: (): void => void this.listening.delete(borrowed),
    });
    return borrowed;
  }

  async end(): Promise<void> {
    this.listening.clear();
    await Promise.all([this.checks.stop(), this.listeningPool.end()]);
  }

  private tell(event: string, news: unknown): void {
    for (const borrowed of [...this.listening]) if (borrowed.listenerCount(event) > 0) borrowed.emit(event, news);
  }
}
