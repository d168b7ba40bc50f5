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

/** Compares the oldest of the runs with the next, and adds the others to the cactus plot. */
export function compareManyPath(runs: readonly { id: string; createdAt: string }[]): string {
  const [base, head, ...others] = runs.toSorted((a, b) => a.createdAt.localeCompare(b.createdAt)).map((run) => run.id);
  return withParams("/compare", { base, head, with: others.join(",") });
}

export function comparePath(base: string, head: string): string {
  return withParams("/compare", { base, head });
}
