// Traces the edge of a group of cells, so that a wall or a piece is drawn as one shape.
type Point = [number, number];

interface Edge {
  at: Point;
  to: Point;
  /** An index of `SIDES`. */
  side: number;
}

/** Clockwise around a cell: the neighbour across each side, and the corners that the side runs between. */
const SIDES: [Point, Point, Point][] = [
  [
    [0, -1],
    [0, 0],
    [1, 0],
  ],
  [
    [1, 0],
    [1, 0],
    [1, 1],
  ],
  [
    [0, 1],
    [1, 1],
    [0, 1],
  ],
  [
    [-1, 0],
    [0, 1],
    [0, 0],
  ],
];

/** The closed walks around some cells, each as the edges that leave its corners. */
function loopsAround(cells: readonly Point[]): Edge[][] {
  const inside = new Set(cells.map(String));
  const edges = new Map<string, Edge>();
  for (const [x, y] of cells) {
    SIDES.forEach(([across, from, to], side) => {
      if (inside.has(String([x + across[0], y + across[1]]))) return;
      const at: Point = [x + from[0], y + from[1]];
      edges.set(`${at} ${side}`, { at, to: [x + to[0], y + to[1]], side });
    });
  }
  const loops: Edge[][] = [];
  const walked = new Set<Edge>();
  for (const first of edges.values()) {
    const loop: Edge[] = [];
    for (let edge: Edge | undefined = first; edge && !walked.has(edge); ) {
      walked.add(edge);
      loop.push(edge);
      const { to, side }: Edge = edge;
      // Turning right first keeps apart two cells that touch only at a corner.
      edge = [1, 0, 3].map((turn) => edges.get(`${to} ${(side + turn) % 4}`)).find(Boolean);
    }
    if (loop.length > 0) loops.push(loop.filter(({ side }, index) => side !== loop.at(index - 1)?.side));
  }
  return loops;
}

/** An SVG path around unit cells given as [x, y], drawn `inset` inside their edge and with rounded corners. */
export function outline(cells: readonly Point[], inset: number, radius: number): string {
  const heading = (side: number): Point => SIDES[(side + 1) % 4][0];
  const corners = loopsAround(cells).map((loop) =>
    loop.map(({ at, side }, index) => {
      const before = loop.at(index - 1)?.side ?? side;
      const corner = at.map((value, axis) => value - inset * (SIDES[before][0][axis] + SIDES[side][0][axis]));
      const along = (direction: Point, by: number): string =>
        corner.map((value, axis) => Number((value + by * direction[axis]).toFixed(3))).join(" ");
      const curve = `${along(heading(before), -radius)}Q${along(heading(side), 0)} ${along(heading(side), radius)}`;
      return `${index === 0 ? "M" : "L"}${curve}`;
    }),
  );
  return corners.map((loop) => `${loop.join("")}Z`).join("");
}
