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
