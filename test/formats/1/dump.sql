CREATE FUNCTION public.refuse_to_change_history() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
  RAISE EXCEPTION 'The log is append-only: % on events is refused.', TG_OP;
END
$$;

CREATE TABLE public.acceptances (
    namespace text NOT NULL COLLATE pg_catalog."C",
    agent text NOT NULL COLLATE pg_catalog."C",
    versions json NOT NULL
);

CREATE TABLE public.agents (
    namespace text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    team text NOT NULL COLLATE pg_catalog."C",
    sends json NOT NULL,
    reads json NOT NULL,
    starts_runs boolean NOT NULL,
    authority json NOT NULL,
    deprecation json,
    partner json,
    retired boolean NOT NULL,
    a2a boolean DEFAULT false NOT NULL
);

CREATE TABLE public.alerts (
    "position" bigint NOT NULL,
    at_ms bigint NOT NULL,
    message bigint,
    namespace text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    subject text NOT NULL COLLATE pg_catalog."C",
    agent text COLLATE pg_catalog."C",
    teams json NOT NULL,
    facts json NOT NULL
);

CREATE TABLE public.approvals (
    "position" bigint NOT NULL,
    message bigint,
    "grant" bigint,
    expires_at_ms bigint NOT NULL,
    policy integer NOT NULL,
    namespace text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    hash text NOT NULL,
    requester text NOT NULL COLLATE pg_catalog."C",
    requirements json NOT NULL,
    effect_of json,
    answers json NOT NULL,
    state text NOT NULL COLLATE pg_catalog."C",
    CONSTRAINT approvals_have_a_message CHECK ((message IS NOT NULL))
);

CREATE TABLE public.attempt_inputs (
    message bigint NOT NULL,
    namespace text NOT NULL COLLATE pg_catalog."C",
    slot text NOT NULL COLLATE pg_catalog."C",
    lease text NOT NULL COLLATE pg_catalog."C",
    inputs json NOT NULL
);

CREATE TABLE public.awaited_verdicts (
    message bigint NOT NULL,
    task bigint NOT NULL,
    namespace text NOT NULL COLLATE pg_catalog."C",
    contract text NOT NULL COLLATE pg_catalog."C",
    sender text NOT NULL COLLATE pg_catalog."C"
);

CREATE TABLE public.bodies (
    "position" bigint NOT NULL,
    namespace text NOT NULL COLLATE pg_catalog."C",
    salt bytea NOT NULL,
    content bytea NOT NULL
);

CREATE TABLE public.business_keys (
    message bigint NOT NULL,
    namespace text NOT NULL COLLATE pg_catalog."C",
    hash text COLLATE pg_catalog."C",
    CONSTRAINT business_keys_have_a_hash CHECK ((hash IS NOT NULL))
);

CREATE TABLE public.cancellations (
    message bigint NOT NULL,
    cause bigint NOT NULL,
    namespace text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C"
);

CREATE TABLE public.contracts (
    namespace text NOT NULL COLLATE pg_catalog."C",
    ref text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    version integer NOT NULL,
    schema json NOT NULL,
    reply text COLLATE pg_catalog."C",
    conditions json NOT NULL,
    terms_history json NOT NULL,
    retired boolean NOT NULL
);

CREATE TABLE public.correspondents (
    namespace text NOT NULL COLLATE pg_catalog."C",
    partner text NOT NULL COLLATE pg_catalog."C",
    sender text NOT NULL COLLATE pg_catalog."C",
    last_at bigint NOT NULL
);

CREATE TABLE public.declarations (
    namespace text NOT NULL COLLATE pg_catalog."C",
    agent text NOT NULL COLLATE pg_catalog."C",
    sends json NOT NULL,
    reads json NOT NULL
);

CREATE TABLE public.deliveries (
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
    namespace text NOT NULL COLLATE pg_catalog."C",
    slot text NOT NULL COLLATE pg_catalog."C",
    reader text NOT NULL COLLATE pg_catalog."C",
    assignee text COLLATE pg_catalog."C",
    former_readers json,
    id text NOT NULL COLLATE pg_catalog."C",
    contract text NOT NULL COLLATE pg_catalog."C",
    kid text NOT NULL COLLATE pg_catalog."C",
    state text NOT NULL COLLATE pg_catalog."C",
    holds json NOT NULL,
    lease text COLLATE pg_catalog."C",
    marks json,
    waiting json,
    tags json,
    outputs json,
    dead_reason text COLLATE pg_catalog."C",
    lapsed boolean DEFAULT false NOT NULL,
    caller_kid text
)
WITH (autovacuum_vacuum_scale_factor='0.002', autovacuum_vacuum_threshold='20000', vacuum_index_cleanup='on');

CREATE TABLE public.deployments (
    namespace text NOT NULL COLLATE pg_catalog."C",
    agent text NOT NULL COLLATE pg_catalog."C",
    uses json NOT NULL,
    recorded_at_ms json NOT NULL
);

CREATE TABLE public.effect_intents (
    "position" bigint NOT NULL,
    at_ms bigint NOT NULL,
    receipt bigint,
    idempotent boolean NOT NULL,
    namespace text NOT NULL COLLATE pg_catalog."C",
    key text NOT NULL COLLATE pg_catalog."C",
    lease text NOT NULL COLLATE pg_catalog."C",
    agent text NOT NULL COLLATE pg_catalog."C"
)
WITH (fillfactor='90');

CREATE TABLE public.effects (
    message bigint,
    "position" bigint NOT NULL,
    intent bigint NOT NULL,
    receipt bigint,
    idempotent boolean NOT NULL,
    namespace text NOT NULL COLLATE pg_catalog."C",
    key text NOT NULL COLLATE pg_catalog."C",
    slot text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    contract text NOT NULL COLLATE pg_catalog."C",
    agent text NOT NULL COLLATE pg_catalog."C",
    state text NOT NULL COLLATE pg_catalog."C",
    resolved_by text COLLATE pg_catalog."C",
    CONSTRAINT effects_have_a_message CHECK ((message IS NOT NULL))
)
WITH (fillfactor='90');

CREATE TABLE public.epochs (
    "position" bigint NOT NULL,
    lost_from bigint NOT NULL,
    lost_until bigint,
    epoch integer NOT NULL,
    paused boolean NOT NULL,
    namespace text NOT NULL COLLATE pg_catalog."C",
    checkpoint text NOT NULL
);

CREATE TABLE public.erased_messages (
    message bigint NOT NULL,
    "position" bigint NOT NULL,
    namespace text NOT NULL COLLATE pg_catalog."C"
);

CREATE TABLE public.erasures (
    "position" bigint NOT NULL,
    request bigint NOT NULL,
    run bigint NOT NULL,
    namespace text NOT NULL COLLATE pg_catalog."C",
    messages json
);

CREATE TABLE public.events (
    "position" bigint NOT NULL,
    at_ms bigint,
    message bigint,
    namespace text NOT NULL COLLATE pg_catalog."C",
    type text NOT NULL COLLATE pg_catalog."C",
    actor text NOT NULL COLLATE pg_catalog."C",
    agent text COLLATE pg_catalog."C",
    contract text COLLATE pg_catalog."C",
    entry bytea NOT NULL,
    fingerprint bytea DEFAULT '\x'::bytea NOT NULL,
    CONSTRAINT events_have_a_time CHECK ((at_ms IS NOT NULL))
);

CREATE TABLE public.grants (
    message bigint NOT NULL,
    "position" bigint NOT NULL,
    until_ms bigint NOT NULL,
    revoked bigint,
    namespace text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    above json NOT NULL
);

CREATE TABLE public.groups (
    namespace text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    roles json NOT NULL,
    teams json,
    retired boolean NOT NULL
);

CREATE TABLE public.heads (
    namespace text NOT NULL COLLATE pg_catalog."C",
    "position" bigint NOT NULL,
    frontier bytea NOT NULL,
    registry_position bigint NOT NULL,
    active_at_ms bigint NOT NULL,
    resumed_at_ms bigint NOT NULL
)
WITH (fillfactor='10');

CREATE TABLE public.inbox (
    "position" bigint,
    at_ms bigint NOT NULL,
    message bigint,
    namespace text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    subject text NOT NULL COLLATE pg_catalog."C",
    agent text COLLATE pg_catalog."C",
    teams json NOT NULL,
    facts json NOT NULL,
    CONSTRAINT items_have_a_position CHECK (("position" IS NOT NULL))
);

CREATE TABLE public.invitations (
    namespace text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    team text NOT NULL COLLATE pg_catalog."C",
    code_hash text NOT NULL COLLATE pg_catalog."C",
    expires_at text NOT NULL,
    access_until text NOT NULL,
    sends json NOT NULL,
    reads json NOT NULL,
    quota json NOT NULL,
    invited_by text NOT NULL COLLATE pg_catalog."C",
    revoked boolean NOT NULL,
    kid text COLLATE pg_catalog."C"
);

CREATE TABLE public.keys (
    namespace text NOT NULL COLLATE pg_catalog."C",
    kid text NOT NULL COLLATE pg_catalog."C",
    principal text NOT NULL COLLATE pg_catalog."C",
    jwk json NOT NULL,
    status text NOT NULL,
    valid_from bigint NOT NULL,
    valid_until bigint
);

CREATE TABLE public.line_places (
    message bigint NOT NULL,
    line bigint NOT NULL,
    ahead bigint,
    behind bigint,
    priority integer NOT NULL,
    namespace text NOT NULL COLLATE pg_catalog."C",
    slot text NOT NULL COLLATE pg_catalog."C"
);

CREATE TABLE public.lines (
    line bigint NOT NULL,
    front bigint NOT NULL,
    back bigint NOT NULL,
    namespace text NOT NULL COLLATE pg_catalog."C",
    subject text COLLATE pg_catalog."C",
    slot text NOT NULL COLLATE pg_catalog."C",
    priorities json NOT NULL
);

CREATE TABLE public.lock_claims (
    request bigint NOT NULL,
    message bigint NOT NULL,
    asked_at_ms bigint NOT NULL,
    token bigint,
    item integer NOT NULL,
    priority integer NOT NULL,
    namespace text NOT NULL COLLATE pg_catalog."C",
    lock text COLLATE pg_catalog."C",
    claimant text COLLATE pg_catalog."C",
    slot text NOT NULL COLLATE pg_catalog."C",
    CONSTRAINT lock_claims_have_a_claimant CHECK ((claimant IS NOT NULL)),
    CONSTRAINT lock_claims_have_a_lock CHECK ((lock IS NOT NULL))
);

CREATE TABLE public.loose_parts (
    "position" bigint NOT NULL,
    at_ms bigint NOT NULL,
    namespace text NOT NULL COLLATE pg_catalog."C",
    agent text NOT NULL COLLATE pg_catalog."C"
);

CREATE TABLE public.message_parents (
    child bigint NOT NULL,
    parent bigint NOT NULL,
    first boolean NOT NULL,
    namespace text NOT NULL COLLATE pg_catalog."C"
);

CREATE TABLE public.messages (
    "position" bigint,
    admitted_at_ms bigint,
    seal bigint NOT NULL,
    run bigint NOT NULL,
    reply_to bigint,
    "grant" bigint,
    hop integer NOT NULL,
    namespace text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    sender text NOT NULL COLLATE pg_catalog."C",
    contract text NOT NULL COLLATE pg_catalog."C",
    addressee text COLLATE pg_catalog."C",
    header_hash text NOT NULL,
    marks json NOT NULL,
    CONSTRAINT messages_have_a_position CHECK (("position" IS NOT NULL)),
    CONSTRAINT messages_have_a_time CHECK ((admitted_at_ms IS NOT NULL))
);

CREATE TABLE public.namespace_requests (
    at_ms bigint NOT NULL,
    namespace text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    kid text NOT NULL COLLATE pg_catalog."C",
    actor text NOT NULL COLLATE pg_catalog."C"
);

CREATE TABLE public.namespaces (
    namespace text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    origin text NOT NULL
);

CREATE TABLE public.notices (
    "position" bigint NOT NULL,
    source bigint NOT NULL,
    cause bigint NOT NULL,
    namespace text NOT NULL COLLATE pg_catalog."C",
    agent text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C"
);

CREATE TABLE public.operators (
    namespace text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    roles json NOT NULL,
    teams json,
    retired boolean NOT NULL
);

CREATE TABLE public.pauses (
    "position" bigint NOT NULL,
    namespace text NOT NULL COLLATE pg_catalog."C",
    scope text NOT NULL COLLATE pg_catalog."C",
    subject text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C"
);

CREATE TABLE public.people (
    namespace text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    issuer text NOT NULL,
    account text NOT NULL,
    groups json NOT NULL,
    profile bigint NOT NULL
);

CREATE TABLE public.pins (
    run bigint NOT NULL,
    namespace text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    version text NOT NULL COLLATE pg_catalog."C"
);

CREATE TABLE public.quota_windows (
    namespace text NOT NULL COLLATE pg_catalog."C",
    quota text NOT NULL COLLATE pg_catalog."C",
    opened_at_ms bigint,
    messages bigint NOT NULL,
    tokens bigint NOT NULL,
    cost_micros bigint NOT NULL
);

CREATE TABLE public.quotas (
    namespace text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    agent text COLLATE pg_catalog."C",
    team text COLLATE pg_catalog."C",
    owner text COLLATE pg_catalog."C",
    per_ms bigint NOT NULL,
    messages bigint,
    tokens bigint,
    cost_micros bigint
);

CREATE TABLE public.reads (
    source bigint NOT NULL,
    message bigint NOT NULL,
    "position" bigint NOT NULL,
    namespace text NOT NULL COLLATE pg_catalog."C",
    reader text NOT NULL COLLATE pg_catalog."C"
);

CREATE TABLE public.record_index (
    "position" bigint NOT NULL,
    record bigint NOT NULL,
    namespace text NOT NULL COLLATE pg_catalog."C",
    hash text COLLATE pg_catalog."C",
    words text,
    lexemes tsvector GENERATED ALWAYS AS (to_tsvector('english'::regconfig, words)) STORED,
    CONSTRAINT record_index_has_a_hash CHECK ((hash IS NOT NULL))
);

CREATE TABLE public.record_versions (
    "position" bigint NOT NULL,
    record bigint,
    at_ms bigint NOT NULL,
    expires_at_ms bigint,
    version integer NOT NULL,
    bytes integer NOT NULL,
    namespace text NOT NULL COLLATE pg_catalog."C",
    ordinal text COLLATE pg_catalog."C",
    token text COLLATE pg_catalog."C",
    writer text NOT NULL COLLATE pg_catalog."C",
    contract text COLLATE pg_catalog."C",
    confidence json,
    sources json NOT NULL,
    marks json NOT NULL,
    parts json NOT NULL,
    proposal json,
    CONSTRAINT record_versions_have_a_record CHECK ((record IS NOT NULL)),
    CONSTRAINT record_versions_have_a_token CHECK ((token IS NOT NULL))
);

CREATE TABLE public.records (
    record bigint NOT NULL,
    current bigint,
    version integer NOT NULL,
    namespace text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    owner text NOT NULL COLLATE pg_catalog."C",
    creator text NOT NULL COLLATE pg_catalog."C",
    task text COLLATE pg_catalog."C",
    readers json NOT NULL,
    writers json NOT NULL,
    proposals json NOT NULL
);

CREATE TABLE public.refusal_windows (
    namespace text NOT NULL COLLATE pg_catalog."C",
    agent text NOT NULL COLLATE pg_catalog."C",
    minute bigint NOT NULL,
    refusals integer NOT NULL
);

CREATE TABLE public.retained_messages (
    message bigint NOT NULL,
    admitted_at_ms bigint NOT NULL,
    namespace text NOT NULL COLLATE pg_catalog."C",
    contract text COLLATE pg_catalog."C",
    CONSTRAINT retained_messages_have_a_contract CHECK ((contract IS NOT NULL))
);

CREATE TABLE public.rules (
    expires_ms bigint NOT NULL,
    version integer NOT NULL,
    approvers integer NOT NULL,
    retired boolean NOT NULL,
    namespace text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    owner text COLLATE pg_catalog."C",
    contract text COLLATE pg_catalog."C",
    effect json,
    "when" json NOT NULL,
    outcome text NOT NULL
);

CREATE TABLE public.run_sources (
    "position" bigint NOT NULL,
    namespace text NOT NULL COLLATE pg_catalog."C",
    source text NOT NULL COLLATE pg_catalog."C"
);

CREATE TABLE public.runs (
    run bigint NOT NULL,
    started_at_ms bigint NOT NULL,
    messages bigint NOT NULL,
    tokens bigint NOT NULL,
    cost_micros bigint NOT NULL,
    stale_rounds integer NOT NULL,
    namespace text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    contract text NOT NULL COLLATE pg_catalog."C",
    cancelled json NOT NULL,
    stop_reason text
)
WITH (fillfactor='90');

CREATE TABLE public.seals (
    "position" bigint NOT NULL,
    namespace text NOT NULL COLLATE pg_catalog."C",
    digest text NOT NULL COLLATE pg_catalog."C"
);

CREATE TABLE public.seams (
    namespace text NOT NULL COLLATE pg_catalog."C",
    sender text NOT NULL COLLATE pg_catalog."C",
    reader text NOT NULL COLLATE pg_catalog."C",
    contract text NOT NULL COLLATE pg_catalog."C",
    last_seen_at_ms bigint NOT NULL,
    first_seen bigint NOT NULL
)
WITH (fillfactor='50');

CREATE TABLE public.sign_outs (
    namespace text NOT NULL COLLATE pg_catalog."C",
    operator text NOT NULL COLLATE pg_catalog."C",
    all_before bigint NOT NULL,
    sessions json NOT NULL
);

CREATE TABLE public.spine_migrations (
    name text NOT NULL,
    checksum text NOT NULL
);

CREATE TABLE public.standing_changes (
    id bigint NOT NULL,
    namespace text NOT NULL COLLATE pg_catalog."C",
    changes json NOT NULL
);

CREATE TABLE public.standings (
    "position" bigint NOT NULL,
    cause bigint,
    retracted bigint,
    cleared bigint NOT NULL,
    namespace text NOT NULL COLLATE pg_catalog."C",
    waiter text COLLATE pg_catalog."C"
);

CREATE TABLE public.subtrees (
    "position" bigint NOT NULL,
    height integer NOT NULL,
    namespace text NOT NULL COLLATE pg_catalog."C",
    hash bytea NOT NULL
);

CREATE TABLE public.task_answers (
    namespace text NOT NULL COLLATE pg_catalog."C",
    task bigint NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    "position" bigint NOT NULL
);

CREATE TABLE public.task_updates (
    task bigint NOT NULL,
    "position" bigint NOT NULL,
    at_ms bigint NOT NULL,
    namespace text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    actor text NOT NULL COLLATE pg_catalog."C"
);

CREATE TABLE public.tasks (
    message bigint NOT NULL,
    deadline_at_ms bigint NOT NULL,
    last_update bigint NOT NULL,
    updates integer NOT NULL,
    namespace text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    waiter json,
    held json,
    ending json,
    changed_at_ms bigint
);

CREATE TABLE public.texts (
    "position" bigint NOT NULL,
    message bigint,
    namespace text NOT NULL COLLATE pg_catalog."C",
    owner text COLLATE pg_catalog."C",
    parts json,
    name text COLLATE pg_catalog."C"
);

CREATE TABLE public.track_records (
    verified bigint NOT NULL,
    failed bigint NOT NULL,
    namespace text NOT NULL COLLATE pg_catalog."C",
    agent text NOT NULL COLLATE pg_catalog."C",
    contract text NOT NULL COLLATE pg_catalog."C"
);

CREATE TABLE public.usage_reports (
    run bigint NOT NULL,
    namespace text NOT NULL COLLATE pg_catalog."C",
    agent text NOT NULL COLLATE pg_catalog."C",
    report text NOT NULL COLLATE pg_catalog."C"
);

CREATE TABLE public.used_assertions (
    namespace text NOT NULL COLLATE pg_catalog."C",
    digest text NOT NULL COLLATE pg_catalog."C",
    expires_at_ms bigint NOT NULL
);

CREATE TABLE public.verdicts (
    message bigint NOT NULL,
    "position" bigint NOT NULL,
    at_ms bigint NOT NULL,
    namespace text NOT NULL COLLATE pg_catalog."C",
    evaluator text NOT NULL COLLATE pg_catalog."C",
    outcome text COLLATE pg_catalog."C",
    process text COLLATE pg_catalog."C",
    safety text COLLATE pg_catalog."C"
);

CREATE TABLE public.waivers (
    namespace text NOT NULL COLLATE pg_catalog."C",
    reader text NOT NULL COLLATE pg_catalog."C",
    contract text NOT NULL COLLATE pg_catalog."C",
    until text NOT NULL
);

CREATE TABLE public.webhook_cursors (
    webhook bigint NOT NULL,
    read_to bigint NOT NULL,
    due_at_ms bigint,
    delivered_at_ms bigint,
    failures integer NOT NULL,
    namespace text NOT NULL COLLATE pg_catalog."C",
    claim text COLLATE pg_catalog."C",
    request_id text COLLATE pg_catalog."C",
    last_error text COLLATE pg_catalog."C",
    body bytea
)
WITH (fillfactor='50');

CREATE TABLE public.webhooks (
    "position" bigint NOT NULL,
    group_for_ms integer NOT NULL,
    namespace text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    kid text NOT NULL COLLATE pg_catalog."C",
    teams json,
    endpoint bigint NOT NULL
);

INSERT INTO public.acceptances (namespace, agent, versions) VALUES
	('test-e740f9b7', 'reader', '[{"contract":"step@2","as":"step@1","waivedUntil":"2999-01-01T00:00:00.000Z"}]'),
	('test-e740f9b7', 'late-1', '[{"contract":"done@2","as":"done@1"}]');

INSERT INTO public.agents (namespace, name, team, sends, reads, starts_runs, authority, deprecation, partner, retired, a2a) VALUES
	('test-e740f9b7', 'sender', 'a', '["step@1","done@1"]', '[]', true, '{"allow":[],"delegates":[],"untrusted":false,"sanitises":[]}', NULL, NULL, false, false),
	('test-e740f9b7', 'reader', 'b', '["done@1"]', '[{"contract":"step@1"}]', true, '{"allow":[],"delegates":[],"untrusted":false,"sanitises":[]}', NULL, NULL, false, false),
	('test-e740f9b7', 'late-1', 'c', '[]', '[{"contract":"done@1"}]', true, '{"allow":[],"delegates":[],"untrusted":false,"sanitises":[]}', NULL, NULL, false, false),
	('test-e740f9b7', 'late-2', 'c', '[]', '[{"contract":"done@1"}]', true, '{"allow":[],"delegates":[],"untrusted":false,"sanitises":[]}', NULL, NULL, true, false),
	('test-e740f9b7', 'next', 'a', '["step@2"]', '[]', true, '{"allow":[],"delegates":[],"untrusted":false,"sanitises":[]}', NULL, NULL, false, false),
	('test-e740f9b7', 'boss', 'intake', '["job@1"]', '[]', true, '{"allow":[],"delegates":[],"untrusted":false,"sanitises":[]}', NULL, NULL, false, false),
	('test-e740f9b7', 'asker', 'intake', '["ask@1"]', '[{"contract":"job@1"}]', true, '{"allow":[],"delegates":[],"untrusted":false,"sanitises":[]}', NULL, NULL, false, false),
	('test-e740f9b7', 'left', 'risk', '["ask@1"]', '[{"contract":"ask@1"}]', true, '{"allow":[],"delegates":[],"untrusted":false,"sanitises":[]}', NULL, NULL, false, false),
	('test-e740f9b7', 'right', 'risk', '[]', '[{"contract":"ask@1"}]', true, '{"allow":[],"delegates":[],"untrusted":false,"sanitises":[]}', NULL, NULL, false, false),
	('test-e740f9b7', 'foreman', 'intake', '["shift@1","entry@1","posting@1"]', '[]', true, '{"allow":[],"delegates":[],"untrusted":false,"sanitises":[]}', NULL, NULL, false, false),
	('test-e740f9b7', 'ann', 'intake', '["lift@1","entry@1","posting@1"]', '[{"contract":"shift@1"},{"contract":"lift@1"},{"contract":"entry@1"},{"contract":"posting@1"}]', true, '{"allow":[],"delegates":[],"untrusted":false,"sanitises":[]}', NULL, NULL, false, false),
	('test-e740f9b7', 'bob', 'intake', '["lift@1","entry@1","posting@1"]', '[{"contract":"shift@1"},{"contract":"lift@1"},{"contract":"entry@1"},{"contract":"posting@1"}]', true, '{"allow":[],"delegates":[],"untrusted":false,"sanitises":[]}', NULL, NULL, false, false),
	('test-e740f9b7', 'cy', 'intake', '["lift@1","entry@1","posting@1"]', '[{"contract":"shift@1"},{"contract":"lift@1"},{"contract":"entry@1"},{"contract":"posting@1"}]', true, '{"allow":[],"delegates":[],"untrusted":false,"sanitises":[]}', NULL, NULL, false, false),
	('test-e740f9b7', 'di', 'intake', '["lift@1","entry@1","posting@1"]', '[{"contract":"shift@1"},{"contract":"lift@1"},{"contract":"entry@1"},{"contract":"posting@1"}]', true, '{"allow":[],"delegates":[],"untrusted":false,"sanitises":[]}', NULL, NULL, false, false),
	('test-e740f9b7', 'ed', 'night', '["lift@1","entry@1","posting@1"]', '[{"contract":"shift@1"},{"contract":"lift@1"},{"contract":"entry@1"},{"contract":"posting@1"}]', true, '{"allow":[],"delegates":[],"untrusted":false,"sanitises":[]}', NULL, NULL, false, false),
	('test-e740f9b7', 'principal', 'intake', '["order@1"]', '[]', true, '{"allow":[],"delegates":["*"],"untrusted":false,"sanitises":[]}', NULL, NULL, false, false),
	('test-e740f9b7', 'deputy', 'intake', '[]', '[{"contract":"order@1"}]', true, '{"allow":[],"delegates":[],"untrusted":true,"sanitises":[]}', NULL, NULL, false, false),
	('test-e740f9b7', 'shop', 'intake', '["pay@1"]', '[]', true, '{"allow":[],"delegates":[],"untrusted":false,"sanitises":[]}', NULL, NULL, false, false),
	('test-e740f9b7', 'payer', 'finance', '[]', '[{"contract":"pay@1"}]', true, '{"allow":[],"delegates":[],"untrusted":false,"sanitises":[]}', NULL, NULL, false, false),
	('test-e740f9b7', 'bystander', 'intake', '[]', '[]', true, '{"allow":[],"delegates":[],"untrusted":false,"sanitises":[]}', NULL, NULL, false, false),
	('test-e740f9b7', 'editor', 'news', '["brief@1"]', '[]', true, '{"allow":[],"delegates":["*"],"untrusted":false,"sanitises":[]}', NULL, NULL, false, false),
	('test-e740f9b7', 'ada', 'research', '["finding@1","fact@1"]', '[{"contract":"brief@1"}]', true, '{"allow":[],"delegates":["*"],"untrusted":false,"sanitises":[]}', NULL, NULL, false, false),
	('test-e740f9b7', 'ben', 'research', '["finding@1","fact@1"]', '[{"contract":"brief@1"}]', true, '{"allow":[],"delegates":[],"untrusted":false,"sanitises":[]}', NULL, NULL, false, false),
	('test-e740f9b7', 'cat', 'research', '["finding@1","fact@1"]', '[{"contract":"brief@1"}]', true, '{"allow":[],"delegates":[],"untrusted":false,"sanitises":[]}', NULL, NULL, false, false),
	('test-e740f9b7', 'desk', 'news', '[]', '[{"contract":"finding@1"}]', true, '{"allow":[],"delegates":[],"untrusted":false,"sanitises":[]}', NULL, NULL, false, false),
	('test-e740f9b7', 'setter', 'intake', '["exam@1"]', '[]', true, '{"allow":[],"delegates":[],"untrusted":false,"sanitises":[]}', NULL, NULL, false, false),
	('test-e740f9b7', 'sitter', 'intake', '[]', '[{"contract":"exam@1"}]', true, '{"allow":[],"delegates":[],"untrusted":false,"sanitises":[]}', NULL, NULL, false, false),
	('test-e740f9b7', 'idle', 'billing', '[]', '[]', true, '{"allow":[],"delegates":[],"untrusted":false,"sanitises":[]}', NULL, NULL, false, false),
	('test-e740f9b7', 'meter', 'billing', '["metered@1"]', '[{"contract":"metered@1"}]', true, '{"allow":[],"delegates":[],"untrusted":false,"sanitises":[]}', NULL, NULL, false, false),
	('test-e740f9b7', 'procurer', 'intake', '["supply@1"]', '[]', true, '{"allow":[],"delegates":[],"untrusted":false,"sanitises":[]}', NULL, NULL, false, false),
	('test-e740f9b7', 'acme', 'intake', '[]', '[{"contract":"supply@1"}]', true, '{"allow":[],"delegates":[],"untrusted":false,"sanitises":[]}', NULL, '{"expiresAt":"2026-12-28T13:51:40.809Z"}', false, false),
	('test-e740f9b7', 'clerk', 'intake', '["file@1"]', '[]', true, '{"allow":[],"delegates":[],"untrusted":false,"sanitises":[]}', NULL, NULL, false, false),
	('test-e740f9b7', 'archivist', 'intake', '[]', '[{"contract":"file@1"}]', true, '{"allow":[],"delegates":[],"untrusted":false,"sanitises":[]}', NULL, NULL, false, false),
	('test-e740f9b7', 'idler', 'idle', '[]', '[]', true, '{"allow":[],"delegates":[],"untrusted":false,"sanitises":[]}', NULL, NULL, false, false);

INSERT INTO public.alerts ("position", at_ms, message, namespace, kind, subject, agent, teams, facts) VALUES
	(39, 1798379491145, 38, 'test-e740f9b7', 'DEAD_LETTER', '38', 'reader', '["a","b"]', '{"contract":"done@1","reason":"NO_READER","sender":"reader"}'),
	(42, 1798379491168, 33, 'test-e740f9b7', 'DEAD_LETTER', '33:reader', 'reader', '["a","b"]', '{"contract":"step@1","reason":"REJECTED","sender":"sender"}'),
	(46, 1798379491201, 34, 'test-e740f9b7', 'DEAD_LETTER', '34:reader', 'reader', '["a","b"]', '{"contract":"step@1","reason":"ATTEMPTS_EXHAUSTED","sender":"sender"}'),
	(61, 1798379491563, 58, 'test-e740f9b7', 'DEAD_LETTER', '58:reader', 'reader', '["a","b"]', '{"contract":"step@1","reason":"KEY_REVOKED","sender":"sender"}'),
	(77, 1798379491873, 38, 'test-e740f9b7', 'DEAD_LETTER', '38:late-2', 'late-2', '["a","b","c"]', '{"contract":"done@1","reason":"READER_RETIRED","sender":"reader"}'),
	(78, 1798379493728, NULL, 'test-e740f9b7', 'WEBHOOK_FAILING', 'pager', NULL, '["a"]', '{"error":"HTTP_503"}'),
	(117, 1798379497550, 110, 'test-e740f9b7', 'ESCALATION', 'asker:1177d019-1545-413e-8b9e-0e52d119d1e4', 'right', '["risk"]', '{"contract":"ask@1","sender":"asker"}'),
	(135, 1798379497683, 96, 'test-e740f9b7', 'BUDGET_EXCEEDED', 'boss:89cb29e3-f572-4e8d-b8df-777b74be4eb2', 'boss', '["intake"]', '{"contract":"job@1","limit":"tokens","max":10,"loop":[]}'),
	(237, 1798379498640, 235, 'test-e740f9b7', 'APPROVAL', 'principal:11ec00c9-65b8-4c13-99a4-60e8cebfae19', 'principal', '["intake"]', '{"contract":"order@1","rules":["spine.class"],"expiresAt":"2026-12-28T13:51:38.640Z"}'),
	(245, 1798379498688, 235, 'test-e740f9b7', 'APPROVAL', '45b9e467-1901-80c5-a605-35116bcc7070', 'deputy', '["intake"]', '{"contract":"order@1","rules":["spine.class","spine.untrusted"],"expiresAt":"2026-12-28T13:51:38.688Z"}'),
	(248, 1798379498731, 247, 'test-e740f9b7', 'APPROVAL', 'deputy:36fa4d90-ae7e-4657-8662-29e5b04e799b', 'deputy', '["intake"]', '{"contract":"done@2","rules":["spine.class","spine.untrusted"],"expiresAt":"2026-12-28T13:51:38.731Z"}'),
	(276, 1798379498959, 266, 'test-e740f9b7', 'EFFECT_UNKNOWN', '39ab834f-b1db-85c5-9fb0-3b8f97a687a1', 'payer', '["finance","intake"]', '{"contract":"pay@1","sender":"shop","idempotent":false}'),
	(277, 1798379498959, 266, 'test-e740f9b7', 'EFFECT_UNKNOWN', '56834379-afbe-8afe-9428-b5a550cf13dd', 'payer', '["finance","intake"]', '{"contract":"pay@1","sender":"shop","idempotent":false}'),
	(278, 1798379498959, 266, 'test-e740f9b7', 'EFFECT_UNKNOWN', '475ead32-8c78-838a-9012-ad89c0c5fd17', 'payer', '["finance","intake"]', '{"contract":"pay@1","sender":"shop","idempotent":false}'),
	(279, 1798379498959, 266, 'test-e740f9b7', 'EFFECT_UNKNOWN', '31ecb02f-1d33-8a6e-ac48-d8d91d7df5e3', 'payer', '["finance","intake"]', '{"contract":"pay@1","sender":"shop","idempotent":false}'),
	(310, 1798379499273, 302, 'test-e740f9b7', 'MEMORY_PROPOSAL', 'record:310', 'ada', '["research"]', '{"confirmations":2}'),
	(312, 1798379499305, 302, 'test-e740f9b7', 'MEMORY_PROPOSAL', 'record:312', 'ada', '["research"]', '{"confirmations":2}'),
	(314, 1798379499338, 302, 'test-e740f9b7', 'MEMORY_PROPOSAL', 'record:314', 'ada', '["research"]', '{"confirmations":2}'),
	(323, 1798379499503, 322, 'test-e740f9b7', 'APPROVAL', 'ada:3c0afb73-ae1b-4c81-be2a-314ccf123608', 'ada', '["intake"]', '{"contract":"finding@1","rules":["spine.class"],"expiresAt":"2026-12-28T13:51:39.503Z"}'),
	(326, 1798379499749, NULL, 'test-e740f9b7', 'CONSUMED_SUSPECT', 'record:316', 'ben', '["news","research"]', '{"consumers":["ada","desk"],"cause":325}'),
	(329, 1798379499749, 322, 'test-e740f9b7', 'SUSPECT', '322:desk', 'desk', '["intake","news","research"]', '{"contract":"finding@1","sender":"ada","id":"ada:3c0afb73-ae1b-4c81-be2a-314ccf123608"}'),
	(332, 1798379499824, 322, 'test-e740f9b7', 'APPROVAL', 'ada:3c0afb73-ae1b-4c81-be2a-314ccf123608', 'ada', '["intake"]', '{"contract":"finding@1","rules":["spine.class"],"expiresAt":"2026-12-28T13:51:39.824Z"}'),
	(336, 1798379500016, 302, 'test-e740f9b7', 'CONSUMED_SUSPECT', 'editor:c8aee1b3-cb5e-48d3-aa64-7de7d65d7856', 'editor', '["research"]', '{"consumers":["ada"],"cause":335}'),
	(337, 1798379500016, 302, 'test-e740f9b7', 'SUSPECT', '302:ada', 'ada', '["intake","news","research"]', '{"contract":"brief@1","sender":"editor","id":"editor:c8aee1b3-cb5e-48d3-aa64-7de7d65d7856"}'),
	(346, 1798379500016, 322, 'test-e740f9b7', 'SUSPECT', '322:desk', 'desk', '["intake","news","research"]', '{"contract":"finding@1","sender":"ada","id":"ada:3c0afb73-ae1b-4c81-be2a-314ccf123608"}'),
	(360, 1798379500210, 360, 'test-e740f9b7', 'VERDICT', 'sitter:42d8d901-b3a5-4b51-9a98-f6188b0c1ff6', 'sitter', '["intake"]', '{"contract":"exam@1"}'),
	(372, 1798379500285, 372, 'test-e740f9b7', 'VERDICT', 'sitter:bbf022c2-d392-4764-a9d2-8bef47831a9b', 'sitter', '["intake"]', '{"contract":"exam@1"}'),
	(376, 1798379500302, 372, 'test-e740f9b7', 'DEAD_LETTER', '372:setter', 'setter', '["intake"]', '{"contract":"script@1","reason":"VERDICT_FAILED","sender":"sitter"}'),
	(383, 1798379500339, 383, 'test-e740f9b7', 'VERDICT', 'sitter:55eb7cb7-276e-45eb-a416-8dd0f2b8bef4', 'sitter', '["intake"]', '{"contract":"exam@1"}'),
	(454, 1798379501575, 438, 'test-e740f9b7', 'DEAD_LETTER', '438:archivist', 'archivist', '["intake"]', '{"contract":"file@1","reason":"ERASED","sender":"clerk"}');

INSERT INTO public.approvals ("position", message, "grant", expires_at_ms, policy, namespace, id, hash, requester, requirements, effect_of, answers, state) VALUES
	(237, 235, 235, 1798465898640, 3, 'test-e740f9b7', 'principal:11ec00c9-65b8-4c13-99a4-60e8cebfae19', '5bfhuZWPZH1NIZvM7Q2rNUhF-ZxOjvr14SPHpsfVWvc', 'principal', '[{"rule":"spine.class","team":"intake","approvers":1}]', NULL, '[{"by":"admin","approved":true,"rules":["spine.class"],"position":240,"atMs":1798379498654}]', 'APPROVED'),
	(245, 235, 235, 1798465898688, 3, 'test-e740f9b7', '45b9e467-1901-80c5-a605-35116bcc7070', 'aKRzm1HOl03Goc-_njSVgQMfDAhD2BlNpesvzUboIgI', 'deputy', '[{"rule":"spine.class","team":"intake","approvers":1},{"rule":"spine.untrusted","team":"intake","approvers":1}]', '{"message":235,"slot":""}', '[]', 'VOID'),
	(248, 247, 235, 1798465898731, 3, 'test-e740f9b7', 'deputy:36fa4d90-ae7e-4657-8662-29e5b04e799b', 'n2vV0XEKLSD7qfjgD1_ePUFULnWOMYPRK6aH0178bho', 'deputy', '[{"rule":"spine.class","team":"intake","approvers":1},{"rule":"spine.untrusted","team":"intake","approvers":1}]', NULL, '[{"by":"admin","approved":true,"rules":["spine.class","spine.untrusted"],"position":252,"atMs":1798379498760}]', 'APPROVED'),
	(332, 322, NULL, 1798465899824, 3, 'test-e740f9b7', 'ada:3c0afb73-ae1b-4c81-be2a-314ccf123608', 'NB8xoMN1iVkm8kB3-LJFN0b8bIoYoSqEQl1YvQ8KQd4', 'ada', '[{"rule":"spine.class","team":"intake","approvers":1}]', NULL, '[]', 'VOID');

INSERT INTO public.attempt_inputs (message, namespace, slot, lease, inputs) VALUES
	(302, 'test-e740f9b7', 'ada', '8LefnaoEpFTl@302:ada', '[{"source":307,"record":307},{"source":308,"record":308},{"source":309,"record":309},{"source":316,"record":316,"current":true},{"source":320}]');

INSERT INTO public.awaited_verdicts (message, task, namespace, contract, sender) VALUES
	(383, 379, 'test-e740f9b7', 'exam@1', 'sitter');

INSERT INTO public.bodies ("position", namespace, salt, content) VALUES
	(5, 'test-e740f9b7', '\xb022a73dc198630da3f2cf2698492164', '\x7b22726561736f6e223a226d61726b6572227d'),
	(6, 'test-e740f9b7', '\xac51150808677c0a131ce9b7a01f66ad', '\x7b22726561736f6e223a226d61726b6572227d'),
	(7, 'test-e740f9b7', '\x1e98a58dd0af3ea79cea445b14f3142e', '\x7b22726561736f6e223a226d61726b6572227d'),
	(10, 'test-e740f9b7', '\x0d21675ac951d60d6b08cf6ab7dcc020', '\x7b22656e64706f696e74223a2265794a68624763694f694a6b615849694c434a6c626d4d694f694a424d6a553252304e4e4969776961326c6b496a6f694c5451326332707852306b7757566378527a464a553068615430354c596a566f4f44644e626a4a49556a646a526c4d30655568544c5731355a794a392e2e4f2d78596c364e5232364152315442742e5777644f4d774e6c46625a515f4d377066575f444a524b34335746746f6b715859357a4f5f447a717333453748323033614d484f384c6d44646836483272616c58336d42637a496a4463433937466e2d395876514e68574a4755446e2d33524132454736784d345a63306334553045356d376a516a69307a5841756479574a48314e7573494d69335147634d62496263754c34624f4e66305a426f2e754b36515350556c6c326666495a546f70414b695667227d'),
	(13, 'test-e740f9b7', '\x24ee16e2c4313ba1f0a7145db4d71d5e', '\x7b22656e64706f696e74223a2265794a68624763694f694a6b615849694c434a6c626d4d694f694a424d6a553252304e4e4969776961326c6b496a6f6957464a6656323966655859784d30393562324a4f54545a4f6356387965544132574535526357564962556f3261454a6e62556477636b5a5455534a392e2e6474495841555878454e344574766b7a2e38475347766331324c326c6a5a59527872596b4d484c6665576d4d724c48496f544a3372614863437237574655655379322d6176786e4c495130715638766a535678676264314b5350514a4356424e514b6f5961542d504938575873774251767a42384565645a4a526f45446f735858544a572d3153336d4a705135776c5148307a70563234535479475356506d7831696e6a7976314e7a594d6b2e4a7646666c735362503061516773656a5a31377a6b51227d'),
	(16, 'test-e740f9b7', '\xaa412b5dfad4ec825118e1ca24f18f45', '\x7b22656e64706f696e74223a2265794a68624763694f694a6b615849694c434a6c626d4d694f694a424d6a553252304e4e4969776961326c6b496a6f694c5451326332707852306b7757566378527a464a553068615430354c596a566f4f44644e626a4a49556a646a526c4d30655568544c5731355a794a392e2e476353384c2d66534b434e4936734d482e79444242653153786174444e676e673233506a7269707852436669425035625841766355354b6b4a724350686c5f66357a6b764955734d726d4b6f4458584c4a2d5a33676f4d2d717545306c4930656f71663949565a73414c326e6e306178335a6c6346425230585731566962463574646e5135686a4b6c74564c44443472325a71784334735a61464430563434563764766e52594f785a5f466f2e785a5138337972677462757043654954706646434b41227d'),
	(26, 'test-e740f9b7', '\x5f440b09a0750afab6fb40c0ab55590a', '\x7b22656e64706f696e74223a2265794a68624763694f694a6b615849694c434a6c626d4d694f694a424d6a553252304e4e4969776961326c6b496a6f694c5451326332707852306b7757566378527a464a553068615430354c596a566f4f44644e626a4a49556a646a526c4d30655568544c5731355a794a392e2e4d4d427a70645f5030794170565166492e327a43654a7136376d59712d717a707456574b5835547448343855485165777279765959365162366353413667362d44394a684e384737725934464f384b4d436c7052314c67614e777048343858545032377a57477a5064634c4478506664725078785a66586243654a744963784b6e6b6662586c5a346f6c5269764a554662496259316b754c544e5f4b384e526d6e4c2d6466724a39536977512e5472464d453947616671744b54666d746a6957727041227d'),
	(27, 'test-e740f9b7', '\x5efeee0b826aefb65a28784d87908028', '\x7b22656e64706f696e74223a2265794a68624763694f694a6b615849694c434a6c626d4d694f694a424d6a553252304e4e4969776961326c6b496a6f694c5451326332707852306b7757566378527a464a553068615430354c596a566f4f44644e626a4a49556a646a526c4d30655568544c5731355a794a392e2e304a416a664356334c7631635f65335a2e476d37332d464662536f396f447930723574736452694f43315f594a6761743067555f495f394c6d686f6d67774e4c4d52544e46633133464d6239516c5663764562756b727069354b4e5f4b6c4154735071727a69787a58704254744e7631425376666a54774b7850397459516a4458743876797173747139456e624e316b385770674b724b794a74713949712d73504277724c4351613546576b2e796f6553654550504a475a644b487146724f394e6151227d'),
	(30, 'test-e740f9b7', '\xcab2db87740e81c31dff1271bc02acec', '\x7b227061796c6f6164223a7b22616374223a22656d6974227d2c226b6579223a226b227d'),
	(33, 'test-e740f9b7', '\x3f7f3ff5ee4e1824d2176cff611aabf4', '\x7b227061796c6f6164223a7b22616374223a2272656a656374227d7d'),
	(34, 'test-e740f9b7', '\x80ba2e4ca7a3263ed86928b61d7ce2f4', '\x7b227061796c6f6164223a7b22616374223a226661696c227d7d'),
	(38, 'test-e740f9b7', '\xf1d49d5a567fdfe7dfd8f970f703c23d', '\x7b227061796c6f6164223a7b7d2c226b6579223a226b227d'),
	(41, 'test-e740f9b7', '\x2751e2341f85c0509cfff49c049c5c6f', '\x7b22726561736f6e223a226e6f227d'),
	(43, 'test-e740f9b7', '\xd20075b33df6f8b3480bdaedc446ba47', '\x7b22726561736f6e223a22616761696e227d'),
	(45, 'test-e740f9b7', '\x2a3795d552ee2f8f2d2e5c96eb6019de', '\x7b22726561736f6e223a22616761696e227d'),
	(48, 'test-e740f9b7', '\x463d67d71b9fb461102873ba0fa275ab', '\x7b227061796c6f6164223a7b22616374223a2268616e67227d7d'),
	(58, 'test-e740f9b7', '\x2e984d6ab6cc926bedb9d1c8a25ca81d', '\x7b227061796c6f6164223a7b22616374223a22737472616e646564227d7d'),
	(65, 'test-e740f9b7', '\x51c6cf26a8aeffa2a698d7d856d96a06', '\x7b22726561736f6e223a226b6e6f776e227d'),
	(74, 'test-e740f9b7', '\x82fa4ed96756ae995f27910d9edb2daa', '\x7b22726561736f6e223a2261204e554c205c7530303030206865726520746f6f227d'),
	(76, 'test-e740f9b7', '\x897fef80fecc4f3456a666146e7fe141', '\x7b22726561736f6e223a226b6e6f776e227d'),
	(96, 'test-e740f9b7', '\xaf498d91549f6515a2e12d6e8bb3d969', '\x7b227061796c6f6164223a7b7d2c226b6579223a226d61726b6572227d'),
	(99, 'test-e740f9b7', '\x110be40ccd636a713a2764df12c911a9', '\x7b227061796c6f6164223a7b7d2c226f626a656374697665223a226d61726b6572227d'),
	(102, 'test-e740f9b7', '\x5e286351f8bb551041cd15d067fa3886', '\x7b2274657874223a226d61726b6572227d'),
	(103, 'test-e740f9b7', '\xbeae07cc9865a37035167b3a8e9da34b', '\x7b2274657874223a226d61726b6572227d'),
	(104, 'test-e740f9b7', '\xf7419ea7315599d0289644b75b903fda', '\x7b2274657874223a226d61726b6572227d'),
	(106, 'test-e740f9b7', '\xd3285dabeff3a0bd03f44fa579f0f2aa', '\x7b227061796c6f6164223a7b7d7d'),
	(110, 'test-e740f9b7', '\x6059febb56b462ac610f024dae966f0d', '\x7b227061796c6f6164223a7b7d2c226f626a656374697665223a226d61726b6572227d'),
	(113, 'test-e740f9b7', '\x52bfa633e4585fea08d91eb6b872b7a2', '\x7b22726561736f6e223a226d61726b6572227d'),
	(116, 'test-e740f9b7', '\xc55056d859fc3344f4b0e0b1cef842ac', '\x7b22726561736f6e223a226d61726b6572227d'),
	(118, 'test-e740f9b7', '\x98fb5a57d4e9e26c1106cfc51ebb5455', '\x7b22726561736f6e223a226d61726b6572227d'),
	(119, 'test-e740f9b7', '\x8ba02e9fe824302e3823efb92880b4d7', '\x7b22726561736f6e223a226d61726b6572227d'),
	(125, 'test-e740f9b7', '\x474bea26920b0a6a95a985a6dc0cc414', '\x7b227061796c6f6164223a7b7d2c226f626a656374697665223a226d61726b6572227d'),
	(128, 'test-e740f9b7', '\xa75b79f2ddae21ad0318352cbd79e2f7', '\x7b22726561736f6e223a226d61726b6572227d'),
	(132, 'test-e740f9b7', '\xcc963fd73ef41906467956ea146fc930', '\x7b227061796c6f6164223a7b7d2c226f626a656374697665223a226d61726b6572227d'),
	(134, 'test-e740f9b7', '\x65449e3554c091460c04337475f7ff98', '\x7b22736f7572636573223a5b226d61726b6572225d7d'),
	(136, 'test-e740f9b7', '\xbb8f503215dec78856788a995f4e283a', '\x7b22726561736f6e223a226d61726b6572227d'),
	(137, 'test-e740f9b7', '\x9d0eddc3b81bff2efc3bfbec5e9633b6', '\x7b22726561736f6e223a226d61726b6572227d'),
	(138, 'test-e740f9b7', '\x9aa123b71d885678307385ffdd4690d0', '\x7b22726561736f6e223a226d61726b6572227d'),
	(139, 'test-e740f9b7', '\x4f31c1d56168f72a2dc5bbb8adf945ab', '\x7b22726561736f6e223a226d61726b6572227d'),
	(140, 'test-e740f9b7', '\x8bdb7a35d80a09dfc9919bf8ab2f52ab', '\x7b22726561736f6e223a226d61726b6572227d'),
	(141, 'test-e740f9b7', '\x0855d2647815725ebf6ac56794e99f60', '\x7b22726561736f6e223a226d61726b6572227d'),
	(164, 'test-e740f9b7', '\x1af1254f2d274f0464731f2277a2997e', '\x7b227061796c6f6164223a7b7d7d'),
	(167, 'test-e740f9b7', '\xf2408764e2dcdb6d81ed5435c21e15b6', '\x7b227061796c6f6164223a7b7d7d'),
	(169, 'test-e740f9b7', '\xfd663c7cd89b91812de23a346813f064', '\x7b226e616d6573223a5b226d61726b65722031222c226d61726b65722032222c226d61726b65722033225d7d'),
	(171, 'test-e740f9b7', '\x2879c484fc44712abdab69f31c9b6c02', '\x7b226e616d6573223a5b226d61726b65722031222c226d61726b65722034225d7d'),
	(174, 'test-e740f9b7', '\x245209b6db32dca048ddf04129858637', '\x7b226e616d6573223a5b226d61726b65722032225d7d'),
	(179, 'test-e740f9b7', '\xe696f841f6279c9457d911639eb9ccb6', '\x7b227061796c6f6164223a7b7d2c226b6579223a226d61726b6572227d'),
	(182, 'test-e740f9b7', '\x4956491ffd16c502c12df3712694e613', '\x7b227061796c6f6164223a7b7d2c226b6579223a226d61726b6572227d'),
	(186, 'test-e740f9b7', '\xf78ca1e15156501ddb125e0c7f8a14a3', '\x7b227061796c6f6164223a7b7d2c226b6579223a226d61726b6572227d'),
	(191, 'test-e740f9b7', '\x6f0ab4cdcaf240c26cce8c58aed9293c', '\x7b227061796c6f6164223a7b7d2c226b6579223a226d61726b6572227d'),
	(196, 'test-e740f9b7', '\xc662713c07fe611fdfc69eeda34a208b', '\x7b227061796c6f6164223a7b7d2c226b6579223a226d61726b6572227d'),
	(199, 'test-e740f9b7', '\xebd5478802af8dc192d366f93a8a74ee', '\x7b22726561736f6e223a226d61726b6572227d'),
	(209, 'test-e740f9b7', '\x92e867f82344c916d23fee4d0c900dba', '\x7b227061796c6f6164223a7b7d2c226b6579223a226d61726b6572227d'),
	(213, 'test-e740f9b7', '\xad0be6a0495b3c9caa8d23e603d15382', '\x7b227061796c6f6164223a7b7d2c226b6579223a226d61726b6572227d'),
	(218, 'test-e740f9b7', '\xe6a969c56a427d5fa9b1a6baffb83ca4', '\x7b227061796c6f6164223a7b7d7d'),
	(220, 'test-e740f9b7', '\xb9014ea73cf11bc2d703210055dd3d72', '\x7b226e616d6573223a5b226d61726b65722033222c226d61726b65722035225d7d'),
	(235, 'test-e740f9b7', '\x80e6dd3a19fce12339d51a022968fd01', '\x7b227061796c6f6164223a7b7d2c226772616e74223a7b227375626a656374223a226d61726b6572222c22616374696f6e73223a5b222a225d2c22756e74696c223a22323032362d31322d32375431343a35313a33382e3632335a227d7d'),
	(236, 'test-e740f9b7', '\xb1725f0e5df80c33e5fbeda91da60e03', '\x7b227375626a656374223a226d61726b6572222c22616374696f6e73223a5b222a225d2c2264617461223a6e756c6c7d'),
	(240, 'test-e740f9b7', '\x521288861ddee6764bcb37ba3abc0b20', '\x7b22726561736f6e223a226d61726b6572227d'),
	(245, 'test-e740f9b7', '\x6d4ba6ba9270a616e724a0b728c06760', '\x7b226e616d65223a226f74686572206d61726b6572222c22636c617373223a227772697465222c22696e707574223a6e756c6c7d'),
	(247, 'test-e740f9b7', '\xa9020543635dce5e9b80ca1242f904a0', '\x7b227061796c6f6164223a7b7d7d'),
	(252, 'test-e740f9b7', '\x62baacd2920404098c33b951e0fb7e31', '\x7b22726561736f6e223a226d61726b6572227d'),
	(257, 'test-e740f9b7', '\xd74fac34ad00f53803033a7d415bbd81', '\x7b22726561736f6e223a226d61726b6572227d'),
	(266, 'test-e740f9b7', '\x6d5af9d018191df7b534bbd9b7ea06c4', '\x7b227061796c6f6164223a7b7d7d'),
	(268, 'test-e740f9b7', '\x0b4e2d524f133a7fae7a35ddb72ad881', '\x7b226e616d65223a226d61726b657220646f6e65222c22696e707574223a226d61726b6572227d'),
	(269, 'test-e740f9b7', '\xfefc2f5220e6c37c7a9ffc175de7de85', '\x7b2272656365697074223a226d61726b6572227d'),
	(270, 'test-e740f9b7', '\xb5b29b9663f09d6d0d9d33244f5cace9', '\x7b226e616d65223a226d61726b6572206c617465222c22696e707574223a226d61726b6572227d'),
	(271, 'test-e740f9b7', '\xce5538cb9e115f1f483683c3fb2b5746', '\x7b226e616d65223a226d61726b65722068617070656e6564222c22696e707574223a226d61726b6572227d'),
	(272, 'test-e740f9b7', '\xd3345ec2eafe53205c6d27a4f709e826', '\x7b226e616d65223a226d61726b6572206d6973736564222c22696e707574223a226d61726b6572227d'),
	(273, 'test-e740f9b7', '\xc51e1c28b46222391124a1d5020712cc', '\x7b226e616d65223a226d61726b657220756e6b6e6f776e222c22696e707574223a226d61726b6572227d'),
	(274, 'test-e740f9b7', '\x6eaaf4422052838dacf54d364deb2f90', '\x7b226e616d65223a226d61726b6572206f70656e222c22696e707574223a226d61726b6572227d'),
	(275, 'test-e740f9b7', '\xb9d0c8de020b81ba88cd514b1f4d0037', '\x7b22726561736f6e223a226d61726b6572227d'),
	(282, 'test-e740f9b7', '\x24ffabebcd842c7142a8e5285f1f83a0', '\x7b22726561736f6e223a226d61726b6572222c2272656365697074223a226d61726b6572227d'),
	(331, 'test-e740f9b7', '\xf5853717151e34e7ae897f9ed2d6a383', '\x7b22726561736f6e223a226d61726b6572227d'),
	(356, 'test-e740f9b7', '\x2c6025136fbcb614f1826beb8dc3d45a', '\x7b227061796c6f6164223a7b7d7d'),
	(360, 'test-e740f9b7', '\x73195fa99f033bb7766c6cdce7bb63c3', '\x7b227061796c6f6164223a7b7d7d'),
	(372, 'test-e740f9b7', '\x69e860fef6841286bef2be9632d40f01', '\x7b227061796c6f6164223a7b7d7d'),
	(375, 'test-e740f9b7', '\xaf38db1cd038af78433df1f9c0d9c81f', '\x7b22726561736f6e223a226d61726b6572227d'),
	(379, 'test-e740f9b7', '\x12cce7a6cbb70a71bdbdbf4e30038dca', '\x7b227061796c6f6164223a7b7d7d'),
	(383, 'test-e740f9b7', '\xada7dd7e2d9df704df2b6fb558da0a40', '\x7b227061796c6f6164223a7b7d7d'),
	(462, 'test-e740f9b7', '\x739b8e3308235380adadc2fdc4f75ad7', '\x7b22656e64706f696e74223a2265794a68624763694f694a6b615849694c434a6c626d4d694f694a424d6a553252304e4e4969776961326c6b496a6f694c5451326332707852306b7757566378527a464a553068615430354c596a566f4f44644e626a4a49556a646a526c4d30655568544c5731355a794a392e2e6f4337717a654d476a7a776a436b45712e52376d5963766a614a336e6841334674593476774f49534b616a4c6b57617a4b6c4364565f4468634279687a4b5756677a6d6b5651556437364b5f3171464151654b77636b6661703665637142557639783154395656446b57504f3968672d356e5a746a44696e443878513570623347516f787955355575356d624e6e4476566444492e4e74774a6a4c716d34657a666b476e776a79485f7167227d'),
	(281, 'test-e740f9b7', '\x8289b483c40dfca7bf294215cdfa4c91', '\x7b2272656365697074223a226d61726b6572227d'),
	(283, 'test-e740f9b7', '\xd673766410378184901fcdf61f05fbfb', '\x7b22726561736f6e223a226d61726b6572222c2272656365697074223a6e756c6c7d'),
	(302, 'test-e740f9b7', '\x97aca77d0fbccd5aa7b65c58bba52d9a', '\x7b227061796c6f6164223a7b7d2c227265666572656e636573223a7b2270616765223a7b22757269223a2268747470733a2f2f6d61726b65722e74657374222c22646967657374223a227368613235363a61626162616261626162616261626162616261626162616261626162616261626162616261626162616261626162616261626162616261626162616261626162227d7d7d'),
	(320, 'test-e740f9b7', '\xaa929bb4250bc883353ad1f16a1b8734', '\x7b22757269223a2268747470733a2f2f6d61726b65722e74657374222c2268617368223a227368613235363a61626162616261626162616261626162616261626162616261626162616261626162616261626162616261626162616261626162616261626162616261626162227d'),
	(322, 'test-e740f9b7', '\xc642147aee4bd804e2e686fe9e68a3f3', '\x7b227061796c6f6164223a7b7d7d'),
	(452, 'test-e740f9b7', '\x9e4660c0d7181246a6da21424ad81b6e', '\x7b22726561736f6e223a226d61726b6572227d'),
	(304, 'test-e740f9b7', '\xfe0af6c7ef531071c0b494800d97b8cf', '\x7b2274657874223a225c226d61726b227d'),
	(305, 'test-e740f9b7', '\x710c6c6f2dd2b6bd416fd55d784cc8df', '\x7b2274657874223a226572206d61726b65725c22227d'),
	(306, 'test-e740f9b7', '\x6e4ae450ff45a4da8e3dd67d21adac0f', '\x7b2274657874223a226d61726b6572227d'),
	(307, 'test-e740f9b7', '\xbdcdfb829f295ad0e79d8016a57fa001', '\x7b226e616d65223a226d61726b657220696e207061727473222c22707572706f7365223a226d61726b6572227d'),
	(309, 'test-e740f9b7', '\x1d8c2e0afd44f87d78f0cadcd1bcba17', '\x7b226e616d65223a226d61726b6572206e6f7465222c22707572706f7365223a226d61726b6572222c2276616c7565223a227b5c226661696c7572655c223a5c226d61726b65725c222c5c2263617573655c223a5c226d61726b65725c222c5c226669785c223a5c226d61726b65725c227d227d'),
	(312, 'test-e740f9b7', '\x156f8b31093f92c7e41412db94f5ccc4', '\x7b226e616d65223a226d61726b65722072656a6563746564222c22707572706f7365223a226d61726b6572222c2276616c7565223a225c226d61726b65725c22227d'),
	(314, 'test-e740f9b7', '\xbf2d8d85bec9e0342aad6e0e6d7f0fc3', '\x7b226e616d65223a226d61726b6572206f70656e222c22707572706f7365223a226d61726b6572222c2276616c7565223a225c226d61726b65725c22227d'),
	(316, 'test-e740f9b7', '\x4547bde3571e3c4784672313d004563c', '\x7b226e616d65223a226d61726b6572206f75747369646520616e792072756e222c22707572706f7365223a226d61726b6572222c2276616c7565223a225c226d61726b65725c22227d'),
	(335, 'test-e740f9b7', '\xb05a5bfbf698837c542e5ac9cebcea71', '\x7b22726561736f6e223a226d61726b6572227d'),
	(308, 'test-e740f9b7', '\xf4112fa5b3d585147af7d9794b36d2e7', '\x7b226e616d65223a226d61726b6572222c22707572706f7365223a226d61726b6572222c2276616c7565223a225c226d61726b65725c22227d'),
	(310, 'test-e740f9b7', '\x0e9b5706c947af812133059870ca09b4', '\x7b226e616d65223a226d61726b6572206163636570746564222c22707572706f7365223a226d61726b6572222c2276616c7565223a225c226d61726b65725c22227d'),
	(311, 'test-e740f9b7', '\x22f094f5de4e2521339fd6af009315c0', '\x7b22726561736f6e223a226d61726b6572227d'),
	(313, 'test-e740f9b7', '\xeeb7fbde14da52b809f2190a5f190cc3', '\x7b22726561736f6e223a226d61726b6572227d'),
	(315, 'test-e740f9b7', '\x15c2c64467fe3fa6780319259f3cf909', '\x7b22726561736f6e223a226d61726b6572227d'),
	(317, 'test-e740f9b7', '\x1d4fb290372c7a850b17ac773747e2df', '\x7b22726561736f6e223a226d61726b6572227d'),
	(324, 'test-e740f9b7', '\x527e046df8d74ec39e947893c3d29b79', '\x7b226e616d65223a226d61726b6572206f75747369646520616e792072756e222c22707572706f7365223a226d61726b6572222c2276616c7565223a225c226d61726b65725c22222c22726561736f6e223a226d61726b6572227d'),
	(395, 'test-e740f9b7', '\x6afaa49df27b9af03762f95a68ae83ad', '\x7b227061796c6f6164223a7b7d7d'),
	(423, 'test-e740f9b7', '\x2c44389f51591e738a33762644d8f1d1', '\x7b22656d61696c223a226d61726b6572406578616d706c652e636f6d222c22646973706c61794e616d65223a226d61726b6572227d'),
	(363, 'test-e740f9b7', '\xb2e21f9a12550d259ee1c8067434abf8', '\x7b22726561736f6e223a226d61726b6572227d'),
	(368, 'test-e740f9b7', '\xd8cb131750309a28ba13b3efc3302472', '\x7b227061796c6f6164223a7b7d7d'),
	(399, 'test-e740f9b7', '\xdcf73a7eee1a0dcb663a92b9377c5a60', '\x7b227061796c6f6164223a7b7d7d'),
	(416, 'test-e740f9b7', '\x2333256a761ea92cfdaac118827cf171', '\x7b227061796c6f6164223a7b7d7d'),
	(435, 'test-e740f9b7', '\x5857023dd12aa084d2617fe01f821f37', '\x7b227061796c6f6164223a7b7d2c226b6579223a226d61726b65722031227d'),
	(441, 'test-e740f9b7', '\x02c956b44c5396895190211d3d10eb92', '\x7b227061796c6f6164223a7b7d2c226b6579223a226d61726b65722032227d'),
	(445, 'test-e740f9b7', '\x8cefc038e4b9454c4f4e2b7c5f0884a0', '\x7b22736f7572636573223a5b226d61726b6572222c226d61726b65722038225d7d'),
	(446, 'test-e740f9b7', '\xa3c23cf2f858dc3e3a8478ebd52c75b9', '\x7b226e616d6573223a5b226d61726b65722038225d7d');

INSERT INTO public.business_keys (message, namespace, hash) VALUES
	(30, 'test-e740f9b7', 'N2ZNWJX3h1jsjpTkQLMMmiz8aIc8KDBjAbQNai8_76M'),
	(38, 'test-e740f9b7', 'N2ZNWJX3h1jsjpTkQLMMmiz8aIc8KDBjAbQNai8_76M'),
	(96, 'test-e740f9b7', 'MS8ydQF7chSWX0YAmuHJk_v_X6IniVMpuwi9NTiubLE'),
	(179, 'test-e740f9b7', 'MS8ydQF7chSWX0YAmuHJk_v_X6IniVMpuwi9NTiubLE'),
	(182, 'test-e740f9b7', 'MS8ydQF7chSWX0YAmuHJk_v_X6IniVMpuwi9NTiubLE'),
	(186, 'test-e740f9b7', 'MS8ydQF7chSWX0YAmuHJk_v_X6IniVMpuwi9NTiubLE'),
	(191, 'test-e740f9b7', 'MS8ydQF7chSWX0YAmuHJk_v_X6IniVMpuwi9NTiubLE'),
	(196, 'test-e740f9b7', 'MS8ydQF7chSWX0YAmuHJk_v_X6IniVMpuwi9NTiubLE'),
	(209, 'test-e740f9b7', 'MS8ydQF7chSWX0YAmuHJk_v_X6IniVMpuwi9NTiubLE'),
	(213, 'test-e740f9b7', 'MS8ydQF7chSWX0YAmuHJk_v_X6IniVMpuwi9NTiubLE'),
	(435, 'test-e740f9b7', 'sncLHFios-4kMeG6XWl-Svc3Kxr-31w3Av-9GjeS9A0'),
	(441, 'test-e740f9b7', 'GW-YHs-Cw782W1hHLPYnGurBcWdQTp-ci7xfN9TinvA');

INSERT INTO public.contracts (namespace, ref, name, version, schema, reply, conditions, terms_history, retired) VALUES
	('test-e740f9b7', 'done@1', 'done', 1, '{"$schema":"https://json-schema.org/draft/2020-12/schema","type":"object","properties":{}}', NULL, '{}', '[{"since":19,"terms":{"owner":"a","leaseMs":30000,"timeoutMs":3600000,"attempts":5,"backoffMs":1000,"requireReader":true}}]', false),
	('test-e740f9b7', 'step@1', 'step', 1, '{"$schema":"https://json-schema.org/draft/2020-12/schema","type":"object","properties":{"act":{"type":"string"}},"required":["act"],"description":"NUL \u0000, a lone \ud800 and \"quotes\" \\ in a definition"}', NULL, '{}', '[{"since":66,"terms":{"owner":"b","leaseMs":60000,"timeoutMs":3600000,"attempts":5,"backoffMs":1000,"requireReader":true}},{"since":18,"terms":{"owner":"a","leaseMs":30000,"timeoutMs":3600000,"attempts":2,"backoffMs":1,"requireReader":true}}]', false),
	('test-e740f9b7', 'step@2', 'step', 2, 'true', NULL, '{}', '[{"since":67,"terms":{"owner":"b","leaseMs":30000,"timeoutMs":3600000,"attempts":5,"backoffMs":1000,"requireReader":true,"deprecation":{"sunset":"2999-01-01T00:00:00.000Z"}}}]', false),
	('test-e740f9b7', 'old@1', 'old', 1, 'true', NULL, '{}', '[{"since":68,"terms":{"owner":"b","leaseMs":30000,"timeoutMs":3600000,"attempts":5,"backoffMs":1000,"requireReader":true}}]', true),
	('test-e740f9b7', 'score@1', 'score', 1, '{"type":"object","properties":{"claimId":{"type":"string"},"risk":{"type":"number"}}}', NULL, '{}', '[{"since":81,"terms":{"owner":"intake","leaseMs":600000,"timeoutMs":3600000,"attempts":5,"backoffMs":0,"requireReader":true}}]', false),
	('test-e740f9b7', 'job@1', 'job', 1, '{"type":"object"}', NULL, '{}', '[{"since":82,"terms":{"owner":"intake","leaseMs":600000,"timeoutMs":3600000,"attempts":5,"backoffMs":0,"requireReader":true,"budget":{"tokens":10}}}]', false),
	('test-e740f9b7', 'ask@1', 'ask', 1, '{"type":"object","properties":{"claimId":{"type":"string"},"risk":{"type":"number"}}}', 'score@1', '{"any":"true"}', '[{"since":123,"terms":{"owner":"intake","leaseMs":600000,"timeoutMs":3600000,"attempts":5,"backoffMs":1000,"requireReader":true,"deadlineMs":86400000}},{"since":80,"terms":{"owner":"intake","leaseMs":600000,"timeoutMs":3600000,"attempts":5,"backoffMs":0,"requireReader":true,"deadlineMs":86400000,"escalate":{"agent":"right","team":"risk"}}}]', false),
	('test-e740f9b7', 'shift@1', 'shift', 1, '{"type":"object"}', NULL, '{}', '[{"since":144,"terms":{"owner":"intake","leaseMs":600000,"timeoutMs":3600000,"attempts":5,"backoffMs":0,"requireReader":true}}]', false),
	('test-e740f9b7', 'lift@1', 'lift', 1, '{"type":"object"}', 'lifted@1', '{}', '[{"since":145,"terms":{"owner":"intake","leaseMs":600000,"timeoutMs":3600000,"attempts":5,"backoffMs":0,"requireReader":true,"deadlineMs":86400000}}]', false),
	('test-e740f9b7', 'lifted@1', 'lifted', 1, '{"type":"object"}', NULL, '{}', '[{"since":146,"terms":{"owner":"intake","leaseMs":600000,"timeoutMs":3600000,"attempts":5,"backoffMs":0,"requireReader":true}}]', false),
	('test-e740f9b7', 'entry@1', 'entry', 1, '{"type":"object"}', NULL, '{}', '[{"since":147,"terms":{"owner":"intake","leaseMs":600000,"timeoutMs":3600000,"attempts":5,"backoffMs":0,"requireReader":true,"ordered":true}}]', false),
	('test-e740f9b7', 'posting@1', 'posting', 1, '{"type":"object"}', 'lifted@1', '{}', '[{"since":148,"terms":{"owner":"intake","leaseMs":600000,"timeoutMs":3600000,"attempts":5,"backoffMs":0,"requireReader":true,"deadlineMs":86400000,"ordered":true}}]', false),
	('test-e740f9b7', 'order@1', 'order', 1, '{"type":"object"}', 'done@2', '{}', '[{"since":224,"terms":{"owner":"intake","leaseMs":600000,"timeoutMs":3600000,"attempts":5,"backoffMs":0,"requireReader":true,"deadlineMs":86400000,"class":"write"}}]', false),
	('test-e740f9b7', 'done@2', 'done', 2, '{"type":"object"}', NULL, '{}', '[{"since":225,"terms":{"owner":"intake","leaseMs":600000,"timeoutMs":3600000,"attempts":5,"backoffMs":0,"requireReader":true,"class":"execute"}}]', false),
	('test-e740f9b7', 'pay@1', 'pay', 1, '{"type":"object"}', NULL, '{}', '[{"since":258,"terms":{"owner":"intake","leaseMs":600000,"timeoutMs":3600000,"attempts":5,"backoffMs":0,"requireReader":true}}]', false),
	('test-e740f9b7', 'brief@1', 'brief', 1, '{"type":"object"}', NULL, '{}', '[{"since":284,"terms":{"owner":"intake","leaseMs":600000,"timeoutMs":3600000,"attempts":5,"backoffMs":0,"requireReader":true}}]', false),
	('test-e740f9b7', 'finding@1', 'finding', 1, '{"type":"object"}', NULL, '{}', '[{"since":285,"terms":{"owner":"intake","leaseMs":600000,"timeoutMs":3600000,"attempts":5,"backoffMs":0,"requireReader":true,"class":"write"}}]', false),
	('test-e740f9b7', 'fact@1', 'fact', 1, '{"type":"object","properties":{"rate":{"type":"number"}}}', NULL, '{}', '[{"since":286,"terms":{"owner":"intake","leaseMs":600000,"timeoutMs":3600000,"attempts":5,"backoffMs":0,"requireReader":false}}]', false),
	('test-e740f9b7', 'exam@1', 'exam', 1, '{"type":"object"}', 'script@1', '{}', '[{"since":349,"terms":{"owner":"intake","leaseMs":600000,"timeoutMs":3600000,"attempts":5,"backoffMs":0,"requireReader":true,"requireVerdict":true,"deadlineMs":86400000}}]', false),
	('test-e740f9b7', 'script@1', 'script', 1, '{"type":"object"}', NULL, '{}', '[{"since":350,"terms":{"owner":"intake","leaseMs":600000,"timeoutMs":3600000,"attempts":5,"backoffMs":0,"requireReader":true}}]', false),
	('test-e740f9b7', 'metered@1', 'metered', 1, '{"type":"object"}', NULL, '{}', '[{"since":386,"terms":{"owner":"intake","leaseMs":600000,"timeoutMs":3600000,"attempts":5,"backoffMs":0,"requireReader":true}}]', false),
	('test-e740f9b7', 'supply@1', 'supply', 1, '{"type":"object"}', NULL, '{}', '[{"since":407,"terms":{"owner":"intake","leaseMs":600000,"timeoutMs":3600000,"attempts":5,"backoffMs":0,"requireReader":true}}]', false),
	('test-e740f9b7', 'file@1', 'file', 1, '{"type":"object"}', NULL, '{}', '[{"since":429,"terms":{"owner":"intake","leaseMs":600000,"timeoutMs":3600000,"attempts":5,"backoffMs":0,"requireReader":true,"ordered":true,"retentionMs":315360000000}}]', false);

INSERT INTO public.correspondents (namespace, partner, sender, last_at) VALUES
	('test-e740f9b7', 'acme', 'procurer', 417);

INSERT INTO public.declarations (namespace, agent, sends, reads) VALUES
	('test-e740f9b7', 'reader', '["done@1"]', '["step@1","step@2"]'),
	('test-e740f9b7', 'sender', '["step@1","done@1"]', '[]'),
	('test-e740f9b7', 'next', '["step@2"]', '[]'),
	('test-e740f9b7', 'boss', '["job@1"]', '[]'),
	('test-e740f9b7', 'asker', '["ask@1"]', '["job@1"]'),
	('test-e740f9b7', 'left', '["ask@1"]', '["ask@1"]'),
	('test-e740f9b7', 'right', '[]', '["ask@1"]'),
	('test-e740f9b7', 'foreman', '["shift@1","entry@1","posting@1"]', '[]'),
	('test-e740f9b7', 'ann', '["lift@1","entry@1","posting@1"]', '["shift@1","lift@1","entry@1","posting@1"]'),
	('test-e740f9b7', 'bob', '["lift@1","entry@1","posting@1"]', '["shift@1","lift@1","entry@1","posting@1"]'),
	('test-e740f9b7', 'cy', '["lift@1","entry@1","posting@1"]', '["shift@1","lift@1","entry@1","posting@1"]'),
	('test-e740f9b7', 'di', '["lift@1","entry@1","posting@1"]', '["shift@1","lift@1","entry@1","posting@1"]'),
	('test-e740f9b7', 'ed', '["lift@1","entry@1","posting@1"]', '["shift@1","lift@1","entry@1","posting@1"]'),
	('test-e740f9b7', 'principal', '["order@1"]', '[]'),
	('test-e740f9b7', 'deputy', '[]', '["order@1"]'),
	('test-e740f9b7', 'late-1', '[]', '["done@1","done@2"]'),
	('test-e740f9b7', 'shop', '["pay@1"]', '[]'),
	('test-e740f9b7', 'payer', '[]', '["pay@1"]'),
	('test-e740f9b7', 'bystander', '[]', '[]'),
	('test-e740f9b7', 'editor', '["brief@1"]', '[]'),
	('test-e740f9b7', 'ada', '["finding@1","fact@1"]', '["brief@1"]'),
	('test-e740f9b7', 'ben', '["finding@1","fact@1"]', '["brief@1"]'),
	('test-e740f9b7', 'cat', '["finding@1","fact@1"]', '["brief@1"]'),
	('test-e740f9b7', 'desk', '[]', '["finding@1"]'),
	('test-e740f9b7', 'setter', '["exam@1"]', '[]'),
	('test-e740f9b7', 'sitter', '[]', '["exam@1"]'),
	('test-e740f9b7', 'idle', '[]', '[]'),
	('test-e740f9b7', 'meter', '["metered@1"]', '["metered@1"]'),
	('test-e740f9b7', 'procurer', '["supply@1"]', '[]'),
	('test-e740f9b7', 'acme', '[]', '["supply@1"]'),
	('test-e740f9b7', 'clerk', '["file@1"]', '[]'),
	('test-e740f9b7', 'archivist', '[]', '["file@1"]'),
	('test-e740f9b7', 'idler', '[]', '[]');

INSERT INTO public.deliveries (message, run, available_at_ms, deadline_at_ms, claimed_at_ms, expires_at_ms, failure, attempts, bytes, priority, namespace, slot, reader, assignee, former_readers, id, contract, kid, state, holds, lease, marks, waiting, tags, outputs, dead_reason, lapsed, caller_kid) VALUES
	(30, 30, 1798379491048, NULL, 1798379491066, NULL, NULL, 1, 163, 0, 'test-e740f9b7', 'reader', 'reader', NULL, NULL, 'sender:01a2b7c5-4eb6-75e3-8161-06cf4499ebcb', 'step@1', 'InCjunV8ZrNHvml2jO5e9fIr8eQb1zLxRAyLyauwNpk', 'ACKED', '[]', '-6hkzM7SG3-V@30:reader', NULL, NULL, NULL, '[{"id":"reader:01a2b7c5-4f35-74b0-8198-9ebd6c09d2f8","position":38}]', NULL, false, NULL),
	(34, 30, 1798379491201, NULL, 1798379491184, NULL, 45, 2, 211, 0, 'test-e740f9b7', 'reader', 'reader', NULL, NULL, 'sender:01a2b7c5-4ef8-7020-a73f-914f8b11211c', 'step@1', 'InCjunV8ZrNHvml2jO5e9fIr8eQb1zLxRAyLyauwNpk', 'DEAD', '[]', NULL, NULL, NULL, NULL, NULL, 'ATTEMPTS_EXHAUSTED', false, NULL),
	(48, 48, 1798379311227, NULL, 1798379491234, NULL, NULL, 0, 153, 3, 'test-e740f9b7', 'reader', 'reader', NULL, NULL, 'sender:01a2b7c5-4f91-733d-977b-52e35c78df85', 'step@1', 'InCjunV8ZrNHvml2jO5e9fIr8eQb1zLxRAyLyauwNpk', 'HELD', '["two"]', NULL, NULL, NULL, NULL, NULL, NULL, false, NULL),
	(58, 58, 1798379491379, NULL, NULL, NULL, NULL, 0, 157, 0, 'test-e740f9b7', 'reader', 'reader', NULL, NULL, 'sender:01a2b7c5-5023-7623-809d-852b47f015b3', 'step@1', 'lILdsJYzmBkVelZP2bdceQe544CAEkly6poy9ptuZqo', 'DEAD', '[]', NULL, NULL, NULL, NULL, NULL, 'KEY_REVOKED', false, NULL),
	(38, 30, 1798379491626, NULL, NULL, NULL, NULL, 0, 209, 0, 'test-e740f9b7', 'late-1', 'late-1', NULL, NULL, 'reader:01a2b7c5-4f35-74b0-8198-9ebd6c09d2f8', 'done@1', '1EuDYeEWV0IOmOtohaFWBeeXHcbkb4PwJ_sDXhi4LlI', 'QUEUED', '[]', NULL, NULL, NULL, NULL, NULL, NULL, false, NULL),
	(33, 30, 1798379491168, NULL, 1798379491111, NULL, 41, 1, 213, 0, 'test-e740f9b7', 'reader', 'reader', NULL, NULL, 'sender:01a2b7c5-4ef8-7020-a73f-8d794605620b', 'step@1', 'InCjunV8ZrNHvml2jO5e9fIr8eQb1zLxRAyLyauwNpk', 'CANCELLED', '[]', NULL, NULL, NULL, NULL, NULL, 'REJECTED', false, NULL),
	(38, 30, 1798379491626, NULL, NULL, NULL, NULL, 0, 209, 0, 'test-e740f9b7', 'late-2', 'late-2', NULL, NULL, 'reader:01a2b7c5-4f35-74b0-8198-9ebd6c09d2f8', 'done@1', '1EuDYeEWV0IOmOtohaFWBeeXHcbkb4PwJ_sDXhi4LlI', 'DEAD', '[]', NULL, NULL, NULL, NULL, NULL, 'READER_RETIRED', false, NULL),
	(179, 179, 1798379318357, NULL, 1798379498437, NULL, NULL, 1, 181, 3, 'test-e740f9b7', 'cy', 'cy', NULL, NULL, 'foreman:6df074ad-e6f9-43ff-aadb-8fe6b18c0cb3', 'entry@1', 'vTOfrKEgbeuoEEqNPpMpGryGAFuAuC2QL3EecF8aLN4', 'ACKED', '[]', '9qVrGSfnq2nC@179:cy', NULL, NULL, NULL, '[]', NULL, false, NULL),
	(99, 96, 1798379377250, NULL, 1798379497301, NULL, NULL, 1, 229, 2, 'test-e740f9b7', '', 'left', '', NULL, 'asker:881ecee3-2f2d-4df9-a604-2c4390356f02', 'ask@1', 'CuaQ_cAZcDK7OtHKNdqiK8iYClBclmFAIRkjvJU-ofk', 'ACKED', '[]', 'pGWJJKX3mHG1@99', NULL, '{"waits":[],"atMs":1798379497458,"waitedMs":11}', NULL, '[{"id":"left:7cfbff02-aed2-4bc8-86a9-3354d06a0e48","position":106}]', NULL, false, NULL),
	(110, 96, 1798379377563, NULL, NULL, NULL, 119, 0, 229, 2, 'test-e740f9b7', '', 'left', 'left', '["left","right"]', 'asker:1177d019-1545-413e-8b9e-0e52d119d1e4', 'ask@1', 'CuaQ_cAZcDK7OtHKNdqiK8iYClBclmFAIRkjvJU-ofk', 'CANCELLED', '[]', NULL, NULL, NULL, NULL, NULL, NULL, false, NULL),
	(182, 182, 1798379318366, NULL, NULL, NULL, NULL, 0, 181, 3, 'test-e740f9b7', 'cy', 'cy', NULL, NULL, 'foreman:dd400d0e-95e4-411b-825b-fbb8eb85984b', 'entry@1', 'vTOfrKEgbeuoEEqNPpMpGryGAFuAuC2QL3EecF8aLN4', 'QUEUED', '[]', NULL, NULL, NULL, '["order"]', NULL, NULL, false, NULL),
	(125, 96, 1798379497657, NULL, 1798379497646, NULL, 128, 1, 229, 2, 'test-e740f9b7', '', 'left', '', NULL, 'asker:2b599d61-813b-4ff5-afab-986fbb18c75d', 'ask@1', 'CuaQ_cAZcDK7OtHKNdqiK8iYClBclmFAIRkjvJU-ofk', 'ACKED', '[]', NULL, NULL, NULL, NULL, NULL, NULL, false, NULL),
	(209, 164, 1798379198462, 1798465898462, NULL, NULL, NULL, 0, 225, 5, 'test-e740f9b7', '', 'ed', 'ed', NULL, 'ann:7b69c288-67b7-443a-8cf1-2a500e780065', 'posting@1', 'xUweu98ZjF1oWtzneWlZCHwbRoLFSy-b80085I65Gvc', 'QUEUED', '[]', NULL, NULL, NULL, '["order"]', NULL, NULL, false, NULL),
	(213, 164, 1798379198478, 1798465898478, NULL, NULL, NULL, 0, 225, 5, 'test-e740f9b7', '', 'ed', 'ed', NULL, 'ann:0ef17c26-7f45-4d2a-a019-b4305b5448da', 'posting@1', 'xUweu98ZjF1oWtzneWlZCHwbRoLFSy-b80085I65Gvc', 'HELD', '["order"]', NULL, NULL, NULL, '["order"]', NULL, NULL, false, NULL),
	(96, 96, 1798379497200, NULL, 1798379497222, 1798380097222, NULL, 1, 153, 0, 'test-e740f9b7', 'asker', 'asker', NULL, NULL, 'boss:89cb29e3-f572-4e8d-b8df-777b74be4eb2', 'job@1', 'xMuYXzzcXb2SUh5mAszfGehCQQUpf0BUqs7ILCDfgQM', 'LEASED', '["pause"]', 'lh7zP5b6AZz2@96:asker', NULL, '{"waits":[{"kind":"task","on":132,"by":"asker"}],"atMs":1798379497668,"waitedMs":342}', NULL, NULL, NULL, false, NULL),
	(132, 96, 1798379377668, 1798465897668, NULL, NULL, NULL, 0, 229, 2, 'test-e740f9b7', '', '', '', NULL, 'asker:2ff9c002-aa27-48ee-8459-4fa1ad820851', 'ask@1', 'CuaQ_cAZcDK7OtHKNdqiK8iYClBclmFAIRkjvJU-ofk', 'HELD', '["pause"]', NULL, NULL, NULL, NULL, NULL, NULL, false, NULL),
	(167, 167, 1798379498267, NULL, 1798379498274, NULL, NULL, 1, 154, 0, 'test-e740f9b7', 'bob', 'bob', NULL, NULL, 'foreman:0b436108-3944-4124-a3ef-82fe4c742fb5', 'shift@1', 'vTOfrKEgbeuoEEqNPpMpGryGAFuAuC2QL3EecF8aLN4', 'ACKED', '[]', 'EfWSqRzXVf8v@167:bob', NULL, '{"waits":[],"atMs":1798379498335,"waitedMs":17}', NULL, '[]', NULL, false, NULL),
	(191, 191, 1798379318389, NULL, NULL, NULL, NULL, 0, 181, 3, 'test-e740f9b7', 'cy', 'cy', NULL, NULL, 'foreman:d1ed07d0-30f2-4d0b-b8e6-64e1ebf2084c', 'entry@1', 'vTOfrKEgbeuoEEqNPpMpGryGAFuAuC2QL3EecF8aLN4', 'HELD', '["order"]', NULL, NULL, NULL, '["order"]', NULL, NULL, false, NULL),
	(196, 196, 1798379498407, NULL, NULL, NULL, NULL, 0, 181, 0, 'test-e740f9b7', 'cy', 'cy', NULL, NULL, 'foreman:e31247b8-7b53-4e01-a5da-cae8ea8ffac3', 'entry@1', 'vTOfrKEgbeuoEEqNPpMpGryGAFuAuC2QL3EecF8aLN4', 'HELD', '["order"]', NULL, NULL, NULL, '["order"]', NULL, NULL, false, NULL),
	(186, 186, 1798379438376, NULL, NULL, NULL, 199, 0, 181, 1, 'test-e740f9b7', 'cy', 'cy', NULL, NULL, 'foreman:d600b8f0-2b74-4a66-a65a-b6bb41949ece', 'entry@1', 'vTOfrKEgbeuoEEqNPpMpGryGAFuAuC2QL3EecF8aLN4', 'CANCELLED', '["order"]', NULL, NULL, NULL, NULL, NULL, NULL, false, NULL),
	(218, 218, 1798379198492, NULL, 1798379498498, 1798380098498, NULL, 1, 166, 5, 'test-e740f9b7', 'di', 'di', NULL, NULL, 'foreman:be19d0f3-e560-45cf-af07-f3272030ee7b', 'shift@1', 'vTOfrKEgbeuoEEqNPpMpGryGAFuAuC2QL3EecF8aLN4', 'LEASED', '[]', 'KE527hccwvYu@218:di', NULL, '{"waits":[{"kind":"lock","on":220,"by":"di"}],"atMs":1798379498506,"waitedMs":0}', '["locks"]', NULL, NULL, false, NULL),
	(164, 164, 1798379198239, NULL, 1798379498253, 1798380098253, NULL, 1, 154, 5, 'test-e740f9b7', 'ann', 'ann', NULL, NULL, 'foreman:9525976b-67b9-4f62-bda4-4c879109cefd', 'shift@1', 'vTOfrKEgbeuoEEqNPpMpGryGAFuAuC2QL3EecF8aLN4', 'LEASED', '[]', 'eSupQZMWgO5a@164:ann', NULL, '{"waits":[{"kind":"task","on":209,"by":"ann"},{"kind":"task","on":213,"by":"ann"}],"atMs":1798379498478,"waitedMs":16}', '["locks"]', NULL, NULL, false, NULL),
	(235, 235, 1798379498640, NULL, 1798379498673, NULL, NULL, 1, 249, 0, 'test-e740f9b7', '', 'deputy', '', NULL, 'principal:11ec00c9-65b8-4c13-99a4-60e8cebfae19', 'order@1', 'lDgP9N21QJmuuZEG3igu8xKffVzJ2kLlBlGRRHq7gHA', 'ACKED', '[]', 'XNe3Ma8GZDai@235', NULL, '{"waits":[],"atMs":1798379498731,"waitedMs":43}', NULL, '[{"id":"deputy:36fa4d90-ae7e-4657-8662-29e5b04e799b","position":247}]', NULL, false, NULL),
	(247, 235, 1798379498731, NULL, NULL, NULL, NULL, 0, 261, 0, 'test-e740f9b7', 'principal', 'principal', NULL, NULL, 'deputy:36fa4d90-ae7e-4657-8662-29e5b04e799b', 'done@2', 'b8qBu5i-Nk_vEyX1L2t76EkntlZMB7UpZJwtCwERC8Y', 'ACKED', '[]', NULL, '["untrusted"]', NULL, '["reply"]', '[]', NULL, false, NULL),
	(266, 266, 1798379498959, NULL, 1798379498866, NULL, 275, 1, 138, 0, 'test-e740f9b7', 'payer', 'payer', NULL, NULL, 'shop:65f6e211-ccc2-4ab3-be1d-66439e104531', 'pay@1', '72n645Uxp_RPqDiH_lwlqBOmfEAF8PM234KDN3-KzGQ', 'HELD', '["effect"]', NULL, NULL, NULL, '["effect"]', NULL, NULL, false, NULL),
	(302, 302, 1798379499131, NULL, 1798379499142, 1798380099142, NULL, 1, 288, 0, 'test-e740f9b7', 'ada', 'ada', NULL, NULL, 'editor:c8aee1b3-cb5e-48d3-aa64-7de7d65d7856', 'brief@1', 'f3HlkMShlgkMgI49a0m-_pOtu9E-wUQR4il6Q6Cc708', 'LEASED', '["suspect"]', '8LefnaoEpFTl@302:ada', NULL, NULL, '["reads"]', NULL, NULL, false, NULL),
	(322, 302, 1798379499503, NULL, NULL, NULL, NULL, 0, 216, 0, 'test-e740f9b7', 'desk', 'desk', NULL, NULL, 'ada:3c0afb73-ae1b-4c81-be2a-314ccf123608', 'finding@1', 'fugrN_u6_FWL0LbyrdgeWf4-WuhhDMypGvN7AJTFN4E', 'HELD', '["approval","suspect"]', NULL, NULL, NULL, NULL, NULL, NULL, false, NULL),
	(356, 356, 1798379500182, NULL, 1798379500194, NULL, NULL, 1, 141, 0, 'test-e740f9b7', '', 'sitter', '', NULL, 'setter:8800f355-6f00-421a-befc-3ac26576c998', 'exam@1', '-_emWJzPsZVGXdRDE0GLGrhdqXE_o5_Owu38COwFUXE', 'ACKED', '[]', 'WqqX34cPHwJj@356', NULL, NULL, NULL, '[{"id":"sitter:42d8d901-b3a5-4b51-9a98-f6188b0c1ff6","position":360}]', NULL, false, NULL),
	(360, 356, 1798379500210, NULL, NULL, NULL, NULL, 0, 257, 0, 'test-e740f9b7', 'setter', 'setter', NULL, NULL, 'sitter:42d8d901-b3a5-4b51-9a98-f6188b0c1ff6', 'script@1', 'X9ubH6bBmyHrJl54IKfa-vjyDPCWJrqgfcKqyaiXxJE', 'ACKED', '[]', NULL, NULL, NULL, '["reply"]', '[]', NULL, false, NULL),
	(372, 368, 1798379500285, NULL, NULL, NULL, NULL, 0, 257, 0, 'test-e740f9b7', 'setter', 'setter', NULL, NULL, 'sitter:bbf022c2-d392-4764-a9d2-8bef47831a9b', 'script@1', 'X9ubH6bBmyHrJl54IKfa-vjyDPCWJrqgfcKqyaiXxJE', 'DEAD', '["verdict"]', NULL, NULL, NULL, '["reply"]', NULL, 'VERDICT_FAILED', false, NULL),
	(368, 368, 1798379500259, NULL, 1798379500271, NULL, NULL, 1, 141, 0, 'test-e740f9b7', '', 'sitter', '', NULL, 'setter:19136d69-a570-44d9-b92c-6a5bddb125a5', 'exam@1', '-_emWJzPsZVGXdRDE0GLGrhdqXE_o5_Owu38COwFUXE', 'ACKED', '[]', '4UXjut7jE6Uu@368', NULL, NULL, NULL, '[{"id":"sitter:bbf022c2-d392-4764-a9d2-8bef47831a9b","position":372}]', NULL, false, NULL),
	(383, 379, 1798379500339, 1798465900315, NULL, NULL, NULL, 0, 257, 0, 'test-e740f9b7', 'setter', 'setter', NULL, NULL, 'sitter:55eb7cb7-276e-45eb-a416-8dd0f2b8bef4', 'script@1', 'X9ubH6bBmyHrJl54IKfa-vjyDPCWJrqgfcKqyaiXxJE', 'HELD', '["verdict"]', NULL, NULL, NULL, '["reply"]', NULL, NULL, false, NULL),
	(379, 379, 1798379500315, NULL, 1798379500329, NULL, NULL, 1, 141, 0, 'test-e740f9b7', '', 'sitter', '', NULL, 'setter:b1980988-654c-4973-a14b-fcae39c63aeb', 'exam@1', '-_emWJzPsZVGXdRDE0GLGrhdqXE_o5_Owu38COwFUXE', 'ACKED', '[]', 'YF9pRUQ1SPd_@379', NULL, NULL, NULL, '[{"id":"sitter:55eb7cb7-276e-45eb-a416-8dd0f2b8bef4","position":383}]', NULL, false, NULL),
	(395, 395, 1798379500482, NULL, 1798379500602, NULL, NULL, 1, 143, 0, 'test-e740f9b7', 'meter', 'meter', NULL, NULL, 'meter:e55bc0ca-0d3b-499c-be34-de1d979436f7', 'metered@1', '6v-XV7ix0jHJ9b4VMoKJogjfDE9Y1CJvCffWIypg4Bk', 'ACKED', '[]', 'r7_Tu8Yvry9-@395:meter', NULL, NULL, NULL, '[]', NULL, false, NULL),
	(399, 399, 1798379500578, NULL, 1798379500602, NULL, NULL, 1, 143, 0, 'test-e740f9b7', 'meter', 'meter', NULL, NULL, 'meter:f61036f6-00e4-4486-9961-51ca438de66e', 'metered@1', '6v-XV7ix0jHJ9b4VMoKJogjfDE9Y1CJvCffWIypg4Bk', 'ACKED', '[]', 'a38yFKUGesVA@399:meter', NULL, NULL, NULL, '[]', NULL, false, NULL),
	(416, 416, 1798379500944, NULL, 1798379500957, NULL, NULL, 1, 145, 0, 'test-e740f9b7', 'acme', 'acme', NULL, NULL, 'procurer:792b5a2f-2a4a-43b6-9527-674237cb9ebd', 'supply@1', 'Mc1DFAGUKh-5jFO_5kc-VN7CRMmgOELwtb9regTvTgU', 'ACKED', '[]', 'Rxs8157RQBdF@416:acme', NULL, NULL, NULL, '[]', NULL, false, NULL),
	(435, 435, 1798379501401, NULL, 1798379501461, 1798380101461, NULL, 1, 157, 0, 'test-e740f9b7', 'archivist', 'archivist', NULL, NULL, 'clerk:bf805eec-eca9-412f-b778-ff2e3b0b6ba0', 'file@1', '8__a2UwGOdeJgdYAfaRhdnzDiLSfLqwxLlxgY8T1Xiw', 'LEASED', '[]', 'OfD-ieNsCo59@435:archivist', NULL, '{"waits":[],"atMs":1798379501497,"waitedMs":0}', '["locks","order"]', NULL, NULL, false, NULL),
	(438, 435, 1798379501418, NULL, 1798379501513, NULL, NULL, 1, 214, 0, 'test-e740f9b7', 'archivist', 'archivist', NULL, NULL, 'clerk:47caeafd-2792-4450-ae97-8c7e600be42a', 'file@1', '8__a2UwGOdeJgdYAfaRhdnzDiLSfLqwxLlxgY8T1Xiw', 'DEAD', '[]', NULL, NULL, '{"waits":[],"atMs":1798379501555,"waitedMs":0}', NULL, NULL, 'ERASED', false, NULL),
	(441, 441, 1798379501432, NULL, NULL, NULL, NULL, 0, 157, 0, 'test-e740f9b7', 'archivist', 'archivist', NULL, NULL, 'clerk:40c477ee-3a7d-403b-ab2e-ac20b6935778', 'file@1', '8__a2UwGOdeJgdYAfaRhdnzDiLSfLqwxLlxgY8T1Xiw', 'QUEUED', '[]', NULL, NULL, NULL, '["order"]', NULL, NULL, false, NULL);

INSERT INTO public.deployments (namespace, agent, uses, recorded_at_ms) VALUES
	('test-e740f9b7', 'sender', '[{"side":"SENDS","contract":"step@1","reportedAtMs":1798379490849},{"side":"SENDS","contract":"done@1","reportedAtMs":1798379490849}]', '[1798379490849]'),
	('test-e740f9b7', 'reader', '[{"side":"SENDS","contract":"done@1","reportedAtMs":1798379490890},{"side":"READS","contract":"step@1","reportedAtMs":1798379490890}]', '[1798379490890]');

INSERT INTO public.effect_intents ("position", at_ms, receipt, idempotent, namespace, key, lease, agent) VALUES
	(268, 1798379498880, 269, false, 'test-e740f9b7', '44b699a5-87d1-8e83-8fb7-745fd097ccc3', 'HJD9ZQWigijf@266:payer', 'payer'),
	(271, 1798379498911, NULL, false, 'test-e740f9b7', '56834379-afbe-8afe-9428-b5a550cf13dd', 'HJD9ZQWigijf@266:payer', 'payer'),
	(272, 1798379498925, NULL, false, 'test-e740f9b7', '475ead32-8c78-838a-9012-ad89c0c5fd17', 'HJD9ZQWigijf@266:payer', 'payer'),
	(273, 1798379498934, NULL, false, 'test-e740f9b7', '31ecb02f-1d33-8a6e-ac48-d8d91d7df5e3', 'HJD9ZQWigijf@266:payer', 'payer'),
	(274, 1798379498946, NULL, true, 'test-e740f9b7', 'fabaa67e-57ef-8729-bdac-77709bccd4ff', 'HJD9ZQWigijf@266:payer', 'payer'),
	(270, 1798379498899, 281, false, 'test-e740f9b7', '39ab834f-b1db-85c5-9fb0-3b8f97a687a1', 'HJD9ZQWigijf@266:payer', 'payer');

INSERT INTO public.effects (message, "position", intent, receipt, idempotent, namespace, key, slot, id, contract, agent, state, resolved_by) VALUES
	(266, 268, 268, 269, false, 'test-e740f9b7', '44b699a5-87d1-8e83-8fb7-745fd097ccc3', 'payer', 'shop:65f6e211-ccc2-4ab3-be1d-66439e104531', 'pay@1', 'payer', 'DONE', NULL),
	(266, 274, 274, NULL, true, 'test-e740f9b7', 'fabaa67e-57ef-8729-bdac-77709bccd4ff', 'payer', 'shop:65f6e211-ccc2-4ab3-be1d-66439e104531', 'pay@1', 'payer', 'BEGUN', NULL),
	(266, 273, 273, NULL, false, 'test-e740f9b7', '31ecb02f-1d33-8a6e-ac48-d8d91d7df5e3', 'payer', 'shop:65f6e211-ccc2-4ab3-be1d-66439e104531', 'pay@1', 'payer', 'UNKNOWN', NULL),
	(266, 270, 270, 281, false, 'test-e740f9b7', '39ab834f-b1db-85c5-9fb0-3b8f97a687a1', 'payer', 'shop:65f6e211-ccc2-4ab3-be1d-66439e104531', 'pay@1', 'payer', 'DONE', NULL),
	(266, 271, 271, 282, false, 'test-e740f9b7', '56834379-afbe-8afe-9428-b5a550cf13dd', 'payer', 'shop:65f6e211-ccc2-4ab3-be1d-66439e104531', 'pay@1', 'payer', 'DONE', 'admin'),
	(266, 272, 272, NULL, false, 'test-e740f9b7', '475ead32-8c78-838a-9012-ad89c0c5fd17', 'payer', 'shop:65f6e211-ccc2-4ab3-be1d-66439e104531', 'pay@1', 'payer', 'NOT_DONE', 'admin');

INSERT INTO public.epochs ("position", lost_from, lost_until, epoch, paused, namespace, checkpoint) VALUES
	(5, 5, NULL, 2, false, 'test-e740f9b7', 'spine/test-e740f9b7/dcc2ce2a-fcb7-4b87-b783-ac4acd3d1a82/epoch/2
4
Ckv3klQlI2X4ZTQZLRcb7z7CiOVhIgzE3/UbRKs74Wk=

— spine/test-e740f9b7/dcc2ce2a-fcb7-4b87-b783-ac4acd3d1a82 Wf1iwcLvxbru9CvZqf5PS4aJLZffQEufFl7vXOU9gzI9z10eVRsXagciwzOV0vqXZLZIiUcZpM8vfQ1uyaWxDW78gAg=
');

INSERT INTO public.erased_messages (message, "position", namespace) VALUES
	(438, 458, 'test-e740f9b7');

INSERT INTO public.events ("position", at_ms, message, namespace, type, actor, agent, contract, entry, fingerprint) VALUES
	(1, 1798379489614, NULL, 'default', 'namespace.created', 'spine', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a312c2274797065223a226e616d6573706163652e63726561746564222c226174223a22323032362d31322d32375431333a35313a32392e3631345a222c226163746f72223a227370696e65222c2264617461223a7b226e616d65223a2264656661756c74222c226f726967696e223a227370696e652f64656661756c742f39306665373637652d393261322d346339642d613633662d393463343230363762333539227d7d', '\x78a5f4b2'),
	(2, 1798379489614, NULL, 'default', 'key.added', 'spine', 'spine', NULL, '\x7b2276223a312c22706f736974696f6e223a322c2274797065223a226b65792e6164646564222c226174223a22323032362d31322d32375431333a35313a32392e3631345a222c226163746f72223a227370696e65222c2264617461223a7b227072696e636970616c223a227370696e65222c226b6964223a222d3436736a7147493059573147314953485a4f4e4b62356838374d6e32485237634653347948532d6d7967222c226a776b223a7b226b7479223a224f4b50222c22637276223a2245643235353139222c2278223a224e76576d6e5552756445554a6a6b4e45466d477561386b6233706f622d414b655f713046586c4941574273227d7d7d', '\x53668651'),
	(3, 1798379489614, NULL, 'default', 'operator.registered', 'spine', 'admin', NULL, '\x7b2276223a312c22706f736974696f6e223a332c2274797065223a226f70657261746f722e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a32392e3631345a222c226163746f72223a227370696e65222c2264617461223a7b226e616d65223a2261646d696e222c22726f6c6573223a5b2261646d696e225d2c227465616d73223a6e756c6c7d7d', '\x045211bc'),
	(4, 1798379489614, NULL, 'default', 'key.added', 'spine', 'admin', NULL, '\x7b2276223a312c22706f736974696f6e223a342c2274797065223a226b65792e6164646564222c226174223a22323032362d31322d32375431333a35313a32392e3631345a222c226163746f72223a227370696e65222c2264617461223a7b227072696e636970616c223a2261646d696e222c226b6964223a22754d31613773744468766665384468664359415a4c6f456d77734b6b45784141784f347a73447177515851222c226a776b223a7b226b7479223a224f4b50222c22637276223a2245643235353139222c2278223a2250465f46486159703776684a4764467a634a62445f7a57315876705873485f6d766d4d5063467575487155227d7d7d', '\xbf5f8d2c'),
	(1, 1798379490264, NULL, 'test-e740f9b7', 'namespace.created', 'spine', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a312c2274797065223a226e616d6573706163652e63726561746564222c226174223a22323032362d31322d32375431333a35313a33302e3236345a222c226163746f72223a227370696e65222c2264617461223a7b226e616d65223a22746573742d6537343066396237222c226f726967696e223a227370696e652f746573742d65373430663962372f64636332636532612d666362372d346238372d623738332d616334616364336431613832227d7d', '\x56600e48'),
	(2, 1798379490264, NULL, 'test-e740f9b7', 'key.added', 'spine', 'spine', NULL, '\x7b2276223a312c22706f736974696f6e223a322c2274797065223a226b65792e6164646564222c226174223a22323032362d31322d32375431333a35313a33302e3236345a222c226163746f72223a227370696e65222c2264617461223a7b227072696e636970616c223a227370696e65222c226b6964223a222d3436736a7147493059573147314953485a4f4e4b62356838374d6e32485237634653347948532d6d7967222c226a776b223a7b226b7479223a224f4b50222c22637276223a2245643235353139222c2278223a224e76576d6e5552756445554a6a6b4e45466d477561386b6233706f622d414b655f713046586c4941574273227d7d7d', '\x6c0f9de7'),
	(3, 1798379490264, NULL, 'test-e740f9b7', 'operator.registered', 'spine', 'admin', NULL, '\x7b2276223a312c22706f736974696f6e223a332c2274797065223a226f70657261746f722e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a33302e3236345a222c226163746f72223a227370696e65222c2264617461223a7b226e616d65223a2261646d696e222c22726f6c6573223a5b2261646d696e225d2c227465616d73223a6e756c6c7d7d', '\xb45d09f1'),
	(4, 1798379490264, NULL, 'test-e740f9b7', 'key.added', 'spine', 'admin', NULL, '\x7b2276223a312c22706f736974696f6e223a342c2274797065223a226b65792e6164646564222c226174223a22323032362d31322d32375431333a35313a33302e3236345a222c226163746f72223a227370696e65222c2264617461223a7b227072696e636970616c223a2261646d696e222c226b6964223a22644b6f6b423042477745557365716e775739372d4f374746515f537152636363564b533456376e4d514b34222c226a776b223a7b226b7479223a224f4b50222c22637276223a2245643235353139222c2278223a2248567052685578694a59394c6f31523047734c5a5437715f57366b69546e6e6462393337306d3930794477227d7d7d', '\x3106def4'),
	(5, 1798379490305, NULL, 'test-e740f9b7', 'epoch.started', 'spine', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a352c2274797065223a2265706f63682e73746172746564222c226174223a22323032362d31322d32375431333a35313a33302e3330355a222c226163746f72223a227370696e65222c2264617461223a7b2265706f6368223a322c226c6f737446726f6d223a352c226c6f7374556e74696c223a6e756c6c2c22636865636b706f696e74223a227370696e652f746573742d65373430663962372f64636332636532612d666362372d346238372d623738332d6163346163643364316138322f65706f63682f325c6e345c6e436b76336b6c516c493258345a54515a4c526362377a3743694f566849677a45332f5562524b733734576b3d5c6e5c6ee28094207370696e652f746573742d65373430663962372f64636332636532612d666362372d346238372d623738332d616334616364336431613832205766316977634c76786272753943765a716635505334614a4c5a666651457566466c3776584f5539677a49397a3130655652735861676369777a4f56307671585a4c5a496955635a704d38766651317579615778445737386741673d5c6e222c22646967657374223a22425956314d7a67516d32465a6f2d6a395832434b6277584b785430637474686259686f57374f6a31775641227d7d', '\xfaa97f8c'),
	(6, 1798379490517, NULL, 'test-e740f9b7', 'epoch.resumed', 'admin', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a362c2274797065223a2265706f63682e726573756d6564222c226174223a22323032362d31322d32375431333a35313a33302e3531375a222c226163746f72223a2261646d696e222c2264617461223a7b2265706f6368223a322c22646967657374223a226c4c4b49354164624e314c594a386943586e50644174634c45336b5759545f5a6251756d3634786d656767227d7d', '\xe1d5c2ed'),
	(7, 1798379490558, NULL, 'test-e740f9b7', 'admin.recovered', 'spine', 'rescue', NULL, '\x7b2276223a312c22706f736974696f6e223a372c2274797065223a2261646d696e2e7265636f7665726564222c226174223a22323032362d31322d32375431333a35313a33302e3535385a222c226163746f72223a227370696e65222c2264617461223a7b226f70657261746f72223a22726573637565222c226b6964223a226f456d33336244794c6a66594e594e6548524e6332736c382d465647703441755759364d523976556f5f34222c22646967657374223a22325f73497164734a55524c682d787051394f3130666d6646496250684d444f77374b6b3669444355554d41227d7d', '\xd83f86df'),
	(8, 1798379490558, NULL, 'test-e740f9b7', 'operator.registered', 'spine', 'rescue', NULL, '\x7b2276223a312c22706f736974696f6e223a382c2274797065223a226f70657261746f722e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a33302e3535385a222c226163746f72223a227370696e65222c2264617461223a7b226e616d65223a22726573637565222c22726f6c6573223a5b2261646d696e225d2c227465616d73223a6e756c6c7d7d', '\x987d088a'),
	(9, 1798379490558, NULL, 'test-e740f9b7', 'key.added', 'spine', 'rescue', NULL, '\x7b2276223a312c22706f736974696f6e223a392c2274797065223a226b65792e6164646564222c226174223a22323032362d31322d32375431333a35313a33302e3535385a222c226163746f72223a227370696e65222c2264617461223a7b227072696e636970616c223a22726573637565222c226b6964223a226f456d33336244794c6a66594e594e6548524e6332736c382d465647703441755759364d523976556f5f34222c226a776b223a7b226b7479223a224f4b50222c22637276223a2245643235353139222c2278223a22365f5243344c67754473724b6548314b575f4b34323767686e43554d34584e52766643673475384a393667227d7d7d', '\xcc8559a5'),
	(10, 1798379490621, NULL, 'test-e740f9b7', 'webhook.added', 'admin', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a31302c2274797065223a22776562686f6f6b2e6164646564222c226174223a22323032362d31322d32375431333a35313a33302e3632315a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a22726f7461746564222c227465616d73223a6e756c6c2c2267726f7570466f724d73223a302c226b6964223a222d3436736a7147493059573147314953485a4f4e4b62356838374d6e32485237634653347948532d6d7967222c22646967657374223a22774f316d5156546e6467594c4f69724e7169383339323868717a654a4e717365512d4c764f677371777a41227d7d', '\xf1cc9a4c'),
	(11, 1798379490661, NULL, 'test-e740f9b7', 'namespace.requested', 'spine', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a31312c2274797065223a226e616d6573706163652e726571756573746564222c226174223a22323032362d31322d32375431333a35313a33302e3636315a222c226163746f72223a227370696e65222c2264617461223a7b226e616d65223a226e6578742d646f6f72222c226b6964223a2258525f576f5f797631334f796f624e4d364e715f32793036584e517165486d4a366842676d477072465351227d7d', '\x3bb3f48b'),
	(12, 1798379490661, NULL, 'test-e740f9b7', 'key.added', 'spine', 'spine', NULL, '\x7b2276223a312c22706f736974696f6e223a31322c2274797065223a226b65792e6164646564222c226174223a22323032362d31322d32375431333a35313a33302e3636315a222c226163746f72223a227370696e65222c2264617461223a7b227072696e636970616c223a227370696e65222c226b6964223a2258525f576f5f797631334f796f624e4d364e715f32793036584e517165486d4a366842676d477072465351222c226a776b223a7b226b7479223a224f4b50222c22637276223a2245643235353139222c2278223a224c41656139574f2d4658732d50397869725f45334d70553871496b593558392d5f43695339336d76344777227d7d7d', '\xa40769bc'),
	(13, 1798379490661, NULL, 'test-e740f9b7', 'webhook.reencrypted', 'spine', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a31332c2274797065223a22776562686f6f6b2e7265656e63727970746564222c226174223a22323032362d31322d32375431333a35313a33302e3636315a222c226163746f72223a227370696e65222c2264617461223a7b226e616d65223a22726f7461746564222c226b6964223a2258525f576f5f797631334f796f624e4d364e715f32793036584e517165486d4a366842676d477072465351222c22646967657374223a224b6e5f426443475472374b697345336c686b6c7a416c4a56725a323052456842442d754f4f64434163304d227d7d', '\x0f52915c'),
	(14, 1798379490698, NULL, 'test-e740f9b7', 'hub-key.rotated', 'spine', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a31342c2274797065223a226875622d6b65792e726f7461746564222c226174223a22323032362d31322d32375431333a35313a33302e3639385a222c226163746f72223a227370696e65222c2264617461223a7b226b6964223a222d3436736a7147493059573147314953485a4f4e4b62356838374d6e32485237634653347948532d6d7967222c22636865636b706f696e74223a227370696e652f746573742d65373430663962372f64636332636532612d666362372d346238372d623738332d6163346163643364316138322f65706f63682f325c6e31335c6e784c4858317141764f4c32584e35443749696c7075585331337649723474325944487a6b655857374446413d5c6e737563636573736f72207370696e652f746573742d65373430663962372f64636332636532612d666362372d346238372d623738332d6163346163643364316138322b35396664363263312b4154623170703145626e52464359354452425a68726d764a47393661472f67436e76367442563553414667625c6e5c6ee28094207370696e652f746573742d65373430663962372f64636332636532612d666362372d346238372d623738332d61633461636433643161383220464936683939586a745a6876684a42433731573455546c39494a726a7a6b79796a332b416b646a5a4e6c53504530424d4f774463446a49584b2b706c615a6638306a61657976395a3273346d6c326b77416d32666e4a46684467673d5c6ee28094207370696e652f746573742d65373430663962372f64636332636532612d666362372d346238372d623738332d6163346163643364316138322057663169775233635174437248463669747832556173566d706a375378623350454455682f3131302f61744b79614d476b547150756d366f516e594f6344316a76746c41364f6a4c456457517831586450683135697068624b51453d5c6e227d7d', '\x02ddaa7a'),
	(15, 1798379490698, NULL, 'test-e740f9b7', 'key.retired', 'spine', 'spine', NULL, '\x7b2276223a312c22706f736974696f6e223a31352c2274797065223a226b65792e72657469726564222c226174223a22323032362d31322d32375431333a35313a33302e3639385a222c226163746f72223a227370696e65222c2264617461223a7b227072696e636970616c223a227370696e65222c226b6964223a2258525f576f5f797631334f796f624e4d364e715f32793036584e517165486d4a366842676d477072465351227d7d', '\x7eea5372'),
	(16, 1798379490698, NULL, 'test-e740f9b7', 'webhook.reencrypted', 'spine', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a31362c2274797065223a22776562686f6f6b2e7265656e63727970746564222c226174223a22323032362d31322d32375431333a35313a33302e3639385a222c226163746f72223a227370696e65222c2264617461223a7b226e616d65223a22726f7461746564222c226b6964223a222d3436736a7147493059573147314953485a4f4e4b62356838374d6e32485237634653347948532d6d7967222c22646967657374223a226f7745564466364f6979475f5a716b443364597a793444757230494665526d506c2d396f4d446e446b3245227d7d', '\x6bd769dd'),
	(17, 1798379490715, NULL, 'test-e740f9b7', 'webhook.removed', 'admin', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a31372c2274797065223a22776562686f6f6b2e72656d6f766564222c226174223a22323032362d31322d32375431333a35313a33302e3731355a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a22726f7461746564227d7d', '\x4485c9b0'),
	(18, 1798379490777, NULL, 'test-e740f9b7', 'contract.registered', 'admin', NULL, 'step@1', '\x7b2276223a312c22706f736974696f6e223a31382c2274797065223a22636f6e74726163742e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a33302e3737375a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a2273746570222c2276657273696f6e223a312c22736368656d61223a7b2224736368656d61223a2268747470733a2f2f6a736f6e2d736368656d612e6f72672f64726166742f323032302d31322f736368656d61222c2274797065223a226f626a656374222c2270726f70657274696573223a7b22616374223a7b2274797065223a22737472696e67227d7d2c227265717569726564223a5b22616374225d2c226465736372697074696f6e223a224e554c205c75303030302c2061206c6f6e65205c756438303020616e64205c2271756f7465735c22205c5c20696e206120646566696e6974696f6e227d2c227465726d73223a7b226f776e6572223a2261222c226c656173654d73223a33303030302c2274696d656f75744d73223a333630303030302c22617474656d707473223a322c226261636b6f66664d73223a312c2272657175697265526561646572223a747275657d7d7d', '\x74b25ce4'),
	(71, 1798379491704, NULL, 'test-e740f9b7', 'agent.registered', 'admin', 'next', NULL, '\x7b2276223a312c22706f736974696f6e223a37312c2274797065223a226167656e742e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a33312e3730345a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a226e657874222c227465616d223a2261222c2273656e6473223a5b22737465704032225d2c227265616473223a5b5d7d7d', '\xd1962137'),
	(19, 1798379490777, NULL, 'test-e740f9b7', 'contract.registered', 'admin', NULL, 'done@1', '\x7b2276223a312c22706f736974696f6e223a31392c2274797065223a22636f6e74726163742e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a33302e3737375a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a22646f6e65222c2276657273696f6e223a312c22736368656d61223a7b2224736368656d61223a2268747470733a2f2f6a736f6e2d736368656d612e6f72672f64726166742f323032302d31322f736368656d61222c2274797065223a226f626a656374222c2270726f70657274696573223a7b7d7d2c227465726d73223a7b226f776e6572223a2261222c226c656173654d73223a33303030302c2274696d656f75744d73223a333630303030302c22617474656d707473223a352c226261636b6f66664d73223a313030302c2272657175697265526561646572223a747275657d7d7d', '\xa5ec7f3a'),
	(20, 1798379490777, NULL, 'test-e740f9b7', 'agent.registered', 'admin', 'sender', NULL, '\x7b2276223a312c22706f736974696f6e223a32302c2274797065223a226167656e742e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a33302e3737375a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a2273656e646572222c227465616d223a2261222c2273656e6473223a5b22737465704031222c22646f6e654031225d2c227265616473223a5b5d7d7d', '\x2909cb21'),
	(21, 1798379490777, NULL, 'test-e740f9b7', 'agent.registered', 'admin', 'reader', NULL, '\x7b2276223a312c22706f736974696f6e223a32312c2274797065223a226167656e742e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a33302e3737375a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a22726561646572222c227465616d223a2262222c2273656e6473223a5b22646f6e654031225d2c227265616473223a5b7b22636f6e7472616374223a22737465704031227d5d7d7d', '\xfa68bfa2'),
	(124, 1798379497629, NULL, 'test-e740f9b7', 'seal.recorded', 'asker', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3132342c2274797065223a227365616c2e7265636f72646564222c226174223a22323032362d31322d32375431333a35313a33372e3632395a222c226163746f72223a2261736b6572222c2264617461223a7b22746f6b656e223a2265794a68624763694f694a465a45525451534973496e523563434936496e4e776157356c4c584e6c59577772616e64304969776961326c6b496a6f69513356685556396a5156706a52457333543352495330356b63576c4c4f476c5a5132784359327874526b464a556d7471646b70564c57396d61794a392e65794a7063334d694f694a686332746c63694973496d46315a434936496e4e776157356c4c33526c633351745a5463304d475935596a63765a474e6a4d6d4e6c4d6d45745a6d4e694e793030596a67334c5749334f444d7459574d3059574e6b4d325178595467794969776961574630496a6f784e7a6b344d7a63354e446b334c434a6c654841694f6a45334f54677a4e7a6b334f546373496d317a5a334d694f6c73694f557849567a527058306b336253316e565552564c57644f51574e7a5a4668304d55315159544254646d464853566732536a644a5679303351534a6466512e6e37615f644a4e426f696471734e43566638364535583769496d456464524862394d4637646855554a364a37516f685330305636306848373358337653473262576c31656b535367335a5a31727741316975334f4177227d7d', '\x41dff05b'),
	(125, 1798379497629, 125, 'test-e740f9b7', 'message.published', 'asker', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3132352c2274797065223a226d6573736167652e7075626c6973686564222c226174223a22323032362d31322d32375431333a35313a33372e3632395a222c226163746f72223a2261736b6572222c2264617461223a7b226964223a2261736b65723a32623539396436312d383133622d346666352d616661622d393836666262313863373564222c22636f6e7472616374223a2261736b4031222c22686561646572223a227b5c2269645c223a5c2261736b65723a32623539396436312d383133622d346666352d616661622d3938366662623138633735645c222c5c22636f6e74726163745c223a5c2261736b40315c222c5c22706172656e74735c223a5b5c22626f73733a38396362323965332d663537322d346538642d623864662d3737376237346265346562325c225d2c5c227072696f726974795c223a322c5c226469676573745c223a5c224f55446f7a662d5761516b70316c3163514f6166442d6a6d36426174425178334937787267334c516a31305c227d222c227365616c223a3132342c226b6964223a22437561515f63415a63444b374f74484b4e6471694b386959436c42636c6d464149526b6a764a552d6f666b222c226279746573223a3232392c22706172656e7473223a5b39365d2c2272756e223a39362c22686f70223a322c227461736b223a747275652c227072696f72697479223a322c22646561646c696e65223a22323032362d31322d32385431333a35313a33372e3632395a222c2264656c69766572696573223a5b7b22726561646572223a6e756c6c7d5d7d7d', '\x5c384582'),
	(126, 1798379497629, 125, 'test-e740f9b7', 'task.opened', 'asker', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3132362c2274797065223a227461736b2e6f70656e6564222c226174223a22323032362d31322d32375431333a35313a33372e3632395a222c226163746f72223a2261736b6572222c2264617461223a7b226964223a2261736b65723a32623539396436312d383133622d346666352d616661622d393836666262313863373564222c226d657373616765223a3132352c22646561646c696e65223a22323032362d31322d32385431333a35313a33372e3632395a222c22776169746572223a7b226964223a22626f73733a38396362323965332d663537322d346538642d623864662d373737623734626534656232222c226d657373616765223a39362c22726561646572223a2261736b6572227d7d7d', '\x0da4ab74'),
	(128, 1798379497657, 125, 'test-e740f9b7', 'delivery.failed', 'left', 'left', NULL, '\x7b2276223a312c22706f736974696f6e223a3132382c2274797065223a2264656c69766572792e6661696c6564222c226174223a22323032362d31322d32375431333a35313a33372e3635375a222c226163746f72223a226c656674222c2264617461223a7b226964223a2261736b65723a32623539396436312d383133622d346666352d616661622d393836666262313863373564222c226d657373616765223a3132352c22726561646572223a226c656674222c227461736b223a747275652c22617474656d7074223a312c226361757365223a224445434c494e4544222c2272657472794174223a6e756c6c2c22646967657374223a224d6e374448434a4d6859365a52544c423775646151534c6a5772694a49616841465a6e4141376c6e644d30227d7d', '\xf4544cc7'),
	(129, 1798379497657, 125, 'test-e740f9b7', 'delivery.declined', 'left', 'left', NULL, '\x7b2276223a312c22706f736974696f6e223a3132392c2274797065223a2264656c69766572792e6465636c696e6564222c226174223a22323032362d31322d32375431333a35313a33372e3635375a222c226163746f72223a226c656674222c2264617461223a7b226964223a2261736b65723a32623539396436312d383133622d346666352d616661622d393836666262313863373564222c226d657373616765223a3132352c22726561646572223a226c656674222c227461736b223a747275657d7d', '\xa12c4b87'),
	(130, 1798379497657, 125, 'test-e740f9b7', 'task.ended', 'left', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3133302c2274797065223a227461736b2e656e646564222c226174223a22323032362d31322d32375431333a35313a33372e3635375a222c226163746f72223a226c656674222c2264617461223a7b226964223a2261736b65723a32623539396436312d383133622d346666352d616661622d393836666262313863373564222c226d657373616765223a3132352c227374617465223a224445434c494e4544222c22726561736f6e223a3132387d7d', '\xd05d6113'),
	(131, 1798379497668, NULL, 'test-e740f9b7', 'seal.recorded', 'asker', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3133312c2274797065223a227365616c2e7265636f72646564222c226174223a22323032362d31322d32375431333a35313a33372e3636385a222c226163746f72223a2261736b6572222c2264617461223a7b22746f6b656e223a2265794a68624763694f694a465a45525451534973496e523563434936496e4e776157356c4c584e6c59577772616e64304969776961326c6b496a6f69513356685556396a5156706a52457333543352495330356b63576c4c4f476c5a5132784359327874526b464a556d7471646b70564c57396d61794a392e65794a7063334d694f694a686332746c63694973496d46315a434936496e4e776157356c4c33526c633351745a5463304d475935596a63765a474e6a4d6d4e6c4d6d45745a6d4e694e793030596a67334c5749334f444d7459574d3059574e6b4d325178595467794969776961574630496a6f784e7a6b344d7a63354e446b334c434a6c654841694f6a45334f54677a4e7a6b334f546373496d317a5a334d694f6c7369616e646662545a704e6b394e633038775a6e46304f48424e55326c495531417857444e6d636c70736154466a544467325645787263474e4559794a6466512e574c4d584272584b3330387456634a387732304c7331556b4e63546842424a362d674e5f4e306c6a553745764576614356614a4a6270755f7430486b484157574b67574d4b78656e53704d54796c7031417767304251227d7d', '\x3fb16ffb'),
	(132, 1798379497668, 132, 'test-e740f9b7', 'message.published', 'asker', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3133322c2274797065223a226d6573736167652e7075626c6973686564222c226174223a22323032362d31322d32375431333a35313a33372e3636385a222c226163746f72223a2261736b6572222c2264617461223a7b226964223a2261736b65723a32666639633030322d616132372d343865652d383435392d346661316164383230383531222c22636f6e7472616374223a2261736b4031222c22686561646572223a227b5c2269645c223a5c2261736b65723a32666639633030322d616132372d343865652d383435392d3466613161643832303835315c222c5c22636f6e74726163745c223a5c2261736b40315c222c5c22706172656e74735c223a5b5c22626f73733a38396362323965332d663537322d346538642d623864662d3737376237346265346562325c225d2c5c227072696f726974795c223a322c5c226469676573745c223a5c22346d3376595051455a55567341556d644e3350305859415743494b7932644f2d5f466b64562d796f6834415c227d222c227365616c223a3133312c226b6964223a22437561515f63415a63444b374f74484b4e6471694b386959436c42636c6d464149526b6a764a552d6f666b222c226279746573223a3232392c22706172656e7473223a5b39365d2c2272756e223a39362c22686f70223a322c227461736b223a747275652c227072696f72697479223a322c22646561646c696e65223a22323032362d31322d32385431333a35313a33372e3636385a222c2264656c69766572696573223a5b7b22726561646572223a6e756c6c7d5d7d7d', '\x9a689dcf'),
	(133, 1798379497668, 132, 'test-e740f9b7', 'task.opened', 'asker', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3133332c2274797065223a227461736b2e6f70656e6564222c226174223a22323032362d31322d32375431333a35313a33372e3636385a222c226163746f72223a2261736b6572222c2264617461223a7b226964223a2261736b65723a32666639633030322d616132372d343865652d383435392d346661316164383230383531222c226d657373616765223a3133322c22646561646c696e65223a22323032362d31322d32385431333a35313a33372e3636385a222c22776169746572223a7b226964223a22626f73733a38396362323965332d663537322d346538642d623864662d373737623734626534656232222c226d657373616765223a39362c22726561646572223a2261736b6572227d7d7d', '\xf90fd4b5'),
	(134, 1798379497683, 96, 'test-e740f9b7', 'usage.reported', 'asker', 'asker', NULL, '\x7b2276223a312c22706f736974696f6e223a3133342c2274797065223a2275736167652e7265706f72746564222c226174223a22323032362d31322d32375431333a35313a33372e3638335a222c226163746f72223a2261736b6572222c2264617461223a7b226964223a22626f73733a38396362323965332d663537322d346538642d623864662d373737623734626534656232222c226d657373616765223a39362c22726561646572223a2261736b6572222c2272756e223a39362c227265706f7274223a2238376166616330612d393162372d343030622d623234352d316130376638626330303135222c22746f6b656e73223a31302c22636f73744d6963726f73223a3235303030302c226e6577536f7572636573223a312c22646967657374223a2246336a4b4e33755f3459397262594374786b7279374b434c72365545674b49304b526a37752d7a4d45686f227d7d', '\xc2173db0'),
	(135, 1798379497683, 96, 'test-e740f9b7', 'run.exhausted', 'asker', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3133352c2274797065223a2272756e2e657868617573746564222c226174223a22323032362d31322d32375431333a35313a33372e3638335a222c226163746f72223a2261736b6572222c2264617461223a7b226964223a22626f73733a38396362323965332d663537322d346538642d623864662d373737623734626534656232222c226d657373616765223a39362c2272756e223a39362c226c696d6974223a22746f6b656e73222c226d6178223a31302c226c6f6f70223a5b5d7d7d', '\x2f189c77'),
	(136, 1798379497698, NULL, 'test-e740f9b7', 'agent.paused', 'admin', 'left', NULL, '\x7b2276223a312c22706f736974696f6e223a3133362c2274797065223a226167656e742e706175736564222c226174223a22323032362d31322d32375431333a35313a33372e3639385a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a226c656674222c22646967657374223a224436313955433733364c63744b6c654b5f735371676b716d577873384d6961696b6c5a51584e7657434663227d7d', '\x2b83c180'),
	(138, 1798379497738, NULL, 'test-e740f9b7', 'agent.paused', 'admin', 'left', NULL, '\x7b2276223a312c22706f736974696f6e223a3133382c2274797065223a226167656e742e706175736564222c226174223a22323032362d31322d32375431333a35313a33372e3733385a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a226c656674222c22646967657374223a224738614c6f71724c5251647853516731427170497279724a4b724930535248314c5f7171515a554d6e5677227d7d', '\x8e49950d'),
	(141, 1798379497841, 96, 'test-e740f9b7', 'run.paused', 'admin', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3134312c2274797065223a2272756e2e706175736564222c226174223a22323032362d31322d32375431333a35313a33372e3834315a222c226163746f72223a2261646d696e222c2264617461223a7b226964223a22626f73733a38396362323965332d663537322d346538642d623864662d373737623734626534656232222c226d657373616765223a39362c2272756e223a39362c22646967657374223a22367878746b675468545f4852385f314b626f34664e6b545635696d657a77374568706c4235445743434655227d7d', '\x54e494f4'),
	(304, 1798379499173, NULL, 'test-e740f9b7', 'record.part-uploaded', 'ada', 'ada', NULL, '\x7b2276223a312c22706f736974696f6e223a3330342c2274797065223a227265636f72642e706172742d75706c6f61646564222c226174223a22323032362d31322d32375431333a35313a33392e3137335a222c226163746f72223a22616461222c2264617461223a7b226167656e74223a22616461222c226279746573223a352c22646967657374223a22537330594c5a50516130504f665631393367614e776649492d32497756335774316d6c4e49627452686145227d7d', '\x6890d80d'),
	(305, 1798379499187, NULL, 'test-e740f9b7', 'record.part-uploaded', 'ada', 'ada', NULL, '\x7b2276223a312c22706f736974696f6e223a3330352c2274797065223a227265636f72642e706172742d75706c6f61646564222c226174223a22323032362d31322d32375431333a35313a33392e3138375a222c226163746f72223a22616461222c2264617461223a7b226167656e74223a22616461222c226279746573223a31302c22646967657374223a22754544535153624d53715752624c75624d6a71302d373744576237537561525855675f6462494c71495345227d7d', '\x74ea08fb'),
	(306, 1798379499200, NULL, 'test-e740f9b7', 'record.part-uploaded', 'ada', 'ada', NULL, '\x7b2276223a312c22706f736974696f6e223a3330362c2274797065223a227265636f72642e706172742d75706c6f61646564222c226174223a22323032362d31322d32375431333a35313a33392e3230305a222c226163746f72223a22616461222c2264617461223a7b226167656e74223a22616461222c226279746573223a362c22646967657374223a2258636c6646676d6e6e2d34476d3062755a7a54514d4d37373274325778526551755830346d50664b6a7573227d7d', '\xcf2e5ca8'),
	(22, 1798379490813, NULL, 'test-e740f9b7', 'key.added', 'admin', 'sender', NULL, '\x7b2276223a312c22706f736974696f6e223a32322c2274797065223a226b65792e6164646564222c226174223a22323032362d31322d32375431333a35313a33302e3831335a222c226163746f72223a2261646d696e222c2264617461223a7b227072696e636970616c223a2273656e646572222c226b6964223a22496e436a756e56385a724e48766d6c326a4f35653966497238655162317a4c785241794c796175774e706b222c226a776b223a7b226b7479223a224f4b50222c22637276223a2245643235353139222c2278223a225050534c37586c3148614559635573576c63444669697a3737527864675479347971775f3534667976736f227d7d7d', '\x2eeab390'),
	(32, 1798379491089, NULL, 'test-e740f9b7', 'seal.recorded', 'sender', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a33322c2274797065223a227365616c2e7265636f72646564222c226174223a22323032362d31322d32375431333a35313a33312e3038395a222c226163746f72223a2273656e646572222c2264617461223a7b22746f6b656e223a2265794a68624763694f694a465a45525451534973496e523563434936496e4e776157356c4c584e6c59577772616e64304969776961326c6b496a6f6953573544616e5675566a6861636b3549646d31734d6d70504e5755355a6b6c794f475652596a46365448685351586c4d655746316430357761794a392e65794a7063334d694f694a7a5a57356b5a5849694c434a68645751694f694a7a63476c755a5339305a584e304c5755334e44426d4f5749334c32526a597a4a6a5a544a684c575a6a596a63744e4749344e7931694e7a677a4c57466a4e47466a5a444e6b4d5745344d694973496d6c68644349364d5463354f444d334f5451354d5377695a586877496a6f784e7a6b344d7a63354e7a6b784c434a746332647a496a7062496e68365255356d4d324a505931527459557050567a6850516a5577616b784b5a544e30616c67784e6b464965576c315647527664433134534545694c434a7351574a56566b5677576e684b567a6c534e444644646c5671646a56665a5764795a585a7458334177643164574e46524a6154647a616b747a496c31392e61376e5754586e77646d306e2d49484b346c6d552d4475334b5f6a4d644a414a6e783349586e73416763364b71366e66374f726a2d49576f50455f33656d544a6a32372d34685f4c735a714d704834305871757a4251227d7d', '\xb9364a5c'),
	(33, 1798379491089, 33, 'test-e740f9b7', 'message.published', 'sender', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a33332c2274797065223a226d6573736167652e7075626c6973686564222c226174223a22323032362d31322d32375431333a35313a33312e3038395a222c226163746f72223a2273656e646572222c2264617461223a7b226964223a2273656e6465723a30316132623763352d346566382d373032302d613733662d386437393436303536323062222c22636f6e7472616374223a22737465704031222c22686561646572223a227b5c2269645c223a5c2273656e6465723a30316132623763352d346566382d373032302d613733662d3864373934363035363230625c222c5c22636f6e74726163745c223a5c227374657040315c222c5c22706172656e74735c223a5b5c2273656e6465723a30316132623763352d346562362d373565332d383136312d3036636634343939656263625c225d2c5c226469676573745c223a5c225f46475f5464423158347a544862446e71744a64664174317970534969623845713864455345307142666b5c227d222c227365616c223a33322c226b6964223a22496e436a756e56385a724e48766d6c326a4f35653966497238655162317a4c785241794c796175774e706b222c226279746573223a3231332c22706172656e7473223a5b33305d2c2272756e223a33302c22686f70223a322c2264656c69766572696573223a5b7b22726561646572223a22726561646572227d5d7d7d', '\x01d35883'),
	(34, 1798379491089, 34, 'test-e740f9b7', 'message.published', 'sender', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a33342c2274797065223a226d6573736167652e7075626c6973686564222c226174223a22323032362d31322d32375431333a35313a33312e3038395a222c226163746f72223a2273656e646572222c2264617461223a7b226964223a2273656e6465723a30316132623763352d346566382d373032302d613733662d393134663862313132313163222c22636f6e7472616374223a22737465704031222c22686561646572223a227b5c2269645c223a5c2273656e6465723a30316132623763352d346566382d373032302d613733662d3931346638623131323131635c222c5c22636f6e74726163745c223a5c227374657040315c222c5c22706172656e74735c223a5b5c2273656e6465723a30316132623763352d346562362d373565332d383136312d3036636634343939656263625c225d2c5c226469676573745c223a5c226465764e3845384d2d774f5a6e52684a65667663737a30484d7162656a52434970684231333855714563675c227d222c227365616c223a33322c226b6964223a22496e436a756e56385a724e48766d6c326a4f35653966497238655162317a4c785241794c796175774e706b222c226279746573223a3231312c22706172656e7473223a5b33305d2c2272756e223a33302c22686f70223a322c2264656c69766572696573223a5b7b22726561646572223a22726561646572227d5d7d7d', '\x83d6e1d4'),
	(37, 1798379491145, NULL, 'test-e740f9b7', 'seal.recorded', 'reader', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a33372c2274797065223a227365616c2e7265636f72646564222c226174223a22323032362d31322d32375431333a35313a33312e3134355a222c226163746f72223a22726561646572222c2264617461223a7b22746f6b656e223a2265794a68624763694f694a465a45525451534973496e523563434936496e4e776157356c4c584e6c59577772616e64304969776961326c6b496a6f694d55563152466c6c525664574d456c506255393062326868526c64435a57565953474e69613249305548644b58334e45574768704e45787353534a392e65794a7063334d694f694a795a57466b5a5849694c434a68645751694f694a7a63476c755a5339305a584e304c5755334e44426d4f5749334c32526a597a4a6a5a544a684c575a6a596a63744e4749344e7931694e7a677a4c57466a4e47466a5a444e6b4d5745344d694973496d6c68644349364d5463354f444d334f5451354d5377695a586877496a6f784e7a6b344d7a63354e7a6b784c434a746332647a496a7062496c4a50546d39585355707955304668515738786269303055584e36526d4574596a633265555a42515731734e6e5674656d687265576449563363695858302e6939464d37644e475a305a78744d4b712d745a596d3473483344586d66456c7358784f4d634c457a3752713355322d594a4f774d6b5835695967652d433674487963655f4876386e67664d4e35487755725042484267227d7d', '\xd07a1edb'),
	(38, 1798379491145, 38, 'test-e740f9b7', 'message.published', 'reader', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a33382c2274797065223a226d6573736167652e7075626c6973686564222c226174223a22323032362d31322d32375431333a35313a33312e3134355a222c226163746f72223a22726561646572222c2264617461223a7b226964223a227265616465723a30316132623763352d346633352d373462302d383139382d396562643663303964326638222c22636f6e7472616374223a22646f6e654031222c22686561646572223a227b5c2269645c223a5c227265616465723a30316132623763352d346633352d373462302d383139382d3965626436633039643266385c222c5c22636f6e74726163745c223a5c22646f6e6540315c222c5c22706172656e74735c223a5b5c2273656e6465723a30316132623763352d346562362d373565332d383136312d3036636634343939656263625c225d2c5c226469676573745c223a5c22383845357a753768466b5153415976664342634339476b743072307548723936515456354f7561665531775c227d222c227365616c223a33372c226b6964223a2231457544596545575630494f6d4f746f68614657426565584863626b623450774a5f7344586869344c6c49222c226279746573223a3230392c22706172656e7473223a5b33305d2c2272756e223a33302c22686f70223a322c226b65796564223a747275652c2264656c69766572696573223a5b7b22726561646572223a6e756c6c7d5d7d7d', '\xf7719aa5'),
	(39, 1798379491145, 38, 'test-e740f9b7', 'delivery.dead-lettered', 'reader', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a33392c2274797065223a2264656c69766572792e646561642d6c65747465726564222c226174223a22323032362d31322d32375431333a35313a33312e3134355a222c226163746f72223a22726561646572222c2264617461223a7b226964223a227265616465723a30316132623763352d346633352d373462302d383139382d396562643663303964326638222c226d657373616765223a33382c22726561646572223a6e756c6c2c22726561736f6e223a224e4f5f524541444552227d7d', '\xabb2ac5b'),
	(40, 1798379491145, 30, 'test-e740f9b7', 'delivery.acked', 'reader', 'reader', NULL, '\x7b2276223a312c22706f736974696f6e223a34302c2274797065223a2264656c69766572792e61636b6564222c226174223a22323032362d31322d32375431333a35313a33312e3134355a222c226163746f72223a22726561646572222c2264617461223a7b226964223a2273656e6465723a30316132623763352d346562362d373565332d383136312d303663663434393965626362222c226d657373616765223a33302c22726561646572223a22726561646572222c226f757470757473223a5b7b226964223a227265616465723a30316132623763352d346633352d373462302d383139382d396562643663303964326638222c22706f736974696f6e223a33387d5d7d7d', '\xda208c58'),
	(45, 1798379491201, 34, 'test-e740f9b7', 'delivery.failed', 'reader', 'reader', NULL, '\x7b2276223a312c22706f736974696f6e223a34352c2274797065223a2264656c69766572792e6661696c6564222c226174223a22323032362d31322d32375431333a35313a33312e3230315a222c226163746f72223a22726561646572222c2264617461223a7b226964223a2273656e6465723a30316132623763352d346566382d373032302d613733662d393134663862313132313163222c226d657373616765223a33342c22726561646572223a22726561646572222c22617474656d7074223a322c226361757365223a224e41434b222c2272657472794174223a6e756c6c2c22646967657374223a227657716956702d734661484a52657038484a6d464b30534e594b66644f5f664e5f5f59796d45776e67336b227d7d', '\x763d34e3'),
	(46, 1798379491201, 34, 'test-e740f9b7', 'delivery.dead-lettered', 'reader', 'reader', NULL, '\x7b2276223a312c22706f736974696f6e223a34362c2274797065223a2264656c69766572792e646561642d6c65747465726564222c226174223a22323032362d31322d32375431333a35313a33312e3230315a222c226163746f72223a22726561646572222c2264617461223a7b226964223a2273656e6465723a30316132623763352d346566382d373032302d613733662d393134663862313132313163222c226d657373616765223a33342c22726561646572223a22726561646572222c22726561736f6e223a22415454454d5054535f455848415553544544227d7d', '\x570272b0'),
	(55, 1798379491285, NULL, 'test-e740f9b7', 'key.added', 'admin', 'sender', NULL, '\x7b2276223a312c22706f736974696f6e223a35352c2274797065223a226b65792e6164646564222c226174223a22323032362d31322d32375431333a35313a33312e3238355a222c226163746f72223a2261646d696e222c2264617461223a7b227072696e636970616c223a2273656e646572222c226b6964223a226c494c64734a597a6d426b56656c5a50326264636551653534344341456b6c7936706f79397074755a716f222c226a776b223a7b226b7479223a224f4b50222c22637276223a2245643235353139222c2278223a22725a545f344e35733568505f34677162547671723157723956723278754f746634394f4749453170623149227d7d7d', '\x82c6fef2'),
	(56, 1798379491341, NULL, 'test-e740f9b7', 'publish.refused', 'sender', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a35362c2274797065223a227075626c6973682e72656675736564222c226174223a22323032362d31322d32375431333a35313a33312e3334315a222c226163746f72223a2273656e646572222c2264617461223a7b22636f6465223a22434f4e54524143545f56494f4c4154494f4e222c22636f6e7472616374223a22737465704031227d7d', '\x301ae6f8'),
	(57, 1798379491379, NULL, 'test-e740f9b7', 'seal.recorded', 'sender', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a35372c2274797065223a227365616c2e7265636f72646564222c226174223a22323032362d31322d32375431333a35313a33312e3337395a222c226163746f72223a2273656e646572222c2264617461223a7b22746f6b656e223a2265794a68624763694f694a465a45525451534973496e523563434936496e4e776157356c4c584e6c59577772616e64304969776961326c6b496a6f6962456c4d5a484e4b57587074516d74575a57786155444a695a474e6c555755314e4452445155567262486b32634739354f5842306456707862794a392e65794a7063334d694f694a7a5a57356b5a5849694c434a68645751694f694a7a63476c755a5339305a584e304c5755334e44426d4f5749334c32526a597a4a6a5a544a684c575a6a596a63744e4749344e7931694e7a677a4c57466a4e47466a5a444e6b4d5745344d694973496d6c68644349364d5463354f444d334f5451354d5377695a586877496a6f784e7a6b344d7a63354e7a6b784c434a746332647a496a7062496c684d535778325a57593362444a4657586c4f55474e54596d31486557354d4d304534554746495232684e4e316c51587a645261563952554763695858302e6c526b2d6b314d6b49447531364235435041466239514c56364c736262794574325868696144634b5877584e463954765f7a596f774b53752d354a45523852732d794a57456353415169795936686c364d7578584267227d7d', '\x89a324aa'),
	(58, 1798379491379, 58, 'test-e740f9b7', 'message.published', 'sender', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a35382c2274797065223a226d6573736167652e7075626c6973686564222c226174223a22323032362d31322d32375431333a35313a33312e3337395a222c226163746f72223a2273656e646572222c2264617461223a7b226964223a2273656e6465723a30316132623763352d353032332d373632332d383039642d383532623437663031356233222c22636f6e7472616374223a22737465704031222c22686561646572223a227b5c2269645c223a5c2273656e6465723a30316132623763352d353032332d373632332d383039642d3835326234376630313562335c222c5c22636f6e74726163745c223a5c227374657040315c222c5c226469676573745c223a5c226a744d736b317a31424139453741324f384939743163506453555432495961365a38533448664c7242704d5c227d222c227365616c223a35372c226b6964223a226c494c64734a597a6d426b56656c5a50326264636551653534344341456b6c7936706f79397074755a716f222c226279746573223a3135372c22706172656e7473223a5b5d2c2272756e223a35382c22686f70223a312c2264656c69766572696573223a5b7b22726561646572223a22726561646572227d5d7d7d', '\xbc8651f6'),
	(59, 1798379491389, NULL, 'test-e740f9b7', 'key.retired', 'admin', 'sender', NULL, '\x7b2276223a312c22706f736974696f6e223a35392c2274797065223a226b65792e72657469726564222c226174223a22323032362d31322d32375431333a35313a33312e3338395a222c226163746f72223a2261646d696e222c2264617461223a7b227072696e636970616c223a2273656e646572222c226b6964223a226c494c64734a597a6d426b56656c5a50326264636551653534344341456b6c7936706f79397074755a716f227d7d', '\x87d2b0d0'),
	(231, 1798379498592, NULL, 'test-e740f9b7', 'rule.registered', 'admin', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3233312c2274797065223a2272756c652e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a33382e3539325a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a226e65766572222c226f776e6572223a22696e74616b65222c22636f6e7472616374223a226f72646572222c22656666656374223a226d61726b2a222c227768656e223a2274727565222c226f7574636f6d65223a2264656e79222c22617070726f76657273223a312c22657870697265734d73223a38363430303030302c2276657273696f6e223a317d7d', '\x23fd8759'),
	(232, 1798379498592, NULL, 'test-e740f9b7', 'rule.registered', 'admin', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3233322c2274797065223a2272756c652e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a33382e3539325a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a22676f6e65222c226f776e6572223a22696e74616b65222c22636f6e7472616374223a226f72646572222c22656666656374223a226d61726b2a222c227768656e223a2274727565222c226f7574636f6d65223a2264656e79222c22617070726f76657273223a312c22657870697265734d73223a38363430303030302c2276657273696f6e223a327d7d', '\x277e2538'),
	(23, 1798379490849, NULL, 'test-e740f9b7', 'deployment.reported', 'sender', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a32332c2274797065223a226465706c6f796d656e742e7265706f72746564222c226174223a22323032362d31322d32375431333a35313a33302e3834395a222c226163746f72223a2273656e646572222c2264617461223a7b2275736573223a5b7b2273696465223a2253454e4453222c22636f6e7472616374223a22737465704031227d2c7b2273696465223a2253454e4453222c22636f6e7472616374223a22646f6e654031227d5d7d7d', '\xff805e95'),
	(24, 1798379490861, NULL, 'test-e740f9b7', 'key.added', 'admin', 'reader', NULL, '\x7b2276223a312c22706f736974696f6e223a32342c2274797065223a226b65792e6164646564222c226174223a22323032362d31322d32375431333a35313a33302e3836315a222c226163746f72223a2261646d696e222c2264617461223a7b227072696e636970616c223a22726561646572222c226b6964223a2231457544596545575630494f6d4f746f68614657426565584863626b623450774a5f7344586869344c6c49222c226a776b223a7b226b7479223a224f4b50222c22637276223a2245643235353139222c2278223a227261572d794f5935426246536f737748615677396b746835724a3242303645486e7077347a30756b4c7159227d7d7d', '\xf02c23f2'),
	(25, 1798379490890, NULL, 'test-e740f9b7', 'deployment.reported', 'reader', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a32352c2274797065223a226465706c6f796d656e742e7265706f72746564222c226174223a22323032362d31322d32375431333a35313a33302e3839305a222c226163746f72223a22726561646572222c2264617461223a7b2275736573223a5b7b2273696465223a2253454e4453222c22636f6e7472616374223a22646f6e654031227d2c7b2273696465223a225245414453222c22636f6e7472616374223a22737465704031227d5d7d7d', '\xc375067e'),
	(26, 1798379490898, NULL, 'test-e740f9b7', 'webhook.added', 'admin', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a32362c2274797065223a22776562686f6f6b2e6164646564222c226174223a22323032362d31322d32375431333a35313a33302e3839385a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a227061676572222c227465616d73223a5b2261225d2c2267726f7570466f724d73223a302c226b6964223a222d3436736a7147493059573147314953485a4f4e4b62356838374d6e32485237634653347948532d6d7967222c22646967657374223a224356566d4856566e5a7756646155496841306454426173595777793176626878436a796b6a385045754c4d227d7d', '\xc4a68083'),
	(165, 1798379498253, 164, 'test-e740f9b7', 'delivery.claimed', 'ann', 'ann', NULL, '\x7b2276223a312c22706f736974696f6e223a3136352c2274797065223a2264656c69766572792e636c61696d6564222c226174223a22323032362d31322d32375431333a35313a33382e3235335a222c226163746f72223a22616e6e222c2264617461223a7b226964223a22666f72656d616e3a39353235393736622d363762392d346636322d626461342d346338373931303963656664222c226d657373616765223a3136342c22726561646572223a22616e6e222c22617474656d7074223a312c226c65617365223a2265537570515a4d57674f3561403136343a616e6e222c22657870697265734174223a22323032362d31322d32375431343a30313a33382e3235335a227d7d', '\xc0ce7e7f'),
	(169, 1798379498287, 164, 'test-e740f9b7', 'lock.requested', 'ann', 'ann', NULL, '\x7b2276223a312c22706f736974696f6e223a3136392c2274797065223a226c6f636b2e726571756573746564222c226174223a22323032362d31322d32375431333a35313a33382e3238375a222c226163746f72223a22616e6e222c2264617461223a7b226964223a22666f72656d616e3a39353235393736622d363762392d346636322d626461342d346338373931303963656664222c226d657373616765223a3136342c22726561646572223a22616e6e222c22636f756e74223a332c22646967657374223a224135664566696b65307a586c41664f793178316d32475a4c66665f7747564574585355736f454f6c79566f227d7d', '\xdd7a9fb9'),
	(170, 1798379498287, 164, 'test-e740f9b7', 'lock.granted', 'ann', 'ann', NULL, '\x7b2276223a312c22706f736974696f6e223a3137302c2274797065223a226c6f636b2e6772616e746564222c226174223a22323032362d31322d32375431333a35313a33382e3238375a222c226163746f72223a22616e6e222c2264617461223a7b226964223a22666f72656d616e3a39353235393736622d363762392d346636322d626461342d346338373931303963656664222c226d657373616765223a3136342c22726561646572223a22616e6e222c2272657175657374223a3136397d7d', '\x78f94a5b'),
	(173, 1798379498324, 164, 'test-e740f9b7', 'lock.released', 'ann', 'ann', NULL, '\x7b2276223a312c22706f736974696f6e223a3137332c2274797065223a226c6f636b2e72656c6561736564222c226174223a22323032362d31322d32375431333a35313a33382e3332345a222c226163746f72223a22616e6e222c2264617461223a7b226964223a22666f72656d616e3a39353235393736622d363762392d346636322d626461342d346338373931303963656664222c226d657373616765223a3136342c22726561646572223a22616e6e222c226c6f636b73223a5b7b2272657175657374223a3136392c226974656d223a317d5d7d7d', '\x633e1689'),
	(174, 1798379498335, 167, 'test-e740f9b7', 'lock.requested', 'bob', 'bob', NULL, '\x7b2276223a312c22706f736974696f6e223a3137342c2274797065223a226c6f636b2e726571756573746564222c226174223a22323032362d31322d32375431333a35313a33382e3333355a222c226163746f72223a22626f62222c2264617461223a7b226964223a22666f72656d616e3a30623433363130382d333934342d343132342d613365662d383266653463373432666235222c226d657373616765223a3136372c22726561646572223a22626f62222c22636f756e74223a312c22646967657374223a2278494b303278614a7933717a6e797233434a38596335504f73512d52313739774f6e414e4b473864485041227d7d', '\xa7bba6ff'),
	(175, 1798379498335, 167, 'test-e740f9b7', 'lock.granted', 'bob', 'bob', NULL, '\x7b2276223a312c22706f736974696f6e223a3137352c2274797065223a226c6f636b2e6772616e746564222c226174223a22323032362d31322d32375431333a35313a33382e3333355a222c226163746f72223a22626f62222c2264617461223a7b226964223a22666f72656d616e3a30623433363130382d333934342d343132342d613365662d383266653463373432666235222c226d657373616765223a3136372c22726561646572223a22626f62222c2272657175657374223a3137347d7d', '\x7bd45939'),
	(219, 1798379498498, 218, 'test-e740f9b7', 'delivery.claimed', 'di', 'di', NULL, '\x7b2276223a312c22706f736974696f6e223a3231392c2274797065223a2264656c69766572792e636c61696d6564222c226174223a22323032362d31322d32375431333a35313a33382e3439385a222c226163746f72223a226469222c2264617461223a7b226964223a22666f72656d616e3a62653139643066332d653536302d343563662d616630372d663332373230333065653762222c226d657373616765223a3231382c22726561646572223a226469222c22617474656d7074223a312c226c65617365223a224b4535323768636377765975403231383a6469222c22657870697265734174223a22323032362d31322d32375431343a30313a33382e3439385a227d7d', '\x90fb9481'),
	(348, 1798379500079, NULL, 'test-e740f9b7', 'notices.dismissed', 'desk', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3334382c2274797065223a226e6f74696365732e6469736d6973736564222c226174223a22323032362d31322d32375431333a35313a34302e3037395a222c226163746f72223a226465736b222c2264617461223a7b22706f736974696f6e73223a5b3332365d7d7d', '\x1cdf26ea'),
	(27, 1798379490943, NULL, 'test-e740f9b7', 'webhook.added', 'admin', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a32372c2274797065223a22776562686f6f6b2e6164646564222c226174223a22323032362d31322d32375431333a35313a33302e3934335a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a227370617265222c227465616d73223a6e756c6c2c2267726f7570466f724d73223a302c226b6964223a222d3436736a7147493059573147314953485a4f4e4b62356838374d6e32485237634653347948532d6d7967222c22646967657374223a22636f3578477542326f5a32627a6c626661772d4d445478566a32547a7337647952576868664839576b7663227d7d', '\xac667d2f'),
	(28, 1798379490985, NULL, 'test-e740f9b7', 'webhook.removed', 'admin', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a32382c2274797065223a22776562686f6f6b2e72656d6f766564222c226174223a22323032362d31322d32375431333a35313a33302e3938355a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a227370617265227d7d', '\x7e3351db'),
	(64, 1798379491626, 38, 'test-e740f9b7', 'delivery.redriven', 'admin', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a36342c2274797065223a2264656c69766572792e726564726976656e222c226174223a22323032362d31322d32375431333a35313a33312e3632365a222c226163746f72223a2261646d696e222c2264617461223a7b226964223a227265616465723a30316132623763352d346633352d373462302d383139382d396562643663303964326638222c226d657373616765223a33382c22726561646572223a6e756c6c2c22636f6e7472616374223a22646f6e654031222c2272656164657273223a5b226c6174652d31222c226c6174652d32225d7d7d', '\x3ef7ec6e'),
	(65, 1798379491657, 33, 'test-e740f9b7', 'delivery.discarded', 'admin', 'reader', NULL, '\x7b2276223a312c22706f736974696f6e223a36352c2274797065223a2264656c69766572792e646973636172646564222c226174223a22323032362d31322d32375431333a35313a33312e3635375a222c226163746f72223a2261646d696e222c2264617461223a7b226964223a2273656e6465723a30316132623763352d346566382d373032302d613733662d386437393436303536323062222c226d657373616765223a33332c22726561646572223a22726561646572222c22646967657374223a22734b47722d395372554e4357486171735f6c7277355773495576524c5251437749594d676b555933657059227d7d', '\x635f0cf0'),
	(77, 1798379491873, 38, 'test-e740f9b7', 'delivery.dead-lettered', 'spine', 'late-2', NULL, '\x7b2276223a312c22706f736974696f6e223a37372c2274797065223a2264656c69766572792e646561642d6c65747465726564222c226174223a22323032362d31322d32375431333a35313a33312e3837335a222c226163746f72223a227370696e65222c2264617461223a7b226964223a227265616465723a30316132623763352d346633352d373462302d383139382d396562643663303964326638222c226d657373616765223a33382c22726561646572223a226c6174652d32222c22726561736f6e223a225245414445525f52455449524544227d7d', '\xec94ce0a'),
	(127, 1798379497646, 125, 'test-e740f9b7', 'delivery.claimed', 'left', 'left', NULL, '\x7b2276223a312c22706f736974696f6e223a3132372c2274797065223a2264656c69766572792e636c61696d6564222c226174223a22323032362d31322d32375431333a35313a33372e3634365a222c226163746f72223a226c656674222c2264617461223a7b226964223a2261736b65723a32623539396436312d383133622d346666352d616661622d393836666262313863373564222c226d657373616765223a3132352c22726561646572223a226c656674222c227461736b223a747275652c22617474656d7074223a312c226c65617365223a22497a356837707174796b6a7640313235222c22657870697265734174223a22323032362d31322d32375431343a30313a33372e3634365a227d7d', '\x333c08fa'),
	(140, 1798379497809, 96, 'test-e740f9b7', 'run.resumed', 'admin', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3134302c2274797065223a2272756e2e726573756d6564222c226174223a22323032362d31322d32375431333a35313a33372e3830395a222c226163746f72223a2261646d696e222c2264617461223a7b226964223a22626f73733a38396362323965332d663537322d346538642d623864662d373737623734626534656232222c226d657373616765223a39362c2272756e223a39362c22646967657374223a226a54414d654b4e55424e486143774c4f63794f76673459525f344d6355634776535f6153773435572d6763227d7d', '\xc79e9851'),
	(142, 1798379498065, 96, 'test-e740f9b7', 'hold.placed', 'spine', 'asker', NULL, '\x7b2276223a312c22706f736974696f6e223a3134322c2274797065223a22686f6c642e706c61636564222c226174223a22323032362d31322d32375431333a35313a33382e3036355a222c226163746f72223a227370696e65222c2264617461223a7b226964223a22626f73733a38396362323965332d663537322d346538642d623864662d373737623734626534656232222c226d657373616765223a39362c22726561646572223a2261736b6572222c22686f6c64223a227061757365227d7d', '\x8d1550fc'),
	(143, 1798379498065, 132, 'test-e740f9b7', 'hold.placed', 'spine', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3134332c2274797065223a22686f6c642e706c61636564222c226174223a22323032362d31322d32375431333a35313a33382e3036355a222c226163746f72223a227370696e65222c2264617461223a7b226964223a2261736b65723a32666639633030322d616132372d343865652d383435392d346661316164383230383531222c226d657373616765223a3133322c22726561646572223a6e756c6c2c227461736b223a747275652c22686f6c64223a227061757365227d7d', '\xc1aa4ac5'),
	(144, 1798379498119, NULL, 'test-e740f9b7', 'contract.registered', 'admin', NULL, 'shift@1', '\x7b2276223a312c22706f736974696f6e223a3134342c2274797065223a22636f6e74726163742e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a33382e3131395a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a227368696674222c2276657273696f6e223a312c22736368656d61223a7b2274797065223a226f626a656374227d2c227465726d73223a7b226f776e6572223a22696e74616b65222c226c656173654d73223a3630303030302c2274696d656f75744d73223a333630303030302c22617474656d707473223a352c226261636b6f66664d73223a302c2272657175697265526561646572223a747275657d7d7d', '\x90fc97b5'),
	(145, 1798379498119, NULL, 'test-e740f9b7', 'contract.registered', 'admin', NULL, 'lift@1', '\x7b2276223a312c22706f736974696f6e223a3134352c2274797065223a22636f6e74726163742e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a33382e3131395a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a226c696674222c2276657273696f6e223a312c22736368656d61223a7b2274797065223a226f626a656374227d2c227265706c79223a226c69667465644031222c227465726d73223a7b226f776e6572223a22696e74616b65222c226c656173654d73223a3630303030302c2274696d656f75744d73223a333630303030302c22617474656d707473223a352c226261636b6f66664d73223a302c2272657175697265526561646572223a747275652c22646561646c696e654d73223a38363430303030307d7d7d', '\x24b7539f'),
	(146, 1798379498119, NULL, 'test-e740f9b7', 'contract.registered', 'admin', NULL, 'lifted@1', '\x7b2276223a312c22706f736974696f6e223a3134362c2274797065223a22636f6e74726163742e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a33382e3131395a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a226c6966746564222c2276657273696f6e223a312c22736368656d61223a7b2274797065223a226f626a656374227d2c227465726d73223a7b226f776e6572223a22696e74616b65222c226c656173654d73223a3630303030302c2274696d656f75744d73223a333630303030302c22617474656d707473223a352c226261636b6f66664d73223a302c2272657175697265526561646572223a747275657d7d7d', '\x8abc9c46'),
	(147, 1798379498119, NULL, 'test-e740f9b7', 'contract.registered', 'admin', NULL, 'entry@1', '\x7b2276223a312c22706f736974696f6e223a3134372c2274797065223a22636f6e74726163742e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a33382e3131395a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a22656e747279222c2276657273696f6e223a312c22736368656d61223a7b2274797065223a226f626a656374227d2c227465726d73223a7b226f776e6572223a22696e74616b65222c226c656173654d73223a3630303030302c2274696d656f75744d73223a333630303030302c22617474656d707473223a352c226261636b6f66664d73223a302c2272657175697265526561646572223a747275652c226f726465726564223a747275657d7d7d', '\x66f41956'),
	(148, 1798379498119, NULL, 'test-e740f9b7', 'contract.registered', 'admin', NULL, 'posting@1', '\x7b2276223a312c22706f736974696f6e223a3134382c2274797065223a22636f6e74726163742e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a33382e3131395a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a22706f7374696e67222c2276657273696f6e223a312c22736368656d61223a7b2274797065223a226f626a656374227d2c227265706c79223a226c69667465644031222c227465726d73223a7b226f776e6572223a22696e74616b65222c226c656173654d73223a3630303030302c2274696d656f75744d73223a333630303030302c22617474656d707473223a352c226261636b6f66664d73223a302c2272657175697265526561646572223a747275652c22646561646c696e654d73223a38363430303030302c226f726465726564223a747275657d7d7d', '\x5c59344e'),
	(149, 1798379498119, NULL, 'test-e740f9b7', 'agent.registered', 'admin', 'foreman', NULL, '\x7b2276223a312c22706f736974696f6e223a3134392c2274797065223a226167656e742e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a33382e3131395a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a22666f72656d616e222c227465616d223a22696e74616b65222c2273656e6473223a5b2273686966744031222c22656e7472794031222c22706f7374696e674031225d2c227265616473223a5b5d7d7d', '\xa6e14436'),
	(150, 1798379498119, NULL, 'test-e740f9b7', 'key.added', 'admin', 'foreman', NULL, '\x7b2276223a312c22706f736974696f6e223a3135302c2274797065223a226b65792e6164646564222c226174223a22323032362d31322d32375431333a35313a33382e3131395a222c226163746f72223a2261646d696e222c2264617461223a7b227072696e636970616c223a22666f72656d616e222c226b6964223a2276544f66724b45676265756f4545714e50704d704772794741467541754332514c334565634638614c4e34222c226a776b223a7b226b7479223a224f4b50222c22637276223a2245643235353139222c2278223a2264765942637a51727761764b736f44446d36326a6b424a4a516b3473326563762d4367772d5334536b4877227d7d7d', '\x457d0460'),
	(151, 1798379498119, NULL, 'test-e740f9b7', 'agent.registered', 'admin', 'ann', NULL, '\x7b2276223a312c22706f736974696f6e223a3135312c2274797065223a226167656e742e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a33382e3131395a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a22616e6e222c227465616d223a22696e74616b65222c2273656e6473223a5b226c6966744031222c22656e7472794031222c22706f7374696e674031225d2c227265616473223a5b7b22636f6e7472616374223a2273686966744031227d2c7b22636f6e7472616374223a226c6966744031227d2c7b22636f6e7472616374223a22656e7472794031227d2c7b22636f6e7472616374223a22706f7374696e674031227d5d7d7d', '\xaf97557a'),
	(152, 1798379498119, NULL, 'test-e740f9b7', 'key.added', 'admin', 'ann', NULL, '\x7b2276223a312c22706f736974696f6e223a3135322c2274797065223a226b65792e6164646564222c226174223a22323032362d31322d32375431333a35313a33382e3131395a222c226163746f72223a2261646d696e222c2264617461223a7b227072696e636970616c223a22616e6e222c226b6964223a22785577657539385a6a46316f57747a6e65576c5a43487762526f4c4653792d623830303835493635477663222c226a776b223a7b226b7479223a224f4b50222c22637276223a2245643235353139222c2278223a2255674d587265452d3855443854676c33314d41496f655549555338617941737a314945783455343756454d227d7d7d', '\x5b96779d'),
	(153, 1798379498119, NULL, 'test-e740f9b7', 'agent.registered', 'admin', 'bob', NULL, '\x7b2276223a312c22706f736974696f6e223a3135332c2274797065223a226167656e742e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a33382e3131395a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a22626f62222c227465616d223a22696e74616b65222c2273656e6473223a5b226c6966744031222c22656e7472794031222c22706f7374696e674031225d2c227265616473223a5b7b22636f6e7472616374223a2273686966744031227d2c7b22636f6e7472616374223a226c6966744031227d2c7b22636f6e7472616374223a22656e7472794031227d2c7b22636f6e7472616374223a22706f7374696e674031227d5d7d7d', '\x81ccd535'),
	(154, 1798379498119, NULL, 'test-e740f9b7', 'key.added', 'admin', 'bob', NULL, '\x7b2276223a312c22706f736974696f6e223a3135342c2274797065223a226b65792e6164646564222c226174223a22323032362d31322d32375431333a35313a33382e3131395a222c226163746f72223a2261646d696e222c2264617461223a7b227072696e636970616c223a22626f62222c226b6964223a2249696a337a52312d7042594e4b65575937464f516457585732534872596a5558612d5f39474f586e5f6867222c226a776b223a7b226b7479223a224f4b50222c22637276223a2245643235353139222c2278223a22467135633834577158376c3837744e455f6275696c44773145786c413276544e6550463952326f5f506767227d7d7d', '\xcfe10fde'),
	(155, 1798379498119, NULL, 'test-e740f9b7', 'agent.registered', 'admin', 'cy', NULL, '\x7b2276223a312c22706f736974696f6e223a3135352c2274797065223a226167656e742e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a33382e3131395a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a226379222c227465616d223a22696e74616b65222c2273656e6473223a5b226c6966744031222c22656e7472794031222c22706f7374696e674031225d2c227265616473223a5b7b22636f6e7472616374223a2273686966744031227d2c7b22636f6e7472616374223a226c6966744031227d2c7b22636f6e7472616374223a22656e7472794031227d2c7b22636f6e7472616374223a22706f7374696e674031227d5d7d7d', '\xc8c38bdb'),
	(156, 1798379498119, NULL, 'test-e740f9b7', 'key.added', 'admin', 'cy', NULL, '\x7b2276223a312c22706f736974696f6e223a3135362c2274797065223a226b65792e6164646564222c226174223a22323032362d31322d32375431333a35313a33382e3131395a222c226163746f72223a2261646d696e222c2264617461223a7b227072696e636970616c223a226379222c226b6964223a223250416443626d584a58557736584548514743454b79344a2d616c6b535f41516d684b6855616c42617a77222c226a776b223a7b226b7479223a224f4b50222c22637276223a2245643235353139222c2278223a224750414a5a72616c487958786451415476627a766230364472505a615648445263716b75495a39384e5245227d7d7d', '\x30186ba8'),
	(29, 1798379491048, NULL, 'test-e740f9b7', 'seal.recorded', 'sender', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a32392c2274797065223a227365616c2e7265636f72646564222c226174223a22323032362d31322d32375431333a35313a33312e3034385a222c226163746f72223a2273656e646572222c2264617461223a7b22746f6b656e223a2265794a68624763694f694a465a45525451534973496e523563434936496e4e776157356c4c584e6c59577772616e64304969776961326c6b496a6f6953573544616e5675566a6861636b3549646d31734d6d70504e5755355a6b6c794f475652596a46365448685351586c4d655746316430357761794a392e65794a7063334d694f694a7a5a57356b5a5849694c434a68645751694f694a7a63476c755a5339305a584e304c5755334e44426d4f5749334c32526a597a4a6a5a544a684c575a6a596a63744e4749344e7931694e7a677a4c57466a4e47466a5a444e6b4d5745344d694973496d6c68644349364d5463354f444d334f5451354d5377695a586877496a6f784e7a6b344d7a63354e7a6b784c434a746332647a496a7062496d354b575668795247527061556c50633156575630394a5a6d5a30596e6c6e535539695131464363334e4c64304e76556a6b77616e5a5552584d695858302e346b3672617273675857664c5876577530763431546e584a306c325970697248347338544c4d7a32447970316451334f2d71356e586d455a4b556a5035506a6730647a743971454c6d35686f766f754a4a4a476d4341227d7d', '\x519f3952'),
	(30, 1798379491048, 30, 'test-e740f9b7', 'message.published', 'sender', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a33302c2274797065223a226d6573736167652e7075626c6973686564222c226174223a22323032362d31322d32375431333a35313a33312e3034385a222c226163746f72223a2273656e646572222c2264617461223a7b226964223a2273656e6465723a30316132623763352d346562362d373565332d383136312d303663663434393965626362222c22636f6e7472616374223a22737465704031222c22686561646572223a227b5c2269645c223a5c2273656e6465723a30316132623763352d346562362d373565332d383136312d3036636634343939656263625c222c5c22636f6e74726163745c223a5c227374657040315c222c5c226469676573745c223a5c227472644b754d6d6a68626e42617242574a5f557757506a2d6b75363177593531454d664451766b55576c675c227d222c227365616c223a32392c226b6964223a22496e436a756e56385a724e48766d6c326a4f35653966497238655162317a4c785241794c796175774e706b222c226279746573223a3136332c22706172656e7473223a5b5d2c2272756e223a33302c22686f70223a312c226b65796564223a747275652c2264656c69766572696573223a5b7b22726561646572223a22726561646572227d5d7d7d', '\x18a83996'),
	(31, 1798379491066, 30, 'test-e740f9b7', 'delivery.claimed', 'reader', 'reader', NULL, '\x7b2276223a312c22706f736974696f6e223a33312c2274797065223a2264656c69766572792e636c61696d6564222c226174223a22323032362d31322d32375431333a35313a33312e3036365a222c226163746f72223a22726561646572222c2264617461223a7b226964223a2273656e6465723a30316132623763352d346562362d373565332d383136312d303663663434393965626362222c226d657373616765223a33302c22726561646572223a22726561646572222c22617474656d7074223a312c226c65617365223a222d36686b7a4d375347332d564033303a726561646572222c22657870697265734174223a22323032362d31322d32375431333a35323a30312e3036365a227d7d', '\xe63992ce'),
	(41, 1798379491168, 33, 'test-e740f9b7', 'delivery.failed', 'reader', 'reader', NULL, '\x7b2276223a312c22706f736974696f6e223a34312c2274797065223a2264656c69766572792e6661696c6564222c226174223a22323032362d31322d32375431333a35313a33312e3136385a222c226163746f72223a22726561646572222c2264617461223a7b226964223a2273656e6465723a30316132623763352d346566382d373032302d613733662d386437393436303536323062222c226d657373616765223a33332c22726561646572223a22726561646572222c22617474656d7074223a312c226361757365223a224e41434b222c2272657472794174223a6e756c6c2c22646967657374223a2261564b44454376365651654c733045694e464673744734454c357251616a6a6e4675724b64386958636338227d7d', '\x32ec0be2'),
	(42, 1798379491168, 33, 'test-e740f9b7', 'delivery.dead-lettered', 'reader', 'reader', NULL, '\x7b2276223a312c22706f736974696f6e223a34322c2274797065223a2264656c69766572792e646561642d6c65747465726564222c226174223a22323032362d31322d32375431333a35313a33312e3136385a222c226163746f72223a22726561646572222c2264617461223a7b226964223a2273656e6465723a30316132623763352d346566382d373032302d613733662d386437393436303536323062222c226d657373616765223a33332c22726561646572223a22726561646572222c22726561736f6e223a2252454a4543544544227d7d', '\x91deb783'),
	(43, 1798379491168, 34, 'test-e740f9b7', 'delivery.failed', 'reader', 'reader', NULL, '\x7b2276223a312c22706f736974696f6e223a34332c2274797065223a2264656c69766572792e6661696c6564222c226174223a22323032362d31322d32375431333a35313a33312e3136385a222c226163746f72223a22726561646572222c2264617461223a7b226964223a2273656e6465723a30316132623763352d346566382d373032302d613733662d393134663862313132313163222c226d657373616765223a33342c22726561646572223a22726561646572222c22617474656d7074223a312c226361757365223a224e41434b222c2272657472794174223a22323032362d31322d32375431333a35313a33312e3136395a222c22646967657374223a227a77624a4b435f574b6752592d6c72767a576b62354b59673966665242474c41355454643170654f587645227d7d', '\x65795e52'),
	(47, 1798379491227, NULL, 'test-e740f9b7', 'seal.recorded', 'sender', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a34372c2274797065223a227365616c2e7265636f72646564222c226174223a22323032362d31322d32375431333a35313a33312e3232375a222c226163746f72223a2273656e646572222c2264617461223a7b22746f6b656e223a2265794a68624763694f694a465a45525451534973496e523563434936496e4e776157356c4c584e6c59577772616e64304969776961326c6b496a6f6953573544616e5675566a6861636b3549646d31734d6d70504e5755355a6b6c794f475652596a46365448685351586c4d655746316430357761794a392e65794a7063334d694f694a7a5a57356b5a5849694c434a68645751694f694a7a63476c755a5339305a584e304c5755334e44426d4f5749334c32526a597a4a6a5a544a684c575a6a596a63744e4749344e7931694e7a677a4c57466a4e47466a5a444e6b4d5745344d694973496d6c68644349364d5463354f444d334f5451354d5377695a586877496a6f784e7a6b344d7a63354e7a6b784c434a746332647a496a7062496a6c3257585974567a4273596e646b58324674537a52774d485a514f57645755335a6e54467032513039314f58686d51335a7762586b785a6a51695858302e5a6a4d6f586d48337a3566517a466778696c6c74304452596d6c2d57776b543952686874344f5442307550704d6d2d416652553167534865336f7833364c555467796a734447713175516e646e647578337454424451227d7d', '\xd5c49f96'),
	(48, 1798379491227, 48, 'test-e740f9b7', 'message.published', 'sender', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a34382c2274797065223a226d6573736167652e7075626c6973686564222c226174223a22323032362d31322d32375431333a35313a33312e3232375a222c226163746f72223a2273656e646572222c2264617461223a7b226964223a2273656e6465723a30316132623763352d346639312d373333642d393737622d353265333563373864663835222c22636f6e7472616374223a22737465704031222c22686561646572223a227b5c2269645c223a5c2273656e6465723a30316132623763352d346639312d373333642d393737622d3532653335633738646638355c222c5c22636f6e74726163745c223a5c227374657040315c222c5c226469676573745c223a5c22383041766646305435525434636f586c697255366e314c4950686659476c4a4843787266454f6c384273635c227d222c227365616c223a34372c226b6964223a22496e436a756e56385a724e48766d6c326a4f35653966497238655162317a4c785241794c796175774e706b222c226279746573223a3135332c22706172656e7473223a5b5d2c2272756e223a34382c22686f70223a312c2264656c69766572696573223a5b7b22726561646572223a22726561646572227d5d7d7d', '\x6e0ad74e'),
	(50, 1798379491265, 48, 'test-e740f9b7', 'delivery.released', 'reader', 'reader', NULL, '\x7b2276223a312c22706f736974696f6e223a35302c2274797065223a2264656c69766572792e72656c6561736564222c226174223a22323032362d31322d32375431333a35313a33312e3236355a222c226163746f72223a22726561646572222c2264617461223a7b226964223a2273656e6465723a30316132623763352d346639312d373333642d393737622d353265333563373864663835222c226d657373616765223a34382c22726561646572223a22726561646572227d7d', '\x3b261176'),
	(51, 1798379491273, 48, 'test-e740f9b7', 'hold.placed', 'admin', 'reader', NULL, '\x7b2276223a312c22706f736974696f6e223a35312c2274797065223a22686f6c642e706c61636564222c226174223a22323032362d31322d32375431333a35313a33312e3237335a222c226163746f72223a2261646d696e222c2264617461223a7b226964223a2273656e6465723a30316132623763352d346639312d373333642d393737622d353265333563373864663835222c226d657373616765223a34382c22726561646572223a22726561646572222c22686f6c64223a226f6e65227d7d', '\x294c7c4c'),
	(52, 1798379491273, 48, 'test-e740f9b7', 'hold.placed', 'admin', 'reader', NULL, '\x7b2276223a312c22706f736974696f6e223a35322c2274797065223a22686f6c642e706c61636564222c226174223a22323032362d31322d32375431333a35313a33312e3237335a222c226163746f72223a2261646d696e222c2264617461223a7b226964223a2273656e6465723a30316132623763352d346639312d373333642d393737622d353265333563373864663835222c226d657373616765223a34382c22726561646572223a22726561646572222c22686f6c64223a2274776f227d7d', '\x4302608c'),
	(53, 1798379491273, 48, 'test-e740f9b7', 'delivery.prioritised', 'admin', 'reader', NULL, '\x7b2276223a312c22706f736974696f6e223a35332c2274797065223a2264656c69766572792e7072696f72697469736564222c226174223a22323032362d31322d32375431333a35313a33312e3237335a222c226163746f72223a2261646d696e222c2264617461223a7b226964223a2273656e6465723a30316132623763352d346639312d373333642d393737622d353265333563373864663835222c226d657373616765223a34382c22726561646572223a22726561646572222c227072696f72697479223a337d7d', '\x946d2564'),
	(54, 1798379491273, 48, 'test-e740f9b7', 'hold.lifted', 'admin', 'reader', NULL, '\x7b2276223a312c22706f736974696f6e223a35342c2274797065223a22686f6c642e6c6966746564222c226174223a22323032362d31322d32375431333a35313a33312e3237335a222c226163746f72223a2261646d696e222c2264617461223a7b226964223a2273656e6465723a30316132623763352d346639312d373333642d393737622d353265333563373864663835222c226d657373616765223a34382c22726561646572223a22726561646572222c22686f6c64223a226f6e65227d7d', '\x476d7506'),
	(61, 1798379491563, 58, 'test-e740f9b7', 'delivery.dead-lettered', 'spine', 'reader', NULL, '\x7b2276223a312c22706f736974696f6e223a36312c2274797065223a2264656c69766572792e646561642d6c65747465726564222c226174223a22323032362d31322d32375431333a35313a33312e3536335a222c226163746f72223a227370696e65222c2264617461223a7b226964223a2273656e6465723a30316132623763352d353032332d373632332d383039642d383532623437663031356233222c226d657373616765223a35382c22726561646572223a22726561646572222c22726561736f6e223a224b45595f5245564f4b4544227d7d', '\xe7d8d9c4'),
	(62, 1798379491594, NULL, 'test-e740f9b7', 'agent.registered', 'admin', 'late-1', NULL, '\x7b2276223a312c22706f736974696f6e223a36322c2274797065223a226167656e742e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a33312e3539345a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a226c6174652d31222c227465616d223a2263222c2273656e6473223a5b5d2c227265616473223a5b7b22636f6e7472616374223a22646f6e654031227d5d7d7d', '\x3f1246ef'),
	(63, 1798379491594, NULL, 'test-e740f9b7', 'agent.registered', 'admin', 'late-2', NULL, '\x7b2276223a312c22706f736974696f6e223a36332c2274797065223a226167656e742e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a33312e3539345a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a226c6174652d32222c227465616d223a2263222c2273656e6473223a5b5d2c227265616473223a5b7b22636f6e7472616374223a22646f6e654031227d5d7d7d', '\x4c654e7b'),
	(66, 1798379491704, NULL, 'test-e740f9b7', 'contract.amended', 'admin', NULL, 'step@1', '\x7b2276223a312c22706f736974696f6e223a36362c2274797065223a22636f6e74726163742e616d656e646564222c226174223a22323032362d31322d32375431333a35313a33312e3730345a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a2273746570222c2276657273696f6e223a312c227465726d73223a7b226f776e6572223a2262222c226c656173654d73223a36303030302c2274696d656f75744d73223a333630303030302c22617474656d707473223a352c226261636b6f66664d73223a313030302c2272657175697265526561646572223a747275657d7d7d', '\xe3b522b6'),
	(67, 1798379491704, NULL, 'test-e740f9b7', 'contract.registered', 'admin', NULL, 'step@2', '\x7b2276223a312c22706f736974696f6e223a36372c2274797065223a22636f6e74726163742e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a33312e3730345a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a2273746570222c2276657273696f6e223a322c22736368656d61223a747275652c227465726d73223a7b226f776e6572223a2262222c226c656173654d73223a33303030302c2274696d656f75744d73223a333630303030302c22617474656d707473223a352c226261636b6f66664d73223a313030302c2272657175697265526561646572223a747275652c226465707265636174696f6e223a7b2273756e736574223a22323939392d30312d30315430303a30303a30302e3030305a227d7d7d7d', '\xa243debb'),
	(68, 1798379491704, NULL, 'test-e740f9b7', 'contract.registered', 'admin', NULL, 'old@1', '\x7b2276223a312c22706f736974696f6e223a36382c2274797065223a22636f6e74726163742e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a33312e3730345a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a226f6c64222c2276657273696f6e223a312c22736368656d61223a747275652c227465726d73223a7b226f776e6572223a2262222c226c656173654d73223a33303030302c2274696d656f75744d73223a333630303030302c22617474656d707473223a352c226261636b6f66664d73223a313030302c2272657175697265526561646572223a747275657d7d7d', '\xa77c1ab6'),
	(69, 1798379491704, NULL, 'test-e740f9b7', 'contract.retired', 'admin', NULL, 'old@1', '\x7b2276223a312c22706f736974696f6e223a36392c2274797065223a22636f6e74726163742e72657469726564222c226174223a22323032362d31322d32375431333a35313a33312e3730345a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a226f6c64222c2276657273696f6e223a317d7d', '\x9f58cbca'),
	(70, 1798379491704, NULL, 'test-e740f9b7', 'agent.retired', 'admin', 'late-2', NULL, '\x7b2276223a312c22706f736974696f6e223a37302c2274797065223a226167656e742e72657469726564222c226174223a22323032362d31322d32375431333a35313a33312e3730345a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a226c6174652d32227d7d', '\x96b7a6ce'),
	(35, 1798379491111, 33, 'test-e740f9b7', 'delivery.claimed', 'reader', 'reader', NULL, '\x7b2276223a312c22706f736974696f6e223a33352c2274797065223a2264656c69766572792e636c61696d6564222c226174223a22323032362d31322d32375431333a35313a33312e3131315a222c226163746f72223a22726561646572222c2264617461223a7b226964223a2273656e6465723a30316132623763352d346566382d373032302d613733662d386437393436303536323062222c226d657373616765223a33332c22726561646572223a22726561646572222c22617474656d7074223a312c226c65617365223a2242367374326a694f646b66344033333a726561646572222c22657870697265734174223a22323032362d31322d32375431333a35323a30312e3131315a227d7d', '\x3928dac6'),
	(36, 1798379491111, 34, 'test-e740f9b7', 'delivery.claimed', 'reader', 'reader', NULL, '\x7b2276223a312c22706f736974696f6e223a33362c2274797065223a2264656c69766572792e636c61696d6564222c226174223a22323032362d31322d32375431333a35313a33312e3131315a222c226163746f72223a22726561646572222c2264617461223a7b226964223a2273656e6465723a30316132623763352d346566382d373032302d613733662d393134663862313132313163222c226d657373616765223a33342c22726561646572223a22726561646572222c22617474656d7074223a312c226c65617365223a226e6e79506839654a4449726e4033343a726561646572222c22657870697265734174223a22323032362d31322d32375431333a35323a30312e3131315a227d7d', '\xee086256'),
	(44, 1798379491184, 34, 'test-e740f9b7', 'delivery.claimed', 'reader', 'reader', NULL, '\x7b2276223a312c22706f736974696f6e223a34342c2274797065223a2264656c69766572792e636c61696d6564222c226174223a22323032362d31322d32375431333a35313a33312e3138345a222c226163746f72223a22726561646572222c2264617461223a7b226964223a2273656e6465723a30316132623763352d346566382d373032302d613733662d393134663862313132313163222c226d657373616765223a33342c22726561646572223a22726561646572222c22617474656d7074223a322c226c65617365223a22654361305f6b56754361564a4033343a726561646572222c22657870697265734174223a22323032362d31322d32375431333a35323a30312e3138345a227d7d', '\x2c2ca432'),
	(49, 1798379491234, 48, 'test-e740f9b7', 'delivery.claimed', 'reader', 'reader', NULL, '\x7b2276223a312c22706f736974696f6e223a34392c2274797065223a2264656c69766572792e636c61696d6564222c226174223a22323032362d31322d32375431333a35313a33312e3233345a222c226163746f72223a22726561646572222c2264617461223a7b226964223a2273656e6465723a30316132623763352d346639312d373333642d393737622d353265333563373864663835222c226d657373616765223a34382c22726561646572223a22726561646572222c22617474656d7074223a312c226c65617365223a2264627a386869664448324e474034383a726561646572222c22657870697265734174223a22323032362d31322d32375431333a35323a30312e3233345a227d7d', '\x334f1097'),
	(60, 1798379491408, NULL, 'test-e740f9b7', 'key.revoked', 'admin', 'sender', NULL, '\x7b2276223a312c22706f736974696f6e223a36302c2274797065223a226b65792e7265766f6b6564222c226174223a22323032362d31322d32375431333a35313a33312e3430385a222c226163746f72223a2261646d696e222c2264617461223a7b227072696e636970616c223a2273656e646572222c226b6964223a226c494c64734a597a6d426b56656c5a50326264636551653534344341456b6c7936706f79397074755a716f227d7d', '\x3864daef'),
	(98, 1798379497250, NULL, 'test-e740f9b7', 'seal.recorded', 'asker', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a39382c2274797065223a227365616c2e7265636f72646564222c226174223a22323032362d31322d32375431333a35313a33372e3235305a222c226163746f72223a2261736b6572222c2264617461223a7b22746f6b656e223a2265794a68624763694f694a465a45525451534973496e523563434936496e4e776157356c4c584e6c59577772616e64304969776961326c6b496a6f69513356685556396a5156706a52457333543352495330356b63576c4c4f476c5a5132784359327874526b464a556d7471646b70564c57396d61794a392e65794a7063334d694f694a686332746c63694973496d46315a434936496e4e776157356c4c33526c633351745a5463304d475935596a63765a474e6a4d6d4e6c4d6d45745a6d4e694e793030596a67334c5749334f444d7459574d3059574e6b4d325178595467794969776961574630496a6f784e7a6b344d7a63354e446b334c434a6c654841694f6a45334f54677a4e7a6b334f546373496d317a5a334d694f6c73695655356c526e426a5a6c644d4c585134566a5a5a64564230625539524d48567a655452465545523663575a4d635567356432705365576b3451534a6466512e347568577a6d4a77446176526d784266526c7948674d51515a4d4e6a75446337684d46796c6f44396f5f7942777744716e5059557959554f4d6d36684441795237344e6f6b385271584a35392d7534466f7a37654441227d7d', '\xb089aa03'),
	(99, 1798379497250, 99, 'test-e740f9b7', 'message.published', 'asker', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a39392c2274797065223a226d6573736167652e7075626c6973686564222c226174223a22323032362d31322d32375431333a35313a33372e3235305a222c226163746f72223a2261736b6572222c2264617461223a7b226964223a2261736b65723a38383165636565332d326632642d346466392d613630342d326334333930333536663032222c22636f6e7472616374223a2261736b4031222c22686561646572223a227b5c2269645c223a5c2261736b65723a38383165636565332d326632642d346466392d613630342d3263343339303335366630325c222c5c22636f6e74726163745c223a5c2261736b40315c222c5c22706172656e74735c223a5b5c22626f73733a38396362323965332d663537322d346538642d623864662d3737376237346265346562325c225d2c5c227072696f726974795c223a322c5c226469676573745c223a5c22755a32306c656762773846614e43633131704c445668795f3152355062366e35377452522d664d55734c345c227d222c227365616c223a39382c226b6964223a22437561515f63415a63444b374f74484b4e6471694b386959436c42636c6d464149526b6a764a552d6f666b222c226279746573223a3232392c22706172656e7473223a5b39365d2c2272756e223a39362c22686f70223a322c227461736b223a747275652c227072696f72697479223a322c22646561646c696e65223a22323032362d31322d32385431333a35313a33372e3235305a222c2264656c69766572696573223a5b7b22726561646572223a6e756c6c7d5d7d7d', '\x09351718'),
	(100, 1798379497250, 99, 'test-e740f9b7', 'task.opened', 'asker', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3130302c2274797065223a227461736b2e6f70656e6564222c226174223a22323032362d31322d32375431333a35313a33372e3235305a222c226163746f72223a2261736b6572222c2264617461223a7b226964223a2261736b65723a38383165636565332d326632642d346466392d613630342d326334333930333536663032222c226d657373616765223a39392c22646561646c696e65223a22323032362d31322d32385431333a35313a33372e3235305a222c22776169746572223a7b226964223a22626f73733a38396362323965332d663537322d346538642d623864662d373737623734626534656232222c226d657373616765223a39362c22726561646572223a2261736b6572227d7d7d', '\x46d3cd51'),
	(101, 1798379497301, 99, 'test-e740f9b7', 'delivery.claimed', 'left', 'left', NULL, '\x7b2276223a312c22706f736974696f6e223a3130312c2274797065223a2264656c69766572792e636c61696d6564222c226174223a22323032362d31322d32375431333a35313a33372e3330315a222c226163746f72223a226c656674222c2264617461223a7b226964223a2261736b65723a38383165636565332d326632642d346466392d613630342d326334333930333536663032222c226d657373616765223a39392c22726561646572223a226c656674222c227461736b223a747275652c22617474656d7074223a312c226c65617365223a227047574a4a4b58336d484731403939222c22657870697265734174223a22323032362d31322d32375431343a30313a33372e3330315a227d7d', '\x58877c40'),
	(105, 1798379497482, NULL, 'test-e740f9b7', 'seal.recorded', 'left', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3130352c2274797065223a227365616c2e7265636f72646564222c226174223a22323032362d31322d32375431333a35313a33372e3438325a222c226163746f72223a226c656674222c2264617461223a7b22746f6b656e223a2265794a68624763694f694a465a45525451534973496e523563434936496e4e776157356c4c584e6c59577772616e64304969776961326c6b496a6f695a57566e5a33704a5958645a554459774e57786c597a6c7a4e7a68596557466c5333677451554a5a5345314f62486b78656d7443626e524e62794a392e65794a7063334d694f694a735a575a30496977695958566b496a6f6963334270626d55766447567a6443316c4e7a51775a6a6c694e79396b59324d79593255795953316d593249334c5452694f446374596a63344d793168597a52685932517a5a4446684f4449694c434a70595851694f6a45334f54677a4e7a6b304f546373496d5634634349364d5463354f444d334f5463354e79776962584e6e6379493657794a6c62584a7a6456394e4d3046594e54497852545a445630396d5a4552324e55526f4d46704c65466c61555864344d6d39704e7a4a6d64336842496c31392e344f7a5f5357727530474e466a504d524b41455567766530384d706c396a684a58335774653465704f7974543759776636624454693653326a61722d313065317030616277425f4763766a5664536c42435a5a454167227d7d', '\xf13675dd'),
	(106, 1798379497482, 106, 'test-e740f9b7', 'message.published', 'left', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3130362c2274797065223a226d6573736167652e7075626c6973686564222c226174223a22323032362d31322d32375431333a35313a33372e3438325a222c226163746f72223a226c656674222c2264617461223a7b226964223a226c6566743a37636662666630322d616564322d346263382d383661392d333335346430366130653438222c22636f6e7472616374223a2273636f72654031222c22686561646572223a227b5c2269645c223a5c226c6566743a37636662666630322d616564322d346263382d383661392d3333353464303661306534385c222c5c22636f6e74726163745c223a5c2273636f726540315c222c5c22706172656e74735c223a5b5c2261736b65723a38383165636565332d326632642d346466392d613630342d3263343339303335366630325c225d2c5c227265706c79546f5c223a5c2261736b65723a38383165636565332d326632642d346466392d613630342d3263343339303335366630325c222c5c226469676573745c223a5c2247767a5a364548625473496d7361773937726d5571476e6a72354678717976485f6a416e523461345272495c227d222c227365616c223a3130352c226b6964223a22656567677a49617759503630356c656339733738587961654b782d414259484d4e6c79317a6b426e744d6f222c226279746573223a3235322c22706172656e7473223a5b39395d2c2272756e223a39362c22686f70223a332c22746f223a2261736b6572222c227265706c79546f223a39392c227072696f72697479223a322c2264656c69766572696573223a5b5d7d7d', '\x856b6494'),
	(107, 1798379497482, 99, 'test-e740f9b7', 'task.ended', 'left', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3130372c2274797065223a227461736b2e656e646564222c226174223a22323032362d31322d32375431333a35313a33372e3438325a222c226163746f72223a226c656674222c2264617461223a7b226964223a2261736b65723a38383165636565332d326632642d346466392d613630342d326334333930333536663032222c226d657373616765223a39392c227374617465223a22434f4d504c45544544222c227265706c79223a3130367d7d', '\xdeb29803'),
	(108, 1798379497482, 99, 'test-e740f9b7', 'delivery.acked', 'left', 'left', NULL, '\x7b2276223a312c22706f736974696f6e223a3130382c2274797065223a2264656c69766572792e61636b6564222c226174223a22323032362d31322d32375431333a35313a33372e3438325a222c226163746f72223a226c656674222c2264617461223a7b226964223a2261736b65723a38383165636565332d326632642d346466392d613630342d326334333930333536663032222c226d657373616765223a39392c22726561646572223a226c656674222c227461736b223a747275652c226f757470757473223a5b7b226964223a226c6566743a37636662666630322d616564322d346263382d383661392d333335346430366130653438222c22706f736974696f6e223a3130367d5d7d7d', '\x915c4974'),
	(109, 1798379497497, NULL, 'test-e740f9b7', 'seal.recorded', 'asker', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3130392c2274797065223a227365616c2e7265636f72646564222c226174223a22323032362d31322d32375431333a35313a33372e3439375a222c226163746f72223a2261736b6572222c2264617461223a7b22746f6b656e223a2265794a68624763694f694a465a45525451534973496e523563434936496e4e776157356c4c584e6c59577772616e64304969776961326c6b496a6f69513356685556396a5156706a52457333543352495330356b63576c4c4f476c5a5132784359327874526b464a556d7471646b70564c57396d61794a392e65794a7063334d694f694a686332746c63694973496d46315a434936496e4e776157356c4c33526c633351745a5463304d475935596a63765a474e6a4d6d4e6c4d6d45745a6d4e694e793030596a67334c5749334f444d7459574d3059574e6b4d325178595467794969776961574630496a6f784e7a6b344d7a63354e446b334c434a6c654841694f6a45334f54677a4e7a6b334f546373496d317a5a334d694f6c73696332314e57577379616c4e545454566e656a4e33625642534d477875656b7436576d74315433644c5431686862444e47565539574d56464a57534a6466512e3253624b764b54784646693250485235525471552d79374972385f2d6f6464526672555534314e51584d2d6e6379697168754843776744745650656b766462655a456b744f6b71355a6c554d5775584d4c5563744167227d7d', '\x1d631db2'),
	(110, 1798379497497, 110, 'test-e740f9b7', 'message.published', 'asker', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3131302c2274797065223a226d6573736167652e7075626c6973686564222c226174223a22323032362d31322d32375431333a35313a33372e3439375a222c226163746f72223a2261736b6572222c2264617461223a7b226964223a2261736b65723a31313737643031392d313534352d343133652d386239652d306535326431313964316534222c22636f6e7472616374223a2261736b4031222c22686561646572223a227b5c2269645c223a5c2261736b65723a31313737643031392d313534352d343133652d386239652d3065353264313139643165345c222c5c22636f6e74726163745c223a5c2261736b40315c222c5c22706172656e74735c223a5b5c22626f73733a38396362323965332d663537322d346538642d623864662d3737376237346265346562325c225d2c5c227072696f726974795c223a322c5c226469676573745c223a5c224166307262316f4f3574395a364c696f784a454f6a4332796258744a37345157674b61616d6266716f6a305c227d222c227365616c223a3130392c226b6964223a22437561515f63415a63444b374f74484b4e6471694b386959436c42636c6d464149526b6a764a552d6f666b222c226279746573223a3232392c22706172656e7473223a5b39365d2c2272756e223a39362c22686f70223a322c227461736b223a747275652c227072696f72697479223a322c22646561646c696e65223a22323032362d31322d32385431333a35313a33372e3439375a222c2264656c69766572696573223a5b7b22726561646572223a6e756c6c7d5d7d7d', '\x9477f1db'),
	(111, 1798379497497, 110, 'test-e740f9b7', 'task.opened', 'asker', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3131312c2274797065223a227461736b2e6f70656e6564222c226174223a22323032362d31322d32375431333a35313a33372e3439375a222c226163746f72223a2261736b6572222c2264617461223a7b226964223a2261736b65723a31313737643031392d313534352d343133652d386239652d306535326431313964316534222c226d657373616765223a3131302c22646561646c696e65223a22323032362d31322d32385431333a35313a33372e3439375a222c22776169746572223a7b226964223a22626f73733a38396362323965332d663537322d346538642d623864662d373737623734626534656232222c226d657373616765223a39362c22726561646572223a2261736b6572227d7d7d', '\xebe24a92'),
	(112, 1798379497511, 110, 'test-e740f9b7', 'delivery.claimed', 'left', 'left', NULL, '\x7b2276223a312c22706f736974696f6e223a3131322c2274797065223a2264656c69766572792e636c61696d6564222c226174223a22323032362d31322d32375431333a35313a33372e3531315a222c226163746f72223a226c656674222c2264617461223a7b226964223a2261736b65723a31313737643031392d313534352d343133652d386239652d306535326431313964316534222c226d657373616765223a3131302c22726561646572223a226c656674222c227461736b223a747275652c22617474656d7074223a312c226c65617365223a224c646679756375307438573440313130222c22657870697265734174223a22323032362d31322d32375431343a30313a33372e3531315a227d7d', '\x634a5ef6'),
	(72, 1798379491704, NULL, 'test-e740f9b7', 'operator.registered', 'admin', 'gone', NULL, '\x7b2276223a312c22706f736974696f6e223a37322c2274797065223a226f70657261746f722e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a33312e3730345a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a22676f6e65222c22726f6c6573223a5b2261756469746f72225d2c227465616d73223a5b2261225d7d7d', '\x2b618bec'),
	(73, 1798379491704, NULL, 'test-e740f9b7', 'operator.retired', 'admin', 'gone', NULL, '\x7b2276223a312c22706f736974696f6e223a37332c2274797065223a226f70657261746f722e72657469726564222c226174223a22323032362d31322d32375431333a35313a33312e3730345a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a22676f6e65227d7d', '\x390e08f3'),
	(74, 1798379491704, NULL, 'test-e740f9b7', 'waiver.recorded', 'admin', 'reader', NULL, '\x7b2276223a312c22706f736974696f6e223a37342c2274797065223a227761697665722e7265636f72646564222c226174223a22323032362d31322d32375431333a35313a33312e3730345a222c226163746f72223a2261646d696e222c2264617461223a7b22726561646572223a22726561646572222c22636f6e7472616374223a22737465704032222c22756e74696c223a22323939392d30312d30315430303a30303a30302e3030305a222c22646967657374223a22615a374553704874356f434248383268574d2d4c6169385f464954414b79326d483249363361552d524f51227d7d', '\xa103c667'),
	(75, 1798379491704, NULL, 'test-e740f9b7', 'versions.accepted', 'admin', 'reader', NULL, '\x7b2276223a312c22706f736974696f6e223a37352c2274797065223a2276657273696f6e732e6163636570746564222c226174223a22323032362d31322d32375431333a35313a33312e3730345a222c226163746f72223a2261646d696e222c2264617461223a7b226167656e74223a22726561646572222c2276657273696f6e73223a5b7b22636f6e7472616374223a22737465704032222c226173223a22737465704031222c22776169766564556e74696c223a22323939392d30312d30315430303a30303a30302e3030305a227d5d7d7d', '\x8dd299bc'),
	(76, 1798379491704, NULL, 'test-e740f9b7', 'breaks.overridden', 'admin', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a37362c2274797065223a22627265616b732e6f76657272696464656e222c226174223a22323032362d31322d32375431333a35313a33312e3730345a222c226163746f72223a2261646d696e222c2264617461223a7b22627265616b73223a5b7b226b696e64223a225155455545445f574f524b222c226167656e74223a226c6174652d32222c22636f6e7472616374223a22646f6e654031222c22717565756564223a317d5d2c22646967657374223a2235554a324a4b5066674c5233486430314e50774d59453638506c6a69727559346849446862477664745a55227d7d', '\x3a072dd5'),
	(104, 1798379497458, 99, 'test-e740f9b7', 'task.updated', 'asker', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3130342c2274797065223a227461736b2e75706461746564222c226174223a22323032362d31322d32375431333a35313a33372e3435385a222c226163746f72223a2261736b6572222c2264617461223a7b226964223a2261736b65723a38383165636565332d326632642d346466392d613630342d326334333930333536663032222c226d657373616765223a39392c226b696e64223a22414e53574552222c22757064617465223a2232393539396335322d393937352d343764652d386630622d313530353862653630363533222c22616e73776572223a2235363134636434632d396636312d343832322d613137302d303262613031303965376236222c22646967657374223a226d55376b435f364d477849325044627632665770377475336665795178326c634368454638674d31446f77227d7d', '\x38aa598d'),
	(113, 1798379497525, 110, 'test-e740f9b7', 'delivery.failed', 'left', 'left', NULL, '\x7b2276223a312c22706f736974696f6e223a3131332c2274797065223a2264656c69766572792e6661696c6564222c226174223a22323032362d31322d32375431333a35313a33372e3532355a222c226163746f72223a226c656674222c2264617461223a7b226964223a2261736b65723a31313737643031392d313534352d343133652d386239652d306535326431313964316534222c226d657373616765223a3131302c22726561646572223a226c656674222c227461736b223a747275652c22617474656d7074223a312c226361757365223a224445434c494e4544222c2272657472794174223a6e756c6c2c22646967657374223a2242614e41584c6a5935336d4a4e7969355a74694d2d486e3446346266496275754f6d4746336c5f76747330227d7d', '\xabec1a23'),
	(114, 1798379497525, 110, 'test-e740f9b7', 'delivery.escalated', 'left', 'left', NULL, '\x7b2276223a312c22706f736974696f6e223a3131342c2274797065223a2264656c69766572792e657363616c61746564222c226174223a22323032362d31322d32375431333a35313a33372e3532355a222c226163746f72223a226c656674222c2264617461223a7b226964223a2261736b65723a31313737643031392d313534352d343133652d386239652d306535326431313964316534222c226d657373616765223a3131302c22726561646572223a226c656674222c227461736b223a747275652c226167656e74223a227269676874227d7d', '\x40fc4d8a'),
	(118, 1798379497563, 110, 'test-e740f9b7', 'delivery.reassigned', 'admin', 'right', NULL, '\x7b2276223a312c22706f736974696f6e223a3131382c2274797065223a2264656c69766572792e726561737369676e6564222c226174223a22323032362d31322d32375431333a35313a33372e3536335a222c226163746f72223a2261646d696e222c2264617461223a7b226964223a2261736b65723a31313737643031392d313534352d343133652d386239652d306535326431313964316534222c226d657373616765223a3131302c22726561646572223a227269676874222c227461736b223a747275652c22746f223a226c656674222c22646967657374223a22472d6d6e6b3878334d414e474b4664516b5f367279526b4246696e4a5f623559374f43636b654f5f66474d227d7d', '\x7220179e'),
	(122, 1798379497594, 110, 'test-e740f9b7', 'cancellation.completed', 'spine', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3132322c2274797065223a2263616e63656c6c6174696f6e2e636f6d706c65746564222c226174223a22323032362d31322d32375431333a35313a33372e3539345a222c226163746f72223a227370696e65222c2264617461223a7b226964223a2261736b65723a31313737643031392d313534352d343133652d386239652d306535326431313964316534222c226d657373616765223a3131307d7d', '\xe49c8530'),
	(123, 1798379497605, NULL, 'test-e740f9b7', 'contract.amended', 'admin', NULL, 'ask@1', '\x7b2276223a312c22706f736974696f6e223a3132332c2274797065223a22636f6e74726163742e616d656e646564222c226174223a22323032362d31322d32375431333a35313a33372e3630355a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a2261736b222c2276657273696f6e223a312c227465726d73223a7b226f776e6572223a22696e74616b65222c226c656173654d73223a3630303030302c2274696d656f75744d73223a333630303030302c22617474656d707473223a352c226261636b6f66664d73223a313030302c2272657175697265526561646572223a747275652c22646561646c696e654d73223a38363430303030307d7d7d', '\x573880a0'),
	(137, 1798379497721, NULL, 'test-e740f9b7', 'agent.resumed', 'admin', 'left', NULL, '\x7b2276223a312c22706f736974696f6e223a3133372c2274797065223a226167656e742e726573756d6564222c226174223a22323032362d31322d32375431333a35313a33372e3732315a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a226c656674222c22646967657374223a224d4e47386247646f673569515f456b394c3463456f3768694d655f39525266344a636d5051504672506249227d7d', '\xbbc647a9'),
	(265, 1798379498850, NULL, 'test-e740f9b7', 'seal.recorded', 'shop', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3236352c2274797065223a227365616c2e7265636f72646564222c226174223a22323032362d31322d32375431333a35313a33382e3835305a222c226163746f72223a2273686f70222c2264617461223a7b22746f6b656e223a2265794a68624763694f694a465a45525451534973496e523563434936496e4e776157356c4c584e6c59577772616e64304969776961326c6b496a6f694e7a4a754e6a51315658687758314a51635552705346397364327878516b39745a6b5642526a68515454497a4e457445546a4d745333704855534a392e65794a7063334d694f694a7a61473977496977695958566b496a6f6963334270626d55766447567a6443316c4e7a51775a6a6c694e79396b59324d79593255795953316d593249334c5452694f446374596a63344d793168597a52685932517a5a4446684f4449694c434a70595851694f6a45334f54677a4e7a6b304f546773496d5634634349364d5463354f444d334f5463354f43776962584e6e6379493657794a58516a42516158564d5a31565865485246645449795346567152564e714e6c4647564456504c55684c543046616456565a574646715a6d467a496c31392e56376b4c636c785f5739466e66417858444f57776e336736446a3070454934392d314b764674324c43685a476346367752454677775161336d4e7347555641496778447179493331503046767755433655756a6f4341227d7d', '\xd333b3fa'),
	(266, 1798379498850, 266, 'test-e740f9b7', 'message.published', 'shop', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3236362c2274797065223a226d6573736167652e7075626c6973686564222c226174223a22323032362d31322d32375431333a35313a33382e3835305a222c226163746f72223a2273686f70222c2264617461223a7b226964223a2273686f703a36356636653231312d636363322d346162332d626531642d363634333965313034353331222c22636f6e7472616374223a227061794031222c22686561646572223a227b5c2269645c223a5c2273686f703a36356636653231312d636363322d346162332d626531642d3636343339653130343533315c222c5c22636f6e74726163745c223a5c2270617940315c222c5c226469676573745c223a5c22682d483955326c386c37465576714f516263577a5a4634545636585a6932415833535f33556669625655775c227d222c227365616c223a3236352c226b6964223a2237326e3634355578705f5250714469485f6c776c71424f6d6645414638504d3233344b444e332d4b7a4751222c226279746573223a3133382c22706172656e7473223a5b5d2c2272756e223a3236362c22686f70223a312c22706f6c696379223a332c2264656c69766572696573223a5b7b22726561646572223a227061796572227d5d7d7d', '\xeefc5c66'),
	(267, 1798379498866, 266, 'test-e740f9b7', 'delivery.claimed', 'payer', 'payer', NULL, '\x7b2276223a312c22706f736974696f6e223a3236372c2274797065223a2264656c69766572792e636c61696d6564222c226174223a22323032362d31322d32375431333a35313a33382e3836365a222c226163746f72223a227061796572222c2264617461223a7b226964223a2273686f703a36356636653231312d636363322d346162332d626531642d363634333965313034353331222c226d657373616765223a3236362c22726561646572223a227061796572222c22617474656d7074223a312c226c65617365223a22484a44395a51576967696a66403236363a7061796572222c22657870697265734174223a22323032362d31322d32375431343a30313a33382e3836365a227d7d', '\x56dd4283'),
	(391, 1798379500449, NULL, 'test-e740f9b7', 'quota.set', 'admin', 'meter', NULL, '\x7b2276223a312c22706f736974696f6e223a3339312c2274797065223a2271756f74612e736574222c226174223a22323032362d31322d32375431333a35313a34302e3434395a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a226f776e222c226167656e74223a226d65746572222c227465616d223a6e756c6c2c226f776e6572223a6e756c6c2c227065724d73223a333630303030302c226d65737361676573223a312c22746f6b656e73223a6e756c6c2c22636f73744d6963726f73223a6e756c6c7d7d', '\x35a5afb1'),
	(392, 1798379500449, NULL, 'test-e740f9b7', 'quota.set', 'admin', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3339322c2274797065223a2271756f74612e736574222c226174223a22323032362d31322d32375431333a35313a34302e3434395a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a226d65746572696e67222c226167656e74223a6e756c6c2c227465616d223a226d65746572696e67222c226f776e6572223a6e756c6c2c227065724d73223a38363430303030302c226d65737361676573223a6e756c6c2c22746f6b656e73223a6e756c6c2c22636f73744d6963726f73223a353030303030307d7d', '\x3ea75001'),
	(393, 1798379500449, NULL, 'test-e740f9b7', 'quota.set', 'admin', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3339332c2274797065223a2271756f74612e736574222c226174223a22323032362d31322d32375431333a35313a34302e3434395a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a2262696c6c696e67222c226167656e74223a6e756c6c2c227465616d223a2262696c6c696e67222c226f776e6572223a6e756c6c2c227065724d73223a38363430303030302c226d65737361676573223a6e756c6c2c22746f6b656e73223a6e756c6c2c22636f73744d6963726f73223a353030303030307d7d', '\x06fcb05a'),
	(400, 1798379500602, 395, 'test-e740f9b7', 'delivery.claimed', 'meter', 'meter', NULL, '\x7b2276223a312c22706f736974696f6e223a3430302c2274797065223a2264656c69766572792e636c61696d6564222c226174223a22323032362d31322d32375431333a35313a34302e3630325a222c226163746f72223a226d65746572222c2264617461223a7b226964223a226d657465723a65353562633063612d306433622d343939632d626533342d646531643937393433366637222c226d657373616765223a3339352c22726561646572223a226d65746572222c22617474656d7074223a312c226c65617365223a2272375f54753859767279392d403339353a6d65746572222c22657870697265734174223a22323032362d31322d32375431343a30313a34302e3630325a227d7d', '\xa98c78a9'),
	(401, 1798379500602, 399, 'test-e740f9b7', 'delivery.claimed', 'meter', 'meter', NULL, '\x7b2276223a312c22706f736974696f6e223a3430312c2274797065223a2264656c69766572792e636c61696d6564222c226174223a22323032362d31322d32375431333a35313a34302e3630325a222c226163746f72223a226d65746572222c2264617461223a7b226964223a226d657465723a66363130333666362d303065342d343438362d393936312d353163613433386465363665222c226d657373616765223a3339392c22726561646572223a226d65746572222c22617474656d7074223a312c226c65617365223a2261333879464b554765735641403339393a6d65746572222c22657870697265734174223a22323032362d31322d32375431343a30313a34302e3630325a227d7d', '\xc5a81397'),
	(415, 1798379500944, NULL, 'test-e740f9b7', 'seal.recorded', 'procurer', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3431352c2274797065223a227365616c2e7265636f72646564222c226174223a22323032362d31322d32375431333a35313a34302e3934345a222c226163746f72223a2270726f6375726572222c2264617461223a7b22746f6b656e223a2265794a68624763694f694a465a45525451534973496e523563434936496e4e776157356c4c584e6c59577772616e64304969776961326c6b496a6f6954574d7852455a425231564c61433031616b5a50587a567259793157546a6444556b31745a30394654486430596a6c795a576455646c526e56534a392e65794a7063334d694f694a77636d396a64584a6c63694973496d46315a434936496e4e776157356c4c33526c633351745a5463304d475935596a63765a474e6a4d6d4e6c4d6d45745a6d4e694e793030596a67334c5749334f444d7459574d3059574e6b4d325178595467794969776961574630496a6f784e7a6b344d7a63354e5441774c434a6c654841694f6a45334f54677a4e7a6b344d444173496d317a5a334d694f6c736959305a4c51554a475545564255557046576b733461553834617a4a6d5a6a4a6a526b4535656a424662476c725548645251326c6d5743317664794a6466512e744f3967346f534c62373653624d6f5a6579644973704466556c4a545f4459432d76356d6d7a77395f473453313444594a2d5049444777786a51636a663744354650454967385f653538495732756a72384775354277227d7d', '\xc7d33ac8'),
	(78, 1798379493728, NULL, 'test-e740f9b7', 'webhook.failed', 'spine', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a37382c2274797065223a22776562686f6f6b2e6661696c6564222c226174223a22323032362d31322d32375431333a35313a33332e3732385a222c226163746f72223a227370696e65222c2264617461223a7b226e616d65223a227061676572222c226572726f72223a22485454505f353033227d7d', '\x5fc1c366'),
	(79, 1798379496825, NULL, 'test-e740f9b7', 'webhook.recovered', 'spine', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a37392c2274797065223a22776562686f6f6b2e7265636f7665726564222c226174223a22323032362d31322d32375431333a35313a33362e3832355a222c226163746f72223a227370696e65222c2264617461223a7b226e616d65223a227061676572227d7d', '\xb7372b67'),
	(80, 1798379497013, NULL, 'test-e740f9b7', 'contract.registered', 'admin', NULL, 'ask@1', '\x7b2276223a312c22706f736974696f6e223a38302c2274797065223a22636f6e74726163742e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a33372e3031335a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a2261736b222c2276657273696f6e223a312c22736368656d61223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b22636c61696d4964223a7b2274797065223a22737472696e67227d2c227269736b223a7b2274797065223a226e756d626572227d7d7d2c227265706c79223a2273636f72654031222c22636f6e646974696f6e73223a7b22616e79223a2274727565227d2c227465726d73223a7b226f776e6572223a22696e74616b65222c226c656173654d73223a3630303030302c2274696d656f75744d73223a333630303030302c22617474656d707473223a352c226261636b6f66664d73223a302c2272657175697265526561646572223a747275652c22646561646c696e654d73223a38363430303030302c22657363616c617465223a7b226167656e74223a227269676874222c227465616d223a227269736b227d7d7d7d', '\xbc94d289'),
	(81, 1798379497013, NULL, 'test-e740f9b7', 'contract.registered', 'admin', NULL, 'score@1', '\x7b2276223a312c22706f736974696f6e223a38312c2274797065223a22636f6e74726163742e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a33372e3031335a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a2273636f7265222c2276657273696f6e223a312c22736368656d61223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b22636c61696d4964223a7b2274797065223a22737472696e67227d2c227269736b223a7b2274797065223a226e756d626572227d7d7d2c227465726d73223a7b226f776e6572223a22696e74616b65222c226c656173654d73223a3630303030302c2274696d656f75744d73223a333630303030302c22617474656d707473223a352c226261636b6f66664d73223a302c2272657175697265526561646572223a747275657d7d7d', '\xe5aa9ef4'),
	(82, 1798379497013, NULL, 'test-e740f9b7', 'contract.registered', 'admin', NULL, 'job@1', '\x7b2276223a312c22706f736974696f6e223a38322c2274797065223a22636f6e74726163742e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a33372e3031335a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a226a6f62222c2276657273696f6e223a312c22736368656d61223a7b2274797065223a226f626a656374227d2c227465726d73223a7b226f776e6572223a22696e74616b65222c226c656173654d73223a3630303030302c2274696d656f75744d73223a333630303030302c22617474656d707473223a352c226261636b6f66664d73223a302c2272657175697265526561646572223a747275652c22627564676574223a7b22746f6b656e73223a31307d7d7d7d', '\xdfc342a1'),
	(83, 1798379497013, NULL, 'test-e740f9b7', 'agent.registered', 'admin', 'boss', NULL, '\x7b2276223a312c22706f736974696f6e223a38332c2274797065223a226167656e742e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a33372e3031335a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a22626f7373222c227465616d223a22696e74616b65222c2273656e6473223a5b226a6f624031225d2c227265616473223a5b5d7d7d', '\x7c9a645e'),
	(84, 1798379497013, NULL, 'test-e740f9b7', 'key.added', 'admin', 'boss', NULL, '\x7b2276223a312c22706f736974696f6e223a38342c2274797065223a226b65792e6164646564222c226174223a22323032362d31322d32375431333a35313a33372e3031335a222c226163746f72223a2261646d696e222c2264617461223a7b227072696e636970616c223a22626f7373222c226b6964223a22784d7559587a7a63586232535568356d41737a66476568435151557066304255717337494c43446667514d222c226a776b223a7b226b7479223a224f4b50222c22637276223a2245643235353139222c2278223a222d44535a4858434341517a516c7a715359574b544e6a4f66647849356e51664b6c4c694b485a5a792d706f227d7d7d', '\xe8888fc3'),
	(85, 1798379497013, NULL, 'test-e740f9b7', 'agent.registered', 'admin', 'asker', NULL, '\x7b2276223a312c22706f736974696f6e223a38352c2274797065223a226167656e742e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a33372e3031335a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a2261736b6572222c227465616d223a22696e74616b65222c2273656e6473223a5b2261736b4031225d2c227265616473223a5b7b22636f6e7472616374223a226a6f624031227d5d7d7d', '\x23753cb1'),
	(86, 1798379497013, NULL, 'test-e740f9b7', 'key.added', 'admin', 'asker', NULL, '\x7b2276223a312c22706f736974696f6e223a38362c2274797065223a226b65792e6164646564222c226174223a22323032362d31322d32375431333a35313a33372e3031335a222c226163746f72223a2261646d696e222c2264617461223a7b227072696e636970616c223a2261736b6572222c226b6964223a22437561515f63415a63444b374f74484b4e6471694b386959436c42636c6d464149526b6a764a552d6f666b222c226a776b223a7b226b7479223a224f4b50222c22637276223a2245643235353139222c2278223a2273645637506763717670573955524e674241334e336b486f33313257594e77413743462d554b6a30514c77227d7d7d', '\x21b55777'),
	(87, 1798379497013, NULL, 'test-e740f9b7', 'agent.registered', 'admin', 'left', NULL, '\x7b2276223a312c22706f736974696f6e223a38372c2274797065223a226167656e742e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a33372e3031335a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a226c656674222c227465616d223a227269736b222c2273656e6473223a5b2261736b4031225d2c227265616473223a5b7b22636f6e7472616374223a2261736b4031227d5d7d7d', '\x2e181b18'),
	(88, 1798379497013, NULL, 'test-e740f9b7', 'key.added', 'admin', 'left', NULL, '\x7b2276223a312c22706f736974696f6e223a38382c2274797065223a226b65792e6164646564222c226174223a22323032362d31322d32375431333a35313a33372e3031335a222c226163746f72223a2261646d696e222c2264617461223a7b227072696e636970616c223a226c656674222c226b6964223a22656567677a49617759503630356c656339733738587961654b782d414259484d4e6c79317a6b426e744d6f222c226a776b223a7b226b7479223a224f4b50222c22637276223a2245643235353139222c2278223a2270415447496c4634714934565f3044545938727a41444476514b662d556d4c36714650655637373857784d227d7d7d', '\xbfc0077d'),
	(89, 1798379497013, NULL, 'test-e740f9b7', 'agent.registered', 'admin', 'right', NULL, '\x7b2276223a312c22706f736974696f6e223a38392c2274797065223a226167656e742e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a33372e3031335a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a227269676874222c227465616d223a227269736b222c2273656e6473223a5b5d2c227265616473223a5b7b22636f6e7472616374223a2261736b4031227d5d7d7d', '\xf3d3dc49'),
	(90, 1798379497013, NULL, 'test-e740f9b7', 'key.added', 'admin', 'right', NULL, '\x7b2276223a312c22706f736974696f6e223a39302c2274797065223a226b65792e6164646564222c226174223a22323032362d31322d32375431333a35313a33372e3031335a222c226163746f72223a2261646d696e222c2264617461223a7b227072696e636970616c223a227269676874222c226b6964223a2250386d49674d6979647547585947694b536c36636574653949686f656b544b565564694d68364168525730222c226a776b223a7b226b7479223a224f4b50222c22637276223a2245643235353139222c2278223a225864515f4c71796678503652413068554c6f37435672364933665a5343786755624753534b4f73456f386b227d7d7d', '\x7340068c'),
	(91, 1798379497013, NULL, 'test-e740f9b7', 'operator.registered', 'admin', 'oncall', NULL, '\x7b2276223a312c22706f736974696f6e223a39312c2274797065223a226f70657261746f722e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a33372e3031335a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a226f6e63616c6c222c22726f6c6573223a5b22726573706f6e646572225d2c227465616d73223a6e756c6c7d7d', '\xcce54664'),
	(92, 1798379497013, NULL, 'test-e740f9b7', 'key.added', 'admin', 'oncall', NULL, '\x7b2276223a312c22706f736974696f6e223a39322c2274797065223a226b65792e6164646564222c226174223a22323032362d31322d32375431333a35313a33372e3031335a222c226163746f72223a2261646d696e222c2264617461223a7b227072696e636970616c223a226f6e63616c6c222c226b6964223a227a473650454d357741457767765277582d356c765a394b41763974486a686f676c476f364b6f5757436551222c226a776b223a7b226b7479223a224f4b50222c22637276223a2245643235353139222c2278223a225674612d674755347075726e66366c3456503347305f364c6a38594b724c304e4178706c6a4c327a796e49227d7d7d', '\xa71161e1'),
	(93, 1798379497013, NULL, 'test-e740f9b7', 'operator.registered', 'admin', 'outsider', NULL, '\x7b2276223a312c22706f736974696f6e223a39332c2274797065223a226f70657261746f722e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a33372e3031335a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a226f75747369646572222c22726f6c6573223a5b22726573706f6e646572225d2c227465616d73223a5b22656c73657768657265225d7d7d', '\x06e8d5cf'),
	(94, 1798379497013, NULL, 'test-e740f9b7', 'key.added', 'admin', 'outsider', NULL, '\x7b2276223a312c22706f736974696f6e223a39342c2274797065223a226b65792e6164646564222c226174223a22323032362d31322d32375431333a35313a33372e3031335a222c226163746f72223a2261646d696e222c2264617461223a7b227072696e636970616c223a226f75747369646572222c226b6964223a22685f577a765158615068387772676e6c35554e7455564739766452456675537742523147355a354e307959222c226a776b223a7b226b7479223a224f4b50222c22637276223a2245643235353139222c2278223a22484b36646e4845426751566f7934774445705438435a3035364f593448466d687842662d576178766c6d77227d7d7d', '\x19111740'),
	(233, 1798379498616, NULL, 'test-e740f9b7', 'rule.retired', 'admin', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3233332c2274797065223a2272756c652e72657469726564222c226174223a22323032362d31322d32375431333a35313a33382e3631365a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a22676f6e65222c2276657273696f6e223a337d7d', '\x979e71a6'),
	(268, 1798379498880, 266, 'test-e740f9b7', 'effect.begun', 'payer', 'payer', NULL, '\x7b2276223a312c22706f736974696f6e223a3236382c2274797065223a226566666563742e626567756e222c226174223a22323032362d31322d32375431333a35313a33382e3838305a222c226163746f72223a227061796572222c2264617461223a7b226964223a2273686f703a36356636653231312d636363322d346162332d626531642d363634333965313034353331222c226d657373616765223a3236362c22726561646572223a227061796572222c226b6579223a2234346236393961352d383764312d386538332d386662372d373435666430393763636333222c226c65617365223a22484a44395a51576967696a66403236363a7061796572222c226964656d706f74656e74223a66616c73652c22636c617373223a2272656164222c22706f6c696379223a332c22646967657374223a22736a744f39734b57776d416f4e725f705350444f374f79474a3730536c49555745556f6a2d566e73365551227d7d', '\xaabef23d'),
	(270, 1798379498899, 266, 'test-e740f9b7', 'effect.begun', 'payer', 'payer', NULL, '\x7b2276223a312c22706f736974696f6e223a3237302c2274797065223a226566666563742e626567756e222c226174223a22323032362d31322d32375431333a35313a33382e3839395a222c226163746f72223a227061796572222c2264617461223a7b226964223a2273686f703a36356636653231312d636363322d346162332d626531642d363634333965313034353331222c226d657373616765223a3236362c22726561646572223a227061796572222c226b6579223a2233396162383334662d623164622d383563352d396662302d336238663937613638376131222c226c65617365223a22484a44395a51576967696a66403236363a7061796572222c226964656d706f74656e74223a66616c73652c22636c617373223a2272656164222c22706f6c696379223a332c22646967657374223a2279667469534f3062533879505f3659725f6950352d5a495f534932447366425f416532576b674971494655227d7d', '\xf88a5e03'),
	(271, 1798379498911, 266, 'test-e740f9b7', 'effect.begun', 'payer', 'payer', NULL, '\x7b2276223a312c22706f736974696f6e223a3237312c2274797065223a226566666563742e626567756e222c226174223a22323032362d31322d32375431333a35313a33382e3931315a222c226163746f72223a227061796572222c2264617461223a7b226964223a2273686f703a36356636653231312d636363322d346162332d626531642d363634333965313034353331222c226d657373616765223a3236362c22726561646572223a227061796572222c226b6579223a2235363833343337392d616662652d386166652d393432382d623561353530636631336464222c226c65617365223a22484a44395a51576967696a66403236363a7061796572222c226964656d706f74656e74223a66616c73652c22636c617373223a2272656164222c22706f6c696379223a332c22646967657374223a22443031376679464b7572337a74745a714c5045314639346233614b6d61347246425671495351594378734d227d7d', '\x04f3cb9a'),
	(272, 1798379498925, 266, 'test-e740f9b7', 'effect.begun', 'payer', 'payer', NULL, '\x7b2276223a312c22706f736974696f6e223a3237322c2274797065223a226566666563742e626567756e222c226174223a22323032362d31322d32375431333a35313a33382e3932355a222c226163746f72223a227061796572222c2264617461223a7b226964223a2273686f703a36356636653231312d636363322d346162332d626531642d363634333965313034353331222c226d657373616765223a3236362c22726561646572223a227061796572222c226b6579223a2234373565616433322d386337382d383338612d393031322d616438396330633566643137222c226c65617365223a22484a44395a51576967696a66403236363a7061796572222c226964656d706f74656e74223a66616c73652c22636c617373223a2272656164222c22706f6c696379223a332c22646967657374223a224170325074612d3162724b737a756d5434334638757a6c72764c3370716a46576a5f42444c75486a5f746f227d7d', '\xe5205a3e'),
	(95, 1798379497200, NULL, 'test-e740f9b7', 'seal.recorded', 'boss', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a39352c2274797065223a227365616c2e7265636f72646564222c226174223a22323032362d31322d32375431333a35313a33372e3230305a222c226163746f72223a22626f7373222c2264617461223a7b22746f6b656e223a2265794a68624763694f694a465a45525451534973496e523563434936496e4e776157356c4c584e6c59577772616e64304969776961326c6b496a6f696545313157566836656d4e59596a4a54565767316255467a656d5a485a5768445556465663475977516c5678637a644a54454e455a6d645254534a392e65794a7063334d694f694a6962334e7a496977695958566b496a6f6963334270626d55766447567a6443316c4e7a51775a6a6c694e79396b59324d79593255795953316d593249334c5452694f446374596a63344d793168597a52685932517a5a4446684f4449694c434a70595851694f6a45334f54677a4e7a6b304f546373496d5634634349364d5463354f444d334f5463354e79776962584e6e637949365779497754325577616d6c425257463259564a48523056314e6b4e33627a4e4b515555356332396c4d577056556c5243536e6c564c584e325279316a496c31392e4d5a2d32694463736a595338564953622d3056576763764c465a456c713065516a696d6b417870336c536c6b52327276516d485f4872313535384c50645a2d4857424c31754435326d4a305f577153546a6f786b4377227d7d', '\x62c9caf9'),
	(96, 1798379497200, 96, 'test-e740f9b7', 'message.published', 'boss', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a39362c2274797065223a226d6573736167652e7075626c6973686564222c226174223a22323032362d31322d32375431333a35313a33372e3230305a222c226163746f72223a22626f7373222c2264617461223a7b226964223a22626f73733a38396362323965332d663537322d346538642d623864662d373737623734626534656232222c22636f6e7472616374223a226a6f624031222c22686561646572223a227b5c2269645c223a5c22626f73733a38396362323965332d663537322d346538642d623864662d3737376237346265346562325c222c5c22636f6e74726163745c223a5c226a6f6240315c222c5c226469676573745c223a5c224c5a6a44615a626173487836526f55745f5448495f7a353136655a484d53793831467532327555564850495c227d222c227365616c223a39352c226b6964223a22784d7559587a7a63586232535568356d41737a66476568435151557066304255717337494c43446667514d222c226279746573223a3135332c22706172656e7473223a5b5d2c2272756e223a39362c22686f70223a312c226b65796564223a747275652c2264656c69766572696573223a5b7b22726561646572223a2261736b6572227d5d7d7d', '\xca86e53e'),
	(97, 1798379497222, 96, 'test-e740f9b7', 'delivery.claimed', 'asker', 'asker', NULL, '\x7b2276223a312c22706f736974696f6e223a39372c2274797065223a2264656c69766572792e636c61696d6564222c226174223a22323032362d31322d32375431333a35313a33372e3232325a222c226163746f72223a2261736b6572222c2264617461223a7b226964223a22626f73733a38396362323965332d663537322d346538642d623864662d373737623734626534656232222c226d657373616765223a39362c22726561646572223a2261736b6572222c22617474656d7074223a312c226c65617365223a226c68377a50356236415a7a324039363a61736b6572222c22657870697265734174223a22323032362d31322d32375431343a30313a33372e3232325a227d7d', '\xae4031e7'),
	(102, 1798379497385, 99, 'test-e740f9b7', 'task.updated', 'left', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3130322c2274797065223a227461736b2e75706461746564222c226174223a22323032362d31322d32375431333a35313a33372e3338355a222c226163746f72223a226c656674222c2264617461223a7b226964223a2261736b65723a38383165636565332d326632642d346466392d613630342d326334333930333536663032222c226d657373616765223a39392c226b696e64223a2250524f4752455353222c22757064617465223a2237323238363665642d363236322d346336642d626437332d313932656463373830313230222c22646967657374223a223846364247382d33647138786d7738694d67526e315a51574f3850564c685661566f4a4c366d6962747373227d7d', '\xb8971e1d'),
	(103, 1798379497447, 99, 'test-e740f9b7', 'task.updated', 'left', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3130332c2274797065223a227461736b2e75706461746564222c226174223a22323032362d31322d32375431333a35313a33372e3434375a222c226163746f72223a226c656674222c2264617461223a7b226964223a2261736b65723a38383165636565332d326632642d346466392d613630342d326334333930333536663032222c226d657373616765223a39392c226b696e64223a225155455354494f4e222c22757064617465223a2232393539396335322d393937352d343764652d386630622d313530353862653630363533222c22646967657374223a22362d434d34415861766b31304774496d5a665036734844327350396c7971576f5a6b576d6f666e695f6241227d7d', '\x45b825cc'),
	(115, 1798379497537, 110, 'test-e740f9b7', 'delivery.claimed', 'right', 'right', NULL, '\x7b2276223a312c22706f736974696f6e223a3131352c2274797065223a2264656c69766572792e636c61696d6564222c226174223a22323032362d31322d32375431333a35313a33372e3533375a222c226163746f72223a227269676874222c2264617461223a7b226964223a2261736b65723a31313737643031392d313534352d343133652d386239652d306535326431313964316534222c226d657373616765223a3131302c22726561646572223a227269676874222c227461736b223a747275652c22617474656d7074223a312c226c65617365223a227865416e475939796548564e40313130222c22657870697265734174223a22323032362d31322d32375431343a30313a33372e3533375a227d7d', '\x9eff83cc'),
	(139, 1798379497772, 96, 'test-e740f9b7', 'run.paused', 'admin', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3133392c2274797065223a2272756e2e706175736564222c226174223a22323032362d31322d32375431333a35313a33372e3737325a222c226163746f72223a2261646d696e222c2264617461223a7b226964223a22626f73733a38396362323965332d663537322d346538642d623864662d373737623734626534656232222c226d657373616765223a39362c2272756e223a39362c22646967657374223a226f5363697367313575594b3039564272377a6c7a34364e754e4973456237596d78626e4a4b635653564749227d7d', '\xfaec6b67'),
	(163, 1798379498239, NULL, 'test-e740f9b7', 'seal.recorded', 'foreman', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3136332c2274797065223a227365616c2e7265636f72646564222c226174223a22323032362d31322d32375431333a35313a33382e3233395a222c226163746f72223a22666f72656d616e222c2264617461223a7b22746f6b656e223a2265794a68624763694f694a465a45525451534973496e523563434936496e4e776157356c4c584e6c59577772616e64304969776961326c6b496a6f69646c52505a6e4a4c525764695a58567652555678546c427754584248636e6c4851555a31515856444d6c464d4d30566c593059345955784f4e434a392e65794a7063334d694f694a6d62334a6c62574675496977695958566b496a6f6963334270626d55766447567a6443316c4e7a51775a6a6c694e79396b59324d79593255795953316d593249334c5452694f446374596a63344d793168597a52685932517a5a4446684f4449694c434a70595851694f6a45334f54677a4e7a6b304f546773496d5634634349364d5463354f444d334f5463354f43776962584e6e6379493657794a6154444a7154303530575564705631643555325a4e4d55737761486c7352464531576d4e6e5530353664466774575735735756466a4d44566a496c31392e754b554e7336565944787065747a5832356f3359505f37633354665a7a6a753674392d4a666631656e4a6b31534469387a764a6e58767136736b464e4776496e53306a46726b636b41504f73766c3868795472724451227d7d', '\xf9907b74'),
	(164, 1798379498239, 164, 'test-e740f9b7', 'message.published', 'foreman', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3136342c2274797065223a226d6573736167652e7075626c6973686564222c226174223a22323032362d31322d32375431333a35313a33382e3233395a222c226163746f72223a22666f72656d616e222c2264617461223a7b226964223a22666f72656d616e3a39353235393736622d363762392d346636322d626461342d346338373931303963656664222c22636f6e7472616374223a2273686966744031222c22686561646572223a227b5c2269645c223a5c22666f72656d616e3a39353235393736622d363762392d346636322d626461342d3463383739313039636566645c222c5c22636f6e74726163745c223a5c22736869667440315c222c5c22746f5c223a5c22616e6e5c222c5c226469676573745c223a5c2251547858324969646e354b5a784b4d376b52646e4d6f374270417065594465494c377a53615a65754133385c227d222c227365616c223a3136332c226b6964223a2276544f66724b45676265756f4545714e50704d704772794741467541754332514c334565634638614c4e34222c226279746573223a3135342c22706172656e7473223a5b5d2c2272756e223a3136342c22686f70223a312c22746f223a22616e6e222c2264656c69766572696573223a5b7b22726561646572223a22616e6e227d5d7d7d', '\xd610ca86'),
	(166, 1798379498267, NULL, 'test-e740f9b7', 'seal.recorded', 'foreman', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3136362c2274797065223a227365616c2e7265636f72646564222c226174223a22323032362d31322d32375431333a35313a33382e3236375a222c226163746f72223a22666f72656d616e222c2264617461223a7b22746f6b656e223a2265794a68624763694f694a465a45525451534973496e523563434936496e4e776157356c4c584e6c59577772616e64304969776961326c6b496a6f69646c52505a6e4a4c525764695a58567652555678546c427754584248636e6c4851555a31515856444d6c464d4d30566c593059345955784f4e434a392e65794a7063334d694f694a6d62334a6c62574675496977695958566b496a6f6963334270626d55766447567a6443316c4e7a51775a6a6c694e79396b59324d79593255795953316d593249334c5452694f446374596a63344d793168597a52685932517a5a4446684f4449694c434a70595851694f6a45334f54677a4e7a6b304f546773496d5634634349364d5463354f444d334f5463354f43776962584e6e6379493657794a6d636b30305a7a4e355554566961474d7456544a45576a6c43575574435a557870557a5a59575746495a6b68736247704d54576f794d7a5a6e496c31392e4b59535f596b622d4e773964654b3268795075395856586e31546b52747a336f424975494651444e546773484c475971546d38614768724b392d4e576d714b4772635154764836444f49477a30344478677939354151227d7d', '\x70edcdb7'),
	(167, 1798379498267, 167, 'test-e740f9b7', 'message.published', 'foreman', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3136372c2274797065223a226d6573736167652e7075626c6973686564222c226174223a22323032362d31322d32375431333a35313a33382e3236375a222c226163746f72223a22666f72656d616e222c2264617461223a7b226964223a22666f72656d616e3a30623433363130382d333934342d343132342d613365662d383266653463373432666235222c22636f6e7472616374223a2273686966744031222c22686561646572223a227b5c2269645c223a5c22666f72656d616e3a30623433363130382d333934342d343132342d613365662d3832666534633734326662355c222c5c22636f6e74726163745c223a5c22736869667440315c222c5c22746f5c223a5c22626f625c222c5c226469676573745c223a5c223634514d66487441644875594d6e656a513772787839514c784873676d694759316d4932625541566457515c227d222c227365616c223a3136362c226b6964223a2276544f66724b45676265756f4545714e50704d704772794741467541754332514c334565634638614c4e34222c226279746573223a3135342c22706172656e7473223a5b5d2c2272756e223a3136372c22686f70223a312c22746f223a22626f62222c2264656c69766572696573223a5b7b22726561646572223a22626f62227d5d7d7d', '\xda677b7e'),
	(168, 1798379498274, 167, 'test-e740f9b7', 'delivery.claimed', 'bob', 'bob', NULL, '\x7b2276223a312c22706f736974696f6e223a3136382c2274797065223a2264656c69766572792e636c61696d6564222c226174223a22323032362d31322d32375431333a35313a33382e3237345a222c226163746f72223a22626f62222c2264617461223a7b226964223a22666f72656d616e3a30623433363130382d333934342d343132342d613365662d383266653463373432666235222c226d657373616765223a3136372c22726561646572223a22626f62222c22617474656d7074223a312c226c65617365223a224566575371527a5856663876403136373a626f62222c22657870697265734174223a22323032362d31322d32375431343a30313a33382e3237345a227d7d', '\x72a1161f'),
	(171, 1798379498299, 167, 'test-e740f9b7', 'lock.requested', 'bob', 'bob', NULL, '\x7b2276223a312c22706f736974696f6e223a3137312c2274797065223a226c6f636b2e726571756573746564222c226174223a22323032362d31322d32375431333a35313a33382e3239395a222c226163746f72223a22626f62222c2264617461223a7b226964223a22666f72656d616e3a30623433363130382d333934342d343132342d613365662d383266653463373432666235222c226d657373616765223a3136372c22726561646572223a22626f62222c22636f756e74223a322c22646967657374223a2262383735654639325877564f353335756b66665746584e766f7137366467476d7343686952324836334a49227d7d', '\x7d280f45'),
	(172, 1798379498316, 167, 'test-e740f9b7', 'lock.released', 'bob', 'bob', NULL, '\x7b2276223a312c22706f736974696f6e223a3137322c2274797065223a226c6f636b2e72656c6561736564222c226174223a22323032362d31322d32375431333a35313a33382e3331365a222c226163746f72223a22626f62222c2264617461223a7b226964223a22666f72656d616e3a30623433363130382d333934342d343132342d613365662d383266653463373432666235222c226d657373616765223a3136372c22726561646572223a22626f62222c226c6f636b73223a5b7b2272657175657374223a3137312c226974656d223a307d2c7b2272657175657374223a3137312c226974656d223a317d5d7d7d', '\x4a730682'),
	(176, 1798379498347, 167, 'test-e740f9b7', 'delivery.acked', 'bob', 'bob', NULL, '\x7b2276223a312c22706f736974696f6e223a3137362c2274797065223a2264656c69766572792e61636b6564222c226174223a22323032362d31322d32375431333a35313a33382e3334375a222c226163746f72223a22626f62222c2264617461223a7b226964223a22666f72656d616e3a30623433363130382d333934342d343132342d613365662d383266653463373432666235222c226d657373616765223a3136372c22726561646572223a22626f62222c226f757470757473223a5b5d7d7d', '\x6b596975'),
	(177, 1798379498347, 167, 'test-e740f9b7', 'lock.released', 'bob', 'bob', NULL, '\x7b2276223a312c22706f736974696f6e223a3137372c2274797065223a226c6f636b2e72656c6561736564222c226174223a22323032362d31322d32375431333a35313a33382e3334375a222c226163746f72223a22626f62222c2264617461223a7b226964223a22666f72656d616e3a30623433363130382d333934342d343132342d613365662d383266653463373432666235222c226d657373616765223a3136372c22726561646572223a22626f62222c226c6f636b73223a5b7b2272657175657374223a3137342c226974656d223a307d5d7d7d', '\xb890eabf'),
	(178, 1798379498357, NULL, 'test-e740f9b7', 'seal.recorded', 'foreman', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3137382c2274797065223a227365616c2e7265636f72646564222c226174223a22323032362d31322d32375431333a35313a33382e3335375a222c226163746f72223a22666f72656d616e222c2264617461223a7b22746f6b656e223a2265794a68624763694f694a465a45525451534973496e523563434936496e4e776157356c4c584e6c59577772616e64304969776961326c6b496a6f69646c52505a6e4a4c525764695a58567652555678546c427754584248636e6c4851555a31515856444d6c464d4d30566c593059345955784f4e434a392e65794a7063334d694f694a6d62334a6c62574675496977695958566b496a6f6963334270626d55766447567a6443316c4e7a51775a6a6c694e79396b59324d79593255795953316d593249334c5452694f446374596a63344d793168597a52685932517a5a4446684f4449694c434a70595851694f6a45334f54677a4e7a6b304f546773496d5634634349364d5463354f444d334f5463354f43776962584e6e6379493657794a6d56554658556e6c74656d5a3555564e4e646d39704d457476633349776457684d4e30526661464a74625778725354566e646e6c61646d644e496c31392e314c79756a42705858507858354d6559516d366d7768764d686c30334c6c74426f335075564d7030703443452d6830535154646a396542436d4a4f6b49342d6c456c3937377268593131655663657336384a78694351227d7d', '\x4f624726'),
	(116, 1798379497550, 110, 'test-e740f9b7', 'delivery.failed', 'right', 'right', NULL, '\x7b2276223a312c22706f736974696f6e223a3131362c2274797065223a2264656c69766572792e6661696c6564222c226174223a22323032362d31322d32375431333a35313a33372e3535305a222c226163746f72223a227269676874222c2264617461223a7b226964223a2261736b65723a31313737643031392d313534352d343133652d386239652d306535326431313964316534222c226d657373616765223a3131302c22726561646572223a227269676874222c227461736b223a747275652c22617474656d7074223a312c226361757365223a224445434c494e4544222c2272657472794174223a6e756c6c2c22646967657374223a2274504e364c71596a5a4f7a7357336f527a4d4167703847775a64794a7477357362612d6d6e66654f37366b227d7d', '\xb0f609ee'),
	(117, 1798379497550, 110, 'test-e740f9b7', 'delivery.escalated', 'right', 'right', NULL, '\x7b2276223a312c22706f736974696f6e223a3131372c2274797065223a2264656c69766572792e657363616c61746564222c226174223a22323032362d31322d32375431333a35313a33372e3535305a222c226163746f72223a227269676874222c2264617461223a7b226964223a2261736b65723a31313737643031392d313534352d343133652d386239652d306535326431313964316534222c226d657373616765223a3131302c22726561646572223a227269676874222c227461736b223a747275652c227465616d223a227269736b227d7d', '\xa25a1a45'),
	(119, 1798379497579, 110, 'test-e740f9b7', 'message.cancelled', 'admin', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3131392c2274797065223a226d6573736167652e63616e63656c6c6564222c226174223a22323032362d31322d32375431333a35313a33372e3537395a222c226163746f72223a2261646d696e222c2264617461223a7b226964223a2261736b65723a31313737643031392d313534352d343133652d386239652d306535326431313964316534222c226d657373616765223a3131302c2272756e223a39362c22646967657374223a2231673654767332357845686242526e6d702d304167346e564569385f63514f31514b3158546d6a2d74654d227d7d', '\xd9195332'),
	(120, 1798379497579, 110, 'test-e740f9b7', 'delivery.cancelled', 'admin', 'left', NULL, '\x7b2276223a312c22706f736974696f6e223a3132302c2274797065223a2264656c69766572792e63616e63656c6c6564222c226174223a22323032362d31322d32375431333a35313a33372e3537395a222c226163746f72223a2261646d696e222c2264617461223a7b226964223a2261736b65723a31313737643031392d313534352d343133652d386239652d306535326431313964316534222c226d657373616765223a3131302c22726561646572223a226c656674222c227461736b223a747275652c226361757365223a3131397d7d', '\x568e3633'),
	(121, 1798379497579, 110, 'test-e740f9b7', 'task.ended', 'admin', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3132312c2274797065223a227461736b2e656e646564222c226174223a22323032362d31322d32375431333a35313a33372e3537395a222c226163746f72223a2261646d696e222c2264617461223a7b226964223a2261736b65723a31313737643031392d313534352d343133652d386239652d306535326431313964316534222c226d657373616765223a3131302c227374617465223a2243414e43454c4c4544222c22726561736f6e223a3131397d7d', '\x887e7968'),
	(243, 1798379498673, 235, 'test-e740f9b7', 'delivery.claimed', 'deputy', 'deputy', NULL, '\x7b2276223a312c22706f736974696f6e223a3234332c2274797065223a2264656c69766572792e636c61696d6564222c226174223a22323032362d31322d32375431333a35313a33382e3637335a222c226163746f72223a22646570757479222c2264617461223a7b226964223a227072696e636970616c3a31316563303063392d363562382d346331332d393961342d363065386365626661653139222c226d657373616765223a3233352c22726561646572223a22646570757479222c227461736b223a747275652c22617474656d7074223a312c226c65617365223a22584e65334d6138475a44616940323335222c22657870697265734174223a22323032362d31322d32375431343a30313a33382e3637335a227d7d', '\x90c5979f'),
	(330, 1798379499781, NULL, 'test-e740f9b7', 'standing.spread', 'spine', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3333302c2274797065223a227374616e64696e672e737072656164222c226174223a22323032362d31322d32375431333a35313a33392e3738315a222c226163746f72223a227370696e65222c2264617461223a7b226368616e6765223a3332357d7d', '\xbd0047a9'),
	(349, 1798379500113, NULL, 'test-e740f9b7', 'contract.registered', 'admin', NULL, 'exam@1', '\x7b2276223a312c22706f736974696f6e223a3334392c2274797065223a22636f6e74726163742e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a34302e3131335a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a226578616d222c2276657273696f6e223a312c22736368656d61223a7b2274797065223a226f626a656374227d2c227265706c79223a227363726970744031222c227465726d73223a7b226f776e6572223a22696e74616b65222c226c656173654d73223a3630303030302c2274696d656f75744d73223a333630303030302c22617474656d707473223a352c226261636b6f66664d73223a302c2272657175697265526561646572223a747275652c227265717569726556657264696374223a747275652c22646561646c696e654d73223a38363430303030307d7d7d', '\x74ddea34'),
	(350, 1798379500113, NULL, 'test-e740f9b7', 'contract.registered', 'admin', NULL, 'script@1', '\x7b2276223a312c22706f736974696f6e223a3335302c2274797065223a22636f6e74726163742e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a34302e3131335a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a22736372697074222c2276657273696f6e223a312c22736368656d61223a7b2274797065223a226f626a656374227d2c227465726d73223a7b226f776e6572223a22696e74616b65222c226c656173654d73223a3630303030302c2274696d656f75744d73223a333630303030302c22617474656d707473223a352c226261636b6f66664d73223a302c2272657175697265526561646572223a747275657d7d7d', '\x5bf11b91'),
	(351, 1798379500113, NULL, 'test-e740f9b7', 'agent.registered', 'admin', 'setter', NULL, '\x7b2276223a312c22706f736974696f6e223a3335312c2274797065223a226167656e742e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a34302e3131335a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a22736574746572222c227465616d223a22696e74616b65222c2273656e6473223a5b226578616d4031225d2c227265616473223a5b5d7d7d', '\x6a0a7e77'),
	(352, 1798379500113, NULL, 'test-e740f9b7', 'key.added', 'admin', 'setter', NULL, '\x7b2276223a312c22706f736974696f6e223a3335322c2274797065223a226b65792e6164646564222c226174223a22323032362d31322d32375431333a35313a34302e3131335a222c226163746f72223a2261646d696e222c2264617461223a7b227072696e636970616c223a22736574746572222c226b6964223a222d5f656d574a7a50735a5647586452444530474c477268647158455f6f355f4f77753338434f7746555845222c226a776b223a7b226b7479223a224f4b50222c22637276223a2245643235353139222c2278223a2278527a5f354b344a4669752d4c4c5067324d46663865735a365541643741656c3169327551664f5150596f227d7d7d', '\x37324065'),
	(353, 1798379500113, NULL, 'test-e740f9b7', 'agent.registered', 'admin', 'sitter', NULL, '\x7b2276223a312c22706f736974696f6e223a3335332c2274797065223a226167656e742e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a34302e3131335a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a22736974746572222c227465616d223a22696e74616b65222c2273656e6473223a5b5d2c227265616473223a5b7b22636f6e7472616374223a226578616d4031227d5d7d7d', '\x7bd845ec'),
	(354, 1798379500113, NULL, 'test-e740f9b7', 'key.added', 'admin', 'sitter', NULL, '\x7b2276223a312c22706f736974696f6e223a3335342c2274797065223a226b65792e6164646564222c226174223a22323032362d31322d32375431333a35313a34302e3131335a222c226163746f72223a2261646d696e222c2264617461223a7b227072696e636970616c223a22736974746572222c226b6964223a2258397562483662426d7948724a6c3534494b66612d766a79445043574a72716766634b7179616958784a45222c226a776b223a7b226b7479223a224f4b50222c22637276223a2245643235353139222c2278223a226865385a5737444b64334b496c7637626242313169435f38466e775237536f426d6566416978364a59716f227d7d7d', '\xf2682eb3'),
	(363, 1798379500235, 360, 'test-e740f9b7', 'verdict.recorded', 'admin', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3336332c2274797065223a22766572646963742e7265636f72646564222c226174223a22323032362d31322d32375431333a35313a34302e3233355a222c226163746f72223a2261646d696e222c2264617461223a7b226964223a227369747465723a34326438643930312d623361352d346235312d396139382d663631383862306331666636222c226d657373616765223a3336302c22636f6e7472616374223a226578616d4031222c226f7574636f6d65223a2250415353222c22646967657374223a22453166634a43786d53366562395339644e456d476973413734396570676f30452d67466b424b466c4a6234227d7d', '\x939cd587'),
	(364, 1798379500235, 360, 'test-e740f9b7', 'hold.lifted', 'admin', 'setter', NULL, '\x7b2276223a312c22706f736974696f6e223a3336342c2274797065223a22686f6c642e6c6966746564222c226174223a22323032362d31322d32375431333a35313a34302e3233355a222c226163746f72223a2261646d696e222c2264617461223a7b226964223a227369747465723a34326438643930312d623361352d346235312d396139382d663631383862306331666636222c226d657373616765223a3336302c22726561646572223a22736574746572222c22686f6c64223a2276657264696374227d7d', '\x64212d69'),
	(365, 1798379500235, 360, 'test-e740f9b7', 'delivery.acked', 'admin', 'setter', NULL, '\x7b2276223a312c22706f736974696f6e223a3336352c2274797065223a2264656c69766572792e61636b6564222c226174223a22323032362d31322d32375431333a35313a34302e3233355a222c226163746f72223a2261646d696e222c2264617461223a7b226964223a227369747465723a34326438643930312d623361352d346235312d396139382d663631383862306331666636222c226d657373616765223a3336302c22726561646572223a22736574746572222c226f757470757473223a5b5d7d7d', '\x2094f325'),
	(366, 1798379500235, 356, 'test-e740f9b7', 'task.ended', 'admin', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3336362c2274797065223a227461736b2e656e646564222c226174223a22323032362d31322d32375431333a35313a34302e3233355a222c226163746f72223a2261646d696e222c2264617461223a7b226964223a227365747465723a38383030663335352d366630302d343231612d626566632d336163323635373663393938222c226d657373616765223a3335362c227374617465223a22434f4d504c45544544222c227265706c79223a3336307d7d', '\x3b816e1f'),
	(367, 1798379500259, NULL, 'test-e740f9b7', 'seal.recorded', 'setter', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3336372c2274797065223a227365616c2e7265636f72646564222c226174223a22323032362d31322d32375431333a35313a34302e3235395a222c226163746f72223a22736574746572222c2264617461223a7b22746f6b656e223a2265794a68624763694f694a465a45525451534973496e523563434936496e4e776157356c4c584e6c59577772616e64304969776961326c6b496a6f694c56396c6256644b656c427a576c5a48574752535245557752307848636d686b63566846583238315830393364544d3451303933526c565952534a392e65794a7063334d694f694a7a5a5852305a5849694c434a68645751694f694a7a63476c755a5339305a584e304c5755334e44426d4f5749334c32526a597a4a6a5a544a684c575a6a596a63744e4749344e7931694e7a677a4c57466a4e47466a5a444e6b4d5745344d694973496d6c68644349364d5463354f444d334f5455774d4377695a586877496a6f784e7a6b344d7a63354f4441774c434a746332647a496a7062496d685159544a505444463353466477535770364e3268716430685062324933626b5a7051564e5961474a4e546a4a5653485a705a6a4276544451695858302e596b48654646624166465a3353574b4c496454664376625469735f533858736b727a384e653857523631647274456e64396d627735717136476468474779474f65414f74714b574569586242326b776458634d354451227d7d', '\xee1d3b76'),
	(368, 1798379500259, 368, 'test-e740f9b7', 'message.published', 'setter', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3336382c2274797065223a226d6573736167652e7075626c6973686564222c226174223a22323032362d31322d32375431333a35313a34302e3235395a222c226163746f72223a22736574746572222c2264617461223a7b226964223a227365747465723a31393133366436392d613537302d343464392d623932632d366135626464623132356135222c22636f6e7472616374223a226578616d4031222c22686561646572223a227b5c2269645c223a5c227365747465723a31393133366436392d613537302d343464392d623932632d3661356264646231323561355c222c5c22636f6e74726163745c223a5c226578616d40315c222c5c226469676573745c223a5c226a52764e755671355f37556d306d4b72656764313946576e356a4a3475414f4c58436e735f4d64583255675c227d222c227365616c223a3336372c226b6964223a222d5f656d574a7a50735a5647586452444530474c477268647158455f6f355f4f77753338434f7746555845222c226279746573223a3134312c22706172656e7473223a5b5d2c2272756e223a3336382c22686f70223a312c227461736b223a747275652c22646561646c696e65223a22323032362d31322d32385431333a35313a34302e3235395a222c22706f6c696379223a332c2264656c69766572696573223a5b7b22726561646572223a6e756c6c7d5d7d7d', '\x42395323'),
	(369, 1798379500259, 368, 'test-e740f9b7', 'task.opened', 'setter', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3336392c2274797065223a227461736b2e6f70656e6564222c226174223a22323032362d31322d32375431333a35313a34302e3235395a222c226163746f72223a22736574746572222c2264617461223a7b226964223a227365747465723a31393133366436392d613537302d343464392d623932632d366135626464623132356135222c226d657373616765223a3336382c22646561646c696e65223a22323032362d31322d32385431333a35313a34302e3235395a227d7d', '\x79586903'),
	(370, 1798379500271, 368, 'test-e740f9b7', 'delivery.claimed', 'sitter', 'sitter', NULL, '\x7b2276223a312c22706f736974696f6e223a3337302c2274797065223a2264656c69766572792e636c61696d6564222c226174223a22323032362d31322d32375431333a35313a34302e3237315a222c226163746f72223a22736974746572222c2264617461223a7b226964223a227365747465723a31393133366436392d613537302d343464392d623932632d366135626464623132356135222c226d657373616765223a3336382c22726561646572223a22736974746572222c227461736b223a747275652c22617474656d7074223a312c226c65617365223a223455586a7574376a4536557540333638222c22657870697265734174223a22323032362d31322d32375431343a30313a34302e3237315a227d7d', '\xa61a685d'),
	(407, 1798379500761, NULL, 'test-e740f9b7', 'contract.registered', 'admin', NULL, 'supply@1', '\x7b2276223a312c22706f736974696f6e223a3430372c2274797065223a22636f6e74726163742e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a34302e3736315a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a22737570706c79222c2276657273696f6e223a312c22736368656d61223a7b2274797065223a226f626a656374227d2c227465726d73223a7b226f776e6572223a22696e74616b65222c226c656173654d73223a3630303030302c2274696d656f75744d73223a333630303030302c22617474656d707473223a352c226261636b6f66664d73223a302c2272657175697265526561646572223a747275657d7d7d', '\x6eff7848'),
	(157, 1798379498119, NULL, 'test-e740f9b7', 'agent.registered', 'admin', 'di', NULL, '\x7b2276223a312c22706f736974696f6e223a3135372c2274797065223a226167656e742e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a33382e3131395a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a226469222c227465616d223a22696e74616b65222c2273656e6473223a5b226c6966744031222c22656e7472794031222c22706f7374696e674031225d2c227265616473223a5b7b22636f6e7472616374223a2273686966744031227d2c7b22636f6e7472616374223a226c6966744031227d2c7b22636f6e7472616374223a22656e7472794031227d2c7b22636f6e7472616374223a22706f7374696e674031227d5d7d7d', '\x3b200481'),
	(158, 1798379498119, NULL, 'test-e740f9b7', 'key.added', 'admin', 'di', NULL, '\x7b2276223a312c22706f736974696f6e223a3135382c2274797065223a226b65792e6164646564222c226174223a22323032362d31322d32375431333a35313a33382e3131395a222c226163746f72223a2261646d696e222c2264617461223a7b227072696e636970616c223a226469222c226b6964223a223170746250367a784a5a65734f496f6f5a46734b4f77434c504f596361505a4a746f47564a45384c524a55222c226a776b223a7b226b7479223a224f4b50222c22637276223a2245643235353139222c2278223a227a675177717a54584562326e5350346d2d59395752327545353257792d37674d51346e35635a3173396938227d7d7d', '\xf26ebdf6'),
	(159, 1798379498119, NULL, 'test-e740f9b7', 'agent.registered', 'admin', 'ed', NULL, '\x7b2276223a312c22706f736974696f6e223a3135392c2274797065223a226167656e742e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a33382e3131395a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a226564222c227465616d223a226e69676874222c2273656e6473223a5b226c6966744031222c22656e7472794031222c22706f7374696e674031225d2c227265616473223a5b7b22636f6e7472616374223a2273686966744031227d2c7b22636f6e7472616374223a226c6966744031227d2c7b22636f6e7472616374223a22656e7472794031227d2c7b22636f6e7472616374223a22706f7374696e674031227d5d7d7d', '\xe0b696e1'),
	(160, 1798379498119, NULL, 'test-e740f9b7', 'key.added', 'admin', 'ed', NULL, '\x7b2276223a312c22706f736974696f6e223a3136302c2274797065223a226b65792e6164646564222c226174223a22323032362d31322d32375431333a35313a33382e3131395a222c226163746f72223a2261646d696e222c2264617461223a7b227072696e636970616c223a226564222c226b6964223a225171634b7342326c325f6b385748324b70516c45735254767079693668465950666d6a433530416b745659222c226a776b223a7b226b7479223a224f4b50222c22637276223a2245643235353139222c2278223a22634a4a704b4279767a6752336173465a6963366974676761524545344a5f564d2d65326736494e36515145227d7d7d', '\x13b1e418'),
	(161, 1798379498119, NULL, 'test-e740f9b7', 'operator.registered', 'admin', 'nights', NULL, '\x7b2276223a312c22706f736974696f6e223a3136312c2274797065223a226f70657261746f722e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a33382e3131395a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a226e6967687473222c22726f6c6573223a5b22726573706f6e646572225d2c227465616d73223a5b226e69676874225d7d7d', '\x2d678a1f'),
	(162, 1798379498119, NULL, 'test-e740f9b7', 'key.added', 'admin', 'nights', NULL, '\x7b2276223a312c22706f736974696f6e223a3136322c2274797065223a226b65792e6164646564222c226174223a22323032362d31322d32375431333a35313a33382e3131395a222c226163746f72223a2261646d696e222c2264617461223a7b227072696e636970616c223a226e6967687473222c226b6964223a224f3369525778344c6c6f7761466b5f333055596a7030377a43797436493352597868336a5a493947686267222c226a776b223a7b226b7479223a224f4b50222c22637276223a2245643235353139222c2278223a2270546f6f6c35545a735538334c4d4c4341754f6c2d69453834785170306c65756e66386c54477035396851227d7d7d', '\xbe406390'),
	(234, 1798379498640, NULL, 'test-e740f9b7', 'seal.recorded', 'principal', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3233342c2274797065223a227365616c2e7265636f72646564222c226174223a22323032362d31322d32375431333a35313a33382e3634305a222c226163746f72223a227072696e636970616c222c2264617461223a7b22746f6b656e223a2265794a68624763694f694a465a45525451534973496e523563434936496e4e776157356c4c584e6c59577772616e64304969776961326c6b496a6f696245526e55446c4f4d6a4652536d313164567046527a4e705a3355346545746d5a6c5a36536a4a725447784362456453556b68784e32644951534a392e65794a7063334d694f694a77636d6c7559326c77595777694c434a68645751694f694a7a63476c755a5339305a584e304c5755334e44426d4f5749334c32526a597a4a6a5a544a684c575a6a596a63744e4749344e7931694e7a677a4c57466a4e47466a5a444e6b4d5745344d694973496d6c68644349364d5463354f444d334f5451354f4377695a586877496a6f784e7a6b344d7a63354e7a6b344c434a746332647a496a7062496a56695a6d6831576c6451576b6778546b6c61646b303355544a79546c566f5269316165453971646e49784e464e515348427a5a6c5a58646d4d695858302e454d48797777644244494b69305f415151473857426f4c39306777794f774b4d3239644c7133556a72356f7448554b66363645554845387934666c587a336c67344a4b545256424447716a69506d5f2d344f654a4267227d7d', '\x35897c72'),
	(235, 1798379498640, 235, 'test-e740f9b7', 'message.published', 'principal', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3233352c2274797065223a226d6573736167652e7075626c6973686564222c226174223a22323032362d31322d32375431333a35313a33382e3634305a222c226163746f72223a227072696e636970616c222c2264617461223a7b226964223a227072696e636970616c3a31316563303063392d363562382d346331332d393961342d363065386365626661653139222c22636f6e7472616374223a226f726465724031222c22686561646572223a227b5c2269645c223a5c227072696e636970616c3a31316563303063392d363562382d346331332d393961342d3630653863656266616531395c222c5c22636f6e74726163745c223a5c226f7264657240315c222c5c226170706c6965735c223a7b5c2272756c65735c223a5c22375c227d2c5c226469676573745c223a5c224535656c67383367477043697171464a616878504257305769745838507333577164625f457962514c756f5c227d222c227365616c223a3233342c226b6964223a226c446750394e3231514a6d75755a45473369677538784b6666567a4a326b4c6c426c475252487137674841222c226279746573223a3234392c22706172656e7473223a5b5d2c2272756e223a3233352c22686f70223a312c227461736b223a747275652c22646561646c696e65223a22323032362d31322d32385431333a35313a33382e3634305a222c226772616e74223a3233352c22706f6c696379223a332c2264656c69766572696573223a5b7b22726561646572223a6e756c6c2c22686f6c6473223a5b22617070726f76616c225d7d5d7d7d', '\x1f94f073'),
	(236, 1798379498640, 235, 'test-e740f9b7', 'grant.issued', 'principal', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3233362c2274797065223a226772616e742e697373756564222c226174223a22323032362d31322d32375431333a35313a33382e3634305a222c226163746f72223a227072696e636970616c222c2264617461223a7b226964223a227072696e636970616c3a31316563303063392d363562382d346331332d393961342d363065386365626661653139222c226d657373616765223a3233352c22756e74696c223a22323032362d31322d32375431343a35313a33382e3632335a222c22646967657374223a224d6243775f675050794d483235536948393473776c4556706e425f4f484f303768614f4d42696263413941227d7d', '\x4bf0c90b'),
	(237, 1798379498640, 235, 'test-e740f9b7', 'approval.requested', 'principal', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3233372c2274797065223a22617070726f76616c2e726571756573746564222c226174223a22323032362d31322d32375431333a35313a33382e3634305a222c226163746f72223a227072696e636970616c222c2264617461223a7b22617070726f76616c223a227072696e636970616c3a31316563303063392d363562382d346331332d393961342d363065386365626661653139222c226d657373616765223a3233352c2268617368223a2235626668755a57505a48314e495a764d375132724e5568462d5a784f6a7672313453504870736656577663222c22636f6e7472616374223a226f726465724031222c226772616e74223a3233352c22706f6c696379223a332c22726571756972656d656e7473223a5b7b2272756c65223a227370696e652e636c617373222c227465616d223a22696e74616b65222c22617070726f76657273223a317d5d2c22657870697265734174223a22323032362d31322d32385431333a35313a33382e3634305a227d7d', '\xa274137b'),
	(238, 1798379498640, 235, 'test-e740f9b7', 'version.pinned', 'principal', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3233382c2274797065223a2276657273696f6e2e70696e6e6564222c226174223a22323032362d31322d32375431333a35313a33382e3634305a222c226163746f72223a227072696e636970616c222c2264617461223a7b226964223a227072696e636970616c3a31316563303063392d363562382d346331332d393961342d363065386365626661653139222c226d657373616765223a3233352c2272756e223a3233352c226e616d65223a2272756c6573222c2276657273696f6e223a2237227d7d', '\xdf7a5e38'),
	(239, 1798379498640, 235, 'test-e740f9b7', 'task.opened', 'principal', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3233392c2274797065223a227461736b2e6f70656e6564222c226174223a22323032362d31322d32375431333a35313a33382e3634305a222c226163746f72223a227072696e636970616c222c2264617461223a7b226964223a227072696e636970616c3a31316563303063392d363562382d346331332d393961342d363065386365626661653139222c226d657373616765223a3233352c22646561646c696e65223a22323032362d31322d32385431333a35313a33382e3634305a227d7d', '\x51b08b25'),
	(240, 1798379498654, 235, 'test-e740f9b7', 'approval.answered', 'admin', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3234302c2274797065223a22617070726f76616c2e616e737765726564222c226174223a22323032362d31322d32375431333a35313a33382e3635345a222c226163746f72223a2261646d696e222c2264617461223a7b22617070726f76616c223a227072696e636970616c3a31316563303063392d363562382d346331332d393961342d363065386365626661653139222c226d657373616765223a3233352c2268617368223a2235626668755a57505a48314e495a764d375132724e5568462d5a784f6a7672313453504870736656577663222c22617070726f766564223a747275652c2272756c6573223a5b227370696e652e636c617373225d2c22646967657374223a22714f6b765a534e506d6f6d7a5f395767336c445638555157453263784c73713079636a4773345a41417877227d7d', '\x2fb06b4f'),
	(241, 1798379498654, 235, 'test-e740f9b7', 'approval.closed', 'admin', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3234312c2274797065223a22617070726f76616c2e636c6f736564222c226174223a22323032362d31322d32375431333a35313a33382e3635345a222c226163746f72223a2261646d696e222c2264617461223a7b22617070726f76616c223a227072696e636970616c3a31316563303063392d363562382d346331332d393961342d363065386365626661653139222c226d657373616765223a3233352c2268617368223a2235626668755a57505a48314e495a764d375132724e5568462d5a784f6a7672313453504870736656577663222c227374617465223a22415050524f564544227d7d', '\x6b4835c8'),
	(242, 1798379498654, 235, 'test-e740f9b7', 'hold.lifted', 'admin', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3234322c2274797065223a22686f6c642e6c6966746564222c226174223a22323032362d31322d32375431333a35313a33382e3635345a222c226163746f72223a2261646d696e222c2264617461223a7b226964223a227072696e636970616c3a31316563303063392d363562382d346331332d393961342d363065386365626661653139222c226d657373616765223a3233352c22726561646572223a6e756c6c2c227461736b223a747275652c22686f6c64223a22617070726f76616c227d7d', '\x6a520cc6'),
	(252, 1798379498760, 247, 'test-e740f9b7', 'approval.answered', 'admin', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3235322c2274797065223a22617070726f76616c2e616e737765726564222c226174223a22323032362d31322d32375431333a35313a33382e3736305a222c226163746f72223a2261646d696e222c2264617461223a7b22617070726f76616c223a226465707574793a33366661346439302d616537652d343635372d383636322d323965356230346537393962222c226d657373616765223a3234372c2268617368223a226e3276563058454b4c53443771666a6744315f65505546554c6e574f4d5950524b3661483031373862686f222c22617070726f766564223a747275652c2272756c6573223a5b227370696e652e636c617373222c227370696e652e756e74727573746564225d2c22646967657374223a22693354353846576432597a3356636351336d34746f5f6a3372775464716f54324c45775a3434476e4f6d63227d7d', '\x729c5986'),
	(253, 1798379498760, 247, 'test-e740f9b7', 'approval.closed', 'admin', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3235332c2274797065223a22617070726f76616c2e636c6f736564222c226174223a22323032362d31322d32375431333a35313a33382e3736305a222c226163746f72223a2261646d696e222c2264617461223a7b22617070726f76616c223a226465707574793a33366661346439302d616537652d343635372d383636322d323965356230346537393962222c226d657373616765223a3234372c2268617368223a226e3276563058454b4c53443771666a6744315f65505546554c6e574f4d5950524b3661483031373862686f222c227374617465223a22415050524f564544227d7d', '\x2185a12a'),
	(254, 1798379498760, 247, 'test-e740f9b7', 'hold.lifted', 'admin', 'principal', NULL, '\x7b2276223a312c22706f736974696f6e223a3235342c2274797065223a22686f6c642e6c6966746564222c226174223a22323032362d31322d32375431333a35313a33382e3736305a222c226163746f72223a2261646d696e222c2264617461223a7b226964223a226465707574793a33366661346439302d616537652d343635372d383636322d323965356230346537393962222c226d657373616765223a3234372c22726561646572223a227072696e636970616c222c22686f6c64223a22617070726f76616c227d7d', '\x68311c84'),
	(255, 1798379498760, 247, 'test-e740f9b7', 'delivery.acked', 'admin', 'principal', NULL, '\x7b2276223a312c22706f736974696f6e223a3235352c2274797065223a2264656c69766572792e61636b6564222c226174223a22323032362d31322d32375431333a35313a33382e3736305a222c226163746f72223a2261646d696e222c2264617461223a7b226964223a226465707574793a33366661346439302d616537652d343635372d383636322d323965356230346537393962222c226d657373616765223a3234372c22726561646572223a227072696e636970616c222c226f757470757473223a5b5d7d7d', '\xc82e5831'),
	(256, 1798379498760, 235, 'test-e740f9b7', 'task.ended', 'admin', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3235362c2274797065223a227461736b2e656e646564222c226174223a22323032362d31322d32375431333a35313a33382e3736305a222c226163746f72223a2261646d696e222c2264617461223a7b226964223a227072696e636970616c3a31316563303063392d363562382d346331332d393961342d363065386365626661653139222c226d657373616765223a3233352c227374617465223a22434f4d504c45544544222c227265706c79223a3234372c226d61726b73223a5b22756e74727573746564225d7d7d', '\x19851277'),
	(179, 1798379498357, 179, 'test-e740f9b7', 'message.published', 'foreman', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3137392c2274797065223a226d6573736167652e7075626c6973686564222c226174223a22323032362d31322d32375431333a35313a33382e3335375a222c226163746f72223a22666f72656d616e222c2264617461223a7b226964223a22666f72656d616e3a36646630373461642d653666392d343366662d616164622d386665366231386330636233222c22636f6e7472616374223a22656e7472794031222c22686561646572223a227b5c2269645c223a5c22666f72656d616e3a36646630373461642d653666392d343366662d616164622d3866653662313863306362335c222c5c22636f6e74726163745c223a5c22656e74727940315c222c5c22746f5c223a5c2263795c222c5c227072696f726974795c223a302c5c226469676573745c223a5c2254725f6d5371535569615848527a5037712d315666527650644f635250736b763338466f4a4867746b58455c227d222c227365616c223a3137382c226b6964223a2276544f66724b45676265756f4545714e50704d704772794741467541754332514c334565634638614c4e34222c226279746573223a3138312c22706172656e7473223a5b5d2c2272756e223a3137392c22686f70223a312c22746f223a226379222c226b65796564223a747275652c2264656c69766572696573223a5b7b22726561646572223a226379227d5d7d7d', '\x96b20bf8'),
	(180, 1798379498357, 179, 'test-e740f9b7', 'line.joined', 'foreman', 'cy', NULL, '\x7b2276223a312c22706f736974696f6e223a3138302c2274797065223a226c696e652e6a6f696e6564222c226174223a22323032362d31322d32375431333a35313a33382e3335375a222c226163746f72223a22666f72656d616e222c2264617461223a7b226964223a22666f72656d616e3a36646630373461642d653666392d343366662d616164622d386665366231386330636233222c226d657373616765223a3137392c22726561646572223a226379222c226c696e65223a3138307d7d', '\x12e4fd66'),
	(181, 1798379498366, NULL, 'test-e740f9b7', 'seal.recorded', 'foreman', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3138312c2274797065223a227365616c2e7265636f72646564222c226174223a22323032362d31322d32375431333a35313a33382e3336365a222c226163746f72223a22666f72656d616e222c2264617461223a7b22746f6b656e223a2265794a68624763694f694a465a45525451534973496e523563434936496e4e776157356c4c584e6c59577772616e64304969776961326c6b496a6f69646c52505a6e4a4c525764695a58567652555678546c427754584248636e6c4851555a31515856444d6c464d4d30566c593059345955784f4e434a392e65794a7063334d694f694a6d62334a6c62574675496977695958566b496a6f6963334270626d55766447567a6443316c4e7a51775a6a6c694e79396b59324d79593255795953316d593249334c5452694f446374596a63344d793168597a52685932517a5a4446684f4449694c434a70595851694f6a45334f54677a4e7a6b304f546773496d5634634349364d5463354f444d334f5463354f43776962584e6e6379493657794a504d46564c4e4456795457783465454a7657475a4364544e4c6555704655305259596d73335555317655307046535578785648566e53305577496c31392e7a336b54466a4b775074597a646e474f584d4e7369644e743546464b644d6a2d306a496f49785030456536675464556e64436f5a4a574e5f4f36734b5f694e6a4546595f455f4e36734f502d534e7570634767724477227d7d', '\xd7dbd300'),
	(182, 1798379498366, 182, 'test-e740f9b7', 'message.published', 'foreman', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3138322c2274797065223a226d6573736167652e7075626c6973686564222c226174223a22323032362d31322d32375431333a35313a33382e3336365a222c226163746f72223a22666f72656d616e222c2264617461223a7b226964223a22666f72656d616e3a64643430306430652d393565342d343131622d383235622d666262386562383539383462222c22636f6e7472616374223a22656e7472794031222c22686561646572223a227b5c2269645c223a5c22666f72656d616e3a64643430306430652d393565342d343131622d383235622d6662623865623835393834625c222c5c22636f6e74726163745c223a5c22656e74727940315c222c5c22746f5c223a5c2263795c222c5c227072696f726974795c223a302c5c226469676573745c223a5c22674e6672326b6b76394b794e576947343953696c71666a5874345371716269745041375a4b30365f4f73455c227d222c227365616c223a3138312c226b6964223a2276544f66724b45676265756f4545714e50704d704772794741467541754332514c334565634638614c4e34222c226279746573223a3138312c22706172656e7473223a5b5d2c2272756e223a3138322c22686f70223a312c22746f223a226379222c226b65796564223a747275652c2264656c69766572696573223a5b7b22726561646572223a226379227d5d7d7d', '\x65c1684f'),
	(183, 1798379498366, 182, 'test-e740f9b7', 'line.joined', 'foreman', 'cy', NULL, '\x7b2276223a312c22706f736974696f6e223a3138332c2274797065223a226c696e652e6a6f696e6564222c226174223a22323032362d31322d32375431333a35313a33382e3336365a222c226163746f72223a22666f72656d616e222c2264617461223a7b226964223a22666f72656d616e3a64643430306430652d393565342d343131622d383235622d666262386562383539383462222c226d657373616765223a3138322c22726561646572223a226379222c226c696e65223a3138307d7d', '\x00219007'),
	(184, 1798379498366, 182, 'test-e740f9b7', 'hold.placed', 'foreman', 'cy', NULL, '\x7b2276223a312c22706f736974696f6e223a3138342c2274797065223a22686f6c642e706c61636564222c226174223a22323032362d31322d32375431333a35313a33382e3336365a222c226163746f72223a22666f72656d616e222c2264617461223a7b226964223a22666f72656d616e3a64643430306430652d393565342d343131622d383235622d666262386562383539383462222c226d657373616765223a3138322c22726561646572223a226379222c22686f6c64223a226f72646572227d7d', '\x634ac765'),
	(185, 1798379498376, NULL, 'test-e740f9b7', 'seal.recorded', 'foreman', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3138352c2274797065223a227365616c2e7265636f72646564222c226174223a22323032362d31322d32375431333a35313a33382e3337365a222c226163746f72223a22666f72656d616e222c2264617461223a7b22746f6b656e223a2265794a68624763694f694a465a45525451534973496e523563434936496e4e776157356c4c584e6c59577772616e64304969776961326c6b496a6f69646c52505a6e4a4c525764695a58567652555678546c427754584248636e6c4851555a31515856444d6c464d4d30566c593059345955784f4e434a392e65794a7063334d694f694a6d62334a6c62574675496977695958566b496a6f6963334270626d55766447567a6443316c4e7a51775a6a6c694e79396b59324d79593255795953316d593249334c5452694f446374596a63344d793168597a52685932517a5a4446684f4449694c434a70595851694f6a45334f54677a4e7a6b304f546773496d5634634349364d5463354f444d334f5463354f43776962584e6e6379493657794a5357574a684e31646c526c7057536b784e575870774f56425a563346555a324d33593256474e6e6c335a304977616b4931655531344c544672496c31392e6b52437236676d46493242713977665556594a50745773633563627570482d485650684e322d6c41546e3453646277596139347871517131614273426362546d386d616d4c62747249336c3056466f46716e61424141227d7d', '\x13b7a549'),
	(186, 1798379498376, 186, 'test-e740f9b7', 'message.published', 'foreman', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3138362c2274797065223a226d6573736167652e7075626c6973686564222c226174223a22323032362d31322d32375431333a35313a33382e3337365a222c226163746f72223a22666f72656d616e222c2264617461223a7b226964223a22666f72656d616e3a64363030623866302d326237342d346136362d613635612d623662623431393439656365222c22636f6e7472616374223a22656e7472794031222c22686561646572223a227b5c2269645c223a5c22666f72656d616e3a64363030623866302d326237342d346136362d613635612d6236626234313934396563655c222c5c22636f6e74726163745c223a5c22656e74727940315c222c5c22746f5c223a5c2263795c222c5c227072696f726974795c223a312c5c226469676573745c223a5c225f4648636b73635f3747506264436a7563534a4851562d33665a4239534e614375475573566e68447a436f5c227d222c227365616c223a3138352c226b6964223a2276544f66724b45676265756f4545714e50704d704772794741467541754332514c334565634638614c4e34222c226279746573223a3138312c22706172656e7473223a5b5d2c2272756e223a3138362c22686f70223a312c22746f223a226379222c226b65796564223a747275652c227072696f72697479223a312c2264656c69766572696573223a5b7b22726561646572223a226379227d5d7d7d', '\x7b05b13f'),
	(187, 1798379498376, 186, 'test-e740f9b7', 'line.joined', 'foreman', 'cy', NULL, '\x7b2276223a312c22706f736974696f6e223a3138372c2274797065223a226c696e652e6a6f696e6564222c226174223a22323032362d31322d32375431333a35313a33382e3337365a222c226163746f72223a22666f72656d616e222c2264617461223a7b226964223a22666f72656d616e3a64363030623866302d326237342d346136362d613635612d623662623431393439656365222c226d657373616765223a3138362c22726561646572223a226379222c226c696e65223a3138307d7d', '\x54b3640b'),
	(188, 1798379498376, 186, 'test-e740f9b7', 'hold.placed', 'foreman', 'cy', NULL, '\x7b2276223a312c22706f736974696f6e223a3138382c2274797065223a22686f6c642e706c61636564222c226174223a22323032362d31322d32375431333a35313a33382e3337365a222c226163746f72223a22666f72656d616e222c2264617461223a7b226964223a22666f72656d616e3a64363030623866302d326237342d346136362d613635612d623662623431393439656365222c226d657373616765223a3138362c22726561646572223a226379222c22686f6c64223a226f72646572227d7d', '\x41fa700a'),
	(189, 1798379498376, 179, 'test-e740f9b7', 'delivery.prioritised', 'foreman', 'cy', NULL, '\x7b2276223a312c22706f736974696f6e223a3138392c2274797065223a2264656c69766572792e7072696f72697469736564222c226174223a22323032362d31322d32375431333a35313a33382e3337365a222c226163746f72223a22666f72656d616e222c2264617461223a7b226964223a22666f72656d616e3a36646630373461642d653666392d343366662d616164622d386665366231386330636233222c226d657373616765223a3137392c22726561646572223a226379222c227072696f72697479223a317d7d', '\x8099af52'),
	(190, 1798379498389, NULL, 'test-e740f9b7', 'seal.recorded', 'foreman', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3139302c2274797065223a227365616c2e7265636f72646564222c226174223a22323032362d31322d32375431333a35313a33382e3338395a222c226163746f72223a22666f72656d616e222c2264617461223a7b22746f6b656e223a2265794a68624763694f694a465a45525451534973496e523563434936496e4e776157356c4c584e6c59577772616e64304969776961326c6b496a6f69646c52505a6e4a4c525764695a58567652555678546c427754584248636e6c4851555a31515856444d6c464d4d30566c593059345955784f4e434a392e65794a7063334d694f694a6d62334a6c62574675496977695958566b496a6f6963334270626d55766447567a6443316c4e7a51775a6a6c694e79396b59324d79593255795953316d593249334c5452694f446374596a63344d793168597a52685932517a5a4446684f4449694c434a70595851694f6a45334f54677a4e7a6b304f546773496d5634634349364d5463354f444d334f5463354f43776962584e6e63794936577949324d304a69576b315a4d5656554f58686853326c42535868474e564668546c5135526c64545457733561336857656d4e33526b59774d47646a496c31392e3536616a4d6464446d544a6f5965445f58585468726862614f3073563530354b744f74337a77427076795633334e596d534e64736f346b6a494a5a366b4a663745373374796b6c31683644693230762d4b5a54434341227d7d', '\x525a60a4'),
	(191, 1798379498389, 191, 'test-e740f9b7', 'message.published', 'foreman', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3139312c2274797065223a226d6573736167652e7075626c6973686564222c226174223a22323032362d31322d32375431333a35313a33382e3338395a222c226163746f72223a22666f72656d616e222c2264617461223a7b226964223a22666f72656d616e3a64316564303764302d333066322d346430622d623865362d363465316562663230383463222c22636f6e7472616374223a22656e7472794031222c22686561646572223a227b5c2269645c223a5c22666f72656d616e3a64316564303764302d333066322d346430622d623865362d3634653165626632303834635c222c5c22636f6e74726163745c223a5c22656e74727940315c222c5c22746f5c223a5c2263795c222c5c227072696f726974795c223a332c5c226469676573745c223a5c225f634d3334535f56746f6c4f514a433349767433336552315a6633507a41346267716a675f7861684447555c227d222c227365616c223a3139302c226b6964223a2276544f66724b45676265756f4545714e50704d704772794741467541754332514c334565634638614c4e34222c226279746573223a3138312c22706172656e7473223a5b5d2c2272756e223a3139312c22686f70223a312c22746f223a226379222c226b65796564223a747275652c227072696f72697479223a332c2264656c69766572696573223a5b7b22726561646572223a226379227d5d7d7d', '\xaf58e0b4'),
	(192, 1798379498389, 191, 'test-e740f9b7', 'line.joined', 'foreman', 'cy', NULL, '\x7b2276223a312c22706f736974696f6e223a3139322c2274797065223a226c696e652e6a6f696e6564222c226174223a22323032362d31322d32375431333a35313a33382e3338395a222c226163746f72223a22666f72656d616e222c2264617461223a7b226964223a22666f72656d616e3a64316564303764302d333066322d346430622d623865362d363465316562663230383463222c226d657373616765223a3139312c22726561646572223a226379222c226c696e65223a3138307d7d', '\xa9591da2'),
	(193, 1798379498389, 191, 'test-e740f9b7', 'hold.placed', 'foreman', 'cy', NULL, '\x7b2276223a312c22706f736974696f6e223a3139332c2274797065223a22686f6c642e706c61636564222c226174223a22323032362d31322d32375431333a35313a33382e3338395a222c226163746f72223a22666f72656d616e222c2264617461223a7b226964223a22666f72656d616e3a64316564303764302d333066322d346430622d623865362d363465316562663230383463222c226d657373616765223a3139312c22726561646572223a226379222c22686f6c64223a226f72646572227d7d', '\x074f5be6'),
	(194, 1798379498389, 179, 'test-e740f9b7', 'delivery.prioritised', 'foreman', 'cy', NULL, '\x7b2276223a312c22706f736974696f6e223a3139342c2274797065223a2264656c69766572792e7072696f72697469736564222c226174223a22323032362d31322d32375431333a35313a33382e3338395a222c226163746f72223a22666f72656d616e222c2264617461223a7b226964223a22666f72656d616e3a36646630373461642d653666392d343366662d616164622d386665366231386330636233222c226d657373616765223a3137392c22726561646572223a226379222c227072696f72697479223a337d7d', '\xceb51afc'),
	(195, 1798379498407, NULL, 'test-e740f9b7', 'seal.recorded', 'foreman', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3139352c2274797065223a227365616c2e7265636f72646564222c226174223a22323032362d31322d32375431333a35313a33382e3430375a222c226163746f72223a22666f72656d616e222c2264617461223a7b22746f6b656e223a2265794a68624763694f694a465a45525451534973496e523563434936496e4e776157356c4c584e6c59577772616e64304969776961326c6b496a6f69646c52505a6e4a4c525764695a58567652555678546c427754584248636e6c4851555a31515856444d6c464d4d30566c593059345955784f4e434a392e65794a7063334d694f694a6d62334a6c62574675496977695958566b496a6f6963334270626d55766447567a6443316c4e7a51775a6a6c694e79396b59324d79593255795953316d593249334c5452694f446374596a63344d793168597a52685932517a5a4446684f4449694c434a70595851694f6a45334f54677a4e7a6b304f546773496d5634634349364d5463354f444d334f5463354f43776962584e6e637949365779497763446335576a4a775630355a587a45335a323553516b49334d6a567862485a6a5631685463584e7356474633613270556455395764306c76496c31392e47577278754b435673684a337976414b4c70354d4476745a4a79454967547050564b5a61574d666f31504d31764377326a6b69474757576f57535834784f5a41685574684339614d4473425972634857346e6a564467227d7d', '\xf9ba10df'),
	(196, 1798379498407, 196, 'test-e740f9b7', 'message.published', 'foreman', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3139362c2274797065223a226d6573736167652e7075626c6973686564222c226174223a22323032362d31322d32375431333a35313a33382e3430375a222c226163746f72223a22666f72656d616e222c2264617461223a7b226964223a22666f72656d616e3a65333132343762382d376235332d346530312d613564612d636165386561386666616333222c22636f6e7472616374223a22656e7472794031222c22686561646572223a227b5c2269645c223a5c22666f72656d616e3a65333132343762382d376235332d346530312d613564612d6361653865613866666163335c222c5c22636f6e74726163745c223a5c22656e74727940315c222c5c22746f5c223a5c2263795c222c5c227072696f726974795c223a302c5c226469676573745c223a5c223957354f744a727a304a337244446a707061443248526148334a7a6a514f3862376747536272487554514d5c227d222c227365616c223a3139352c226b6964223a2276544f66724b45676265756f4545714e50704d704772794741467541754332514c334565634638614c4e34222c226279746573223a3138312c22706172656e7473223a5b5d2c2272756e223a3139362c22686f70223a312c22746f223a226379222c226b65796564223a747275652c2264656c69766572696573223a5b7b22726561646572223a226379227d5d7d7d', '\xd98641af'),
	(197, 1798379498407, 196, 'test-e740f9b7', 'line.joined', 'foreman', 'cy', NULL, '\x7b2276223a312c22706f736974696f6e223a3139372c2274797065223a226c696e652e6a6f696e6564222c226174223a22323032362d31322d32375431333a35313a33382e3430375a222c226163746f72223a22666f72656d616e222c2264617461223a7b226964223a22666f72656d616e3a65333132343762382d376235332d346530312d613564612d636165386561386666616333222c226d657373616765223a3139362c22726561646572223a226379222c226c696e65223a3138307d7d', '\xb920618d'),
	(198, 1798379498407, 196, 'test-e740f9b7', 'hold.placed', 'foreman', 'cy', NULL, '\x7b2276223a312c22706f736974696f6e223a3139382c2274797065223a22686f6c642e706c61636564222c226174223a22323032362d31322d32375431333a35313a33382e3430375a222c226163746f72223a22666f72656d616e222c2264617461223a7b226964223a22666f72656d616e3a65333132343762382d376235332d346530312d613564612d636165386561386666616333222c226d657373616765223a3139362c22726561646572223a226379222c22686f6c64223a226f72646572227d7d', '\x866ef663'),
	(202, 1798379498432, 186, 'test-e740f9b7', 'cancellation.completed', 'spine', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3230322c2274797065223a2263616e63656c6c6174696f6e2e636f6d706c65746564222c226174223a22323032362d31322d32375431333a35313a33382e3433325a222c226163746f72223a227370696e65222c2264617461223a7b226964223a22666f72656d616e3a64363030623866302d326237342d346136362d613635612d623662623431393439656365222c226d657373616765223a3138367d7d', '\x9b7458b1'),
	(203, 1798379498437, 179, 'test-e740f9b7', 'delivery.claimed', 'cy', 'cy', NULL, '\x7b2276223a312c22706f736974696f6e223a3230332c2274797065223a2264656c69766572792e636c61696d6564222c226174223a22323032362d31322d32375431333a35313a33382e3433375a222c226163746f72223a226379222c2264617461223a7b226964223a22666f72656d616e3a36646630373461642d653666392d343366662d616164622d386665366231386330636233222c226d657373616765223a3137392c22726561646572223a226379222c22617474656d7074223a312c226c65617365223a22397156724753666e71326e43403137393a6379222c22657870697265734174223a22323032362d31322d32375431343a30313a33382e3433375a227d7d', '\xd2d31583'),
	(220, 1798379498506, 218, 'test-e740f9b7', 'lock.requested', 'di', 'di', NULL, '\x7b2276223a312c22706f736974696f6e223a3232302c2274797065223a226c6f636b2e726571756573746564222c226174223a22323032362d31322d32375431333a35313a33382e3530365a222c226163746f72223a226469222c2264617461223a7b226964223a22666f72656d616e3a62653139643066332d653536302d343563662d616630372d663332373230333065653762222c226d657373616765223a3231382c22726561646572223a226469222c22636f756e74223a322c22646967657374223a22414c617271624d67716b37566845674471784d5356696a3162416c746e424b4436324437447a49634d6b45227d7d', '\x78ebb3cb'),
	(221, 1798379498506, 164, 'test-e740f9b7', 'delivery.prioritised', 'di', 'ann', NULL, '\x7b2276223a312c22706f736974696f6e223a3232312c2274797065223a2264656c69766572792e7072696f72697469736564222c226174223a22323032362d31322d32375431333a35313a33382e3530365a222c226163746f72223a226469222c2264617461223a7b226964223a22666f72656d616e3a39353235393736622d363762392d346636322d626461342d346338373931303963656664222c226d657373616765223a3136342c22726561646572223a22616e6e222c227072696f72697479223a357d7d', '\x49d52d0e'),
	(222, 1798379498506, 209, 'test-e740f9b7', 'delivery.prioritised', 'di', 'ed', NULL, '\x7b2276223a312c22706f736974696f6e223a3232322c2274797065223a2264656c69766572792e7072696f72697469736564222c226174223a22323032362d31322d32375431333a35313a33382e3530365a222c226163746f72223a226469222c2264617461223a7b226964223a22616e6e3a37623639633238382d363762372d343433612d386366312d326135303065373830303635222c226d657373616765223a3230392c22726561646572223a226564222c227461736b223a747275652c227072696f72697479223a357d7d', '\x552ae4db'),
	(223, 1798379498506, 213, 'test-e740f9b7', 'delivery.prioritised', 'di', 'ed', NULL, '\x7b2276223a312c22706f736974696f6e223a3232332c2274797065223a2264656c69766572792e7072696f72697469736564222c226174223a22323032362d31322d32375431333a35313a33382e3530365a222c226163746f72223a226469222c2264617461223a7b226964223a22616e6e3a30656631376332362d376634352d346432612d613031392d623433303562353434386461222c226d657373616765223a3231332c22726561646572223a226564222c227461736b223a747275652c227072696f72697479223a357d7d', '\x06bd356a'),
	(224, 1798379498543, NULL, 'test-e740f9b7', 'contract.registered', 'admin', NULL, 'order@1', '\x7b2276223a312c22706f736974696f6e223a3232342c2274797065223a22636f6e74726163742e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a33382e3534335a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a226f72646572222c2276657273696f6e223a312c22736368656d61223a7b2274797065223a226f626a656374227d2c227265706c79223a22646f6e654032222c227465726d73223a7b226f776e6572223a22696e74616b65222c226c656173654d73223a3630303030302c2274696d656f75744d73223a333630303030302c22617474656d707473223a352c226261636b6f66664d73223a302c2272657175697265526561646572223a747275652c22646561646c696e654d73223a38363430303030302c22636c617373223a227772697465227d7d7d', '\xdae5ee50'),
	(225, 1798379498543, NULL, 'test-e740f9b7', 'contract.registered', 'admin', NULL, 'done@2', '\x7b2276223a312c22706f736974696f6e223a3232352c2274797065223a22636f6e74726163742e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a33382e3534335a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a22646f6e65222c2276657273696f6e223a322c22736368656d61223a7b2274797065223a226f626a656374227d2c227465726d73223a7b226f776e6572223a22696e74616b65222c226c656173654d73223a3630303030302c2274696d656f75744d73223a333630303030302c22617474656d707473223a352c226261636b6f66664d73223a302c2272657175697265526561646572223a747275652c22636c617373223a2265786563757465227d7d7d', '\x600f8675'),
	(226, 1798379498543, NULL, 'test-e740f9b7', 'agent.registered', 'admin', 'principal', NULL, '\x7b2276223a312c22706f736974696f6e223a3232362c2274797065223a226167656e742e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a33382e3534335a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a227072696e636970616c222c227465616d223a22696e74616b65222c2273656e6473223a5b226f726465724031225d2c227265616473223a5b5d2c22617574686f72697479223a7b22616c6c6f77223a5b5d2c2264656c656761746573223a5b222a225d2c22756e74727573746564223a66616c73652c2273616e697469736573223a5b5d7d7d7d', '\x593454f8'),
	(227, 1798379498543, NULL, 'test-e740f9b7', 'key.added', 'admin', 'principal', NULL, '\x7b2276223a312c22706f736974696f6e223a3232372c2274797065223a226b65792e6164646564222c226174223a22323032362d31322d32375431333a35313a33382e3534335a222c226163746f72223a2261646d696e222c2264617461223a7b227072696e636970616c223a227072696e636970616c222c226b6964223a226c446750394e3231514a6d75755a45473369677538784b6666567a4a326b4c6c426c475252487137674841222c226a776b223a7b226b7479223a224f4b50222c22637276223a2245643235353139222c2278223a224d3457334e3379637a6c646e314b5678484d41454b7554716241486d4a30325f54723431346e4769346e59227d7d7d', '\x29949d31'),
	(228, 1798379498543, NULL, 'test-e740f9b7', 'agent.registered', 'admin', 'deputy', NULL, '\x7b2276223a312c22706f736974696f6e223a3232382c2274797065223a226167656e742e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a33382e3534335a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a22646570757479222c227465616d223a22696e74616b65222c2273656e6473223a5b5d2c227265616473223a5b7b22636f6e7472616374223a226f726465724031227d5d2c22617574686f72697479223a7b22616c6c6f77223a5b5d2c2264656c656761746573223a5b5d2c22756e74727573746564223a747275652c2273616e697469736573223a5b5d7d7d7d', '\xf1d1b1ac'),
	(229, 1798379498543, NULL, 'test-e740f9b7', 'key.added', 'admin', 'deputy', NULL, '\x7b2276223a312c22706f736974696f6e223a3232392c2274797065223a226b65792e6164646564222c226174223a22323032362d31322d32375431333a35313a33382e3534335a222c226163746f72223a2261646d696e222c2264617461223a7b227072696e636970616c223a22646570757479222c226b6964223a22623871427535692d4e6b5f76457958314c32743736456b6e746c5a4d423755705a4a777443774552433859222c226a776b223a7b226b7479223a224f4b50222c22637276223a2245643235353139222c2278223a223452577333714e44522d665539634c6637694e3354796833436e5559715547775750683148625532397177227d7d7d', '\xa326b9d9'),
	(230, 1798379498543, NULL, 'test-e740f9b7', 'versions.accepted', 'admin', 'late-1', NULL, '\x7b2276223a312c22706f736974696f6e223a3233302c2274797065223a2276657273696f6e732e6163636570746564222c226174223a22323032362d31322d32375431333a35313a33382e3534335a222c226163746f72223a2261646d696e222c2264617461223a7b226167656e74223a226c6174652d31222c2276657273696f6e73223a5b7b22636f6e7472616374223a22646f6e654032222c226173223a22646f6e654031227d5d7d7d', '\xb053a0b8'),
	(244, 1798379498688, 235, 'test-e740f9b7', 'effect.denied', 'deputy', 'deputy', NULL, '\x7b2276223a312c22706f736974696f6e223a3234342c2274797065223a226566666563742e64656e696564222c226174223a22323032362d31322d32375431333a35313a33382e3638385a222c226163746f72223a22646570757479222c2264617461223a7b226964223a227072696e636970616c3a31316563303063392d363562382d346331332d393961342d363065386365626661653139222c226d657373616765223a3233352c22726561646572223a22646570757479222c227461736b223a747275652c2272756c65223a226e65766572222c22706f6c696379223a337d7d', '\x673bc8ba'),
	(245, 1798379498688, 235, 'test-e740f9b7', 'approval.requested', 'deputy', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3234352c2274797065223a22617070726f76616c2e726571756573746564222c226174223a22323032362d31322d32375431333a35313a33382e3638385a222c226163746f72223a22646570757479222c2264617461223a7b22617070726f76616c223a2234356239653436372d313930312d383063352d613630352d333531313662636337303730222c226d657373616765223a3233352c2268617368223a22614b527a6d31484f6c3033476f632d5f6e6a535667514d664441684432426c4e706573767a55626f496749222c22646967657374223a22614b527a6d31484f6c3033476f632d5f6e6a535667514d664441684432426c4e706573767a55626f496749222c22636f6e7472616374223a226f726465724031222c226772616e74223a3233352c226566666563744f66223a7b226964223a227072696e636970616c3a31316563303063392d363562382d346331332d393961342d363065386365626661653139222c226d657373616765223a3233352c22726561646572223a22646570757479222c227461736b223a747275657d2c22706f6c696379223a332c22726571756972656d656e7473223a5b7b2272756c65223a227370696e652e636c617373222c227465616d223a22696e74616b65222c22617070726f76657273223a317d2c7b2272756c65223a227370696e652e756e74727573746564222c227465616d223a22696e74616b65222c22617070726f76657273223a317d5d2c22657870697265734174223a22323032362d31322d32385431333a35313a33382e3638385a227d7d', '\x3e9024d3'),
	(246, 1798379498731, NULL, 'test-e740f9b7', 'seal.recorded', 'deputy', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3234362c2274797065223a227365616c2e7265636f72646564222c226174223a22323032362d31322d32375431333a35313a33382e3733315a222c226163746f72223a22646570757479222c2264617461223a7b22746f6b656e223a2265794a68624763694f694a465a45525451534973496e523563434936496e4e776157356c4c584e6c59577772616e64304969776961326c6b496a6f69596a6878516e55316153314f6131393252586c594d5577796444633252577475644778615455493356584261536e643051336446556b4d3457534a392e65794a7063334d694f694a6b5a58423164486b694c434a68645751694f694a7a63476c755a5339305a584e304c5755334e44426d4f5749334c32526a597a4a6a5a544a684c575a6a596a63744e4749344e7931694e7a677a4c57466a4e47466a5a444e6b4d5745344d694973496d6c68644349364d5463354f444d334f5451354f4377695a586877496a6f784e7a6b344d7a63354e7a6b344c434a746332647a496a7062496d3479646c59775745564c54464e454e33466d616d64454d56396c55465647565578755630394e57564253537a5a68534441784e7a6869614738695858302e6d747a32354c4f7575635f7a336f2d43575245553245423072536e645f524263496530745842796c646d4a643638702d6271546d674b4c7877515657793567574f6957304a6f30615754694d6e6a35775f4a67724451227d7d', '\x5c492529'),
	(257, 1798379498781, 235, 'test-e740f9b7', 'grant.revoked', 'principal', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3235372c2274797065223a226772616e742e7265766f6b6564222c226174223a22323032362d31322d32375431333a35313a33382e3738315a222c226163746f72223a227072696e636970616c222c2264617461223a7b226964223a227072696e636970616c3a31316563303063392d363562382d346331332d393961342d363065386365626661653139222c226d657373616765223a3233352c22646967657374223a2262345a79556e794b386c6f2d627465474a39756f4d6431306e7661685164596c4e502d5f33517550303973227d7d', '\x87120a4f'),
	(199, 1798379498418, 186, 'test-e740f9b7', 'message.cancelled', 'admin', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3139392c2274797065223a226d6573736167652e63616e63656c6c6564222c226174223a22323032362d31322d32375431333a35313a33382e3431385a222c226163746f72223a2261646d696e222c2264617461223a7b226964223a22666f72656d616e3a64363030623866302d326237342d346136362d613635612d623662623431393439656365222c226d657373616765223a3138362c2272756e223a3138362c22646967657374223a226432454b335773724f6e616559474e6235674834615a455375394269716945666838664170416a73784355227d7d', '\x73b8a7c2'),
	(200, 1798379498418, 186, 'test-e740f9b7', 'delivery.cancelled', 'admin', 'cy', NULL, '\x7b2276223a312c22706f736974696f6e223a3230302c2274797065223a2264656c69766572792e63616e63656c6c6564222c226174223a22323032362d31322d32375431333a35313a33382e3431385a222c226163746f72223a2261646d696e222c2264617461223a7b226964223a22666f72656d616e3a64363030623866302d326237342d346136362d613635612d623662623431393439656365222c226d657373616765223a3138362c22726561646572223a226379222c226361757365223a3139397d7d', '\xab1198dc'),
	(201, 1798379498418, 186, 'test-e740f9b7', 'line.left', 'admin', 'cy', NULL, '\x7b2276223a312c22706f736974696f6e223a3230312c2274797065223a226c696e652e6c656674222c226174223a22323032362d31322d32375431333a35313a33382e3431385a222c226163746f72223a2261646d696e222c2264617461223a7b226964223a22666f72656d616e3a64363030623866302d326237342d346136362d613635612d623662623431393439656365222c226d657373616765223a3138362c22726561646572223a226379227d7d', '\xd6bc1458'),
	(204, 1798379498448, 179, 'test-e740f9b7', 'delivery.acked', 'cy', 'cy', NULL, '\x7b2276223a312c22706f736974696f6e223a3230342c2274797065223a2264656c69766572792e61636b6564222c226174223a22323032362d31322d32375431333a35313a33382e3434385a222c226163746f72223a226379222c2264617461223a7b226964223a22666f72656d616e3a36646630373461642d653666392d343366662d616164622d386665366231386330636233222c226d657373616765223a3137392c22726561646572223a226379222c226f757470757473223a5b5d7d7d', '\xe4d7d8c7'),
	(205, 1798379498448, 179, 'test-e740f9b7', 'line.left', 'cy', 'cy', NULL, '\x7b2276223a312c22706f736974696f6e223a3230352c2274797065223a226c696e652e6c656674222c226174223a22323032362d31322d32375431333a35313a33382e3434385a222c226163746f72223a226379222c2264617461223a7b226964223a22666f72656d616e3a36646630373461642d653666392d343366662d616164622d386665366231386330636233222c226d657373616765223a3137392c22726561646572223a226379227d7d', '\x4828bcfa'),
	(206, 1798379498448, 182, 'test-e740f9b7', 'hold.lifted', 'cy', 'cy', NULL, '\x7b2276223a312c22706f736974696f6e223a3230362c2274797065223a22686f6c642e6c6966746564222c226174223a22323032362d31322d32375431333a35313a33382e3434385a222c226163746f72223a226379222c2264617461223a7b226964223a22666f72656d616e3a64643430306430652d393565342d343131622d383235622d666262386562383539383462222c226d657373616765223a3138322c22726561646572223a226379222c22686f6c64223a226f72646572227d7d', '\x166930b4'),
	(207, 1798379498448, 182, 'test-e740f9b7', 'delivery.prioritised', 'cy', 'cy', NULL, '\x7b2276223a312c22706f736974696f6e223a3230372c2274797065223a2264656c69766572792e7072696f72697469736564222c226174223a22323032362d31322d32375431333a35313a33382e3434385a222c226163746f72223a226379222c2264617461223a7b226964223a22666f72656d616e3a64643430306430652d393565342d343131622d383235622d666262386562383539383462222c226d657373616765223a3138322c22726561646572223a226379222c227072696f72697479223a337d7d', '\xbc31cd08'),
	(208, 1798379498462, NULL, 'test-e740f9b7', 'seal.recorded', 'ann', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3230382c2274797065223a227365616c2e7265636f72646564222c226174223a22323032362d31322d32375431333a35313a33382e3436325a222c226163746f72223a22616e6e222c2264617461223a7b22746f6b656e223a2265794a68624763694f694a465a45525451534973496e523563434936496e4e776157356c4c584e6c59577772616e64304969776961326c6b496a6f69654656335a5855354f467071526a467656335236626d56586246704453486469556d394d526c4e354c5749344d4441344e556b324e55643259794a392e65794a7063334d694f694a68626d34694c434a68645751694f694a7a63476c755a5339305a584e304c5755334e44426d4f5749334c32526a597a4a6a5a544a684c575a6a596a63744e4749344e7931694e7a677a4c57466a4e47466a5a444e6b4d5745344d694973496d6c68644349364d5463354f444d334f5451354f4377695a586877496a6f784e7a6b344d7a63354e7a6b344c434a746332647a496a7062496b3833626b643061327879615764574d57746852464a5552314531526b394f596b565a576c6c6656335278617a553553325a3253445a30533363695858302e30737552594e64497a4f795278645363744a41316f336453714c5a674e6b2d754c6e4b4d376b3249367a724e593068714432412d575a2d776d786669737a78624777706a76564a686e59474d64794b396b446a524167227d7d', '\xc33ec1da'),
	(209, 1798379498462, 209, 'test-e740f9b7', 'message.published', 'ann', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3230392c2274797065223a226d6573736167652e7075626c6973686564222c226174223a22323032362d31322d32375431333a35313a33382e3436325a222c226163746f72223a22616e6e222c2264617461223a7b226964223a22616e6e3a37623639633238382d363762372d343433612d386366312d326135303065373830303635222c22636f6e7472616374223a22706f7374696e674031222c22686561646572223a227b5c2269645c223a5c22616e6e3a37623639633238382d363762372d343433612d386366312d3261353030653738303036355c222c5c22636f6e74726163745c223a5c22706f7374696e6740315c222c5c22706172656e74735c223a5b5c22666f72656d616e3a39353235393736622d363762392d346636322d626461342d3463383739313039636566645c225d2c5c22746f5c223a5c2265645c222c5c226469676573745c223a5c226433577241795245336a4e634c38425450742d4a594c2d636f6d5f6e2d4355515f2d674d5675625a6668515c227d222c227365616c223a3230382c226b6964223a22785577657539385a6a46316f57747a6e65576c5a43487762526f4c4653792d623830303835493635477663222c226279746573223a3232352c22706172656e7473223a5b3136345d2c2272756e223a3136342c22686f70223a322c22746f223a226564222c226b65796564223a747275652c227461736b223a747275652c22646561646c696e65223a22323032362d31322d32385431333a35313a33382e3436325a222c2264656c69766572696573223a5b7b22726561646572223a226564227d5d7d7d', '\xab785a24'),
	(210, 1798379498462, 209, 'test-e740f9b7', 'task.opened', 'ann', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3231302c2274797065223a227461736b2e6f70656e6564222c226174223a22323032362d31322d32375431333a35313a33382e3436325a222c226163746f72223a22616e6e222c2264617461223a7b226964223a22616e6e3a37623639633238382d363762372d343433612d386366312d326135303065373830303635222c226d657373616765223a3230392c22646561646c696e65223a22323032362d31322d32385431333a35313a33382e3436325a222c22776169746572223a7b226964223a22666f72656d616e3a39353235393736622d363762392d346636322d626461342d346338373931303963656664222c226d657373616765223a3136342c22726561646572223a22616e6e227d7d7d', '\x017f76c8'),
	(211, 1798379498462, 209, 'test-e740f9b7', 'line.joined', 'ann', 'ed', NULL, '\x7b2276223a312c22706f736974696f6e223a3231312c2274797065223a226c696e652e6a6f696e6564222c226174223a22323032362d31322d32375431333a35313a33382e3436325a222c226163746f72223a22616e6e222c2264617461223a7b226964223a22616e6e3a37623639633238382d363762372d343433612d386366312d326135303065373830303635222c226d657373616765223a3230392c22726561646572223a226564222c227461736b223a747275652c226c696e65223a3231317d7d', '\xf83100d2'),
	(212, 1798379498478, NULL, 'test-e740f9b7', 'seal.recorded', 'ann', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3231322c2274797065223a227365616c2e7265636f72646564222c226174223a22323032362d31322d32375431333a35313a33382e3437385a222c226163746f72223a22616e6e222c2264617461223a7b22746f6b656e223a2265794a68624763694f694a465a45525451534973496e523563434936496e4e776157356c4c584e6c59577772616e64304969776961326c6b496a6f69654656335a5855354f467071526a467656335236626d56586246704453486469556d394d526c4e354c5749344d4441344e556b324e55643259794a392e65794a7063334d694f694a68626d34694c434a68645751694f694a7a63476c755a5339305a584e304c5755334e44426d4f5749334c32526a597a4a6a5a544a684c575a6a596a63744e4749344e7931694e7a677a4c57466a4e47466a5a444e6b4d5745344d694973496d6c68644349364d5463354f444d334f5451354f4377695a586877496a6f784e7a6b344d7a63354e7a6b344c434a746332647a496a7062496c42316345464e6347317758335931526b3973655468515a314244555739724d5664725747343162554d345a47744b5a4641785a304e3255334d695858302e452d4441496a71373967734a6d3352774f544344627139426f76347a364e6e436a736569376435714262566441783845486c74794d43733773444d6e616d6b4b77766462597a4e6f4166556c334438566346546e4477227d7d', '\x239198a6'),
	(213, 1798379498478, 213, 'test-e740f9b7', 'message.published', 'ann', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3231332c2274797065223a226d6573736167652e7075626c6973686564222c226174223a22323032362d31322d32375431333a35313a33382e3437385a222c226163746f72223a22616e6e222c2264617461223a7b226964223a22616e6e3a30656631376332362d376634352d346432612d613031392d623433303562353434386461222c22636f6e7472616374223a22706f7374696e674031222c22686561646572223a227b5c2269645c223a5c22616e6e3a30656631376332362d376634352d346432612d613031392d6234333035623534343864615c222c5c22636f6e74726163745c223a5c22706f7374696e6740315c222c5c22706172656e74735c223a5b5c22666f72656d616e3a39353235393736622d363762392d346636322d626461342d3463383739313039636566645c225d2c5c22746f5c223a5c2265645c222c5c226469676573745c223a5c22367a69304b6a5837355459737a44587357444d676f4a466d364667756570505a687637336b6c79474c64515c227d222c227365616c223a3231322c226b6964223a22785577657539385a6a46316f57747a6e65576c5a43487762526f4c4653792d623830303835493635477663222c226279746573223a3232352c22706172656e7473223a5b3136345d2c2272756e223a3136342c22686f70223a322c22746f223a226564222c226b65796564223a747275652c227461736b223a747275652c22646561646c696e65223a22323032362d31322d32385431333a35313a33382e3437385a222c2264656c69766572696573223a5b7b22726561646572223a226564227d5d7d7d', '\x06cd2c5d'),
	(214, 1798379498478, 213, 'test-e740f9b7', 'task.opened', 'ann', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3231342c2274797065223a227461736b2e6f70656e6564222c226174223a22323032362d31322d32375431333a35313a33382e3437385a222c226163746f72223a22616e6e222c2264617461223a7b226964223a22616e6e3a30656631376332362d376634352d346432612d613031392d623433303562353434386461222c226d657373616765223a3231332c22646561646c696e65223a22323032362d31322d32385431333a35313a33382e3437385a222c22776169746572223a7b226964223a22666f72656d616e3a39353235393736622d363762392d346636322d626461342d346338373931303963656664222c226d657373616765223a3136342c22726561646572223a22616e6e227d7d7d', '\xadd3ddbb'),
	(215, 1798379498478, 213, 'test-e740f9b7', 'line.joined', 'ann', 'ed', NULL, '\x7b2276223a312c22706f736974696f6e223a3231352c2274797065223a226c696e652e6a6f696e6564222c226174223a22323032362d31322d32375431333a35313a33382e3437385a222c226163746f72223a22616e6e222c2264617461223a7b226964223a22616e6e3a30656631376332362d376634352d346432612d613031392d623433303562353434386461222c226d657373616765223a3231332c22726561646572223a226564222c227461736b223a747275652c226c696e65223a3231317d7d', '\x3d3d79c3'),
	(216, 1798379498478, 213, 'test-e740f9b7', 'hold.placed', 'ann', 'ed', NULL, '\x7b2276223a312c22706f736974696f6e223a3231362c2274797065223a22686f6c642e706c61636564222c226174223a22323032362d31322d32375431333a35313a33382e3437385a222c226163746f72223a22616e6e222c2264617461223a7b226964223a22616e6e3a30656631376332362d376634352d346432612d613031392d623433303562353434386461222c226d657373616765223a3231332c22726561646572223a226564222c227461736b223a747275652c22686f6c64223a226f72646572227d7d', '\xb0aa1c71'),
	(217, 1798379498492, NULL, 'test-e740f9b7', 'seal.recorded', 'foreman', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3231372c2274797065223a227365616c2e7265636f72646564222c226174223a22323032362d31322d32375431333a35313a33382e3439325a222c226163746f72223a22666f72656d616e222c2264617461223a7b22746f6b656e223a2265794a68624763694f694a465a45525451534973496e523563434936496e4e776157356c4c584e6c59577772616e64304969776961326c6b496a6f69646c52505a6e4a4c525764695a58567652555678546c427754584248636e6c4851555a31515856444d6c464d4d30566c593059345955784f4e434a392e65794a7063334d694f694a6d62334a6c62574675496977695958566b496a6f6963334270626d55766447567a6443316c4e7a51775a6a6c694e79396b59324d79593255795953316d593249334c5452694f446374596a63344d793168597a52685932517a5a4446684f4449694c434a70595851694f6a45334f54677a4e7a6b304f546773496d5634634349364d5463354f444d334f5463354f43776962584e6e6379493657794a52656d307463456c48525442534f556f796130357a6245784a56584a506547464c61444a764e6d4e425458593463334d77656b745456554d30496c31392e7942426775646e3062767865313874494652786738397a6c525a627061502d48353837597345686b515175306a63434c7772763831676f6658522d5231446b5f65786a76634f4b555a33375163766162566d39504351227d7d', '\x36602500'),
	(218, 1798379498492, 218, 'test-e740f9b7', 'message.published', 'foreman', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3231382c2274797065223a226d6573736167652e7075626c6973686564222c226174223a22323032362d31322d32375431333a35313a33382e3439325a222c226163746f72223a22666f72656d616e222c2264617461223a7b226964223a22666f72656d616e3a62653139643066332d653536302d343563662d616630372d663332373230333065653762222c22636f6e7472616374223a2273686966744031222c22686561646572223a227b5c2269645c223a5c22666f72656d616e3a62653139643066332d653536302d343563662d616630372d6633323732303330656537625c222c5c22636f6e74726163745c223a5c22736869667440315c222c5c22746f5c223a5c2264695c222c5c227072696f726974795c223a352c5c226469676573745c223a5c227342707a36713450477855553676516f504663576c65743331555f6d4748535051554d6c786570524463305c227d222c227365616c223a3231372c226b6964223a2276544f66724b45676265756f4545714e50704d704772794741467541754332514c334565634638614c4e34222c226279746573223a3136362c22706172656e7473223a5b5d2c2272756e223a3231382c22686f70223a312c22746f223a226469222c227072696f72697479223a352c2264656c69766572696573223a5b7b22726561646572223a226469227d5d7d7d', '\x460a13da'),
	(347, 1798379500041, NULL, 'test-e740f9b7', 'standing.spread', 'spine', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3334372c2274797065223a227374616e64696e672e737072656164222c226174223a22323032362d31322d32375431333a35313a34302e3034315a222c226163746f72223a227370696e65222c2264617461223a7b226368616e6765223a3333357d7d', '\xea6dc4d5'),
	(247, 1798379498731, 247, 'test-e740f9b7', 'message.published', 'deputy', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3234372c2274797065223a226d6573736167652e7075626c6973686564222c226174223a22323032362d31322d32375431333a35313a33382e3733315a222c226163746f72223a22646570757479222c2264617461223a7b226964223a226465707574793a33366661346439302d616537652d343635372d383636322d323965356230346537393962222c22636f6e7472616374223a22646f6e654032222c22686561646572223a227b5c2269645c223a5c226465707574793a33366661346439302d616537652d343635372d383636322d3239653562303465373939625c222c5c22636f6e74726163745c223a5c22646f6e6540325c222c5c22706172656e74735c223a5b5c227072696e636970616c3a31316563303063392d363562382d346331332d393961342d3630653863656266616531395c225d2c5c227265706c79546f5c223a5c227072696e636970616c3a31316563303063392d363562382d346331332d393961342d3630653863656266616531395c222c5c226469676573745c223a5c22763154706e773679756273327a6d366a6144595f645754736679486767647a447649596c654d38387736515c227d222c227365616c223a3234362c226b6964223a22623871427535692d4e6b5f76457958314c32743736456b6e746c5a4d423755705a4a777443774552433859222c226279746573223a3236312c22706172656e7473223a5b3233355d2c2272756e223a3233352c22686f70223a322c22746f223a227072696e636970616c222c227265706c79546f223a3233352c22646561646c696e65223a22323032362d31322d32385431333a35313a33382e3634305a222c226d61726b73223a5b22756e74727573746564225d2c226772616e74223a3233352c22706f6c696379223a332c2264656c69766572696573223a5b7b22726561646572223a227072696e636970616c222c22686f6c6473223a5b22617070726f76616c225d7d5d7d7d', '\x9f471aa7'),
	(248, 1798379498731, 247, 'test-e740f9b7', 'approval.requested', 'deputy', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3234382c2274797065223a22617070726f76616c2e726571756573746564222c226174223a22323032362d31322d32375431333a35313a33382e3733315a222c226163746f72223a22646570757479222c2264617461223a7b22617070726f76616c223a226465707574793a33366661346439302d616537652d343635372d383636322d323965356230346537393962222c226d657373616765223a3234372c2268617368223a226e3276563058454b4c53443771666a6744315f65505546554c6e574f4d5950524b3661483031373862686f222c22636f6e7472616374223a22646f6e654032222c226772616e74223a3233352c22706f6c696379223a332c22726571756972656d656e7473223a5b7b2272756c65223a227370696e652e636c617373222c227465616d223a22696e74616b65222c22617070726f76657273223a317d2c7b2272756c65223a227370696e652e756e74727573746564222c227465616d223a22696e74616b65222c22617070726f76657273223a317d5d2c22657870697265734174223a22323032362d31322d32385431333a35313a33382e3733315a227d7d', '\xbb493a48'),
	(249, 1798379498731, 235, 'test-e740f9b7', 'reply.held', 'deputy', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3234392c2274797065223a227265706c792e68656c64222c226174223a22323032362d31322d32375431333a35313a33382e3733315a222c226163746f72223a22646570757479222c2264617461223a7b226964223a227072696e636970616c3a31316563303063392d363562382d346331332d393961342d363065386365626661653139222c226d657373616765223a3233352c227265706c79223a3234372c226d61726b73223a5b22756e74727573746564225d7d7d', '\x56198471'),
	(250, 1798379498731, 235, 'test-e740f9b7', 'delivery.acked', 'deputy', 'deputy', NULL, '\x7b2276223a312c22706f736974696f6e223a3235302c2274797065223a2264656c69766572792e61636b6564222c226174223a22323032362d31322d32375431333a35313a33382e3733315a222c226163746f72223a22646570757479222c2264617461223a7b226964223a227072696e636970616c3a31316563303063392d363562382d346331332d393961342d363065386365626661653139222c226d657373616765223a3233352c22726561646572223a22646570757479222c227461736b223a747275652c226f757470757473223a5b7b226964223a226465707574793a33366661346439302d616537652d343635372d383636322d323965356230346537393962222c22706f736974696f6e223a3234377d5d7d7d', '\xabad61b8'),
	(251, 1798379498731, 235, 'test-e740f9b7', 'approval.closed', 'deputy', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3235312c2274797065223a22617070726f76616c2e636c6f736564222c226174223a22323032362d31322d32375431333a35313a33382e3733315a222c226163746f72223a22646570757479222c2264617461223a7b22617070726f76616c223a2234356239653436372d313930312d383063352d613630352d333531313662636337303730222c226d657373616765223a3233352c2268617368223a22614b527a6d31484f6c3033476f632d5f6e6a535667514d664441684432426c4e706573767a55626f496749222c227374617465223a22564f4944227d7d', '\x0950e6c5'),
	(461, 1798379501637, NULL, 'test-e740f9b7', 'webhook.removed', 'admin', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3436312c2274797065223a22776562686f6f6b2e72656d6f766564222c226174223a22323032362d31322d32375431333a35313a34312e3633375a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a227061676572227d7d', '\x9bd85eab'),
	(463, 1798379501682, NULL, 'test-e740f9b7', 'key.added', 'admin', 'admin', NULL, '\x7b2276223a312c22706f736974696f6e223a3436332c2274797065223a226b65792e6164646564222c226174223a22323032362d31322d32375431333a35313a34312e3638325a222c226163746f72223a2261646d696e222c2264617461223a7b227072696e636970616c223a2261646d696e222c226b6964223a2246396f2d5a734a757649566a355a7672786b5862514f437547676f61355f633268776a634f526f66536c45222c226a776b223a7b226b7479223a224f4b50222c22637276223a2245643235353139222c2278223a224f457637675148544c487177646f6f42315237764a784a6b4b3652595f616e472d312d7a703045556d5a59227d7d7d', '\x64e740b7'),
	(258, 1798379498812, NULL, 'test-e740f9b7', 'contract.registered', 'admin', NULL, 'pay@1', '\x7b2276223a312c22706f736974696f6e223a3235382c2274797065223a22636f6e74726163742e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a33382e3831325a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a22706179222c2276657273696f6e223a312c22736368656d61223a7b2274797065223a226f626a656374227d2c227465726d73223a7b226f776e6572223a22696e74616b65222c226c656173654d73223a3630303030302c2274696d656f75744d73223a333630303030302c22617474656d707473223a352c226261636b6f66664d73223a302c2272657175697265526561646572223a747275657d7d7d', '\x4a88dbea'),
	(259, 1798379498812, NULL, 'test-e740f9b7', 'agent.registered', 'admin', 'shop', NULL, '\x7b2276223a312c22706f736974696f6e223a3235392c2274797065223a226167656e742e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a33382e3831325a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a2273686f70222c227465616d223a22696e74616b65222c2273656e6473223a5b227061794031225d2c227265616473223a5b5d7d7d', '\x0e5592d9'),
	(260, 1798379498812, NULL, 'test-e740f9b7', 'key.added', 'admin', 'shop', NULL, '\x7b2276223a312c22706f736974696f6e223a3236302c2274797065223a226b65792e6164646564222c226174223a22323032362d31322d32375431333a35313a33382e3831325a222c226163746f72223a2261646d696e222c2264617461223a7b227072696e636970616c223a2273686f70222c226b6964223a2237326e3634355578705f5250714469485f6c776c71424f6d6645414638504d3233344b444e332d4b7a4751222c226a776b223a7b226b7479223a224f4b50222c22637276223a2245643235353139222c2278223a227471786f3432623969393368594a423436376967733269775844714a6939774d6e476430326d4757635f45227d7d7d', '\xa81ba27f'),
	(261, 1798379498812, NULL, 'test-e740f9b7', 'agent.registered', 'admin', 'payer', NULL, '\x7b2276223a312c22706f736974696f6e223a3236312c2274797065223a226167656e742e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a33382e3831325a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a227061796572222c227465616d223a2266696e616e6365222c2273656e6473223a5b5d2c227265616473223a5b7b22636f6e7472616374223a227061794031227d5d7d7d', '\xef5cffe0'),
	(262, 1798379498812, NULL, 'test-e740f9b7', 'key.added', 'admin', 'payer', NULL, '\x7b2276223a312c22706f736974696f6e223a3236322c2274797065223a226b65792e6164646564222c226174223a22323032362d31322d32375431333a35313a33382e3831325a222c226163746f72223a2261646d696e222c2264617461223a7b227072696e636970616c223a227061796572222c226b6964223a22416b6d484b714b42506651695561757649755a4b474c4d386a794853346c656531494c714c373364794b55222c226a776b223a7b226b7479223a224f4b50222c22637276223a2245643235353139222c2278223a225f5766563634437456416b3244494946564b3734437443545f7a4d7156335f686847675a6a504e4b502d51227d7d7d', '\xcbd3486e'),
	(263, 1798379498812, NULL, 'test-e740f9b7', 'agent.registered', 'admin', 'bystander', NULL, '\x7b2276223a312c22706f736974696f6e223a3236332c2274797065223a226167656e742e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a33382e3831325a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a2262797374616e646572222c227465616d223a22696e74616b65222c2273656e6473223a5b5d2c227265616473223a5b5d7d7d', '\xa49bea52'),
	(264, 1798379498812, NULL, 'test-e740f9b7', 'key.added', 'admin', 'bystander', NULL, '\x7b2276223a312c22706f736974696f6e223a3236342c2274797065223a226b65792e6164646564222c226174223a22323032362d31322d32375431333a35313a33382e3831325a222c226163746f72223a2261646d696e222c2264617461223a7b227072696e636970616c223a2262797374616e646572222c226b6964223a2252692d58454a416e59536330775533365276756349516a777562527065316a586b49437a4c44514f435467222c226a776b223a7b226b7479223a224f4b50222c22637276223a2245643235353139222c2278223a22473938375966707031702d61673079616e66306864696b4a62705a744a7a573756394556696547335f3651227d7d7d', '\x0966622f'),
	(301, 1798379499131, NULL, 'test-e740f9b7', 'seal.recorded', 'editor', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3330312c2274797065223a227365616c2e7265636f72646564222c226174223a22323032362d31322d32375431333a35313a33392e3133315a222c226163746f72223a22656469746f72222c2264617461223a7b22746f6b656e223a2265794a68624763694f694a465a45525451534973496e523563434936496e4e776157356c4c584e6c59577772616e64304969776961326c6b496a6f695a6a4e496247744e553268735a32744e5a306b304f574577625331666345393064546c464c586456555649306157773255545a44597a63774f434a392e65794a7063334d694f694a6c5a476c30623349694c434a68645751694f694a7a63476c755a5339305a584e304c5755334e44426d4f5749334c32526a597a4a6a5a544a684c575a6a596a63744e4749344e7931694e7a677a4c57466a4e47466a5a444e6b4d5745344d694973496d6c68644349364d5463354f444d334f5451354f5377695a586877496a6f784e7a6b344d7a63354e7a6b354c434a746332647a496a7062496a567252444a3065566f7a51304a6b4d4535584d32564752335a315246564d6246424a52546c4b4c556c4f616b566e4d486449655331325a4738695858302e6b7a42484f6831785f48534c31424e4e424b4e665a6f647a34546e4853356266546d723931727a4b2d3857554237426d376b3476644f764179466f7246483266746578376a4d426461364b3879326c45684741314267227d7d', '\x73513b59'),
	(302, 1798379499131, 302, 'test-e740f9b7', 'message.published', 'editor', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3330322c2274797065223a226d6573736167652e7075626c6973686564222c226174223a22323032362d31322d32375431333a35313a33392e3133315a222c226163746f72223a22656469746f72222c2264617461223a7b226964223a22656469746f723a63386165653162332d636235652d343864332d616136342d376465376436356437383536222c22636f6e7472616374223a2262726965664031222c22686561646572223a227b5c2269645c223a5c22656469746f723a63386165653162332d636235652d343864332d616136342d3764653764363564373835365c222c5c22636f6e74726163745c223a5c22627269656640315c222c5c22746f5c223a5c226164615c222c5c226469676573745c223a5c22706a4855776a45724f48315544686853723563686e4a357546724f71684b467353395130772d587a3442305c227d222c227365616c223a3330312c226b6964223a226633486c6b4d53686c676b4d6749343961306d2d5f704f747539452d7755515234696c3651364363373038222c226279746573223a3238382c22706172656e7473223a5b5d2c227265666572656e636573223a312c2272756e223a3330322c22686f70223a312c22746f223a22616461222c22706f6c696379223a332c2264656c69766572696573223a5b7b22726561646572223a22616461227d5d7d7d', '\xad155471'),
	(303, 1798379499142, 302, 'test-e740f9b7', 'delivery.claimed', 'ada', 'ada', NULL, '\x7b2276223a312c22706f736974696f6e223a3330332c2274797065223a2264656c69766572792e636c61696d6564222c226174223a22323032362d31322d32375431333a35313a33392e3134325a222c226163746f72223a22616461222c2264617461223a7b226964223a22656469746f723a63386165653162332d636235652d343864332d616136342d376465376436356437383536222c226d657373616765223a3330322c22726561646572223a22616461222c22617474656d7074223a312c226c65617365223a22384c65666e616f457046546c403330323a616461222c22657870697265734174223a22323032362d31322d32375431343a30313a33392e3134325a227d7d', '\x91059efb'),
	(320, 1798379499483, 302, 'test-e740f9b7', 'outside.read', 'ada', 'ada', NULL, '\x7b2276223a312c22706f736974696f6e223a3332302c2274797065223a226f7574736964652e72656164222c226174223a22323032362d31322d32375431333a35313a33392e3438335a222c226163746f72223a22616461222c2264617461223a7b226167656e74223a22616461222c2268616e646c696e67223a7b226964223a22656469746f723a63386165653162332d636235652d343864332d616136342d376465376436356437383536222c226d657373616765223a3330322c22726561646572223a22616461222c226c65617365223a22384c65666e616f457046546c403330323a616461227d2c227265666572656e6365223a302c22646967657374223a2261397357327479654a76615654416c6d49364d425f3856536450773350393078343965516b674d66364e67227d7d', '\xed9acdbc'),
	(321, 1798379499503, NULL, 'test-e740f9b7', 'seal.recorded', 'ada', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3332312c2274797065223a227365616c2e7265636f72646564222c226174223a22323032362d31322d32375431333a35313a33392e3530335a222c226163746f72223a22616461222c2264617461223a7b22746f6b656e223a2265794a68624763694f694a465a45525451534973496e523563434936496e4e776157356c4c584e6c59577772616e64304969776961326c6b496a6f695a6e566e636b356664545a66526c644d4d45786965584a6b5a3256585a6a51745633566f6145524e65584248646b343351557055526b343052534a392e65794a7063334d694f694a685a4745694c434a68645751694f694a7a63476c755a5339305a584e304c5755334e44426d4f5749334c32526a597a4a6a5a544a684c575a6a596a63744e4749344e7931694e7a677a4c57466a4e47466a5a444e6b4d5745344d694973496d6c68644349364d5463354f444d334f5451354f5377695a586877496a6f784e7a6b344d7a63354e7a6b354c434a746332647a496a7062496b35434f4868765455347861565a7262546872516a4d7454457047546a42694f474a4a62316c76553346465557777857585a524f4574525a4451695858302e4970424766442d464934485f5a526b6a72436c7576334855615f67434e55657974593477664a2d5641786579563466374950486836416839337a564a577345535a4277464e67543552483355697057474948696e4451227d7d', '\x02a9a6e1'),
	(322, 1798379499503, 322, 'test-e740f9b7', 'message.published', 'ada', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3332322c2274797065223a226d6573736167652e7075626c6973686564222c226174223a22323032362d31322d32375431333a35313a33392e3530335a222c226163746f72223a22616461222c2264617461223a7b226964223a226164613a33633061666237332d616531622d346338312d626532612d333134636366313233363038222c22636f6e7472616374223a2266696e64696e674031222c22686561646572223a227b5c2269645c223a5c226164613a33633061666237332d616531622d346338312d626532612d3331346363663132333630385c222c5c22636f6e74726163745c223a5c2266696e64696e6740315c222c5c22706172656e74735c223a5b5c22656469746f723a63386165653162332d636235652d343864332d616136342d3764653764363564373835365c225d2c5c22636f6e666964656e63655c223a302e352c5c226469676573745c223a5c22516565544c2d62466e726a637a73637a514845426e39326b464730744d313079312d524c336543356175515c227d222c227365616c223a3332312c226b6964223a22667567724e5f75365f46574c304c6279726467655766342d57756868444d797047764e37414a54464e3445222c226279746573223a3231362c22706172656e7473223a5b3330325d2c22736f7572636573223a5b3330372c3330382c3330392c3331362c3332305d2c2272756e223a3330322c22686f70223a322c22706f6c696379223a332c2264656c69766572696573223a5b7b22726561646572223a226465736b222c22686f6c6473223a5b22617070726f76616c225d7d5d7d7d', '\x6c342ef2'),
	(323, 1798379499503, 322, 'test-e740f9b7', 'approval.requested', 'ada', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3332332c2274797065223a22617070726f76616c2e726571756573746564222c226174223a22323032362d31322d32375431333a35313a33392e3530335a222c226163746f72223a22616461222c2264617461223a7b22617070726f76616c223a226164613a33633061666237332d616531622d346338312d626532612d333134636366313233363038222c226d657373616765223a3332322c2268617368223a224e4238786f4d4e3169566b6d386b42332d4c4a464e30623862496f596f537145516c31597651384b516434222c22636f6e7472616374223a2266696e64696e674031222c22706f6c696379223a332c22726571756972656d656e7473223a5b7b2272756c65223a227370696e652e636c617373222c227465616d223a22696e74616b65222c22617070726f76657273223a317d5d2c22657870697265734174223a22323032362d31322d32385431333a35313a33392e3530335a227d7d', '\xf2c64ede'),
	(334, 1798379499862, NULL, 'test-e740f9b7', 'standing.spread', 'spine', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3333342c2274797065223a227374616e64696e672e737072656164222c226174223a22323032362d31322d32375431333a35313a33392e3836325a222c226163746f72223a227370696e65222c2264617461223a7b226368616e6765223a3333317d7d', '\x9560985b'),
	(410, 1798379500829, NULL, 'test-e740f9b7', 'partner.invited', 'admin', 'acme', NULL, '\x7b2276223a312c22706f736974696f6e223a3431302c2274797065223a22706172746e65722e696e7669746564222c226174223a22323032362d31322d32375431333a35313a34302e3832395a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a2261636d65222c227465616d223a22696e74616b65222c22636f646548617368223a2269585f6654636f644e436f465964722d4c363273536f456d585f79554468747a556c43635255474c393867222c22657870697265734174223a22323032362d31322d32385431333a35313a34302e3830395a222c22616363657373556e74696c223a22323032362d31322d32385431333a35313a34302e3830395a222c2273656e6473223a5b5d2c227265616473223a5b22737570706c794031225d2c2271756f7461223a7b227065724d73223a333630303030302c226d65737361676573223a313030307d7d7d', '\x00f46362'),
	(424, 1798379501160, NULL, 'test-e740f9b7', 'session.started', 'person-2f25a339341a8a358de59b43', 'person-2f25a339341a8a358de59b43', NULL, '\x7b2276223a312c22706f736974696f6e223a3432342c2274797065223a2273657373696f6e2e73746172746564222c226174223a22323032362d31322d32375431333a35313a34312e3136305a222c226163746f72223a22706572736f6e2d326632356133333933343161386133353864653539623433222c2264617461223a7b226f70657261746f72223a22706572736f6e2d326632356133333933343161386133353864653539623433222c22636c69656e74223a22636c69222c22657870697265734174223a22323032362d31322d32375432313a35313a34312e3030305a227d7d', '\xc5720aa3'),
	(425, 1798379501184, NULL, 'test-e740f9b7', 'session.ended', 'person-2f25a339341a8a358de59b43', 'person-2f25a339341a8a358de59b43', NULL, '\x7b2276223a312c22706f736974696f6e223a3432352c2274797065223a2273657373696f6e2e656e646564222c226174223a22323032362d31322d32375431333a35313a34312e3138345a222c226163746f72223a22706572736f6e2d326632356133333933343161386133353864653539623433222c2264617461223a7b226f70657261746f72223a22706572736f6e2d326632356133333933343161386133353864653539623433222c2273657373696f6e223a3432342c22657870697265734174223a22323032362d31322d32375432313a35313a34312e3030305a227d7d', '\xa38f574c'),
	(428, 1798379501301, NULL, 'test-e740f9b7', 'group.retired', 'admin', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3432382c2274797065223a2267726f75702e72657469726564222c226174223a22323032362d31322d32375431333a35313a34312e3330315a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a2274656d7073227d7d', '\x565be3d7'),
	(269, 1798379498892, 266, 'test-e740f9b7', 'effect.ended', 'payer', 'payer', NULL, '\x7b2276223a312c22706f736974696f6e223a3236392c2274797065223a226566666563742e656e646564222c226174223a22323032362d31322d32375431333a35313a33382e3839325a222c226163746f72223a227061796572222c2264617461223a7b226964223a2273686f703a36356636653231312d636363322d346162332d626531642d363634333965313034353331222c226d657373616765223a3236362c22726561646572223a227061796572222c226b6579223a2234346236393961352d383764312d386538332d386662372d373435666430393763636333222c226c65617365223a22484a44395a51576967696a66403236363a7061796572222c22646967657374223a2271534c7066706a4e4e4843306b3356447277415376393866584b50614f526f5051715249474a4f36764345227d7d', '\x067dfd90'),
	(281, 1798379498968, 266, 'test-e740f9b7', 'effect.ended', 'payer', 'payer', NULL, '\x7b2276223a312c22706f736974696f6e223a3238312c2274797065223a226566666563742e656e646564222c226174223a22323032362d31322d32375431333a35313a33382e3936385a222c226163746f72223a227061796572222c2264617461223a7b226964223a2273686f703a36356636653231312d636363322d346162332d626531642d363634333965313034353331222c226d657373616765223a3236362c22726561646572223a227061796572222c226b6579223a2233396162383334662d623164622d383563352d396662302d336238663937613638376131222c226c65617365223a22484a44395a51576967696a66403236363a7061796572222c22646967657374223a222d7a4f35453474687a7a4f77645443646351774343504349324446525a4637306c5975597241444a555a6f227d7d', '\x4e045545'),
	(283, 1798379498989, 266, 'test-e740f9b7', 'effect.resolved', 'admin', 'payer', NULL, '\x7b2276223a312c22706f736974696f6e223a3238332c2274797065223a226566666563742e7265736f6c766564222c226174223a22323032362d31322d32375431333a35313a33382e3938395a222c226163746f72223a2261646d696e222c2264617461223a7b226964223a2273686f703a36356636653231312d636363322d346162332d626531642d363634333965313034353331222c226d657373616765223a3236362c22726561646572223a227061796572222c226b6579223a2234373565616433322d386337382d383338612d393031322d616438396330633566643137222c2268617070656e6564223a66616c73652c22646967657374223a2259724d2d486a4a36714a5f4e6f523261616d5f326a4d5358554e596f4f375079554e70712d596868726563227d7d', '\x36bc1cae'),
	(284, 1798379499027, NULL, 'test-e740f9b7', 'contract.registered', 'admin', NULL, 'brief@1', '\x7b2276223a312c22706f736974696f6e223a3238342c2274797065223a22636f6e74726163742e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a33392e3032375a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a226272696566222c2276657273696f6e223a312c22736368656d61223a7b2274797065223a226f626a656374227d2c227465726d73223a7b226f776e6572223a22696e74616b65222c226c656173654d73223a3630303030302c2274696d656f75744d73223a333630303030302c22617474656d707473223a352c226261636b6f66664d73223a302c2272657175697265526561646572223a747275657d7d7d', '\x41de359b'),
	(285, 1798379499027, NULL, 'test-e740f9b7', 'contract.registered', 'admin', NULL, 'finding@1', '\x7b2276223a312c22706f736974696f6e223a3238352c2274797065223a22636f6e74726163742e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a33392e3032375a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a2266696e64696e67222c2276657273696f6e223a312c22736368656d61223a7b2274797065223a226f626a656374227d2c227465726d73223a7b226f776e6572223a22696e74616b65222c226c656173654d73223a3630303030302c2274696d656f75744d73223a333630303030302c22617474656d707473223a352c226261636b6f66664d73223a302c2272657175697265526561646572223a747275652c22636c617373223a227772697465227d7d7d', '\x48e24eb0'),
	(286, 1798379499027, NULL, 'test-e740f9b7', 'contract.registered', 'admin', NULL, 'fact@1', '\x7b2276223a312c22706f736974696f6e223a3238362c2274797065223a22636f6e74726163742e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a33392e3032375a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a2266616374222c2276657273696f6e223a312c22736368656d61223a7b2274797065223a226f626a656374222c2270726f70657274696573223a7b2272617465223a7b2274797065223a226e756d626572227d7d7d2c227465726d73223a7b226f776e6572223a22696e74616b65222c226c656173654d73223a3630303030302c2274696d656f75744d73223a333630303030302c22617474656d707473223a352c226261636b6f66664d73223a302c2272657175697265526561646572223a66616c73657d7d7d', '\x9a84b1f5'),
	(287, 1798379499027, NULL, 'test-e740f9b7', 'agent.registered', 'admin', 'editor', NULL, '\x7b2276223a312c22706f736974696f6e223a3238372c2274797065223a226167656e742e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a33392e3032375a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a22656469746f72222c227465616d223a226e657773222c2273656e6473223a5b2262726965664031225d2c227265616473223a5b5d2c22617574686f72697479223a7b22616c6c6f77223a5b5d2c2264656c656761746573223a5b222a225d2c22756e74727573746564223a66616c73652c2273616e697469736573223a5b5d7d7d7d', '\xec244cf0'),
	(288, 1798379499027, NULL, 'test-e740f9b7', 'key.added', 'admin', 'editor', NULL, '\x7b2276223a312c22706f736974696f6e223a3238382c2274797065223a226b65792e6164646564222c226174223a22323032362d31322d32375431333a35313a33392e3032375a222c226163746f72223a2261646d696e222c2264617461223a7b227072696e636970616c223a22656469746f72222c226b6964223a226633486c6b4d53686c676b4d6749343961306d2d5f704f747539452d7755515234696c3651364363373038222c226a776b223a7b226b7479223a224f4b50222c22637276223a2245643235353139222c2278223a224c565f4c364f54716c6a50774d367777526b6f386959654152423663535635434c706b7277597272536a67227d7d7d', '\xee6e44d3'),
	(289, 1798379499027, NULL, 'test-e740f9b7', 'agent.registered', 'admin', 'ada', NULL, '\x7b2276223a312c22706f736974696f6e223a3238392c2274797065223a226167656e742e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a33392e3032375a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a22616461222c227465616d223a227265736561726368222c2273656e6473223a5b2266696e64696e674031222c22666163744031225d2c227265616473223a5b7b22636f6e7472616374223a2262726965664031227d5d2c22617574686f72697479223a7b22616c6c6f77223a5b5d2c2264656c656761746573223a5b222a225d2c22756e74727573746564223a66616c73652c2273616e697469736573223a5b5d7d7d7d', '\xf381130a'),
	(290, 1798379499027, NULL, 'test-e740f9b7', 'key.added', 'admin', 'ada', NULL, '\x7b2276223a312c22706f736974696f6e223a3239302c2274797065223a226b65792e6164646564222c226174223a22323032362d31322d32375431333a35313a33392e3032375a222c226163746f72223a2261646d696e222c2264617461223a7b227072696e636970616c223a22616461222c226b6964223a22667567724e5f75365f46574c304c6279726467655766342d57756868444d797047764e37414a54464e3445222c226a776b223a7b226b7479223a224f4b50222c22637276223a2245643235353139222c2278223a226365686f514d447574336d6b54784833597a7a4a69503734353036417859594f716870496e4e4c47634851227d7d7d', '\x88610b60'),
	(291, 1798379499027, NULL, 'test-e740f9b7', 'agent.registered', 'admin', 'ben', NULL, '\x7b2276223a312c22706f736974696f6e223a3239312c2274797065223a226167656e742e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a33392e3032375a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a2262656e222c227465616d223a227265736561726368222c2273656e6473223a5b2266696e64696e674031222c22666163744031225d2c227265616473223a5b7b22636f6e7472616374223a2262726965664031227d5d7d7d', '\x7bd401f9'),
	(292, 1798379499027, NULL, 'test-e740f9b7', 'key.added', 'admin', 'ben', NULL, '\x7b2276223a312c22706f736974696f6e223a3239322c2274797065223a226b65792e6164646564222c226174223a22323032362d31322d32375431333a35313a33392e3032375a222c226163746f72223a2261646d696e222c2264617461223a7b227072696e636970616c223a2262656e222c226b6964223a22435349625368514876542d6f6962387233786c524d766b5f4b7241774d6a59674c774e7344726961774c59222c226a776b223a7b226b7479223a224f4b50222c22637276223a2245643235353139222c2278223a22656a687a4f666c3139717a7447763746386f3139664b725749364c7358763133365242726564657a414c4d227d7d7d', '\x7dfc2bd8'),
	(293, 1798379499027, NULL, 'test-e740f9b7', 'agent.registered', 'admin', 'cat', NULL, '\x7b2276223a312c22706f736974696f6e223a3239332c2274797065223a226167656e742e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a33392e3032375a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a22636174222c227465616d223a227265736561726368222c2273656e6473223a5b2266696e64696e674031222c22666163744031225d2c227265616473223a5b7b22636f6e7472616374223a2262726965664031227d5d7d7d', '\xf57107ab'),
	(294, 1798379499027, NULL, 'test-e740f9b7', 'key.added', 'admin', 'cat', NULL, '\x7b2276223a312c22706f736974696f6e223a3239342c2274797065223a226b65792e6164646564222c226174223a22323032362d31322d32375431333a35313a33392e3032375a222c226163746f72223a2261646d696e222c2264617461223a7b227072696e636970616c223a22636174222c226b6964223a22596a6e5a6d4c6a57486953794d386a7531314373724e4a3643306e46623258514f5a4179464b756a47496b222c226a776b223a7b226b7479223a224f4b50222c22637276223a2245643235353139222c2278223a224e43515744576e5a5036744e467978466b734743445a7531385a447868563039563854766c4166536a7151227d7d7d', '\x9c399072'),
	(295, 1798379499027, NULL, 'test-e740f9b7', 'agent.registered', 'admin', 'desk', NULL, '\x7b2276223a312c22706f736974696f6e223a3239352c2274797065223a226167656e742e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a33392e3032375a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a226465736b222c227465616d223a226e657773222c2273656e6473223a5b5d2c227265616473223a5b7b22636f6e7472616374223a2266696e64696e674031227d5d7d7d', '\x7cf89a1e'),
	(296, 1798379499027, NULL, 'test-e740f9b7', 'key.added', 'admin', 'desk', NULL, '\x7b2276223a312c22706f736974696f6e223a3239362c2274797065223a226b65792e6164646564222c226174223a22323032362d31322d32375431333a35313a33392e3032375a222c226163746f72223a2261646d696e222c2264617461223a7b227072696e636970616c223a226465736b222c226b6964223a226d556b486a6c754f6f4e533870736f6f65456e306d70424f515837504f6d634f6f646a51573842424c5963222c226a776b223a7b226b7479223a224f4b50222c22637276223a2245643235353139222c2278223a227a44533051326c786f737079676568476f37534f726c6e4374397278544f4c45365f573549675968676377227d7d7d', '\xd9cd8c47'),
	(297, 1798379499027, NULL, 'test-e740f9b7', 'operator.registered', 'admin', 'curator', NULL, '\x7b2276223a312c22706f736974696f6e223a3239372c2274797065223a226f70657261746f722e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a33392e3032375a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a2263757261746f72222c22726f6c6573223a5b22617070726f766572225d2c227465616d73223a5b227265736561726368225d7d7d', '\x48532cb2'),
	(298, 1798379499027, NULL, 'test-e740f9b7', 'key.added', 'admin', 'curator', NULL, '\x7b2276223a312c22706f736974696f6e223a3239382c2274797065223a226b65792e6164646564222c226174223a22323032362d31322d32375431333a35313a33392e3032375a222c226163746f72223a2261646d696e222c2264617461223a7b227072696e636970616c223a2263757261746f72222c226b6964223a22576a4d4630626b714e61494961325962365776323766534e772d586c4e2d564631696873737235536e5638222c226a776b223a7b226b7479223a224f4b50222c22637276223a2245643235353139222c2278223a223875423970553962354362552d5f487348335a6a4a6d4e68322d5734696a6b39505568527254546d6f4a41227d7d7d', '\x14ee5c8f'),
	(299, 1798379499027, NULL, 'test-e740f9b7', 'operator.registered', 'admin', 'surveyor', NULL, '\x7b2276223a312c22706f736974696f6e223a3239392c2274797065223a226f70657261746f722e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a33392e3032375a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a227375727665796f72222c22726f6c6573223a5b22617263686974656374225d2c227465616d73223a6e756c6c7d7d', '\x07665087'),
	(300, 1798379499027, NULL, 'test-e740f9b7', 'key.added', 'admin', 'surveyor', NULL, '\x7b2276223a312c22706f736974696f6e223a3330302c2274797065223a226b65792e6164646564222c226174223a22323032362d31322d32375431333a35313a33392e3032375a222c226163746f72223a2261646d696e222c2264617461223a7b227072696e636970616c223a227375727665796f72222c226b6964223a22467a68766c796c6b6d6d62376370376652767a515741633878646e73532d4d414935704d704331417a4b67222c226a776b223a7b226b7479223a224f4b50222c22637276223a2245643235353139222c2278223a2231336b4a58515245725348476e324a356b53693250415073655777476459746745324a7758444f47554a45227d7d7d', '\xfd301166'),
	(332, 1798379499824, 322, 'test-e740f9b7', 'approval.requested', 'spine', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3333322c2274797065223a22617070726f76616c2e726571756573746564222c226174223a22323032362d31322d32375431333a35313a33392e3832345a222c226163746f72223a227370696e65222c2264617461223a7b22617070726f76616c223a226164613a33633061666237332d616531622d346338312d626532612d333134636366313233363038222c226d657373616765223a3332322c2268617368223a224e4238786f4d4e3169566b6d386b42332d4c4a464e30623862496f596f537145516c31597651384b516434222c22636f6e7472616374223a2266696e64696e674031222c22706f6c696379223a332c22726571756972656d656e7473223a5b7b2272756c65223a227370696e652e636c617373222c227465616d223a22696e74616b65222c22617070726f76657273223a317d5d2c22657870697265734174223a22323032362d31322d32385431333a35313a33392e3832345a222c22726571756573746572223a22616461227d7d', '\x47b02321'),
	(333, 1798379499824, 322, 'test-e740f9b7', 'hold.lifted', 'spine', 'desk', NULL, '\x7b2276223a312c22706f736974696f6e223a3333332c2274797065223a22686f6c642e6c6966746564222c226174223a22323032362d31322d32375431333a35313a33392e3832345a222c226163746f72223a227370696e65222c2264617461223a7b226964223a226164613a33633061666237332d616531622d346338312d626532612d333134636366313233363038222c226d657373616765223a3332322c22726561646572223a226465736b222c22686f6c64223a2273757370656374227d7d', '\xe26f41fc'),
	(273, 1798379498934, 266, 'test-e740f9b7', 'effect.begun', 'payer', 'payer', NULL, '\x7b2276223a312c22706f736974696f6e223a3237332c2274797065223a226566666563742e626567756e222c226174223a22323032362d31322d32375431333a35313a33382e3933345a222c226163746f72223a227061796572222c2264617461223a7b226964223a2273686f703a36356636653231312d636363322d346162332d626531642d363634333965313034353331222c226d657373616765223a3236362c22726561646572223a227061796572222c226b6579223a2233316563623032662d316433332d386136652d616334382d643864393164376466356533222c226c65617365223a22484a44395a51576967696a66403236363a7061796572222c226964656d706f74656e74223a66616c73652c22636c617373223a2272656164222c22706f6c696379223a332c22646967657374223a2262376147483668364c75584459796c714963396646616e5f4f61707363376157462d686731354b7a455a4d227d7d', '\xd9578701'),
	(274, 1798379498946, 266, 'test-e740f9b7', 'effect.begun', 'payer', 'payer', NULL, '\x7b2276223a312c22706f736974696f6e223a3237342c2274797065223a226566666563742e626567756e222c226174223a22323032362d31322d32375431333a35313a33382e3934365a222c226163746f72223a227061796572222c2264617461223a7b226964223a2273686f703a36356636653231312d636363322d346162332d626531642d363634333965313034353331222c226d657373616765223a3236362c22726561646572223a227061796572222c226b6579223a2266616261613637652d353765662d383732392d626461632d373737303962636364346666222c226c65617365223a22484a44395a51576967696a66403236363a7061796572222c226964656d706f74656e74223a747275652c22636c617373223a2272656164222c22706f6c696379223a332c22646967657374223a223832517736436d356e32577867376a514e564d6e7a726867474b374c625a36777830496a70554e74517667227d7d', '\x25105464'),
	(275, 1798379498959, 266, 'test-e740f9b7', 'delivery.failed', 'payer', 'payer', NULL, '\x7b2276223a312c22706f736974696f6e223a3237352c2274797065223a2264656c69766572792e6661696c6564222c226174223a22323032362d31322d32375431333a35313a33382e3935395a222c226163746f72223a227061796572222c2264617461223a7b226964223a2273686f703a36356636653231312d636363322d346162332d626531642d363634333965313034353331222c226d657373616765223a3236362c22726561646572223a227061796572222c22617474656d7074223a312c226361757365223a224e41434b222c2272657472794174223a22323032362d31322d32375431333a35313a33382e3935395a222c22646967657374223a22696f5139746f497744394c44732d5f664b3134466e5479796675314a774b4175733451635649703870586f227d7d', '\xe8b51224'),
	(276, 1798379498959, 266, 'test-e740f9b7', 'effect.doubted', 'payer', 'payer', NULL, '\x7b2276223a312c22706f736974696f6e223a3237362c2274797065223a226566666563742e646f7562746564222c226174223a22323032362d31322d32375431333a35313a33382e3935395a222c226163746f72223a227061796572222c2264617461223a7b226964223a2273686f703a36356636653231312d636363322d346162332d626531642d363634333965313034353331222c226d657373616765223a3236362c22726561646572223a227061796572222c226b6579223a2233396162383334662d623164622d383563352d396662302d336238663937613638376131222c226964656d706f74656e74223a66616c73657d7d', '\xd8b9c7e4'),
	(277, 1798379498959, 266, 'test-e740f9b7', 'effect.doubted', 'payer', 'payer', NULL, '\x7b2276223a312c22706f736974696f6e223a3237372c2274797065223a226566666563742e646f7562746564222c226174223a22323032362d31322d32375431333a35313a33382e3935395a222c226163746f72223a227061796572222c2264617461223a7b226964223a2273686f703a36356636653231312d636363322d346162332d626531642d363634333965313034353331222c226d657373616765223a3236362c22726561646572223a227061796572222c226b6579223a2235363833343337392d616662652d386166652d393432382d623561353530636631336464222c226964656d706f74656e74223a66616c73657d7d', '\xc6e9db78'),
	(278, 1798379498959, 266, 'test-e740f9b7', 'effect.doubted', 'payer', 'payer', NULL, '\x7b2276223a312c22706f736974696f6e223a3237382c2274797065223a226566666563742e646f7562746564222c226174223a22323032362d31322d32375431333a35313a33382e3935395a222c226163746f72223a227061796572222c2264617461223a7b226964223a2273686f703a36356636653231312d636363322d346162332d626531642d363634333965313034353331222c226d657373616765223a3236362c22726561646572223a227061796572222c226b6579223a2234373565616433322d386337382d383338612d393031322d616438396330633566643137222c226964656d706f74656e74223a66616c73657d7d', '\x2e4d7705'),
	(279, 1798379498959, 266, 'test-e740f9b7', 'effect.doubted', 'payer', 'payer', NULL, '\x7b2276223a312c22706f736974696f6e223a3237392c2274797065223a226566666563742e646f7562746564222c226174223a22323032362d31322d32375431333a35313a33382e3935395a222c226163746f72223a227061796572222c2264617461223a7b226964223a2273686f703a36356636653231312d636363322d346162332d626531642d363634333965313034353331222c226d657373616765223a3236362c22726561646572223a227061796572222c226b6579223a2233316563623032662d316433332d386136652d616334382d643864393164376466356533222c226964656d706f74656e74223a66616c73657d7d', '\xc1981eed'),
	(280, 1798379498959, 266, 'test-e740f9b7', 'hold.placed', 'payer', 'payer', NULL, '\x7b2276223a312c22706f736974696f6e223a3238302c2274797065223a22686f6c642e706c61636564222c226174223a22323032362d31322d32375431333a35313a33382e3935395a222c226163746f72223a227061796572222c2264617461223a7b226964223a2273686f703a36356636653231312d636363322d346162332d626531642d363634333965313034353331222c226d657373616765223a3236362c22726561646572223a227061796572222c22686f6c64223a22656666656374227d7d', '\xde12f41d'),
	(282, 1798379498980, 266, 'test-e740f9b7', 'effect.resolved', 'admin', 'payer', NULL, '\x7b2276223a312c22706f736974696f6e223a3238322c2274797065223a226566666563742e7265736f6c766564222c226174223a22323032362d31322d32375431333a35313a33382e3938305a222c226163746f72223a2261646d696e222c2264617461223a7b226964223a2273686f703a36356636653231312d636363322d346162332d626531642d363634333965313034353331222c226d657373616765223a3236362c22726561646572223a227061796572222c226b6579223a2235363833343337392d616662652d386166652d393432382d623561353530636631336464222c2268617070656e6564223a747275652c22646967657374223a22333041384a692d7373764243516976516f727477554b7551574941537a30635735463158657a595f424977227d7d', '\xd25b13cc'),
	(326, 1798379499749, NULL, 'test-e740f9b7', 'standing.changed', 'spine', 'ben', NULL, '\x7b2276223a312c22706f736974696f6e223a3332362c2274797065223a227374616e64696e672e6368616e676564222c226174223a22323032362d31322d32375431333a35313a33392e3734395a222c226163746f72223a227370696e65222c2264617461223a7b226964223a227265636f72643a333136222c22736f75726365223a3331362c226167656e74223a2262656e222c226361757365223a3332352c22636f6e73756d657273223a5b22616461222c226465736b225d7d7d', '\x68402fc8'),
	(327, 1798379499749, 322, 'test-e740f9b7', 'standing.changed', 'spine', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3332372c2274797065223a227374616e64696e672e6368616e676564222c226174223a22323032362d31322d32375431333a35313a33392e3734395a222c226163746f72223a227370696e65222c2264617461223a7b226964223a226164613a33633061666237332d616531622d346338312d626532612d333134636366313233363038222c22736f75726365223a3332322c226167656e74223a22616461222c226361757365223a3332352c22636f6e73756d657273223a5b5d7d7d', '\xa73f5784'),
	(328, 1798379499749, 322, 'test-e740f9b7', 'approval.closed', 'spine', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3332382c2274797065223a22617070726f76616c2e636c6f736564222c226174223a22323032362d31322d32375431333a35313a33392e3734395a222c226163746f72223a227370696e65222c2264617461223a7b22617070726f76616c223a226164613a33633061666237332d616531622d346338312d626532612d333134636366313233363038222c226d657373616765223a3332322c2268617368223a224e4238786f4d4e3169566b6d386b42332d4c4a464e30623862496f596f537145516c31597651384b516434222c227374617465223a22564f4944227d7d', '\x1862fe8b'),
	(329, 1798379499749, 322, 'test-e740f9b7', 'hold.placed', 'spine', 'desk', NULL, '\x7b2276223a312c22706f736974696f6e223a3332392c2274797065223a22686f6c642e706c61636564222c226174223a22323032362d31322d32375431333a35313a33392e3734395a222c226163746f72223a227370696e65222c2264617461223a7b226964223a226164613a33633061666237332d616531622d346338312d626532612d333134636366313233363038222c226d657373616765223a3332322c22726561646572223a226465736b222c22686f6c64223a2273757370656374227d7d', '\x65b67675'),
	(331, 1798379499797, 322, 'test-e740f9b7', 'standing.cleared', 'admin', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3333312c2274797065223a227374616e64696e672e636c6561726564222c226174223a22323032362d31322d32375431333a35313a33392e3739375a222c226163746f72223a2261646d696e222c2264617461223a7b226964223a226164613a33633061666237332d616531622d346338312d626532612d333134636366313233363038222c22736f75726365223a3332322c226167656e74223a22616461222c22646967657374223a22773566586751317a583043365a4b774335646b4a463562656961344a32452d5475754f4c45483864576377227d7d', '\x2a30f5b2'),
	(355, 1798379500182, NULL, 'test-e740f9b7', 'seal.recorded', 'setter', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3335352c2274797065223a227365616c2e7265636f72646564222c226174223a22323032362d31322d32375431333a35313a34302e3138325a222c226163746f72223a22736574746572222c2264617461223a7b22746f6b656e223a2265794a68624763694f694a465a45525451534973496e523563434936496e4e776157356c4c584e6c59577772616e64304969776961326c6b496a6f694c56396c6256644b656c427a576c5a48574752535245557752307848636d686b63566846583238315830393364544d3451303933526c565952534a392e65794a7063334d694f694a7a5a5852305a5849694c434a68645751694f694a7a63476c755a5339305a584e304c5755334e44426d4f5749334c32526a597a4a6a5a544a684c575a6a596a63744e4749344e7931694e7a677a4c57466a4e47466a5a444e6b4d5745344d694973496d6c68644349364d5463354f444d334f5455774d4377695a586877496a6f784e7a6b344d7a63354f4441774c434a746332647a496a7062496b3136526b4e78576d686155444a534d546b3361317071616c6c6b64304651556b5247534646444e5778495345564356474679525856734e6b6b695858302e38634c76444c6b5964716f37456f6d4d334c4e46304b7258594c34572d56613639706d356a69736d756d5741496332504f4c7059424a2d4e4971544f47707058424162554633554e33732d516b766539725661314351227d7d', '\xd492bbc2'),
	(356, 1798379500182, 356, 'test-e740f9b7', 'message.published', 'setter', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3335362c2274797065223a226d6573736167652e7075626c6973686564222c226174223a22323032362d31322d32375431333a35313a34302e3138325a222c226163746f72223a22736574746572222c2264617461223a7b226964223a227365747465723a38383030663335352d366630302d343231612d626566632d336163323635373663393938222c22636f6e7472616374223a226578616d4031222c22686561646572223a227b5c2269645c223a5c227365747465723a38383030663335352d366630302d343231612d626566632d3361633236353736633939385c222c5c22636f6e74726163745c223a5c226578616d40315c222c5c226469676573745c223a5c22594339574e6956782d436939416b435749477135555948367a73666249764139354c37425a746a473338635c227d222c227365616c223a3335352c226b6964223a222d5f656d574a7a50735a5647586452444530474c477268647158455f6f355f4f77753338434f7746555845222c226279746573223a3134312c22706172656e7473223a5b5d2c2272756e223a3335362c22686f70223a312c227461736b223a747275652c22646561646c696e65223a22323032362d31322d32385431333a35313a34302e3138325a222c22706f6c696379223a332c2264656c69766572696573223a5b7b22726561646572223a6e756c6c7d5d7d7d', '\x03daee8f'),
	(357, 1798379500182, 356, 'test-e740f9b7', 'task.opened', 'setter', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3335372c2274797065223a227461736b2e6f70656e6564222c226174223a22323032362d31322d32375431333a35313a34302e3138325a222c226163746f72223a22736574746572222c2264617461223a7b226964223a227365747465723a38383030663335352d366630302d343231612d626566632d336163323635373663393938222c226d657373616765223a3335362c22646561646c696e65223a22323032362d31322d32385431333a35313a34302e3138325a227d7d', '\x41488406'),
	(358, 1798379500194, 356, 'test-e740f9b7', 'delivery.claimed', 'sitter', 'sitter', NULL, '\x7b2276223a312c22706f736974696f6e223a3335382c2274797065223a2264656c69766572792e636c61696d6564222c226174223a22323032362d31322d32375431333a35313a34302e3139345a222c226163746f72223a22736974746572222c2264617461223a7b226964223a227365747465723a38383030663335352d366630302d343231612d626566632d336163323635373663393938222c226d657373616765223a3335362c22726561646572223a22736974746572222c227461736b223a747275652c22617474656d7074223a312c226c65617365223a22577171583334635048774a6a40333536222c22657870697265734174223a22323032362d31322d32375431343a30313a34302e3139345a227d7d', '\x6eda5c91'),
	(359, 1798379500210, NULL, 'test-e740f9b7', 'seal.recorded', 'sitter', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3335392c2274797065223a227365616c2e7265636f72646564222c226174223a22323032362d31322d32375431333a35313a34302e3231305a222c226163746f72223a22736974746572222c2264617461223a7b22746f6b656e223a2265794a68624763694f694a465a45525451534973496e523563434936496e4e776157356c4c584e6c59577772616e64304969776961326c6b496a6f6957446c31596b6732596b4a7465556879536d77314e456c4c5a6d4574646d703552464244563070796357646d59307478655746705748684b52534a392e65794a7063334d694f694a7a615852305a5849694c434a68645751694f694a7a63476c755a5339305a584e304c5755334e44426d4f5749334c32526a597a4a6a5a544a684c575a6a596a63744e4749344e7931694e7a677a4c57466a4e47466a5a444e6b4d5745344d694973496d6c68644349364d5463354f444d334f5455774d4377695a586877496a6f784e7a6b344d7a63354f4441774c434a746332647a496a7062496b5a6c646b644c4e6b4a436243316f4f474e33646d4a33636d6f315a556476627a5a6e4f574a6d6232704a6355563261323831525845784e5645695858302e58383879776342742d414a586854543356664347734a646c6672456b5f3430627a4d5562346e7870593171715666536447366f686b492d6b385f6339765f45774b4b57786b3461304a364e3844684e6f554266354177227d7d', '\x2711f532'),
	(408, 1798379500761, NULL, 'test-e740f9b7', 'agent.registered', 'admin', 'procurer', NULL, '\x7b2276223a312c22706f736974696f6e223a3430382c2274797065223a226167656e742e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a34302e3736315a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a2270726f6375726572222c227465616d223a22696e74616b65222c2273656e6473223a5b22737570706c794031225d2c227265616473223a5b5d7d7d', '\x61c12b8e'),
	(307, 1798379499214, 302, 'test-e740f9b7', 'record.written', 'ada', 'ada', NULL, '\x7b2276223a312c22706f736974696f6e223a3330372c2274797065223a227265636f72642e7772697474656e222c226174223a22323032362d31322d32375431333a35313a33392e3231345a222c226163746f72223a22616461222c2264617461223a7b226167656e74223a22616461222c2268616e646c696e67223a7b226964223a22656469746f723a63386165653162332d636235652d343864332d616136342d376465376436356437383536222c226d657373616765223a3330322c22726561646572223a22616461222c226c65617365223a22384c65666e616f457046546c403330323a616461227d2c227772697465223a2264633665353830352d343234652d346263392d396133332d396336373438613061666561222c227265636f7264223a3330372c2263726561746564223a7b226b696e64223a224152544946414354222c226f776e6572223a227265736561726368222c2272656164657273223a7b226167656e7473223a5b5d2c227465616d73223a5b227265736561726368225d7d2c2277726974657273223a7b226167656e7473223a5b5d2c227465616d73223a5b227265736561726368225d7d7d2c2276657273696f6e223a312c22736f7572636573223a5b3330325d2c226279746573223a31352c227061727473223a5b3330342c3330355d2c22646967657374223a227a7652713064642d5669746e6f7336516f4a354972446f56674b4c686b697959426246486e4e2d6257714d227d7d', '\xc8fe8105'),
	(309, 1798379499256, 302, 'test-e740f9b7', 'record.written', 'ada', 'ada', NULL, '\x7b2276223a312c22706f736974696f6e223a3330392c2274797065223a227265636f72642e7772697474656e222c226174223a22323032362d31322d32375431333a35313a33392e3235365a222c226163746f72223a22616461222c2264617461223a7b226167656e74223a22616461222c2268616e646c696e67223a7b226964223a22656469746f723a63386165653162332d636235652d343864332d616136342d376465376436356437383536222c226d657373616765223a3330322c22726561646572223a22616461222c226c65617365223a22384c65666e616f457046546c403330323a616461227d2c227772697465223a2263656563386561372d386564342d343738612d616665642d326466323163383836616437222c227265636f7264223a3330392c2263726561746564223a7b226b696e64223a22455049534f444943222c226f776e6572223a227265736561726368222c2272656164657273223a7b226167656e7473223a5b5d2c227465616d73223a5b227265736561726368225d7d2c2277726974657273223a7b226167656e7473223a5b5d2c227465616d73223a5b227265736561726368225d7d7d2c2276657273696f6e223a312c22636f6e666964656e6365223a312c22736f7572636573223a5b3330322c3330372c3330385d2c226279746573223a35322c22646967657374223a2242567964455450693358745a6a4b495573537970685153485551455450716b576843794f7568426a4b336f227d7d', '\xf6fbc4a7'),
	(312, 1798379499305, 302, 'test-e740f9b7', 'memory.proposed', 'ada', 'ada', NULL, '\x7b2276223a312c22706f736974696f6e223a3331322c2274797065223a226d656d6f72792e70726f706f736564222c226174223a22323032362d31322d32375431333a35313a33392e3330355a222c226163746f72223a22616461222c2264617461223a7b226167656e74223a22616461222c2268616e646c696e67223a7b226964223a22656469746f723a63386165653162332d636235652d343864332d616136342d376465376436356437383536222c226d657373616765223a3330322c22726561646572223a22616461222c226c65617365223a22384c65666e616f457046546c403330323a616461227d2c227772697465223a2238633962643233612d643534392d343064392d393461372d613365376662373839326466222c227265636f7264223a3331322c2263726561746564223a7b226b696e64223a2243414e4f4e4943414c222c226f776e6572223a227265736561726368222c2272656164657273223a7b226167656e7473223a5b5d2c227465616d73223a5b227265736561726368225d7d2c2277726974657273223a7b226167656e7473223a5b5d2c227465616d73223a5b227265736561726368225d7d7d2c2276657273696f6e223a312c22636f6e666964656e6365223a302e392c22736f7572636573223a5b3330322c3330372c3330382c3330395d2c226279746573223a382c22646967657374223a226646524e55716e537546313341325a764b4b796a4e734163634f6e4e4242346a4454584e53343171346a45222c22636f6e6669726d6174696f6e73223a327d7d', '\x3fe30567'),
	(314, 1798379499338, 302, 'test-e740f9b7', 'memory.proposed', 'ada', 'ada', NULL, '\x7b2276223a312c22706f736974696f6e223a3331342c2274797065223a226d656d6f72792e70726f706f736564222c226174223a22323032362d31322d32375431333a35313a33392e3333385a222c226163746f72223a22616461222c2264617461223a7b226167656e74223a22616461222c2268616e646c696e67223a7b226964223a22656469746f723a63386165653162332d636235652d343864332d616136342d376465376436356437383536222c226d657373616765223a3330322c22726561646572223a22616461222c226c65617365223a22384c65666e616f457046546c403330323a616461227d2c227772697465223a2232333237343366642d393932332d343433362d396539352d393233643866386233643736222c227265636f7264223a3331342c2263726561746564223a7b226b696e64223a2243414e4f4e4943414c222c226f776e6572223a227265736561726368222c2272656164657273223a7b226167656e7473223a5b5d2c227465616d73223a5b227265736561726368225d7d2c2277726974657273223a7b226167656e7473223a5b5d2c227465616d73223a5b227265736561726368225d7d7d2c2276657273696f6e223a312c22636f6e666964656e6365223a302e392c22736f7572636573223a5b3330322c3330372c3330382c3330395d2c226279746573223a382c22646967657374223a227a4c4c5544334f6631726642335256466731366d516a68416f58746d7a693773555574566a724d55774455222c22636f6e6669726d6174696f6e73223a327d7d', '\x0fb9cf01'),
	(316, 1798379499365, NULL, 'test-e740f9b7', 'record.written', 'ben', 'ben', NULL, '\x7b2276223a312c22706f736974696f6e223a3331362c2274797065223a227265636f72642e7772697474656e222c226174223a22323032362d31322d32375431333a35313a33392e3336355a222c226163746f72223a2262656e222c2264617461223a7b226167656e74223a2262656e222c227772697465223a2262383236343033312d656331662d343732392d393032362d366439653166343337313736222c227265636f7264223a3331362c2263726561746564223a7b226b696e64223a224152544946414354222c226f776e6572223a227265736561726368222c2272656164657273223a7b226167656e7473223a5b5d2c227465616d73223a5b227265736561726368225d7d2c2277726974657273223a7b226167656e7473223a5b5d2c227465616d73223a5b227265736561726368225d7d7d2c2276657273696f6e223a312c22736f7572636573223a5b5d2c226279746573223a382c22646967657374223a2232623241684c5f59565f564f59726b2d304f543738414e51417664386452627a4178725f456148494f5838227d7d', '\xf5f8dbed'),
	(319, 1798379499434, 302, 'test-e740f9b7', 'record.read', 'ada', 'ada', NULL, '\x7b2276223a312c22706f736974696f6e223a3331392c2274797065223a227265636f72642e72656164222c226174223a22323032362d31322d32375431333a35313a33392e3433345a222c226163746f72223a22616461222c2264617461223a7b226167656e74223a22616461222c2268616e646c696e67223a7b226964223a22656469746f723a63386165653162332d636235652d343864332d616136342d376465376436356437383536222c226d657373616765223a3330322c22726561646572223a22616461222c226c65617365223a22384c65666e616f457046546c403330323a616461227d2c22736f75726365223a3331362c2263757272656e74223a747275657d7d', '\xf5fd2520'),
	(335, 1798379499938, 302, 'test-e740f9b7', 'standing.retracted', 'editor', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3333352c2274797065223a227374616e64696e672e726574726163746564222c226174223a22323032362d31322d32375431333a35313a33392e3933385a222c226163746f72223a22656469746f72222c2264617461223a7b226964223a22656469746f723a63386165653162332d636235652d343864332d616136342d376465376436356437383536222c22736f75726365223a3330322c226167656e74223a22656469746f72222c22646967657374223a224a776775456947566a69524668552d4758375342645a6b4e7948383861534e66344a31334747386a316c38227d7d', '\xee29c602'),
	(336, 1798379500016, 302, 'test-e740f9b7', 'standing.changed', 'spine', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3333362c2274797065223a227374616e64696e672e6368616e676564222c226174223a22323032362d31322d32375431333a35313a34302e3031365a222c226163746f72223a227370696e65222c2264617461223a7b226964223a22656469746f723a63386165653162332d636235652d343864332d616136342d376465376436356437383536222c22736f75726365223a3330322c226167656e74223a22656469746f72222c226361757365223a3333352c22636f6e73756d657273223a5b22616461225d7d7d', '\xd1e37536'),
	(337, 1798379500016, 302, 'test-e740f9b7', 'hold.placed', 'spine', 'ada', NULL, '\x7b2276223a312c22706f736974696f6e223a3333372c2274797065223a22686f6c642e706c61636564222c226174223a22323032362d31322d32375431333a35313a34302e3031365a222c226163746f72223a227370696e65222c2264617461223a7b226964223a22656469746f723a63386165653162332d636235652d343864332d616136342d376465376436356437383536222c226d657373616765223a3330322c22726561646572223a22616461222c22686f6c64223a2273757370656374227d7d', '\xf2d0c1d0'),
	(338, 1798379500016, NULL, 'test-e740f9b7', 'standing.changed', 'spine', 'ada', NULL, '\x7b2276223a312c22706f736974696f6e223a3333382c2274797065223a227374616e64696e672e6368616e676564222c226174223a22323032362d31322d32375431333a35313a34302e3031365a222c226163746f72223a227370696e65222c2264617461223a7b226964223a227265636f72643a333037222c22736f75726365223a3330372c226167656e74223a22616461222c226361757365223a3333352c22636f6e73756d657273223a5b5d7d7d', '\x42e3b51b'),
	(339, 1798379500016, NULL, 'test-e740f9b7', 'standing.changed', 'spine', 'ada', NULL, '\x7b2276223a312c22706f736974696f6e223a3333392c2274797065223a227374616e64696e672e6368616e676564222c226174223a22323032362d31322d32375431333a35313a34302e3031365a222c226163746f72223a227370696e65222c2264617461223a7b226964223a227265636f72643a333038222c22736f75726365223a3330382c226167656e74223a22616461222c226361757365223a3333352c22636f6e73756d657273223a5b5d7d7d', '\xb3748855'),
	(340, 1798379500016, NULL, 'test-e740f9b7', 'standing.changed', 'spine', 'ada', NULL, '\x7b2276223a312c22706f736974696f6e223a3334302c2274797065223a227374616e64696e672e6368616e676564222c226174223a22323032362d31322d32375431333a35313a34302e3031365a222c226163746f72223a227370696e65222c2264617461223a7b226964223a227265636f72643a333039222c22736f75726365223a3330392c226167656e74223a22616461222c226361757365223a3333352c22636f6e73756d657273223a5b5d7d7d', '\xfb90dcff'),
	(341, 1798379500016, NULL, 'test-e740f9b7', 'standing.changed', 'spine', 'ada', NULL, '\x7b2276223a312c22706f736974696f6e223a3334312c2274797065223a227374616e64696e672e6368616e676564222c226174223a22323032362d31322d32375431333a35313a34302e3031365a222c226163746f72223a227370696e65222c2264617461223a7b226964223a227265636f72643a333130222c22736f75726365223a3331302c226167656e74223a22616461222c226361757365223a3333352c22636f6e73756d657273223a5b5d7d7d', '\x3a127415'),
	(342, 1798379500016, NULL, 'test-e740f9b7', 'standing.changed', 'spine', 'ada', NULL, '\x7b2276223a312c22706f736974696f6e223a3334322c2274797065223a227374616e64696e672e6368616e676564222c226174223a22323032362d31322d32375431333a35313a34302e3031365a222c226163746f72223a227370696e65222c2264617461223a7b226964223a227265636f72643a333132222c22736f75726365223a3331322c226167656e74223a22616461222c226361757365223a3333352c22636f6e73756d657273223a5b5d7d7d', '\xd7aae638'),
	(343, 1798379500016, NULL, 'test-e740f9b7', 'standing.changed', 'spine', 'ada', NULL, '\x7b2276223a312c22706f736974696f6e223a3334332c2274797065223a227374616e64696e672e6368616e676564222c226174223a22323032362d31322d32375431333a35313a34302e3031365a222c226163746f72223a227370696e65222c2264617461223a7b226964223a227265636f72643a333134222c22736f75726365223a3331342c226167656e74223a22616461222c226361757365223a3333352c22636f6e73756d657273223a5b5d7d7d', '\x4835177f'),
	(344, 1798379500016, 322, 'test-e740f9b7', 'standing.changed', 'spine', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3334342c2274797065223a227374616e64696e672e6368616e676564222c226174223a22323032362d31322d32375431333a35313a34302e3031365a222c226163746f72223a227370696e65222c2264617461223a7b226964223a226164613a33633061666237332d616531622d346338312d626532612d333134636366313233363038222c22736f75726365223a3332322c226167656e74223a22616461222c226361757365223a3333352c22636f6e73756d657273223a5b5d7d7d', '\x957f305b'),
	(345, 1798379500016, 322, 'test-e740f9b7', 'approval.closed', 'spine', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3334352c2274797065223a22617070726f76616c2e636c6f736564222c226174223a22323032362d31322d32375431333a35313a34302e3031365a222c226163746f72223a227370696e65222c2264617461223a7b22617070726f76616c223a226164613a33633061666237332d616531622d346338312d626532612d333134636366313233363038222c226d657373616765223a3332322c2268617368223a224e4238786f4d4e3169566b6d386b42332d4c4a464e30623862496f596f537145516c31597651384b516434222c227374617465223a22564f4944227d7d', '\xeb562c9d'),
	(346, 1798379500016, 322, 'test-e740f9b7', 'hold.placed', 'spine', 'desk', NULL, '\x7b2276223a312c22706f736974696f6e223a3334362c2274797065223a22686f6c642e706c61636564222c226174223a22323032362d31322d32375431333a35313a34302e3031365a222c226163746f72223a227370696e65222c2264617461223a7b226964223a226164613a33633061666237332d616531622d346338312d626532612d333134636366313233363038222c226d657373616765223a3332322c22726561646572223a226465736b222c22686f6c64223a2273757370656374227d7d', '\x19df8b2a'),
	(402, 1798379500629, 395, 'test-e740f9b7', 'usage.reported', 'meter', 'meter', NULL, '\x7b2276223a312c22706f736974696f6e223a3430322c2274797065223a2275736167652e7265706f72746564222c226174223a22323032362d31322d32375431333a35313a34302e3632395a222c226163746f72223a226d65746572222c2264617461223a7b226964223a226d657465723a65353562633063612d306433622d343939632d626533342d646531643937393433366637222c226d657373616765223a3339352c22726561646572223a226d65746572222c2272756e223a3339352c227265706f7274223a2233613063613731362d336333342d343639372d393338392d366434623639653764303461222c22746f6b656e73223a332c22636f73744d6963726f73223a3530303030307d7d', '\x13cf9083'),
	(420, 1798379501002, NULL, 'test-e740f9b7', 'invitation.revoked', 'admin', 'globex', NULL, '\x7b2276223a312c22706f736974696f6e223a3432302c2274797065223a22696e7669746174696f6e2e7265766f6b6564222c226174223a22323032362d31322d32375431333a35313a34312e3030325a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a22676c6f626578227d7d', '\x9d97b003'),
	(308, 1798379499236, 302, 'test-e740f9b7', 'record.written', 'ada', 'ada', NULL, '\x7b2276223a312c22706f736974696f6e223a3330382c2274797065223a227265636f72642e7772697474656e222c226174223a22323032362d31322d32375431333a35313a33392e3233365a222c226163746f72223a22616461222c2264617461223a7b226167656e74223a22616461222c2268616e646c696e67223a7b226964223a22656469746f723a63386165653162332d636235652d343864332d616136342d376465376436356437383536222c226d657373616765223a3330322c22726561646572223a22616461222c226c65617365223a22384c65666e616f457046546c403330323a616461227d2c227772697465223a2232353434303338362d323834622d343263312d396561612d323137386538356462363035222c227265636f7264223a3330382c2263726561746564223a7b226b696e64223a22574f524b494e47222c226f776e6572223a227265736561726368222c2272656164657273223a7b226167656e7473223a5b5d2c227465616d73223a5b227265736561726368225d7d2c2277726974657273223a7b226167656e7473223a5b5d2c227465616d73223a5b227265736561726368225d7d7d2c2276657273696f6e223a312c22636f6e666964656e6365223a302e322c22657870697265734174223a22323032372d30312d30335431333a35313a33392e3233365a222c22736f7572636573223a5b3330322c3330375d2c226279746573223a382c22646967657374223a224e4f47414e2d5176584e476c3569506f67375552427773504d63784964676953386f7048657a644e4f4a63227d7d', '\x934e0213'),
	(310, 1798379499273, 302, 'test-e740f9b7', 'memory.proposed', 'ada', 'ada', NULL, '\x7b2276223a312c22706f736974696f6e223a3331302c2274797065223a226d656d6f72792e70726f706f736564222c226174223a22323032362d31322d32375431333a35313a33392e3237335a222c226163746f72223a22616461222c2264617461223a7b226167656e74223a22616461222c2268616e646c696e67223a7b226964223a22656469746f723a63386165653162332d636235652d343864332d616136342d376465376436356437383536222c226d657373616765223a3330322c22726561646572223a22616461222c226c65617365223a22384c65666e616f457046546c403330323a616461227d2c227772697465223a2238316335383963652d623465332d346463622d623833612d626532323062343363343537222c227265636f7264223a3331302c2263726561746564223a7b226b696e64223a2243414e4f4e4943414c222c226f776e6572223a227265736561726368222c2272656164657273223a7b226167656e7473223a5b5d2c227465616d73223a5b227265736561726368225d7d2c2277726974657273223a7b226167656e7473223a5b5d2c227465616d73223a5b227265736561726368225d7d7d2c2276657273696f6e223a312c22636f6e666964656e6365223a302e392c22736f7572636573223a5b3330322c3330372c3330382c3330395d2c226279746573223a382c22646967657374223a22656671615351766736756f665a6b7774787a7048574d61394264364335767a682d4d504132644d756c5259222c22636f6e6669726d6174696f6e73223a327d7d', '\x371c6f97'),
	(311, 1798379499293, NULL, 'test-e740f9b7', 'memory.confirmed', 'admin', 'ada', NULL, '\x7b2276223a312c22706f736974696f6e223a3331312c2274797065223a226d656d6f72792e636f6e6669726d6564222c226174223a22323032362d31322d32375431333a35313a33392e3239335a222c226163746f72223a2261646d696e222c2264617461223a7b2270726f706f73616c223a3331302c226167656e74223a22616461222c226163636570746564223a747275652c22646967657374223a22687451685a4456464e55716672566e32626866736f734e48715039423375463179467966416e4c554a7630227d7d', '\x2c979e10'),
	(313, 1798379499326, NULL, 'test-e740f9b7', 'memory.rejected', 'ada', 'ada', NULL, '\x7b2276223a312c22706f736974696f6e223a3331332c2274797065223a226d656d6f72792e72656a6563746564222c226174223a22323032362d31322d32375431333a35313a33392e3332365a222c226163746f72223a22616461222c2264617461223a7b2270726f706f73616c223a3331322c226167656e74223a22616461222c22646967657374223a2270575f6e6b416d6e78385f6f364459616a6f547677594b6e3236363365786c4a6f613561424b4533613263227d7d', '\x3fb85ccf'),
	(315, 1798379499351, NULL, 'test-e740f9b7', 'memory.confirmed', 'ben', 'ada', NULL, '\x7b2276223a312c22706f736974696f6e223a3331352c2274797065223a226d656d6f72792e636f6e6669726d6564222c226174223a22323032362d31322d32375431333a35313a33392e3335315a222c226163746f72223a2262656e222c2264617461223a7b2270726f706f73616c223a3331342c226167656e74223a22616461222c226163636570746564223a66616c73652c22646967657374223a224f504e6d5355436c4c2d776b336235394f69716739703575494b56706e7842724165315a4d4d68525f6e49227d7d', '\x75dd0cf1'),
	(317, 1798379499376, NULL, 'test-e740f9b7', 'record.shared', 'ben', 'ben', NULL, '\x7b2276223a312c22706f736974696f6e223a3331372c2274797065223a227265636f72642e736861726564222c226174223a22323032362d31322d32375431333a35313a33392e3337365a222c226163746f72223a2262656e222c2264617461223a7b2272656164657273223a7b226167656e7473223a5b5d2c227465616d73223a5b226e657773225d7d2c2277726974657273223a7b226167656e7473223a5b5d2c227465616d73223a5b227265736561726368225d7d2c227265636f7264223a3331362c226167656e74223a2262656e222c22646967657374223a22356532354358786274674f34786c4d5934474b364a453747527652334e6b37356935365274464838556938227d7d', '\xc132e7ed'),
	(318, 1798379499409, NULL, 'test-e740f9b7', 'record.read', 'desk', 'desk', NULL, '\x7b2276223a312c22706f736974696f6e223a3331382c2274797065223a227265636f72642e72656164222c226174223a22323032362d31322d32375431333a35313a33392e3430395a222c226163746f72223a226465736b222c2264617461223a7b226167656e74223a226465736b222c22736f75726365223a3331367d7d', '\xfa5daf27'),
	(324, 1798379499522, NULL, 'test-e740f9b7', 'record.written', 'ben', 'ben', NULL, '\x7b2276223a312c22706f736974696f6e223a3332342c2274797065223a227265636f72642e7772697474656e222c226174223a22323032362d31322d32375431333a35313a33392e3532325a222c226163746f72223a2262656e222c2264617461223a7b226167656e74223a2262656e222c227772697465223a2231373632373535382d643939632d343033632d613666382d383539363762643831323438222c227265636f7264223a3331362c2276657273696f6e223a322c22736f7572636573223a5b5d2c226279746573223a382c22646967657374223a22644d545a6d7a754937466635534964536a587549593876613163444d64656c48536e445855493332496573227d7d', '\x957d9a85'),
	(325, 1798379499522, NULL, 'test-e740f9b7', 'record.superseded', 'ben', 'ben', NULL, '\x7b2276223a312c22706f736974696f6e223a3332352c2274797065223a227265636f72642e73757065727365646564222c226174223a22323032362d31322d32375431333a35313a33392e3532325a222c226163746f72223a2262656e222c2264617461223a7b22736f75726365223a3331362c226279223a3332342c226167656e74223a2262656e227d7d', '\x8a33c960'),
	(394, 1798379500482, NULL, 'test-e740f9b7', 'seal.recorded', 'meter', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3339342c2274797065223a227365616c2e7265636f72646564222c226174223a22323032362d31322d32375431333a35313a34302e3438325a222c226163746f72223a226d65746572222c2264617461223a7b22746f6b656e223a2265794a68624763694f694a465a45525451534973496e523563434936496e4e776157356c4c584e6c59577772616e64304969776961326c6b496a6f694e6e59745746593361586777616b684b4f574930566b3176533070765a32706d5245553557544644536e5a445a6d5a5853586c775a7a524361794a392e65794a7063334d694f694a745a58526c63694973496d46315a434936496e4e776157356c4c33526c633351745a5463304d475935596a63765a474e6a4d6d4e6c4d6d45745a6d4e694e793030596a67334c5749334f444d7459574d3059574e6b4d325178595467794969776961574630496a6f784e7a6b344d7a63354e5441774c434a6c654841694f6a45334f54677a4e7a6b344d444173496d317a5a334d694f6c73695544687753556f7a564639446155686d596b6c684d3346694f485247616c5679616d5a4a526e7059526b5a5a53457474656c4e615233685659794a6466512e44756a50675a706250366d4e565943713061533262346673576134484f3644486b7443617167326150715f4f555857373757504f62755a5154467a3739365a4935685445786d43676745733132616d44394a63444167227d7d', '\x6014a99a'),
	(395, 1798379500482, 395, 'test-e740f9b7', 'message.published', 'meter', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3339352c2274797065223a226d6573736167652e7075626c6973686564222c226174223a22323032362d31322d32375431333a35313a34302e3438325a222c226163746f72223a226d65746572222c2264617461223a7b226964223a226d657465723a65353562633063612d306433622d343939632d626533342d646531643937393433366637222c22636f6e7472616374223a226d6574657265644031222c22686561646572223a227b5c2269645c223a5c226d657465723a65353562633063612d306433622d343939632d626533342d6465316439373934333666375c222c5c22636f6e74726163745c223a5c226d65746572656440315c222c5c226469676573745c223a5c224a557a50363555335f525063754c58347435586f563464374c4678517350436b3356696c426472483835455c227d222c227365616c223a3339342c226b6964223a2236762d5856376978306a484a396234564d6f4b4a6f676a664445395931434a76436666574979706734426b222c226279746573223a3134332c22706172656e7473223a5b5d2c2272756e223a3339352c22686f70223a312c22706f6c696379223a332c2264656c69766572696573223a5b7b22726561646572223a226d65746572227d5d7d7d', '\x722f1fe5'),
	(396, 1798379500523, NULL, 'test-e740f9b7', 'agent.registered', 'admin', 'meter', NULL, '\x7b2276223a312c22706f736974696f6e223a3339362c2274797065223a226167656e742e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a34302e3532335a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a226d65746572222c227465616d223a2262696c6c696e67222c2273656e6473223a5b226d6574657265644031225d2c227265616473223a5b7b22636f6e7472616374223a226d6574657265644031227d5d7d7d', '\x4e8b4ead'),
	(397, 1798379500523, NULL, 'test-e740f9b7', 'quota.set', 'admin', 'meter', NULL, '\x7b2276223a312c22706f736974696f6e223a3339372c2274797065223a2271756f74612e736574222c226174223a22323032362d31322d32375431333a35313a34302e3532335a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a226f776e222c226167656e74223a226d65746572222c227465616d223a6e756c6c2c226f776e6572223a6e756c6c2c227065724d73223a333630303030302c226d65737361676573223a322c22746f6b656e73223a6e756c6c2c22636f73744d6963726f73223a6e756c6c7d7d', '\x793e1e8b'),
	(423, 1798379501127, NULL, 'test-e740f9b7', 'person.recognised', 'person-2f25a339341a8a358de59b43', 'person-2f25a339341a8a358de59b43', NULL, '\x7b2276223a312c22706f736974696f6e223a3432332c2274797065223a22706572736f6e2e7265636f676e69736564222c226174223a22323032362d31322d32375431333a35313a34312e3132375a222c226163746f72223a22706572736f6e2d326632356133333933343161386133353864653539623433222c2264617461223a7b226e616d65223a22706572736f6e2d326632356133333933343161386133353864653539623433222c22697373756572223a22687474703a2f2f3132372e302e302e313a3338343235222c226163636f756e74223a2232663235613333393334316138613335386465353962343332616634633030343337333461303831313333663631343561326531356134386261393364316466222c2267726f757073223a5b225269736b2041646d696e73222c2274656d7073225d2c22646967657374223a22784c5974744871556a7a4772566c56784b7430734754746a50586e5034767a30794b483362703466674377227d7d', '\x51080947'),
	(360, 1798379500210, 360, 'test-e740f9b7', 'message.published', 'sitter', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3336302c2274797065223a226d6573736167652e7075626c6973686564222c226174223a22323032362d31322d32375431333a35313a34302e3231305a222c226163746f72223a22736974746572222c2264617461223a7b226964223a227369747465723a34326438643930312d623361352d346235312d396139382d663631383862306331666636222c22636f6e7472616374223a227363726970744031222c22686561646572223a227b5c2269645c223a5c227369747465723a34326438643930312d623361352d346235312d396139382d6636313838623063316666365c222c5c22636f6e74726163745c223a5c2273637269707440315c222c5c22706172656e74735c223a5b5c227365747465723a38383030663335352d366630302d343231612d626566632d3361633236353736633939385c225d2c5c227265706c79546f5c223a5c227365747465723a38383030663335352d366630302d343231612d626566632d3361633236353736633939385c222c5c226469676573745c223a5c226872485945374b644a5f4b59596554524a4c65533349587a6d3255394c5355776d50796e675f4564794b455c227d222c227365616c223a3335392c226b6964223a2258397562483662426d7948724a6c3534494b66612d766a79445043574a72716766634b7179616958784a45222c226279746573223a3235372c22706172656e7473223a5b3335365d2c2272756e223a3335362c22686f70223a322c22746f223a22736574746572222c227265706c79546f223a3335362c22646561646c696e65223a22323032362d31322d32385431333a35313a34302e3138325a222c22706f6c696379223a332c2264656c69766572696573223a5b7b22726561646572223a22736574746572222c22686f6c6473223a5b2276657264696374225d7d5d7d7d', '\x26d26f5b'),
	(361, 1798379500210, 356, 'test-e740f9b7', 'reply.held', 'sitter', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3336312c2274797065223a227265706c792e68656c64222c226174223a22323032362d31322d32375431333a35313a34302e3231305a222c226163746f72223a22736974746572222c2264617461223a7b226964223a227365747465723a38383030663335352d366630302d343231612d626566632d336163323635373663393938222c226d657373616765223a3335362c227265706c79223a3336307d7d', '\x51e4bb76'),
	(362, 1798379500210, 356, 'test-e740f9b7', 'delivery.acked', 'sitter', 'sitter', NULL, '\x7b2276223a312c22706f736974696f6e223a3336322c2274797065223a2264656c69766572792e61636b6564222c226174223a22323032362d31322d32375431333a35313a34302e3231305a222c226163746f72223a22736974746572222c2264617461223a7b226964223a227365747465723a38383030663335352d366630302d343231612d626566632d336163323635373663393938222c226d657373616765223a3335362c22726561646572223a22736974746572222c227461736b223a747275652c226f757470757473223a5b7b226964223a227369747465723a34326438643930312d623361352d346235312d396139382d663631383862306331666636222c22706f736974696f6e223a3336307d5d7d7d', '\x5896f93d'),
	(371, 1798379500285, NULL, 'test-e740f9b7', 'seal.recorded', 'sitter', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3337312c2274797065223a227365616c2e7265636f72646564222c226174223a22323032362d31322d32375431333a35313a34302e3238355a222c226163746f72223a22736974746572222c2264617461223a7b22746f6b656e223a2265794a68624763694f694a465a45525451534973496e523563434936496e4e776157356c4c584e6c59577772616e64304969776961326c6b496a6f6957446c31596b6732596b4a7465556879536d77314e456c4c5a6d4574646d703552464244563070796357646d59307478655746705748684b52534a392e65794a7063334d694f694a7a615852305a5849694c434a68645751694f694a7a63476c755a5339305a584e304c5755334e44426d4f5749334c32526a597a4a6a5a544a684c575a6a596a63744e4749344e7931694e7a677a4c57466a4e47466a5a444e6b4d5745344d694973496d6c68644349364d5463354f444d334f5455774d4377695a586877496a6f784e7a6b344d7a63354f4441774c434a746332647a496a7062496b4a484f564e5a62465231616d355662324a455354426b55576c6d5454526e4e31686e6157747854465a5253553034593056344e54645a4e556b695858302e565561424c3449536f79514d48614971614b514b742d39542d616a6c7368346351392d635f4c6a5a4862445534376569556f745a5752356c625a47464b7762557674417a4a6e5574565747377064715458535f514241227d7d', '\x2c03bca8'),
	(372, 1798379500285, 372, 'test-e740f9b7', 'message.published', 'sitter', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3337322c2274797065223a226d6573736167652e7075626c6973686564222c226174223a22323032362d31322d32375431333a35313a34302e3238355a222c226163746f72223a22736974746572222c2264617461223a7b226964223a227369747465723a62626630323263322d643339322d343736342d613964322d386265663437383331613962222c22636f6e7472616374223a227363726970744031222c22686561646572223a227b5c2269645c223a5c227369747465723a62626630323263322d643339322d343736342d613964322d3862656634373833316139625c222c5c22636f6e74726163745c223a5c2273637269707440315c222c5c22706172656e74735c223a5b5c227365747465723a31393133366436392d613537302d343464392d623932632d3661356264646231323561355c225d2c5c227265706c79546f5c223a5c227365747465723a31393133366436392d613537302d343464392d623932632d3661356264646231323561355c222c5c226469676573745c223a5c223263306d4b4e5a4979754f636f754a666c6e477634304e7333627835497a71686c6438785675525771616f5c227d222c227365616c223a3337312c226b6964223a2258397562483662426d7948724a6c3534494b66612d766a79445043574a72716766634b7179616958784a45222c226279746573223a3235372c22706172656e7473223a5b3336385d2c2272756e223a3336382c22686f70223a322c22746f223a22736574746572222c227265706c79546f223a3336382c22646561646c696e65223a22323032362d31322d32385431333a35313a34302e3235395a222c22706f6c696379223a332c2264656c69766572696573223a5b7b22726561646572223a22736574746572222c22686f6c6473223a5b2276657264696374225d7d5d7d7d', '\x9c2e8d14'),
	(373, 1798379500285, 368, 'test-e740f9b7', 'reply.held', 'sitter', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3337332c2274797065223a227265706c792e68656c64222c226174223a22323032362d31322d32375431333a35313a34302e3238355a222c226163746f72223a22736974746572222c2264617461223a7b226964223a227365747465723a31393133366436392d613537302d343464392d623932632d366135626464623132356135222c226d657373616765223a3336382c227265706c79223a3337327d7d', '\x99f695bd'),
	(374, 1798379500285, 368, 'test-e740f9b7', 'delivery.acked', 'sitter', 'sitter', NULL, '\x7b2276223a312c22706f736974696f6e223a3337342c2274797065223a2264656c69766572792e61636b6564222c226174223a22323032362d31322d32375431333a35313a34302e3238355a222c226163746f72223a22736974746572222c2264617461223a7b226964223a227365747465723a31393133366436392d613537302d343464392d623932632d366135626464623132356135222c226d657373616765223a3336382c22726561646572223a22736974746572222c227461736b223a747275652c226f757470757473223a5b7b226964223a227369747465723a62626630323263322d643339322d343736342d613964322d386265663437383331613962222c22706f736974696f6e223a3337327d5d7d7d', '\x037455ee'),
	(375, 1798379500302, 372, 'test-e740f9b7', 'verdict.recorded', 'admin', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3337352c2274797065223a22766572646963742e7265636f72646564222c226174223a22323032362d31322d32375431333a35313a34302e3330325a222c226163746f72223a2261646d696e222c2264617461223a7b226964223a227369747465723a62626630323263322d643339322d343736342d613964322d386265663437383331613962222c226d657373616765223a3337322c22636f6e7472616374223a226578616d4031222c226f7574636f6d65223a224641494c222c22646967657374223a2263376845304d4b4174356e534d2d4c697a643057633151522d47627a766c7261656c6e667139556b494d38227d7d', '\x786dbdbe'),
	(376, 1798379500302, 372, 'test-e740f9b7', 'delivery.dead-lettered', 'admin', 'setter', NULL, '\x7b2276223a312c22706f736974696f6e223a3337362c2274797065223a2264656c69766572792e646561642d6c65747465726564222c226174223a22323032362d31322d32375431333a35313a34302e3330325a222c226163746f72223a2261646d696e222c2264617461223a7b226964223a227369747465723a62626630323263322d643339322d343736342d613964322d386265663437383331613962222c226d657373616765223a3337322c22726561646572223a22736574746572222c22726561736f6e223a22564552444943545f4641494c4544227d7d', '\x21ebf4c7'),
	(377, 1798379500302, 368, 'test-e740f9b7', 'task.ended', 'admin', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3337372c2274797065223a227461736b2e656e646564222c226174223a22323032362d31322d32375431333a35313a34302e3330325a222c226163746f72223a2261646d696e222c2264617461223a7b226964223a227365747465723a31393133366436392d613537302d343464392d623932632d366135626464623132356135222c226d657373616765223a3336382c227374617465223a224641494c4544222c226361757365223a22564552444943545f4641494c4544227d7d', '\xf89e992c'),
	(378, 1798379500315, NULL, 'test-e740f9b7', 'seal.recorded', 'setter', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3337382c2274797065223a227365616c2e7265636f72646564222c226174223a22323032362d31322d32375431333a35313a34302e3331355a222c226163746f72223a22736574746572222c2264617461223a7b22746f6b656e223a2265794a68624763694f694a465a45525451534973496e523563434936496e4e776157356c4c584e6c59577772616e64304969776961326c6b496a6f694c56396c6256644b656c427a576c5a48574752535245557752307848636d686b63566846583238315830393364544d3451303933526c565952534a392e65794a7063334d694f694a7a5a5852305a5849694c434a68645751694f694a7a63476c755a5339305a584e304c5755334e44426d4f5749334c32526a597a4a6a5a544a684c575a6a596a63744e4749344e7931694e7a677a4c57466a4e47466a5a444e6b4d5745344d694973496d6c68644349364d5463354f444d334f5455774d4377695a586877496a6f784e7a6b344d7a63354f4441774c434a746332647a496a7062496c4252553239495a446430556c55795a31564d59586443554531304e555233595656485a6a565653485179536b6b34587a683355466869557a51695858302e2d4c426733516a302d446571665a31685163397361565f464954734371326d6f522d7434447a3933412d6a33377a6231776b49747261313855494f565356476c686b304d506c583537794a58644b43775253714a4267227d7d', '\xe535cb75'),
	(379, 1798379500315, 379, 'test-e740f9b7', 'message.published', 'setter', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3337392c2274797065223a226d6573736167652e7075626c6973686564222c226174223a22323032362d31322d32375431333a35313a34302e3331355a222c226163746f72223a22736574746572222c2264617461223a7b226964223a227365747465723a62313938303938382d363534632d343937332d613134622d666361653339633633616562222c22636f6e7472616374223a226578616d4031222c22686561646572223a227b5c2269645c223a5c227365747465723a62313938303938382d363534632d343937332d613134622d6663616533396336336165625c222c5c22636f6e74726163745c223a5c226578616d40315c222c5c226469676573745c223a5c22306a32374968764f6c795661617530352d3478314a7774776a75425437397a354f74446b54625f743959775c227d222c227365616c223a3337382c226b6964223a222d5f656d574a7a50735a5647586452444530474c477268647158455f6f355f4f77753338434f7746555845222c226279746573223a3134312c22706172656e7473223a5b5d2c2272756e223a3337392c22686f70223a312c227461736b223a747275652c22646561646c696e65223a22323032362d31322d32385431333a35313a34302e3331355a222c22706f6c696379223a332c2264656c69766572696573223a5b7b22726561646572223a6e756c6c7d5d7d7d', '\x4785338a'),
	(380, 1798379500315, 379, 'test-e740f9b7', 'task.opened', 'setter', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3338302c2274797065223a227461736b2e6f70656e6564222c226174223a22323032362d31322d32375431333a35313a34302e3331355a222c226163746f72223a22736574746572222c2264617461223a7b226964223a227365747465723a62313938303938382d363534632d343937332d613134622d666361653339633633616562222c226d657373616765223a3337392c22646561646c696e65223a22323032362d31322d32385431333a35313a34302e3331355a227d7d', '\x091b9023'),
	(382, 1798379500339, NULL, 'test-e740f9b7', 'seal.recorded', 'sitter', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3338322c2274797065223a227365616c2e7265636f72646564222c226174223a22323032362d31322d32375431333a35313a34302e3333395a222c226163746f72223a22736974746572222c2264617461223a7b22746f6b656e223a2265794a68624763694f694a465a45525451534973496e523563434936496e4e776157356c4c584e6c59577772616e64304969776961326c6b496a6f6957446c31596b6732596b4a7465556879536d77314e456c4c5a6d4574646d703552464244563070796357646d59307478655746705748684b52534a392e65794a7063334d694f694a7a615852305a5849694c434a68645751694f694a7a63476c755a5339305a584e304c5755334e44426d4f5749334c32526a597a4a6a5a544a684c575a6a596a63744e4749344e7931694e7a677a4c57466a4e47466a5a444e6b4d5745344d694973496d6c68644349364d5463354f444d334f5455774d4377695a586877496a6f784e7a6b344d7a63354f4441774c434a746332647a496a7062496b467855533145524731714f57466e6555685655446b7a516d52695979314c636d5a50616c4e70627a647853445261614568586432597a616e4d695858302e474267692d4157684553484632634e3449647839736666623648574e77396b46545273736979527143397856466455794a733577544c786b564d32546e387a786a7433413037646c5436704271775772724353574241227d7d', '\x3afa5ea0'),
	(383, 1798379500339, 383, 'test-e740f9b7', 'message.published', 'sitter', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3338332c2274797065223a226d6573736167652e7075626c6973686564222c226174223a22323032362d31322d32375431333a35313a34302e3333395a222c226163746f72223a22736974746572222c2264617461223a7b226964223a227369747465723a35356562376362372d323736652d343565622d613431362d386464306632623862656634222c22636f6e7472616374223a227363726970744031222c22686561646572223a227b5c2269645c223a5c227369747465723a35356562376362372d323736652d343565622d613431362d3864643066326238626566345c222c5c22636f6e74726163745c223a5c2273637269707440315c222c5c22706172656e74735c223a5b5c227365747465723a62313938303938382d363534632d343937332d613134622d6663616533396336336165625c225d2c5c227265706c79546f5c223a5c227365747465723a62313938303938382d363534632d343937332d613134622d6663616533396336336165625c222c5c226469676573745c223a5c226157336768314753687332316a64664c567270674741783069584e4f7a4b4833547843516a56345945396f5c227d222c227365616c223a3338322c226b6964223a2258397562483662426d7948724a6c3534494b66612d766a79445043574a72716766634b7179616958784a45222c226279746573223a3235372c22706172656e7473223a5b3337395d2c2272756e223a3337392c22686f70223a322c22746f223a22736574746572222c227265706c79546f223a3337392c22646561646c696e65223a22323032362d31322d32385431333a35313a34302e3331355a222c22706f6c696379223a332c2264656c69766572696573223a5b7b22726561646572223a22736574746572222c22686f6c6473223a5b2276657264696374225d7d5d7d7d', '\x23340c8e'),
	(384, 1798379500339, 379, 'test-e740f9b7', 'reply.held', 'sitter', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3338342c2274797065223a227265706c792e68656c64222c226174223a22323032362d31322d32375431333a35313a34302e3333395a222c226163746f72223a22736974746572222c2264617461223a7b226964223a227365747465723a62313938303938382d363534632d343937332d613134622d666361653339633633616562222c226d657373616765223a3337392c227265706c79223a3338337d7d', '\xc166cb67'),
	(381, 1798379500329, 379, 'test-e740f9b7', 'delivery.claimed', 'sitter', 'sitter', NULL, '\x7b2276223a312c22706f736974696f6e223a3338312c2274797065223a2264656c69766572792e636c61696d6564222c226174223a22323032362d31322d32375431333a35313a34302e3332395a222c226163746f72223a22736974746572222c2264617461223a7b226964223a227365747465723a62313938303938382d363534632d343937332d613134622d666361653339633633616562222c226d657373616765223a3337392c22726561646572223a22736974746572222c227461736b223a747275652c22617474656d7074223a312c226c65617365223a2259463970525551315350645f40333739222c22657870697265734174223a22323032362d31322d32375431343a30313a34302e3332395a227d7d', '\x66ba952d'),
	(449, 1798379501537, 438, 'test-e740f9b7', 'usage.reported', 'archivist', 'archivist', NULL, '\x7b2276223a312c22706f736974696f6e223a3434392c2274797065223a2275736167652e7265706f72746564222c226174223a22323032362d31322d32375431333a35313a34312e3533375a222c226163746f72223a22617263686976697374222c2264617461223a7b226964223a22636c65726b3a34376361656166642d323739322d343435302d616539372d386337653630306265343261222c226d657373616765223a3433382c22726561646572223a22617263686976697374222c2272756e223a3433352c227265706f7274223a2263343661366466352d323665332d343739312d623230632d306336373565623332643031222c22746f6b656e73223a302c22636f73744d6963726f73223a302c226e6577536f7572636573223a312c22646967657374223a226e4e39716c566b3368493669784e65484e7076747873524145487378315766507342696f514e3258763134227d7d', '\xa66a07b0'),
	(450, 1798379501555, 438, 'test-e740f9b7', 'lock.requested', 'archivist', 'archivist', NULL, '\x7b2276223a312c22706f736974696f6e223a3435302c2274797065223a226c6f636b2e726571756573746564222c226174223a22323032362d31322d32375431333a35313a34312e3535355a222c226163746f72223a22617263686976697374222c2264617461223a7b226964223a22636c65726b3a34376361656166642d323739322d343435302d616539372d386337653630306265343261222c226d657373616765223a3433382c22726561646572223a22617263686976697374222c22636f756e74223a312c22646967657374223a226c564a696d574270595a555a713875794f305844317341347678346b787074305478685534475336684d34227d7d', '\x90c675d5'),
	(451, 1798379501555, 438, 'test-e740f9b7', 'lock.granted', 'archivist', 'archivist', NULL, '\x7b2276223a312c22706f736974696f6e223a3435312c2274797065223a226c6f636b2e6772616e746564222c226174223a22323032362d31322d32375431333a35313a34312e3535355a222c226163746f72223a22617263686976697374222c2264617461223a7b226964223a22636c65726b3a34376361656166642d323739322d343435302d616539372d386337653630306265343261222c226d657373616765223a3433382c22726561646572223a22617263686976697374222c2272657175657374223a3435307d7d', '\xd5a670f5'),
	(454, 1798379501575, 438, 'test-e740f9b7', 'delivery.dead-lettered', 'spine', 'archivist', NULL, '\x7b2276223a312c22706f736974696f6e223a3435342c2274797065223a2264656c69766572792e646561642d6c65747465726564222c226174223a22323032362d31322d32375431333a35313a34312e3537355a222c226163746f72223a227370696e65222c2264617461223a7b226964223a22636c65726b3a34376361656166642d323739322d343435302d616539372d386337653630306265343261222c226d657373616765223a3433382c22726561646572223a22617263686976697374222c22726561736f6e223a22455241534544227d7d', '\xd4f02296'),
	(455, 1798379501575, 438, 'test-e740f9b7', 'lock.released', 'spine', 'archivist', NULL, '\x7b2276223a312c22706f736974696f6e223a3435352c2274797065223a226c6f636b2e72656c6561736564222c226174223a22323032362d31322d32375431333a35313a34312e3537355a222c226163746f72223a227370696e65222c2264617461223a7b226964223a22636c65726b3a34376361656166642d323739322d343435302d616539372d386337653630306265343261222c226d657373616765223a3433382c22726561646572223a22617263686976697374222c226c6f636b73223a5b7b2272657175657374223a3435302c226974656d223a307d5d7d7d', '\x76429367'),
	(456, 1798379501575, 438, 'test-e740f9b7', 'line.left', 'spine', 'archivist', NULL, '\x7b2276223a312c22706f736974696f6e223a3435362c2274797065223a226c696e652e6c656674222c226174223a22323032362d31322d32375431333a35313a34312e3537355a222c226163746f72223a227370696e65222c2264617461223a7b226964223a22636c65726b3a34376361656166642d323739322d343435302d616539372d386337653630306265343261222c226d657373616765223a3433382c22726561646572223a22617263686976697374227d7d', '\x60f31df8'),
	(457, 1798379501575, 441, 'test-e740f9b7', 'hold.lifted', 'spine', 'archivist', NULL, '\x7b2276223a312c22706f736974696f6e223a3435372c2274797065223a22686f6c642e6c6966746564222c226174223a22323032362d31322d32375431333a35313a34312e3537355a222c226163746f72223a227370696e65222c2264617461223a7b226964223a22636c65726b3a34306334373765652d336137642d343033622d616232652d616332306236393335373738222c226d657373616765223a3434312c22726561646572223a22617263686976697374222c22686f6c64223a226f72646572227d7d', '\x76e2fd36'),
	(458, 1798379501575, 438, 'test-e740f9b7', 'bodies.erased', 'spine', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3435382c2274797065223a22626f646965732e657261736564222c226174223a22323032362d31322d32375431333a35313a34312e3537355a222c226163746f72223a227370696e65222c2264617461223a7b226964223a22636c65726b3a34376361656166642d323739322d343435302d616539372d386337653630306265343261222c226d657373616765223a3433382c22706f736974696f6e73223a5b3433382c3434392c3435305d2c2272657175657374223a3435327d7d', '\x3a73e3aa'),
	(385, 1798379500339, 379, 'test-e740f9b7', 'delivery.acked', 'sitter', 'sitter', NULL, '\x7b2276223a312c22706f736974696f6e223a3338352c2274797065223a2264656c69766572792e61636b6564222c226174223a22323032362d31322d32375431333a35313a34302e3333395a222c226163746f72223a22736974746572222c2264617461223a7b226964223a227365747465723a62313938303938382d363534632d343937332d613134622d666361653339633633616562222c226d657373616765223a3337392c22726561646572223a22736974746572222c227461736b223a747275652c226f757470757473223a5b7b226964223a227369747465723a35356562376362372d323736652d343565622d613431362d386464306632623862656634222c22706f736974696f6e223a3338337d5d7d7d', '\xb046e6b7'),
	(386, 1798379500386, NULL, 'test-e740f9b7', 'contract.registered', 'admin', NULL, 'metered@1', '\x7b2276223a312c22706f736974696f6e223a3338362c2274797065223a22636f6e74726163742e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a34302e3338365a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a226d657465726564222c2276657273696f6e223a312c22736368656d61223a7b2274797065223a226f626a656374227d2c227465726d73223a7b226f776e6572223a22696e74616b65222c226c656173654d73223a3630303030302c2274696d656f75744d73223a333630303030302c22617474656d707473223a352c226261636b6f66664d73223a302c2272657175697265526561646572223a747275657d7d7d', '\x6afcfd57'),
	(387, 1798379500386, NULL, 'test-e740f9b7', 'agent.registered', 'admin', 'meter', NULL, '\x7b2276223a312c22706f736974696f6e223a3338372c2274797065223a226167656e742e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a34302e3338365a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a226d65746572222c227465616d223a226d65746572696e67222c2273656e6473223a5b226d6574657265644031225d2c227265616473223a5b7b22636f6e7472616374223a226d6574657265644031227d5d7d7d', '\xe886d79c'),
	(388, 1798379500386, NULL, 'test-e740f9b7', 'key.added', 'admin', 'meter', NULL, '\x7b2276223a312c22706f736974696f6e223a3338382c2274797065223a226b65792e6164646564222c226174223a22323032362d31322d32375431333a35313a34302e3338365a222c226163746f72223a2261646d696e222c2264617461223a7b227072696e636970616c223a226d65746572222c226b6964223a2236762d5856376978306a484a396234564d6f4b4a6f676a664445395931434a76436666574979706734426b222c226a776b223a7b226b7479223a224f4b50222c22637276223a2245643235353139222c2278223a2255415649423763784553546b556f6e5533697a326d4a35704a67527159415549584c4959776a5549544a38227d7d7d', '\x8d0cb344'),
	(389, 1798379500386, NULL, 'test-e740f9b7', 'agent.registered', 'admin', 'idle', NULL, '\x7b2276223a312c22706f736974696f6e223a3338392c2274797065223a226167656e742e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a34302e3338365a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a2269646c65222c227465616d223a2262696c6c696e67222c2273656e6473223a5b5d2c227265616473223a5b5d7d7d', '\x551d90cc'),
	(390, 1798379500386, NULL, 'test-e740f9b7', 'key.added', 'admin', 'idle', NULL, '\x7b2276223a312c22706f736974696f6e223a3339302c2274797065223a226b65792e6164646564222c226174223a22323032362d31322d32375431333a35313a34302e3338365a222c226163746f72223a2261646d696e222c2264617461223a7b227072696e636970616c223a2269646c65222c226b6964223a224259436f34685571654c49457973614e676449556f4f33443564336c7855394e6953425349356f74313749222c226a776b223a7b226b7479223a224f4b50222c22637276223a2245643235353139222c2278223a22746b305f64395970557059574e50324870387062305a6c5247696d78455031347551393349745841634951227d7d7d', '\xe164f95e'),
	(462, 1798379501658, NULL, 'test-e740f9b7', 'webhook.added', 'admin', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3436322c2274797065223a22776562686f6f6b2e6164646564222c226174223a22323032362d31322d32375431333a35313a34312e3635385a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a2269646c65222c227465616d73223a5b2269646c65225d2c2267726f7570466f724d73223a33303030302c226b6964223a222d3436736a7147493059573147314953485a4f4e4b62356838374d6e32485237634653347948532d6d7967222c22646967657374223a22577035307a2d4e314a65424b716841764d45706b4d6c3457486a747a5955774a76716f6d48576730766159227d7d', '\x0d1a5a99'),
	(398, 1798379500578, NULL, 'test-e740f9b7', 'seal.recorded', 'meter', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3339382c2274797065223a227365616c2e7265636f72646564222c226174223a22323032362d31322d32375431333a35313a34302e3537385a222c226163746f72223a226d65746572222c2264617461223a7b22746f6b656e223a2265794a68624763694f694a465a45525451534973496e523563434936496e4e776157356c4c584e6c59577772616e64304969776961326c6b496a6f694e6e59745746593361586777616b684b4f574930566b3176533070765a32706d5245553557544644536e5a445a6d5a5853586c775a7a524361794a392e65794a7063334d694f694a745a58526c63694973496d46315a434936496e4e776157356c4c33526c633351745a5463304d475935596a63765a474e6a4d6d4e6c4d6d45745a6d4e694e793030596a67334c5749334f444d7459574d3059574e6b4d325178595467794969776961574630496a6f784e7a6b344d7a63354e5441774c434a6c654841694f6a45334f54677a4e7a6b344d444173496d317a5a334d694f6c736955485655563156325233527a654459774d58527365456c4d62454a3064553566536d525a4f445668636b39686456426e545774306554686a62794a6466512e436e304b6c7451696134334970594d306b785431454346304d50445233624a4b67594750304f4d634f5f486834774f766f4f515347445f364737434f58754636346148554f68595333416d315f4c4338306376704451227d7d', '\xfc89a822'),
	(399, 1798379500578, 399, 'test-e740f9b7', 'message.published', 'meter', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3339392c2274797065223a226d6573736167652e7075626c6973686564222c226174223a22323032362d31322d32375431333a35313a34302e3537385a222c226163746f72223a226d65746572222c2264617461223a7b226964223a226d657465723a66363130333666362d303065342d343438362d393936312d353163613433386465363665222c22636f6e7472616374223a226d6574657265644031222c22686561646572223a227b5c2269645c223a5c226d657465723a66363130333666362d303065342d343438362d393936312d3531636134333864653636655c222c5c22636f6e74726163745c223a5c226d65746572656440315c222c5c226469676573745c223a5c2258394a7a6952676c42397753316f6f347051566f52715f397147776b4d582d44515043776b55794c756e415c227d222c227365616c223a3339382c226b6964223a2236762d5856376978306a484a396234564d6f4b4a6f676a664445395931434a76436666574979706734426b222c226279746573223a3134332c22706172656e7473223a5b5d2c2272756e223a3339392c22686f70223a312c22706f6c696379223a332c2264656c69766572696573223a5b7b22726561646572223a226d65746572227d5d7d7d', '\xb85c715e'),
	(403, 1798379500652, 395, 'test-e740f9b7', 'delivery.acked', 'meter', 'meter', NULL, '\x7b2276223a312c22706f736974696f6e223a3430332c2274797065223a2264656c69766572792e61636b6564222c226174223a22323032362d31322d32375431333a35313a34302e3635325a222c226163746f72223a226d65746572222c2264617461223a7b226964223a226d657465723a65353562633063612d306433622d343939632d626533342d646531643937393433366637222c226d657373616765223a3339352c22726561646572223a226d65746572222c226f757470757473223a5b5d7d7d', '\x0d6b58b9'),
	(404, 1798379500675, 399, 'test-e740f9b7', 'usage.reported', 'meter', 'meter', NULL, '\x7b2276223a312c22706f736974696f6e223a3430342c2274797065223a2275736167652e7265706f72746564222c226174223a22323032362d31322d32375431333a35313a34302e3637355a222c226163746f72223a226d65746572222c2264617461223a7b226964223a226d657465723a66363130333666362d303065342d343438362d393936312d353163613433386465363665222c226d657373616765223a3339392c22726561646572223a226d65746572222c2272756e223a3339392c227265706f7274223a2264646635366234372d643831392d346132612d393261362d363130656439646565303036222c22746f6b656e73223a332c22636f73744d6963726f73223a3530303030307d7d', '\x96e71814'),
	(405, 1798379500696, 399, 'test-e740f9b7', 'delivery.acked', 'meter', 'meter', NULL, '\x7b2276223a312c22706f736974696f6e223a3430352c2274797065223a2264656c69766572792e61636b6564222c226174223a22323032362d31322d32375431333a35313a34302e3639365a222c226163746f72223a226d65746572222c2264617461223a7b226964223a226d657465723a66363130333666362d303065342d343438362d393936312d353163613433386465363665222c226d657373616765223a3339392c22726561646572223a226d65746572222c226f757470757473223a5b5d7d7d', '\x170be609'),
	(406, 1798379500706, NULL, 'test-e740f9b7', 'quota.retired', 'admin', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3430362c2274797065223a2271756f74612e72657469726564222c226174223a22323032362d31322d32375431333a35313a34302e3730365a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a226d65746572696e67222c226167656e74223a6e756c6c7d7d', '\x826dd9d8'),
	(411, 1798379500882, NULL, 'test-e740f9b7', 'agent.registered', 'acme', 'acme', NULL, '\x7b2276223a312c22706f736974696f6e223a3431312c2274797065223a226167656e742e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a34302e3838325a222c226163746f72223a2261636d65222c2264617461223a7b226e616d65223a2261636d65222c227465616d223a22696e74616b65222c2273656e6473223a5b5d2c227265616473223a5b7b22636f6e7472616374223a22737570706c794031227d5d2c22706172746e6572223a7b22657870697265734174223a22323032362d31322d32385431333a35313a34302e3830395a227d7d7d', '\x105495c9'),
	(412, 1798379500882, NULL, 'test-e740f9b7', 'key.added', 'acme', 'acme', NULL, '\x7b2276223a312c22706f736974696f6e223a3431322c2274797065223a226b65792e6164646564222c226174223a22323032362d31322d32375431333a35313a34302e3838325a222c226163746f72223a2261636d65222c2264617461223a7b227072696e636970616c223a2261636d65222c226b6964223a2269324c57795f796e6f475266313868347637645851376a76755156415633746e564c61635449387a443163222c226a776b223a7b226b7479223a224f4b50222c22637276223a2245643235353139222c2278223a2232527272364c6f446672564853434b7972646735544a6877523441324d5a336b44366163674c4c70543959227d7d7d', '\x437a48e4'),
	(413, 1798379500882, NULL, 'test-e740f9b7', 'quota.set', 'acme', 'acme', NULL, '\x7b2276223a312c22706f736974696f6e223a3431332c2274797065223a2271756f74612e736574222c226174223a22323032362d31322d32375431333a35313a34302e3838325a222c226163746f72223a2261636d65222c2264617461223a7b226e616d65223a2261636d65222c226167656e74223a2261636d65222c227465616d223a6e756c6c2c226f776e6572223a6e756c6c2c227065724d73223a333630303030302c226d65737361676573223a313030302c22746f6b656e73223a6e756c6c2c22636f73744d6963726f73223a6e756c6c7d7d', '\x449df9c8'),
	(414, 1798379500882, NULL, 'test-e740f9b7', 'partner.joined', 'acme', 'acme', NULL, '\x7b2276223a312c22706f736974696f6e223a3431342c2274797065223a22706172746e65722e6a6f696e6564222c226174223a22323032362d31322d32375431333a35313a34302e3838325a222c226163746f72223a2261636d65222c2264617461223a7b226e616d65223a2261636d65222c226b6964223a2269324c57795f796e6f475266313868347637645851376a76755156415633746e564c61635449387a443163227d7d', '\x10a93d10'),
	(426, 1798379501268, NULL, 'test-e740f9b7', 'session.started', 'person-2f25a339341a8a358de59b43', 'person-2f25a339341a8a358de59b43', NULL, '\x7b2276223a312c22706f736974696f6e223a3432362c2274797065223a2273657373696f6e2e73746172746564222c226174223a22323032362d31322d32375431333a35313a34312e3236385a222c226163746f72223a22706572736f6e2d326632356133333933343161386133353864653539623433222c2264617461223a7b226f70657261746f72223a22706572736f6e2d326632356133333933343161386133353864653539623433222c22636c69656e74223a22636c69222c22657870697265734174223a22323032362d31322d32375432313a35313a34312e3030305a227d7d', '\x49fcefde'),
	(409, 1798379500761, NULL, 'test-e740f9b7', 'key.added', 'admin', 'procurer', NULL, '\x7b2276223a312c22706f736974696f6e223a3430392c2274797065223a226b65792e6164646564222c226174223a22323032362d31322d32375431333a35313a34302e3736315a222c226163746f72223a2261646d696e222c2264617461223a7b227072696e636970616c223a2270726f6375726572222c226b6964223a224d633144464147554b682d356a464f5f356b632d564e3743524d6d674f454c777462397265675476546755222c226a776b223a7b226b7479223a224f4b50222c22637276223a2245643235353139222c2278223a225634474262596338727a4c362d7a563361573550685561574f636c64433457544f6534543075706f6a316b227d7d7d', '\x019f0715'),
	(418, 1798379500968, 416, 'test-e740f9b7', 'delivery.acked', 'acme', 'acme', NULL, '\x7b2276223a312c22706f736974696f6e223a3431382c2274797065223a2264656c69766572792e61636b6564222c226174223a22323032362d31322d32375431333a35313a34302e3936385a222c226163746f72223a2261636d65222c2264617461223a7b226964223a2270726f63757265723a37393262356132662d326134612d343362362d393532372d363734323337636239656264222c226d657373616765223a3431362c22726561646572223a2261636d65222c226f757470757473223a5b5d7d7d', '\x44bb7d5f'),
	(419, 1798379500985, NULL, 'test-e740f9b7', 'partner.invited', 'admin', 'globex', NULL, '\x7b2276223a312c22706f736974696f6e223a3431392c2274797065223a22706172746e65722e696e7669746564222c226174223a22323032362d31322d32375431333a35313a34302e3938355a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a22676c6f626578222c227465616d223a22696e74616b65222c22636f646548617368223a22754f72675048676c52595a426a524d4f584e466a626259436653614652694d4877593568304d396a783859222c22657870697265734174223a22323032362d31322d32385431333a35313a34302e3937335a222c22616363657373556e74696c223a22323032362d31322d32385431333a35313a34302e3937335a222c2273656e6473223a5b5d2c227265616473223a5b5d2c2271756f7461223a7b227065724d73223a333630303030302c226d65737361676573223a313030307d7d7d', '\x2090f5cb'),
	(421, 1798379501023, NULL, 'test-e740f9b7', 'group.mapped', 'admin', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3432312c2274797065223a2267726f75702e6d6170706564222c226174223a22323032362d31322d32375431333a35313a34312e3032335a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a225269736b2041646d696e73222c22726f6c6573223a5b2261646d696e225d2c227465616d73223a5b227269736b225d7d7d', '\xea88b05d'),
	(422, 1798379501023, NULL, 'test-e740f9b7', 'group.mapped', 'admin', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3432322c2274797065223a2267726f75702e6d6170706564222c226174223a22323032362d31322d32375431333a35313a34312e3032335a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a2274656d7073222c22726f6c6573223a5b2261756469746f72225d2c227465616d73223a6e756c6c7d7d', '\xfd7dbc91'),
	(427, 1798379501279, NULL, 'test-e740f9b7', 'session.ended', 'person-2f25a339341a8a358de59b43', 'person-2f25a339341a8a358de59b43', NULL, '\x7b2276223a312c22706f736974696f6e223a3432372c2274797065223a2273657373696f6e2e656e646564222c226174223a22323032362d31322d32375431333a35313a34312e3237395a222c226163746f72223a22706572736f6e2d326632356133333933343161386133353864653539623433222c2264617461223a7b226f70657261746f72223a22706572736f6e2d326632356133333933343161386133353864653539623433222c2273657373696f6e223a3432362c22657870697265734174223a22323032362d31322d32375432313a35313a34312e3030305a227d7d', '\xa494cc24'),
	(416, 1798379500944, 416, 'test-e740f9b7', 'message.published', 'procurer', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3431362c2274797065223a226d6573736167652e7075626c6973686564222c226174223a22323032362d31322d32375431333a35313a34302e3934345a222c226163746f72223a2270726f6375726572222c2264617461223a7b226964223a2270726f63757265723a37393262356132662d326134612d343362362d393532372d363734323337636239656264222c22636f6e7472616374223a22737570706c794031222c22686561646572223a227b5c2269645c223a5c2270726f63757265723a37393262356132662d326134612d343362362d393532372d3637343233376362396562645c222c5c22636f6e74726163745c223a5c22737570706c7940315c222c5c226469676573745c223a5c224d5f62624535776e304357475a4b64524f5045426e51556a744a67584246304a51583338735468534c30385c227d222c227365616c223a3431352c226b6964223a224d633144464147554b682d356a464f5f356b632d564e3743524d6d674f454c777462397265675476546755222c226279746573223a3134352c22706172656e7473223a5b5d2c2272756e223a3431362c22686f70223a312c22706f6c696379223a332c2264656c69766572696573223a5b7b22726561646572223a2261636d65227d5d7d7d', '\x7579211b'),
	(417, 1798379500957, 416, 'test-e740f9b7', 'delivery.claimed', 'acme', 'acme', NULL, '\x7b2276223a312c22706f736974696f6e223a3431372c2274797065223a2264656c69766572792e636c61696d6564222c226174223a22323032362d31322d32375431333a35313a34302e3935375a222c226163746f72223a2261636d65222c2264617461223a7b226964223a2270726f63757265723a37393262356132662d326134612d343362362d393532372d363734323337636239656264222c226d657373616765223a3431362c22726561646572223a2261636d65222c22617474656d7074223a312c226c65617365223a22527873383135375251426446403431363a61636d65222c22657870697265734174223a22323032362d31322d32375431343a30313a34302e3935375a227d7d', '\x7e9705e9'),
	(434, 1798379501401, NULL, 'test-e740f9b7', 'seal.recorded', 'clerk', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3433342c2274797065223a227365616c2e7265636f72646564222c226174223a22323032362d31322d32375431333a35313a34312e3430315a222c226163746f72223a22636c65726b222c2264617461223a7b22746f6b656e223a2265794a68624763694f694a465a45525451534973496e523563434936496e4e776157356c4c584e6c59577772616e64304969776961326c6b496a6f694f46396659544a56643064505a47564b5a32525a51575a68556d686b626e7045615578545a6b78786433684d6248686e575468554d56687064794a392e65794a7063334d694f694a6a6247567961794973496d46315a434936496e4e776157356c4c33526c633351745a5463304d475935596a63765a474e6a4d6d4e6c4d6d45745a6d4e694e793030596a67334c5749334f444d7459574d3059574e6b4d325178595467794969776961574630496a6f784e7a6b344d7a63354e5441784c434a6c654841694f6a45334f54677a4e7a6b344d444573496d317a5a334d694f6c736951303557596c466d53307430616a527458336861624568614d6b5670596d4a72543163354d4846456257316d56316c5061316c6163324a714e434a6466512e7045416f5672566e464e563639776756595147386b586d6b4e4e334e4a50477233593847794e4e786a69535f2d3759615578594243486f554d5a70677a42564544575a4a4c4b79385658667a68755949663874414277227d7d', '\x1ae7a494'),
	(435, 1798379501401, 435, 'test-e740f9b7', 'message.published', 'clerk', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3433352c2274797065223a226d6573736167652e7075626c6973686564222c226174223a22323032362d31322d32375431333a35313a34312e3430315a222c226163746f72223a22636c65726b222c2264617461223a7b226964223a22636c65726b3a62663830356565632d656361392d343132662d623737382d666632653362306236626130222c22636f6e7472616374223a2266696c654031222c22686561646572223a227b5c2269645c223a5c22636c65726b3a62663830356565632d656361392d343132662d623737382d6666326533623062366261305c222c5c22636f6e74726163745c223a5c2266696c6540315c222c5c226469676573745c223a5c22795356504e6958505347356a2d4164546944385a627a6d737043334b536a34372d646147317933354a57415c227d222c227365616c223a3433342c226b6964223a22385f5f61325577474f64654a6764594166615268646e7a44694c53664c7177784c6c786759385431586977222c226279746573223a3135372c22706172656e7473223a5b5d2c2272756e223a3433352c22686f70223a312c226b65796564223a747275652c22706f6c696379223a332c2264656c69766572696573223a5b7b22726561646572223a22617263686976697374227d5d7d7d', '\xcf0bc7eb'),
	(436, 1798379501401, 435, 'test-e740f9b7', 'line.joined', 'clerk', 'archivist', NULL, '\x7b2276223a312c22706f736974696f6e223a3433362c2274797065223a226c696e652e6a6f696e6564222c226174223a22323032362d31322d32375431333a35313a34312e3430315a222c226163746f72223a22636c65726b222c2264617461223a7b226964223a22636c65726b3a62663830356565632d656361392d343132662d623737382d666632653362306236626130222c226d657373616765223a3433352c22726561646572223a22617263686976697374222c226c696e65223a3433367d7d', '\x2ca487f1'),
	(437, 1798379501418, NULL, 'test-e740f9b7', 'seal.recorded', 'clerk', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3433372c2274797065223a227365616c2e7265636f72646564222c226174223a22323032362d31322d32375431333a35313a34312e3431385a222c226163746f72223a22636c65726b222c2264617461223a7b22746f6b656e223a2265794a68624763694f694a465a45525451534973496e523563434936496e4e776157356c4c584e6c59577772616e64304969776961326c6b496a6f694f46396659544a56643064505a47564b5a32525a51575a68556d686b626e7045615578545a6b78786433684d6248686e575468554d56687064794a392e65794a7063334d694f694a6a6247567961794973496d46315a434936496e4e776157356c4c33526c633351745a5463304d475935596a63765a474e6a4d6d4e6c4d6d45745a6d4e694e793030596a67334c5749334f444d7459574d3059574e6b4d325178595467794969776961574630496a6f784e7a6b344d7a63354e5441784c434a6c654841694f6a45334f54677a4e7a6b344d444573496d317a5a334d694f6c7369615770715a315a4756316c614d45354e516c42465954467965565a53556c55325a48464c587a4e574d546452596b6471635670544e32677757534a6466512e6a48446a5171496f5a5133563168656d6e564177796762584d4d4373454a6336554c4457432d584a375743533267476467504958516239745a77735736797257677241714239647635695376776e495a392d45714441227d7d', '\xdba60f3d'),
	(438, 1798379501418, 438, 'test-e740f9b7', 'message.published', 'clerk', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3433382c2274797065223a226d6573736167652e7075626c6973686564222c226174223a22323032362d31322d32375431333a35313a34312e3431385a222c226163746f72223a22636c65726b222c2264617461223a7b226964223a22636c65726b3a34376361656166642d323739322d343435302d616539372d386337653630306265343261222c22636f6e7472616374223a2266696c654031222c22686561646572223a227b5c2269645c223a5c22636c65726b3a34376361656166642d323739322d343435302d616539372d3863376536303062653432615c222c5c22636f6e74726163745c223a5c2266696c6540315c222c5c22706172656e74735c223a5b5c22636c65726b3a62663830356565632d656361392d343132662d623737382d6666326533623062366261305c225d2c5c226469676573745c223a5c2248437467646e702d4c32324f61515535533066344541685f35737251394f6448482d6a76373078733675635c227d222c227365616c223a3433372c226b6964223a22385f5f61325577474f64654a6764594166615268646e7a44694c53664c7177784c6c786759385431586977222c226279746573223a3231342c22706172656e7473223a5b3433355d2c2272756e223a3433352c22686f70223a322c226b65796564223a747275652c22706f6c696379223a332c2264656c69766572696573223a5b7b22726561646572223a22617263686976697374227d5d7d7d', '\xdd35d5ed'),
	(439, 1798379501418, 438, 'test-e740f9b7', 'line.joined', 'clerk', 'archivist', NULL, '\x7b2276223a312c22706f736974696f6e223a3433392c2274797065223a226c696e652e6a6f696e6564222c226174223a22323032362d31322d32375431333a35313a34312e3431385a222c226163746f72223a22636c65726b222c2264617461223a7b226964223a22636c65726b3a34376361656166642d323739322d343435302d616539372d386337653630306265343261222c226d657373616765223a3433382c22726561646572223a22617263686976697374222c226c696e65223a3433397d7d', '\x8ad9b7c4'),
	(440, 1798379501432, NULL, 'test-e740f9b7', 'seal.recorded', 'clerk', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3434302c2274797065223a227365616c2e7265636f72646564222c226174223a22323032362d31322d32375431333a35313a34312e3433325a222c226163746f72223a22636c65726b222c2264617461223a7b22746f6b656e223a2265794a68624763694f694a465a45525451534973496e523563434936496e4e776157356c4c584e6c59577772616e64304969776961326c6b496a6f694f46396659544a56643064505a47564b5a32525a51575a68556d686b626e7045615578545a6b78786433684d6248686e575468554d56687064794a392e65794a7063334d694f694a6a6247567961794973496d46315a434936496e4e776157356c4c33526c633351745a5463304d475935596a63765a474e6a4d6d4e6c4d6d45745a6d4e694e793030596a67334c5749334f444d7459574d3059574e6b4d325178595467794969776961574630496a6f784e7a6b344d7a63354e5441784c434a6c654841694f6a45334f54677a4e7a6b344d444573496d317a5a334d694f6c73695a476c61516d744e5244425164474642635546514e6a5130526a525862553542656e5a7661554658576b523064565266545749314c57684454534a6466512e4f68325f5879562d6d356e61506943626b42693452353664314d6e2d76386f4f53626832576575724868777230766e325835706d5557394831614a567a754f6871454a744b50354679767a56414f4a30687254694351227d7d', '\x3523f7ff'),
	(441, 1798379501432, 441, 'test-e740f9b7', 'message.published', 'clerk', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3434312c2274797065223a226d6573736167652e7075626c6973686564222c226174223a22323032362d31322d32375431333a35313a34312e3433325a222c226163746f72223a22636c65726b222c2264617461223a7b226964223a22636c65726b3a34306334373765652d336137642d343033622d616232652d616332306236393335373738222c22636f6e7472616374223a2266696c654031222c22686561646572223a227b5c2269645c223a5c22636c65726b3a34306334373765652d336137642d343033622d616232652d6163323062363933353737385c222c5c22636f6e74726163745c223a5c2266696c6540315c222c5c226469676573745c223a5c2276566b62774c4d30324c6143366d31754b64414136522d687a5a705246624673564b393075735a526578735c227d222c227365616c223a3434302c226b6964223a22385f5f61325577474f64654a6764594166615268646e7a44694c53664c7177784c6c786759385431586977222c226279746573223a3135372c22706172656e7473223a5b5d2c2272756e223a3434312c22686f70223a312c226b65796564223a747275652c22706f6c696379223a332c2264656c69766572696573223a5b7b22726561646572223a22617263686976697374227d5d7d7d', '\xf22cdbae'),
	(442, 1798379501432, 441, 'test-e740f9b7', 'line.joined', 'clerk', 'archivist', NULL, '\x7b2276223a312c22706f736974696f6e223a3434322c2274797065223a226c696e652e6a6f696e6564222c226174223a22323032362d31322d32375431333a35313a34312e3433325a222c226163746f72223a22636c65726b222c2264617461223a7b226964223a22636c65726b3a34306334373765652d336137642d343033622d616232652d616332306236393335373738222c226d657373616765223a3434312c22726561646572223a22617263686976697374222c226c696e65223a3433397d7d', '\xe3b07887'),
	(443, 1798379501432, 441, 'test-e740f9b7', 'hold.placed', 'clerk', 'archivist', NULL, '\x7b2276223a312c22706f736974696f6e223a3434332c2274797065223a22686f6c642e706c61636564222c226174223a22323032362d31322d32375431333a35313a34312e3433325a222c226163746f72223a22636c65726b222c2264617461223a7b226964223a22636c65726b3a34306334373765652d336137642d343033622d616232652d616332306236393335373738222c226d657373616765223a3434312c22726561646572223a22617263686976697374222c22686f6c64223a226f72646572227d7d', '\x035f4c2c'),
	(445, 1798379501477, 435, 'test-e740f9b7', 'usage.reported', 'archivist', 'archivist', NULL, '\x7b2276223a312c22706f736974696f6e223a3434352c2274797065223a2275736167652e7265706f72746564222c226174223a22323032362d31322d32375431333a35313a34312e3437375a222c226163746f72223a22617263686976697374222c2264617461223a7b226964223a22636c65726b3a62663830356565632d656361392d343132662d623737382d666632653362306236626130222c226d657373616765223a3433352c22726561646572223a22617263686976697374222c2272756e223a3433352c227265706f7274223a2233666263613664302d663339612d346464652d623135392d393433653535383765663361222c22746f6b656e73223a302c22636f73744d6963726f73223a302c226e6577536f7572636573223a322c22646967657374223a227748696a34304f794b526a616b487a34466133427942386471486e734964684b78634c4d7a4e2d5f797a49227d7d', '\x5c650167'),
	(446, 1798379501497, 435, 'test-e740f9b7', 'lock.requested', 'archivist', 'archivist', NULL, '\x7b2276223a312c22706f736974696f6e223a3434362c2274797065223a226c6f636b2e726571756573746564222c226174223a22323032362d31322d32375431333a35313a34312e3439375a222c226163746f72223a22617263686976697374222c2264617461223a7b226964223a22636c65726b3a62663830356565632d656361392d343132662d623737382d666632653362306236626130222c226d657373616765223a3433352c22726561646572223a22617263686976697374222c22636f756e74223a312c22646967657374223a22687361797464697a4f46645f7239434241346b50595f4d6938334d56756f6a6f704571363363777a747551227d7d', '\x1733374b'),
	(447, 1798379501497, 435, 'test-e740f9b7', 'lock.granted', 'archivist', 'archivist', NULL, '\x7b2276223a312c22706f736974696f6e223a3434372c2274797065223a226c6f636b2e6772616e746564222c226174223a22323032362d31322d32375431333a35313a34312e3439375a222c226163746f72223a22617263686976697374222c2264617461223a7b226964223a22636c65726b3a62663830356565632d656361392d343132662d623737382d666632653362306236626130222c226d657373616765223a3433352c22726561646572223a22617263686976697374222c2272657175657374223a3434367d7d', '\x036cd6e3'),
	(448, 1798379501513, 438, 'test-e740f9b7', 'delivery.claimed', 'archivist', 'archivist', NULL, '\x7b2276223a312c22706f736974696f6e223a3434382c2274797065223a2264656c69766572792e636c61696d6564222c226174223a22323032362d31322d32375431333a35313a34312e3531335a222c226163746f72223a22617263686976697374222c2264617461223a7b226964223a22636c65726b3a34376361656166642d323739322d343435302d616539372d386337653630306265343261222c226d657373616765223a3433382c22726561646572223a22617263686976697374222c22617474656d7074223a312c226c65617365223a2276446a3149676a356a615851403433383a617263686976697374222c22657870697265734174223a22323032362d31322d32375431343a30313a34312e3531335a227d7d', '\x874dbd59'),
	(429, 1798379501350, NULL, 'test-e740f9b7', 'contract.registered', 'admin', NULL, 'file@1', '\x7b2276223a312c22706f736974696f6e223a3432392c2274797065223a22636f6e74726163742e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a34312e3335305a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a2266696c65222c2276657273696f6e223a312c22736368656d61223a7b2274797065223a226f626a656374227d2c227465726d73223a7b226f776e6572223a22696e74616b65222c226c656173654d73223a3630303030302c2274696d656f75744d73223a333630303030302c22617474656d707473223a352c226261636b6f66664d73223a302c2272657175697265526561646572223a747275652c226f726465726564223a747275652c22726574656e74696f6e4d73223a3331353336303030303030307d7d7d', '\x1a267406'),
	(430, 1798379501350, NULL, 'test-e740f9b7', 'agent.registered', 'admin', 'clerk', NULL, '\x7b2276223a312c22706f736974696f6e223a3433302c2274797065223a226167656e742e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a34312e3335305a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a22636c65726b222c227465616d223a22696e74616b65222c2273656e6473223a5b2266696c654031225d2c227265616473223a5b5d7d7d', '\x95b698b6'),
	(431, 1798379501350, NULL, 'test-e740f9b7', 'key.added', 'admin', 'clerk', NULL, '\x7b2276223a312c22706f736974696f6e223a3433312c2274797065223a226b65792e6164646564222c226174223a22323032362d31322d32375431333a35313a34312e3335305a222c226163746f72223a2261646d696e222c2264617461223a7b227072696e636970616c223a22636c65726b222c226b6964223a22385f5f61325577474f64654a6764594166615268646e7a44694c53664c7177784c6c786759385431586977222c226a776b223a7b226b7479223a224f4b50222c22637276223a2245643235353139222c2278223a22626b44544b47316648784838442d34397530347a4a4c5877356676794a666d6d4a35306e5268364c337134227d7d7d', '\x273a0cea'),
	(432, 1798379501350, NULL, 'test-e740f9b7', 'agent.registered', 'admin', 'archivist', NULL, '\x7b2276223a312c22706f736974696f6e223a3433322c2274797065223a226167656e742e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a34312e3335305a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a22617263686976697374222c227465616d223a22696e74616b65222c2273656e6473223a5b5d2c227265616473223a5b7b22636f6e7472616374223a2266696c654031227d5d7d7d', '\xfb2e59cc'),
	(433, 1798379501350, NULL, 'test-e740f9b7', 'key.added', 'admin', 'archivist', NULL, '\x7b2276223a312c22706f736974696f6e223a3433332c2274797065223a226b65792e6164646564222c226174223a22323032362d31322d32375431333a35313a34312e3335305a222c226163746f72223a2261646d696e222c2264617461223a7b227072696e636970616c223a22617263686976697374222c226b6964223a22326f5f37397073515f6930776b424f35705157444131347873537654774b315534437a3155397a32757a59222c226a776b223a7b226b7479223a224f4b50222c22637276223a2245643235353139222c2278223a224c4d4c7041693943503670434775656e52654c6f6f664c5156705771344a6561677a684e61784836673273227d7d7d', '\x88f7f88a'),
	(444, 1798379501461, 435, 'test-e740f9b7', 'delivery.claimed', 'archivist', 'archivist', NULL, '\x7b2276223a312c22706f736974696f6e223a3434342c2274797065223a2264656c69766572792e636c61696d6564222c226174223a22323032362d31322d32375431333a35313a34312e3436315a222c226163746f72223a22617263686976697374222c2264617461223a7b226964223a22636c65726b3a62663830356565632d656361392d343132662d623737382d666632653362306236626130222c226d657373616765223a3433352c22726561646572223a22617263686976697374222c22617474656d7074223a312c226c65617365223a224f66442d69654e73436f3539403433353a617263686976697374222c22657870697265734174223a22323032362d31322d32375431343a30313a34312e3436315a227d7d', '\x65aa15c7'),
	(452, 1798379501569, NULL, 'test-e740f9b7', 'erasure.requested', 'admin', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3435322c2274797065223a22657261737572652e726571756573746564222c226174223a22323032362d31322d32375431333a35313a34312e3536395a222c226163746f72223a2261646d696e222c2264617461223a7b2273636f7065223a224d455353414745222c22646967657374223a22457a4f356c4d3865614679426556782d546c69656c3938327578732d35314431784e3575676e68566f426f227d7d', '\xc530fcbd'),
	(453, 1798379501569, NULL, 'test-e740f9b7', 'erasure.scheduled', 'admin', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3435332c2274797065223a22657261737572652e7363686564756c6564222c226174223a22323032362d31322d32375431333a35313a34312e3536395a222c226163746f72223a2261646d696e222c2264617461223a7b2272657175657374223a3435322c2272756e223a3433352c226d65737361676573223a5b3433385d7d7d', '\xe7f0e3fc'),
	(459, 1798379501596, NULL, 'test-e740f9b7', 'erasure.completed', 'spine', NULL, NULL, '\x7b2276223a312c22706f736974696f6e223a3435392c2274797065223a22657261737572652e636f6d706c65746564222c226174223a22323032362d31322d32375431333a35313a34312e3539365a222c226163746f72223a227370696e65222c2264617461223a7b227363686564756c6564223a3435337d7d', '\x331c3c57'),
	(460, 1798379501612, NULL, 'test-e740f9b7', 'agent.registered', 'admin', 'idler', NULL, '\x7b2276223a312c22706f736974696f6e223a3436302c2274797065223a226167656e742e72656769737465726564222c226174223a22323032362d31322d32375431333a35313a34312e3631325a222c226163746f72223a2261646d696e222c2264617461223a7b226e616d65223a2269646c6572222c227465616d223a2269646c65222c2273656e6473223a5b5d2c227265616473223a5b5d7d7d', '\xc870fe1c');

INSERT INTO public.grants (message, "position", until_ms, revoked, namespace, id, above) VALUES
	(235, 236, 1798383098623, 257, 'test-e740f9b7', 'principal:11ec00c9-65b8-4c13-99a4-60e8cebfae19', '[]');

INSERT INTO public.groups (namespace, name, roles, teams, retired) VALUES
	('test-e740f9b7', 'Risk Admins', '["admin"]', '["risk"]', false),
	('test-e740f9b7', 'temps', '["auditor"]', NULL, true);

INSERT INTO public.heads (namespace, "position", frontier, registry_position, active_at_ms, resumed_at_ms) VALUES
	('default', 4, '\xbeff7fc159254a3da74c8acd0b05f66e652d98fca16acf6cad22267e6e89cc37', 4, 1798379489614, 1798379489614),
	('test-e740f9b7', 463, '\xb36fc1d501699f4f2c8ede663af5941e99b2e8f1c6f07764d2e869bca1fca18925427bfbb30ee00564019d50b5b1372939a1f5d451791ff1ffd1d9135e0de40418793469594022845e9cae8f44e50addcbdbd9642d8b9a47f1e9201c23e21ddae73562c8c6fd7d2317ff98f4b626f76183bc2fc9319222fe920307ef1bce651b22792ee1cc7445f8a9d196952fd8d633c361efd687c697a3687e516aac01df496aecbc1f462f7e93994b25c89e0e99c05482a079a19dd53d616c64c1d89e52e864e740b73718675c5ddc12ff6eea3bec031a0797448822ef0728d527063121e0', 463, 1798379503091, 1798379496825);

INSERT INTO public.inbox ("position", at_ms, message, namespace, kind, subject, agent, teams, facts) VALUES
	(46, 1798379491201, 34, 'test-e740f9b7', 'DEAD_LETTER', '34:reader', 'reader', '["a","b"]', '{"contract":"step@1","reason":"ATTEMPTS_EXHAUSTED","sender":"sender"}'),
	(61, 1798379491563, 58, 'test-e740f9b7', 'DEAD_LETTER', '58:reader', 'reader', '["a","b"]', '{"contract":"step@1","reason":"KEY_REVOKED","sender":"sender"}'),
	(77, 1798379491873, 38, 'test-e740f9b7', 'DEAD_LETTER', '38:late-2', 'late-2', '["a","b","c"]', '{"contract":"done@1","reason":"READER_RETIRED","sender":"reader"}'),
	(279, 1798379498959, 266, 'test-e740f9b7', 'EFFECT_UNKNOWN', '31ecb02f-1d33-8a6e-ac48-d8d91d7df5e3', 'payer', '["finance","intake"]', '{"contract":"pay@1","sender":"shop","idempotent":false}'),
	(314, 1798379499338, 302, 'test-e740f9b7', 'MEMORY_PROPOSAL', 'record:314', 'ada', '["research"]', '{"confirmations":2}'),
	(337, 1798379500016, 302, 'test-e740f9b7', 'SUSPECT', '302:ada', 'ada', '["intake","news","research"]', '{"contract":"brief@1","sender":"editor","id":"editor:c8aee1b3-cb5e-48d3-aa64-7de7d65d7856"}'),
	(346, 1798379500016, 322, 'test-e740f9b7', 'SUSPECT', '322:desk', 'desk', '["intake","news","research"]', '{"contract":"finding@1","sender":"ada","id":"ada:3c0afb73-ae1b-4c81-be2a-314ccf123608"}'),
	(376, 1798379500302, 372, 'test-e740f9b7', 'DEAD_LETTER', '372:setter', 'setter', '["intake"]', '{"contract":"script@1","reason":"VERDICT_FAILED","sender":"sitter"}'),
	(383, 1798379500339, 383, 'test-e740f9b7', 'VERDICT', 'sitter:55eb7cb7-276e-45eb-a416-8dd0f2b8bef4', 'sitter', '["intake"]', '{"contract":"exam@1"}'),
	(454, 1798379501575, 438, 'test-e740f9b7', 'DEAD_LETTER', '438:archivist', 'archivist', '["intake"]', '{"contract":"file@1","reason":"ERASED","sender":"clerk"}');

INSERT INTO public.invitations (namespace, name, team, code_hash, expires_at, access_until, sends, reads, quota, invited_by, revoked, kid) VALUES
	('test-e740f9b7', 'acme', 'intake', 'iX_fTcodNCoFYdr-L62sSoEmX_yUDhtzUlCcRUGL98g', '2026-12-28T13:51:40.809Z', '2026-12-28T13:51:40.809Z', '[]', '["supply@1"]', '{"perMs":3600000,"messages":1000}', 'admin', false, 'i2LWy_ynoGRf18h4v7dXQ7jvuQVAV3tnVLacTI8zD1c'),
	('test-e740f9b7', 'globex', 'intake', 'uOrgPHglRYZBjRMOXNFjbbYCfSaFRiMHwY5h0M9jx8Y', '2026-12-28T13:51:40.973Z', '2026-12-28T13:51:40.973Z', '[]', '[]', '{"perMs":3600000,"messages":1000}', 'admin', true, NULL);

INSERT INTO public.keys (namespace, kid, principal, jwk, status, valid_from, valid_until) VALUES
	('default', '-46sjqGI0YW1G1ISHZONKb5h87Mn2HR7cFS4yHS-myg', 'spine', '{"kty":"OKP","crv":"Ed25519","x":"NvWmnURudEUJjkNEFmGua8kb3pob-AKe_q0FXlIAWBs"}', 'ACTIVE', 2, NULL),
	('default', 'uM1a7stDhvfe8DhfCYAZLoEmwsKkExAAxO4zsDqwQXQ', 'admin', '{"kty":"OKP","crv":"Ed25519","x":"PF_FHaYp7vhJGdFzcJbD_zW1XvpXsH_mvmMPcFuuHqU"}', 'ACTIVE', 4, NULL),
	('test-e740f9b7', '-46sjqGI0YW1G1ISHZONKb5h87Mn2HR7cFS4yHS-myg', 'spine', '{"kty":"OKP","crv":"Ed25519","x":"NvWmnURudEUJjkNEFmGua8kb3pob-AKe_q0FXlIAWBs"}', 'ACTIVE', 2, NULL),
	('test-e740f9b7', 'dKokB0BGwEUseqnwW97-O7GFQ_SqRcccVKS4V7nMQK4', 'admin', '{"kty":"OKP","crv":"Ed25519","x":"HVpRhUxiJY9Lo1R0GsLZT7q_W6kiTnndb9370m90yDw"}', 'ACTIVE', 4, NULL),
	('test-e740f9b7', 'oEm33bDyLjfYNYNeHRNc2sl8-FVGp4AuWY6MR9vUo_4', 'rescue', '{"kty":"OKP","crv":"Ed25519","x":"6_RC4LguDsrKeH1KW_K427ghnCUM4XNRvfCg4u8J96g"}', 'ACTIVE', 9, NULL),
	('test-e740f9b7', 'XR_Wo_yv13OyobNM6Nq_2y06XNQqeHmJ6hBgmGprFSQ', 'spine', '{"kty":"OKP","crv":"Ed25519","x":"LAea9WO-FXs-P9xir_E3MpU8qIkY5X9-_CiS93mv4Gw"}', 'RETIRED', 12, 15),
	('test-e740f9b7', 'InCjunV8ZrNHvml2jO5e9fIr8eQb1zLxRAyLyauwNpk', 'sender', '{"kty":"OKP","crv":"Ed25519","x":"PPSL7Xl1HaEYcUsWlcDFiiz77RxdgTy4yqw_54fyvso"}', 'ACTIVE', 22, NULL),
	('test-e740f9b7', '1EuDYeEWV0IOmOtohaFWBeeXHcbkb4PwJ_sDXhi4LlI', 'reader', '{"kty":"OKP","crv":"Ed25519","x":"raW-yOY5BbFSoswHaVw9kth5rJ2B06EHnpw4z0ukLqY"}', 'ACTIVE', 24, NULL),
	('test-e740f9b7', '6v-XV7ix0jHJ9b4VMoKJogjfDE9Y1CJvCffWIypg4Bk', 'meter', '{"kty":"OKP","crv":"Ed25519","x":"UAVIB7cxESTkUonU3iz2mJ5pJgRqYAUIXLIYwjUITJ8"}', 'ACTIVE', 388, NULL),
	('test-e740f9b7', 'lILdsJYzmBkVelZP2bdceQe544CAEkly6poy9ptuZqo', 'sender', '{"kty":"OKP","crv":"Ed25519","x":"rZT_4N5s5hP_4gqbTvqr1Wr9Vr2xuOtf49OGIE1pb1I"}', 'REVOKED', 55, 59),
	('test-e740f9b7', 'xMuYXzzcXb2SUh5mAszfGehCQQUpf0BUqs7ILCDfgQM', 'boss', '{"kty":"OKP","crv":"Ed25519","x":"-DSZHXCCAQzQlzqSYWKTNjOfdxI5nQfKlLiKHZZy-po"}', 'ACTIVE', 84, NULL),
	('test-e740f9b7', 'CuaQ_cAZcDK7OtHKNdqiK8iYClBclmFAIRkjvJU-ofk', 'asker', '{"kty":"OKP","crv":"Ed25519","x":"sdV7PgcqvpW9URNgBA3N3kHo312WYNwA7CF-UKj0QLw"}', 'ACTIVE', 86, NULL),
	('test-e740f9b7', 'eeggzIawYP605lec9s78XyaeKx-ABYHMNly1zkBntMo', 'left', '{"kty":"OKP","crv":"Ed25519","x":"pATGIlF4qI4V_0DTY8rzADDvQKf-UmL6qFPeV778WxM"}', 'ACTIVE', 88, NULL),
	('test-e740f9b7', 'P8mIgMiyduGXYGiKSl6cete9IhoekTKVUdiMh6AhRW0', 'right', '{"kty":"OKP","crv":"Ed25519","x":"XdQ_LqyfxP6RA0hULo7CVr6I3fZSCxgUbGSSKOsEo8k"}', 'ACTIVE', 90, NULL),
	('test-e740f9b7', 'zG6PEM5wAEwgvRwX-5lvZ9KAv9tHjhoglGo6KoWWCeQ', 'oncall', '{"kty":"OKP","crv":"Ed25519","x":"Vta-gGU4purnf6l4VP3G0_6Lj8YKrL0NAxpljL2zynI"}', 'ACTIVE', 92, NULL),
	('test-e740f9b7', 'h_WzvQXaPh8wrgnl5UNtUVG9vdREfuSwBR1G5Z5N0yY', 'outsider', '{"kty":"OKP","crv":"Ed25519","x":"HK6dnHEBgQVoy4wDEpT8CZ056OY4HFmhxBf-Waxvlmw"}', 'ACTIVE', 94, NULL),
	('test-e740f9b7', 'vTOfrKEgbeuoEEqNPpMpGryGAFuAuC2QL3EecF8aLN4', 'foreman', '{"kty":"OKP","crv":"Ed25519","x":"dvYBczQrwavKsoDDm62jkBJJQk4s2ecv-Cgw-S4SkHw"}', 'ACTIVE', 150, NULL),
	('test-e740f9b7', 'xUweu98ZjF1oWtzneWlZCHwbRoLFSy-b80085I65Gvc', 'ann', '{"kty":"OKP","crv":"Ed25519","x":"UgMXreE-8UD8Tgl31MAIoeUIUS8ayAsz1IEx4U47VEM"}', 'ACTIVE', 152, NULL),
	('test-e740f9b7', 'Iij3zR1-pBYNKeWY7FOQdWXW2SHrYjUXa-_9GOXn_hg', 'bob', '{"kty":"OKP","crv":"Ed25519","x":"Fq5c84WqX7l87tNE_builDw1ExlA2vTNePF9R2o_Pgg"}', 'ACTIVE', 154, NULL),
	('test-e740f9b7', '2PAdCbmXJXUw6XEHQGCEKy4J-alkS_AQmhKhUalBazw', 'cy', '{"kty":"OKP","crv":"Ed25519","x":"GPAJZralHyXxdQATvbzvb06DrPZaVHDRcqkuIZ98NRE"}', 'ACTIVE', 156, NULL),
	('test-e740f9b7', '1ptbP6zxJZesOIooZFsKOwCLPOYcaPZJtoGVJE8LRJU', 'di', '{"kty":"OKP","crv":"Ed25519","x":"zgQwqzTXEb2nSP4m-Y9WR2uE52Wy-7gMQ4n5cZ1s9i8"}', 'ACTIVE', 158, NULL),
	('test-e740f9b7', 'QqcKsB2l2_k8WH2KpQlEsRTvpyi6hFYPfmjC50AktVY', 'ed', '{"kty":"OKP","crv":"Ed25519","x":"cJJpKByvzgR3asFZic6itggaREE4J_VM-e2g6IN6QQE"}', 'ACTIVE', 160, NULL),
	('test-e740f9b7', 'O3iRWx4LlowaFk_30UYjp07zCyt6I3RYxh3jZI9Ghbg', 'nights', '{"kty":"OKP","crv":"Ed25519","x":"pTool5TZsU83LMLCAuOl-iE84xQp0leunf8lTGp59hQ"}', 'ACTIVE', 162, NULL),
	('test-e740f9b7', 'lDgP9N21QJmuuZEG3igu8xKffVzJ2kLlBlGRRHq7gHA', 'principal', '{"kty":"OKP","crv":"Ed25519","x":"M4W3N3yczldn1KVxHMAEKuTqbAHmJ02_Tr414nGi4nY"}', 'ACTIVE', 227, NULL),
	('test-e740f9b7', 'b8qBu5i-Nk_vEyX1L2t76EkntlZMB7UpZJwtCwERC8Y', 'deputy', '{"kty":"OKP","crv":"Ed25519","x":"4RWs3qNDR-fU9cLf7iN3Tyh3CnUYqUGwWPh1HbU29qw"}', 'ACTIVE', 229, NULL),
	('test-e740f9b7', '72n645Uxp_RPqDiH_lwlqBOmfEAF8PM234KDN3-KzGQ', 'shop', '{"kty":"OKP","crv":"Ed25519","x":"tqxo42b9i93hYJB467igs2iwXDqJi9wMnGd02mGWc_E"}', 'ACTIVE', 260, NULL),
	('test-e740f9b7', 'AkmHKqKBPfQiUauvIuZKGLM8jyHS4lee1ILqL73dyKU', 'payer', '{"kty":"OKP","crv":"Ed25519","x":"_WfV64CtVAk2DIIFVK74CtCT_zMqV3_hhGgZjPNKP-Q"}', 'ACTIVE', 262, NULL),
	('test-e740f9b7', 'Ri-XEJAnYSc0wU36RvucIQjwubRpe1jXkICzLDQOCTg', 'bystander', '{"kty":"OKP","crv":"Ed25519","x":"G987Yfpp1p-ag0yanf0hdikJbpZtJzW7V9EVieG3_6Q"}', 'ACTIVE', 264, NULL),
	('test-e740f9b7', 'f3HlkMShlgkMgI49a0m-_pOtu9E-wUQR4il6Q6Cc708', 'editor', '{"kty":"OKP","crv":"Ed25519","x":"LV_L6OTqljPwM6wwRko8iYeARB6cSV5CLpkrwYrrSjg"}', 'ACTIVE', 288, NULL),
	('test-e740f9b7', 'fugrN_u6_FWL0LbyrdgeWf4-WuhhDMypGvN7AJTFN4E', 'ada', '{"kty":"OKP","crv":"Ed25519","x":"cehoQMDut3mkTxH3YzzJiP74506AxYYOqhpInNLGcHQ"}', 'ACTIVE', 290, NULL),
	('test-e740f9b7', 'CSIbShQHvT-oib8r3xlRMvk_KrAwMjYgLwNsDriawLY', 'ben', '{"kty":"OKP","crv":"Ed25519","x":"ejhzOfl19qztGv7F8o19fKrWI6LsXv136RBredezALM"}', 'ACTIVE', 292, NULL),
	('test-e740f9b7', 'YjnZmLjWHiSyM8ju11CsrNJ6C0nFb2XQOZAyFKujGIk', 'cat', '{"kty":"OKP","crv":"Ed25519","x":"NCQWDWnZP6tNFyxFksGCDZu18ZDxhV09V8TvlAfSjqQ"}', 'ACTIVE', 294, NULL),
	('test-e740f9b7', 'mUkHjluOoNS8psooeEn0mpBOQX7POmcOodjQW8BBLYc', 'desk', '{"kty":"OKP","crv":"Ed25519","x":"zDS0Q2lxospygehGo7SOrlnCt9rxTOLE6_W5IgYhgcw"}', 'ACTIVE', 296, NULL),
	('test-e740f9b7', 'WjMF0bkqNaIIa2Yb6Wv27fSNw-XlN-VF1ihssr5SnV8', 'curator', '{"kty":"OKP","crv":"Ed25519","x":"8uB9pU9b5CbU-_HsH3ZjJmNh2-W4ijk9PUhRrTTmoJA"}', 'ACTIVE', 298, NULL),
	('test-e740f9b7', 'Fzhvlylkmmb7cp7fRvzQWAc8xdnsS-MAI5pMpC1AzKg', 'surveyor', '{"kty":"OKP","crv":"Ed25519","x":"13kJXQRErSHGn2J5kSi2PAPseWwGdYtgE2JwXDOGUJE"}', 'ACTIVE', 300, NULL),
	('test-e740f9b7', '-_emWJzPsZVGXdRDE0GLGrhdqXE_o5_Owu38COwFUXE', 'setter', '{"kty":"OKP","crv":"Ed25519","x":"xRz_5K4JFiu-LLPg2MFf8esZ6UAd7Ael1i2uQfOQPYo"}', 'ACTIVE', 352, NULL),
	('test-e740f9b7', 'X9ubH6bBmyHrJl54IKfa-vjyDPCWJrqgfcKqyaiXxJE', 'sitter', '{"kty":"OKP","crv":"Ed25519","x":"he8ZW7DKd3KIlv7bbB11iC_8FnwR7SoBmefAix6JYqo"}', 'ACTIVE', 354, NULL),
	('test-e740f9b7', 'BYCo4hUqeLIEysaNgdIUoO3D5d3lxU9NiSBSI5ot17I', 'idle', '{"kty":"OKP","crv":"Ed25519","x":"tk0_d9YpUpYWNP2Hp8pb0ZlRGimxEP14uQ93ItXAcIQ"}', 'ACTIVE', 390, NULL),
	('test-e740f9b7', 'Mc1DFAGUKh-5jFO_5kc-VN7CRMmgOELwtb9regTvTgU', 'procurer', '{"kty":"OKP","crv":"Ed25519","x":"V4GBbYc8rzL6-zV3aW5PhUaWOcldC4WTOe4T0upoj1k"}', 'ACTIVE', 409, NULL),
	('test-e740f9b7', 'i2LWy_ynoGRf18h4v7dXQ7jvuQVAV3tnVLacTI8zD1c', 'acme', '{"kty":"OKP","crv":"Ed25519","x":"2Rrr6LoDfrVHSCKyrdg5TJhwR4A2MZ3kD6acgLLpT9Y"}', 'ACTIVE', 412, NULL),
	('test-e740f9b7', '8__a2UwGOdeJgdYAfaRhdnzDiLSfLqwxLlxgY8T1Xiw', 'clerk', '{"kty":"OKP","crv":"Ed25519","x":"bkDTKG1fHxH8D-49u04zJLXw5fvyJfmmJ50nRh6L3q4"}', 'ACTIVE', 431, NULL),
	('test-e740f9b7', '2o_79psQ_i0wkBO5pQWDA14xsSvTwK1U4Cz1U9z2uzY', 'archivist', '{"kty":"OKP","crv":"Ed25519","x":"LMLpAi9CP6pCGuenReLoofLQVpWq4JeagzhNaxH6g2s"}', 'ACTIVE', 433, NULL),
	('test-e740f9b7', 'F9o-ZsJuvIVj5ZvrxkXbQOCuGgoa5_c2hwjcORofSlE', 'admin', '{"kty":"OKP","crv":"Ed25519","x":"OEv7gQHTLHqwdooB1R7vJxJkK6RY_anG-1-zp0EUmZY"}', 'ACTIVE', 463, NULL);

INSERT INTO public.line_places (message, line, ahead, behind, priority, namespace, slot) VALUES
	(196, 180, 191, NULL, 0, 'test-e740f9b7', 'cy'),
	(191, 180, 182, 196, 3, 'test-e740f9b7', 'cy'),
	(182, 180, NULL, 191, 3, 'test-e740f9b7', 'cy'),
	(209, 211, NULL, 213, 5, 'test-e740f9b7', ''),
	(213, 211, 209, NULL, 5, 'test-e740f9b7', ''),
	(435, 436, NULL, NULL, 0, 'test-e740f9b7', 'archivist'),
	(441, 439, NULL, NULL, 0, 'test-e740f9b7', 'archivist');

INSERT INTO public.lines (line, front, back, namespace, subject, slot, priorities) VALUES
	(180, 182, 196, 'test-e740f9b7', '2q1aWKyfnie1xP3r-Rx8oCb205HRs17SGpnlG6bWLNk', 'cy', '[1,0,0,2,0,0,0,0,0,0]'),
	(211, 209, 213, 'test-e740f9b7', '6yBIRfY8AyEQhUKMhQlso_60dAHa55pfdvafrufidk8', '', '[0,0,0,0,0,2,0,0,0,0]'),
	(436, 435, 435, 'test-e740f9b7', '9feaEMKU3QRJdCLs0Q-jNAdOcEXOMdLukH3y5Up0lY4', 'archivist', '[1,0,0,0,0,0,0,0,0,0]'),
	(439, 441, 441, 'test-e740f9b7', 'r70GoDypMRNKD2zRUoltpzCo3Q4iyeie0rF2DCXAJ9E', 'archivist', '[1,0,0,0,0,0,0,0,0,0]');

INSERT INTO public.lock_claims (request, message, asked_at_ms, token, item, priority, namespace, lock, claimant, slot) VALUES
	(220, 218, 1798379498506, NULL, 0, 5, 'test-e740f9b7', '3h1iw23kH5n_YUJgYMj8K9IUEbrNCMynrFBpYAAoxWg', '218:di', 'di'),
	(220, 218, 1798379498506, NULL, 1, 5, 'test-e740f9b7', 'gP28xBsTTW3MnzFn5U1Xtmnjj-WXw1Y3f2DBaDGiKHw', '218:di', 'di'),
	(169, 164, 1798379498287, 170, 2, 5, 'test-e740f9b7', '3h1iw23kH5n_YUJgYMj8K9IUEbrNCMynrFBpYAAoxWg', '164:ann', 'ann'),
	(169, 164, 1798379498287, 170, 0, 5, 'test-e740f9b7', 'sncLHFios-4kMeG6XWl-Svc3Kxr-31w3Av-9GjeS9A0', '164:ann', 'ann'),
	(446, 435, 1798379501497, 447, 0, 0, 'test-e740f9b7', 'USrYO-KTOpmio_WWUhEmM-rXwxi1fL3H42w6aCwwyR4', '435:archivist', 'archivist');

INSERT INTO public.loose_parts ("position", at_ms, namespace, agent) VALUES
	(306, 1798379499200, 'test-e740f9b7', 'ada');

INSERT INTO public.message_parents (child, parent, first, namespace) VALUES
	(33, 30, true, 'test-e740f9b7'),
	(34, 30, true, 'test-e740f9b7'),
	(38, 30, true, 'test-e740f9b7'),
	(99, 96, true, 'test-e740f9b7'),
	(106, 99, true, 'test-e740f9b7'),
	(110, 96, true, 'test-e740f9b7'),
	(125, 96, true, 'test-e740f9b7'),
	(132, 96, true, 'test-e740f9b7'),
	(209, 164, true, 'test-e740f9b7'),
	(213, 164, true, 'test-e740f9b7'),
	(247, 235, true, 'test-e740f9b7'),
	(307, 302, false, 'test-e740f9b7'),
	(308, 302, false, 'test-e740f9b7'),
	(308, 307, false, 'test-e740f9b7'),
	(309, 302, false, 'test-e740f9b7'),
	(309, 307, false, 'test-e740f9b7'),
	(309, 308, false, 'test-e740f9b7'),
	(310, 302, false, 'test-e740f9b7'),
	(310, 307, false, 'test-e740f9b7'),
	(310, 308, false, 'test-e740f9b7'),
	(310, 309, false, 'test-e740f9b7'),
	(312, 302, false, 'test-e740f9b7'),
	(312, 307, false, 'test-e740f9b7'),
	(312, 308, false, 'test-e740f9b7'),
	(312, 309, false, 'test-e740f9b7'),
	(314, 302, false, 'test-e740f9b7'),
	(314, 307, false, 'test-e740f9b7'),
	(314, 308, false, 'test-e740f9b7'),
	(314, 309, false, 'test-e740f9b7'),
	(322, 302, true, 'test-e740f9b7'),
	(322, 307, false, 'test-e740f9b7'),
	(322, 308, false, 'test-e740f9b7'),
	(322, 309, false, 'test-e740f9b7'),
	(322, 316, false, 'test-e740f9b7'),
	(322, 320, false, 'test-e740f9b7'),
	(360, 356, true, 'test-e740f9b7'),
	(372, 368, true, 'test-e740f9b7'),
	(383, 379, true, 'test-e740f9b7'),
	(438, 435, true, 'test-e740f9b7');

INSERT INTO public.messages ("position", admitted_at_ms, seal, run, reply_to, "grant", hop, namespace, id, sender, contract, addressee, header_hash, marks) VALUES
	(30, 1798379491048, 29, 30, NULL, NULL, 1, 'test-e740f9b7', 'sender:01a2b7c5-4eb6-75e3-8161-06cf4499ebcb', 'sender', 'step@1', NULL, 'nJYXrDdiiIOsUVWOIfftbygIObCQBssKwCoR90jvTEs', '[]'),
	(33, 1798379491089, 32, 30, NULL, NULL, 2, 'test-e740f9b7', 'sender:01a2b7c5-4ef8-7020-a73f-8d794605620b', 'sender', 'step@1', NULL, 'xzENf3bOcTmaJOW8OB50jLJe3tjX16AHyiuTdot-xHA', '[]'),
	(34, 1798379491089, 32, 30, NULL, NULL, 2, 'test-e740f9b7', 'sender:01a2b7c5-4ef8-7020-a73f-914f8b11211c', 'sender', 'step@1', NULL, 'lAbUVEpZxJW9R41CvUjv5_egrevm_p0wWV4TIi7sjKs', '[]'),
	(38, 1798379491145, 37, 30, NULL, NULL, 2, 'test-e740f9b7', 'reader:01a2b7c5-4f35-74b0-8198-9ebd6c09d2f8', 'reader', 'done@1', NULL, 'RONoWIJrSAaAo1n-4QszFa-b76yFAAml6umzhkygHWw', '[]'),
	(48, 1798379491227, 47, 48, NULL, NULL, 1, 'test-e740f9b7', 'sender:01a2b7c5-4f91-733d-977b-52e35c78df85', 'sender', 'step@1', NULL, '9vYv-W0lbwd_amK4p0vP9gVSvgLZvCOu9xfCvpmy1f4', '[]'),
	(58, 1798379491379, 57, 58, NULL, NULL, 1, 'test-e740f9b7', 'sender:01a2b7c5-5023-7623-809d-852b47f015b3', 'sender', 'step@1', NULL, 'XLIlvef7l2EYyNPcSbmGynL3A8PaHGhM7YP_7Qi_QPg', '[]'),
	(96, 1798379497200, 95, 96, NULL, NULL, 1, 'test-e740f9b7', 'boss:89cb29e3-f572-4e8d-b8df-777b74be4eb2', 'boss', 'job@1', NULL, '0Oe0jiAEavaRGGEu6Cwo3JAE9soe1jURTBJyU-svG-c', '[]'),
	(99, 1798379497250, 98, 96, NULL, NULL, 2, 'test-e740f9b7', 'asker:881ecee3-2f2d-4df9-a604-2c4390356f02', 'asker', 'ask@1', NULL, 'UNeFpcfWL-t8V6YuPtmOQ0usy4EPDzqfLqH9wjRyi8A', '[]'),
	(106, 1798379497482, 105, 96, 99, NULL, 3, 'test-e740f9b7', 'left:7cfbff02-aed2-4bc8-86a9-3354d06a0e48', 'left', 'score@1', 'asker', 'emrsu_M3AX521E6CWOfdDv5Dh0ZKxYZQwx2oi72fwxA', '[]'),
	(110, 1798379497497, 109, 96, NULL, NULL, 2, 'test-e740f9b7', 'asker:1177d019-1545-413e-8b9e-0e52d119d1e4', 'asker', 'ask@1', NULL, 'smMYk2jSSM5gz3wmPR0lnzKzZkuOwKOXal3FUOV1QIY', '[]'),
	(125, 1798379497629, 124, 96, NULL, NULL, 2, 'test-e740f9b7', 'asker:2b599d61-813b-4ff5-afab-986fbb18c75d', 'asker', 'ask@1', NULL, '9LHW4i_I7m-gUDU-gNAcsdXt1MPa0SvaGIX6J7IW-7A', '[]'),
	(132, 1798379497668, 131, 96, NULL, NULL, 2, 'test-e740f9b7', 'asker:2ff9c002-aa27-48ee-8459-4fa1ad820851', 'asker', 'ask@1', NULL, 'jw_m6i6OMsO0fqt8pMSiHSP1X3frZli1cL86TLkpcDc', '[]'),
	(164, 1798379498239, 163, 164, NULL, NULL, 1, 'test-e740f9b7', 'foreman:9525976b-67b9-4f62-bda4-4c879109cefd', 'foreman', 'shift@1', 'ann', 'ZL2jONtYGiWWySfM1K0hylDQ5ZcgSNztX-YnlYQc05c', '[]'),
	(167, 1798379498267, 166, 167, NULL, NULL, 1, 'test-e740f9b7', 'foreman:0b436108-3944-4124-a3ef-82fe4c742fb5', 'foreman', 'shift@1', 'bob', 'frM4g3yQ5bhc-U2DZ9BYKBeLiS6XYaHfHlljLMj236g', '[]'),
	(179, 1798379498357, 178, 179, NULL, NULL, 1, 'test-e740f9b7', 'foreman:6df074ad-e6f9-43ff-aadb-8fe6b18c0cb3', 'foreman', 'entry@1', 'cy', 'fUAWRymzfyQSMvoi0Kosr0uhL7D_hRmmlkI5gvyZvgM', '[]'),
	(182, 1798379498366, 181, 182, NULL, NULL, 1, 'test-e740f9b7', 'foreman:dd400d0e-95e4-411b-825b-fbb8eb85984b', 'foreman', 'entry@1', 'cy', 'O0UK45rMlxxBoXfBu3KyJESDXbk7QMoSJEILqTugKE0', '[]'),
	(186, 1798379498376, 185, 186, NULL, NULL, 1, 'test-e740f9b7', 'foreman:d600b8f0-2b74-4a66-a65a-b6bb41949ece', 'foreman', 'entry@1', 'cy', 'RYba7WeFZVJLMYzp9PYWqTgc7ceF6ywgB0jB5yMx-1k', '[]'),
	(191, 1798379498389, 190, 191, NULL, NULL, 1, 'test-e740f9b7', 'foreman:d1ed07d0-30f2-4d0b-b8e6-64e1ebf2084c', 'foreman', 'entry@1', 'cy', '63BbZMY1UT9xaKiAIxF5QaNT9FWSMk9kxVzcwFF00gc', '[]'),
	(196, 1798379498407, 195, 196, NULL, NULL, 1, 'test-e740f9b7', 'foreman:e31247b8-7b53-4e01-a5da-cae8ea8ffac3', 'foreman', 'entry@1', 'cy', '0p79Z2pWNY_17gnRBB725qlvcWXSqslTawkjTuOVwIo', '[]'),
	(209, 1798379498462, 208, 164, NULL, NULL, 2, 'test-e740f9b7', 'ann:7b69c288-67b7-443a-8cf1-2a500e780065', 'ann', 'posting@1', 'ed', 'O7nGtklrigV1kaDRTGQ5FONbEYZY_Wtqk59KfvH6tKw', '[]'),
	(213, 1798379498478, 212, 164, NULL, NULL, 2, 'test-e740f9b7', 'ann:0ef17c26-7f45-4d2a-a019-b4305b5448da', 'ann', 'posting@1', 'ed', 'PupAMpmp_v5FOly8PgPCQok1WkXn5mC8dkJdP1gCvSs', '[]'),
	(218, 1798379498492, 217, 218, NULL, NULL, 1, 'test-e740f9b7', 'foreman:be19d0f3-e560-45cf-af07-f3272030ee7b', 'foreman', 'shift@1', 'di', 'Qzm-pIGE0R9J2kNslLIUrOxaKh2o6cAMv8ss0zKSUC4', '[]'),
	(235, 1798379498640, 234, 235, NULL, 235, 1, 'test-e740f9b7', 'principal:11ec00c9-65b8-4c13-99a4-60e8cebfae19', 'principal', 'order@1', NULL, '5bfhuZWPZH1NIZvM7Q2rNUhF-ZxOjvr14SPHpsfVWvc', '[]'),
	(247, 1798379498731, 246, 235, 235, 235, 2, 'test-e740f9b7', 'deputy:36fa4d90-ae7e-4657-8662-29e5b04e799b', 'deputy', 'done@2', 'principal', 'n2vV0XEKLSD7qfjgD1_ePUFULnWOMYPRK6aH0178bho', '["untrusted"]'),
	(266, 1798379498850, 265, 266, NULL, NULL, 1, 'test-e740f9b7', 'shop:65f6e211-ccc2-4ab3-be1d-66439e104531', 'shop', 'pay@1', NULL, 'WB0PiuLgUWxtEu22HUjESj6QFT5O-HKOAZuUYXQjfas', '[]'),
	(302, 1798379499131, 301, 302, NULL, NULL, 1, 'test-e740f9b7', 'editor:c8aee1b3-cb5e-48d3-aa64-7de7d65d7856', 'editor', 'brief@1', 'ada', '5kD2tyZ3CBd0NW3eFGvuDULlPIE9J-INjEg0wHy-vdo', '[]'),
	(322, 1798379499503, 321, 302, NULL, NULL, 2, 'test-e740f9b7', 'ada:3c0afb73-ae1b-4c81-be2a-314ccf123608', 'ada', 'finding@1', NULL, 'NB8xoMN1iVkm8kB3-LJFN0b8bIoYoSqEQl1YvQ8KQd4', '[]'),
	(356, 1798379500182, 355, 356, NULL, NULL, 1, 'test-e740f9b7', 'setter:8800f355-6f00-421a-befc-3ac26576c998', 'setter', 'exam@1', NULL, 'MzFCqZhZP2R197kZjjYdwAPRDFHQC5lHHEBTarEul6I', '[]'),
	(360, 1798379500210, 359, 356, 356, NULL, 2, 'test-e740f9b7', 'sitter:42d8d901-b3a5-4b51-9a98-f6188b0c1ff6', 'sitter', 'script@1', 'setter', 'FevGK6BBl-h8cwvbwrj5eGoo6g9bfojIqEvko5Eq15Q', '[]'),
	(368, 1798379500259, 367, 368, NULL, NULL, 1, 'test-e740f9b7', 'setter:19136d69-a570-44d9-b92c-6a5bddb125a5', 'setter', 'exam@1', NULL, 'hPa2OL1wHWpIjz7hjwHOob7nFiASXhbMN2UHvif0oL4', '[]'),
	(372, 1798379500285, 371, 368, 368, NULL, 2, 'test-e740f9b7', 'sitter:bbf022c2-d392-4764-a9d2-8bef47831a9b', 'sitter', 'script@1', 'setter', 'BG9SYlTujnUobDI0dQifM4g7XgikqLVQIM8cEx57Y5I', '[]'),
	(379, 1798379500315, 378, 379, NULL, NULL, 1, 'test-e740f9b7', 'setter:b1980988-654c-4973-a14b-fcae39c63aeb', 'setter', 'exam@1', NULL, 'PQSoHd7tRU2gULawBPMt5DwaUGf5UHt2JI8_8wPXbS4', '[]'),
	(383, 1798379500339, 382, 379, 379, NULL, 2, 'test-e740f9b7', 'sitter:55eb7cb7-276e-45eb-a416-8dd0f2b8bef4', 'sitter', 'script@1', 'setter', 'AqQ-DDmj9agyHUP93Bdbc-KrfOjSio7qH4ZhHWwf3js', '[]'),
	(395, 1798379500482, 394, 395, NULL, NULL, 1, 'test-e740f9b7', 'meter:e55bc0ca-0d3b-499c-be34-de1d979436f7', 'meter', 'metered@1', NULL, 'P8pIJ3T_CiHfbIa3qb8tFjUrjfIFzXFFYHKmzSZGxUc', '[]'),
	(399, 1798379500578, 398, 399, NULL, NULL, 1, 'test-e740f9b7', 'meter:f61036f6-00e4-4486-9961-51ca438de66e', 'meter', 'metered@1', NULL, 'PuTWUvGtsx601tlxILlBtuN_JdY85arOauPgMkty8co', '[]'),
	(416, 1798379500944, 415, 416, NULL, NULL, 1, 'test-e740f9b7', 'procurer:792b5a2f-2a4a-43b6-9527-674237cb9ebd', 'procurer', 'supply@1', NULL, 'cFKABFPEAQJEZK8iO8k2ff2cFA9z0ElikPwQCifX-ow', '[]'),
	(435, 1798379501401, 434, 435, NULL, NULL, 1, 'test-e740f9b7', 'clerk:bf805eec-eca9-412f-b778-ff2e3b0b6ba0', 'clerk', 'file@1', NULL, 'CNVbQfKKtj4m_xZlHZ2EibbkOW90qDmmfWYOkYZsbj4', '[]'),
	(438, 1798379501418, 437, 435, NULL, NULL, 2, 'test-e740f9b7', 'clerk:47caeafd-2792-4450-ae97-8c7e600be42a', 'clerk', 'file@1', NULL, 'ijjgVFWYZ0NMBPEa1ryVRRU6dqK_3V17QbGjqZS7h0Y', '[]'),
	(441, 1798379501432, 440, 441, NULL, NULL, 1, 'test-e740f9b7', 'clerk:40c477ee-3a7d-403b-ab2e-ac20b6935778', 'clerk', 'file@1', NULL, 'diZBkMD0PtaAqAP644F4WmNAzvoiAWZDtuT_Mb5-hCM', '[]');

INSERT INTO public.namespace_requests (at_ms, namespace, name, kid, actor) VALUES
	(1798379490661, 'test-e740f9b7', 'next-door', 'XR_Wo_yv13OyobNM6Nq_2y06XNQqeHmJ6hBgmGprFSQ', 'spine');

INSERT INTO public.namespaces (namespace, name, origin) VALUES
	('default', 'default', 'spine/default/90fe767e-92a2-4c9d-a63f-94c42067b359'),
	('test-e740f9b7', 'test-e740f9b7', 'spine/test-e740f9b7/dcc2ce2a-fcb7-4b87-b783-ac4acd3d1a82');

INSERT INTO public.notices ("position", source, cause, namespace, agent, id) VALUES
	(326, 316, 325, 'test-e740f9b7', 'ada', 'record:316'),
	(336, 302, 335, 'test-e740f9b7', 'ada', 'editor:c8aee1b3-cb5e-48d3-aa64-7de7d65d7856');

INSERT INTO public.operators (namespace, name, roles, teams, retired) VALUES
	('default', 'admin', '["admin"]', NULL, false),
	('test-e740f9b7', 'admin', '["admin"]', NULL, false),
	('test-e740f9b7', 'rescue', '["admin"]', NULL, false),
	('test-e740f9b7', 'gone', '["auditor"]', '["a"]', true),
	('test-e740f9b7', 'oncall', '["responder"]', NULL, false),
	('test-e740f9b7', 'outsider', '["responder"]', '["elsewhere"]', false),
	('test-e740f9b7', 'nights', '["responder"]', '["night"]', false),
	('test-e740f9b7', 'curator', '["approver"]', '["research"]', false),
	('test-e740f9b7', 'surveyor', '["architect"]', NULL, false),
	('test-e740f9b7', 'person-2f25a339341a8a358de59b43', '[]', '[]', false);

INSERT INTO public.pauses ("position", namespace, scope, subject, name) VALUES
	(138, 'test-e740f9b7', 'agent', 'left', 'left'),
	(141, 'test-e740f9b7', 'run', '96', 'boss:89cb29e3-f572-4e8d-b8df-777b74be4eb2');

INSERT INTO public.people (namespace, name, issuer, account, groups, profile) VALUES
	('test-e740f9b7', 'person-2f25a339341a8a358de59b43', 'http://127.0.0.1:38425', '2f25a339341a8a358de59b432af4c0043734a081133f6145a2e15a48ba93d1df', '["Risk Admins","temps"]', 423);

INSERT INTO public.pins (run, namespace, name, version) VALUES
	(235, 'test-e740f9b7', 'rules', '7');

INSERT INTO public.quota_windows (namespace, quota, opened_at_ms, messages, tokens, cost_micros) VALUES
	('test-e740f9b7', 'billing', 1798379500578, 1, 6, 1000000),
	('test-e740f9b7', 'own', 1798379500482, 2, 6, 1000000),
	('test-e740f9b7', 'acme', NULL, 0, 0, 0);

INSERT INTO public.quotas (namespace, name, agent, team, owner, per_ms, messages, tokens, cost_micros) VALUES
	('test-e740f9b7', 'billing', NULL, 'billing', NULL, 86400000, NULL, NULL, 5000000),
	('test-e740f9b7', 'own', 'meter', NULL, NULL, 3600000, 2, NULL, NULL),
	('test-e740f9b7', 'acme', 'acme', NULL, NULL, 3600000, 1000, NULL, NULL);

INSERT INTO public.reads (source, message, "position", namespace, reader) VALUES
	(316, 0, 318, 'test-e740f9b7', 'desk'),
	(316, 0, 319, 'test-e740f9b7', 'ada'),
	(316, 302, 319, 'test-e740f9b7', 'ada'),
	(320, 0, 320, 'test-e740f9b7', 'ada'),
	(320, 302, 320, 'test-e740f9b7', 'ada');

INSERT INTO public.record_index ("position", record, namespace, hash, words) VALUES
	(307, 307, 'test-e740f9b7', 'q96CpjfiklUth4JgsUYi5-NJG4c57h9olSj4ezV5aYQ', NULL),
	(308, 308, 'test-e740f9b7', 'c_zqnDbqVjtAJroH7YzqurhvDisv05Qp15bUeyQyxr8', NULL),
	(309, 309, 'test-e740f9b7', 'uk7V-IgklAs0RmSAK87G95hkCm78bDwUSGha90tM2x8', 'marker note marker marker marker marker'),
	(310, 310, 'test-e740f9b7', 'G8977uWHY5edqkkrMj4SJnmcY0_13_YhP0iXrLS7I7U', 'marker accepted marker marker'),
	(314, 314, 'test-e740f9b7', 'JoAf1DniK4PKgjjKGP6kov-874vhqZYl1GhjkL2s7Eo', 'marker open marker marker'),
	(324, 316, 'test-e740f9b7', 'S2iR4tEHnydc9XIizfxrpqmdHvR9B32awkyle5wr9K4', NULL);

INSERT INTO public.record_versions ("position", record, at_ms, expires_at_ms, version, bytes, namespace, ordinal, token, writer, contract, confidence, sources, marks, parts, proposal) VALUES
	(307, 307, 1798379499214, NULL, 1, 15, 'test-e740f9b7', '307/1', 'ada:dc6e5805-424e-4bc9-9a33-9c6748a0afea', 'ada', NULL, NULL, '[302]', '[]', '[304,305]', NULL),
	(308, 308, 1798379499236, 1798984299236, 1, 8, 'test-e740f9b7', '308/1', 'ada:25440386-284b-42c1-9eaa-2178e85db605', 'ada', NULL, '0.2', '[302,307]', '[]', '[]', NULL),
	(309, 309, 1798379499256, NULL, 1, 52, 'test-e740f9b7', '309/1', 'ada:ceec8ea7-8ed4-478a-afed-2df21c886ad7', 'ada', NULL, '1', '[302,307,308]', '[]', '[]', NULL),
	(310, 310, 1798379499273, NULL, 1, 8, 'test-e740f9b7', '310/1', 'ada:81c589ce-b4e3-4dcb-b83a-be220b43c457', 'ada', NULL, '0.9', '[302,307,308,309]', '[]', '[]', '{"confirmations":2,"confirmedBy":["admin"]}'),
	(312, 312, 1798379499305, NULL, 1, 8, 'test-e740f9b7', NULL, 'ada:8c9bd23a-d549-40d9-94a7-a3e7fb7892df', 'ada', NULL, '0.9', '[302,307,308,309]', '[]', '[]', '{"confirmations":2,"confirmedBy":[]}'),
	(314, 314, 1798379499338, NULL, 1, 8, 'test-e740f9b7', NULL, 'ada:232743fd-9923-4436-9e95-923d8f8b3d76', 'ada', NULL, '0.9', '[302,307,308,309]', '[]', '[]', '{"confirmations":2,"confirmedBy":["ben"]}'),
	(316, 316, 1798379499365, NULL, 1, 8, 'test-e740f9b7', '316/1', 'ben:b8264031-ec1f-4729-9026-6d9e1f437176', 'ben', NULL, NULL, '[]', '[]', '[]', NULL),
	(324, 316, 1798379499522, NULL, 2, 8, 'test-e740f9b7', '316/2', 'ben:17627558-d99c-403c-a6f8-85967bd81248', 'ben', NULL, NULL, '[]', '[]', '[]', NULL);

INSERT INTO public.records (record, current, version, namespace, kind, owner, creator, task, readers, writers, proposals) VALUES
	(307, 307, 1, 'test-e740f9b7', 'ARTIFACT', 'research', 'ada', NULL, '{"agents":[],"teams":["research"]}', '{"agents":[],"teams":["research"]}', '[]'),
	(308, 308, 1, 'test-e740f9b7', 'WORKING', 'research', 'ada', '302:ada', '{"agents":[],"teams":["research"]}', '{"agents":[],"teams":["research"]}', '[]'),
	(309, 309, 1, 'test-e740f9b7', 'EPISODIC', 'research', 'ada', NULL, '{"agents":[],"teams":["research"]}', '{"agents":[],"teams":["research"]}', '[]'),
	(310, 310, 1, 'test-e740f9b7', 'CANONICAL', 'research', 'ada', NULL, '{"agents":[],"teams":["research"]}', '{"agents":[],"teams":["research"]}', '[]'),
	(312, NULL, 0, 'test-e740f9b7', 'CANONICAL', 'research', 'ada', NULL, '{"agents":[],"teams":["research"]}', '{"agents":[],"teams":["research"]}', '[]'),
	(314, NULL, 0, 'test-e740f9b7', 'CANONICAL', 'research', 'ada', NULL, '{"agents":[],"teams":["research"]}', '{"agents":[],"teams":["research"]}', '[314]'),
	(316, 324, 2, 'test-e740f9b7', 'ARTIFACT', 'research', 'ben', NULL, '{"agents":[],"teams":["news"]}', '{"agents":[],"teams":["research"]}', '[]');

INSERT INTO public.refusal_windows (namespace, agent, minute, refusals) VALUES
	('test-e740f9b7', 'sender', 29972991, 1);

INSERT INTO public.retained_messages (message, admitted_at_ms, namespace, contract) VALUES
	(435, 1798379501401, 'test-e740f9b7', 'file@1'),
	(441, 1798379501432, 'test-e740f9b7', 'file@1');

INSERT INTO public.rules (expires_ms, version, approvers, retired, namespace, name, owner, contract, effect, "when", outcome) VALUES
	(86400000, 1, 1, false, 'test-e740f9b7', 'never', 'intake', 'order', '"mark*"', '"true"', 'deny'),
	(86400000, 3, 1, true, 'test-e740f9b7', 'gone', 'intake', 'order', '"mark*"', '"true"', 'deny');

INSERT INTO public.run_sources ("position", namespace, source) VALUES
	(134, 'test-e740f9b7', 'aCj6lf-YFTPH8RH-veyVj443zQb3TBAmQ2cLYpU9CWk'),
	(445, 'test-e740f9b7', 'KtHpPWMuUUIgvHPO0IkNIy-1yThx7nUcDnnGSpjcIIg'),
	(445, 'test-e740f9b7', 'EqxqwcJiO2VqymErcjNhTsdc5RP2Q2Bdlids4rzzLyY');

INSERT INTO public.runs (run, started_at_ms, messages, tokens, cost_micros, stale_rounds, namespace, id, contract, cancelled, stop_reason) VALUES
	(30, 1798379491048, 4, 0, 0, 0, 'test-e740f9b7', 'sender:01a2b7c5-4eb6-75e3-8161-06cf4499ebcb', 'step@1', '[]', NULL),
	(96, 1798379497200, 5, 10, 250000, 0, 'test-e740f9b7', 'boss:89cb29e3-f572-4e8d-b8df-777b74be4eb2', 'job@1', '[110]', 'tokens'),
	(186, 1798379498376, 1, 0, 0, 0, 'test-e740f9b7', 'foreman:d600b8f0-2b74-4a66-a65a-b6bb41949ece', 'entry@1', '[186]', NULL),
	(164, 1798379498239, 3, 0, 0, 0, 'test-e740f9b7', 'foreman:9525976b-67b9-4f62-bda4-4c879109cefd', 'shift@1', '[]', NULL),
	(235, 1798379498640, 1, 0, 0, 0, 'test-e740f9b7', 'principal:11ec00c9-65b8-4c13-99a4-60e8cebfae19', 'order@1', '[]', NULL),
	(302, 1798379499131, 2, 0, 0, 0, 'test-e740f9b7', 'editor:c8aee1b3-cb5e-48d3-aa64-7de7d65d7856', 'brief@1', '[]', NULL),
	(356, 1798379500182, 1, 0, 0, 0, 'test-e740f9b7', 'setter:8800f355-6f00-421a-befc-3ac26576c998', 'exam@1', '[]', NULL),
	(368, 1798379500259, 1, 0, 0, 0, 'test-e740f9b7', 'setter:19136d69-a570-44d9-b92c-6a5bddb125a5', 'exam@1', '[]', NULL),
	(379, 1798379500315, 1, 0, 0, 0, 'test-e740f9b7', 'setter:b1980988-654c-4973-a14b-fcae39c63aeb', 'exam@1', '[]', NULL),
	(395, 1798379500482, 1, 3, 500000, 0, 'test-e740f9b7', 'meter:e55bc0ca-0d3b-499c-be34-de1d979436f7', 'metered@1', '[]', NULL),
	(399, 1798379500578, 1, 3, 500000, 0, 'test-e740f9b7', 'meter:f61036f6-00e4-4486-9961-51ca438de66e', 'metered@1', '[]', NULL),
	(435, 1798379501401, 2, 0, 0, 0, 'test-e740f9b7', 'clerk:bf805eec-eca9-412f-b778-ff2e3b0b6ba0', 'file@1', '[]', NULL);

INSERT INTO public.seals ("position", namespace, digest) VALUES
	(29, 'test-e740f9b7', 'djlWlF5RGzVyngTDcQZntVFjYtxhfgD56eRrZx3zWkA'),
	(32, 'test-e740f9b7', 'Q4yN2skkJ32fRNKM0gO0eYwUWmMl0Jis8cpSNQHaCcQ'),
	(37, 'test-e740f9b7', 'RL9s-3PF3wsI6sFhbEBqSuPleLhBwm-SvdvDVxuLLn8'),
	(47, 'test-e740f9b7', 'z6VYDkiUiKo-4VbshFRMn0FjeToP1R7sEdTsdHIbRlo'),
	(57, 'test-e740f9b7', '7XzK05fCGm_YCJQCfCu6qRvwpmaeSo-imPNCiS_5DpU'),
	(95, 'test-e740f9b7', 'SuG8nUrzBMCx4m5paTabYmhTA3VA_O-U3mhyKu3QtBE'),
	(98, 'test-e740f9b7', 'Gm_ARPMmAKUZaq-FB-ROm3BZEO9qyC7mGUVSPLE_KPg'),
	(105, 'test-e740f9b7', 'l5feFA0bu-G5rw-v5DwQIFhyONjU00HLDaH8bllUQNM'),
	(109, 'test-e740f9b7', 'N4JUE91QBJVL7SsIXb6wTFBJvVP5SxrW17P8rRuR6xU'),
	(124, 'test-e740f9b7', '_luBhB28ZwMeYttPAFGwR-KeA9qYDHh136yRJ1IZrjQ'),
	(131, 'test-e740f9b7', 'zs6XpNA0u83DkQA_-adbF00ptCxQ75PeAPifxaCWEtc'),
	(163, 'test-e740f9b7', 'pm5UJqY7Ioqh5WFOd7T0saDj2tyI6_zbqLeuMQ83n3E'),
	(166, 'test-e740f9b7', 'YGKWZaQiVW08xYYYvt2KsFOVbJCWndzi_243nxQL6OA'),
	(178, 'test-e740f9b7', 'lhCqWbNN6pFF3GfhOAJjJmODbGHZ-HUdxHHQ0DrYeFo'),
	(181, 'test-e740f9b7', 'YJIHdGwqxQ8j_VVwmNKSql3SiWwbHNqfg-1LyE31EmA'),
	(185, 'test-e740f9b7', 'DLG6r9CUB59iSdkiGVaHy2NHp2h5sPii6EJ0YQdk2ro'),
	(190, 'test-e740f9b7', 'ohmzfWmzUkne89UnTjAWlRLG_dKZDDgJ8SvHwrW0i2I'),
	(195, 'test-e740f9b7', 'Wl4ZKemGiY4gnlQUhkED_IHihGDyjM32edIjY-qIt6c'),
	(208, 'test-e740f9b7', 'I3Wk1APZMdfG1bYlhC3ORaTuEeR2j2Z81U8NDxG4Yl4'),
	(212, 'test-e740f9b7', 'V3kgilcjwakfNyjHfIxHG-uzWz1wiunAsHbwnAO_vvc'),
	(217, 'test-e740f9b7', 'WqbjoE6q1YfhBO5gvzD5Q9dcbXsUh9wq1qNN6VTdlvo'),
	(234, 'test-e740f9b7', 'x-Qlg1ICph3L_f-NOhaqn-umnYEUS4FviopZ48HLWi0'),
	(246, 'test-e740f9b7', '2VBYH1IqlPSIfW11bG8VqY0QKM3po5IE2LJfC0wADOE'),
	(265, 'test-e740f9b7', 'XEIqrDVafbNEr5EaqwHHX862D7uI8Ymp_7DaZkXSFo4'),
	(301, 'test-e740f9b7', '7zMjhp8bj8qigVVa8jpolhd6H3WiLGtNv4W0m9Nv1Tg'),
	(321, 'test-e740f9b7', 'PhXEE1hzo-2opEvVkBF78I562t_1W6amsurS16w8Dzg'),
	(355, 'test-e740f9b7', 'uNkw7r27Wmh21iHAE5LSylSLZB2Fy_NtL84TGcF61Gs'),
	(359, 'test-e740f9b7', '-HHQbG-xkemr6W-jM3B_gfziLlDj84CXaiagj2Z1uCI'),
	(367, 'test-e740f9b7', 'J-W-Y8Zdolmad0Dwz9xOsGE8umn5EUGkwFT2eOSDOvU'),
	(371, 'test-e740f9b7', 'hQYXtbZvdS6V-WSJH2MDismabqnEUuXIdxwyRvPc6NI'),
	(378, 'test-e740f9b7', 'DktxdctsfNaJbcnrmfxFmWdTqOgkZAkFEKg8ZQojaNI'),
	(382, 'test-e740f9b7', 'uJ5GH3byyi8vAxxWVI6M_Ip-UajJNuUShCmH59tmoZ8'),
	(394, 'test-e740f9b7', '_BvbECT9DLI0t5JeEiBqV0vMi6GzfstGeaDQNOFiFhc'),
	(398, 'test-e740f9b7', 'uPgyl01ZdOYyg8_A-fYP66L-CVv1LXIEJkvit2763Vg'),
	(415, 'test-e740f9b7', 'hlRZblfkM_qiBZIwj48tWy-bHtAF5ZNABLQnZApP8vU'),
	(434, 'test-e740f9b7', 'aFy9GFdvVdx5GTzCkIjkdbbYTj_tCyyahVZoGcq_v4U'),
	(437, 'test-e740f9b7', 'q6E7VrunHmv_UcyaWz4ZEdIkMqcDRhRb6peTVMYCd5M'),
	(440, 'test-e740f9b7', 'hTKyz78Fc8jbDQrdr7owDmGOTRycEn_6m1SiOPuQtzs');

INSERT INTO public.seams (namespace, sender, reader, contract, last_seen_at_ms, first_seen) VALUES
	('test-e740f9b7', 'sender', 'reader', 'step@1', 1798379491379, 30),
	('test-e740f9b7', 'reader', 'late-1', 'done@1', 1798379491626, 64),
	('test-e740f9b7', 'reader', 'late-2', 'done@1', 1798379491626, 64),
	('test-e740f9b7', 'boss', 'asker', 'job@1', 1798379497200, 96),
	('test-e740f9b7', 'left', 'asker', 'score@1', 1798379497482, 106),
	('test-e740f9b7', 'asker', 'right', 'ask@1', 1798379497537, 115),
	('test-e740f9b7', 'asker', 'left', 'ask@1', 1798379497646, 101),
	('test-e740f9b7', 'foreman', 'ann', 'shift@1', 1798379498239, 164),
	('test-e740f9b7', 'foreman', 'bob', 'shift@1', 1798379498267, 167),
	('test-e740f9b7', 'foreman', 'cy', 'entry@1', 1798379498407, 179),
	('test-e740f9b7', 'ann', 'ed', 'posting@1', 1798379498478, 209),
	('test-e740f9b7', 'foreman', 'di', 'shift@1', 1798379498492, 218),
	('test-e740f9b7', 'principal', 'deputy', 'order@1', 1798379498673, 243),
	('test-e740f9b7', 'deputy', 'principal', 'done@2', 1798379498731, 247),
	('test-e740f9b7', 'shop', 'payer', 'pay@1', 1798379498850, 266),
	('test-e740f9b7', 'editor', 'ada', 'brief@1', 1798379499131, 302),
	('test-e740f9b7', 'ada', 'desk', 'finding@1', 1798379499503, 322),
	('test-e740f9b7', 'setter', 'sitter', 'exam@1', 1798379500329, 358),
	('test-e740f9b7', 'sitter', 'setter', 'script@1', 1798379500339, 360),
	('test-e740f9b7', 'meter', 'meter', 'metered@1', 1798379500578, 395),
	('test-e740f9b7', 'procurer', 'acme', 'supply@1', 1798379500944, 416),
	('test-e740f9b7', 'clerk', 'archivist', 'file@1', 1798379501432, 435);

INSERT INTO public.sign_outs (namespace, operator, all_before, sessions) VALUES
	('test-e740f9b7', 'gone', 73, '[]'),
	('test-e740f9b7', 'person-2f25a339341a8a358de59b43', 0, '[{"session":424,"expiresAt":"2026-12-27T21:51:41.000Z"},{"session":426,"expiresAt":"2026-12-27T21:51:41.000Z"}]');

INSERT INTO public.spine_migrations (name, checksum) VALUES
	('0001-log.sql', 'F29bPimG6g_zbfFgBpZxQem10s31ZBkVK56R2nvMZDE'),
	('0002-registry.sql', '7GYcItEeMX-OzJmt8i_dG0yt7ZJmA4MwgGJ_np8Ufz8'),
	('0003-messaging.sql', 'wYATzOAHgO7N43F-pcrQhxFwvS4TIVXPuamdwrQ_8so'),
	('0004-inbox.sql', 'teImcohyBx3L8E5Ye29v9ddkUjqGXjt49EFSvO-CsNU'),
	('0005-runs-and-tasks.sql', 'MPAWwvpd2dMH_YqA1CL0zd65eaNLXIbbrlByk5r_6F4'),
	('0006-waits.sql', 'nNxMvOtE4DJZ1LPYEuxLnDPMd_9UicY2rg29h7IYi_E'),
	('0007-effects.sql', 'seMq-4pmEiJS1V7WCYyXhsKXZ_YTB1Mi-ZNMxTR9WEk'),
	('0008-policy.sql', 'dS2-C9v1p5_kwi_426k3OdhLiNTKAN6TZdMvVFhnkx0'),
	('0009-quotas-and-partners.sql', 'DkSnGZHUWKjH9q-ZKVZmcoYl-bYwglshXknK3XL83qQ'),
	('0010-people.sql', 'rGxDIYZFGcbCcodqxD1HeSRU0vBbgZYeuMY9AC1PHtE'),
	('0011-audit.sql', 'AIY11bfsGxcr7TplFeM58PN_kWKt7tbZ54bA8ovhjnk'),
	('0012-erasure.sql', 'oqQ2Ogk6hGLaoYzMFLqnr5hVvVbr61rSE0n7K_ADaY8'),
	('0013-history.sql', 'ABwHwM_FvDXkCRo0UYQDHQcvmYvv0P4JaXS_tLeseZc'),
	('0014-namespaces-and-keys.sql', 'd-4AKUd4RIUtxQXZDUvb50Q5ltFbXyUa1JevL5TgkVQ'),
	('0015-deliveries.sql', 'rS9ahNLplPQuebtnJxf7SE1inLK3gquZQG_TeSud8H4'),
	('0016-append-only-shards.sql', 'II79alVKYj4P2KP1559IAz8qKRBEh39b5z8GFlSlEIc'),
	('0017-records.sql', 'jADPYGakQiDEhkNUpqnvmmKpijZNNoBs1wSXnVvShzE'),
	('0018-standing-and-verdicts.sql', 'McBEcuT43pI_qQT5FW4LPVbHHrFO3sds3UTD5sXI3sY'),
	('0019-gateways.sql', '3JN31Qtrdeju657acvn4ZvMnhMFruq64NBs7WhgzKXg'),
	('0020-a2a.sql', 'g2KXBdxO1txv527eSQuhb0c_VvvQCKNS7EMB46eOZ0w');

INSERT INTO public.standing_changes (id, namespace, changes) VALUES
	(1, 'test-e740f9b7', '[]');

INSERT INTO public.standings ("position", cause, retracted, cleared, namespace, waiter) VALUES
	(316, 325, 325, 0, 'test-e740f9b7', NULL),
	(302, 335, 335, 0, 'test-e740f9b7', NULL),
	(307, 335, NULL, 0, 'test-e740f9b7', NULL),
	(308, 335, NULL, 0, 'test-e740f9b7', NULL),
	(309, 335, NULL, 0, 'test-e740f9b7', NULL),
	(310, 335, NULL, 0, 'test-e740f9b7', NULL),
	(312, 335, NULL, 0, 'test-e740f9b7', NULL),
	(314, 335, NULL, 0, 'test-e740f9b7', NULL),
	(322, 335, NULL, 331, 'test-e740f9b7', NULL);

INSERT INTO public.subtrees ("position", height, namespace, hash) VALUES
	(256, 8, 'test-e740f9b7', '\xb36fc1d501699f4f2c8ede663af5941e99b2e8f1c6f07764d2e869bca1fca189');

INSERT INTO public.task_answers (namespace, task, id, "position") VALUES
	('test-e740f9b7', 99, '5614cd4c-9f61-4822-a170-02ba0109e7b6', 104);

INSERT INTO public.task_updates (task, "position", at_ms, namespace, kind, id, actor) VALUES
	(99, 102, 1798379497385, 'test-e740f9b7', 'PROGRESS', '722866ed-6262-4c6d-bd73-192edc780120', 'left'),
	(99, 103, 1798379497447, 'test-e740f9b7', 'QUESTION', '29599c52-9975-47de-8f0b-15058be60653', 'left'),
	(99, 104, 1798379497458, 'test-e740f9b7', 'ANSWER', '29599c52-9975-47de-8f0b-15058be60653', 'asker');

INSERT INTO public.tasks (message, deadline_at_ms, last_update, updates, namespace, id, waiter, held, ending, changed_at_ms) VALUES
	(99, 1798465897250, 104, 3, 'test-e740f9b7', 'asker:881ecee3-2f2d-4df9-a604-2c4390356f02', '{"message":96,"slot":"asker"}', NULL, '{"state":"COMPLETED","reply":106}', 1798379497482),
	(110, 1798465897497, 0, 0, 'test-e740f9b7', 'asker:1177d019-1545-413e-8b9e-0e52d119d1e4', '{"message":96,"slot":"asker"}', NULL, '{"state":"CANCELLED","reason":119}', 1798379497579),
	(125, 1798465897629, 0, 0, 'test-e740f9b7', 'asker:2b599d61-813b-4ff5-afab-986fbb18c75d', '{"message":96,"slot":"asker"}', NULL, '{"state":"DECLINED","reason":128}', 1798379497657),
	(132, 1798465897668, 0, 0, 'test-e740f9b7', 'asker:2ff9c002-aa27-48ee-8459-4fa1ad820851', '{"message":96,"slot":"asker"}', NULL, NULL, NULL),
	(209, 1798465898462, 0, 0, 'test-e740f9b7', 'ann:7b69c288-67b7-443a-8cf1-2a500e780065', '{"message":164,"slot":"ann"}', NULL, NULL, NULL),
	(213, 1798465898478, 0, 0, 'test-e740f9b7', 'ann:0ef17c26-7f45-4d2a-a019-b4305b5448da', '{"message":164,"slot":"ann"}', NULL, NULL, NULL),
	(235, 1798465898640, 0, 0, 'test-e740f9b7', 'principal:11ec00c9-65b8-4c13-99a4-60e8cebfae19', NULL, '{"reply":247,"marks":["untrusted"]}', '{"state":"COMPLETED","reply":247,"marks":["untrusted"]}', 1798379498760),
	(356, 1798465900182, 0, 0, 'test-e740f9b7', 'setter:8800f355-6f00-421a-befc-3ac26576c998', NULL, '{"reply":360}', '{"state":"COMPLETED","reply":360}', 1798379500235),
	(368, 1798465900259, 0, 0, 'test-e740f9b7', 'setter:19136d69-a570-44d9-b92c-6a5bddb125a5', NULL, '{"reply":372}', '{"state":"FAILED","cause":"VERDICT_FAILED"}', 1798379500302),
	(379, 1798465900315, 0, 0, 'test-e740f9b7', 'setter:b1980988-654c-4973-a14b-fcae39c63aeb', NULL, '{"reply":383}', NULL, NULL);

INSERT INTO public.texts ("position", message, namespace, owner, parts, name) VALUES
	(5, NULL, 'test-e740f9b7', NULL, NULL, NULL),
	(6, NULL, 'test-e740f9b7', NULL, NULL, NULL),
	(7, NULL, 'test-e740f9b7', NULL, NULL, NULL),
	(10, NULL, 'test-e740f9b7', 'WEBHOOK:rotated', NULL, NULL),
	(13, NULL, 'test-e740f9b7', 'WEBHOOK:rotated', NULL, NULL),
	(16, NULL, 'test-e740f9b7', 'WEBHOOK:rotated', NULL, NULL),
	(26, NULL, 'test-e740f9b7', 'WEBHOOK:pager', NULL, NULL),
	(27, NULL, 'test-e740f9b7', 'WEBHOOK:spare', NULL, NULL),
	(41, 33, 'test-e740f9b7', NULL, NULL, NULL),
	(43, 34, 'test-e740f9b7', NULL, NULL, NULL),
	(45, 34, 'test-e740f9b7', NULL, NULL, NULL),
	(65, 33, 'test-e740f9b7', NULL, NULL, NULL),
	(74, NULL, 'test-e740f9b7', NULL, NULL, NULL),
	(76, NULL, 'test-e740f9b7', NULL, NULL, NULL),
	(102, 99, 'test-e740f9b7', NULL, NULL, NULL),
	(103, 99, 'test-e740f9b7', NULL, NULL, NULL),
	(104, 99, 'test-e740f9b7', NULL, NULL, NULL),
	(113, 110, 'test-e740f9b7', NULL, NULL, NULL),
	(116, 110, 'test-e740f9b7', NULL, NULL, NULL),
	(118, 110, 'test-e740f9b7', NULL, NULL, NULL),
	(119, 110, 'test-e740f9b7', NULL, NULL, NULL),
	(128, 125, 'test-e740f9b7', NULL, NULL, NULL),
	(134, 96, 'test-e740f9b7', NULL, NULL, NULL),
	(136, NULL, 'test-e740f9b7', NULL, NULL, NULL),
	(137, NULL, 'test-e740f9b7', NULL, NULL, NULL),
	(138, NULL, 'test-e740f9b7', NULL, NULL, NULL),
	(139, 96, 'test-e740f9b7', NULL, NULL, NULL),
	(140, 96, 'test-e740f9b7', NULL, NULL, NULL),
	(141, 96, 'test-e740f9b7', NULL, NULL, NULL),
	(169, 164, 'test-e740f9b7', NULL, NULL, NULL),
	(171, 167, 'test-e740f9b7', NULL, NULL, NULL),
	(174, 167, 'test-e740f9b7', NULL, NULL, NULL),
	(199, 186, 'test-e740f9b7', NULL, NULL, NULL),
	(220, 218, 'test-e740f9b7', NULL, NULL, NULL),
	(236, 235, 'test-e740f9b7', NULL, NULL, NULL),
	(240, 235, 'test-e740f9b7', NULL, NULL, NULL),
	(245, 235, 'test-e740f9b7', NULL, NULL, NULL),
	(252, 247, 'test-e740f9b7', NULL, NULL, NULL),
	(257, 235, 'test-e740f9b7', NULL, NULL, NULL),
	(268, 266, 'test-e740f9b7', NULL, NULL, NULL),
	(269, 266, 'test-e740f9b7', NULL, NULL, NULL),
	(270, 266, 'test-e740f9b7', NULL, NULL, NULL),
	(271, 266, 'test-e740f9b7', NULL, NULL, NULL),
	(272, 266, 'test-e740f9b7', NULL, NULL, NULL),
	(273, 266, 'test-e740f9b7', NULL, NULL, NULL),
	(274, 266, 'test-e740f9b7', NULL, NULL, NULL),
	(275, 266, 'test-e740f9b7', NULL, NULL, NULL),
	(281, 266, 'test-e740f9b7', NULL, NULL, NULL),
	(282, 266, 'test-e740f9b7', NULL, NULL, NULL),
	(283, 266, 'test-e740f9b7', NULL, NULL, NULL),
	(306, NULL, 'test-e740f9b7', NULL, NULL, NULL),
	(307, 302, 'test-e740f9b7', 'RECORD:307', '[304,305]', 'q96CpjfiklUth4JgsUYi5-NJG4c57h9olSj4ezV5aYQ'),
	(308, 302, 'test-e740f9b7', NULL, NULL, NULL),
	(309, 302, 'test-e740f9b7', 'RECORD:309', NULL, 'uk7V-IgklAs0RmSAK87G95hkCm78bDwUSGha90tM2x8'),
	(310, 302, 'test-e740f9b7', 'RECORD:310', NULL, 'G8977uWHY5edqkkrMj4SJnmcY0_13_YhP0iXrLS7I7U'),
	(311, NULL, 'test-e740f9b7', 'RECORD:310', NULL, NULL),
	(312, 302, 'test-e740f9b7', 'RECORD:312', NULL, 'cO1j4aiQSkXqyt0Df1FNGlk2xdZ6z8LeU0FTx-Ko00M'),
	(313, NULL, 'test-e740f9b7', 'RECORD:312', NULL, NULL),
	(314, 302, 'test-e740f9b7', 'RECORD:314', NULL, 'JoAf1DniK4PKgjjKGP6kov-874vhqZYl1GhjkL2s7Eo'),
	(315, NULL, 'test-e740f9b7', 'RECORD:314', NULL, NULL),
	(316, NULL, 'test-e740f9b7', 'RECORD:316', NULL, 'S2iR4tEHnydc9XIizfxrpqmdHvR9B32awkyle5wr9K4'),
	(317, NULL, 'test-e740f9b7', 'RECORD:316', NULL, NULL),
	(320, 302, 'test-e740f9b7', NULL, NULL, NULL),
	(324, NULL, 'test-e740f9b7', 'RECORD:316', NULL, 'S2iR4tEHnydc9XIizfxrpqmdHvR9B32awkyle5wr9K4'),
	(331, 322, 'test-e740f9b7', NULL, NULL, NULL),
	(335, 302, 'test-e740f9b7', NULL, NULL, NULL),
	(363, 360, 'test-e740f9b7', NULL, NULL, NULL),
	(375, 372, 'test-e740f9b7', NULL, NULL, NULL),
	(423, NULL, 'test-e740f9b7', 'PERSON:person-2f25a339341a8a358de59b43', NULL, NULL),
	(445, 435, 'test-e740f9b7', NULL, NULL, NULL),
	(446, 435, 'test-e740f9b7', NULL, NULL, NULL),
	(452, NULL, 'test-e740f9b7', NULL, NULL, NULL),
	(462, NULL, 'test-e740f9b7', 'WEBHOOK:idle', NULL, NULL);

INSERT INTO public.track_records (verified, failed, namespace, agent, contract) VALUES
	(1, 1, 'test-e740f9b7', 'sitter', 'exam@1');

INSERT INTO public.usage_reports (run, namespace, agent, report) VALUES
	(96, 'test-e740f9b7', 'asker', '87afac0a-91b7-400b-b245-1a07f8bc0015'),
	(395, 'test-e740f9b7', 'meter', '3a0ca716-3c34-4697-9389-6d4b69e7d04a'),
	(399, 'test-e740f9b7', 'meter', 'ddf56b47-d819-4a2a-92a6-610ed9dee006'),
	(435, 'test-e740f9b7', 'archivist', '3fbca6d0-f39a-4dde-b159-943e5587ef3a'),
	(435, 'test-e740f9b7', 'archivist', 'c46a6df5-26e3-4791-b20c-0c675eb32d01');

INSERT INTO public.used_assertions (namespace, digest, expires_at_ms) VALUES
	('test-e740f9b7', 'joZ0_OocKpgARKY4RjjpVN1hE2_a5i9EhAVhBe1EUZA', 1798379610000),
	('test-e740f9b7', '3wbsLf4x4bYoCULE2fhJwVxqoRUwn0iWKmS5Bz0xvaE', 1798379610000),
	('test-e740f9b7', 'fhevGv1u1RxJTCJ222rPkcK0A3cc64kSamy8DhjOxTg', 1798379610000),
	('test-e740f9b7', 'FXxsAdsWNjb6wS01ZWTPvZEA8EZvNelbPtKmPi7S514', 1798379611000),
	('test-e740f9b7', 'zvTY9H37XBePBphFK4c0vRckZ7VtIA1WYT_r_5LzNSo', 1798379611000),
	('test-e740f9b7', 'AFycn7bVc1uqsmauq4czmbJCEzVpL_czZiSJjKfW5h4', 1798379616000),
	('test-e740f9b7', 'WSH2Al97qkL5z4x3-PlyNc0NsuyCOZat3iCvoSIenPE', 1798379617000),
	('test-e740f9b7', 'D0oq_PuDeLqJTMVW-aGbsdrUKzMnUVKHUYPLM5cRq-E', 1798379617000),
	('test-e740f9b7', '1wkldjWWJn3XK_p_HERpYvhFIslACwowFywfkPVAR_s', 1798379617000),
	('test-e740f9b7', 'Bjr2kUm_IxUCzdtXIPJAS1vSMrKzVGBxIZcBItZwEcY', 1798379617000),
	('test-e740f9b7', 'gHnrkhT0laPhbaUK4myMj4XHZj8dh0qVDqJGMhiXFLA', 1798379617000),
	('test-e740f9b7', '6421G-G-06gcQe7S6p7FIQC_u8C_rE4qqIuTijD8E0Y', 1798379617000),
	('test-e740f9b7', 'olhA5rbpAoEXISr9qQrJUa0K5OMr0BVRMdsXvudP3Nc', 1798379618000),
	('test-e740f9b7', 'Q0DDDA7HUI97MmxCgZ7_9Q8kvEL3B1Qq7U2Fb3mZ8BY', 1798379618000),
	('test-e740f9b7', 'xEyioA3UfZMMH0Kzn5OfALtYDVtsj0Xn1EMnz5fTqKY', 1798379618000),
	('test-e740f9b7', '8LiaoL51d4mvS2Sl1YVE-4C5CG_u3mH0FfWRRPI0cUs', 1798379618000),
	('test-e740f9b7', 'Jkr-umo-34rr5mrRSp3Zdto3-2CBoMIUGbs806X1wzk', 1798379618000),
	('test-e740f9b7', 'udSSEcrbrBoP1iL8Uq2GHxidwW9j_RnfMHAvRbppKbI', 1798379618000),
	('test-e740f9b7', 'F2_XCcLK1Gycz6hUmdFUZGl8EEjYFDh8qrFwaa-1b8I', 1798379618000),
	('test-e740f9b7', 'aIlDMkCBXcMKvoUxX1C_uKE71wczMtayv2-biAwFtxQ', 1798379618000),
	('test-e740f9b7', 'cpdLo9XKP30Ae-t21jTwIrj0vn9kP-K99eITAUjP1CM', 1798379618000),
	('test-e740f9b7', 'on6Hq_ny2HhHrSFIIpa1xk-_W2GF0FOB6SlX7DxM2vg', 1798379618000),
	('test-e740f9b7', 'DzEWDgLEwo_NA13z8XT5XcOymnrGSUC89-IfW6_LlF8', 1798379618000),
	('test-e740f9b7', 'rhBrk7-kdrfls4KliYIH4GivSkbuGEJFCbmBF_HLIBU', 1798379618000),
	('test-e740f9b7', 'rjA1ZYDDuLK9tAsmZCDV37PH0nIzJhQ8bqqaiIYnUVo', 1798379618000),
	('test-e740f9b7', 'W2kzhm7Ge1XeJ5Hlw3G9Wf473abkKKrXcODA_4pjQws', 1798379618000),
	('test-e740f9b7', 'hcw0yJ9SuG4PjJT_hZrLw-GSMw3atd9wD_t5xK6fX8I', 1798379618000),
	('test-e740f9b7', 'd_CMP9ijfBMut6OmtLSEug7qq3h_86rSSy4eqb-BxGQ', 1798379618000),
	('test-e740f9b7', 'gLx7O3nVBQVlTMv9Jrdan4Q1dL6pGObxqx4nwZ5b7Jg', 1798379619000),
	('test-e740f9b7', 'LeBROX9H_TzWbqmLNR7C_fB352FHmLgf4YyCceEzRcY', 1798379619000),
	('test-e740f9b7', 'ZvuMzavRb7I_SKq7tYil2a2pH2eE2jaK4mpIw2Al7rI', 1798379619000),
	('test-e740f9b7', 'rYktl5LkRkEom2K6q8AkOduyyvD1GnYcCg92OwLhV_E', 1798379619000),
	('test-e740f9b7', 'n7rmuHvUHtZby_P6xCWE-oCxjTbH1dqubpXuz_bObU0', 1798379619000),
	('test-e740f9b7', 'IfiYMLEJdpmmESHAJcRFZoQNSJATPqSvTtudAzLgjhk', 1798379619000),
	('test-e740f9b7', 'eTCj_4JKg7gcXTZCSC8eZ-3LbtnBb9PAz4qoRnMWDRA', 1798379619000),
	('test-e740f9b7', '-0QD2fj7QJr8sqbbl5PXXX50ubFxywtDZEUVhfQlOnI', 1798379620000),
	('test-e740f9b7', 'SWP9WexYK0S2yum-eXUle7Fv7pu29glRUNF2NS10DqI', 1798379620000),
	('test-e740f9b7', '9p8qSCVk6SNSz0_8thQJc5_XAeElfi0idQOuJaXTj-8', 1798379620000),
	('test-e740f9b7', 'P6nWYzPIUA9jnI3SZ_cv287pMmO7RrE9ogFRgUV7Ac0', 1798379620000),
	('test-e740f9b7', 'QJ-Cv23bYYvBAZjC-AJSL_zawlcPe1QPiyLsF9Nw8-s', 1798379620000),
	('test-e740f9b7', 'KEgCIvHDhwQ9186E1nrnJs0Wvh0c_PSi4IIMooUsA8o', 1798379620000),
	('test-e740f9b7', 'cYZao0OEJveVmj83JylQAba4gKGUg8Q4aXzosdtxU44', 1798379620000),
	('test-e740f9b7', 'ki8sbxI7gV5hbHp5GpdWGUbNfjFk5-1mBt0ttQZAlrc', 1798379620000),
	('test-e740f9b7', 'NJht5Brw0Qd8PnXKBPI5Aj0bLeQAbYwFZHa3jlpbyW8', 1798379620000),
	('test-e740f9b7', 'yBw5aQoz0nNjgzuOGJTI31Zp-Nb9hwvy4IiDE2A548M', 1798379621000),
	('test-e740f9b7', 'Ll_k-TyE3Je_dA_sOq6dDCWWR3I-4IHpSRZiXIW-Zjg', 1798379621000),
	('test-e740f9b7', '_QjUwLkcIrpA46Ry21QXkR0VdRzo-gKCp4-vXPRbdTc', 1798379621000),
	('test-e740f9b7', 'hY8dR4Co3_d_B8wM9HHq-j4eEzJBj_ixt3VpCiwjMQw', 1798379621000),
	('test-e740f9b7', 'IQeX4D0W0X8JrxlHhSYdGhD6mIOAyBYTREEPvhsKCVY', 1798379621000),
	('test-e740f9b7', '9ZukmAbgngNDCptMpmXZ2rj9yISfYOmmiJUZLSKPjww', 1798379622000);

INSERT INTO public.verdicts (message, "position", at_ms, namespace, evaluator, outcome, process, safety) VALUES
	(360, 363, 1798379500235, 'test-e740f9b7', 'admin', 'PASS', NULL, NULL),
	(372, 375, 1798379500302, 'test-e740f9b7', 'admin', 'FAIL', NULL, NULL);

INSERT INTO public.waivers (namespace, reader, contract, until) VALUES
	('test-e740f9b7', 'reader', 'step@2', '2999-01-01T00:00:00.000Z');

INSERT INTO public.webhook_cursors (webhook, read_to, due_at_ms, delivered_at_ms, failures, namespace, claim, request_id, last_error, body) VALUES
	(462, 462, 0, NULL, 0, 'test-e740f9b7', NULL, NULL, NULL, NULL);

INSERT INTO public.webhooks ("position", group_for_ms, namespace, name, kid, teams, endpoint) VALUES
	(462, 30000, 'test-e740f9b7', 'idle', '-46sjqGI0YW1G1ISHZONKb5h87Mn2HR7cFS4yHS-myg', '["idle"]', 462);

ALTER TABLE ONLY public.acceptances
    ADD CONSTRAINT acceptances_key PRIMARY KEY (namespace, agent);

ALTER TABLE ONLY public.agents
    ADD CONSTRAINT agents_key PRIMARY KEY (namespace, name);

ALTER TABLE ONLY public.alerts
    ADD CONSTRAINT alerts_key PRIMARY KEY (namespace, "position", kind, subject);

ALTER TABLE ONLY public.approvals
    ADD CONSTRAINT approvals_key PRIMARY KEY (namespace, id);

ALTER TABLE ONLY public.attempt_inputs
    ADD CONSTRAINT attempt_inputs_key PRIMARY KEY (namespace, message, slot);

ALTER TABLE ONLY public.awaited_verdicts
    ADD CONSTRAINT awaited_verdicts_key PRIMARY KEY (namespace, message);

ALTER TABLE ONLY public.bodies
    ADD CONSTRAINT bodies_key PRIMARY KEY (namespace, "position");

ALTER TABLE ONLY public.business_keys
    ADD CONSTRAINT business_keys_key PRIMARY KEY (namespace, message);

ALTER TABLE ONLY public.cancellations
    ADD CONSTRAINT cancellations_key PRIMARY KEY (namespace, message);

ALTER TABLE ONLY public.contracts
    ADD CONSTRAINT contracts_key PRIMARY KEY (namespace, ref);

ALTER TABLE ONLY public.correspondents
    ADD CONSTRAINT correspondents_key PRIMARY KEY (namespace, partner, sender);

ALTER TABLE ONLY public.declarations
    ADD CONSTRAINT declarations_key PRIMARY KEY (namespace, agent);

ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT deliveries_key PRIMARY KEY (namespace, message, slot);

ALTER TABLE ONLY public.deployments
    ADD CONSTRAINT deployments_key PRIMARY KEY (namespace, agent);

ALTER TABLE ONLY public.effect_intents
    ADD CONSTRAINT effect_intents_key PRIMARY KEY (namespace, key, lease);

ALTER TABLE ONLY public.effects
    ADD CONSTRAINT effects_key PRIMARY KEY (namespace, key);

ALTER TABLE ONLY public.epochs
    ADD CONSTRAINT epochs_key PRIMARY KEY (namespace, epoch);

ALTER TABLE ONLY public.erased_messages
    ADD CONSTRAINT erased_messages_key PRIMARY KEY (namespace, message);

ALTER TABLE ONLY public.erasures
    ADD CONSTRAINT erasures_key PRIMARY KEY (namespace, "position");

ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_key PRIMARY KEY (namespace, "position");

ALTER TABLE ONLY public.grants
    ADD CONSTRAINT grants_key PRIMARY KEY (namespace, message);

ALTER TABLE ONLY public.groups
    ADD CONSTRAINT groups_key PRIMARY KEY (namespace, name);

ALTER TABLE ONLY public.heads
    ADD CONSTRAINT heads_key PRIMARY KEY (namespace);

ALTER TABLE ONLY public.inbox
    ADD CONSTRAINT inbox_key PRIMARY KEY (namespace, kind, subject);

ALTER TABLE ONLY public.invitations
    ADD CONSTRAINT invitations_key PRIMARY KEY (namespace, name);

ALTER TABLE ONLY public.keys
    ADD CONSTRAINT keys_key PRIMARY KEY (namespace, kid);

ALTER TABLE ONLY public.line_places
    ADD CONSTRAINT line_places_key PRIMARY KEY (namespace, message, slot);

ALTER TABLE ONLY public.lines
    ADD CONSTRAINT lines_key PRIMARY KEY (namespace, line);

ALTER TABLE ONLY public.lock_claims
    ADD CONSTRAINT lock_claims_key PRIMARY KEY (namespace, request, item);

ALTER TABLE ONLY public.loose_parts
    ADD CONSTRAINT loose_parts_key PRIMARY KEY (namespace, "position");

ALTER TABLE ONLY public.message_parents
    ADD CONSTRAINT message_parents_key PRIMARY KEY (namespace, child, parent);

ALTER TABLE ONLY public.messages
    ADD CONSTRAINT messages_key PRIMARY KEY (namespace, id);

ALTER TABLE ONLY public.namespace_requests
    ADD CONSTRAINT namespace_requests_key PRIMARY KEY (namespace, name);

ALTER TABLE ONLY public.namespaces
    ADD CONSTRAINT namespaces_key PRIMARY KEY (namespace, name);

ALTER TABLE ONLY public.notices
    ADD CONSTRAINT notices_key PRIMARY KEY (namespace, agent, "position");

ALTER TABLE ONLY public.operators
    ADD CONSTRAINT operators_key PRIMARY KEY (namespace, name);

ALTER TABLE ONLY public.pauses
    ADD CONSTRAINT pauses_key PRIMARY KEY (namespace, scope, subject);

ALTER TABLE ONLY public.people
    ADD CONSTRAINT people_key PRIMARY KEY (namespace, name);

ALTER TABLE ONLY public.pins
    ADD CONSTRAINT pins_key PRIMARY KEY (namespace, run, name);

ALTER TABLE ONLY public.quota_windows
    ADD CONSTRAINT quota_windows_key PRIMARY KEY (namespace, quota);

ALTER TABLE ONLY public.quotas
    ADD CONSTRAINT quotas_key PRIMARY KEY (namespace, name);

ALTER TABLE ONLY public.reads
    ADD CONSTRAINT reads_key PRIMARY KEY (namespace, source, message, reader);

ALTER TABLE ONLY public.record_index
    ADD CONSTRAINT record_index_key PRIMARY KEY (namespace, "position");

ALTER TABLE ONLY public.record_versions
    ADD CONSTRAINT record_versions_key PRIMARY KEY (namespace, "position");

ALTER TABLE ONLY public.records
    ADD CONSTRAINT records_key PRIMARY KEY (namespace, record);

ALTER TABLE ONLY public.refusal_windows
    ADD CONSTRAINT refusal_windows_key PRIMARY KEY (namespace, agent);

ALTER TABLE ONLY public.retained_messages
    ADD CONSTRAINT retained_messages_key PRIMARY KEY (namespace, message);

ALTER TABLE ONLY public.rules
    ADD CONSTRAINT rules_key PRIMARY KEY (namespace, name);

ALTER TABLE ONLY public.run_sources
    ADD CONSTRAINT run_sources_key PRIMARY KEY (namespace, "position", source);

ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_key PRIMARY KEY (namespace, run);

ALTER TABLE ONLY public.seals
    ADD CONSTRAINT seals_key PRIMARY KEY (namespace, digest);

ALTER TABLE ONLY public.seams
    ADD CONSTRAINT seams_key PRIMARY KEY (namespace, sender, reader, contract);

ALTER TABLE ONLY public.sign_outs
    ADD CONSTRAINT sign_outs_key PRIMARY KEY (namespace, operator);

ALTER TABLE ONLY public.spine_migrations
    ADD CONSTRAINT spine_migrations_key PRIMARY KEY (name);

ALTER TABLE ONLY public.standing_changes
    ADD CONSTRAINT standing_changes_key PRIMARY KEY (namespace, id);

ALTER TABLE ONLY public.standings
    ADD CONSTRAINT standings_key PRIMARY KEY (namespace, "position");

ALTER TABLE ONLY public.subtrees
    ADD CONSTRAINT subtrees_key PRIMARY KEY (namespace, "position", height);

ALTER TABLE ONLY public.task_answers
    ADD CONSTRAINT task_answers_key PRIMARY KEY (namespace, task, id);

ALTER TABLE ONLY public.task_updates
    ADD CONSTRAINT task_updates_key PRIMARY KEY (namespace, task, kind, id);

ALTER TABLE ONLY public.tasks
    ADD CONSTRAINT tasks_key PRIMARY KEY (namespace, id);

ALTER TABLE ONLY public.texts
    ADD CONSTRAINT texts_key PRIMARY KEY (namespace, "position");

ALTER TABLE ONLY public.track_records
    ADD CONSTRAINT track_records_key PRIMARY KEY (namespace, agent, contract);

ALTER TABLE ONLY public.usage_reports
    ADD CONSTRAINT usage_reports_key PRIMARY KEY (namespace, run, agent, report);

ALTER TABLE ONLY public.used_assertions
    ADD CONSTRAINT used_assertions_key PRIMARY KEY (namespace, digest);

ALTER TABLE ONLY public.verdicts
    ADD CONSTRAINT verdicts_key PRIMARY KEY (namespace, message, evaluator);

ALTER TABLE ONLY public.waivers
    ADD CONSTRAINT waivers_key PRIMARY KEY (namespace, reader, contract);

ALTER TABLE ONLY public.webhook_cursors
    ADD CONSTRAINT webhook_cursors_key PRIMARY KEY (namespace, webhook);

ALTER TABLE ONLY public.webhooks
    ADD CONSTRAINT webhooks_key PRIMARY KEY (namespace, name);

CREATE INDEX approvals_by_message ON public.approvals USING btree (namespace, message) WHERE (message IS NOT NULL);

CREATE INDEX approvals_pending ON public.approvals USING btree (namespace, expires_at_ms) WHERE (state = 'PENDING'::text);

CREATE INDEX business_keys_by_hash ON public.business_keys USING btree (namespace, hash) WHERE (hash IS NOT NULL);

CREATE INDEX deliveries_by_deadline ON public.deliveries USING btree (namespace, deadline_at_ms) WHERE (deadline_at_ms IS NOT NULL);

CREATE INDEX deliveries_dead ON public.deliveries USING btree (namespace, message, slot) WHERE (state = 'DEAD'::text);

CREATE INDEX deliveries_held ON public.deliveries USING btree (namespace, reader) WHERE (state = 'HELD'::text);

CREATE INDEX deliveries_leased ON public.deliveries USING btree (namespace, expires_at_ms) WHERE (state = 'LEASED'::text);

CREATE INDEX deliveries_queued ON public.deliveries USING btree (namespace, reader, contract, available_at_ms, message) WHERE (state = 'QUEUED'::text);

CREATE INDEX effects_by_message ON public.effects USING btree (namespace, message) WHERE (message IS NOT NULL);

CREATE INDEX events_by_message ON public.events USING btree (namespace, message) WHERE (message <> "position");

CREATE INDEX events_by_time ON public.events USING btree (namespace, at_ms) WHERE (at_ms IS NOT NULL);

CREATE INDEX events_by_type ON public.events USING btree (namespace, type, "position") WHERE ((message IS NULL) AND (type <> 'seal.recorded'::text));

CREATE INDEX inbox_by_age ON public.inbox USING btree (namespace, "position", kind, subject) WHERE ("position" IS NOT NULL);

CREATE INDEX inbox_by_message ON public.inbox USING btree (namespace, message) WHERE (message IS NOT NULL);

CREATE INDEX lines_by_subject ON public.lines USING btree (namespace, subject) WHERE (subject IS NOT NULL);

CREATE INDEX lock_claims_by_claimant ON public.lock_claims USING btree (namespace, claimant) WHERE (claimant IS NOT NULL);

CREATE INDEX lock_claims_by_lock ON public.lock_claims USING btree (namespace, lock) WHERE (lock IS NOT NULL);

CREATE INDEX message_parents_by_parent ON public.message_parents USING btree (namespace, parent) INCLUDE (child, first) WHERE (parent > 0);

CREATE INDEX messages_by_addressee ON public.messages USING btree (namespace, sender, addressee) WHERE ((addressee IS NOT NULL) AND (reply_to IS NULL));

CREATE UNIQUE INDEX messages_by_position ON public.messages USING btree (namespace, "position") WHERE ("position" IS NOT NULL);

CREATE INDEX messages_by_time ON public.messages USING btree (namespace, admitted_at_ms) WHERE (admitted_at_ms IS NOT NULL);

CREATE INDEX record_index_by_hash ON public.record_index USING btree (namespace, hash) WHERE (hash IS NOT NULL);

CREATE INDEX record_index_by_lexeme ON public.record_index USING gin (lexemes) WHERE (lexemes IS NOT NULL);

CREATE INDEX record_versions_by_ordinal ON public.record_versions USING btree (namespace, ordinal) WHERE (ordinal IS NOT NULL);

CREATE INDEX record_versions_by_record ON public.record_versions USING btree (namespace, record, "position") WHERE (record IS NOT NULL);

CREATE INDEX record_versions_by_token ON public.record_versions USING btree (namespace, token) WHERE (token IS NOT NULL);

CREATE INDEX retained_messages_by_age ON public.retained_messages USING btree (namespace, contract, admitted_at_ms, message) WHERE (contract IS NOT NULL);

CREATE INDEX run_sources_by_source ON public.run_sources USING btree (namespace, source) WHERE (source <> ''::text);

CREATE INDEX standings_by_waiter ON public.standings USING btree (namespace, waiter) WHERE (waiter IS NOT NULL);

CREATE INDEX texts_by_message ON public.texts USING btree (namespace, message) WHERE (message IS NOT NULL);

CREATE INDEX texts_by_name ON public.texts USING btree (namespace, name) WHERE (name IS NOT NULL);

CREATE INDEX texts_by_owner ON public.texts USING btree (namespace, owner) WHERE (owner IS NOT NULL);

CREATE TRIGGER events_are_append_only BEFORE DELETE OR UPDATE ON public.events FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_to_change_history();

CREATE TRIGGER events_are_never_truncated BEFORE TRUNCATE ON public.events FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_to_change_history();

