import { setTimeout as sleep } from "node:timers/promises";

const PAUSE_MS = 100;

/** Has some clients ask for these addresses in turn until `during` ends, and gives each address's waits in ms. */
export async function poll(urls: string[], clients: number, during: Promise<unknown>): Promise<number[][]> {
  const waits = urls.map((): number[] => []);
  let ended = false;
  async function client(first: number): Promise<void> {
    await sleep((first * PAUSE_MS) / clients);
    for (let turn = first; !ended; turn++) {
      const startedAt = performance.now();
      const response = await fetch(urls[turn % urls.length]);
      await response.arrayBuffer();
      if (!response.ok) throw new Error(`${response.url} answered ${response.status}`);
      waits[turn % urls.length].push(performance.now() - startedAt);
      await sleep(PAUSE_MS);
    }
  }
  const ending = during.finally(() => {
    ended = true;
  });
  await Promise.all([ending, ...Array.from({ length: clients }, (_, at) => client(at))]);
  return waits;
}

export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];
}
