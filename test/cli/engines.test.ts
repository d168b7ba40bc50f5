import { createRequire } from "node:module";
import { expect, test } from "vitest";

const load = createRequire(import.meta.url);

test("the package admits the versions of Node that Prisma does", () => {
  expect(load("../../package.json").engines.node).toBe(load("@prisma/client/package.json").engines.node);
});
