import { z } from 'zod';
import { randomSalt, saltedDigest } from '#protocol';

/** The format of an entry. A change that old readers could misread needs a new number. */
export const ENTRY_FORMAT = 1;

export const positionSchema = z.int().positive();
export const timeSchema = z.iso.datetime({ precision: 3 });

// A batch asks for the same few times over and over: its own, and when its leases end.
let [last, lastButOne] = [
  { ms: NaN, text: '' },
  { ms: NaN, text: '' },
];

export function isoTime(ms: number): string {
  if (ms === lastButOne.ms) return lastButOne.text;
  if (ms !== last.ms) [last, lastButOne] = [{ ms, text: new Date(ms).toISOString() }, last];
  return last.text;
}

/** What the log stores for one event. The UTF-8 bytes of this JSON are the leaf of the Merkle tree. */
export const entrySchema = z.strictObject({
  v: z.literal(ENTRY_FORMAT),
  position: positionSchema,
  type: z.string(),
  at: timeSchema,
  actor: z.string(),
  data: z.unknown(),
});
export type Entry = z.infer<typeof entrySchema>;

export interface Event<Data> {
  readonly position: number;
  readonly atMs: number;
  readonly actor: string;
  readonly data: Data;
}

/** What an event concerns. History is filtered by it, and it decides who may see the event. */
export interface Subject {
  agent?: string | null;
  /** name@version, where the event changes that version itself. */
  contract?: string;
  /** The position of a message. */
  message?: number;
}

export interface EventType<Data = unknown> {
  readonly type: string;
  /** One sentence, for the reference. */
  readonly meaning: string;
  readonly schema: z.ZodType<Data>;
  subject?(data: NoInfer<Data>, position: number): Subject;
}

export function defineEvent<Data>(definition: EventType<Data>): EventType<Data> {
  return definition;
}

/** The erasable text that goes with one event. The event has its salted `digest`, a name that an audit takes to mean a body. */
export interface Erasable {
  salt: Buffer;
  content: Buffer;
}

/** Stores `value` as JSON, whose escapes carry the NUL and lone surrogates that UTF-8 columns cannot. */
export function erasable(value: object): Erasable & { digest: string } {
  const salt = randomSalt();
  const content = Buffer.from(JSON.stringify(value));
  return { salt, content, digest: saltedDigest(salt, content) };
}
