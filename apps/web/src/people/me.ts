// Who is using the dashboard, and what they may do. The server decides; this only hides what it would refuse.
import type { Me } from "@solveyard/contracts";
import { queryOptions } from "@tanstack/react-query";
import { createContext, type ReactNode, use } from "react";
import { apiUrl, getJson, isUnauthorised, problemOf } from "../api/client.ts";
import { IDLE_MS } from "../api/queries.ts";

/** `ended` says why a sign-in that the browser had is over. */
type Standing = { me: Me; ended?: undefined } | { me: null; ended: string | undefined };

async function askWhoIAm(): Promise<Standing> {
  try {
    return { me: await getJson<Me>(apiUrl("/me")) };
  } catch (error) {
    if (!isUnauthorised(error)) throw error;
    return { me: null, ended: problemOf(error).signInEnded ? (error as Error).message : undefined };
  }
}

/** An admin may revoke a user or change their role at any time, so a user's page keeps asking. */
export const ME_QUERY = queryOptions({
  queryKey: ["me"],
  queryFn: askWhoIAm,
  refetchInterval: ({ state }) => (state.data?.me?.name ? IDLE_MS : false),
});

export const RIGHTS: Record<Me["role"], string> = {
  viewer: "reads everything",
  member: "reads, submits, and changes what they own",
  admin: "does everything",
};

export const MeContext = createContext<Me | null>(null);

/** To start new work, to do everything, or to change something that has an owner. */
type Right = "submit" | "administer" | { owner: string | null };

export function may(me: Me | null, right: Right): boolean {
  if (me?.role !== "member") return me?.role === "admin";
  return typeof right === "string" ? right === "submit" : right.owner === me.name;
}

export function useMay(right: Right): boolean {
  return may(use(MeContext), right);
}

/** Shows its content only to a user who has the right. */
export function May({ right, children }: { right: Right; children: ReactNode }): ReactNode {
  return useMay(right) && children;
}
