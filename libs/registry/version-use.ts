import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { sql } from 'kysely';
import { contracts, readersOf, sendersOf, termsOf } from '#contracts';
import { Access, type Caller } from '#identity';
import { EventLog } from '#log';
import { readBacklog } from '#messaging';
import { type Deprecation, quote, SpineError } from '#protocol';

export interface VersionUse {
  contract: string;
  deprecation: Deprecation | undefined;
  retired: boolean;
  senders: readonly string[];
  readers: { agent: string; as: string; waivedUntil: string | undefined }[];
  messages: number;
  lastSentAt: number | undefined;
  queued: number;
}

export class ListVersionUse extends Query<VersionUse[]> {
  constructor(
    readonly caller: Caller,
    readonly request: { name: string; from: number },
  ) {
    super();
  }
}

@QueryHandler(ListVersionUse)
export class ListVersionUseHandler implements IQueryHandler<ListVersionUse> {
  constructor(private readonly log: EventLog) {}

  async execute({ caller, request: { name, from } }: ListVersionUse): Promise<VersionUse[]> {
    const { namespace } = caller;
    const registry = await this.log.registry(namespace);
    Access.of(caller, registry).require('observe');
    const versions = registry.rows(contracts).filter((contract) => contract.name === name);
    if (versions.length === 0) throw new SpineError('NOT_FOUND', `No contract is named ${quote(name)}.`);

    const [backlog, sent] = await Promise.all([
      readBacklog(this.log.database, namespace),
      this.log.database.rows(sql<{ contract: string; messages: number; lastSentAt: number }>`
        SELECT contract, count(*) AS messages, max(admitted_at_ms) AS last_sent_at FROM messages
        WHERE namespace = ${namespace} AND admitted_at_ms >= ${from} AND contract = ANY(${versions.map(({ ref }) => ref)}::text[])
        GROUP BY contract`),
    ]);
    return versions
      .sort((a, b) => a.version - b.version)
      .map((version) => {
        const { ref } = version;
        const { messages = 0, lastSentAt } = sent.find(({ contract }) => contract === ref) ?? {};
        return {
          contract: ref,
          deprecation: termsOf(version).deprecation,
          retired: version.retired,
          senders: sendersOf(registry, ref),
          readers: [...readersOf(registry, ref)].map(([agent, { as, waivedUntil }]) => ({ agent, as, waivedUntil })),
          messages,
          lastSentAt,
          queued: backlog.reduce((sum, seam) => sum + (seam.contract === ref ? seam.deliveries : 0), 0),
        };
      });
  }
}
