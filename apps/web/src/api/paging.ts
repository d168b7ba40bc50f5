// Reads a list of the API one page at a time.
import type { Page } from "@solveyard/contracts";
import type { UseQueryResult } from "@tanstack/react-query";
import type { Params } from "../lib/paths.ts";
import { pageParameter, useUrlState } from "../lib/url-state.ts";
import { apiUrl } from "./client.ts";
import { type ReadOptions, useApi } from "./queries.ts";

const PAGE_SIZE = 50;

/** Cursors lead only forwards, so this holds the page from which each visited page of a list was reached. */
const pagesBefore = new Map<string, string>();

export interface Paged<Item> {
  query: UseQueryResult<Page<Item>>;
  /** How many items come before this page. */
  offset: number;
  /** A page that was opened from a link knows no previous page, and leads back to the first. */
  back: { name: "Previous" | "First"; go: () => void } | null;
  next: (() => void) | null;
}

interface PagingOptions<Item> extends ReadOptions<Page<Item>> {
  size?: number;
  /** The list's name, in a view that has several. */
  list?: string;
}

/** One page of a view's list at a time. The view's URL holds it as `page`: the offset, a dot and the cursor. */
export function usePaged<Item>(
  path: string,
  params: Params = {},
  { size = PAGE_SIZE, list, ...options }: PagingOptions<Item> = {},
): Paged<Item> {
  const url = useUrlState();
  const pageName = pageParameter(list);
  const [page = "", skipped = 0, cursor] = /^(\d+)\.(.+)$/.exec(url.get(pageName)) ?? [];
  const offset = Number(skipped);
  const query = useApi<Page<Item>>(apiUrl(path, { ...params, limit: size, cursor }), { keep: true, ...options });
  const keyOf = (name: string): string => apiUrl(path, { ...params, page: name });
  const before = pagesBefore.get(keyOf(page));
  const { nextCursor, items = [] } = query.data ?? {};
  const turnTo = (name?: string): void => url.adjust({ [pageName]: name });
  function next(): void {
    // Until this page has come, the cursor on hand is still that of the page before.
    if (query.isPlaceholderData && nextCursor === cursor) return;
    const following = `${offset + items.length}.${nextCursor}`;
    pagesBefore.set(keyOf(following), page);
    turnTo(following);
  }
  return {
    query,
    offset,
    back: page ? { name: before === undefined ? "First" : "Previous", go: () => turnTo(before) } : null,
    next: nextCursor ? next : null,
  };
}
