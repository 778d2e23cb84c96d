import { randomUUID } from 'node:crypto';
import { causeOf, LIMITS, type RecordKind, requireWithin, SpineError } from '#protocol';
import type { Connection } from './connection.js';
import { type Contract, requireSendable } from './contract.js';
import { durationMs } from './references.js';

const UPLOAD = `mutation UploadPart($text: String!) { uploadPart(text: $text) }`;
/** A UTF-16 unit is at most three bytes. */
const PART_LENGTH = Math.floor(LIMITS.partBytes.max / 3);
/** Larger values go in parts, so that all the writes of an ack fit in its request. */
const INLINE_BYTES = 32 * 1024;

export interface Circle {
  agents?: readonly string[] | undefined;
  teams?: readonly string[] | undefined;
}

export interface WriteOptions {
  /** The version that the record has now, or 0 if it is new. Any other is a VERSION_CONFLICT. */
  expect: number;
  /** What it is for. A new record must say. */
  purpose?: string | undefined;
  /** By default `ARTIFACT`. Writing a `CANONICAL` entry only proposes it. */
  kind?: RecordKind | undefined;
  /** What the value must satisfy. The agent lists it under `sends`. */
  contract?: Contract | string | undefined;
  /** The ids of what it rests on, beyond the handled message and what its handler has read. */
  sources?: readonly string[] | undefined;
  /** From 0 to 1. Memory must state it, and below 0.5 expires within a week. */
  confidence?: number | undefined;
  /** When it expires, such as `30d`. */
  ttl?: string | undefined;
  /** Why the version before was wrong. That one is then retracted, and all that rests on it becomes suspect. */
  supersedes?: string | undefined;
  /** For a new record. By default, the writer's team. */
  readers?: Circle | undefined;
  /** For a new record. By default, the writer's team. */
  writers?: Circle | undefined;
}

/** A write as the hub takes it, but for the upload of a large value. */
export type Draft = Record<string, unknown> & { value: string; kind: RecordKind };

/** Throws at once for a value that the hub would refuse for its size or its contract. */
export function draftWrite(name: string, value: unknown, options: WriteOptions, replies: readonly string[]): Draft {
  if (typeof options?.expect !== 'number')
    throw new SpineError(
      'BAD_REQUEST',
      'A write must have `expect`: the version that was read, or 0 for a new record.',
    );
  const {
    expect,
    purpose,
    kind = 'ARTIFACT',
    contract,
    sources = [],
    confidence,
    ttl,
    supersedes,
    readers,
    writers,
  } = options;
  if (typeof contract === 'object') requireSendable(contract, value);
  const text = jsonOf(name, value);
  requireWithin(kind === 'EPISODIC' || kind === 'CANONICAL' ? 'memoryBytes' : 'recordBytes', Buffer.byteLength(text));
  // The latest are kept, since the earlier ones are mostly their ancestors.
  const room = LIMITS.sources.max - sources.length;
  return {
    id: randomUUID(),
    name,
    expect,
    kind,
    purpose,
    value: text,
    contract: typeof contract === 'object' ? contract.ref : contract,
    sources: [...sources, ...(room > 0 ? replies.slice(-room) : [])],
    confidence,
    ttlMs: ttl === undefined ? undefined : durationMs('ttl', ttl),
    supersedes,
    readers,
    writers,
  };
}

export async function withValueUploaded(connection: Connection, draft: Draft): Promise<object> {
  const { value } = draft;
  if (Buffer.byteLength(value) <= INLINE_BYTES) return draft;
  const parts: string[] = [];
  for (let at = 0; at < value.length; at += PART_LENGTH) {
    const text = value.slice(at, at + PART_LENGTH);
    parts.push((await connection.query<{ uploadPart: string }>(UPLOAD, { text })).uploadPart);
  }
  return { ...draft, value: undefined, parts };
}

function jsonOf(name: string, value: unknown): string {
  try {
    const text = JSON.stringify(value) as string | undefined;
    if (text === undefined) throw new Error(`it is ${typeof value}`);
    return text;
  } catch (cause) {
    throw new SpineError(
      'BAD_REQUEST',
      `The value of ${JSON.stringify(name)} is not JSON: ${causeOf(cause)}.`,
      {},
      { cause },
    );
  }
}
