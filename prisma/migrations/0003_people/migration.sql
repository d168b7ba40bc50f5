CREATE TABLE "solveyard_users" (
    "id" SERIAL PRIMARY KEY,
    "name" TEXT NOT NULL,
    "role" TEXT NOT NULL CHECK ("role" IN ('admin', 'member', 'viewer')),
    "token_hash" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP
);
CREATE UNIQUE INDEX "solveyard_users_name_key" ON "solveyard_users" ("name");
CREATE UNIQUE INDEX "solveyard_users_token_hash_key" ON "solveyard_users" ("token_hash");

CREATE TABLE "sign_ins" (
    "hash" TEXT PRIMARY KEY,
    "user_id" INTEGER REFERENCES "solveyard_users" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    "expires_at" TIMESTAMPTZ(3) NOT NULL
);

CREATE TABLE "audit_entries" (
    "id" SERIAL PRIMARY KEY,
    "at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "user_name" TEXT,
    "action" TEXT NOT NULL,
    "summary" TEXT NOT NULL,
    "subject" TEXT CHECK ("subject" IN ('run', 'collection', 'experiment', 'user')),
    "subject_id" INTEGER,
    "details" JSON NOT NULL
);
CREATE INDEX "audit_entries_user_name_id_idx" ON "audit_entries" ("user_name", "id");
CREATE INDEX "audit_entries_subject_subject_id_id_idx" ON "audit_entries" ("subject", "subject_id", "id");

CREATE TABLE "webhook" (
    "id" INTEGER PRIMARY KEY CHECK ("id" = 1),
    "secret" TEXT NOT NULL,
    "since" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP
);

CREATE TABLE "notices" (
    "run_id" INTEGER PRIMARY KEY,
    "message_id" TEXT NOT NULL,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "due_at" TIMESTAMPTZ(3),
    "error" TEXT
);
CREATE INDEX "notices_due_at_idx" ON "notices" ("due_at") WHERE "due_at" IS NOT NULL;
