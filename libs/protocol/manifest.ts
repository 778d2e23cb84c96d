import { z } from 'zod';
import { actionPatternSchema, allowanceSchema, CLASSES, grantSchema } from './authority.js';
import { MAX_DURATION_MS, parseDuration } from './duration.js';
import type { Issue, SpineError } from './errors.js';
import { issuesOf, refusalWithIssues } from './issues.js';
import { publicJwkSchema } from './keys.js';
import { byName, contractRefSchema, nameSchema } from './names.js';

export const ROLES = ['admin', 'architect', 'auditor', 'approver', 'responder'] as const;
export type Role = (typeof ROLES)[number];

const COST_HINT = 'must be a number from 0.000001 to 1000000000, with no currency sign';
const DURATION_HINT = 'must be a duration with a unit (ms, s, m, h or d), such as 30s';

function duration(minMs: number, maxMs = MAX_DURATION_MS): z.ZodType<number, string> {
  return z.string(DURATION_HINT).transform((text, context) => {
    const ms = parseDuration(text);
    if (ms !== undefined && ms >= minMs && ms <= maxMs) return ms;
    const range = `must be from ${minMs}ms to ${maxMs / 86_400_000}d`;
    context.addIssue({ code: 'custom', message: ms === undefined ? DURATION_HINT : range });
    return z.NEVER;
  });
}

/** People quote numbers in YAML, and "1" can mean only one thing. */
function wholeNumber(max: number): z.ZodType<number, number | string> {
  const hint = `must be a whole number from 1 to ${max}`;
  const digits = z.string().regex(/^\d+$/, hint).transform(Number);
  return z.union([z.number(), digits], hint).pipe(z.int(hint).min(1, hint).max(max, hint));
}

/** A YAML key with nothing under it is an empty list. */
function list<T extends z.ZodType>(
  item: T,
): z.ZodPipe<z.ZodOptional<z.ZodNullable<z.ZodArray<T>>>, z.ZodTransform<z.output<T>[]>> {
  return z
    .array(item)
    .nullish()
    .transform((items) => items ?? []);
}

const MOMENT_HINT = 'must be a date such as 2027-03-31, or a time with a zone such as 2027-03-31T17:00:00Z';

/** Other spellings that can mean only one time: with spaces, with no seconds, with `+0100` or `UTC` for the zone. */
const LOOSE_TIME = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d)(:[\d.]+)? ?(?:Z|UTC|([+-]\d\d):?(\d\d)?)$/i;

function asIso(text: string): string {
  const [, day, time, seconds = ':00', hours = '+00', minutes = '00'] = LOOSE_TIME.exec(text) ?? [];
  return day ? `${day}T${time}${seconds}${hours}:${minutes}` : text;
}

/** A date alone means its start in UTC. */
const momentSchema = z
  .string(MOMENT_HINT)
  .trim()
  .overwrite(asIso)
  .refine((text) => z.union([z.iso.date(), z.iso.datetime({ offset: true })]).safeParse(text).success, MOMENT_HINT)
  .transform((text) => new Date(text).toISOString())
  // A zone can carry a time over either end, and the log writes years with four digits.
  .refine((utc) => /^\d{4}-/.test(utc), 'must be in the years 0000 to 9999, in UTC');

function deprecation(replacement: z.ZodString): z.ZodType<Deprecation, Deprecation> {
  return z.strictObject(
    { sunset: momentSchema, replacement: replacement.optional() },
    {
      error: (issue) =>
        issue.code === 'invalid_type' ? 'must have a `sunset` date, and may have a `replacement`' : undefined,
    },
  );
}

export const keyEntrySchema = z.strictObject({
  ...publicJwkSchema.shape,
  status: z.enum(['active', 'retired', 'revoked']).default('active'),
  d: z.never('is the private half of the key, which the hub must never see. Remove it').optional(),
  // What tools leave on a public JWK. None of it is stored.
  kid: z.string().optional(),
  client_id: z.string().optional(),
  alg: z.string().optional(),
  use: z.string().optional(),
  key_ops: z.array(z.string()).optional(),
  ext: z.boolean().optional(),
});

const readingSchema = z.union(
  [
    contractRefSchema.transform((contract): Reading => ({ contract })),
    z.strictObject({ contract: contractRefSchema, fields: z.array(z.string()).optional() }),
  ],
  'must be name@version, or an object with `contract` and `fields`',
);

