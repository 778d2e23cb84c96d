import { LIMITS, SpineError } from '#protocol';
import { Batcher } from './batcher.js';
import type { Connection } from './connection.js';
import { itemsOf } from './result.js';

const EXTEND = `mutation Extend($leases: [ID!]!) { extend(leases: $leases) }`;
const RELEASE = `mutation Release($leases: [ID!]!) { release(leases: $leases) }`;
const NACK = `mutation Nack($lease: ID!, $reason: String!, $retry: Boolean!) { nack(lease: $lease, reason: $reason, retry: $retry) }`;
const DECLINE = `mutation Decline($lease: ID!, $reason: String!) { decline(lease: $lease, reason: $reason) }`;

/** Even in 4-byte characters this fits the limit on a reason. */
const MAX_REASON_LENGTH = 8000;
const RENEWAL_RETRY_MS = 1000;
/** Keeps a very long lease inside what a timer can count. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** The calls that an agent makes about its leases, short of acking them. */
export class Leases {
  private readonly renewals = new Batcher<string, string>({
    maxItems: LIMITS.leasesPerCall.max,
    send: async (leases) => itemsOf<string>(await this.connection.send(EXTEND, { leases }), 'extend'),
  });

  private readonly releases = new Batcher<string, boolean>({
    maxItems: LIMITS.leasesPerCall.max,
    send: async (leases) => itemsOf<boolean>(await this.connection.send(RELEASE, { leases }), 'release'),
  });

  constructor(private readonly connection: Connection) {}

  /** Resolves with the new expiry, by the hub's clock. */
  async extend(lease: string): Promise<number> {
    return Date.parse(await this.renewals.add(lease));
  }

  async release(lease: string): Promise<void> {
    await this.releases.add(lease);
  }

  async nack(lease: string, reason: string, retry: boolean): Promise<void> {
    await this.connection.query(NACK, { lease, reason: reason.slice(0, MAX_REASON_LENGTH), retry });
  }

  async decline(lease: string, reason: string): Promise<void> {
    await this.connection.query(DECLINE, { lease, reason: reason.slice(0, MAX_REASON_LENGTH) });
  }
}

/** Whether the hub has taken the work away, so that there is nothing left to settle. */
export function meansStop(error: unknown): boolean {
  return error instanceof SpineError && ['LEASE_LOST', 'TASK_CLOSED', 'CANCELLED'].includes(error.code);
}

export interface Grant {
  lease: string;
  leaseMs: number;
  leaseExpiresAt: string;
}

/** Keeps one lease alive until it is let go, and aborts a signal as soon as it can no longer be counted on. */
export class HeldLease {
  readonly id: string;
  /** Whether the hub has said that it is over. An aborted lease may only be in doubt, and still good for an ack. */
  isLost = false;
  isAborted = false;
  /** While its handler only waits, doubt does no harm. So an outage of any length costs a long wait no attempt. */
  isResting = false;
  onAbort: (() => void) | undefined;
  private readonly onRenewal: (() => void)[] = [];
  private readonly controller = new AbortController();
  private readonly ending = new AbortController();
  private readonly renewEveryMs: number;
  /** Turns a time on the hub's clock into one on ours, so that the two need not agree. */
  private readonly clockOffsetMs: number;
  private expiresAtMs: number;
  private renewal: NodeJS.Timeout | undefined;
  private expiry: NodeJS.Timeout | undefined;
  private held = true;

  constructor(
    { lease, leaseMs, leaseExpiresAt }: Grant,
    private readonly leases: Leases,
  ) {
    this.id = lease;
    this.expiresAtMs = performance.now() + leaseMs;
    this.clockOffsetMs = this.expiresAtMs - Date.parse(leaseExpiresAt);
    this.renewEveryMs = Math.min(leaseMs / 3, LONGEST_TIMER_MS);
    this.renewIn(this.renewEveryMs);
  }

  get signal(): AbortSignal {
    return this.controller.signal;
  }

  /** Aborts once the contract's timeout is near, while the lease can still be released, or once it is lost. */
  get runningOut(): AbortSignal {
    return this.ending.signal;
  }

  lose(reason: SpineError): void {
    if (!this.held) return;
    this.isLost = true;
    this.letGo();
    this.abort(reason);
  }

  /** Resolves once the lease is known to be current, which is at once unless it ran out during a rest. */
  async confirmed(): Promise<void> {
    if (performance.now() >= this.expiresAtMs) await new Promise<void>((resolve) => this.onRenewal.push(resolve));
  }

  letGo(): void {
    this.held = false;
    clearTimeout(this.renewal);
    clearTimeout(this.expiry);
  }

  private abort(reason: SpineError): void {
    this.isAborted = true;
    this.ending.abort(reason);
    this.controller.abort(reason);
    this.onAbort?.();
  }

  private renewIn(delayMs: number): void {
    if (this.held) this.renewal = setTimeout(() => void this.renew(), delayMs);
  }

  private async renew(): Promise<void> {
    this.watchExpiry();
    try {
      const before = this.expiresAtMs;
      this.expiresAtMs = (await this.leases.extend(this.id)) + this.clockOffsetMs;
      // A renewal that gains next to nothing has met the timeout.
      if (this.expiresAtMs - before < this.renewEveryMs / 2) this.ending.abort();
      this.watchExpiry();
      this.renewIn(this.renewEveryMs);
      for (const resolve of this.onRenewal.splice(0)) resolve();
    } catch (error) {
      if (error instanceof SpineError && error.code === 'LEASE_LOST') {
        this.lose(error);
      } else {
        // Even past the expiry: after an outage the hub gives a lease more time, and a handler that finishes can ack.
        this.renewIn(Math.min(this.renewEveryMs, RENEWAL_RETRY_MS));
      }
    }
  }

  private watchExpiry(): void {
    clearTimeout(this.expiry);
    if (!this.held) return;
    const lapse = (): void => {
      if (!this.isResting) this.abort(new SpineError('LEASE_LOST', 'The lease ran out before it could be renewed.'));
    };
    this.expiry = setTimeout(lapse, Math.min(this.expiresAtMs - performance.now(), LONGEST_TIMER_MS));
  }
}
