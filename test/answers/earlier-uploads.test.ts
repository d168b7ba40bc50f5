// A collection that an earlier release stored: its solutions were not read, and today's reader may split its file otherwise.
import { deflateRawSync } from "node:zlib";
import { afterAll, expect, it } from "vitest";
import { corridor } from "../reports/fixtures.ts";
import { Api } from "../support/api.ts";
import { jsonLines, startService } from "../support/command.ts";
import { Scratch } from "../support/scratch.ts";
import { hasServers, query } from "../support/servers.ts";
import { migratedDatabase } from "../support/stores.ts";
import { until } from "../support/wait.ts";

const scratch = new Scratch();
afterAll(() => scratch.close());

it.skipIf(!hasServers)(
  "counts an earlier upload's solutions at the next start, and matches its puzzles by hash",
  async () => {
    const url = await migratedDatabase(scratch);
    const start = () => startService(scratch, ["api", "--port", "0"], { DATABASE_URL: url });
    const earlier = await start();
    const { id } = await new Api(earlier.url).upload(corridor(1) + corridor(2) + corridor(3));
    await earlier.end("SIGTERM");

    // Read again, the file has two levels more at its start, a solution, and not the last level.
    const file = `${corridor(8)}${corridor(9)}${corridor(1).replace(" @", "-@")}${corridor(2)}Solution\nRR\n`;
    await query(url, "UPDATE upload_chunks SET deflated = $1", [deflateRawSync(file)]);
    await query(url, "INSERT INTO uncounted_uploads SELECT id FROM collections");
    const api = new Api((await start()).url);
    const run = await until("the solutions are counted", async () => (await api.get("/runs")).items[0]);
    expect(await api.results(run)).toMatchObject([{ position: 2, solver: "stored", solution: "RR" }]);
    expect(await query(url, "SELECT * FROM uncounted_uploads")).toEqual([]);

    await api.text(`/imports?collectionId=${id}&solver=me`, { method: "POST", body: "position,solution\n1,R\n3,RRR" });
    const best = jsonLines(await api.text(`/collections/${id}/best/export?puzzle=true`));
    expect(best.map(({ puzzle }) => puzzle.split("\n")[1])).toEqual(["#-@$.#", "# @$ .#", "# @$  .#"]);
    const sok = await api.text(`/collections/${id}/best/export?format=sok`);
    expect(sok.match(/corridor \d|^R+$/gm)).toEqual([
      "corridor 8",
      "corridor 9",
      "corridor 1",
      "R",
      "corridor 2",
      "RR",
      "corridor 3",
      "RRR",
    ]);
  },
);
