// What the server can solve. Nearly every view needs it, so it is read before any of them is drawn.
import type { KindInfo, Page, Run, SolverInfo } from "@solveyard/contracts";
import { createContext, type ReactNode, use } from "react";
import { both, Loaded } from "../ui/states.tsx";
import { apiUrl } from "./client.ts";
import { useApi } from "./queries.ts";

/** Workers come and go with their own solvers. */
const SOLVERS_MS = 15_000;

const Kinds = createContext<KindInfo[]>([]);
const Solvers = createContext<SolverInfo[]>([]);

export function Catalogue({ children }: { children: ReactNode }): ReactNode {
  const kinds = useApi<Page<KindInfo>>(apiUrl("/kinds"));
  const solvers = useApi<Page<SolverInfo>>(apiUrl("/solvers"), { refresh: () => SOLVERS_MS });
  return (
    <Loaded query={both(kinds, solvers)}>
      {([allKinds, allSolvers]) => (
        <Kinds value={allKinds.items}>
          <Solvers value={allSolvers.items}>{children}</Solvers>
        </Kinds>
      )}
    </Loaded>
  );
}

export function useKinds(): KindInfo[] {
  return use(Kinds);
}

/** A kind that the server no longer lists still has a name to show. */
export function useKind(name: string): KindInfo {
  const unlisted = { name, label: name, notations: [], measures: [], ruleOptions: [], exportFormats: [] };
  return useKinds().find((kind) => kind.name === name) ?? unlisted;
}

export function KindLabel({ kind }: { kind: string }): ReactNode {
  return useKind(kind).label;
}

/** The solvers of one kind. */
export function useSolvers(kind: string): SolverInfo[] {
  return use(Solvers).filter((solver) => solver.kind === kind);
}

/** The solver of a run, unless the run was imported or no worker declares the solver any more. */
export function useSolverOf(run: Pick<Run, "kind" | "solver" | "origin">): SolverInfo | undefined {
  return useSolvers(run.kind).find(({ name }) => run.origin === "solved" && name === run.solver);
}
