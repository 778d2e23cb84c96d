import { z } from 'zod';
import { grantSchema } from './authority.js';
import { confidenceSchema, referencesSchema, sourceIdSchema } from './context.js';
import { decodeBase64url, randomSalt, SALT_BYTES, saltedDigest } from './digest.js';
import { MAX_DURATION_MS } from './duration.js';
import { SpineError } from './errors.js';
import { issuesOf, refusalWithIssues } from './issues.js';
import { requireWithin } from './limits.js';
import { byName, contractRefSchema, messageIdSchema, nameSchema } from './names.js';
import { parseStrictJson } from './strict-json.js';
import { traceparentSchema, tracestateSchema } from './trace-context.js';

/** A message as it travels: three strings that nobody rewrites. */
export interface WireMessage {
  header: string;
  body: string;
  salt: string;
}

/** The hub's word that a message is in the log. */
export interface Receipt {
  id: string;
  /** The message's place in the log, as a decimal string. */
  position: string;
  /** True where an earlier call admitted it. */
  duplicate: boolean;
}

export const MAX_PRIORITY = 9;
const MAX_APPLIED = 16;

// Both are strict: an unknown member may be a limit that this version would not enforce.
const headerSchema = z.strictObject({
  id: messageIdSchema,
  contract: contractRefSchema,
  parents: z
    .array(messageIdSchema)
    .refine((ids) => new Set(ids).size === ids.length, 'names a parent twice')
    .optional(),
  // What it rests on beyond its parents.
  sources: z.array(sourceIdSchema).optional(),
  confidence: confidenceSchema.optional(),
  to: nameSchema.optional(),
  replyTo: messageIdSchema.optional(),
  // From admission, so that the sender's clock does not matter.
  deadlineMs: z.int().min(1).max(MAX_DURATION_MS).optional(),
  priority: z.int().min(0).max(MAX_PRIORITY).optional(),
  // The version of each business policy that the sender applied, by the policy's name.
  applies: byName(nameSchema)
    .refine((versions) => Object.keys(versions).length <= MAX_APPLIED, `names more than ${MAX_APPLIED} policies`)
    .optional(),
  traceparent: traceparentSchema.optional(),
  tracestate: tracestateSchema.optional(),
  digest: z.string().regex(/^[\w-]{43}$/, 'must be a SHA-256 hash in unpadded base64url'),
});
const bodySchema = z.strictObject({
  payload: z.custom<unknown>((value) => value !== undefined, 'is required'),
  key: z.string().min(1).max(1024).optional(),
  objective: z.string().min(1).optional(),
  grant: grantSchema.optional(),
  references: referencesSchema.optional(),
});

export type Header = z.infer<typeof headerSchema>;
export type Body = z.infer<typeof bodySchema>;

export function parseHeader(text: string): Header {
  requireWithin('headerBytes', Buffer.byteLength(text));
  const header = parsePart(headerSchema, text, 'header');
  if (header.tracestate !== undefined && header.traceparent === undefined) {
    const issue = { path: '/tracestate', message: 'needs a traceparent beside it' };
    throw refusalWithIssues('MESSAGE_MALFORMED', 'The header is malformed', [issue]);
  }
  requireWithin('parents', header.parents?.length ?? 0);
  return header;
}

/** Checks that a body is the one its header commits to, and parses it. */
export function openBody({ body, salt }: Omit<WireMessage, 'header'>, header: Header): Body {
  requireWithin('bodyBytes', Buffer.byteLength(body));
  const saltBytes = decodeBase64url(salt, SALT_BYTES);
  if (!saltBytes)
    throw new SpineError('MESSAGE_MALFORMED', `The salt must be ${SALT_BYTES} bytes in unpadded base64url.`);
  // A body with no UTF-8 form has no digest to compare; the parser names that fault.
  if (body.isWellFormed() && saltedDigest(saltBytes, body) !== header.digest) {
    throw new SpineError(
      'DIGEST_MISMATCH',
      "The body is not the one that the header names. The digest is SHA-256 of the salt's 16 bytes, then the body.",
    );
  }
  return parsePart(bodySchema, body, 'body');
}

export function composeMessage(header: Omit<Header, 'digest'>, content: Body): WireMessage {
  const salt = randomSalt();
  const body = JSON.stringify(content);
  requireWithin('bodyBytes', Buffer.byteLength(body));
  return {
    header: JSON.stringify(Object.assign({}, header, { digest: saltedDigest(salt, body) })),
    body,
    salt: salt.toString('base64url'),
  };
}

function parsePart<T>(schema: z.ZodType<T>, text: string, what: string): T {
  const parsed = schema.safeParse(parseStrictJson(text, what, 'MESSAGE_MALFORMED'));
  if (!parsed.success) throw refusalWithIssues('MESSAGE_MALFORMED', `The ${what} is malformed`, issuesOf(parsed.error));
  return parsed.data;
}
