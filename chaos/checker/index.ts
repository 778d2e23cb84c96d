// Judges a run from the clients' histories and the log's entries. It shares no code with the hub.
import type { Fact } from '../history.js';
import { type Counts, countsOf, coverage } from './counts.js';
import { acks, claims, deliveries } from './delivery-rules.js';
import { type Rule, type Terms, testimonyOf } from './evidence.js';
import { type Entries, Ledger } from './ledger.js';
import { duplicates, origins, outputs, positions, receipts } from './message-rules.js';
import { withDuplicate, withLoss } from './plants.js';
import { approvals, budgets, cancellations, tasks } from './run-rules.js';

export type { Counts } from './counts.js';
export type { Terms } from './evidence.js';
export { readExport } from './read-export.js';

const RULES = {
  positions,
  receipts,
  origins,
  duplicates,
  outputs,
  deliveries,
  claims,
  acks,
  tasks,
  approvals,
  cancellations,
  budgets,
  coverage,
} satisfies Record<string, Rule>;

/** The breaches of each rule. A rule that held has none. */
export type Findings = Record<string, string[]>;

/** `readLog` is called anew for each pass over the log. */
export async function check(
  terms: Terms,
  facts: Iterable<Fact>,
  readLog: () => Entries,
): Promise<{ counts: Counts; findings: Findings }> {
  const said = testimonyOf(facts);
  const evidence = { terms, said, log: await Ledger.of(readLog()) };
  const findings: Findings = Object.fromEntries(
    Object.entries(RULES).map(([name, rule]) => [name, [...rule(evidence)]]),
  );

  // A checker that finds nothing must show that it could have, in this very log.
  const plant = async (planted: Entries, name: keyof typeof RULES): Promise<string[]> => {
    const breaches = [...RULES[name]({ terms, said, log: await Ledger.of(planted) })];
    return breaches.some((breach) => !findings[name]?.includes(breach)) ? [] : [`The rule ${name} did not catch it.`];
  };
  findings['planted loss'] = await plant(withLoss(readLog(), said), 'receipts');
  findings['planted duplicate'] = await plant(withDuplicate(readLog()), 'duplicates');
  return { counts: countsOf(evidence), findings };
}
