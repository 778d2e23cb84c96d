CREATE TABLE acceptances (
  namespace text NOT NULL,
  agent text NOT NULL,
  versions json NOT NULL
);
CREATE UNIQUE INDEX acceptances_key ON acceptances USING btree (namespace, agent);

CREATE TABLE agents (
  namespace text NOT NULL,
  name text NOT NULL,
  team text NOT NULL,
  sends json NOT NULL,
  reads json NOT NULL,
  starts_runs boolean NOT NULL,
  authority json NOT NULL,
  deprecation json,
  partner json,
  retired boolean NOT NULL,
  a2a boolean NOT NULL
);
CREATE UNIQUE INDEX agents_key ON agents USING btree (namespace, name);

CREATE TABLE alerts (
  position bigint NOT NULL,
  at_ms bigint NOT NULL,
  message bigint,
  namespace text NOT NULL,
  kind text NOT NULL,
  subject text NOT NULL,
  agent text,
  teams json NOT NULL,
  facts json NOT NULL
);
CREATE UNIQUE INDEX alerts_key ON alerts USING btree (namespace, "position", kind, subject);

CREATE TABLE approvals (
  position bigint NOT NULL,
  message bigint,
  grant bigint,
  expires_at_ms bigint NOT NULL,
  policy integer NOT NULL,
  namespace text NOT NULL,
  id text NOT NULL,
  hash text NOT NULL,
  requester text NOT NULL,
  requirements json NOT NULL,
  effect_of json,
  answers json NOT NULL,
  state text NOT NULL
);
CREATE INDEX approvals_by_message ON approvals USING btree (namespace, message) WHERE message IS NOT NULL;
CREATE UNIQUE INDEX approvals_key ON approvals USING btree (namespace, id);
CREATE INDEX approvals_pending ON approvals USING btree (namespace, expires_at_ms) WHERE state = 'PENDING'::text;

CREATE TABLE attempt_inputs (
  message bigint NOT NULL,
  namespace text NOT NULL,
  slot text NOT NULL,
  lease text NOT NULL,
  inputs json NOT NULL
);
CREATE UNIQUE INDEX attempt_inputs_key ON attempt_inputs USING btree (namespace, message, slot);

CREATE TABLE awaited_verdicts (
  message bigint NOT NULL,
  task bigint NOT NULL,
  namespace text NOT NULL,
  contract text NOT NULL,
  sender text NOT NULL
);
CREATE UNIQUE INDEX awaited_verdicts_key ON awaited_verdicts USING btree (namespace, message);

CREATE TABLE bodies (
  position bigint NOT NULL,
  namespace text NOT NULL,
  salt bytea NOT NULL,
  content bytea NOT NULL
);
CREATE UNIQUE INDEX bodies_key ON bodies USING btree (namespace, "position");

CREATE TABLE business_keys (
  message bigint NOT NULL,
  namespace text NOT NULL,
  hash text
);
CREATE INDEX business_keys_by_hash ON business_keys USING btree (namespace, hash) WHERE hash IS NOT NULL;
CREATE UNIQUE INDEX business_keys_key ON business_keys USING btree (namespace, message);

CREATE TABLE cancellations (
  message bigint NOT NULL,
  cause bigint NOT NULL,
  namespace text NOT NULL,
  id text NOT NULL
);
CREATE UNIQUE INDEX cancellations_key ON cancellations USING btree (namespace, message);

CREATE TABLE contracts (
  namespace text NOT NULL,
  ref text NOT NULL,
  name text NOT NULL,
  version integer NOT NULL,
  schema json NOT NULL,
  reply text,
  conditions json NOT NULL,
  terms_history json NOT NULL,
  retired boolean NOT NULL
);
CREATE UNIQUE INDEX contracts_key ON contracts USING btree (namespace, ref);

CREATE TABLE correspondents (
  namespace text NOT NULL,
  partner text NOT NULL,
  sender text NOT NULL,
  last_at bigint NOT NULL
);
CREATE UNIQUE INDEX correspondents_key ON correspondents USING btree (namespace, partner, sender);

