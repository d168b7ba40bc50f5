// Users and their roles, signing in, the audit trail and the webhook.
import { z } from "zod";
import { Id, IdInput, PageQuery, Timestamp, text } from "./common.ts";

const LONGEST_NAME = 64;
const LONGEST_TOKEN = 4096;

export const ROLES = ["admin", "member", "viewer"] as const;
export const Role = z.enum(ROLES);
export type Role = z.infer<typeof Role>;

const CallerName = z.string().nullable().describe("Null for SOLVEYARD_TOKEN, and for anybody on a server without one");

/** Whoever sent a request. */
export const Me = z.object({
  name: CallerName,
  role: Role,
  signedIn: z.boolean().describe("The request came with a sign-in's cookie"),
  open: z.boolean().describe("The server has no SOLVEYARD_TOKEN, and so asks nobody for a token"),
});
export type Me = z.infer<typeof Me>;

export const User = z.object({ id: Id, name: z.string(), role: Role, createdAt: Timestamp });
export type User = z.infer<typeof User>;

export const NewUser = User.extend({ token: z.string().describe("Shown only this once") });
export type NewUser = z.infer<typeof NewUser>;

/** Two names that look alike must be one name, so the forms of an accented letter are merged, and nothing is hidden. */
const UserName = text(LONGEST_NAME)
  .trim()
  .normalize()
  .min(1)
  .refine((name) => !/[\p{Cc}\p{Cf}]/u.test(name), "must not hold control or invisible characters");

export const UserRequest = z.strictObject({ name: UserName, role: Role });
export type UserRequest = z.infer<typeof UserRequest>;

export const UserChange = z.strictObject({ role: Role });

export const SignInRequest = z.strictObject({ token: text(LONGEST_TOKEN).trim().min(1) });

export const AuditSubject = z.enum(["run", "collection", "experiment", "user"]);
export type AuditSubject = z.infer<typeof AuditSubject>;

export const AuditEntry = z.object({
  id: Id,
  at: Timestamp,
  user: CallerName,
  action: z.string().describe("The route, such as POST /runs/:id/cancel"),
  summary: z.string().describe("What happened, with the name that its subject had then"),
  subject: AuditSubject.nullable(),
  subjectId: Id.nullable(),
  subjectExists: z.boolean().describe("Whether the subject is still stored, if only in the bin"),
  details: z.record(z.string(), z.unknown()).describe("The request's query and body, and the name of its subject"),
});
export type AuditEntry = z.infer<typeof AuditEntry>;

export const AuditQuery = PageQuery.extend({
  user: UserName.optional(),
  subject: AuditSubject.optional(),
  subjectId: IdInput.optional(),
});
export type AuditQuery = z.output<typeof AuditQuery>;

export const WebhookStatus = z.object({
  configured: z.boolean(),
  host: z.string().nullable().describe("The receiver, without the rest of its address"),
  secret: z.string().nullable().describe("What signs the notices, unless SOLVEYARD_WEBHOOK_SECRET does"),
  waiting: z.int().describe("Notices that are still to be delivered"),
  failed: z.int().describe("Notices that were given up"),
  lastError: z.string().nullable().describe("Why the latest undelivered notice failed"),
});
export type WebhookStatus = z.infer<typeof WebhookStatus>;
