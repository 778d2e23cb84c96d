-- Rules, and the authority behind each action.

CREATE TABLE rules (
  expires_ms bigint NOT NULL,
  version integer NOT NULL,
  approvers integer NOT NULL,
  retired boolean NOT NULL,
  namespace text COLLATE "C" NOT NULL,
  name text COLLATE "C" NOT NULL,
  owner text COLLATE "C",
  contract text COLLATE "C",
  effect json,
  "when" json NOT NULL,
  outcome text NOT NULL,
  CONSTRAINT rules_key PRIMARY KEY (namespace, name)
);

CREATE TABLE grants (
  message bigint NOT NULL,
  position bigint NOT NULL,
  until_ms bigint NOT NULL,
  revoked bigint,
  namespace text COLLATE "C" NOT NULL,
  id text COLLATE "C" NOT NULL,
  above json NOT NULL,
  CONSTRAINT grants_key PRIMARY KEY (namespace, message)
);

CREATE TABLE pins (
  run bigint NOT NULL,
  namespace text COLLATE "C" NOT NULL,
  name text COLLATE "C" NOT NULL,
  version text COLLATE "C" NOT NULL,
  CONSTRAINT pins_key PRIMARY KEY (namespace, run, name)
);

CREATE TABLE approvals (
  position bigint NOT NULL,
  message bigint CONSTRAINT approvals_have_a_message CHECK (message IS NOT NULL),
  "grant" bigint,
  expires_at_ms bigint NOT NULL,
  policy integer NOT NULL,
  namespace text COLLATE "C" NOT NULL,
  id text COLLATE "C" NOT NULL,
  hash text NOT NULL,
  requester text COLLATE "C" NOT NULL,
  requirements json NOT NULL,
  effect_of json,
  answers json NOT NULL,
  state text COLLATE "C" NOT NULL,
  CONSTRAINT approvals_key PRIMARY KEY (namespace, id)
);

CREATE INDEX approvals_by_message ON approvals (namespace, message) WHERE message IS NOT NULL;

CREATE INDEX approvals_pending ON approvals (namespace, expires_at_ms) WHERE state = 'PENDING';
