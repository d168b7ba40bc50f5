// Rebuilds a solution from the layers of the bitboard search.
import { LETTERS } from "../../search/board.ts";
import { type Grid, hasCell, STEPS } from "./grid.ts";
import { CELLS_REACHED, ENTRY, type Layer, log } from "./log.ts";
import { BOXES, boxesAfter, CLOSED, records, STANDS, TWIN } from "./records.ts";

/** A position, and the direction of the move that left it. */
interface Step {
  record: number;
  cell: number;
  direction: number;
}

function meetingIn({ start, end }: Layer): Step {
  for (let entry = start; entry < end; entry += ENTRY) {
    for (let word = 0; word < 2; word++) {
      const shared = log[entry + CELLS_REACHED + word] & records[records[log[entry] + TWIN] + CLOSED + word];
      if (shared !== 0) return { record: log[entry], cell: word * 32 + 31 - Math.clz32(shared), direction: 0 };
    }
  }
  throw new Error("the two searches have not met");
}

function movesBoxTo(record: number, { record: earlier, cell, direction }: Step, pulls: number): boolean {
  const step = STEPS[direction];
  const from = pulls ? cell - step : cell + step;
  return (
    hasCell(records, earlier + STANDS + direction * 2, cell) &&
    boxesAfter(earlier, 0, from, from + step) === records[record + BOXES] &&
    boxesAfter(earlier, 1, from, from + step) === records[record + BOXES + 1]
  );
}

/** The step of an entry that leads to a position, if it has one. */
function stepFrom(entry: number, grid: Grid, to: Step, pulls: number): Step | null {
  for (let direction = 0; direction < 4; direction++) {
    const cell = to.cell - STEPS[direction];
    if (!grid.isOpen(to.cell, direction ^ 2) || !hasCell(log, entry + CELLS_REACHED, cell)) continue;
    const step = { record: log[entry], cell, direction };
    if (step.record === to.record || movesBoxTo(to.record, step, pulls)) return step;
  }
  return null;
}

/** The log keeps no parents, so the layer before is searched: first for a walk, then among the nearest arrangements. */
function stepBefore(to: Step, { start, end }: Layer, grid: Grid, pulls: number): Step {
  let entry = start;
  while (entry < end && log[entry] !== to.record) entry += ENTRY;
  let step = entry < end ? stepFrom(entry, grid, to, pulls) : null;
  const low = records[to.record + BOXES];
  const high = records[to.record + BOXES + 1];
  for (entry = start; step === null && entry < end; entry += ENTRY) {
    const goneLow = low & ~records[log[entry] + BOXES];
    const goneHigh = high & ~records[log[entry] + BOXES + 1];
    const atMostOneEach = ((goneLow & (goneLow - 1)) | (goneHigh & (goneHigh - 1))) === 0;
    if (atMostOneEach && (goneLow === 0 || goneHigh === 0)) step = stepFrom(entry, grid, to, pulls);
  }
  if (step === null) throw new Error("a position has no move that leads to it");
  return step;
}

/** The letters of the moves between a position in the last layer and the first layer, nearest the position first. */
function lettersBack(last: Step, layers: readonly Layer[], grid: Grid, pulls: number): string[] {
  const letters: string[] = [];
  for (let depth = layers.length - 2, to = last; depth >= 0; depth--) {
    const step = stepBefore(to, layers[depth], grid, pulls);
    const letter = LETTERS[pulls ? step.direction ^ 2 : step.direction];
    letters.push(step.record === to.record ? letter : letter.toUpperCase());
    to = step;
  }
  return letters;
}

/** The solution through a position that is in the last layers of both searches. */
export function traceSolution(grid: Grid, forward: readonly Layer[], backward: readonly Layer[]): string {
  const meeting = meetingIn(forward[forward.length - 1]);
  const twin = { ...meeting, record: records[meeting.record + TWIN] };
  return lettersBack(meeting, forward, grid, 0).reverse().join("") + lettersBack(twin, backward, grid, 1).join("");
}
