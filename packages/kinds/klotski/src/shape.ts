// Gives one text to a layout and its mirror images. The 4×5 game has its exit at the bottom, so it has only one, from
// left to right. A walled board takes its goal along, so it may also be turned.
import { Images, leastImage } from "@solveyard/solver";
import { type Board, Terrain } from "./board.ts";

const TERRAINS = Object.keys(Terrain).length;

export function shapeOf({ width, height, walled, terrain, pieces, target }: Board): string {
  const pieceOn = new Int32Array(terrain.length).fill(-1);
  for (const [piece, cells] of pieces.entries()) for (const cell of cells) pieceOn[cell] = piece;
  // Pieces are numbered as an image meets them, so that their order on the board does not count.
  const describe = (order: Int32Array, cells: Int32Array): void => {
    const numbers = new Int32Array(pieces.length);
    let met = 1;
    numbers[target] = met;
    for (let at = 0; at < order.length; at++) {
      const piece = pieceOn[order[at]];
      if (piece >= 0) numbers[piece] ||= ++met;
      cells[at] = terrain[order[at]] + (piece < 0 ? 0 : TERRAINS * numbers[piece]);
    }
  };
  return leastImage(width, height, describe, walled ? Images.all : Images.mirrored);
}
