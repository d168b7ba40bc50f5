// Browsers that are signed in. A sign-in is a row, so that ending it takes effect on every API process.
import type { Database } from "../database.ts";
import { type Holder, toHolder } from "./users.ts";

/** Clears away those that have expired, too. */
export async function addSignIn({ prisma }: Database, hash: string, holder: Holder, expiresAt: Date): Promise<void> {
  await prisma.signIn.deleteMany({ where: { expiresAt: { lt: new Date() } } });
  await prisma.signIn.create({ data: { hash, userId: holder.id, expiresAt } });
}

export async function findSignIn({ prisma }: Database, hash: string): Promise<Holder | undefined> {
  const row = await prisma.signIn.findUnique({
    where: { hash, expiresAt: { gt: new Date() } },
    include: { user: true },
  });
  if (row?.userId === null) return { id: null, name: null, role: "admin" };
  // Prisma reads the user with a second query, and they may have been revoked in between.
  return row?.user ? toHolder(row.user) : undefined;
}

export async function removeSignIn({ prisma }: Database, hash: string): Promise<void> {
  await prisma.signIn.deleteMany({ where: { hash } });
}
