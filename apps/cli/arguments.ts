// Parsers for commander. It reports what they throw as a wrong call, with the option's name and the value.
import { existsSync } from 'node:fs';
import { Argument, InvalidArgumentError } from 'commander';
import type { z } from 'zod';
import { contractRefSchema, MAX_DURATION_MS, nameSchema, parseDuration, sourceIdSchema, UUID_PATTERN } from '#protocol';

export function wholeNumber(min: number, max: number = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    const value = /^\d+$/.test(text.trim()) ? Number(text) : NaN;
    if (value >= min && value <= max) return value;
    const range = max === Number.MAX_SAFE_INTEGER ? `${min} or more` : `from ${min} to ${max}`;
    throw new InvalidArgumentError(`It must be a whole number, ${range}.`);
  };
}

export function fraction(text: string): number {
  if (/^(\d+\.?\d*|\.\d+)$/.test(text.trim()) && Number(text) <= 1) return Number(text);
  throw new InvalidArgumentError('It must be a number from 0 to 1.');
}

/** The text is kept, since the SDK takes durations as they are written. */
export function durationText(text: string): string {
  const ms = parseDuration(text);
  if (ms !== undefined && ms >= 1 && ms <= MAX_DURATION_MS) return text;
  throw new InvalidArgumentError('It must be a duration with a unit, from 1ms to 365d.');
}

/** An empty value is nearly always a shell variable that was never set. */
export function nonEmpty(text: string): string {
  if (text.trim() !== '') return text;
  throw new InvalidArgumentError('It must not be empty.');
}

export function existingPath(path: string): string {
  if (existsSync(path)) return path;
  throw new InvalidArgumentError('There is no such file or folder.');
}

export function matching(schema: z.ZodType<string>): (text: string) => string {
  return (text) => {
    const { data, error } = schema.safeParse(text.trim());
    if (data !== undefined) return data;
    throw new InvalidArgumentError(`It ${error?.issues[0]?.message}.`);
  };
}

export function uuid(text: string): string {
  if (UUID_PATTERN.test(text.trim())) return text.trim();
  throw new InvalidArgumentError('It must be a UUID.');
}

/** A name, with or without `@version`. */
export function nameOrVersion(text: string): string {
  return matching(text.includes('@') ? contractRefSchema : nameSchema)(text);
}

export function oneOf<Choice extends string>(choices: readonly Choice[]): (text: string) => Choice {
  return (text) => {
    const chosen = choices.find((choice) => choice === text.trim());
    if (chosen) return chosen;
    throw new InvalidArgumentError(`It must be one of ${choices.join(', ')}.`);
  };
}

/** A value of a GraphQL enum, typed in any case. */
export function enumValue<Value extends string>(values: readonly Value[]): (text: string) => Value {
  const choose = oneOf(values.map((value) => value.toLowerCase()));
  return (text) => choose(text.toLowerCase()).toUpperCase() as Value;
}

/** Anything that has a place in lineage. */
export function sourceArgument(): Argument {
  return new Argument('<id>', 'the id of a message, a version of a record or an outside read').argParser(
    matching(sourceIdSchema),
  );
}

/** For a variadic argument. */
export function each<T>(parse: (text: string) => T): (text: string, earlier?: T[]) => T[] {
  return (text, earlier = []) => [...earlier, parse(text)];
}

/** For an option that may be repeated, or given several values with commas between them. */
export function listOf<T>(parse: (text: string) => T): (text: string, earlier?: T[]) => T[] {
  return (text, earlier = []) => [...earlier, ...text.split(',').map((item) => parse(item.trim()))];
}
