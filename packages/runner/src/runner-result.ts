// A result's data as it leaves the runner, with the log and the proof that may be attached to it.
import { randomUUID } from "node:crypto";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { cleanText, type Environment, MEGABYTE, type ResultData, resultData, wholeSetting } from "@solveyard/contracts";
import { temporaryPrefix } from "@solveyard/intake";
import type { Registry } from "@solveyard/solver";
import { describeMachine } from "./machine.ts";
import type { Assignment, ProcessResult, ProofPlace } from "./protocol.ts";
import { solverVersionOf } from "./versions.ts";

const LONGEST_MESSAGE = 2000;
const LONGEST_REJECTED_ANSWER = 1_000_000;
const DEFAULT_MAX_PROOF_MB = 2048;
const UNPROVEN = "an external solver says that this is unsolvable; Solveyard did not prove it";

export type RunnerResult = ResultData & Pick<ProcessResult, "log" | "proofPath">;

let machine: string | undefined;

/** Fills in the missing fields, the solver's version and the machine. Without a `solverVersion`, no solver process lived to report one. */
export function completeResult(
  registry: Registry,
  fields: Pick<RunnerResult, "status"> & Partial<RunnerResult>,
  { kind, settings, external }: Assignment,
  solverVersion = external?.version ?? solverVersionOf(registry, kind),
): RunnerResult {
  const result = resultData(fields);
  machine ??= describeMachine();
  result.wallMs = Math.round(result.wallMs * 1000) / 1000;
  result.cpuMs = Math.round(result.cpuMs * 1000) / 1000;
  result.message &&= cleanText(result.message, LONGEST_MESSAGE);
  if (result.reason !== null) result.solution &&= cleanText(result.solution, LONGEST_REJECTED_ANSWER);
  result.solverVersion ??= solverVersion;
  result.machine = machine;
  if (settings.race > 1) result.seed = settings.seed;
  if (result.evidence === "claimed") result.warning = result.warning ? `${result.warning}; ${UNPROVEN}` : UNPROVEN;
  return result;
}

/** Names a temporary folder, which the first proof makes. The caller removes it. */
export function newProofPlace(environment: Environment): ProofPlace {
  const maxBytes = wholeSetting(environment, "SOLVEYARD_MAX_PROOF_MB", DEFAULT_MAX_PROOF_MB) * MEGABYTE;
  return { folder: temporaryPrefix(tmpdir(), "proofs") + randomUUID(), maxBytes };
}

export async function removeProofs(results: readonly RunnerResult[]): Promise<void> {
  for (const { proofPath } of results) if (proofPath) await rm(proofPath, { force: true });
}
