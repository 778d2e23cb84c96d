import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { sql } from 'kysely';
import { acceptances, contracts } from '#contracts';
import { Access, agents, type Caller, keys } from '#identity';
import { EventLog, events, type Registry, Replay } from '#log';
import { rules } from '#policy';
import { SpineError } from '#protocol';
import { pauses } from '#runs';

/** The log just after one of its events. */
export interface Moment {
  /** 0 before the first. */
  position: number;
  /** The time of that event. */
  at: number | null;
  /** The registry as it was then. Rights never come from it. */
  registry: () => Promise<Registry>;
}

export class FindMoment extends Query<Moment> {
  constructor(
    readonly caller: Caller,
    readonly request: { position?: number | null; time?: number | null },
  ) {
    super();
  }
}

@QueryHandler(FindMoment)
export class FindMomentHandler implements IQueryHandler<FindMoment> {
  constructor(private readonly log: EventLog) {}

  async execute({ caller, request: { position: asked, time } }: FindMoment): Promise<Moment> {
    const { namespace } = caller;
    const { head, registry } = await this.log.snapshot(namespace);
    Access.of(caller, registry);
    if (asked != null && time != null) throw new SpineError('BAD_REQUEST', 'Give `position` or `time`, not both.');
    if (asked != null && asked > head.position) {
      throw new SpineError('NOT_FOUND', `The log ends at position ${head.position}, so it has no position ${asked}.`);
    }
    const position = Math.min(time == null ? (asked ?? Infinity) : await this.lastAt(namespace, time), head.position);
    const [event] = await this.log.database.rows(events.select(namespace, [{ position }]));

    // Where the registry has not changed since, the present one is that of the moment.
    let then = registry.position <= position ? Promise.resolve(registry) : undefined;
    const replay = (): Promise<Registry> =>
      new Replay(this.log, namespace, [agents, keys, contracts, acceptances, rules, pauses]).registryAt(position);
    return { position, at: event?.atMs ?? null, registry: () => (then ??= replay()) };
  }

  /** The events of one transaction share a time, so a time never splits one. */
  private async lastAt(namespace: string, timeMs: number): Promise<number> {
    const [last] = await this.log.database.rows(sql<{ position: number | null }>`
      SELECT max(position) AS position FROM (
        SELECT position FROM events WHERE namespace = ${namespace} AND at_ms = (
          SELECT at_ms FROM events WHERE namespace = ${namespace} AND at_ms <= ${timeMs} ORDER BY at_ms DESC LIMIT 1)
        OFFSET 0) latest`);
    return last?.position ?? 0;
  }
}
