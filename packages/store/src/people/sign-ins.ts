// Browsers that are signed in. A sign-in is a row, so that ending it takes effect on every API process.
import { sql } from "../database/bulk.ts";
import type { Database } from "../database/database.ts";
import { type Holder, toHolder } from "./users.ts";

/**
 * Gives false if the holder's token has been revoked meanwhile. The lock on the user keeps a sign-in from slipping in
 * while the token is being replaced. Sign-ins that have expired are cleared away here.
 */
export async function addSignIn(database: Database, hash: string, holder: Holder, expiresAt: Date): Promise<boolean> {
  await database.prisma.signIn.deleteMany({ where: { expiresAt: { lt: new Date() } } });
  const user =
    holder.tokenHash === null
      ? sql`SELECT NULL::int AS id`
      : sql`SELECT id FROM solveyard_users WHERE token_hash = ${holder.tokenHash} FOR SHARE`;
  const added = await database.bulk.run(sql`
    INSERT INTO sign_ins (hash, user_id, expires_at) SELECT ${hash}, id, ${expiresAt} FROM (${user}) holder`);
  return added > 0;
}

export async function findSignIn({ prisma }: Database, hash: string): Promise<Holder | undefined> {
  const row = await prisma.signIn.findUnique({
    where: { hash, expiresAt: { gt: new Date() } },
    include: { user: true },
  });
  if (row?.userId === null) return { tokenHash: null, name: null, role: "admin" };
  // Prisma reads the user with a second query, and they may have been revoked in between.
  return row?.user ? toHolder(row.user) : undefined;
}

export async function removeSignIn({ prisma }: Database, hash: string): Promise<void> {
  await prisma.signIn.deleteMany({ where: { hash } });
}
