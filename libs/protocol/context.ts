// How a message points to its context: what it rests on, and what it refers to.
import { z } from 'zod';
import { MAX_DURATION_MS } from './duration.js';
import { LIMITS } from './limits.js';
import { byName, MESSAGE_ID_PATTERN } from './names.js';

/** An ARTIFACT is any piece of context, such as a document or a summary. The others are the layers of memory. */
export const RECORD_KINDS = ['ARTIFACT', 'WORKING', 'EPISODIC', 'CANONICAL'] as const;
export type RecordKind = (typeof RECORD_KINDS)[number];

/** What has a place in lineage without being a message: a version of a record, or a read of something outside. */
export type SourceKind = 'record' | 'outside';

export function sourceId(kind: SourceKind, position: number): string {
  return `${kind}:${position}`;
}

export function parseSourceId(id: string): { kind: SourceKind; position: number } | undefined {
  const [, kind, position] = /^(record|outside):([1-9]\d{0,14})$/.exec(id) ?? [];
  return kind ? { kind: kind as SourceKind, position: Number(position) } : undefined;
}

export const sourceIdSchema = z
  .string()
  .refine(
    (id) => MESSAGE_ID_PATTERN.test(id) || parseSourceId(id),
    'must be the id of a message, of a version of a record, or of an outside read',
  );

export const confidenceSchema = z.number('must be a number from 0 to 1').min(0).max(1);
export const recordNameSchema = z.string().min(1).max(1024);
export const uriSchema = z
  .string()
  .max(4096)
  .regex(/^[a-z][a-z\d+.-]*:[!-~\u00a1-\uffff]+$/i, 'must be a URI with no spaces');
export const outsideDigestSchema = z
  .string()
  .regex(/^sha256:[0-9a-f]{64}$/, 'must be sha256: and 64 hex digits, in lower case');

const maxAgeMs = z.int().min(1).max(MAX_DURATION_MS).optional();

const referenceSchema = z.union(
  [
    z.strictObject({ record: recordNameSchema, version: z.int().positive().optional(), maxAgeMs }),
    z.strictObject({ uri: uriSchema, digest: outsideDigestSchema, maxAgeMs }),
  ],
  'must have a `record`, or a `uri` and its `digest` as sha256: and 64 hex digits',
);
export type Reference = z.infer<typeof referenceSchema>;

export const referencesSchema = byName(referenceSchema).refine(
  (all) => Object.keys(all).length <= LIMITS.references.max,
  `may be at most ${LIMITS.references.max}`,
);
