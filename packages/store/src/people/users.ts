// The users of a server. Only the digests of their tokens reach the store.
import {
  type Caller,
  type Page,
  type PageQuery,
  Refusal,
  Role,
  type User,
  type UserRequest,
} from "@solveyard/contracts";
import type { Database } from "../database/database.ts";
import { IntKey, readCursor, toPage } from "../database/paging.ts";
import type { User as UserRow } from "../generated/client.ts";

/** Whoever holds a token or a sign-in. */
export interface Holder extends Caller {
  /** Null for SOLVEYARD_TOKEN. */
  tokenHash: string | null;
}

export function toHolder({ tokenHash, name, role }: UserRow): Holder {
  return { tokenHash, name, role: Role.parse(role) };
}

function toUser({ id, name, role, createdAt }: UserRow): User {
  return { id: String(id), name, role: Role.parse(role), createdAt: createdAt.toISOString() };
}

function noSuchUser(): Refusal {
  return new Refusal("not-found", "there is no such user");
}

function theOne([row]: UserRow[]): User {
  if (!row) throw noSuchUser();
  return toUser(row);
}

export async function addUser({ prisma }: Database, user: UserRequest, tokenHash: string): Promise<User> {
  const [row] = await prisma.user.createManyAndReturn({ data: { ...user, tokenHash }, skipDuplicates: true });
  if (!row) throw new Refusal("conflict", `there is a user named ${user.name} already`);
  return toUser(row);
}

/** The oldest first. */
export async function listUsers({ prisma }: Database, query: PageQuery): Promise<Page<User>> {
  const where = { id: { gt: readCursor(query.cursor, IntKey) ?? 0 } };
  const found = await prisma.user.findMany({ where, orderBy: { id: "asc" }, take: query.limit + 1 });
  return toPage(found, query.limit, (row) => row.id, toUser);
}

export async function hasUsers({ prisma }: Database): Promise<boolean> {
  return (await prisma.user.findFirst({ select: { id: true } })) !== null;
}

export async function findUser({ prisma }: Database, tokenHash: string): Promise<Holder | undefined> {
  const row = await prisma.user.findUnique({ where: { tokenHash } });
  return row ? toHolder(row) : undefined;
}

export async function changeRole({ prisma }: Database, id: number, role: Role): Promise<User> {
  return theOne(await prisma.user.updateManyAndReturn({ where: { id }, data: { role } }));
}

/** The old token's sign-ins end with it, but for that of the browser which asks, and which is given the new token. */
export function replaceToken(database: Database, id: number, tokenHash: string, keptSignIn?: string): Promise<User> {
  return database.transaction(async (prisma) => {
    const user = theOne(await prisma.user.updateManyAndReturn({ where: { id }, data: { tokenHash } }));
    await prisma.signIn.deleteMany({ where: { userId: id, hash: { not: keptSignIn } } });
    return user;
  });
}

/** The user's sign-ins go too. What they own keeps their name. */
export async function removeUser({ prisma }: Database, id: number): Promise<User> {
  const user = theOne(await prisma.user.findMany({ where: { id } }));
  await prisma.user.deleteMany({ where: { id } });
  return user;
}
