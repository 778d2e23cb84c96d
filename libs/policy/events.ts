import { z } from 'zod';
import { defineEvent, positionSchema, timeSchema } from '#log';
import { aboutDelivery, deliveryRefSchema } from '#messaging';
import { contractRefSchema, messageIdSchema, nameSchema } from '#protocol';

const versionSchema = z.int().positive();
const messageRefSchema = z.strictObject({ id: messageIdSchema, message: positionSchema });
const aboutMessage = ({ message }: { message: number }): { message: number } => ({ message });

export const ruleRegistered = defineEvent({
  type: 'rule.registered',
  meaning: 'A rule of the policy, which replaces any earlier one of its name. The policy now has this `version`.',
  schema: z.strictObject({
    name: nameSchema,
    version: versionSchema,
    owner: nameSchema.nullable(),
    contract: z.string().nullable(),
    effect: z.string().nullable(),
    when: z.string(),
    outcome: z.enum(['deny', 'approve']),
    approvers: z.int().positive(),
    expiresMs: z.int().positive(),
  }),
});

export const ruleRetired = defineEvent({
  type: 'rule.retired',
  meaning: 'A rule no longer applies. The policy now has this `version`.',
  schema: z.strictObject({ name: nameSchema, version: versionSchema }),
});

export const versionPinned = defineEvent({
  type: 'version.pinned',
  meaning: 'This message is the first of its run to apply a business policy. No other version of that may follow.',
  schema: messageRefSchema.extend({ run: positionSchema, name: nameSchema, version: nameSchema }),
  subject: aboutMessage,
});

export const grantIssued = defineEvent({
  type: 'grant.issued',
  meaning:
    'This message carries a grant of its own, narrowed from the one that the message at `parent` issued, if any. ' +
    '`digest` commits to its subject, actions and data, which are erasable.',
  schema: messageRefSchema.extend({ parent: positionSchema.optional(), until: timeSchema, digest: z.string() }),
  subject: aboutMessage,
});

export const grantRevoked = defineEvent({
  type: 'grant.revoked',
  meaning:
    'The grant that this message issued has ended, with all below it. `digest` commits to the reason, which is erasable.',
  schema: messageRefSchema.extend({ digest: z.string() }),
  subject: aboutMessage,
});

const requirementSchema = z.strictObject({
  rule: nameSchema,
  team: nameSchema.nullable(),
  approvers: z.int().positive(),
});
export type Requirement = z.infer<typeof requirementSchema>;

const approvalRefSchema = z.strictObject({ approval: z.string(), message: positionSchema, hash: z.string() });

export const approvalRequested = defineEvent({
  type: 'approval.requested',
  meaning:
    'An action waits until each of its `requirements` has its approvers. For a message, `hash` is that of its header. ' +
    'For an effect of the delivery `effectOf`, `hash` and `digest` commit to its name, class and input, which are erasable. ' +
    '`requester` is there where the hub asks again on its behalf.',
  schema: approvalRefSchema.extend({
    contract: contractRefSchema,
    policy: z.int().nonnegative(),
    requirements: z.array(requirementSchema).min(1),
    expiresAt: timeSchema,
    grant: positionSchema.optional(),
    effectOf: deliveryRefSchema.optional(),
    requester: nameSchema.optional(),
    digest: z.string().optional(),
  }),
  subject: aboutMessage,
});

export const approvalAnswered = defineEvent({
  type: 'approval.answered',
  meaning:
    'A person said yes or no, and counts toward the requirements of `rules`. `digest` commits to the reason, which is erasable.',
  schema: approvalRefSchema.extend({ approved: z.boolean(), rules: z.array(nameSchema), digest: z.string() }),
  subject: aboutMessage,
});

const closedStateSchema = z.enum(['APPROVED', 'DENIED', 'EXPIRED', 'VOID']);
export type ClosedState = z.infer<typeof closedStateSchema>;

export const approvalClosed = defineEvent({
  type: 'approval.closed',
  meaning:
    'An approval has its outcome. It is void where what it was for has ended in another way, or rests on something retracted.',
  schema: approvalRefSchema.extend({ state: closedStateSchema }),
  subject: aboutMessage,
});

export const effectDenied = defineEvent({
  type: 'effect.denied',
  meaning: 'A handler was refused an effect, by this `rule` under this `policy` version.',
  schema: deliveryRefSchema.extend({ rule: nameSchema, policy: z.int().nonnegative() }),
  subject: aboutDelivery,
});
