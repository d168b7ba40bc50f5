// A finding is a result's data as it leaves the runner, with the log and the proof that may be attached to it.
import { randomUUID } from "node:crypto";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { cleanText, type Environment, MEGABYTE, type ResultData, resultData, wholeSetting } from "@solveyard/contracts";
import { describeMachine } from "./machine.ts";
import type { Assignment, Outcome, ProofPlace } from "./protocol.ts";
import { solverVersionOf } from "./versions.ts";

const LONGEST_MESSAGE = 2000;
const DEFAULT_MAX_PROOF_MB = 2048;
const UNPROVEN = "an external solver says that this is unsolvable; Solveyard did not prove it";

export type Finding = ResultData & Pick<Outcome, "log" | "proofPath">;

let machine: string | undefined;

/** Says who found this, and where. Without a `solverVersion`, no solver process lived to report one. */
export function sign(
  fields: Pick<Finding, "status"> & Partial<Finding>,
  { kind, settings, external }: Assignment,
  solverVersion = external?.version ?? solverVersionOf(kind),
): Finding {
  const finding = resultData(fields);
  machine ??= describeMachine();
  finding.wallMs = Math.round(finding.wallMs * 1000) / 1000;
  finding.cpuMs = Math.round(finding.cpuMs * 1000) / 1000;
  finding.message &&= cleanText(finding.message, LONGEST_MESSAGE);
  finding.solverVersion ??= solverVersion;
  finding.machine = machine;
  if (settings.race > 1) finding.seed = settings.seed;
  if (external && finding.status === "unsolvable" && !finding.proofChecked) finding.warning = UNPROVEN;
  return finding;
}

/** Names a temporary folder, which the first proof makes. The caller removes it. */
export function newProofPlace(environment: Environment): ProofPlace {
  const maxBytes = wholeSetting(environment, "SOLVEYARD_MAX_PROOF_MB", DEFAULT_MAX_PROOF_MB) * MEGABYTE;
  return { folder: join(tmpdir(), `solveyard-proofs-${randomUUID()}`), maxBytes };
}

export async function removeProofs(findings: readonly Finding[]): Promise<void> {
  for (const { proofPath } of findings) if (proofPath) await rm(proofPath, { force: true });
}
