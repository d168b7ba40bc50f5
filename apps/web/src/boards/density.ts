// How densely queens stand on a board that has too many to draw one by one.

/** Fewer than the pixels of the smallest plot. A browser that had to shrink the picture would add bands of its own. */
export const DENSITY_CELLS = 200;

/** The cubic B-spline's weights for four cells in a row, around a point this far from the second towards the third. */
function splineWeights(t: number, weights: Float64Array): void {
  const u = 1 - t;
  weights[0] = (u * u * u) / 6;
  weights[1] = 2 / 3 - t * t + (t * t * t) / 2;
  weights[2] = 2 / 3 - u * u + (u * u * u) / 2;
  weights[3] = (t * t * t) / 6;
}

/**
 * Each cell's queens, row by row, as a multiple of the mean of a full board. Large solutions often lie in fine stripes,
 * which would beat against the cells as broad bands if each queen fell in just one. So it is spread over its neighbours.
 */
export function densityOf(rows: Int32Array): Float32Array {
  const density = new Float32Array(DENSITY_CELLS ** 2);
  const scale = DENSITY_CELLS / rows.length;
  const share = DENSITY_CELLS * scale;
  const [across, down] = [new Float64Array(4), new Float64Array(4)];
  const inside = (cell: number): number => Math.min(Math.max(cell, 0), DENSITY_CELLS - 1);
  rows.forEach((row, column) => {
    if (row < 0) return;
    const x = (column + 0.5) * scale - 0.5;
    const y = (row + 0.5) * scale - 0.5;
    splineWeights(x - Math.floor(x), across);
    splineWeights(y - Math.floor(y), down);
    for (let j = 0; j < 4; j++) {
      const line = inside(Math.floor(y) + j - 1) * DENSITY_CELLS;
      for (let i = 0; i < 4; i++) density[line + inside(Math.floor(x) + i - 1)] += share * across[i] * down[j];
    }
  });
  return density;
}
