// The addresses of views.
export type Params = Record<string, string | number | null | undefined>;

/** Adds the parameters that have a value. */
export function withParams(path: string, params: Params): string {
  const search = new URLSearchParams();
  for (const [name, value] of Object.entries(params)) {
    if (value !== null && value !== undefined && value !== "") search.set(name, String(value));
  }
  return search.size > 0 ? `${path}?${search}` : path;
}

export function runPath(id: string, params: Params = {}): string {
  return withParams(`/runs/${id}`, params);
}

export function collectionPath(id: string, params: Params = {}): string {
  return withParams(`/collections/${id}`, params);
}

export function puzzlePath(collectionId: string, position: number, params: Params = {}): string {
  return withParams(`/collections/${collectionId}/puzzles/${position}`, params);
}

export function experimentPath(id: string): string {
  return `/experiments/${id}`;
}

/** Two runs get a verdict, with the older as the base. More get a report. */
export function compareManyPath(runs: readonly { id: string; createdAt: string }[]): string {
  const ids = runs
    .toSorted((a, b) => a.createdAt.localeCompare(b.createdAt) || Number(a.id) - Number(b.id))
    .map((run) => run.id);
  return ids.length > 2 ? withParams("/report", { runs: ids.join() }) : comparePath(ids[0], ids[1]);
}

export function comparePath(base: string, head: string): string {
  return withParams("/compare", { base, head });
}
