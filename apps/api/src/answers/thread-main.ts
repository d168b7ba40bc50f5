// The entry of an answers thread, which does one import or one export (see thread.ts).
import { type MessagePort, parentPort } from "node:worker_threads";
import { type Piece, resultFormat } from "@solveyard/export";
import { exportStored, type StoredResults } from "@solveyard/export/stored";
import { kindNamed, reopenCollection } from "@solveyard/intake";
import { gradeImport } from "./grade-import.ts";
import { connect, type Host, type Remote, readOptionsOf, type ThreadJobs } from "./protocol.ts";

let pieces: AsyncGenerator<Piece>;

const jobs: ThreadJobs = {
  importAnswers: (order) => gradeImport(order, host),
  async openExport(files, order): Promise<void> {
    const kind = kindNamed(files.kind);
    const format = resultFormat(kind, order.format, order);
    const entries = await reopenCollection(files.sources, { ...readOptionsOf(files), ...format.reading });
    pieces = exportStored(format, host, { kind, entries, folder: files.folder, isWhole: order.isWhole });
  },
  nextPiece: async () => (await pieces.next()).value ?? null,
};

const host: Remote<Host & StoredResults> = connect(parentPort as MessagePort, jobs);