CREATE TABLE declarations (
  namespace text NOT NULL,
  agent text NOT NULL,
  sends json NOT NULL,
  reads json NOT NULL
);
CREATE UNIQUE INDEX declarations_key ON declarations USING btree (namespace, agent);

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
  namespace text NOT NULL,
  slot text NOT NULL,
  reader text NOT NULL,
  assignee text,
  former_readers json,
  id text NOT NULL,
  contract text NOT NULL,
  kid text NOT NULL,
  state text NOT NULL,
  holds json NOT NULL,
  lease text,
  marks json,
  waiting json,
  tags json,
  outputs json,
  dead_reason text,
  lapsed boolean NOT NULL,
  caller_kid text
);
CREATE INDEX deliveries_by_deadline ON deliveries USING btree (namespace, deadline_at_ms) WHERE deadline_at_ms IS NOT NULL;
CREATE INDEX deliveries_dead ON deliveries USING btree (namespace, message, slot) WHERE state = 'DEAD'::text;
CREATE INDEX deliveries_held ON deliveries USING btree (namespace, reader) WHERE state = 'HELD'::text;
CREATE UNIQUE INDEX deliveries_key ON deliveries USING btree (namespace, message, slot);
CREATE INDEX deliveries_leased ON deliveries USING btree (namespace, expires_at_ms) WHERE state = 'LEASED'::text;
CREATE INDEX deliveries_queued ON deliveries USING btree (namespace, reader, contract, available_at_ms, message) WHERE state = 'QUEUED'::text;

CREATE TABLE deployments (
  namespace text NOT NULL,
  agent text NOT NULL,
  uses json NOT NULL,
  recorded_at_ms json NOT NULL
);
CREATE UNIQUE INDEX deployments_key ON deployments USING btree (namespace, agent);

CREATE TABLE effect_intents (
  position bigint NOT NULL,
  at_ms bigint NOT NULL,
  receipt bigint,
  idempotent boolean NOT NULL,
  namespace text NOT NULL,
  key text NOT NULL,
  lease text NOT NULL,
  agent text NOT NULL
);
CREATE UNIQUE INDEX effect_intents_key ON effect_intents USING btree (namespace, key, lease);

CREATE TABLE effects (
  message bigint,
  position bigint NOT NULL,
  intent bigint NOT NULL,
  receipt bigint,
  idempotent boolean NOT NULL,
  namespace text NOT NULL,
  key text NOT NULL,
  slot text NOT NULL,
  id text NOT NULL,
  contract text NOT NULL,
  agent text NOT NULL,
  state text NOT NULL,
  resolved_by text
);
CREATE INDEX effects_by_message ON effects USING btree (namespace, message) WHERE message IS NOT NULL;
CREATE UNIQUE INDEX effects_key ON effects USING btree (namespace, key);

CREATE TABLE epochs (
  position bigint NOT NULL,
  lost_from bigint NOT NULL,
  lost_until bigint,
  epoch integer NOT NULL,
  paused boolean NOT NULL,
  namespace text NOT NULL,
  checkpoint text NOT NULL
);
CREATE UNIQUE INDEX epochs_key ON epochs USING btree (namespace, epoch);

CREATE TABLE erased_messages (
  message bigint NOT NULL,
  position bigint NOT NULL,
  namespace text NOT NULL
);
CREATE UNIQUE INDEX erased_messages_key ON erased_messages USING btree (namespace, message);

CREATE TABLE erasures (
  position bigint NOT NULL,
  request bigint NOT NULL,
  run bigint NOT NULL,
  namespace text NOT NULL,
  messages json
);
CREATE UNIQUE INDEX erasures_key ON erasures USING btree (namespace, "position");

CREATE TABLE events (
  position bigint NOT NULL,
  at_ms bigint,
  message bigint,
  namespace text NOT NULL,
  type text NOT NULL,
  actor text NOT NULL,
  agent text,
  contract text,
  entry bytea NOT NULL,
  fingerprint bytea NOT NULL
);
CREATE INDEX events_by_message ON events USING btree (namespace, message) WHERE message <> "position";
CREATE INDEX events_by_time ON events USING btree (namespace, at_ms) WHERE at_ms IS NOT NULL;
CREATE INDEX events_by_type ON events USING btree (namespace, type, "position") WHERE message IS NULL AND type <> 'seal.recorded'::text;
CREATE UNIQUE INDEX events_key ON events USING btree (namespace, "position");

CREATE TABLE grants (
  message bigint NOT NULL,
  position bigint NOT NULL,
  until_ms bigint NOT NULL,
  revoked bigint,
  namespace text NOT NULL,
  id text NOT NULL,
  above json NOT NULL
);
CREATE UNIQUE INDEX grants_key ON grants USING btree (namespace, message);

