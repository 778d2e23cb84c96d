-- Who exists and what they declared. The columns are `json`, since `jsonb` reorders keys and refuses \u0000.

CREATE TABLE namespaces (
  namespace text COLLATE "C" NOT NULL,
  name text COLLATE "C" NOT NULL,
  origin text NOT NULL,
  CONSTRAINT namespaces_key PRIMARY KEY (namespace, name)
);

CREATE TABLE agents (
  namespace text COLLATE "C" NOT NULL,
  name text COLLATE "C" NOT NULL,
  team text COLLATE "C" NOT NULL,
  sends json NOT NULL,
  reads json NOT NULL,
  starts_runs boolean NOT NULL,
  authority json NOT NULL,
  deprecation json,
  partner json,
  retired boolean NOT NULL,
  CONSTRAINT agents_key PRIMARY KEY (namespace, name)
);

CREATE TABLE operators (
  namespace text COLLATE "C" NOT NULL,
  name text COLLATE "C" NOT NULL,
  roles json NOT NULL,
  teams json,
  retired boolean NOT NULL,
  CONSTRAINT operators_key PRIMARY KEY (namespace, name)
);

CREATE TABLE keys (
  namespace text COLLATE "C" NOT NULL,
  kid text COLLATE "C" NOT NULL,
  principal text COLLATE "C" NOT NULL,
  jwk json NOT NULL,
  status text NOT NULL,
  valid_from bigint NOT NULL,
  valid_until bigint,
  CONSTRAINT keys_key PRIMARY KEY (namespace, kid)
);

CREATE TABLE contracts (
  namespace text COLLATE "C" NOT NULL,
  ref text COLLATE "C" NOT NULL,
  name text COLLATE "C" NOT NULL,
  version integer NOT NULL,
  schema json NOT NULL,
  reply text COLLATE "C",
  conditions json NOT NULL,
  terms_history json NOT NULL,
  retired boolean NOT NULL,
  CONSTRAINT contracts_key PRIMARY KEY (namespace, ref)
);

CREATE TABLE acceptances (
  namespace text COLLATE "C" NOT NULL,
  agent text COLLATE "C" NOT NULL,
  versions json NOT NULL,
  CONSTRAINT acceptances_key PRIMARY KEY (namespace, agent)
);

CREATE TABLE waivers (
  namespace text COLLATE "C" NOT NULL,
  reader text COLLATE "C" NOT NULL,
  contract text COLLATE "C" NOT NULL,
  until text NOT NULL,
  CONSTRAINT waivers_key PRIMARY KEY (namespace, reader, contract)
);

CREATE TABLE deployments (
  namespace text COLLATE "C" NOT NULL,
  agent text COLLATE "C" NOT NULL,
  uses json NOT NULL,
  recorded_at_ms json NOT NULL,
  CONSTRAINT deployments_key PRIMARY KEY (namespace, agent)
);

-- Soft state: the assertions that were exchanged for a token, until they expire.
CREATE TABLE used_assertions (
  namespace text COLLATE "C" NOT NULL,
  digest text COLLATE "C" NOT NULL,
  expires_at_ms bigint NOT NULL,
  CONSTRAINT used_assertions_key PRIMARY KEY (namespace, digest)
);
