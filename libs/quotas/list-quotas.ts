import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { Access, agents, type Caller } from '#identity';
import { EventLog } from '#log';
import { MICROS } from '#runs';
import { covers, endOf, type Measure, MEASURES, type Quota, unopened, usedUp, windowAt } from './quota.js';
import { quotas, quotaWindows } from './quotas.js';

type Shown = Record<'messages' | 'tokens' | 'cost', number | null>;

export interface QuotaView extends Pick<Quota, 'name' | 'agent' | 'team' | 'owner' | 'perMs'> {
  max: Shown;
  used: Shown;
  usedUp: boolean;
  resetsAt: number | null;
}

export class ListQuotas extends Query<QuotaView[]> {
  constructor(readonly caller: Caller) {
    super();
  }
}

@QueryHandler(ListQuotas)
export class ListQuotasHandler implements IQueryHandler<ListQuotas> {
  constructor(private readonly log: EventLog) {}

  async execute({ caller }: ListQuotas): Promise<QuotaView[]> {
    const { database, clock } = this.log;
    const registry = await this.log.registry(caller.namespace);
    const access = Access.of(caller, registry);
    if (!access.agent) access.require('observe');
    const visible = registry.rows(quotas).filter((quota) => maySee(access, quota));
    const keys = visible.map(({ name }) => ({ quota: name }));
    const rows = await database.rows(quotaWindows.select(caller.namespace, keys));
    const stored = new Map(rows.map((row) => [row.quota, row]));

    const nowMs = clock.estimateMs();
    return visible.map((quota) => {
      const window = windowAt(quota, stored.get(quota.name) ?? unopened(quota.name), nowMs);
      return {
        ...quota,
        max: shown(quota),
        used: shown(window),
        usedUp: usedUp(quota, window, MEASURES, nowMs) !== undefined,
        resetsAt: endOf(quota, window),
      };
    });
  }
}

function maySee(access: Access, quota: Quota): boolean {
  if (access.agent) return covers(quota, access.agent);
  const team = quota.team ?? access.registry.get(agents, { name: quota.agent ?? '' })?.team;
  return access.covers(team) || access.covers(quota.owner ?? undefined);
}

function shown({ messages, tokens, costMicros }: Record<Measure, number | null>): Shown {
  return { messages, tokens, cost: costMicros === null ? null : costMicros / MICROS };
}
