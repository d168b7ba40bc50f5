// The entry of an answers thread, which does one import or one export (see thread.ts).
import { type MessagePort, parentPort } from "node:worker_threads";
import { gradeImport } from "./grade-import.ts";
import { connect, type Host, type Remote, type ThreadJobs } from "./protocol.ts";
import { Passages, rereadUpload, UploadedTexts } from "./reread.ts";

let texts: UploadedTexts;
let passages: Passages;

const jobs: ThreadJobs = {
  importAnswers: (order) => gradeImport(order, host),
  async openTexts(files, withPassage): Promise<void> {
    texts = new UploadedTexts(await rereadUpload(files, { withText: true, withPassage }), files.folder);
  },
  textsOf: (entries) => texts.someOf(entries),
  async openPassages(files, format): Promise<void> {
    passages = new Passages(await rereadUpload(files, { withPassage: true, withText: true }), files.kind, format);
  },
  nextPassages: () => passages.next(),
  printPassages: (results) => passages.print(results),
};

const host: Remote<Host> = connect(parentPort as MessagePort, jobs);
