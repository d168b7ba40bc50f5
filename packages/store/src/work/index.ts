// The store's side of getting runs solved: sharing the workers, leases, commits, repair and attachments.
export { type AttachmentContent, dropUnlinked, openAttachment, uploadAttachments, WHOLE_RUN } from "./attachments.ts";
export { type Commit, commitSlice } from "./commit.ts";
export { keepResult } from "./kept.ts";
export { claimSlice, type Lease, listTasks, loadTasks, renewLeases, type StoredTask } from "./leases.ts";
export { setPaused } from "./pause.ts";
export { countLoss, expireLeases, reissueJob, reshare, takeJobsToCheck } from "./repair.ts";
export { answerLookup, claimLookups, type LookupAnswer, lookUpRevisions } from "./revision-lookups.ts";
export { listSearches } from "./searches.ts";
export { chargeRun, forgetEndedWork, listRunsShortOfMemory, pinCommit } from "./usage.ts";
export {
  declareSolvers,
  forgetLostWorkers,
  forgetWorker,
  listDeclaredSolvers,
  listWorkers,
  recordHeartbeat,
  type WorkerIdentity,
} from "./workers.ts";
