import { Injectable } from '@nestjs/common';
import { sql } from 'kysely';
import { type Actor, EventLog } from '#log';
import { LIMITS } from '#protocol';

/** How many leases an agent held when the log was at a position. */
export class LeaseCount {
  constructor(
    private readonly leases: number,
    private readonly position: number,
  ) {}

  /** How many more it can surely have. Each lease takes an event, so it has gained no more than the log has grown. */
  roomAt(position: number): number {
    return Math.max(0, LIMITS.leasesPerAgent.max - this.leases - (position - this.position));
  }
}

const AT_THE_START = new LeaseCount(0, 0);

/** Keeps each agent within its limit on all hubs together, at the cost of one count in tens of thousands of events. */
@Injectable()
export class LeaseCounts {
  private readonly counts = new Map<string, LeaseCount>();

  constructor(private readonly log: EventLog) {}

  of({ namespace, name }: Actor): LeaseCount {
    return this.counts.get(`${namespace}/${name}`) ?? AT_THE_START;
  }

  async recount({ namespace, name }: Actor): Promise<void> {
    const rows = await this.log.database.rows(sql<{ position: number; leases: number }>`
      SELECT position,
        (SELECT count(*) FROM deliveries WHERE namespace = ${namespace} AND state = 'LEASED' AND reader = ${name}) AS leases
      FROM heads WHERE namespace = ${namespace}`);
    for (const { leases, position } of rows) this.counts.set(`${namespace}/${name}`, new LeaseCount(leases, position));
  }
}
