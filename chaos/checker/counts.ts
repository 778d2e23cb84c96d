import type { Evidence } from './evidence.js';
import type { Event } from './ledger.js';

/** A run without one of these would pass some rule by giving it nothing to judge. */
const REQUIRED = [
  'receipts',
  'acks',
  'outputs',
  'tasks COMPLETED',
  'tasks CANCELLED',
  'tasks TIMED_OUT',
  'approvals APPROVED',
  'approvals DENIED',
  'runs stopped by their budget',
  'dead letters ATTEMPTS_EXHAUSTED',
];

/** What happened, and how often. */
export type Counts = Record<string, number>;

export function countsOf({ said, log }: Evidence): Counts {
  const found: Counts = {};
  const add = (what: string, count: number): void => void (found[what] = (found[what] ?? 0) + count);
  for (const { events } of log.messages) {
    for (const event of events) {
      const what = countedAs(event);
      if (what) add(what, 1);
      if (event.outputs) add('outputs', event.outputs.length);
    }
  }
  return {
    events: log.positions.length,
    messages: log.messages.length,
    receipts: said.receipt.length,
    'handler runs': said.started.length,
    ...Object.fromEntries(Object.entries(found).sort(([one], [other]) => one.localeCompare(other))),
  };
}

export function* coverage(evidence: Evidence): Iterable<string> {
  const counts = countsOf(evidence);
  for (const what of REQUIRED) if (!counts[what]) yield `The run had no ${what}.`;
}

function countedAs({ type, state, reason, cause }: Event): string | undefined {
  switch (type) {
    case 'delivery.acked':
      return 'acks';
    case 'delivery.failed':
      return `attempts ended by ${cause}`;
    case 'delivery.dead-lettered':
      return `dead letters ${reason}`;
    case 'delivery.cancelled':
      return 'deliveries cancelled';
    case 'task.ended':
      return `tasks ${state}`;
    case 'approval.closed':
      return `approvals ${state}`;
    case 'run.exhausted':
      return 'runs stopped by their budget';
    default:
      return undefined;
  }
}
