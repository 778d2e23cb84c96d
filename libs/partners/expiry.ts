import { Injectable } from '@nestjs/common';
import { type Agent, agentRetired, agents } from '#identity';
import { EventLog, type Head } from '#log';
import { HUB_PRINCIPAL } from '#protocol';

function endOf({ partner, retired }: Agent): number {
  return partner && !retired ? Date.parse(partner.expiresAt) : Infinity;
}

/** Retires partners whose access has ended, so that nothing queues for them. Their tokens end by themselves. */
@Injectable()
export class PartnerExpiry {
  private readonly next = new Map<string, { registryPosition: number; endsAtMs: number }>();

  constructor(private readonly log: EventLog) {}

  async sweep({ namespace, registryPosition }: Head): Promise<void> {
    let next = this.next.get(namespace);
    if (next?.registryPosition !== registryPosition) {
      const registry = await this.log.registry(namespace);
      const endsAtMs = registry.rows(agents).reduce((first, agent) => Math.min(first, endOf(agent)), Infinity);
      this.next.set(namespace, (next = { registryPosition, endsAtMs }));
    }
    if (this.log.clock.estimateMs() < next.endsAtMs) return;

    await this.log.submit(
      { namespace, name: HUB_PRINCIPAL },
      {
        plan: (registry) => ({
          decide: (decision) => {
            const ended = registry.rows(agents).filter((agent) => endOf(agent) <= decision.nowMs);
            for (const { name } of ended) decision.append(agentRetired, { name });
          },
        }),
      },
    );
  }
}
