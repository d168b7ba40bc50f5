// Compares `cdcl` with MiniSat on structured formulas that the suite makes itself, family by family.
import { basename } from "node:path";
import { FAMILIES, type Family, writeFamily, writeLarge } from "../formulas/families.ts";
import { disagree, LIMIT_SECONDS, par2, reportThreads, summary } from "../formulas/measures.ts";
import { type BenchContext, type BenchResult, solve } from "../harness.ts";
import { installedPeers } from "./sat.ts";

const MAX_RATIO = 0.9;

function resultsOf(families: Family[], results: BenchResult[]): BenchResult[] {
  return results.filter(({ file }) => families.some(({ name }) => basename(file).startsWith(name)));
}

export default async function satFamilies({ jobs, scratch, report }: BenchContext): Promise<void> {
  const files = FAMILIES.flatMap((family) => writeFamily(family, scratch));
  const run = (flags: string[]): Promise<BenchResult[]> =>
    solve([...files, ...flags, "--time-limit", `${LIMIT_SECONDS}s`], jobs);
  const ours = await run(["--solver", "cdcl"]);
  const minisat = installedPeers().find(({ name }) => name === "minisat");
  const theirs = minisat && (await run(minisat.flags));

  const compare = (work: string, families: Family[]): void => {
    const [own, peer] = [resultsOf(families, ours), theirs && resultsOf(families, theirs)];
    const ratio = peer && par2(own) / par2(peer);
    report({
      work,
      measured: `${summary(own)}${ratio ? `, ${ratio.toFixed(2)} of the peer's` : ""}`,
      peer: peer ? `minisat: ${summary(peer)}` : "minisat is not installed",
      ...(ratio && families.length > 1 ? { target: `at most ${MAX_RATIO}`, met: ratio <= MAX_RATIO } : {}),
      wrong: peer !== undefined && disagree(own, peer),
    });
  };
  for (const isHeldOut of [false, true]) {
    const families = FAMILIES.filter((family) => family.isHeldOut === isHeldOut);
    for (const family of families) compare(family.name, [family]);
    compare(isHeldOut ? "The held-out families" : "The families that were tuned on", families);
  }
  const large = FAMILIES.map((family) => writeLarge(family, scratch));
  await reportThreads(await solve([...large, "--time-limit", `${LIMIT_SECONDS}s`]), report);
}
