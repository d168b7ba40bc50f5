// What the server can solve. Nearly every view needs it, so it is read once, before any of them is drawn.
import type { Page, SolverInfo } from "@solveyard/contracts";
import { createContext, type ReactNode, use } from "react";
import { Loaded } from "../ui/states.tsx";
import { apiUrl } from "./client.ts";
import { useApi } from "./queries.ts";

/** Workers come and go with their own solvers. */
const SOLVERS_MS = 15_000;

const Solvers = createContext<SolverInfo[]>([]);

export function Catalogue({ children }: { children: ReactNode }): ReactNode {
  const solvers = useApi<Page<SolverInfo>>(apiUrl("/solvers"), { refresh: () => SOLVERS_MS });
  return (
    <Loaded query={solvers} title="Solveyard">
      {({ items }) => <Solvers value={items}>{children}</Solvers>}
    </Loaded>
  );
}

export function useSolvers(): SolverInfo[] {
  return use(Solvers);
}
