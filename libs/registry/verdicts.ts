import { LRUCache } from 'lru-cache';
import { checkReader, checkWriter, type Compatibility, type JsonSchema } from '#compat';
import { sha256 } from '#protocol';

// A verdict depends on nothing but its schemas, and the same pairs come up at every apply and every start of an agent.
const verdicts = new LRUCache<string, Compatibility>({ max: 10_000 });
const hashes = new WeakMap<object, string>();

/** Whether a reader with this schema and these fields can read all that the hub admits under `written`. */
export function readerVerdict(
  written: JsonSchema,
  read: JsonSchema,
  fields: readonly string[] | undefined,
): Compatibility {
  return remembered(['read', hashOf(written), hashOf(read), fields], () => checkReader(written, read, fields));
}

/** Whether the hub admits under `registered` all that code with the schema `written` may send. */
export function writerVerdict(written: JsonSchema, registered: JsonSchema): Compatibility {
  return remembered(['write', hashOf(written), hashOf(registered)], () => checkWriter(written, registered));
}

/** Why a verdict is not `compatible`, as the end of a sentence. */
export function evidence(verdict: Exclude<Compatibility, { verdict: 'compatible' }>): string {
  if (verdict.verdict === 'unknown') return `it cannot be proved safe. ${verdict.reason}`;
  const witness = JSON.stringify(verdict.witness);
  const fault = verdict.message.slice(verdict.message.indexOf(': ') + 2, -1);
  return `${fault}, as in ${witness.length > 200 ? `${witness.slice(0, 200)}…` : witness}.`;
}

function remembered(key: unknown[], decide: () => Compatibility): Compatibility {
  const text = JSON.stringify(key);
  const verdict = verdicts.get(text) ?? decide();
  verdicts.set(text, verdict);
  return verdict;
}

function hashOf(schema: JsonSchema): string {
  if (typeof schema === 'boolean') return String(schema);
  const hash = hashes.get(schema) ?? sha256(JSON.stringify(schema));
  hashes.set(schema, hash);
  return hash;
}
