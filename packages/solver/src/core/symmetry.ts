// Finds one description for a rectangular board and all its rotations and reflections.

/** For each cell of an image, in reading order, the cell of the board that it shows. */
type Order = Int32Array;

/** The board itself and its mirror image from left to right come first. */
export const Images = { mirrored: 2, all: 8 } as const;

function orderOf(width: number, height: number, image: number): Order {
  const [mirrored, flipped, transposed] = [image & 1, image & 2, image & 4];
  const across = mirrored ? -1 : 1;
  const down = flipped ? -width : width;
  const corner = (mirrored ? width - 1 : 0) + (flipped ? (height - 1) * width : 0);
  const [rows, columns, rowStep, columnStep] = transposed
    ? [width, height, across, down]
    : [height, width, down, across];
  const order = new Int32Array(width * height);
  for (let row = 0, at = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) order[at++] = corner + row * rowStep + column * columnStep;
  }
  return order;
}

function isLess(a: Int32Array, b: Int32Array): boolean {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return at < a.length && a[at] < b[at];
}

/** The orders of all the images of one size of board, and room for two descriptions. */
interface Frame {
  width: number;
  height: number;
  orders: Order[];
  descriptions: [Int32Array, Int32Array];
}

/** A collection may have a million boards, and most have one of a few sizes. */
const FRAMES_KEPT = 32;
const frames: Frame[] = [];

function frameOf(width: number, height: number): Frame {
  for (const frame of frames) if (frame.width === width && frame.height === height) return frame;
  const orders = Array.from({ length: Images.all }, (_, image) => orderOf(width, height, image));
  frames.unshift({ width, height, orders, descriptions: [orders[0].slice(), orders[0].slice()] });
  frames.length = Math.min(frames.length, FRAMES_KEPT);
  return frames[0];
}

const [ZERO, COMMA] = Array.from("0,", (symbol) => symbol.charCodeAt(0));
const LONGEST_CELL = "2147483647,".length;
const decoder = new TextDecoder();
let digits = new Uint8Array(0);

/** What `cells.join()` gives for numbers that are not negative, in a fraction of its time. */
function joined(cells: Int32Array): string {
  if (digits.length < cells.length * LONGEST_CELL) digits = new Uint8Array(cells.length * LONGEST_CELL);
  let start = digits.length;
  for (let at = cells.length - 1; at >= 0; at--) {
    let rest = cells[at];
    for (; rest >= 10; rest = Math.floor(rest / 10)) digits[--start] = ZERO + (rest % 10);
    digits[--start] = ZERO + rest;
    digits[--start] = COMMA;
  }
  return decoder.decode(digits.subarray(start + 1));
}

/**
 * The least of the images' descriptions, narrowest first, as text. `describe` writes a number for each cell of an image,
 * which must not be negative.
 */
export function leastImage(
  width: number,
  height: number,
  describe: (order: Order, cells: Int32Array) => void,
  images: number = Images.all,
): string {
  const { orders, descriptions } = frameOf(width, height);
  let [least, other] = descriptions;
  let leastWidth = Infinity;
  for (let image = 0; image < images; image++) {
    const imageWidth = image & 4 ? height : width;
    if (imageWidth > leastWidth) continue;
    describe(orders[image], other);
    if (imageWidth < leastWidth || isLess(other, least)) [least, other, leastWidth] = [other, least, imageWidth];
  }
  return `${leastWidth}:${joined(least)}`;
}
