import { outcomeOf, SpineError } from './errors.js';
import { parseStrictJson } from './strict-json.js';

const FENCED = /^```(?:json)?[ \t]*\r?\n([^]*)\n```$/i;

interface Shape {
  type?: unknown;
  properties?: Record<string, Shape | undefined>;
}

/**
 * The payload that an agent which speaks only text means by `text`, under a contract with this schema. It has yet to be
 * validated, and is undefined where the contract has no place for plain text.
 */
export function payloadInText(text: string, schema: unknown): unknown {
  const { type, properties = {} } = schema as Shape;
  if (type === 'string') return text;
  const json = outcomeOf(() => parseStrictJson(FENCED.exec(text.trim())?.[1] ?? text, 'text', 'BAD_REQUEST'));
  const value = json instanceof SpineError ? undefined : json;
  if (type !== 'object') return value === undefined ? text : value;
  // An object that misses the contract is a fault to report, and not words to pass on.
  if (typeof value === 'object' && value !== null && !Array.isArray(value)) return value;
  const [field, ...others] = Object.entries(properties);
  return field?.[1]?.type === 'string' && others.length === 0 ? { [field[0]]: text } : undefined;
}
