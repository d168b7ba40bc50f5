// Watches whether Postgres and Redis answer, for /readyz and for refusing requests quickly in an outage.
import { every, type JobQueues, type Loop } from "@solveyard/queue";
import type { Database } from "@solveyard/store";

const CHECK_MS = 1000;

type State = "up" | "down";
export interface Checks {
  postgres: State;
  redis?: State;
}

function stateOf(ping: Promise<void>): Promise<State> {
  return ping.then(
    () => "up",
    () => "down",
  );
}

/** Knows which servers answer, so that a request need not wait to find out. */
export class Health {
  private latest: Checks = { postgres: "up" };
  private checking: Promise<Checks> | undefined;
  readonly loop: Loop;

  constructor(
    private readonly database: Database,
    private readonly queues: JobQueues,
    onError: (error: Error) => void,
  ) {
    this.loop = every(CHECK_MS, async () => void (await this.check()), onError);
  }

  get postgresIsDown(): boolean {
    return this.latest.postgres === "down";
  }

  get redisIsDown(): boolean {
    return this.latest.redis === "down";
  }

  check(): Promise<Checks> {
    this.checking ??= this.ping().finally(() => {
      this.checking = undefined;
    });
    return this.checking;
  }

  private async ping(): Promise<Checks> {
    const { backend } = this.queues;
    const redis = backend.name === "redis" ? stateOf(backend.ping()) : undefined;
    this.latest = { postgres: await stateOf(this.database.ping()), redis: await redis };
    return this.latest;
  }
}
