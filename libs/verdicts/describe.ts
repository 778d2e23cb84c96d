import { Injectable } from '@nestjs/common';
import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import DataLoader from 'dataloader';
import { sql } from 'kysely';
import { requireContract, termsOf } from '#contracts';
import { Access, agents, type Call, type Caller } from '#identity';
import { bodies, EventLog, parseBody } from '#log';
import type { MessageView } from '#messaging';
import { requireName, requireSelector, selects } from '#protocol';
import { type TrackRecord, trackRecordOf } from './track-record.js';
import { trackRecords, type Verdict, verdicts } from './verdicts.js';

export class ListTrackRecords extends Query<TrackRecord[]> {
  constructor(
    readonly caller: Caller,
    readonly filter: { agent?: string | null; contract?: string | null },
  ) {
    super();
  }
}

@QueryHandler(ListTrackRecords)
export class ListTrackRecordsHandler implements IQueryHandler<ListTrackRecords> {
  constructor(private readonly log: EventLog) {}

  async execute({ caller, filter }: ListTrackRecords): Promise<TrackRecord[]> {
    const registry = await this.log.registry(caller.namespace);
    const access = Access.of(caller, registry);
    if (!access.agent) access.require('observe');
    if (filter.agent != null) requireName('agent', filter.agent);
    if (filter.contract != null) requireSelector('contract', filter.contract);
    // A requester may compare the agents that serve its tasks.
    const maySee = (agent: string, ref: string): boolean => {
      const contract = requireContract(registry, ref);
      if (access.agent)
        return (agent === caller.name && !caller.scopes) || (contract.reply !== null && access.maySend(ref));
      return access.covers(registry.get(agents, { name: agent })?.team) || access.covers(termsOf(contract).owner);
    };
    const rows = await this.log.database.rows(trackRecords.selectAll(caller.namespace));
    return rows
      .filter(
        ({ agent, contract }) =>
          agent === (filter.agent ?? agent) &&
          selects(filter.contract ?? contract, contract) &&
          maySee(agent, contract),
      )
      .map(trackRecordOf);
  }
}

export type VerdictView = Verdict & { at: number; reason(): Promise<string | undefined> };

/** Reads for the messages of one call, with one query for each kind of row. Nothing is kept, since a subscription is one call for hours. */
class Loaders {
  readonly verdicts: DataLoader<number, Verdict[]>;
  readonly reasons: DataLoader<number, string | undefined>;
  readonly trackRecords: DataLoader<number, TrackRecord>;

  constructor({ database }: EventLog, namespace: string) {
    const uncached = <Value>(load: (positions: readonly number[]) => Promise<Value[]>): DataLoader<number, Value> =>
      new DataLoader(load, { cache: false });
    this.verdicts = uncached(async (positions) => {
      const byMessage = new Map(positions.map((position) => [position, [] as Verdict[]]));
      for (const row of await database.rows(verdicts.selectWhere(namespace, 'message', positions)))
        byMessage.get(row.message)?.push(row);
      return positions.map((position) => byMessage.get(position)?.toSorted((a, b) => a.position - b.position) ?? []);
    });
    this.reasons = uncached(async (positions) => {
      const rows = new Map(
        (await database.rows(bodies.selectWhere(namespace, 'position', positions))).map((row) => [row.position, row]),
      );
      return positions.map((position) => parseBody<{ reason: string }>(rows.get(position))?.reason);
    });
    this.trackRecords = uncached(async (positions) => {
      const rows = await database.rows(sql<Parameters<typeof trackRecordOf>[0]>`
        SELECT m.sender AS agent, judged.contract, coalesce(t.verified, 0) AS verified, coalesce(t.failed, 0) AS failed
        FROM unnest(${positions}::bigint[]) WITH ORDINALITY AS asked(position, place)
          CROSS JOIN LATERAL (SELECT * FROM messages WHERE namespace = ${namespace} AND position = asked.position LIMIT 1) m
          CROSS JOIN LATERAL (SELECT contract FROM messages WHERE namespace = ${namespace} AND position = coalesce(m.reply_to, m.position) LIMIT 1) judged
          LEFT JOIN LATERAL (SELECT * FROM track_records WHERE namespace = ${namespace} AND agent = m.sender AND contract = judged.contract LIMIT 1) t ON true
        ORDER BY asked.place`);
      return rows.map(trackRecordOf);
    });
  }
}

@Injectable()
export class VerdictReader {
  private readonly loaders = new WeakMap<Call, Loaders>();

  constructor(private readonly log: EventLog) {}

  /** A reason may quote the payload, so it follows the body's rule. */
  async verdictsOn({ position, visible, body }: MessageView, call: Call): Promise<VerdictView[]> {
    const loaders = this.for(call);
    const found = visible ? await loaders.verdicts.load(position) : [];
    return found.map((verdict) => ({
      ...verdict,
      at: verdict.atMs,
      reason: async () => (body === null ? undefined : loaders.reasons.load(verdict.position)),
    }));
  }

  async trackRecordOfSender({ position, visible }: MessageView, call: Call): Promise<TrackRecord | null> {
    return visible ? this.for(call).trackRecords.load(position) : null;
  }

  private for(call: Call): Loaders {
    let loaders = this.loaders.get(call);
    if (!loaders) this.loaders.set(call, (loaders = new Loaders(this.log, call.caller.namespace)));
    return loaders;
  }
}
