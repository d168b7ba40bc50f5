// The lengths of the rounds of a strategy that restarts. Nothing tells how long a round needs, so all lengths get a turn.

/** The sequence 1, 1, 2, 1, 1, 2, 4, 1… of Luby, Sinclair and Zuckerman, which spends as much on each length. */
export function luby(round: number): number {
  const half = 2 ** (31 - Math.clz32(round + 1));
  return round + 2 === half * 2 ? half : luby(round + 1 - half);
}
