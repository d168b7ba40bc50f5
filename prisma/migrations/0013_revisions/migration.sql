CREATE TABLE run_commits (
  run_id integer PRIMARY KEY,
  subject text NOT NULL
);

CREATE TABLE revision_lookups (
  id serial PRIMARY KEY,
  queue text NOT NULL,
  revisions text[],
  worker_id text,
  answer json,
  created_at timestamptz(3) NOT NULL DEFAULT CURRENT_TIMESTAMP
);
