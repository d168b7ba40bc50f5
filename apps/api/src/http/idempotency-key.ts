import { text } from "@solveyard/contracts";
import type { Request } from "express";
import { validated } from "./faults.ts";

const Key = text(255).min(1).optional();

export function idempotencyKeyOf(request: Request): string | null {
  return validated(Key, request.get("Idempotency-Key"), "Idempotency-Key") ?? null;
}
