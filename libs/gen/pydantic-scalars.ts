import { notable } from './limits.js';
import { literal } from './python-syntax.js';
import { rustPattern } from './rust-pattern.js';
import type { Keywords, Scalar } from './schema.js';
import type { ScalarForm } from './shape.js';

const FORMAT_TYPES = new Map([
  ['date-time', 'AwareDatetime'],
  ['date', 'Date'],
  ['uuid', 'UUID'],
]);

/** The annotation for a string or a number. Adds to `unchecked` the keywords that it leaves out. */
export function scalarType({ kind, limits }: ScalarForm, unchecked: string[]): string {
  if (kind === 'string') return stringType(limits, unchecked);
  return kind === 'integer' ? integerType(limits, unchecked) : floatType(limits, unchecked);
}

/** `type`, with those of `constraints` that are set. */
export function constrained(type: string, constraints: Record<string, Scalar | undefined>): string {
  const given = Object.entries(constraints).flatMap(([name, value]) =>
    value === undefined ? [] : `${name}=${literal(value)}`,
  );
  return given.length > 0 ? `Annotated[${type}, Field(${given.join(', ')})]` : type;
}

function stringType(limits: Keywords, unchecked: string[]): string {
  const { format, ...others } = limits;
  const parsed = FORMAT_TYPES.get(format ?? '');
  if (parsed) {
    unchecked.push(...notable(others));
    return parsed;
  }
  const pattern = limits.pattern === undefined ? undefined : rustPattern(limits.pattern);
  if (limits.pattern !== undefined && pattern === undefined) unchecked.push('pattern');
  if (format !== undefined) unchecked.push(`format ${format}`);
  return constrained('str', { ...lengths(limits.minLength, limits.maxLength), pattern });
}

/** A length past the safe integers limits nothing, and may not fit pydantic's counters. */
export function lengths(min: number | undefined, max: number | undefined): Record<string, number | undefined> {
  const fitting = (count: number | undefined): number | undefined => (Number.isSafeInteger(count) ? count : undefined);
  return { min_length: fitting(min), max_length: fitting(max) };
}

function integerType(limits: Keywords, unchecked: string[]): string {
  const { minimum, exclusiveMinimum, maximum, exclusiveMaximum, multipleOf } = limits;
  const isWholeStep = Number.isSafeInteger(multipleOf);
  if (multipleOf !== undefined && !isWholeStep) unchecked.push('multipleOf');
  // pydantic takes only whole bounds for an integer.
  return constrained('_Int', {
    ge: minimum && Math.ceil(minimum),
    gt: exclusiveMinimum && Math.floor(exclusiveMinimum),
    le: maximum && Math.floor(maximum),
    lt: exclusiveMaximum && Math.ceil(exclusiveMaximum),
    multiple_of: isWholeStep ? multipleOf : undefined,
  });
}

function floatType(limits: Keywords, unchecked: string[]): string {
  const { minimum, exclusiveMinimum, maximum, exclusiveMaximum, multipleOf } = limits;
  // The hub divides in decimal, and pydantic in binary.
  if (multipleOf !== undefined) unchecked.push('multipleOf');
  return constrained('StrictFloat', { ge: minimum, gt: exclusiveMinimum, le: maximum, lt: exclusiveMaximum });
}
