-- An Idempotency-Key is its owner's, so two owners may use the same one. No user's name is empty.
DROP INDEX "collections_idempotency_key_key";
CREATE UNIQUE INDEX "collections_idempotency_key_key" ON "collections" ("idempotency_key", coalesce("owner", ''));

DROP INDEX "runs_idempotency_key_key";
CREATE UNIQUE INDEX "runs_idempotency_key_key" ON "runs" ("idempotency_key", coalesce("owner", ''));
