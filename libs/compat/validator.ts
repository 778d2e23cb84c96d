import { Exhausted } from './budget.js';
import { close } from './closing.js';
import { Evaluation } from './evaluation.js';
import { Explanation } from './explanation.js';
import { parseSchema } from './parse-schema.js';
import type { SchemaIssue } from './schema-error.js';
import type { SchemaNode } from './schema-node.js';

export interface Validator {
  /** Empty when the value is valid. The issues point into the value, and are bounded in number and length. */
  validate(value: unknown): SchemaIssue[];
  /** What the schema says that is not enforced, such as an unknown format. */
  readonly warnings: string[];
}

/** Throws a SchemaError. With `closed`, a field that the schema does not declare is refused. */
export function compileSchema(schema: unknown, options: { closed?: boolean } = {}): Validator {
  const { root, warnings } = parseSchema(schema);
  const node = options.closed ? close(root) : root;
  return { validate: (value) => validate(node, value), warnings };
}

export function validate(node: SchemaNode, value: unknown): SchemaIssue[] {
  const evaluation = new Evaluation();
  let explanation: Explanation | undefined;
  try {
    if (evaluation.accepts(node, value)) return [];
    explanation = new Explanation(evaluation);
    explanation.explain(node, value, '');
  } catch (error) {
    if (!(error instanceof Exhausted)) throw error;
    if (!explanation) return [{ path: '', message: 'is nested too deeply, or is too costly to check' }];
  }
  return explanation.issues.length > 0 ? explanation.issues : [{ path: '', message: 'does not match the schema' }];
}