/** Each is judged under the log's lock. */
const MAX_CONDITIONS = 16;

const budgetSchema = z.strictObject({
  hops: wholeNumber(1_000_000).optional(),
  messages: wholeNumber(1_000_000_000).optional(),
  time: duration(1).optional(),
  tokens: wholeNumber(1e15).optional(),
  cost: z.number(COST_HINT).min(0.000_001, COST_HINT).max(1e9, COST_HINT).optional(),
  staleRounds: wholeNumber(1000).optional(),
});

const escalationSchema = z
  .strictObject({ agent: nameSchema.optional(), team: nameSchema.optional() })
  .refine(({ agent, team }) => agent ?? team, 'must name an `agent`, a `team` whose people decide, or both');

const circleSchema = z.strictObject(
  { agents: list(nameSchema), teams: list(nameSchema) },
  {
    error: (issue) => (issue.code === 'invalid_type' ? 'must have a list of `agents`, of `teams`, or both' : undefined),
  },
);

const MAX_CITATION_PATHS = 16;
const citationPathSchema = z
  .string()
  .max(256)
  .regex(
    /^(\/([^~/\p{Cc}\p{Cs}]|~[01])*)+$/u,
    'must be a JSON Pointer into the payload, with * for each item, such as /claims/*/sources',
  );

// An entry that only retires needs nothing but its name, so the registry says which other members are required.
const contractEntrySchema = z.strictObject({
  name: nameSchema,
  version: wholeNumber(999_999_999),
  owner: nameSchema.optional(),
  // Passed on as it came: a copy would lose a property that is named `__proto__`.
  schema: z.unknown().optional(),
  reply: contractRefSchema.optional(),
  conditions: byName(z.string('must be a CEL expression, in quotes'))
    .refine((all) => Object.keys(all).length <= MAX_CONDITIONS, `may be at most ${MAX_CONDITIONS}`)
    .optional(),
  lease: duration(100).prefault('30s'),
  timeout: duration(100).optional(),
  retry: z.strictObject({ attempts: wholeNumber(1000).default(5), backoff: duration(0).prefault('1s') }).prefault({}),
  deadline: duration(1).optional(),
  escalate: escalationSchema.optional(),
  class: z.enum(CLASSES).default('read'),
  ordered: z.boolean().default(false),
  // Records are often kept for longer than anything waits.
  retention: duration(1000, 100 * MAX_DURATION_MS).optional(),
  budget: budgetSchema.optional(),
  requireReader: z.boolean().default(true),
  readers: circleSchema.optional(),
  citations: list(citationPathSchema).refine(
    (all) => all.length <= MAX_CITATION_PATHS,
    `may be at most ${MAX_CITATION_PATHS}`,
  ),
  evaluators: circleSchema.optional(),
  requireVerdict: z.boolean().default(false),
  confirmations: wholeNumber(16).optional(),
  deprecated: deprecation(contractRefSchema).optional(),
  // For a contract that is someone else's: its schema is checked, and its terms and status are left as they are.
  ifAbsent: z.boolean().default(false),
  // Pointers to the fields that have rules which only the SDK enforces. They are not stored.
  refinements: list(z.string()),
  retired: z.boolean().default(false),
});

const agentEntrySchema = z.strictObject({
  name: nameSchema,
  team: nameSchema.optional(),
  keys: list(keyEntrySchema),
  sends: list(contractRefSchema),
  reads: list(readingSchema),
  startsRuns: z.boolean().default(true),
  a2a: z.boolean().default(false),
  allow: list(allowanceSchema),
  delegates: list(actionPatternSchema),
  untrusted: z.boolean().default(false),
  sanitises: list(nameSchema),
  deprecated: deprecation(nameSchema).optional(),
  retired: z.boolean().default(false),
});

const operatorEntrySchema = z.strictObject({
  name: nameSchema,
  roles: list(z.enum(ROLES)),
  teams: z.array(nameSchema).min(1, 'must name a team. Leave it out to cover all teams').optional(),
  keys: list(keyEntrySchema),
  retired: z.boolean().default(false),
});

const groupEntrySchema = operatorEntrySchema.omit({ keys: true }).extend({
  name: z
    .string('must be text. Put a number in quotes')
    .max(256)
    .refine((name) => /^[^\p{Cc}\p{Cs}]+$/u.test(name), "must be the group's name at the provider, on one line"),
});

