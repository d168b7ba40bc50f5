// A position as bitboards, and what the searches ask of it. src/search/survey.ts explains the calls.
import { DOWN, Grid, LEFT, RIGHT, setBytes, UP, WORD } from "./grid";
import { EFFORT, get, MOST_SQUARES, REPORT, rowOf, set, wholeVectors } from "./scratch";

/** The sets that follow the floor. `setSquares` fills the first three, which src/search/survey.ts numbers alike. */
const LIVE: i32 = 1;
const GOALS: i32 = 2;
const TARGETS: i32 = 3;
const BOXES: i32 = 4;
const REACH: i32 = 5;
const FREE: i32 = 6;
/** What `surroundings` found last, and one more set for finding it. */
const NEAR: i32 = 7;
const SCRATCH: i32 = 9;
const SETS: i32 = SCRATCH + 7;

const HEADER_BYTES: i32 = 96;

@unmanaged
export class Survey extends Grid {
  /** The key of the position to take, and the moves that were listed last. */
  key: usize = 0;
  moves: usize = 0;
  /** The key whose boxes are in `boxes`. */
  taken: usize = 0;
  keyWords: i32 = 0;
  /** As 16-bit numbers: by square its place, and by place its square. */
  places: usize = 0;
  squares: usize = 0;
  floor: usize = 0;
  setBytes: usize = 0;
  /** Which square and number of steps the set `NEAR` is for. */
  nearName: i32 = 0;

  @inline setOf(index: i32): usize {
    return this.floor + (index as usize) * this.setBytes;
  }

  /** The squares that a box may stand on. */
  @inline get live(): usize {
    return this.setOf(LIVE);
  }

  @inline get goals(): usize {
    return this.setOf(GOALS);
  }

  @inline get targets(): usize {
    return this.setOf(TARGETS);
  }

  @inline get boxes(): usize {
    return this.setOf(BOXES);
  }

  @inline get reach(): usize {
    return this.setOf(REACH);
  }

  /** The floor without a box. */
  @inline get free(): usize {
    return this.setOf(FREE);
  }

  /** One of the sets that any call may overwrite. */
  @inline scratch(index: i32): usize {
    return this.setOf(SCRATCH + index);
  }

  @inline placeOfSquare(square: i32): i32 {
    return load<u16>(this.places + ((square as usize) << 1));
  }

  /** The square of the lowest of these bits of a word. */
  @inline firstOf(at: usize, bits: u64): i32 {
    return load<u16>(this.squares + ((at * 8 + (ctz(bits) as usize)) << 1));
  }

  /** Appends the moves of a word's boxes to the first `count`, from a mask for each direction, and returns the new count. */
  @inline append(count: i32, at: usize, left: u64, up: u64, right: u64, down: u64): i32 {
    const moves = this.moves;
    let end = count;
    for (let rest = left | up | right | down; rest !== 0; rest &= rest - 1) {
      const move = this.firstOf(at, rest) * 4;
      const bit = ctz(rest);
      // Each move is written, and counted only if it is there, since no branch on that could be predicted.
      set(moves, end, move + LEFT);
      end += ((left >> bit) as i32) & 1;
      set(moves, end, move + UP);
      end += ((up >> bit) as i32) & 1;
      set(moves, end, move + RIGHT);
      end += ((right >> bit) as i32) & 1;
      set(moves, end, move + DOWN);
      end += ((down >> bit) as i32) & 1;
    }
    return end;
  }
}

function keyBytes(size: i32): i32 {
  return wholeVectors((1 + ((size + 31) >> 5)) * 4);
}

function movesBytes(boxes: i32): i32 {
  return wholeVectors((boxes * 4 + 1) * 4);
}

/** The room that `setUpSurvey` takes. `width` and `height` include the ring of wall. */
export function surveyBytes(width: i32, height: i32, size: i32, boxes: i32): i32 {
  const bytes = setBytes(width - 1, height - 2);
  return HEADER_BYTES + 2 * keyBytes(size) + movesBytes(boxes) + wholeVectors(size * 2 + bytes * (16 + SETS) + 8);
}

