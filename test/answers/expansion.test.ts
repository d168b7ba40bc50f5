import { afterAll, expect, it } from "vitest";
import { Api } from "../support/api.ts";
import { startService } from "../support/command.ts";
import { Scratch } from "../support/scratch.ts";
import { migratedFolder } from "../support/stores.ts";

const scratch = new Scratch();
afterAll(() => scratch.close());

it.each([
  ["wrong", "#@ $.#"],
  ["valid", "##@$.#"],
])("stops replaying %s stored solutions whose run lengths ask for far more than their size", async (_, row) => {
  const env = { SOLVEYARD_DATA: await migratedFolder(scratch), SOLVEYARD_MAX_UPLOAD_MB: "16" };
  const api = new Api((await startService(scratch, ["up", "--no-demo", "--port", "0", "--workers", "1"], env)).url);
  const { id } = await api.upload(`######\n${row}\n######\n\n${"Solution: 999999(rl)\n\n".repeat(300)}`);
  expect(await api.get(`/collections/${id}`)).toMatchObject({
    total: 1,
    warnings: [expect.stringContaining("run lengths add more than a sixteenth of the limit of 16 MB")],
  });
});
