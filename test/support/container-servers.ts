// Postgres and Redis through Testcontainers. Each keeps a fixed port, so that its address survives a restart.
import { GenericContainer, getContainerRuntimeClient } from "testcontainers";
import type { Switch } from "./installed-servers.ts";
import type { Scratch } from "./scratch.ts";

export function dockerAnswers(): Promise<boolean> {
  return getContainerRuntimeClient().then(
    () => true,
    () => false,
  );
}

async function switchFor(container: GenericContainer, scratch: Scratch): Promise<Switch> {
  const started = await container.start();
  scratch.onClose(() => started.stop());
  const handle = (await getContainerRuntimeClient()).container.getById(started.getId());
  return {
    off: async () => void (await handle.stop({ t: 0 })),
    async on(): Promise<void> {
      if (!(await handle.inspect()).State.Running) await handle.start();
    },
  };
}

export async function containerPostgres(port: number, scratch: Scratch): Promise<Switch> {
  const container = new GenericContainer("postgres:17")
    .withEnvironment({ POSTGRES_HOST_AUTH_METHOD: "trust" })
    .withExposedPorts({ container: 5432, host: port });
  return switchFor(container, scratch);
}

export async function containerRedis(port: number, scratch: Scratch): Promise<Switch> {
  const container = new GenericContainer("redis:7")
    .withCommand(["redis-server", "--save", ""])
    .withExposedPorts({ container: 6379, host: port });
  return switchFor(container, scratch);
}
