import { z } from 'zod';
import { defineEvent, timeSchema } from '#log';
import { contractRefSchema, nameSchema, publicJwkSchema, ROLES } from '#protocol';

const aboutName = ({ name }: { name: string }): { agent: string } => ({ agent: name });
const aboutPrincipal = ({ principal }: { principal: string }): { agent: string } => ({ agent: principal });
const keySchema = z.strictObject({ principal: nameSchema, kid: z.string() });

export const namespaceCreated = defineEvent({
  type: 'namespace.created',
  meaning: 'The first event of a log. Seals name `origin` as their audience.',
  schema: z.strictObject({ name: nameSchema, origin: z.string() }),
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
