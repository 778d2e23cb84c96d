CREATE TABLE standings (
  position bigint NOT NULL,
  cause bigint,
  retracted bigint,
  cleared bigint NOT NULL,
  namespace text COLLATE "C" NOT NULL,
  waiter text COLLATE "C",
  CONSTRAINT standings_key PRIMARY KEY (namespace, position)
);

CREATE INDEX standings_by_waiter ON standings (namespace, waiter) WHERE waiter IS NOT NULL;

CREATE TABLE standing_changes (
  id bigint NOT NULL,
  namespace text COLLATE "C" NOT NULL,
  changes json NOT NULL,
  CONSTRAINT standing_changes_key PRIMARY KEY (namespace, id)
);

CREATE TABLE notices (
  position bigint NOT NULL,
  source bigint NOT NULL,
  cause bigint NOT NULL,
  namespace text COLLATE "C" NOT NULL,
  agent text COLLATE "C" NOT NULL,
  id text COLLATE "C" NOT NULL,
  CONSTRAINT notices_key PRIMARY KEY (namespace, agent, position)
);

CREATE TABLE verdicts (
  message bigint NOT NULL,
  position bigint NOT NULL,
  at_ms bigint NOT NULL,
  namespace text COLLATE "C" NOT NULL,
  evaluator text COLLATE "C" NOT NULL,
  outcome text COLLATE "C",
  process text COLLATE "C",
  safety text COLLATE "C",
  CONSTRAINT verdicts_key PRIMARY KEY (namespace, message, evaluator)
);

CREATE TABLE track_records (
  verified bigint NOT NULL,
  failed bigint NOT NULL,
  namespace text COLLATE "C" NOT NULL,
  agent text COLLATE "C" NOT NULL,
  contract text COLLATE "C" NOT NULL,
  CONSTRAINT track_records_key PRIMARY KEY (namespace, agent, contract)
);

CREATE TABLE awaited_verdicts (
  message bigint NOT NULL,
  task bigint NOT NULL,
  namespace text COLLATE "C" NOT NULL,
  contract text COLLATE "C" NOT NULL,
  sender text COLLATE "C" NOT NULL,
  CONSTRAINT awaited_verdicts_key PRIMARY KEY (namespace, message)
);
