-- What runs have used, what a person has stopped, and how tasks stand.

CREATE TABLE runs (
  run bigint NOT NULL,
  started_at_ms bigint NOT NULL,
  messages bigint NOT NULL,
  tokens bigint NOT NULL,
  cost_micros bigint NOT NULL,
  stale_rounds integer NOT NULL,
  namespace text COLLATE "C" NOT NULL,
  id text COLLATE "C" NOT NULL,
  contract text COLLATE "C" NOT NULL,
  cancelled json NOT NULL,
  stop_reason text,
  CONSTRAINT runs_key PRIMARY KEY (namespace, run)
) WITH (fillfactor = 90);

CREATE TABLE usage_reports (
  run bigint NOT NULL,
  namespace text COLLATE "C" NOT NULL,
  agent text COLLATE "C" NOT NULL,
  report text COLLATE "C" NOT NULL,
  CONSTRAINT usage_reports_key PRIMARY KEY (namespace, run, agent, report)
);

CREATE TABLE run_sources (
  position bigint NOT NULL,
  namespace text COLLATE "C" NOT NULL,
  source text COLLATE "C" NOT NULL,
  CONSTRAINT run_sources_key PRIMARY KEY (namespace, position, source)
);

-- A column of a key cannot be nullable, so a query that wants this index repeats its condition.
CREATE INDEX run_sources_by_source ON run_sources (namespace, source) WHERE source <> '';

CREATE TABLE cancellations (
  message bigint NOT NULL,
  cause bigint NOT NULL,
  namespace text COLLATE "C" NOT NULL,
  id text COLLATE "C" NOT NULL,
  CONSTRAINT cancellations_key PRIMARY KEY (namespace, message)
);

CREATE TABLE pauses (
  position bigint NOT NULL,
  namespace text COLLATE "C" NOT NULL,
  scope text COLLATE "C" NOT NULL,
  subject text COLLATE "C" NOT NULL,
  name text COLLATE "C" NOT NULL,
  CONSTRAINT pauses_key PRIMARY KEY (namespace, scope, subject)
);

CREATE TABLE tasks (
  message bigint NOT NULL,
  deadline_at_ms bigint NOT NULL,
  last_update bigint NOT NULL,
  updates integer NOT NULL,
  namespace text COLLATE "C" NOT NULL,
  id text COLLATE "C" NOT NULL,
  waiter json,
  held json,
  ending json,
  CONSTRAINT tasks_key PRIMARY KEY (namespace, id)
);

CREATE TABLE task_updates (
  task bigint NOT NULL,
  position bigint NOT NULL,
  at_ms bigint NOT NULL,
  namespace text COLLATE "C" NOT NULL,
  kind text COLLATE "C" NOT NULL,
  id text COLLATE "C" NOT NULL,
  actor text COLLATE "C" NOT NULL,
  CONSTRAINT task_updates_key PRIMARY KEY (namespace, task, kind, id)
);
