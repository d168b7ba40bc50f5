// The routes for users, signing in and out, the audit trail and the webhook's state.
import {
  AuditEntry,
  AuditQuery,
  type Caller,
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
import { clearSignIn, passwordOf, setSignIn, signInOf } from "../access/credentials.ts";
import { offerSchemes } from "../access/guard.ts";
import { newToken } from "../access/identities.ts";
import { Denial } from "../http/problems.ts";
import { ById, type Call, type Route, route } from "../http/route.ts";
import { describeWebhook } from "../runs/webhook.ts";

async function signBrowserIn(call: Call<unknown, unknown, unknown>, token: string): Promise<Caller> {
  const {
    services: { identities },
    request,
    response,
  } = call;
  const holder = await identities.ofToken(token, response);
  const signIn = holder && (await identities.signIn(holder));
  if (!signIn) {
    offerSchemes(response, false);
    throw new Denial(401, "the token is wrong, or has been revoked");
  }
  setSignIn(request, response, signIn.secret, signIn.expires);
  return holder;
}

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
    storesNothing: true,
    body: SignInRequest,
    reply: Me,
    async handle(call) {
      const { name, role } = await signBrowserIn(call, call.body.token);
      return { name, role, signedIn: true, open: call.services.token === undefined };
    },
  }),
  route({
    method: "delete",
    path: "/session",
    summary: "Sign a browser out",
    access: "anyone",
    storesNothing: true,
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
    deed: ({ reply }) => `Added the ${reply.role} ${reply.name}`,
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
    deed: ({ reply }) => `Gave ${reply.name} the role ${reply.role}`,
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
    deed: ({ reply }) => `Replaced the token of ${reply.name}`,
    async handle(call) {
      const { params, caller, request, services } = call;
      const user = await services.identities.replaceToken(params.id, caller.signedIn ? signInOf(request) : undefined);
      // A browser that was given the old token as a password would go on sending it, and lose the page with the new one.
      if (user.name === caller.name && !caller.signedIn && passwordOf(request)) await signBrowserIn(call, user.token);
      return user;
    },
  }),
  route({
    method: "delete",
    path: "/users/:id",
    summary: "Revoke a user",
    access: "admin",
    params: ById,
    status: 204,
    deed: ({ before }) => `Revoked ${before.name}`,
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
