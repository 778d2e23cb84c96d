import type { Database } from '#database';
import { namespacesBoundBy } from '../harness/bound-namespaces.js';
import { interceptStatements } from '../harness/statements.js';

/** How a hub finds its namespaces. */
const POLL = 'select * from "heads" order by "namespace"';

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
