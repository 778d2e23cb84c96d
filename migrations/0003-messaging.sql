-- Messages, their deliveries, and the graphs that they form.

CREATE TABLE seals (
  position bigint NOT NULL,
  namespace text COLLATE "C" NOT NULL,
  digest text COLLATE "C" NOT NULL,
  CONSTRAINT seals_key PRIMARY KEY (namespace, digest)
);

CREATE TABLE messages (
  position bigint CONSTRAINT messages_have_a_position CHECK (position IS NOT NULL),
  admitted_at_ms bigint CONSTRAINT messages_have_a_time CHECK (admitted_at_ms IS NOT NULL),
  seal bigint NOT NULL,
  run bigint NOT NULL,
  reply_to bigint,
  "grant" bigint,
  hop integer NOT NULL,
  namespace text COLLATE "C" NOT NULL,
  id text COLLATE "C" NOT NULL,
  sender text COLLATE "C" NOT NULL,
  contract text COLLATE "C" NOT NULL,
  addressee text COLLATE "C",
  header_hash text NOT NULL,
  marks json NOT NULL,
  CONSTRAINT messages_key PRIMARY KEY (namespace, id)
);

CREATE UNIQUE INDEX messages_by_position ON messages (namespace, position) WHERE position IS NOT NULL;

CREATE INDEX messages_by_time ON messages (namespace, admitted_at_ms) WHERE admitted_at_ms IS NOT NULL;

CREATE TABLE message_parents (
  child bigint NOT NULL,
  parent bigint NOT NULL,
  first boolean NOT NULL,
  namespace text COLLATE "C" NOT NULL,
  CONSTRAINT message_parents_key PRIMARY KEY (namespace, child, parent)
);

-- A column of a key cannot be nullable, so a query that wants this index repeats its condition.
CREATE INDEX message_parents_by_parent ON message_parents (namespace, parent) INCLUDE (child, first) WHERE parent > 0;

-- Each delivery is rewritten at least twice, and a claim has to step over the dead rows at the front of its queue.
-- So vacuum runs after a fixed amount of churn, however long the history is.
CREATE TABLE deliveries (
  message bigint NOT NULL,
  run bigint NOT NULL,
  available_at_ms bigint NOT NULL,
  deadline_at_ms bigint,
  claimed_at_ms bigint,
  expires_at_ms bigint,
  failure bigint,
  attempts integer NOT NULL,
  bytes integer NOT NULL,
  priority integer NOT NULL,
  namespace text COLLATE "C" NOT NULL,
  slot text COLLATE "C" NOT NULL,
  reader text COLLATE "C" NOT NULL,
  assignee text COLLATE "C",
  former_readers json,
  id text COLLATE "C" NOT NULL,
  contract text COLLATE "C" NOT NULL,
  kid text COLLATE "C" NOT NULL,
  state text COLLATE "C" NOT NULL,
  holds json NOT NULL,
  lease text COLLATE "C",
  marks json,
  waiting json,
  tags json,
  outputs json,
  dead_reason text COLLATE "C",
  CONSTRAINT deliveries_key PRIMARY KEY (namespace, message, slot)
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 50000);

CREATE INDEX deliveries_queued ON deliveries (namespace, reader, contract, available_at_ms, message) WHERE state = 'QUEUED';

CREATE INDEX deliveries_leased ON deliveries (namespace, expires_at_ms) WHERE state = 'LEASED';

CREATE INDEX deliveries_held ON deliveries (namespace, reader) WHERE state = 'HELD';

CREATE INDEX deliveries_dead ON deliveries (namespace, message, slot) WHERE state = 'DEAD';

CREATE INDEX deliveries_by_deadline ON deliveries (namespace, deadline_at_ms) WHERE deadline_at_ms IS NOT NULL;

CREATE TABLE refusal_windows (
  namespace text COLLATE "C" NOT NULL,
  agent text COLLATE "C" NOT NULL,
  minute bigint NOT NULL,
  refusals integer NOT NULL,
  CONSTRAINT refusal_windows_key PRIMARY KEY (namespace, agent)
);

CREATE TABLE declarations (
  namespace text COLLATE "C" NOT NULL,
  agent text COLLATE "C" NOT NULL,
  sends json NOT NULL,
  reads json NOT NULL,
  CONSTRAINT declarations_key PRIMARY KEY (namespace, agent)
);

CREATE TABLE seams (
  namespace text COLLATE "C" NOT NULL,
  sender text COLLATE "C" NOT NULL,
  reader text COLLATE "C" NOT NULL,
  contract text COLLATE "C" NOT NULL,
  last_seen_at_ms bigint NOT NULL,
  first_seen bigint NOT NULL,
  CONSTRAINT seams_key PRIMARY KEY (namespace, sender, reader, contract)
) WITH (fillfactor = 50);
