// Checkpoints, as c2sp.org/tlog-checkpoint specifies them. A log may never sign two that are inconsistent, and after
// a restore it would. So each epoch is a log of its own to that format, with its number in the origin line.
import type { SigningKey } from '#protocol';
import { decodeBase64 } from './base64.js';
import { HASH_BYTES, type TreeHead } from './merkle.js';
import { type Note, parseNote, signNote } from './note.js';

export const FIRST_EPOCH = 1;

export interface Checkpoint extends TreeHead {
  /** The namespace's origin, which is the same in every epoch. */
  readonly origin: string;
  readonly epoch: number;
}

export type SignedCheckpoint = Checkpoint & Note;

export function formatCheckpoint({ origin, epoch, size, root }: Checkpoint): string {
  const originLine = epoch === FIRST_EPOCH ? origin : `${origin}/epoch/${epoch}`;
  return `${originLine}\n${size}\n${root.toString('base64')}\n`;
}

export function signCheckpoint(checkpoint: Checkpoint, key: SigningKey): string {
  return signNote(formatCheckpoint(checkpoint), checkpoint.origin, key);
}

/** What it throws completes the sentence "This is no checkpoint:". It checks no signature. */
export function parseCheckpoint(text: string): SignedCheckpoint {
  const note = parseNote(text);
  const lines = note.text.slice(0, -1).split('\n');
  const [originLine = '', sizeLine = '', rootLine = ''] = lines;
  if (lines.length < 3 || lines.includes('')) throw new Error('it lacks its origin, its size or its root');
  const size = /^(0|[1-9]\d*)$/.test(sizeLine) ? Number(sizeLine) : NaN;
  if (!Number.isSafeInteger(size)) throw new Error('its second line is no size');
  const root = decodeBase64(rootLine);
  if (root?.length !== HASH_BYTES) throw new Error('its third line is no SHA-256 hash in base64');
  const [, origin = originLine, epoch = FIRST_EPOCH] = /^(.+)\/epoch\/([1-9]\d{0,8})$/.exec(originLine) ?? [];
  return { ...note, origin, epoch: Number(epoch), size, root };
}