/** `ROWS` holds the cell of each floor square, as `row * width + column`. */
export function setUpSurvey(survey: Survey, width: i32, height: i32, size: i32, boxes: i32): void {
  survey.layOut(width - 1, height - 2);
  survey.setBytes = setBytes(width - 1, height - 2);
  survey.keyWords = 1 + ((size + 31) >> 5);
  survey.key = changetype<usize>(survey) + HEADER_BYTES;
  survey.taken = survey.key + keyBytes(size);
  survey.moves = survey.taken + keyBytes(size);
  survey.floor = survey.moves + movesBytes(boxes) + survey.downStep;
  survey.squares = survey.setOf(SETS);
  survey.places = survey.squares + survey.end * 16;
  for (let square = 0; square < size; square++) {
    const place = survey.placeOf(rowOf(square) / width - 1, (rowOf(square) % width) - 1);
    store<u16>(survey.places + square * 2, place);
    store<u16>(survey.squares + place * 2, square);
    survey.flip(survey.floor, place);
  }
  survey.seal(survey.floor);
  set(REPORT, 0, survey.key as i32);
  set(REPORT, 1, survey.moves as i32);
}

/** Makes a set that of the first `count` squares of `ROWS`. */
export function setSquares(survey: Survey, index: i32, count: i32): void {
  const squares = survey.setOf(index);
  survey.clear(squares);
  for (let at = 0; at < count; at++) survey.flip(squares, survey.placeOfSquare(rowOf(at)));
  survey.seal(squares);
}

/** Touches only the boxes that differ from the last key's. */
function takeBoxes(survey: Survey): void {
  const boxes = survey.boxes;
  for (let word = 1, words = survey.keyWords; word < words; word++) {
    const now = get(survey.key, word);
    for (let bits = now ^ get(survey.taken, word); bits !== 0; bits &= bits - 1) {
      survey.flip(boxes, survey.placeOfSquare((word - 1) * 32 + ctz(bits)));
    }
    set(survey.taken, word, now);
  }
}

export function take(survey: Survey, player: i32): i32 {
  const end = survey.end;
  const floor = survey.floor;
  const boxes = survey.boxes;
  const free = survey.free;
  const reach = survey.reach;
  set(REPORT, EFFORT, 0);
  takeBoxes(survey);
  for (let at: usize = 0; at < end; at += WORD) {
    store<u64>(free + at, load<u64>(floor + at) & ~load<u64>(boxes + at));
    store<u64>(reach + at, 0);
  }
  survey.flip(reach, survey.placeOfSquare(player));
  survey.flood(reach, free);
  let lowest = MOST_SQUARES;
  for (let at: usize = 0; at < end; at += WORD) {
    const bits = load<u64>(reach + at);
    lowest = min(lowest, select<i32>(survey.firstOf(at, bits), MOST_SQUARES, bits !== 0));
  }
  return lowest;
}

export function countShutOut(survey: Survey): i32 {
  let count: u64 = 0;
  for (let at: usize = 0, end = survey.end; at < end; at += WORD) {
    const targets = load<u64>(survey.targets + at);
    const untouched = load<u64>(survey.boxes + at) & ~targets & ~survey.around(survey.reach + at);
    count += popcnt(untouched | (targets & load<u64>(survey.free + at) & ~load<u64>(survey.reach + at)));
  }
  return count as i32;
}

export function countCorrals(survey: Survey): i32 {
  const end = survey.end;
  const free = survey.free;
  const misplaced = survey.scratch(0);
  const unfinished = survey.scratch(1);
  const corral = survey.scratch(2);
  let count = 0;
  set(REPORT, EFFORT, 0);
  for (let at: usize = 0; at < end; at += WORD) {
    store<u64>(misplaced + at, load<u64>(survey.boxes + at) & ~load<u64>(survey.targets + at));
  }
  survey.seal(misplaced);
  survey.seal(free);
  for (let at: usize = 0; at < end; at += WORD) {
    const closed = load<u64>(free + at) & ~load<u64>(survey.reach + at);
    const squares = closed & (load<u64>(survey.targets + at) | survey.around(misplaced + at));
    // A corral of one square needs no flood fill.
    const hasNeighbour = survey.around(free + at);
    count += popcnt(squares & ~hasNeighbour) as i32;
    store<u64>(unfinished + at, squares & hasNeighbour);
  }
  for (let first: usize = 0; first < end; first += WORD) {
    for (let rest = load<u64>(unfinished + first); rest !== 0; rest = load<u64>(unfinished + first)) {
      survey.clear(corral);
      store<u64>(corral + first, rest & (0 - rest));
      survey.flood(corral, free);
      for (let at = first; at < end; at += WORD) {
        store<u64>(unfinished + at, load<u64>(unfinished + at) & ~load<u64>(corral + at));
      }
      count++;
    }
  }
  survey.charge(2);
  return count;
}

