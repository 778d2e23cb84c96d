// Pointers to context that travel in a message's body.
import { hash } from 'node:crypto';
import { MAX_DURATION_MS, parseDuration, type Reference as OnTheWire, SpineError } from '#protocol';

/**
 * Without a `version`, the record's current one, which must stay current until the reader's outputs commit. `maxAge`,
 * such as `10m`, counts from when a version was written or, for a URI, from when the message was admitted.
 */
export type Reference =
  | { record: string; version?: number | undefined; maxAge?: string | undefined }
  | { uri: string; digest: string; maxAge?: string | undefined };

/** The digest that a reference to this content states. Text is hashed as UTF-8. */
export function digestOf(content: string | Uint8Array): string {
  return `sha256:${hash('sha256', content)}`;
}

export function referencesOnTheWire(references: Readonly<Record<string, Reference>>): Record<string, OnTheWire> {
  return Object.fromEntries(
    Object.entries(references).map(([label, { maxAge, ...target }]) => [
      label,
      { ...target, maxAgeMs: maxAge === undefined ? undefined : durationMs('maxAge', maxAge) },
    ]),
  );
}

export function referencesAsGiven(
  references: Readonly<Record<string, OnTheWire>> | undefined,
): Record<string, Reference> {
  if (!references) return {};
  return Object.fromEntries(
    Object.entries(references).map(([label, { maxAgeMs, ...target }]) => [
      label,
      maxAgeMs === undefined ? target : { ...target, maxAge: `${maxAgeMs}ms` },
    ]),
  );
}

export function durationMs(option: string, text: string): number {
  const ms = typeof text === 'string' ? parseDuration(text) : undefined;
  if (ms !== undefined && ms >= 1 && ms <= MAX_DURATION_MS) return ms;
  throw new SpineError(
    'BAD_REQUEST',
    `\`${option}\` must be a duration from 1ms to 365d, such as 5m, not ${JSON.stringify(text)}.`,
  );
}
