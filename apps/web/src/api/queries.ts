// The hooks by which views read from the API.
import type { Collection, Page, Run } from "@solveyard/contracts";
import { keepPreviousData, skipToken, type UseQueryResult, useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect } from "react";
import { isActive } from "../runs/progress.ts";
import { apiUrl, getJson, getText } from "./client.ts";

export const LIVE_MS = 1000;
export const IDLE_MS = 5000;

export interface ReadOptions<Body> {
  enabled?: boolean;
  /** How long to wait before reading again, or false for not at all. */
  refresh?: (body: Body) => number | false;
  /** Reads again whenever this changes. */
  revision?: string;
  /** Shows the last answer while one for another URL is on its way. */
  keep?: boolean;
}

export function useApi<Body>(url: string, options: ReadOptions<Body> = {}): UseQueryResult<Body> {
  const { enabled, refresh, revision, keep } = options;
  return useQuery<Body>({
    queryKey: [url, revision],
    queryFn: ({ signal }) => getJson<Body>(url, signal),
    enabled,
    refetchInterval: ({ state }) => (refresh && state.data !== undefined ? refresh(state.data) : false),
    placeholderData: (last, query) =>
      (keep || query?.queryKey[0] === url ? keepPreviousData(last) : undefined) as never,
  });
}

export function useText(url: string | undefined): UseQueryResult<string> {
  return useQuery({ queryKey: ["text", url], queryFn: url ? ({ signal }) => getText(url, signal) : skipToken });
}

export function refreshRuns({ items }: Page<Pick<Run, "state">>): number {
  return items.some(isActive) ? LIVE_MS : IDLE_MS;
}

export function useCollection(id: string): UseQueryResult<Collection> {
  return useApi(apiUrl(`/collections/${encodeURIComponent(id)}`));
}

/** A run, kept current by its event stream, and by slow polling in case a proxy holds the stream back. */
export function useLiveRun(id: string): UseQueryResult<Run> {
  const client = useQueryClient();
  const url = apiUrl(`/runs/${encodeURIComponent(id)}`);
  const query = useApi<Run>(url, { refresh: (run) => isActive(run) && IDLE_MS });
  const active = query.data !== undefined && isActive(query.data);
  useEffect(() => {
    if (!active) return undefined;
    const events = new EventSource(new URL(`${url}/events`, location.origin));
    events.onmessage = (event) => client.setQueryData([url, undefined], JSON.parse(event.data));
    return () => events.close();
  }, [active, client, url]);
  return query;
}
