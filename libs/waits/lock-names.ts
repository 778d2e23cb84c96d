import { requireWithin, SpineError } from '#protocol';

/** The distinct names of one call. */
export function requireLockNames(names: readonly string[]): string[] {
  if (names.length === 0) throw new SpineError('BAD_REQUEST', '`names` must have at least one name of a lock.');
  if (names.includes('')) throw new SpineError('BAD_REQUEST', 'The name of a lock must not be empty.');
  requireWithin('locksPerCall', names.length);
  for (const name of names) requireWithin('lockNameBytes', Buffer.byteLength(name));
  return [...new Set(names)];
}
