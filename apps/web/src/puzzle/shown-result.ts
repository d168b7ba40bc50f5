// Decides which result a puzzle's page shows. The address always comes to name it, so that a link stays true.
import type { BestResult, EntryDetail, Page, PuzzleResult } from "@solveyard/contracts";
import { bestResult, hasSolution, lengthIn } from "@solveyard/solver";
import { useEffect, useEffectEvent } from "react";
import { useKind } from "../api/catalogue.tsx";
import { apiUrl } from "../api/client.ts";
import { IDLE_MS, useApi } from "../api/queries.ts";
import { useBestChoice } from "../collections/best-choice.tsx";
import { useUrlState } from "../lib/url-state.ts";
import type { Reading } from "../ui/states.tsx";

/** Marks an address whose run was filled in as the best. The next puzzle then shows its own best, and not that run's. */
export const VIA_BEST = { via: "best" };

interface Shown {
  /** Its answer is null where there is no result to show. */
  result: Reading<PuzzleResult | null>;
  best?: BestResult;
}

export function useShownResult(collectionId: string, { position, kind }: EntryDetail): Shown {
  const url = useUrlState();
  const path = `/collections/${collectionId}/puzzles/${position}`;
  const runId = url.get("run");
  const repeat = Math.max(Number.parseInt(url.get("repeat"), 10) || 1, 1);
  // A collection may list a board twice, and the best result may be that of the other copy.
  const sourcePosition = url.get("at");
  const info = useKind(kind);
  const best = useApi<BestResult>(apiUrl(`${path}/best`, useBestChoice(info)), { refresh: () => IDLE_MS });
  const ofRun = useApi<Page<PuzzleResult>>(apiUrl(`${path}/results`, { runId, sourcePosition, repeat }), {
    enabled: runId !== "",
    refresh: ({ items }) => items.length === 0 && IDLE_MS,
  });

  const fresh = best.isFetchedAfterMount ? best.data : undefined;
  const name = useEffectEvent(({ runId: run, repeat, sourcePosition: at }: BestResult) =>
    url.set({ run, at: at === position ? null : at, repeat: repeat > 1 ? repeat : null, ...VIA_BEST }),
  );
  useEffect(() => {
    if (runId === "" && fresh?.runId) name(fresh);
  }, [runId, fresh]);

  if (runId === "")
    return {
      best: best.data,
      result: { error: best.error, refetch: best.refetch, data: fresh?.runId === null ? null : undefined },
    };
  // The best duplicate's result serves where the run has none at this position, as when it is a run of another collection.
  const items = ofRun.data?.items;
  const data = items && (items.find((item) => item.position === position) ?? bestResult(items, info.measures) ?? null);
  return { best: best.data, result: { error: ofRun.error, refetch: ofRun.refetch, data } };
}

/** A solution is optimal, whichever run found it, if it is as short as the best known and that is proven. */
export function withProvenOptimum(result: PuzzleResult, best?: BestResult): PuzzleResult {
  const measure = best?.optimal;
  const meets =
    measure && hasSolution(result) && result.optimal === null && lengthIn(result, measure) === lengthIn(best, measure);
  return meets ? { ...result, optimal: measure } : result;
}
