// A solution as the searches make it, and its text.

export type Metric = "moves" | "steps";

/** One piece's change of place. `from` and `to` are its first cell. */
export interface Slide {
  from: number;
  to: number;
  path: string;
}

/** Writes slides as a solution. Those that follow one another with the same piece become one move. */
export function printSlides(slides: Slide[], width: number): string {
  const moves = slides.map(({ from, path }, at) =>
    at > 0 && slides[at - 1].to === from ? path : ` ${Math.floor(from / width)},${from % width}:${path}`,
  );
  return moves.join("").slice(1);
}
