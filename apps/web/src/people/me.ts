// Who is using the dashboard, and what they may do. The server decides; this only hides what it would refuse.
import type { Me } from "@solveyard/contracts";
import { createContext, type ReactNode, use } from "react";
import { apiUrl, getJson, isUnauthorised } from "../api/client.ts";

/** Its answer is null while nobody is signed in. */
export const ME_QUERY = {
  queryKey: ["me"],
  queryFn: (): Promise<Me | null> =>
    getJson<Me>(apiUrl("/me")).catch((error) => (isUnauthorised(error) ? null : Promise.reject(error))),
};

export const MeContext = createContext<Me | null>(null);

/** To start new work, to do everything, or to change something that has an owner. */
type Right = "submit" | "administer" | { owner: string | null };

export function useMay(right: Right): boolean {
  const me = use(MeContext);
  if (me?.role !== "member") return me?.role === "admin";
  return typeof right === "string" ? right === "submit" : right.owner === me.name;
}

/** Shows its content only to a user who has the right. */
export function May({ right, children }: { right: Right; children: ReactNode }): ReactNode {
  return useMay(right) && children;
}
