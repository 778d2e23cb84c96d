// All of a write that can be checked with no state: its form, its value and its contract.
import { z } from 'zod';
import { contracts, requireValidPayload } from '#contracts';
import type { Session } from '#database';
import type { Access } from '#identity';
import {
  confidenceSchema,
  contractRefSchema,
  issuesOf,
  limitExceeded,
  LIMITS,
  MAX_DURATION_MS,
  nameSchema,
  parseStrictJson,
  RECORD_KINDS,
  recordNameSchema,
  refusalWithIssues,
  requireWithin,
  sourceIdSchema,
  SpineError,
  UUID_PATTERN,
} from '#protocol';
import { joinParts, looseParts, unknownPart } from './parts.js';
import { isRecalled } from './text-index.js';

const optional = <Schema extends z.ZodType>(schema: Schema): z.ZodType<z.output<Schema> | undefined> =>
  schema.nullish().transform((value) => value ?? undefined);

const names = z
  .array(nameSchema)
  .max(256)
  .nullish()
  .transform((list) => [...new Set(list)].sort());
export const circleInputSchema = optional(z.object({ agents: names, teams: names }));
const words = z.string().max(4096).regex(/\S/, 'must not be blank');

const writeSchema = z.object({
  id: z.string().regex(UUID_PATTERN, 'must be a UUID'),
  name: recordNameSchema,
  expect: z.int().nonnegative(),
  kind: z.enum(RECORD_KINDS),
  purpose: optional(words),
  value: optional(z.string()),
  parts: optional(
    z
      .array(z.int())
      .min(1)
      .refine((all) => new Set(all).size === all.length, 'names a part twice'),
  ),
  contract: optional(contractRefSchema),
  sources: optional(z.array(sourceIdSchema).max(LIMITS.sources.max)),
  confidence: optional(confidenceSchema),
  ttlMs: optional(
    z
      .int()
      .min(1)
      .max(100 * MAX_DURATION_MS),
  ),
  supersedes: optional(words),
  readers: circleInputSchema,
  writers: circleInputSchema,
});

const episodeSchema = z.strictObject({ failure: words, cause: words, fix: words });

export type CheckedWrite = z.output<typeof writeSchema> & { bytes: number; payload: unknown };

export function parseInput<Input>(schema: z.ZodType<Input>, given: unknown, what: string): Input {
  const parsed = schema.safeParse(given);
  if (parsed.success) return parsed.data;
  throw refusalWithIssues('BAD_REQUEST', `${what} is wrong`, issuesOf(parsed.error));
}

export async function checkWrite(
  session: Session,
  access: Access,
  write: z.output<typeof writeSchema>,
): Promise<CheckedWrite> {
  const { kind, contract, confidence } = write;
  const text = await textOf(session, access, write);
  const bytes = Buffer.byteLength(text);
  requireWithin(isRecalled(kind) ? 'memoryBytes' : 'recordBytes', bytes);
  const payload = parseStrictJson(text, 'value', 'BAD_REQUEST');
  if (kind === 'EPISODIC') parseInput(episodeSchema, payload, 'The note');
  if (kind !== 'ARTIFACT' && confidence === undefined)
    throw new SpineError('BAD_REQUEST', 'An entry of memory must state its `confidence`, from 0 to 1.');
  if (contract !== undefined) {
    const registered = access.registry.get(contracts, { ref: contract });
    if (registered?.retired !== false || !access.maySend(contract)) {
      throw new SpineError(
        'FORBIDDEN',
        `${access.caller.name} may not write under ${contract}. It must be in use, and under \`sends\`.`,
      );
    }
    requireValidPayload(registered, payload);
  }
  return { ...write, bytes, payload };
}

export function parseWrite(given: unknown): z.output<typeof writeSchema> {
  return parseInput(writeSchema, given, 'The write');
}

async function textOf(
  session: Session,
  { caller }: Access,
  { value, parts, kind }: z.output<typeof writeSchema>,
): Promise<string> {
  if (value !== undefined && parts === undefined) {
    requireWithin('partBytes', Buffer.byteLength(value));
    return value;
  }
  if (value !== undefined || parts === undefined)
    throw new SpineError('BAD_REQUEST', 'Give either `value` or `parts`.');
  if (isRecalled(kind)) throw limitExceeded('memoryBytes');
  requireWithin('partsPerRecord', parts.length);
  // Before any body is read, so that no error can tell of another's.
  const loose = await session.rows(looseParts.selectWhere(caller.namespace, 'position', parts));
  const isOwn = loose.filter(({ agent }) => agent === caller.name).length === parts.length;
  const text = isOwn ? await joinParts(session, caller.namespace, parts) : undefined;
  if (text === undefined) throw unknownPart();
  return text;
}