const waiverEntrySchema = z.strictObject({
  reader: nameSchema,
  contract: contractRefSchema,
  until: momentSchema,
  reason: z.string().trim().min(1, 'must say why the break is acceptable').max(1000),
});

const quotaEntrySchema = z.strictObject({
  name: nameSchema,
  agent: nameSchema.optional(),
  team: nameSchema.optional(),
  owner: nameSchema.optional(),
  ...budgetSchema.pick({ messages: true, tokens: true, cost: true }).shape,
  per: duration(100).optional(),
  retired: z.boolean().default(false),
});

const selectorSchema = z.union([nameSchema, contractRefSchema], "must be a contract's name, with or without a version");
const effectNameSchema = z.string().min(1).max(256);

const policyEntrySchema = z.strictObject({
  name: nameSchema,
  owner: nameSchema.optional(),
  contract: selectorSchema.optional(),
  effect: effectNameSchema.optional(),
  when: z.union([z.string(), z.boolean().transform(String)], 'must be a CEL expression, in quotes').optional(),
  // oxlint-disable-next-line unicorn/no-thenable -- the manifest's own word, and never a function
  then: z.enum(['deny', 'approve']).optional(),
  approvers: wholeNumber(16).default(1),
  expires: duration(100).prefault('1d'),
  retired: z.boolean().default(false),
});

/** An action that nobody takes: for a dry run, and for a test. */
export const trialSchema = z.strictObject({
  sender: nameSchema,
  contract: contractRefSchema,
  // With this it is an effect of a handler of `contract`, and `payload` is its input.
  effect: effectNameSchema.optional(),
  class: z.enum(CLASSES).optional(),
  payload: z.unknown().optional(),
  key: z.string().optional(),
  to: nameSchema.optional(),
  marks: list(nameSchema),
  applies: byName(z.union([nameSchema, z.int().transform(String)])).optional(),
  grant: grantSchema.required({ subject: true, actions: true }).optional(),
});

const policyTestSchema = trialSchema.extend({
  name: z.string().min(1).max(200),
  expect: z.enum(['allow', 'approve', 'deny']),
  rule: nameSchema.optional(),
});

export const manifestSchema = z.strictObject({
  $schema: z.string().optional(),
  contracts: list(contractEntrySchema),
  agents: list(agentEntrySchema),
  operators: list(operatorEntrySchema),
  groups: list(groupEntrySchema),
  waivers: list(waiverEntrySchema),
  quotas: list(quotaEntrySchema),
  policies: list(policyEntrySchema),
  policyTests: list(policyTestSchema),
});

/** A contract version that an agent reads, and the top-level fields it relies on. Without `fields`, all of them. */
export interface Reading {
  contract: string;
  fields?: string[] | undefined;
}

/** The notice that an agent or a contract version is going. Nothing happens by itself at the sunset. */
export interface Deprecation {
  sunset: string;
  replacement?: string | undefined;
}

/** A manifest as people write it. */
export type ManifestInput = z.input<typeof manifestSchema>;
/** A manifest with its defaults filled in and its durations in milliseconds. */
export type Manifest = z.output<typeof manifestSchema>;
export type ContractEntry = z.output<typeof contractEntrySchema>;
export type AgentEntry = z.output<typeof agentEntrySchema>;
export type OperatorEntry = z.output<typeof operatorEntrySchema>;
export type GroupEntry = z.output<typeof groupEntrySchema>;
export type WaiverEntry = z.output<typeof waiverEntrySchema>;
export type QuotaEntry = z.output<typeof quotaEntrySchema>;
export type PolicyEntry = z.output<typeof policyEntrySchema>;
export type PolicyTest = z.output<typeof policyTestSchema>;
export type Trial = z.output<typeof trialSchema>;
export type KeyEntry = z.output<typeof keyEntrySchema>;

export function parseManifest(input: unknown): Manifest {
  const parsed = manifestSchema.safeParse(input);
  if (!parsed.success) throw manifestInvalid(issuesOf(parsed.error));
  return parsed.data;
}

export function manifestInvalid(issues: readonly Issue[]): SpineError {
  return refusalWithIssues('MANIFEST_INVALID', 'Nothing was applied, because the manifest is wrong', issues);
}