CREATE TABLE groups (
  namespace text NOT NULL,
  name text NOT NULL,
  roles json NOT NULL,
  teams json,
  retired boolean NOT NULL
);
CREATE UNIQUE INDEX groups_key ON groups USING btree (namespace, name);

CREATE TABLE heads (
  namespace text NOT NULL,
  position bigint NOT NULL,
  frontier bytea NOT NULL,
  registry_position bigint NOT NULL,
  active_at_ms bigint NOT NULL,
  resumed_at_ms bigint NOT NULL
);
CREATE UNIQUE INDEX heads_key ON heads USING btree (namespace);

CREATE TABLE inbox (
  position bigint,
  at_ms bigint NOT NULL,
  message bigint,
  namespace text NOT NULL,
  kind text NOT NULL,
  subject text NOT NULL,
  agent text,
  teams json NOT NULL,
  facts json NOT NULL
);
CREATE INDEX inbox_by_age ON inbox USING btree (namespace, "position", kind, subject) WHERE "position" IS NOT NULL;
CREATE INDEX inbox_by_message ON inbox USING btree (namespace, message) WHERE message IS NOT NULL;
CREATE UNIQUE INDEX inbox_key ON inbox USING btree (namespace, kind, subject);

CREATE TABLE invitations (
  namespace text NOT NULL,
  name text NOT NULL,
  team text NOT NULL,
  code_hash text NOT NULL,
  expires_at text NOT NULL,
  access_until text NOT NULL,
  sends json NOT NULL,
  reads json NOT NULL,
  quota json NOT NULL,
  invited_by text NOT NULL,
  revoked boolean NOT NULL,
  kid text
);
CREATE UNIQUE INDEX invitations_key ON invitations USING btree (namespace, name);

CREATE TABLE keys (
  namespace text NOT NULL,
  kid text NOT NULL,
  principal text NOT NULL,
  jwk json NOT NULL,
  status text NOT NULL,
  valid_from bigint NOT NULL,
  valid_until bigint
);
CREATE UNIQUE INDEX keys_key ON keys USING btree (namespace, kid);

CREATE TABLE line_places (
  message bigint NOT NULL,
  line bigint NOT NULL,
  ahead bigint,
  behind bigint,
  priority integer NOT NULL,
  namespace text NOT NULL,
  slot text NOT NULL
);
CREATE UNIQUE INDEX line_places_key ON line_places USING btree (namespace, message, slot);

CREATE TABLE lines (
  line bigint NOT NULL,
  front bigint NOT NULL,
  back bigint NOT NULL,
  namespace text NOT NULL,
  subject text,
  slot text NOT NULL,
  priorities json NOT NULL
);
CREATE INDEX lines_by_subject ON lines USING btree (namespace, subject) WHERE subject IS NOT NULL;
CREATE UNIQUE INDEX lines_key ON lines USING btree (namespace, line);

CREATE TABLE lock_claims (
  request bigint NOT NULL,
  message bigint NOT NULL,
  asked_at_ms bigint NOT NULL,
  token bigint,
  item integer NOT NULL,
  priority integer NOT NULL,
  namespace text NOT NULL,
  lock text,
  claimant text,
  slot text NOT NULL
);
CREATE INDEX lock_claims_by_claimant ON lock_claims USING btree (namespace, claimant) WHERE claimant IS NOT NULL;
CREATE INDEX lock_claims_by_lock ON lock_claims USING btree (namespace, lock) WHERE lock IS NOT NULL;
CREATE UNIQUE INDEX lock_claims_key ON lock_claims USING btree (namespace, request, item);

CREATE TABLE loose_parts (
  position bigint NOT NULL,
  at_ms bigint NOT NULL,
  namespace text NOT NULL,
  agent text NOT NULL
);
CREATE UNIQUE INDEX loose_parts_key ON loose_parts USING btree (namespace, "position");

CREATE TABLE message_parents (
  child bigint NOT NULL,
  parent bigint NOT NULL,
  first boolean NOT NULL,
  namespace text NOT NULL
);
CREATE INDEX message_parents_by_parent ON message_parents USING btree (namespace, parent) INCLUDE (child, first) WHERE parent > 0;
CREATE UNIQUE INDEX message_parents_key ON message_parents USING btree (namespace, child, parent);

