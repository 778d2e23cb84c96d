import { z } from 'zod';
import { causeOf, type Issue, issuesOf, parseStrictJson, SpineError } from '#protocol';
import type { Contract } from './contract.js';
import { parseDroppingNulls } from './needless-nulls.js';
import { parametersOf, type ToolParameters, WRAPPER } from './tool-parameters.js';
import { undeclaredFields } from './undeclared-fields.js';

const MAX_NAME_LENGTH = 64;
/** More would crowd the model's context, and the next call shows what is left. */
const LISTED_FAULTS = 20;

export interface ToolOptions<Strict extends boolean = boolean> {
  /** By default the contract's name, with `_` for each dot and hyphen. */
  name?: string | undefined;
  /** By default that of the contract's schema. */
  description?: string | undefined;
  /** Gives `parameters` for OpenAI's strict mode: every field is required, and an optional one may be null. */
  strict?: Strict | undefined;
}

/** `error` is worded for the model. Hand it back as the tool's result. */
export type ToolCall<Payload> = { ok: true; payload: Payload } | { ok: false; error: string };

/** A contract as a model sees it. It belongs to no framework, and sends nothing. */
export interface Tool<Payload, Strict extends boolean = boolean> {
  readonly name: string;
  readonly description: string;
  /** JSON Schema. A payload that is no plain object is the one argument, `payload`. */
  readonly parameters: ToolParameters & (Strict extends true ? { additionalProperties: false } : unknown);
  /** Takes a call's arguments as JSON text or as a value. A model's mistake never makes it throw. */
  parse(this: void, args: unknown): ToolCall<Payload>;
}

/** Lets a model write a contract's payload, and repair it. */
export function tool<Schema extends z.ZodType, Strict extends boolean = false>(
  contract: Contract<Schema>,
  options: ToolOptions<Strict> = {},
): Tool<z.input<Schema>, Strict> {
  const { name = nameFor(contract), strict = false } = options;
  const { parameters, isWrapped } = translate(contract, strict);
  const base = isWrapped ? [WRAPPER] : [];
  const schema = isWrapped ? z.strictObject({ [WRAPPER]: contract.schema }) : contract.schema;
  const refuse = (issues: readonly Issue[]): ToolCall<never> => ({ ok: false, error: adviceOn(name, issues) });

  return {
    name,
    description: options.description ?? contract.schema.description ?? `Takes a ${contract.ref} message.`,
    parameters: parameters as Tool<never, Strict>['parameters'],
    parse: (args) => {
      const read = readArguments(args);
      if (!read.ok) return refuse([{ path: '', message: read.error }]);
      const parsed = parseDroppingNulls(schema, read.payload);
      const payload: unknown = isWrapped ? Reflect.get(read.payload, WRAPPER) : read.payload;
      const issues = [
        ...issuesOf(parsed.error ?? { issues: [] }),
        ...undeclaredFields(contract.jsonSchema, payload, base),
      ];
      return issues.length > 0 ? refuse(issues) : { ok: true, payload: payload as z.input<Schema> };
    },
  };
}

/** Letters, digits and `_`, with a letter first, suit every model API. */
function nameFor({ name }: Contract): string {
  return name.replace(/^\d/, 'send_$&').replaceAll(/[.-]/g, '_').slice(0, MAX_NAME_LENGTH);
}

function translate({ ref, jsonSchema }: Contract, strict: boolean): ReturnType<typeof parametersOf> {
  try {
    return parametersOf({ ...jsonSchema }, strict);
  } catch (cause) {
    throw new Error(`${ref} cannot be a strict tool: ${causeOf(cause)}. Leave \`strict\` out.`, { cause });
  }
}

/** A value goes through JSON too, so that what is checked is what would travel. */
function readArguments(args: unknown): ToolCall<object> {
  let value: unknown;
  try {
    // For a call with no arguments, some APIs give no text at all.
    const text = (typeof args === 'string' ? args.trim() : JSON.stringify(args)) || '{}';
    value = parseStrictJson(text, 'text', 'MESSAGE_MALFORMED');
  } catch (error) {
    return { ok: false, error: error instanceof SpineError ? error.message : 'must be JSON' };
  }
  const isObject = typeof value === 'object' && value !== null && !Array.isArray(value);
  return isObject ? { ok: true, payload: value as object } : { ok: false, error: 'must be a JSON object' };
}

/** The faults of a call, as a model is told of them. */
export function adviceOn(name: string, issues: readonly Issue[]): string {
  // zod and the search for undeclared fields may both have found one.
  const faults = [...new Map(issues.map(({ path, message }) => [path, message]))];
  const hidden = faults.length - LISTED_FAULTS;
  return [
    `The arguments of ${name} are not valid:`,
    ...faults.slice(0, LISTED_FAULTS).map(([path, message]) => `- ${path || '(arguments)'}: ${message}`),
    ...(hidden > 0 ? [`- and ${hidden} more`] : []),
    `Correct them, and call ${name} again.`,
  ].join('\n');
}
