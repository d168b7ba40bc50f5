// The routes for users, signing in and out, the audit trail and the webhook's state.
import {
  AuditEntry,
  AuditQuery,
  Me,
  NewUser,
  PageQuery,
  pageOf,
  SignInRequest,
  User,
  UserChange,
  UserRequest,
  WebhookStatus,
} from "@solveyard/contracts";
import * as store from "@solveyard/store/people";
import { clearSignIn, setSignIn, signInOf } from "../access/credentials.ts";
import { offerSchemes } from "../access/guard.ts";
import { newToken } from "../access/identities.ts";
import { Denial } from "../http/problems.ts";
import { ById, type Route, route } from "../http/route.ts";
import { describeWebhook } from "../runs/webhook.ts";

const SIGN_IN_ROUTES: Route[] = [
  route({
    method: "get",
    path: "/me",
    summary: "Say who the request is from",
    reply: Me,
    handle: async ({ caller, services }) => ({ ...caller, open: services.token === undefined }),
  }),
  route({
    method: "post",
    path: "/session",
    summary: "Sign a browser in, with a cookie",
    access: "anyone",
    body: SignInRequest,
    reply: Me,
    async handle({ body, services: { identities, token }, request, response }) {
      const holder = await identities.ofToken(body.token, response);
      const signIn = holder && (await identities.signIn(holder));
      if (!signIn) {
        offerSchemes(response, false);
        throw new Denial(401, "the token is wrong, or has been revoked");
      }
      setSignIn(request, response, signIn.secret, signIn.expires);
      return { name: holder.name, role: holder.role, signedIn: true, open: token === undefined };
    },
  }),
  route({
    method: "delete",
    path: "/session",
    summary: "Sign a browser out",
    access: "anyone",
    status: 204,
    async handle({ services, request, response }) {
      const secret = signInOf(request);
      if (secret) await services.identities.signOut(secret);
      clearSignIn(request, response);
    },
  }),
];

const USER_ROUTES: Route[] = [
  route({
    method: "post",
    path: "/users",
    summary: "Add a user",
    access: "admin",
    body: UserRequest,
    status: 201,
    reply: NewUser,
    async handle({ body, services }) {
      const { token, tokenHash } = newToken();
      return { ...(await store.addUser(services.database, body, tokenHash)), token };
    },
  }),
  route({
    method: "get",
    path: "/users",
    summary: "List the users, the oldest first",
    access: "admin",
    query: PageQuery,
    reply: pageOf(User),
    handle: ({ query, services }) => store.listUsers(services.database, query),
  }),
  route({
    method: "patch",
    path: "/users/:id",
    summary: "Change a user's role",
    access: "admin",
    params: ById,
    body: UserChange,
    reply: User,
    async handle({ params, body, services }) {
      const user = await store.changeRole(services.database, params.id, body.role);
      await services.identities.changed();
      return user;
    },
  }),
  route({
    method: "post",
    path: "/users/:id/token",
    summary: "Replace a user's token",
    access: "admin",
    params: ById,
    reply: NewUser,
    async handle({ params, services }) {
      const { token, tokenHash } = newToken();
      const user = await store.replaceToken(services.database, params.id, tokenHash);
      await services.identities.changed();
      return { ...user, token };
    },
  }),
  route({
    method: "delete",
    path: "/users/:id",
    summary: "Revoke a user",
    access: "admin",
    params: ById,
    status: 204,
    async handle({ params, services, noted }) {
      noted.name = (await store.removeUser(services.database, params.id)).name;
      await services.identities.changed();
    },
  }),
];

export const PEOPLE_ROUTES: Route[] = [
  ...SIGN_IN_ROUTES,
  ...USER_ROUTES,
  route({
    method: "get",
    path: "/audit",
    summary: "List who changed what, the newest first",
    access: "admin",
    query: AuditQuery,
    reply: pageOf(AuditEntry),
    handle: ({ query, services }) => store.listAudit(services.database, query),
  }),
  route({
    method: "get",
    path: "/webhook",
    summary: "Get the webhook's secret, and how its deliveries stand",
    access: "admin",
    reply: WebhookStatus,
    handle: ({ services }) => describeWebhook(services),
  }),
];
