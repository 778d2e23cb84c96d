import { z } from 'zod';
import { defineEvent, positionSchema, timeSchema } from '#log';
import { contractRefSchema, nameSchema, publicJwkSchema, ROLES } from '#protocol';

const aboutName = ({ name }: { name: string }): { agent: string } => ({ agent: name });
const aboutPrincipal = ({ principal }: { principal: string }): { agent: string } => ({ agent: principal });
const keySchema = z.strictObject({ principal: nameSchema, kid: z.string() });

export const namespaceCreated = defineEvent({
  type: 'namespace.created',
  meaning: 'The first event of a log. Seals name `origin` as their audience.',
  schema: z.strictObject({ name: nameSchema, origin: z.string() }),
});

export const namespaceRequested = defineEvent({
  type: 'namespace.requested',
  meaning:
    'Only in the log of `default`. An admin asked for another namespace, whose first admin has the key `kid`. ' +
    'Its own log is started next.',
  schema: z.strictObject({ name: nameSchema, kid: z.string() }),
});

export const agentRegistered = defineEvent({
  type: 'agent.registered',
  meaning: "An agent's whole declaration, which replaces any earlier one.",
  schema: z.strictObject({
    name: nameSchema,
    team: nameSchema,
    sends: z.array(contractRefSchema),
    reads: z.array(z.strictObject({ contract: contractRefSchema, fields: z.array(z.string()).optional() })),
    startsRuns: z.literal(false).optional(),
    a2a: z.literal(true).optional(),
    authority: z
      .strictObject({
        allow: z.array(z.string()),
        delegates: z.array(z.string()),
        untrusted: z.boolean(),
        sanitises: z.array(nameSchema),
      })
      .optional(),
    deprecation: z.strictObject({ sunset: timeSchema, replacement: nameSchema.optional() }).optional(),
    partner: z.strictObject({ expiresAt: timeSchema }).optional(),
  }),
  subject: aboutName,
});

export const agentRetired = defineEvent({
  type: 'agent.retired',
  meaning: 'An agent may no longer act or be sent anything.',
  schema: z.strictObject({ name: nameSchema }),
  subject: aboutName,
});

export const operatorRegistered = defineEvent({
  type: 'operator.registered',
  meaning: "An operator's roles, which replace any earlier ones. With `teams` null they cover all teams.",
  schema: z.strictObject({ name: nameSchema, roles: z.array(z.enum(ROLES)), teams: z.array(nameSchema).nullable() }),
  subject: aboutName,
});

export const operatorRetired = defineEvent({
  type: 'operator.retired',
  meaning: 'An operator may no longer act.',
  schema: z.strictObject({ name: nameSchema }),
  subject: aboutName,
});

export const adminRecovered = defineEvent({
  type: 'admin.recovered',
  meaning:
    "Someone who held the hub's key made `kid` a key of an admin of all teams, by the events that follow. " +
    '`digest` commits to the reason, which is erasable.',
  schema: z.strictObject({ operator: nameSchema, kid: z.string(), digest: z.string() }),
  subject: ({ operator }) => ({ agent: operator }),
});

export const groupMapped = defineEvent({
  type: 'group.mapped',
  meaning: "The roles of the people in one of the identity provider's groups. With `teams` null they cover all teams.",
  schema: z.strictObject({ name: z.string(), roles: z.array(z.enum(ROLES)), teams: z.array(nameSchema).nullable() }),
});

export const groupRetired = defineEvent({
  type: 'group.retired',
  meaning: 'A group gives its people no roles any more.',
  schema: z.strictObject({ name: z.string() }),
});

export const personRecognised = defineEvent({
  type: 'person.recognised',
  meaning:
    'A person signed in for the first time, or with other mapped groups or another profile. `account` is a digest of ' +
    'the issuer and the subject. `digest` commits to the email and display name, which are erasable.',
  schema: z.strictObject({
    name: nameSchema,
    issuer: z.string(),
    account: z.string(),
    groups: z.array(z.string()),
    digest: z.string(),
  }),
  subject: aboutName,
});

export const sessionStarted = defineEvent({
  type: 'session.started',
  meaning:
    'An operator signed in. `kid` is the key that made the link, where it was not through the identity provider.',
  schema: z.strictObject({
    operator: nameSchema,
    client: z.enum(['browser', 'cli']),
    kid: z.string().optional(),
    expiresAt: timeSchema,
  }),
  subject: ({ operator }) => ({ agent: operator }),
});

export const sessionEnded = defineEvent({
  type: 'session.ended',
  meaning: 'An operator signed out of the session that started at the position `session`. Its tokens stop.',
  schema: z.strictObject({ operator: nameSchema, session: positionSchema, expiresAt: timeSchema }),
  subject: ({ operator }) => ({ agent: operator }),
});

export const keyAdded = defineEvent({
  type: 'key.added',
  meaning: "A public key speaks for a principal from here on. The hub's own keys belong to `spine`.",
  schema: keySchema.extend({ jwk: publicJwkSchema }),
  subject: aboutPrincipal,
});

export const keyRetired = defineEvent({
  type: 'key.retired',
  meaning: 'A key signs nothing new. What it has signed stands.',
  schema: keySchema,
  subject: aboutPrincipal,
});

export const keyRevoked = defineEvent({
  type: 'key.revoked',
  meaning: 'A key signs nothing new, its tokens stop, and its unsettled messages become dead letters.',
  schema: keySchema,
  subject: aboutPrincipal,
});
