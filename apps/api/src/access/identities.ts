// Finds out who holds a token or a sign-in, and breaks off their open responses when they lose it.
import { createHmac, hash, randomBytes, timingSafeEqual } from "node:crypto";
import type { NewUser } from "@solveyard/contracts";
import type { Database } from "@solveyard/store";
import { addSignIn, findSignIn, findUser, type Holder, removeSignIn, replaceToken } from "@solveyard/store/people";
import type { Response } from "express";
import { LRUCache } from "lru-cache";
import { Guesses } from "./guesses.ts";

const SECRET_BYTES = 32;
const SIGN_IN_MS = 30 * 86_400_000;

/** Marks users' tokens, for scanners of leaked secrets, and so that no other token costs a query. */
const TOKEN_PREFIX = "solveyard_";

/** How long a look-up is reused, and so how long other API processes may honour a token that has been revoked. */
export const RECHECK_MS = 1000;
const REMEMBERED_LOOK_UPS = 1000;

/** The holder of SOLVEYARD_TOKEN, and anybody on a server without one. */
const OPERATOR: Holder = { tokenHash: null, name: null, role: "admin" };

/** Gives the present holder of one token or sign-in. */
type LookUp = () => Promise<Holder | undefined>;

function newSecret(): string {
  return randomBytes(SECRET_BYTES).toString("base64url");
}

export function newToken(): { token: string; tokenHash: string } {
  const token = TOKEN_PREFIX + newSecret();
  return { token, tokenHash: hash("sha256", token) };
}

export class Identities {
  private readonly recent = new LRUCache<string, ReturnType<LookUp>>({ max: REMEMBERED_LOOK_UPS, ttl: RECHECK_MS });
  private readonly watched = new Map<Response, LookUp>();
  private readonly guesses = new Guesses();
  private readonly serverDigest: Buffer | undefined;

  constructor(
    private readonly database: Database,
    private readonly serverToken: string | undefined,
  ) {
    this.serverDigest = serverToken === undefined ? undefined : hash("sha256", serverToken, "buffer");
  }

  /** Who a request without credentials is from. */
  get stranger(): Holder | undefined {
    return this.serverToken === undefined ? OPERATOR : undefined;
  }

  async ofToken(token: string, response: Response): Promise<Holder | undefined> {
    const digest = hash("sha256", token, "buffer");
    if (token.startsWith(TOKEN_PREFIX)) {
      // A user's token is too long to guess, so a right one is never slowed.
      const user = await this.lookUp(digest.toString("hex"), findUser, response);
      if (user || !this.serverDigest) return user;
    }
    if (!this.serverDigest) return OPERATOR;
    // Digests have one length, so the time taken shows nothing of the token.
    const isRight = timingSafeEqual(digest, this.serverDigest);
    return (await this.guesses.judge(response.req.ip ?? "", isRight)) ? OPERATOR : undefined;
  }

  ofSignIn(secret: string, response: Response): Promise<Holder | undefined> {
    return this.lookUp(this.digestOfSignIn(secret), findSignIn, response);
  }

  /** Gives the cookie's value, unless the token has just been revoked. */
  async signIn(holder: Holder): Promise<{ secret: string; expires: Date } | undefined> {
    const [secret, expires] = [newSecret(), new Date(Date.now() + SIGN_IN_MS)];
    const added = await addSignIn(this.database, this.digestOfSignIn(secret), holder, expires);
    return added ? { secret, expires } : undefined;
  }

  async signOut(secret: string): Promise<void> {
    await removeSignIn(this.database, this.digestOfSignIn(secret));
    await this.changed();
  }

  /** `secret` is the sign-in of the browser that asks, which stays signed in. */
  async replaceToken(userId: number, secret: string | undefined): Promise<NewUser> {
    const { token, tokenHash } = newToken();
    const user = await replaceToken(this.database, userId, tokenHash, secret && this.digestOfSignIn(secret));
    await this.changed();
    return { ...user, token };
  }

  /** Call after a change to users or sign-ins, so that it holds at once in this process. */
  changed(): Promise<void> {
    this.recent.clear();
    return this.endRevokedResponses();
  }

  /** Breaking the connection ends an event stream, and keeps part of a download from passing for the whole. */
  async endRevokedResponses(): Promise<void> {
    for (const [response, lookUp] of [...this.watched]) {
      if (!(await lookUp()) && response.headersSent && !response.writableEnded) response.destroy();
    }
  }

  /** It is keyed with SOLVEYARD_TOKEN, so that a change of that token ends every sign-in. */
  private digestOfSignIn(secret: string): string {
    return createHmac("sha256", this.serverToken ?? "")
      .update(secret)
      .digest("base64url");
  }

  /** Gives the holder, and keeps checking on them for as long as the response is open. */
  private async lookUp(digest: string, find: typeof findUser, response: Response): Promise<Holder | undefined> {
    const lookUp: LookUp = () => {
      const known = this.recent.get(digest);
      if (known) return known;
      const finding = find(this.database, digest);
      this.recent.set(digest, finding);
      finding.catch(() => this.recent.delete(digest));
      return finding;
    };
    const holder = await lookUp();
    if (holder && !response.closed) {
      this.watched.set(response, lookUp);
      response.once("close", () => this.watched.delete(response));
    }
    return holder;
  }
}
