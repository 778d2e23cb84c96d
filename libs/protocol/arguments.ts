// Checks of a query's arguments. They name the argument, and keep text that PostgreSQL cannot hold away from it.
import { SpineError } from './errors.js';
import { quote } from './issues.js';
import { type Limit, requireWithin } from './limits.js';
import { contractRefSchema, NAME_PATTERN } from './names.js';

/** For an argument that says how many of something the caller wants. */
export function requireCount(argument: string, value: number, limit: Limit): void {
  if (value < 1) throw new SpineError('BAD_REQUEST', `\`${argument}\` must be at least 1, not ${value}.`);
  requireWithin(limit, value);
}

export function requireName(argument: string, value: string): string {
  if (NAME_PATTERN.test(value)) return value;
  throw new SpineError('BAD_REQUEST', `\`${argument}\` must be a name, and ${quote(value)} cannot be one.`);
}

/** For a contract's name, with or without a version. */
export function requireSelector(argument: string, value: string): string {
  if (NAME_PATTERN.test(value) || contractRefSchema.safeParse(value).success) return value;
  throw new SpineError('BAD_REQUEST', `\`${argument}\` must be a name or name@version, not ${quote(value)}.`);
}

export function requirePeriod(fromMs: number, toMs: number): void {
  if (fromMs > toMs) throw new SpineError('BAD_REQUEST', '`from` is later than `to`.');
}
