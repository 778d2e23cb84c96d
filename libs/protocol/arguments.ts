// Checks of a query's arguments. They name the argument, and keep text that PostgreSQL cannot hold away from it.
import { SpineError } from './errors.js';
import { quote } from './issues.js';
import { type Limit, requireWithin } from './limits.js';
import { contractRefSchema, NAME_PATTERN, UUID_PATTERN } from './names.js';

/** For an argument that says how many of something the caller wants. */
export function requireCount(argument: string, value: number, limit: Limit): void {
  if (value < 1) throw new SpineError('BAD_REQUEST', `\`${argument}\` must be at least 1, not ${value}.`);
  requireWithin(limit, value);
}

export function requireName(argument: string, value: string): string {
  if (NAME_PATTERN.test(value)) return value;
  throw new SpineError('BAD_REQUEST', `\`${argument}\` must be a name, and ${quote(value)} cannot be one.`);
}

/** For an id that the caller chooses to make a call safe to repeat. It is logged for ever, so it cannot be free text. */
export function requireUuid(argument: string, value: string): string {
  if (UUID_PATTERN.test(value)) return value;
  throw new SpineError('BAD_REQUEST', `\`${argument}\` must be a UUID, not ${quote(value)}.`);
}

/** For a contract's name, with or without a version. */
export function requireSelector(argument: string, value: string): string {
  if (NAME_PATTERN.test(value) || contractRefSchema.safeParse(value).success) return value;
  throw new SpineError('BAD_REQUEST', `\`${argument}\` must be a name or name@version, not ${quote(value)}.`);
}

/** For what a person does by hand. `why` ends the sentence "`reason` must say why". */
export function requireReason(reason: string, why: string): void {
  requireWithin('reasonBytes', Buffer.byteLength(reason));
  if (!reason.trim()) throw new SpineError('BAD_REQUEST', `\`reason\` must say why ${why}.`);
}

export function requirePeriod(fromMs: number, toMs: number): void {
  if (fromMs > toMs) throw new SpineError('BAD_REQUEST', '`from` is later than `to`.');
}