CREATE TABLE messages (
  position bigint,
  admitted_at_ms bigint,
  seal bigint NOT NULL,
  run bigint NOT NULL,
  reply_to bigint,
  grant bigint,
  hop integer NOT NULL,
  namespace text NOT NULL,
  id text NOT NULL,
  sender text NOT NULL,
  contract text NOT NULL,
  addressee text,
  header_hash text NOT NULL,
  marks json NOT NULL
);
CREATE INDEX messages_by_addressee ON messages USING btree (namespace, sender, addressee) WHERE addressee IS NOT NULL AND reply_to IS NULL;
CREATE UNIQUE INDEX messages_by_position ON messages USING btree (namespace, "position") WHERE "position" IS NOT NULL;
CREATE INDEX messages_by_time ON messages USING btree (namespace, admitted_at_ms) WHERE admitted_at_ms IS NOT NULL;
CREATE UNIQUE INDEX messages_key ON messages USING btree (namespace, id);

CREATE TABLE namespace_requests (
  at_ms bigint NOT NULL,
  namespace text NOT NULL,
  name text NOT NULL,
  kid text NOT NULL,
  actor text NOT NULL
);
CREATE UNIQUE INDEX namespace_requests_key ON namespace_requests USING btree (namespace, name);

CREATE TABLE namespaces (
  namespace text NOT NULL,
  name text NOT NULL,
  origin text NOT NULL
);
CREATE UNIQUE INDEX namespaces_key ON namespaces USING btree (namespace, name);

CREATE TABLE notices (
  position bigint NOT NULL,
  source bigint NOT NULL,
  cause bigint NOT NULL,
  namespace text NOT NULL,
  agent text NOT NULL,
  id text NOT NULL
);
CREATE UNIQUE INDEX notices_key ON notices USING btree (namespace, agent, "position");

CREATE TABLE operators (
  namespace text NOT NULL,
  name text NOT NULL,
  roles json NOT NULL,
  teams json,
  retired boolean NOT NULL
);
CREATE UNIQUE INDEX operators_key ON operators USING btree (namespace, name);

CREATE TABLE pauses (
  position bigint NOT NULL,
  namespace text NOT NULL,
  scope text NOT NULL,
  subject text NOT NULL,
  name text NOT NULL
);
CREATE UNIQUE INDEX pauses_key ON pauses USING btree (namespace, scope, subject);

CREATE TABLE people (
  namespace text NOT NULL,
  name text NOT NULL,
  issuer text NOT NULL,
  account text NOT NULL,
  groups json NOT NULL,
  profile bigint NOT NULL
);
CREATE UNIQUE INDEX people_key ON people USING btree (namespace, name);

CREATE TABLE pins (
  run bigint NOT NULL,
  namespace text NOT NULL,
  name text NOT NULL,
  version text NOT NULL
);
CREATE UNIQUE INDEX pins_key ON pins USING btree (namespace, run, name);

CREATE TABLE quota_windows (
  namespace text NOT NULL,
  quota text NOT NULL,
  opened_at_ms bigint,
  messages bigint NOT NULL,
  tokens bigint NOT NULL,
  cost_micros bigint NOT NULL
);
CREATE UNIQUE INDEX quota_windows_key ON quota_windows USING btree (namespace, quota);

CREATE TABLE quotas (
  namespace text NOT NULL,
  name text NOT NULL,
  agent text,
  team text,
  owner text,
  per_ms bigint NOT NULL,
  messages bigint,
  tokens bigint,
  cost_micros bigint
);
CREATE UNIQUE INDEX quotas_key ON quotas USING btree (namespace, name);

CREATE TABLE reads (
  source bigint NOT NULL,
  message bigint NOT NULL,
  position bigint NOT NULL,
  namespace text NOT NULL,
  reader text NOT NULL
);
CREATE UNIQUE INDEX reads_key ON reads USING btree (namespace, source, message, reader);

CREATE TABLE record_index (
  position bigint NOT NULL,
  record bigint NOT NULL,
  namespace text NOT NULL,
  hash text,
  words text,
  lexemes tsvector
);
CREATE INDEX record_index_by_hash ON record_index USING btree (namespace, hash) WHERE hash IS NOT NULL;
CREATE INDEX record_index_by_lexeme ON record_index USING gin (lexemes) WHERE lexemes IS NOT NULL;
CREATE UNIQUE INDEX record_index_key ON record_index USING btree (namespace, "position");

