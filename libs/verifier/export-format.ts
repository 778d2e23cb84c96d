// An export is JSON Lines: a heading, one line for each entry, and the checkpoint. Each line has exactly one spelling,
// the one that JSON.stringify gives, so that no byte of the file can change and mean the same.
import { z } from 'zod';

const FORMAT = 'spine-audit/1';

/** A `log` has every entry. A `bundle` has chosen ones, each with its inclusion proof. */
const headingSchema = z.strictObject({ format: z.literal(FORMAT), scope: z.enum(['log', 'bundle']) });

// A lone surrogate would be hashed as U+FFFD, and so be a second spelling of it.
const textSchema = z.string().refine((text) => text.isWellFormed());

const entryLineSchema = z.strictObject({
  position: z.int().positive(),
  fingerprint: z.string(),
  entry: textSchema,
  salt: z.string().optional(),
  body: textSchema.optional(),
  proof: z.array(z.string()).optional(),
});

const checkpointLineSchema = z.strictObject({ checkpoint: z.string() });

const lineSchema = z.union([entryLineSchema, checkpointLineSchema, headingSchema]);

export type Scope = z.infer<typeof headingSchema>['scope'];
export type EntryLine = z.infer<typeof entryLineSchema>;
export type Line = z.infer<typeof lineSchema>;

export function heading(scope: Scope): Line {
  return { format: FORMAT, scope };
}

/** With its newline. */
export function formatLine(line: Line): string {
  if (!('entry' in line)) return `${JSON.stringify(line)}\n`;
  const { position, fingerprint, entry, salt, body, proof } = line;
  return `${JSON.stringify({ position, fingerprint, entry, salt, body, proof })}\n`;
}

const decoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

/** Takes a line without its ending. Undefined where it is none of an export's. */
export function parseLine(bytes: Uint8Array): { line: Line; isCanonical: boolean } | undefined {
  try {
    const text = decoder.decode(bytes);
    const line = lineSchema.parse(JSON.parse(text));
    // zod gives the members in the schema's order.
    return { line, isCanonical: JSON.stringify(line) === text };
  } catch {
    return undefined;
  }
}
