// The groups of puzzles in a collection that look alike, such as a level and its mirror image.
import { z } from "zod";

export const MAX_LISTED_MEMBERS = 100;

const ShapeMember = z.object({
  position: z.number(),
  title: z.string().nullable(),
  file: z.string(),
  index: z.number(),
});
export type ShapeMember = z.infer<typeof ShapeMember>;

const ShapeGroup = z.object({
  shape: z.string().describe("The shape that `check` gives each of the puzzles"),
  count: z.number().describe("Two or more. A puzzle that repeats an earlier one exactly is not counted"),
  puzzles: z.array(ShapeMember).describe(`The first ${MAX_LISTED_MEMBERS}, in order`),
});
export type ShapeGroup = z.infer<typeof ShapeGroup>;

export const ShapePage = z.object({
  items: z.array(ShapeGroup),
  nextCursor: z.string().nullable(),
  total: z.number().describe("The number of groups in the collection"),
});
export type ShapePage = z.infer<typeof ShapePage>;
