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

/** The least of the images' descriptions, narrowest first, as text. `describe` gives a number for each cell of an image. */
export function leastImage(
  width: number,
  height: number,
  describe: (order: Order) => Int32Array,
  images: number = Images.all,
): string {
  let least = { width, cells: describe(orderOf(width, height, 0)) };
  for (let image = 1; image < images; image++) {
    const imageWidth = image & 4 ? height : width;
    if (imageWidth > least.width) continue;
    const cells = describe(orderOf(width, height, image));
    if (imageWidth < least.width || isLess(cells, least.cells)) least = { width: imageWidth, cells };
  }
  return `${least.width}:${least.cells.join()}`;
}
