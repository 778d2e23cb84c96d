import { model } from '#hub';

const TABLES = ['events', 'bodies', 'heads', 'used_assertions', 'webhook_cursors', ...model.tables.map((t) => t.name)];
const READ = new RegExp(`(?:\\bFROM|\\bJOIN|\\bUPDATE|\\bUSING)\\s+"?(?:${TABLES.join('|')})\\b(?!\\.)`, 'gi');
const BOUND = /\bnamespace"? = \$(\d+)/g;
const INSERT = /^\s*INSERT INTO\s+\S+\s+\("?namespace"?,[^)]*\)\s+(?:SELECT |VALUES \()\$(\d+)/i;

/** The namespaces that a statement binds, or undefined where it has fewer such conditions than tables. */
export function namespacesBoundBy(text: string, parameters: readonly unknown[]): unknown[] | undefined {
  const conditions = [...text.matchAll(BOUND)];
  const inserted = INSERT.exec(text);
  if (conditions.length < (text.match(READ)?.length ?? 0) || (/^\s*INSERT/i.test(text) && !inserted)) return undefined;
  return [...conditions, ...(inserted ? [inserted] : [])].map(([, number]) => parameters[Number(number) - 1]);
}
