// The commands that manage a server's users, and show its audit trail and its webhook.
import {
  type AuditEntry,
  AuditSubject,
  type Me,
  type NewUser,
  Refusal,
  ROLES,
  type Role,
  type User,
  type WebhookStatus,
} from "@solveyard/contracts";
import { Argument, type Command, Option } from "commander";
import { Client, type ClientFlags, path } from "../client.ts";
import { jsonFlag, urlFlag, wholeNumber } from "../flags.ts";
import { note, plain, printJson, printLine, table } from "../terminal.ts";
import { number } from "../words.ts";

const DEFAULT_AUDIT_ENTRIES = 50;

/** How the trail and `whoami` name the holder of the server's own token, who is no user. */
const OPERATOR = "(operator)";

interface AuditFlags extends ClientFlags {
  user?: string;
  subject?: AuditSubject;
  id?: string;
  limit: number;
}

async function listUsers(flags: ClientFlags): Promise<void> {
  const rows = [["ID", "ROLE", "ADDED", "NAME"]];
  for await (const user of new Client(flags.url).list<User>("/users")) {
    if (flags.json) await printJson(user);
    else rows.push([user.id, user.role, user.createdAt.slice(0, "yyyy-mm-dd".length), user.name]);
  }
  if (!flags.json) await printLine(table(rows));
}

/** Sends a request to the route of the user with this name. */
async function sendFor<Reply>(
  name: string,
  flags: ClientFlags,
  method: string,
  more = "",
  body?: object,
): Promise<Reply> {
  const client = new Client(flags.url);
  for await (const user of client.list<User>("/users")) {
    if (user.name === name.trim().normalize()) return client.send(method, path`/users/${user.id}` + more, { body });
  }
  throw new Refusal("not-found", `there is no user named ${name}: \`solveyard users\` lists them`);
}

/** The token alone goes to standard output, so that a script can take it. */
async function showToken(user: NewUser, flags: ClientFlags): Promise<void> {
  if (flags.json) return printJson(user);
  note(`The token of ${user.name} (${user.role}) is shown only this once:`);
  await printLine(user.token);
}

async function addUser(name: string, flags: ClientFlags & { role: Role }): Promise<void> {
  await showToken(await new Client(flags.url).send("POST", "/users", { body: { name, role: flags.role } }), flags);
}

async function replaceToken(name: string, flags: ClientFlags): Promise<void> {
  await showToken(await sendFor(name, flags, "POST", "/token"), flags);
}

async function changeRole(name: string, role: Role, flags: ClientFlags): Promise<void> {
  const user = await sendFor<User>(name, flags, "PATCH", "", { role });
  if (flags.json) await printJson(user);
  else note(`${user.name} has the role ${user.role}.`);
}

async function revokeUser(name: string, flags: ClientFlags): Promise<void> {
  await sendFor(name, flags, "DELETE");
  note(`Revoked ${name}. Their runs and collections stay.`);
}

async function showCaller(flags: ClientFlags): Promise<void> {
  const me = await new Client(flags.url).get<Me>("/me");
  await (flags.json ? printJson(me) : printLine(plain(`${me.name ?? OPERATOR}, ${me.role}`)));
}

function auditRow({ at, user, summary, action }: AuditEntry): string[] {
  return [at, user ?? OPERATOR, action, summary];
}

async function listAudit({ url, json, user, subject, id, limit }: AuditFlags): Promise<void> {
  const rows = [["WHEN", "WHO", "ACTION", "WHAT HAPPENED"]];
  let shown = 0;
  for await (const entry of new Client(url).list<AuditEntry>("/audit", { user, subject, subjectId: id, limit })) {
    if (json) await printJson(entry);
    else rows.push(auditRow(entry));
    if (++shown === limit) break;
  }
  if (!json) await printLine(table(rows));
}

async function showWebhook(flags: ClientFlags): Promise<void> {
  const status = await new Client(flags.url).get<WebhookStatus>("/webhook");
  if (flags.json) return printJson(status);
  if (!status.host) return printLine("The server has no webhook: start it with SOLVEYARD_WEBHOOK_URL.");
  const rows = [
    ["Receiver", status.host],
    ["Secret", status.secret ?? "the server's SOLVEYARD_WEBHOOK_SECRET"],
    ["Waiting", number(status.waiting)],
    ["Given up", number(status.failed)],
    ["Last error", status.lastError ?? "none"],
  ];
  await printLine(table(rows));
}

export function addPeopleCommands(program: Command): void {
  const add = (parent: Command, name: string, description: string, isDefault = false): Command =>
    parent.command(name, { isDefault }).description(description).addOption(urlFlag()).addOption(jsonFlag());
  const users = program.command("users").description("list, add and revoke the server's users");
  add(users, "list", "list the users", true).action(listUsers);
  add(users, "add <name>", "add a user, and print their token")
    .addOption(new Option("--role <role>", "what they may do").choices(ROLES).default("member"))
    .action(addUser);
  add(users, "role <name>", "change a user's role")
    .addArgument(new Argument("<role>").choices(ROLES))
    .action(changeRole);
  add(users, "token <name>", "replace a user's token, and print the new one").action(replaceToken);
  add(users, "revoke <name>", "remove a user, and end their sign-ins").action(revokeUser);
  add(program, "whoami", "say who the server takes you for").action(showCaller);
  add(program, "audit", "list who changed what, the newest first")
    .option("--user <name>", "only this user's changes")
    .addOption(new Option("--subject <what>", "only changes to these").choices(AuditSubject.options))
    .option("--id <id>", "only changes to the subject with this id")
    .option("--limit <n>", "how many to list", wholeNumber(1), DEFAULT_AUDIT_ENTRIES)
    .action(listAudit);
  add(program, "webhook", "show the webhook's secret, and how its deliveries stand").action(showWebhook);
}
