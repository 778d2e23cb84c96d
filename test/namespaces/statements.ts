import type { Database } from '#database';
import { model } from '#hub';
import { interceptStatements } from '../harness/statements.js';

const TABLES = ['events', 'bodies', 'heads', 'used_assertions', 'webhook_cursors', ...model.tables.map((t) => t.name)];
const READ = new RegExp(`(?:\\bFROM|\\bJOIN|\\bUPDATE|\\bUSING)\\s+"?(?:${TABLES.join('|')})\\b(?!\\.)`, 'gi');
const BOUND = /\bnamespace"? = \$(\d+)/g;
const INSERT = /^\s*INSERT INTO\s+\S+\s+\("?namespace"?,[^)]*\)\s+(?:SELECT |VALUES \()\$(\d+)/i;
/** How a hub finds its namespaces. */
const POLL = 'select * from "heads" order by "namespace"';

/** The namespaces that a statement binds, or undefined where it has fewer such conditions than tables. */
export function namespacesBoundBy(text: string, parameters: readonly unknown[]): unknown[] | undefined {
  const conditions = [...text.matchAll(BOUND)];
  const inserted = INSERT.exec(text);
  if (conditions.length < (text.match(READ)?.length ?? 0) || (/^\s*INSERT/i.test(text) && !inserted)) return undefined;
  return [...conditions, ...(inserted ? [inserted] : [])].map(([, number]) => parameters[Number(number) - 1]);
}

/** From now on, collects each statement that leaves a table open to all namespaces, or joins another's transaction. */
export function watchStatements(database: Database): { seen: Set<string>; strays: Set<string> } {
  const [seen, strays] = [new Set<string>(), new Set<string>()];
  // `execute` is the same for as long as a connection is held, which is one statement or one transaction.
  const namespacesOf = new WeakMap<object, Set<unknown>>();
  interceptStatements(database, (execute, text, parameters) => {
    const bound = namespacesBoundBy(text, parameters);
    const all = new Set([...(namespacesOf.get(execute) ?? []), ...(bound ?? [])]);
    namespacesOf.set(execute, all);
    seen.add(text);
    if ((!bound && text !== POLL) || all.size > 1) strays.add(text);
    return execute(text, parameters);
  });
  return { seen, strays };
}
