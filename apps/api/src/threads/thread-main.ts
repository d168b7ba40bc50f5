// The entry of a thread, which serves one upload, import or export, or else grades one request after another.
import type { MessagePort } from "node:worker_threads";
import { BUILT_IN } from "@solveyard/built-in-kinds";
import { Refusal } from "@solveyard/contracts";
import { type Piece, resultFormat } from "@solveyard/export";
import { exportStored, type StoredResults } from "@solveyard/export/stored";
import { kindNamed, reopenCollection } from "@solveyard/intake";
import { loadKinds } from "@solveyard/intake/plug-ins";
import type { Registry } from "@solveyard/solver";
import { gradeImport } from "../answers/grade-import.ts";
import { gradeRequest } from "../answers/grade-request.ts";
import { type Host, readOptionsOf, type ThreadJobs } from "../answers/protocol.ts";
import type { IngestHost } from "../ingest/protocol.ts";
import { readUpload } from "../ingest/steps.ts";
import type { GradeOutcome, GradeTask } from "./graders.ts";
import { connect, type Remote } from "./rpc.ts";

let registry: Registry;
let host: Remote<IngestHost & Host & StoredResults>;
let pieces: AsyncGenerator<Piece>;

const jobs: ThreadJobs = {
  readUpload: (order) => readUpload(registry, order, host),
  importAnswers: (order) => gradeImport(registry, order, host),
  async openExport(files, order): Promise<void> {
    const kind = kindNamed(registry, files.kind);
    const format = resultFormat(kind, order.format, order);
    const entries = await reopenCollection(files.sources, { ...readOptionsOf(registry, files), ...format.reading });
    pieces = exportStored(format, host, { kind, entries, folder: files.folder, isWhole: order.isWhole });
  },
  nextPiece: async () => (await pieces.next()).value ?? null,
};

/**
 * The pool's one task. It answers calls until the pool ends the thread.
 * @public
 */
export default async function serve({ port, kindFiles }: { port: MessagePort; kindFiles: string[] }): Promise<never> {
  registry = await loadKinds(BUILT_IN, kindFiles);
  host = connect(port, jobs);
  return new Promise(() => {});
}

/**
 * The task of the threads that grade.
 * @public
 */
export async function grade({ order, kindFiles }: GradeTask): Promise<GradeOutcome> {
  registry ??= await loadKinds(BUILT_IN, kindFiles);
  try {
    await gradeRequest(registry, order);
    return null;
  } catch (error) {
    if (error instanceof Refusal) return { reason: error.reason, message: error.message };
    throw error;
  }
}
