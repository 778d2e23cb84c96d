-- What waits for a person, and the alerts that tell them.

CREATE TABLE inbox (
  position bigint CONSTRAINT items_have_a_position CHECK (position IS NOT NULL),
  at_ms bigint NOT NULL,
  message bigint,
  namespace text COLLATE "C" NOT NULL,
  kind text COLLATE "C" NOT NULL,
  subject text COLLATE "C" NOT NULL,
  agent text COLLATE "C",
  teams json NOT NULL,
  facts json NOT NULL,
  CONSTRAINT inbox_key PRIMARY KEY (namespace, kind, subject)
);

CREATE INDEX inbox_by_age ON inbox (namespace, position, kind, subject) WHERE position IS NOT NULL;

CREATE INDEX inbox_by_message ON inbox (namespace, message) WHERE message IS NOT NULL;

CREATE TABLE alerts (
  position bigint NOT NULL,
  at_ms bigint NOT NULL,
  message bigint,
  namespace text COLLATE "C" NOT NULL,
  kind text COLLATE "C" NOT NULL,
  subject text COLLATE "C" NOT NULL,
  agent text COLLATE "C",
  teams json NOT NULL,
  facts json NOT NULL,
  CONSTRAINT alerts_key PRIMARY KEY (namespace, position, kind, subject)
);

CREATE TABLE webhooks (
  position bigint NOT NULL,
  group_for_ms integer NOT NULL,
  namespace text COLLATE "C" NOT NULL,
  name text COLLATE "C" NOT NULL,
  kid text COLLATE "C" NOT NULL,
  teams json,
  CONSTRAINT webhooks_key PRIMARY KEY (namespace, name)
);

-- Soft state, which a rebuild keeps. `webhook` is the position at which the webhook was added.
CREATE TABLE webhook_cursors (
  webhook bigint NOT NULL,
  read_to bigint NOT NULL,
  due_at_ms bigint,
  delivered_at_ms bigint,
  failures integer NOT NULL,
  namespace text COLLATE "C" NOT NULL,
  claim text COLLATE "C",
  request_id text COLLATE "C",
  last_error text COLLATE "C",
  body bytea,
  CONSTRAINT webhook_cursors_key PRIMARY KEY (namespace, webhook)
) WITH (fillfactor = 50);
