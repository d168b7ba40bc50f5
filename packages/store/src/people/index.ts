// The store's part in sharing a server: users, sign-ins, ownership, the audit trail and the webhook's notices.
export * from "./audit.ts";
export { claimNotice, countNotices, type Notice, noticeEndedRuns, settleNotice, webhookSecret } from "./notices.ts";
export { type Ownable, ownerOf } from "./owners.ts";
export { addSignIn, findSignIn, removeSignIn } from "./sign-ins.ts";
export { addUser, changeRole, findUser, type Holder, hasUsers, listUsers, removeUser, replaceToken } from "./users.ts";
