import { Refusal } from "@solveyard/contracts";

/** What makes a request the same as an earlier one of its owner's. Two owners may use one key. */
export type RequestIdentity = OwnedIdentity | { idempotencyKey: null; requestDigest: string };

export interface OwnedIdentity {
  owner: string | null;
  idempotencyKey: string | null;
  requestDigest: string;
}

/** Passes on what an earlier request with the same key made, if it was the same request. */
export function madeBySameRequest<Row extends { requestDigest: string | null }>(
  row: Row | null,
  identity: RequestIdentity,
): Row | null {
  if (row === null || row.requestDigest === identity.requestDigest) return row;
  throw new Refusal("conflict", "this Idempotency-Key was used for a different request");
}
