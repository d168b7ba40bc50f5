import { z } from "zod";
import { UNSTORABLE } from "./storable.ts";

const LARGEST_INT = 2 ** 31 - 1;
const DEFAULT_PAGE_SIZE = 100;
export const MAX_PAGE_SIZE = 1000;

/** An id as clients see it. They should treat it as opaque. */
export const Id = z.string();

/** An id as clients send it, turned into the store's number. */
export const IdInput = z
  .union([z.string(), z.number()], { error: "must be an id" })
  .transform((id) => (/^\d{1,10}$/.test(String(id)) && Number(id) <= LARGEST_INT ? Number(id) : 0));

export const Timestamp = z.iso.datetime();

/** A whole number from 1 in a path or a query. */
export const Ordinal = z.coerce.number().int().min(1).max(LARGEST_INT);

/** Text in a request, which is refused unless it can be stored as it is. */
export function text(maxLength: number): z.ZodString {
  return z
    .string()
    .max(maxLength)
    .refine((value) => value.search(UNSTORABLE) < 0, "must not hold NUL or half a surrogate pair");
}

export const PageQuery = z.object({
  limit: z.coerce
    .number()
    .int()
    .min(1)
    .default(DEFAULT_PAGE_SIZE)
    .transform((limit) => Math.min(limit, MAX_PAGE_SIZE))
    .describe(`At most ${MAX_PAGE_SIZE} items come back`),
  cursor: text(2000).optional().describe("The previous page's nextCursor"),
});
export type PageQuery = z.output<typeof PageQuery>;

export const InBin = z.stringbool().default(false).describe("List what is in the bin instead");

/** Who is making a request. The name is null without users, and for `SOLVEYARD_TOKEN`. */
export interface Caller {
  name: string | null;
  role: "admin" | "member" | "viewer";
}

export interface Page<Item> {
  items: Item[];
  nextCursor: string | null;
}

export function pageOf<Item>(item: z.ZodType<Item>): z.ZodType<Page<Item>> {
  return z.object({ items: z.array(item), nextCursor: z.string().nullable() });
}

const Binned = z.object({ what: z.enum(["run", "collection"]), id: Id, owner: z.string().nullable() });
export type Binned = z.infer<typeof Binned>;

/** RFC 9457. */
export const Problem = z.object({
  type: z.string(),
  title: z.string(),
  status: z.number(),
  detail: z.string(),
  binned: Binned.optional().describe("With 404: what has to be restored from the bin for the request to succeed"),
  signInEnded: z.boolean().optional().describe("With 401: the request had the cookie of a sign-in that has been ended"),
});
export type Problem = z.infer<typeof Problem>;

export const DeleteQuery = z.object({
  purge: z.stringbool().default(false).describe("Pass over the bin, so that it cannot be undone"),
});
