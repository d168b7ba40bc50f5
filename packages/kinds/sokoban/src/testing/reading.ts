// Reads levels from text, for tests.

import { type Reading, type ReadLimits, type ReadSettings, textSource } from "@solveyard/solver";
import type { Level } from "../level.ts";
import { readLevels } from "../read/index.ts";

export const READ_LIMITS: ReadLimits = { puzzlesLeft: 1000, maxPuzzles: 1000, maxXmlDepth: 16 };

export function readAll(content: string | Uint8Array, settings: ReadSettings = {}): Reading<Level>[] {
  return [...readLevels(textSource(content), READ_LIMITS, settings)];
}

/** The level of a text that holds just one, which must be valid. */
export function levelOf(content: string | Uint8Array): Level {
  const readings = readAll(content);
  if (readings.length === 1 && readings[0].type === "puzzle") return readings[0].puzzle;
  throw new Error(`expected one valid level, but read ${JSON.stringify(readings)}`);
}
