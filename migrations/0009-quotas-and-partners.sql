-- Rate limits and spending caps, and the agents of other organisations.

CREATE TABLE quotas (
  namespace text COLLATE "C" NOT NULL,
  name text COLLATE "C" NOT NULL,
  agent text COLLATE "C",
  team text COLLATE "C",
  owner text COLLATE "C",
  per_ms bigint NOT NULL,
  messages bigint,
  tokens bigint,
  cost_micros bigint,
  CONSTRAINT quotas_key PRIMARY KEY (namespace, name)
);

CREATE TABLE quota_windows (
  namespace text COLLATE "C" NOT NULL,
  quota text COLLATE "C" NOT NULL,
  opened_at_ms bigint,
  messages bigint NOT NULL,
  tokens bigint NOT NULL,
  cost_micros bigint NOT NULL,
  CONSTRAINT quota_windows_key PRIMARY KEY (namespace, quota)
);

CREATE TABLE invitations (
  namespace text COLLATE "C" NOT NULL,
  name text COLLATE "C" NOT NULL,
  team text COLLATE "C" NOT NULL,
  code_hash text COLLATE "C" NOT NULL,
  expires_at text NOT NULL,
  access_until text NOT NULL,
  sends json NOT NULL,
  reads json NOT NULL,
  quota json NOT NULL,
  invited_by text COLLATE "C" NOT NULL,
  revoked boolean NOT NULL,
  kid text COLLATE "C",
  CONSTRAINT invitations_key PRIMARY KEY (namespace, name)
);

CREATE TABLE correspondents (
  namespace text COLLATE "C" NOT NULL,
  partner text COLLATE "C" NOT NULL,
  sender text COLLATE "C" NOT NULL,
  last_at bigint NOT NULL,
  CONSTRAINT correspondents_key PRIMARY KEY (namespace, partner, sender)
);
