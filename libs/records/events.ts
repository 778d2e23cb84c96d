import { z } from 'zod';
import { circleSchema } from '#contracts';
import { defineEvent, positionSchema, timeSchema } from '#log';
import { type DeliveryRef, deliveryRefSchema } from '#messaging';
import { confidenceSchema, contractRefSchema, nameSchema, RECORD_KINDS } from '#protocol';

const accessSchema = z.strictObject({ readers: circleSchema, writers: circleSchema });
const handlingSchema = deliveryRefSchema.extend({ lease: z.string() });
export type Handling = z.infer<typeof handlingSchema>;

/** What an agent does under a lease is part of that message's history. */
function aboutWork({ agent, handling }: { agent: string; handling?: DeliveryRef | undefined }): {
  agent: string;
  message?: number;
} {
  return handling ? { agent, message: handling.message } : { agent };
}

const versionSchema = z.strictObject({
  agent: nameSchema,
  handling: handlingSchema.optional(),
  write: z.string(),
  record: positionSchema,
  created: accessSchema.extend({ kind: z.enum(RECORD_KINDS), owner: nameSchema }).optional(),
  version: z.int().positive(),
  contract: contractRefSchema.optional(),
  confidence: confidenceSchema.optional(),
  expiresAt: timeSchema.optional(),
  sources: z.array(positionSchema),
  marks: z.array(z.string()).optional(),
  bytes: z.int().positive(),
  parts: z.array(positionSchema).optional(),
  digest: z.string(),
});
export type NewVersion = z.infer<typeof versionSchema>;

export const partUploaded = defineEvent({
  type: 'record.part-uploaded',
  meaning: 'A piece of a large value, for a write to come. `digest` commits to its text, which is erasable.',
  schema: z.strictObject({ agent: nameSchema, bytes: z.int().positive(), digest: z.string() }),
  subject: aboutWork,
});

export const recordWritten = defineEvent({
  type: 'record.written',
  meaning:
    'A new version of the record whose first event is at `record`, under the id `write` that its writer chose. It rests on the events at `sources`. ' +
    '`digest` commits to its name, purpose and value, which are erasable. A large value is in the events at `parts`.',
  schema: versionSchema,
  subject: aboutWork,
});

export const memoryProposed = defineEvent({
  type: 'memory.proposed',
  meaning:
    'As `record.written`, for a canonical entry. It takes effect once a person has confirmed it, or `confirmations` other agents.',
  schema: versionSchema.extend({ confirmations: z.int().positive() }),
  subject: aboutWork,
});

const answerSchema = z.strictObject({ proposal: positionSchema, agent: nameSchema, digest: z.string() });
const REASON = '`digest` commits to the reason, which is erasable.';

export const memoryConfirmed = defineEvent({
  type: 'memory.confirmed',
  meaning: `The actor confirmed the proposal of \`agent\`. If it is \`accepted\` it is now the current version, and any rival is rejected. ${REASON}`,
  schema: answerSchema.extend({ accepted: z.boolean() }),
  subject: aboutWork,
});

export const memoryRejected = defineEvent({
  type: 'memory.rejected',
  meaning: `A person rejected the proposal of \`agent\`, or that agent withdrew it. ${REASON}`,
  schema: answerSchema,
  subject: aboutWork,
});

export const recordSuperseded = defineEvent({
  type: 'record.superseded',
  meaning:
    'The version at `source`, which `agent` wrote, was wrong. The one at `by` corrects it and has the reason. It counts as a retraction.',
  schema: z.strictObject({ source: positionSchema, by: positionSchema, agent: nameSchema }),
  subject: aboutWork,
});

export const recordShared = defineEvent({
  type: 'record.shared',
  meaning: `Who may read and write a record from here on. \`agent\` created it. ${REASON}`,
  schema: accessSchema.extend({ record: positionSchema, agent: nameSchema, digest: z.string() }),
  subject: aboutWork,
});

const readSchema = z.strictObject({
  agent: nameSchema,
  handling: handlingSchema.optional(),
  reference: z.int().nonnegative().optional(),
  freshUntil: timeSchema.optional(),
});
const READ =
  "`reference` is its place among those of the handled message. The attempt's outputs rest on it, and must commit by `freshUntil`";

export const recordRead = defineEvent({
  type: 'record.read',
  meaning: `An agent was given the version at \`source\`. ${READ} and, with \`current\`, before there is a newer one.`,
  schema: readSchema.extend({ source: positionSchema, current: z.literal(true).optional() }),
  subject: aboutWork,
});

export const outsideRead = defineEvent({
  type: 'outside.read',
  meaning: `An agent says that it read something outside the hub. ${READ}. \`digest\` commits to its URI and hash, which are erasable.`,
  schema: readSchema.extend({ digest: z.string() }),
  subject: aboutWork,
});
