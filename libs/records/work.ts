// On whose authority an agent touches a record: its own and, under a lease, that of the handled message's grant.
import { isIn, mayRead } from '#contracts';
import { Access, type Agent, type Caller } from '#identity';
import type { Decision, Need, Registry } from '#log';
import { type Delivery, deliveryId, messages, PresentedLease, refOf } from '#messaging';
import { authorityOf, coversAction, denial } from '#policy';
import { quote, SpineError } from '#protocol';
import { requireNotCancelled } from '#runs';
import type { Handling } from './events.js';
import { needsOfInputs } from './freshness.js';
import type { StoredRecord } from './records.js';

/** An agent at one moment, with the delivery that it is handling, if any. */
export class Work {
  readonly agent: Agent;
  /** The id of that delivery. */
  readonly task: string | null;

  constructor(
    readonly access: Access,
    readonly decision: Decision,
    readonly delivery: Delivery | undefined,
  ) {
    this.agent = access.requireAgent();
    this.task = delivery ? deliveryId(delivery) : null;
    if (delivery) requireNotCancelled(decision.view, decision.view.require(messages, delivery), 'CANCELLED');
  }

  /** How an event names who did it. */
  get doer(): { agent: string; handling: Handling | undefined } {
    const { agent, delivery } = this;
    return { agent: agent.name, handling: delivery && { ...refOf(delivery), lease: delivery.lease ?? '' } };
  }

  may(action: 'read' | 'write', record: StoredRecord, contract: string | null = null): boolean {
    const { agent } = this;
    if (action === 'read' && contract !== null && !mayRead(this.access.registry, agent, contract)) return false;
    if (record.kind === 'WORKING') return record.task === this.task;
    return isIn(record.writers, agent) || (action === 'read' && isIn(record.readers, agent));
  }

  /** Why the grant forbids it, if it does. Working memory is the handler's own affair, so callers do not ask for that. */
  faultOfGrant(action: 'read' | 'write', name: string): string | undefined {
    const { decision, delivery } = this;
    const grant = authorityOf(decision, delivery ? decision.view.require(messages, delivery).grant : null);
    if (!grant || 'fault' in grant) return grant?.fault;
    return coversAction(grant, `${action}:${name}`)
      ? undefined
      : `The grant does not include ${quote(`${action}:${name}`)}.`;
  }

  requireGrant(action: 'read' | 'write', { kind }: Pick<StoredRecord, 'kind'>, name: string): void {
    const message = kind === 'WORKING' ? undefined : this.faultOfGrant(action, name);
    if (message) throw denial(this.access.registry, { rule: 'spine.grant', message });
  }
}

/** Who is asking, before the lock. `at` gives their work under it. */
export function planWork(
  caller: Caller,
  registry: Registry,
  leaseId: string | null | undefined,
): { access: Access; needs: Need[]; at(decision: Decision): Work } {
  const access = Access.of(caller, registry);
  const agent = access.requireAgent();
  // Without a lease, neither a scope nor a run's grant would bind it.
  if (leaseId == null && (caller.scopes || !agent.startsRuns)) {
    const who = caller.scopes ? 'A narrowed token' : `${agent.name} may not start runs, and`;
    throw new SpineError('FORBIDDEN', `${who} reaches records only under a \`lease\`.`);
  }
  const lease = leaseId == null ? undefined : new PresentedLease(leaseId, access);
  return {
    access,
    needs: lease?.needs((delivery) => [messages.row(delivery), ...needsOfInputs(delivery)]) ?? [],
    at: (decision) => new Work(access, decision, lease?.require(decision)),
  };
}
