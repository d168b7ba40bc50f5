// The entry of an answers thread, which does one import or one export (see thread.ts).
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { BUILT_IN } from "@solveyard/built-in-kinds";
import { type Piece, resultFormat } from "@solveyard/export";
import { exportStored, type StoredResults } from "@solveyard/export/stored";
import { kindNamed, reopenCollection } from "@solveyard/intake";
import { loadKinds } from "@solveyard/intake/plug-ins";
import { gradeImport } from "./grade-import.ts";
import { connect, type Host, type Remote, readOptionsOf, type ThreadJobs } from "./protocol.ts";

const registry = await loadKinds(BUILT_IN, workerData);
let pieces: AsyncGenerator<Piece>;

const jobs: ThreadJobs = {
  importAnswers: (order) => gradeImport(registry, order, host),
  async openExport(files, order): Promise<void> {
    const kind = kindNamed(registry, files.kind);
    const format = resultFormat(kind, order.format, order);
    const entries = await reopenCollection(files.sources, { ...readOptionsOf(registry, files), ...format.reading });
    pieces = exportStored(format, host, { kind, entries, folder: files.folder, isWhole: order.isWhole });
  },
  nextPiece: async () => (await pieces.next()).value ?? null,
};

const host: Remote<Host & StoredResults> = connect(parentPort as MessagePort, jobs);
