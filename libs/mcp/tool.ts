import type { CallToolResult, Tool as Description } from '@modelcontextprotocol/server';
import { z } from 'zod';
import type { Delegate } from '#gateway';
import type { Keywords } from '#gen';
import { type Issue, issuesOf, refusalWithIssues, SpineError } from '#protocol';
import { adviceOn } from '#sdk';

export interface Tool {
  readonly name: string;
  describe(): Description;
  call(args: unknown, delegate: Delegate): Promise<object>;
}

/** The schemas of the arguments that hold payloads, with the definitions that they refer to. */
export interface PayloadSchemas {
  properties: Record<string, Keywords>;
  $defs: NonNullable<Keywords['$defs']>;
}

interface Definition<Shape extends z.ZodRawShape> {
  name: string;
  description: string;
  annotations?: Description['annotations'];
  args: Shape;
  /** Only a listing needs these. A call leaves its payloads to admission. */
  payloads?: () => PayloadSchemas;
  run(this: void, args: z.output<z.ZodObject<Shape>>, delegate: Delegate): Promise<object>;
}

export const payloadSchema = z.custom<unknown>((value) => value !== undefined, 'is required');

/** A hub ends a longer wait there anyway, and clients give up on a call after a minute. */
export function waitSchema(usualMs: number, forWhat: string): z.ZodDefault<z.ZodInt> {
  return z.int().min(0).max(55_000).default(usualMs).describe(`How many milliseconds to wait for ${forWhat}.`);
}

export function defineTool<Shape extends z.ZodRawShape>(definition: Definition<Shape>): Tool {
  const { name, description, annotations, payloads, run } = definition;
  const schema = z.strictObject(definition.args);
  return {
    name,
    describe: () => {
      const { properties, required } = z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });
      const { properties: typed, $defs = {} } = payloads?.() ?? {};
      const inputSchema = {
        type: 'object',
        properties: { ...properties, ...typed },
        required,
        additionalProperties: false,
        ...(Object.keys($defs).length > 0 && { $defs }),
      };
      return { name, description, annotations, inputSchema: inputSchema as Description['inputSchema'] };
    },
    call: async (args, delegate) => {
      const parsed = schema.safeParse(args);
      if (parsed.success) return run(parsed.data, delegate);
      throw refusalWithIssues('BAD_REQUEST', 'The arguments are wrong', issuesOf(parsed.error));
    },
  };
}

/** For `.catch`: makes the paths of a contract's violation start at the arguments, where `placeOf` has the payload. */
export function pointingAt(placeOf: (output: number) => string): (error: unknown) => never {
  return (error) => {
    if (!(error instanceof SpineError) || error.code !== 'CONTRACT_VIOLATION') throw error;
    const { issues = [], output = 0 } = error.details as { issues?: Issue[]; output?: number };
    const moved = issues.map(({ path, message }) => ({ path: placeOf(output) + path, message }));
    throw new SpineError(error.code, error.message, { ...error.details, issues: moved });
  };
}

/** The text is JSON too, so that nobody's words can pass for the hub's. */
export function succeeded(result: object): CallToolResult {
  return { content: [{ type: 'text', text: JSON.stringify(result) }], structuredContent: { ...result } };
}

export function refused(tool: string, { code, message, retryable, details }: SpineError): CallToolResult {
  const error = { code, message, retryable, details };
  const issues = (details.issues ?? []) as Issue[];
  const isRepairable = issues.length > 0 && (code === 'CONTRACT_VIOLATION' || code === 'BAD_REQUEST');
  const text = isRepairable ? adviceOn(tool, issues) : JSON.stringify({ error });
  return { isError: true, content: [{ type: 'text', text }], structuredContent: { error } };
}
