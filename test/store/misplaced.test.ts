// A URL's schema must not hide a store that lies in `public`.
import { expect, test } from "vitest";
import { solveyard } from "../support/command.ts";
import { hasServers, newDatabase } from "../support/servers.ts";
import { sharedPostgres } from "../support/stores.ts";

test.runIf(hasServers)("a store in public is not passed over for an empty one in the URL's schema", async () => {
  const url = await newDatabase(await sharedPostgres());
  const migrate = (query) => solveyard(["migrate"], { env: { DATABASE_URL: url + query } });
  expect((await migrate("?schema=first")).status).toBe(0);
  expect((await migrate("")).status).toBe(0);
  expect((await migrate("?schema=first")).status).toBe(0);
  expect(await migrate("?schema=second")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("take `schema` out of DATABASE_URL"),
  });
});