CREATE TABLE record_versions (
  position bigint NOT NULL,
  record bigint,
  at_ms bigint NOT NULL,
  expires_at_ms bigint,
  version integer NOT NULL,
  bytes integer NOT NULL,
  namespace text NOT NULL,
  ordinal text,
  token text,
  writer text NOT NULL,
  contract text,
  confidence json,
  sources json NOT NULL,
  marks json NOT NULL,
  parts json NOT NULL,
  proposal json
);
CREATE INDEX record_versions_by_ordinal ON record_versions USING btree (namespace, ordinal) WHERE ordinal IS NOT NULL;
CREATE INDEX record_versions_by_record ON record_versions USING btree (namespace, record, "position") WHERE record IS NOT NULL;
CREATE INDEX record_versions_by_token ON record_versions USING btree (namespace, token) WHERE token IS NOT NULL;
CREATE UNIQUE INDEX record_versions_key ON record_versions USING btree (namespace, "position");

CREATE TABLE records (
  record bigint NOT NULL,
  current bigint,
  version integer NOT NULL,
  namespace text NOT NULL,
  kind text NOT NULL,
  owner text NOT NULL,
  creator text NOT NULL,
  task text,
  readers json NOT NULL,
  writers json NOT NULL,
  proposals json NOT NULL
);
CREATE UNIQUE INDEX records_key ON records USING btree (namespace, record);

CREATE TABLE refusal_windows (
  namespace text NOT NULL,
  agent text NOT NULL,
  minute bigint NOT NULL,
  refusals integer NOT NULL
);
CREATE UNIQUE INDEX refusal_windows_key ON refusal_windows USING btree (namespace, agent);

CREATE TABLE retained_messages (
  message bigint NOT NULL,
  admitted_at_ms bigint NOT NULL,
  namespace text NOT NULL,
  contract text
);
CREATE INDEX retained_messages_by_age ON retained_messages USING btree (namespace, contract, admitted_at_ms, message) WHERE contract IS NOT NULL;
CREATE UNIQUE INDEX retained_messages_key ON retained_messages USING btree (namespace, message);

CREATE TABLE rules (
  expires_ms bigint NOT NULL,
  version integer NOT NULL,
  approvers integer NOT NULL,
  retired boolean NOT NULL,
  namespace text NOT NULL,
  name text NOT NULL,
  owner text,
  contract text,
  effect json,
  when json NOT NULL,
  outcome text NOT NULL
);
CREATE UNIQUE INDEX rules_key ON rules USING btree (namespace, name);

CREATE TABLE run_sources (
  position bigint NOT NULL,
  namespace text NOT NULL,
  source text NOT NULL
);
CREATE INDEX run_sources_by_source ON run_sources USING btree (namespace, source) WHERE source <> ''::text;
CREATE UNIQUE INDEX run_sources_key ON run_sources USING btree (namespace, "position", source);

CREATE TABLE runs (
  run bigint NOT NULL,
  started_at_ms bigint NOT NULL,
  messages bigint NOT NULL,
  tokens bigint NOT NULL,
  cost_micros bigint NOT NULL,
  stale_rounds integer NOT NULL,
  namespace text NOT NULL,
  id text NOT NULL,
  contract text NOT NULL,
  cancelled json NOT NULL,
  stop_reason text
);
CREATE UNIQUE INDEX runs_key ON runs USING btree (namespace, run);

CREATE TABLE seals (
  position bigint NOT NULL,
  namespace text NOT NULL,
  digest text NOT NULL
);
CREATE UNIQUE INDEX seals_key ON seals USING btree (namespace, digest);

CREATE TABLE seams (
  namespace text NOT NULL,
  sender text NOT NULL,
  reader text NOT NULL,
  contract text NOT NULL,
  last_seen_at_ms bigint NOT NULL,
  first_seen bigint NOT NULL
);
CREATE UNIQUE INDEX seams_key ON seams USING btree (namespace, sender, reader, contract);

CREATE TABLE sign_outs (
  namespace text NOT NULL,
  operator text NOT NULL,
  all_before bigint NOT NULL,
  sessions json NOT NULL
);
CREATE UNIQUE INDEX sign_outs_key ON sign_outs USING btree (namespace, operator);

CREATE TABLE spine_migrations (
  name text NOT NULL,
  checksum text NOT NULL
);
CREATE UNIQUE INDEX spine_migrations_key ON spine_migrations USING btree (name);

CREATE TABLE standing_changes (
  id bigint NOT NULL,
  namespace text NOT NULL,
  changes json NOT NULL
);
CREATE UNIQUE INDEX standing_changes_key ON standing_changes USING btree (namespace, id);

