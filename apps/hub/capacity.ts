import type { Actor } from '#log';
import { type Limit, limitExceeded, LIMITS } from '#protocol';

/** The part of each limit that all callers together may take, and that one principal may. */
const SHARES = {
  subscriptionsPerAgent: { all: Infinity, each: 1 },
  callsInFlight: { all: 1, each: 0.5 },
  queriesInFlight: { all: 1, each: 0.5 },
  bytesInFlight: { all: 1, each: 0.5 },
  unauthenticatedCalls: { all: 1, each: 1 },
} satisfies Partial<Record<Limit, { all: number; each: number }>>;

export type Resource = keyof typeof SHARES;

/** Gives back what was taken. Call it once. */
export type Release = () => void;

/** What is under way on this hub, and for whom. Nothing waits for room: what does not fit is refused at once. */
export class Capacity {
  private readonly totals = new Map<Resource, number>();
  private readonly holdings = new Map<string, number>();

  constructor(private readonly onShed: (limit: Limit) => void) {}

  used(resource: Resource): number {
    return this.totals.get(resource) ?? 0;
  }

  /** Strangers, who have no `holder`, count as one. */
  take(resource: Resource, holder: Actor | undefined, amount = 1): Release {
    const key = `${resource} ${holder?.namespace}/${holder?.name}`;
    const { max } = LIMITS[resource];
    const { all, each } = SHARES[resource];
    if (this.used(resource) + amount > all * max || (this.holdings.get(key) ?? 0) + amount > each * max) {
      this.onShed(resource);
      throw limitExceeded(resource);
    }
    this.add(resource, key, amount);
    return () => this.add(resource, key, -amount);
  }

  private add(resource: Resource, key: string, amount: number): void {
    this.totals.set(resource, this.used(resource) + amount);
    const held = (this.holdings.get(key) ?? 0) + amount;
    if (held > 0) this.holdings.set(key, held);
    else this.holdings.delete(key);
  }
}
