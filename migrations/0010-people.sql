-- People who sign in through an identity provider, what their groups may do, and the sessions that ended early.

CREATE TABLE groups (
  namespace text COLLATE "C" NOT NULL,
  name text COLLATE "C" NOT NULL,
  roles json NOT NULL,
  teams json,
  retired boolean NOT NULL,
  CONSTRAINT groups_key PRIMARY KEY (namespace, name)
);

CREATE TABLE people (
  namespace text COLLATE "C" NOT NULL,
  name text COLLATE "C" NOT NULL,
  issuer text NOT NULL,
  account text NOT NULL,
  groups json NOT NULL,
  profile bigint NOT NULL,
  CONSTRAINT people_key PRIMARY KEY (namespace, name)
);

CREATE TABLE sign_outs (
  namespace text COLLATE "C" NOT NULL,
  operator text COLLATE "C" NOT NULL,
  all_before bigint NOT NULL,
  sessions json NOT NULL,
  CONSTRAINT sign_outs_key PRIMARY KEY (namespace, operator)
);
