import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { sql } from 'kysely';
import { EffectReader, type EffectView } from '#effects';
import { Access, type Caller } from '#identity';
import { EventLog } from '#log';
import { MessageReader, type MessageView, sightOf, walk } from '#messaging';
import { requireCount } from '#protocol';
import { VersionReader, type VersionView } from '#records';
import { requireNode } from './set-standing.js';

export interface Affected {
  messages: MessageView[];
  records: VersionView[];
  effects(): Promise<EffectView[]>;
  hidden: number;
  truncated: boolean;
}

/** All that rests on something, whether or not that has been retracted yet. */
export class FindAffected extends Query<Affected> {
  constructor(
    readonly caller: Caller,
    readonly request: { id: string; limit: number },
  ) {
    super();
  }
}

@QueryHandler(FindAffected)
export class FindAffectedHandler implements IQueryHandler<FindAffected> {
  constructor(private readonly log: EventLog) {}

  async execute({ caller, request: { id, limit } }: FindAffected): Promise<Affected> {
    const { namespace } = caller;
    const { database, clock } = this.log;
    const access = Access.of(caller, await this.log.registry(namespace));
    access.require('observe');
    requireCount('limit', limit, 'pageSize');
    const { source } = await requireNode(database, access, id);
    // With the source itself, and one more to tell whether that was all.
    const walked = await database.rows(
      sql<{ position: number }>`${walk(namespace, source, 'DOWN')} SELECT position FROM walk LIMIT ${limit + 2}`,
    );
    const all = walked
      .slice(0, limit + 1)
      .map(({ position }) => position)
      .sort((a, b) => a - b);
    const below = all.slice(1);

    const reader = new MessageReader(database, namespace, sightOf(access));
    const [messages, records] = await Promise.all([
      reader.at(below),
      new VersionReader(database, access, clock.estimateMs()).at(below),
    ]);
    return {
      messages: messages.filter(({ visible }) => visible),
      records: records.filter(({ visible }) => visible),
      hidden: [...messages, ...records].filter(({ visible }) => !visible).length,
      truncated: walked.length > limit + 1,
      effects: async () => {
        const handlers = await this.handlersOf(namespace, all);
        const effects = new EffectReader(database, access);
        const handled = await reader.at([...new Set(handlers.map(({ message }) => message))].sort((a, b) => a - b));
        const pairs = new Set(handlers.map(({ message, agent }) => `${message} ${agent ?? ''}`));
        const found = await Promise.all(
          handled.map(async (message) =>
            (await effects.ofMessage(message)).filter(
              ({ agent }) => pairs.has(`${message.position} `) || pairs.has(`${message.position} ${agent}`),
            ),
          ),
        );
        return found.flat().filter(({ state }) => state !== 'NOT_DONE');
      },
    };
  }

  /** The messages with effects whose handlers had one of these: as their message, as a reply, or by a read. A null agent is any. */
  private handlersOf(
    namespace: string,
    positions: readonly number[],
  ): Promise<{ message: number; agent: string | null }[]> {
    return this.log.database.rows(sql<{ message: number; agent: string | null }>`
      SELECT handler.message, handler.agent FROM unnest(${positions}::bigint[]) AS node(position), LATERAL (
        SELECT node.position AS message, NULL::text AS agent
        UNION ALL
        (SELECT message, reader FROM reads WHERE namespace = ${namespace} AND source = node.position AND message > 0 OFFSET 0)
        UNION ALL
        SELECT (task.waiter ->> 'message')::bigint, request.sender
        FROM (SELECT reply_to FROM messages WHERE namespace = ${namespace} AND position = node.position LIMIT 1) reply,
          LATERAL (SELECT id, sender FROM messages WHERE namespace = ${namespace} AND position = reply.reply_to LIMIT 1) request,
          LATERAL (SELECT waiter FROM tasks WHERE namespace = ${namespace} AND id = request.id LIMIT 1) task) handler
      WHERE EXISTS (SELECT FROM effects WHERE namespace = ${namespace} AND message = handler.message OFFSET 0)`);
  }
}
