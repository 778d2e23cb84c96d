import type { View } from '#log';
import { NOBODY } from '#messaging';
import { quote, SpineError } from '#protocol';
import { claimsOf, namesAt } from './lock-claims.js';
import { StoredWaits } from './stored-waits.js';
import type { Edge } from './wait-graph.js';

/** Each waits for the next, and the last for the first. */
interface Step {
  /** Null for a task that any of its readers may claim. */
  agent: string | null;
  message: string;
  waitsFor: Edge['kind'];
  lock?: string | null;
}

/** A message stays readable. `details.cycle` is always whole. */
const MAX_STEPS_TOLD = 12;

/** The refusal of the wait that `cycle` starts with. It names only the locks that this waiter holds or asks for. */
export function deadlock(view: View, waiter: string, cycle: readonly Edge[]): SpineError {
  const waits = new StoredWaits(view);
  const refused = waits.delivery(waiter);
  const own = claimsOf(view, refused);
  const nameOf = (lock: string): string | null => {
    const claim = own.find((candidate) => candidate.lock === lock);
    return (claim && namesAt(view, claim.request)[claim.item]) ?? null;
  };
  const steps = cycle.map(({ from, kind, lock }): Step => {
    const { reader, id } = waits.delivery(from);
    const agent = reader === NOBODY ? null : reader;
    return { agent, message: id, waitsFor: kind, ...(lock !== undefined && { lock: nameOf(lock) }) };
  });

  const told = steps.slice(0, MAX_STEPS_TOLD).map((step) => `${who(step)}, which ${what(step)}`);
  if (steps.length > told.length) told.push(`a chain of ${steps.length - told.length} more that ends at`);
  const chain = `${told.join(' ')} ${who({ agent: refused.reader, message: refused.id })}`;
  return new SpineError('DEADLOCK', `This wait would never end. The cycle starts at ${chain}.`, { cycle: steps });
}

function who({ agent, message }: Pick<Step, 'agent' | 'message'>): string {
  return agent === null ? message : `${agent} (${message})`;
}

function what({ waitsFor, lock }: Step): string {
  if (waitsFor === 'task') return 'waits for the task of';
  if (waitsFor === 'order') return 'is in line behind';
  return `waits for ${lock == null ? 'a lock' : `the lock ${quote(lock)}`} held by`;
}
