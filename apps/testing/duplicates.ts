import { deliveries, type Delivery, type SettleHook, Settlement } from '#messaging';
import { SpineError } from '#protocol';

interface Duplicate {
  contract: string;
  /** The position of the message that it fell on. */
  message?: number;
  /** For each reader of that message, the lease whose ack is lost. */
  leases: Map<string, string>;
}

/** Loses acks, which is how a handler comes to see a message twice. The message is handed back, so no attempt is used. */
export class Duplicates {
  private readonly armed: Duplicate[] = [];

  readonly hook: SettleHook = {
    withAck: ({ lease = '' }: { lease?: string }, { access, hooks }) =>
      Promise.resolve({
        needs: () => [],
        decide: (delivery, decision) => {
          if (!this.strikes(delivery, lease)) return;
          decision.afterwards(() =>
            new Settlement(decision, access.registry, hooks).release(decision.view.require(deliveries, delivery)),
          );
          throw new SpineError('LEASE_LOST', 'The test dropped this ack, so the message will be delivered again.');
        },
      }),
  };

  arm(contract: string): void {
    this.armed.push({ contract, leases: new Map() });
  }

  /** The answer for a lease never changes, since the hub may decide one ack several times. */
  private strikes({ contract, message, reader }: Delivery, lease: string): boolean {
    const duplicate =
      this.armed.find((one) => one.message === message) ??
      this.armed.find((one) => one.message === undefined && one.contract === contract);
    if (!duplicate) return false;
    duplicate.message = message;
    if (!duplicate.leases.has(reader)) duplicate.leases.set(reader, lease);
    return duplicate.leases.get(reader) === lease;
  }
}
