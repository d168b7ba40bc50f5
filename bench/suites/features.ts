// Times every command, route, library function and page, on one puzzle and on many of each kind. With `--against`, another
// build does the same work on the same files.
import { join } from "node:path";
import { MEGABYTE } from "@solveyard/contracts";
import { FEATURES } from "../features/index.ts";
import { Inputs, KINDS, type KindName } from "../features/inputs.ts";
import { type Feature, Stage } from "../features/stage.ts";
import { type Cost, copyingSeconds, costsOf } from "../features/timing.ts";
import { type BenchContext, type Figure, median, ROOT, scaled } from "../harness.ts";
import { peakMegabytes } from "../platform/rig.ts";

const MANY = 100_000;
const NAMES_PUZZLES = /\{(?!new|token|user)\w+\}/;
const PEAK = "the server's peak memory";

/** The most that a row may cost, as a share of what it costs the build of commit c85b050. */
const TARGETS: Record<string, number> = {
  "sokoban, one: solveyard solve {puzzles} --json": 0.4,
  "sokoban, many: solveyard check {puzzles}": 0.5,
  "sokoban, many: solveyard compare {results} {results}": 0.5,
  "sokoban, many: GET /runs/{run}/export?format=jsonl": 1,
  "sokoban, many: GET /runs/{run}/export?format=csv": 0.5,
  "sokoban, many: GET /runs/{run}/export?format=sok": 0.4,
  "sokoban, many: GET /collections/{collection}/best/export?format=jsonl": 0.52,
  "sokoban, many: GET /collections/{collection}/best/export?format=sok": 0.3,
  "sokoban, many: solveyard import {answers} --collection {collection} --solver model": 0.5,
  [`sokoban, many: ${PEAK}`]: 0.6,
};

/** What one build has cost over all rounds. */
class Ledger {
  readonly costs = new Map<Feature, Cost[]>();
  readonly faults = new Map<Feature, string>();
  readonly peaks: number[] = [];

  constructor(readonly root: string) {}

  /** Each round has a new store. A feature that fails costs only its own row. */
  async addRound(features: Feature[], inputs: Inputs): Promise<void> {
    const stage = new Stage(this.root, inputs);
    try {
      for (const feature of features) {
        const costs = await costsOf(feature, stage).catch((error: Error) => {
          this.faults.set(feature, error.message.replace(/\s+/g, " "));
          return [];
        });
        this.costs.set(feature, [...(this.costs.get(feature) ?? []), ...costs]);
      }
      if (stage.server) this.peaks.push(peakMegabytes(stage.server.pid));
    } finally {
      await stage.scratch.close();
    }
  }

  medianOf(feature: Feature): Cost | undefined {
    const costs = this.costs.get(feature) ?? [];
    const middle = (field: keyof Cost): number => median(costs.map((cost) => cost[field]));
    return costs[0] && { seconds: middle("seconds"), cpuSeconds: middle("cpuSeconds"), bytes: middle("bytes") };
  }

  describe(feature: Feature): string {
    const cost = this.medianOf(feature);
    if (!cost || this.faults.has(feature)) return `failed: ${this.faults.get(feature)}`;
    return `${cost.seconds.toPrecision(3)} s, CPU ${cost.cpuSeconds.toFixed(2)} s`;
  }
}

/** Adds the ratio to the other build, if that has a value, and the row's target. */
function withRatio(figure: Figure, own: number, other: number | undefined): Figure {
  if (other === undefined) return figure;
  const [measured, target] = [`${figure.measured}, ${(own / other).toFixed(2)}×`, TARGETS[figure.work]];
  return { ...figure, measured, ...(target && { target: `${target}×`, met: own <= target * other }) };
}

/** What names no puzzle, run or collection costs the same for every kind, so one stands for all. */
function kindsOf({ name, kinds }: Feature): KindName[] {
  return kinds ?? (NAMES_PUZZLES.test(name) ? KINDS : ["sokoban"]);
}

async function measure(context: BenchContext, kind: KindName, amount: string, count: number): Promise<void> {
  const { corpus, scratch, against, rows, rounds = 3, report } = context;
  const rowOf = (name: string): string => `${kind}, ${amount}: ${name}`;
  const features = FEATURES.filter((feature) => kindsOf(feature).includes(kind) && rows.test(rowOf(feature.name)));
  const inputs = new Inputs(kind, count, corpus, join(scratch, `${kind}-${amount}`));
  const [own, other] = [new Ledger(ROOT), against === undefined ? undefined : new Ledger(against)];
  for (let round = 0; round < rounds; round++)
    for (const build of [other, own]) await build?.addRound(features, inputs);
  for (const feature of features) {
    const figure = { work: rowOf(feature.name), measured: own.describe(feature) };
    if (own.faults.has(feature)) {
      report({ ...figure, wrong: true });
      continue;
    }
    const [cost, others] = [own.medianOf(feature) as Cost, other?.medianOf(feature)];
    const copying = await copyingSeconds(cost.bytes, scratch);
    const bytes = `${(cost.bytes / MEGABYTE).toFixed(1)} MB copied in ${copying.toPrecision(2)} s`;
    const peer = other ? `the other build ${other.describe(feature)}; ${bytes}` : bytes;
    report(withRatio({ ...figure, peer }, cost.seconds, others?.seconds));
  }
  if (own.peaks.length === 0) return;
  const [peak, othersPeak] = [median(own.peaks), other && median(other.peaks)];
  const peer = othersPeak ? `the other build ${othersPeak.toFixed(0)} MB` : "";
  report(withRatio({ work: rowOf(PEAK), measured: `${peak.toFixed(0)} MB`, peer }, peak, othersPeak));
}

export default async function features(context: BenchContext): Promise<void> {
  for (const kind of KINDS) {
    await measure(context, kind, "one", 1);
    await measure(context, kind, "many", scaled(MANY, context));
  }
}