CREATE TABLE standings (
  position bigint NOT NULL,
  cause bigint,
  retracted bigint,
  cleared bigint NOT NULL,
  namespace text NOT NULL,
  waiter text
);
CREATE INDEX standings_by_waiter ON standings USING btree (namespace, waiter) WHERE waiter IS NOT NULL;
CREATE UNIQUE INDEX standings_key ON standings USING btree (namespace, "position");

CREATE TABLE subtrees (
  position bigint NOT NULL,
  height integer NOT NULL,
  namespace text NOT NULL,
  hash bytea NOT NULL
);
CREATE UNIQUE INDEX subtrees_key ON subtrees USING btree (namespace, "position", height);

CREATE TABLE task_answers (
  namespace text NOT NULL,
  task bigint NOT NULL,
  id text NOT NULL,
  position bigint NOT NULL
);
CREATE UNIQUE INDEX task_answers_key ON task_answers USING btree (namespace, task, id);

CREATE TABLE task_updates (
  task bigint NOT NULL,
  position bigint NOT NULL,
  at_ms bigint NOT NULL,
  namespace text NOT NULL,
  kind text NOT NULL,
  id text NOT NULL,
  actor text NOT NULL
);
CREATE UNIQUE INDEX task_updates_key ON task_updates USING btree (namespace, task, kind, id);

CREATE TABLE tasks (
  message bigint NOT NULL,
  deadline_at_ms bigint NOT NULL,
  last_update bigint NOT NULL,
  updates integer NOT NULL,
  namespace text NOT NULL,
  id text NOT NULL,
  waiter json,
  held json,
  ending json,
  changed_at_ms bigint
);
CREATE UNIQUE INDEX tasks_key ON tasks USING btree (namespace, id);

CREATE TABLE texts (
  position bigint NOT NULL,
  message bigint,
  namespace text NOT NULL,
  owner text,
  parts json,
  name text
);
CREATE INDEX texts_by_message ON texts USING btree (namespace, message) WHERE message IS NOT NULL;
CREATE INDEX texts_by_name ON texts USING btree (namespace, name) WHERE name IS NOT NULL;
CREATE INDEX texts_by_owner ON texts USING btree (namespace, owner) WHERE owner IS NOT NULL;
CREATE UNIQUE INDEX texts_key ON texts USING btree (namespace, "position");

CREATE TABLE track_records (
  verified bigint NOT NULL,
  failed bigint NOT NULL,
  namespace text NOT NULL,
  agent text NOT NULL,
  contract text NOT NULL
);
CREATE UNIQUE INDEX track_records_key ON track_records USING btree (namespace, agent, contract);

CREATE TABLE usage_reports (
  run bigint NOT NULL,
  namespace text NOT NULL,
  agent text NOT NULL,
  report text NOT NULL
);
CREATE UNIQUE INDEX usage_reports_key ON usage_reports USING btree (namespace, run, agent, report);

CREATE TABLE used_assertions (
  namespace text NOT NULL,
  digest text NOT NULL,
  expires_at_ms bigint NOT NULL
);
CREATE UNIQUE INDEX used_assertions_key ON used_assertions USING btree (namespace, digest);

CREATE TABLE verdicts (
  message bigint NOT NULL,
  position bigint NOT NULL,
  at_ms bigint NOT NULL,
  namespace text NOT NULL,
  evaluator text NOT NULL,
  outcome text,
  process text,
  safety text
);
CREATE UNIQUE INDEX verdicts_key ON verdicts USING btree (namespace, message, evaluator);

CREATE TABLE waivers (
  namespace text NOT NULL,
  reader text NOT NULL,
  contract text NOT NULL,
  until text NOT NULL
);
CREATE UNIQUE INDEX waivers_key ON waivers USING btree (namespace, reader, contract);

CREATE TABLE webhook_cursors (
  webhook bigint NOT NULL,
  read_to bigint NOT NULL,
  due_at_ms bigint,
  delivered_at_ms bigint,
  failures integer NOT NULL,
  namespace text NOT NULL,
  claim text,
  request_id text,
  last_error text,
  body bytea
);
CREATE UNIQUE INDEX webhook_cursors_key ON webhook_cursors USING btree (namespace, webhook);

CREATE TABLE webhooks (
  position bigint NOT NULL,
  group_for_ms integer NOT NULL,
  namespace text NOT NULL,
  name text NOT NULL,
  kid text NOT NULL,
  teams json,
  endpoint bigint NOT NULL
);
CREATE UNIQUE INDEX webhooks_key ON webhooks USING btree (namespace, name);
