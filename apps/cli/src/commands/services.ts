// The commands that run a service: `up`, `api` and `worker`; and `migrate`, which prepares for them.
import { type Command, Option } from "commander";
import { dataFlag, processesFlag, solversFlag, wholeNumber } from "../flags.ts";
import type { Roles } from "../service/run.ts";

const LAST_PORT = 65_535;

interface ServiceFlags {
  host: string;
  port: number;
  data: string;
  demo: boolean;
  workers: number;
  solvers?: string;
}

/** The servers' libraries take a while to load, so only these commands load them. */
async function run(roles: Roles): Promise<void> {
  await (await import("../service/run.ts")).runService(roles);
}

function addAddressFlags(command: Command): Command {
  const host = new Option("--host <host>", "where to listen; any but a loopback address needs SOLVEYARD_TOKEN");
  const port = new Option("--port <n>", "0 picks a free one").argParser(wholeNumber(0, LAST_PORT));
  return command
    .addOption(host.default("127.0.0.1").env("SOLVEYARD_HOST"))
    .addOption(port.default(3000).env("SOLVEYARD_PORT"));
}

export function addServices(program: Command): void {
  addAddressFlags(program.command("up").description("run the API, the dashboard and workers together"))
    .addOption(dataFlag())
    .addOption(processesFlag("workers", 0))
    .addOption(solversFlag())
    .option("--no-demo", "leave a new store empty, without the example runs")
    .action(({ host, port, demo, data, workers, solvers }: ServiceFlags) =>
      run({ api: { host, port, demo }, worker: workers > 0 ? { processes: workers, solvers } : undefined, data }),
    );
  addAddressFlags(
    program.command("api").description("run the API and the dashboard, on DATABASE_URL and REDIS_URL"),
  ).action(({ host, port }: ServiceFlags) => run({ api: { host, port, demo: false } }));
  program
    .command("worker")
    .description("run solver processes, on DATABASE_URL and REDIS_URL")
    .addOption(processesFlag("workers"))
    .addOption(solversFlag())
    .action(({ workers, solvers }: ServiceFlags) => run({ worker: { processes: workers, solvers } }));
  program
    .command("migrate")
    .description("bring the tables at DATABASE_URL up to date, for services whose role may not")
    .action(async () => (await import("../service/migrate.ts")).migrateServer());
}