/** The floor within this many steps of a square, if there were no boxes. */
function surroundings(survey: Survey, square: i32, steps: i32): usize {
  let squares = survey.setOf(NEAR + (steps & 1));
  let grown = survey.setOf(NEAR + 1 - (steps & 1));
  const name = steps * MOST_SQUARES + square;
  if (name === survey.nearName) return survey.setOf(NEAR);
  survey.nearName = name;
  survey.charge(steps);
  survey.clear(squares);
  survey.flip(squares, survey.placeOfSquare(square));
  for (let step = 0; step < steps; step++) {
    survey.seal(squares);
    for (let at: usize = 0, end = survey.end; at < end; at += WORD) {
      store<u64>(grown + at, (load<u64>(squares + at) | survey.around(squares + at)) & load<u64>(survey.floor + at));
    }
    const spare = squares;
    squares = grown;
    grown = spare;
  }
  return squares;
}

/** Fills a scratch set for each direction with the squares that a box may be pulled onto in that direction. */
function findLandings(survey: Survey): void {
  const reach = survey.reach;
  for (let at: usize = 0, end = survey.end; at < end; at += WORD) {
    const room = load<u64>(reach + at) & load<u64>(survey.live + at);
    store<u64>(survey.scratch(LEFT) + at, room & survey.toward(reach + at, LEFT));
    store<u64>(survey.scratch(UP) + at, room & survey.toward(reach + at, UP));
    store<u64>(survey.scratch(RIGHT) + at, room & survey.toward(reach + at, RIGHT));
    store<u64>(survey.scratch(DOWN) + at, room & survey.toward(reach + at, DOWN));
  }
  for (let direction = 0; direction < 4; direction++) survey.seal(survey.scratch(direction));
}

function listPulls(survey: Survey, near: usize, far: u64): i32 {
  let count = 0;
  findLandings(survey);
  for (let at: usize = 0, end = survey.end; at < end; at += WORD) {
    const boxes = load<u64>(survey.boxes + at) & (load<u64>(near + at) ^ far);
    const left = boxes & survey.toward(survey.scratch(LEFT) + at, LEFT);
    const up = boxes & survey.toward(survey.scratch(UP) + at, UP);
    const right = boxes & survey.toward(survey.scratch(RIGHT) + at, RIGHT);
    const down = boxes & survey.toward(survey.scratch(DOWN) + at, DOWN);
    count = survey.append(count, at, left, up, right, down);
  }
  return count;
}

/** Lists the pushes of the boxes that are in a set or, where `flip` has ones, of those that are not. */
export function listPushes(survey: Survey, chosen: usize, flip: u64): i32 {
  const end = survey.end;
  const reach = survey.reach;
  const room = survey.scratch(0);
  let count = 0;
  for (let at: usize = 0; at < end; at += WORD) {
    store<u64>(room + at, load<u64>(survey.free + at) & load<u64>(survey.live + at));
  }
  survey.seal(room);
  for (let at: usize = 0; at < end; at += WORD) {
    const boxes = load<u64>(survey.boxes + at) & (load<u64>(chosen + at) ^ flip);
    const left = boxes & survey.toward(room + at, LEFT) & survey.toward(reach + at, RIGHT);
    const up = boxes & survey.toward(room + at, UP) & survey.toward(reach + at, DOWN);
    const right = boxes & survey.toward(room + at, RIGHT) & survey.toward(reach + at, LEFT);
    const down = boxes & survey.toward(room + at, DOWN) & survey.toward(reach + at, UP);
    count = survey.append(count, at, left, up, right, down);
  }
  return count;
}

/** Lists the moves of the boxes within `steps` of a square, or of the others. With no steps, it lists all. */
export function listMoves(survey: Survey, pull: bool, square: i32, steps: i32, isFar: bool): i32 {
  set(REPORT, EFFORT, 0);
  survey.charge(4);
  const near = steps === 0 ? survey.floor : surroundings(survey, square, steps);
  const far: u64 = isFar ? -1 : 0;
  return pull ? listPulls(survey, near, far) : listPushes(survey, near, far);
}
