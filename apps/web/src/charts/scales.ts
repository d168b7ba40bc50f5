// Ranges and ticks for the axes of charts.
const MAX_TICKS = 7;

export interface LogScale {
  domain: [number, number];
  ticks: number[];
}

/** The powers of ten around some positive values, and at most `maxTicks` of them to label. */
export function logScale(values: readonly number[], maxTicks = MAX_TICKS): LogScale {
  const low = Math.floor(Math.log10(values.reduce((a, b) => Math.min(a, b))) + 1e-9);
  const high = Math.max(Math.ceil(Math.log10(values.reduce((a, b) => Math.max(a, b))) - 1e-9), low + 1);
  const stride = Math.ceil((high - low + 1) / maxTicks);
  const ticks: number[] = [];
  for (let power = low; power <= high; power += stride) ticks.push(10 ** power);
  return { domain: [10 ** low, 10 ** high], ticks };
}

/** For an axis of counts, where a tick may fall between two whole numbers. */
export function wholeOnly(format: (value: number) => string): (value: number) => string {
  return (value) => (Number.isInteger(value) ? format(value) : "");
}
