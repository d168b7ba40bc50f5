// A connection to a Postgres server that gives every statement our settings, and leaves them on nobody else's session.
// Straight to the server, the session is ours and ends with the connection, so they are set once. Behind a pooler it may
// be another program's as soon as a transaction ends. There every statement runs in a transaction that sets them locally.
import { randomUUID } from "node:crypto";
import type { Socket } from "node:net";
import pg, { type ClientConfig, type QueryConfig, type QueryResult } from "pg";
import { requireChannelBinding } from "./channel-binding.ts";
import { PREFERRED_SETTINGS, requiredSettings, settingStatements } from "./settings.ts";
import { breakWhenSilent, type WatchedConfig } from "./silence.ts";

/** Postgres keeps 63 bytes of a session's name, and the end of ours tells it from all others. */
const NAME_CHARACTERS = 40;

/** An older server lacks some settings, and one whose source is the client was named in the address's `options`. */
const DESCRIBE_SESSION = `SELECT pg_backend_pid() AS pid,
  to_json(ARRAY(SELECT name FROM pg_settings WHERE name = ANY ($1) AND source <> 'client')) AS open`;

const BEGIN = /^BEGIN([^;]*)/;
const END = /^(COMMIT|ROLLBACK)$/;

export interface ServerConfig extends WatchedConfig {
  schema: string;
  bindsChannel: boolean;
}

type Statement = string | QueryConfig;
// biome-ignore lint/suspicious/noExplicitAny: the driver types the error as present, though it passes null.
type Callback = (...outcome: any[]) => void;

export class ServerConnection extends pg.Client {
  /** The id that the other end gave as the connection began. A pooler makes one up. */
  declare readonly processID: number;
  /** Behind a pooler, the statements that follow each BEGIN. */
  private localSettings: string | undefined;
  private readonly config: ServerConfig;
  private inTransaction = false;
  private unanswered = 0;

  constructor(given?: ClientConfig) {
    super(given);
    this.config = given as ServerConfig;
    if (this.config.bindsChannel) requireChannelBinding(this.connection);
  }

  get isBehindPooler(): boolean {
    return this.localSettings !== undefined;
  }

  /** The pool calls this once, before it lends the connection. */
  async prepare(): Promise<void> {
    const { application_name: given } = (this as unknown as { connectionParameters: ClientConfig })
      .connectionParameters;
    const name = `${(given || "solveyard").replace(/[^ -~]/g, "?").slice(0, NAME_CHARACTERS)} ${randomUUID().slice(0, 13)}`;
    breakWhenSilent(this.connection.stream as Socket, this.config, name, () => this.unanswered > 0);
    const [{ pid, open }] = (await this.send(DESCRIBE_SESSION, [Object.keys(PREFERRED_SETTINGS)])).rows;
    const settings = {
      ...Object.fromEntries(Object.entries(PREFERRED_SETTINGS).filter(([setting]) => open.includes(setting))),
      ...requiredSettings(pg.escapeIdentifier(this.config.schema)),
      application_name: pg.escapeLiteral(name),
    };
    if (pid === this.processID) await this.send(settingStatements("SESSION", settings));
    else this.localSettings = settingStatements("LOCAL", settings);
  }

  // biome-ignore lint/suspicious/noExplicitAny: only `any` fits all of the driver's overloads.
  override query(statement: any, values?: any, callback?: Callback): any {
    const result = this.isBehindPooler ? this.sendThroughPooler(statement, values) : this.send(statement, values);
    return callback ? void result.then((value) => callback(null, value), callback) : result;
  }

  private async send(statement: Statement, values?: unknown[]): Promise<QueryResult> {
    this.unanswered++;
    try {
      return await super.query(statement, values);
    } finally {
      this.unanswered--;
    }
  }

  /** Of two isolation levels the later holds, so a transaction may still ask for its own. */
  private opening(modes = ""): string {
    return `BEGIN ISOLATION LEVEL READ COMMITTED${modes}; ${this.localSettings}`;
  }

  private async sendThroughPooler(statement: Statement, values?: unknown[]): Promise<QueryResult> {
    const text = typeof statement === "string" ? statement : statement.text;
    if (this.inTransaction) {
      this.inTransaction = !END.test(text);
      return this.send(statement, values);
    }
    if (BEGIN.test(text)) {
      this.inTransaction = true;
      return this.send(text.replace(BEGIN, (_, modes) => this.opening(modes)));
    }
    try {
      await this.send(this.opening());
      const result = await this.send(statement, values);
      await this.send("COMMIT");
      return result;
    } catch (error) {
      await this.send("ROLLBACK").catch(() => {});
      throw error;
    }
  }
}
