import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "./external/testing/configs.ts";
import { ProofFile } from "./proof-file.ts";

test("a proof comes back as it was written, though the solver reuses its array", () => {
  const proof = new ProofFile(join(scratchFolder(), "proofs", "1.drat"), 2 ** 22);
  const block = Buffer.alloc(700_000);
  for (const byte of [1, 2, 3]) proof.write(block.fill(byte));
  const expected = Buffer.concat([1, 2, 3].map((byte) => Buffer.alloc(700_000, byte)));
  expect(Buffer.concat([...proof.read()]).equals(expected)).toBe(true);
  proof.remove();
  expect(existsSync(proof.path)).toBe(false);
});

test("a proof past its cap is not given to the checker, and says why", () => {
  const proof = new ProofFile(join(scratchFolder(), "1.drat"), 2 ** 20);
  for (const _ of [1, 2]) proof.write(Buffer.alloc(700_000));
  expect([[...proof.read()], proof.fault]).toEqual([[], expect.stringContaining("the limit of 1 MB")]);
  proof.remove();
});
