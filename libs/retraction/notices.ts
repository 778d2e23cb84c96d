// Tells the agents that consumed something, and their teams, that it can no longer be relied on.
import { Command, CommandHandler, type ICommandHandler, type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { sql } from 'kysely';
import { Access, type Call, type Caller } from '#identity';
import { raiseAlert, teamsOf } from '#inbox';
import { EventLog, on, type Projection, type Registry, Table } from '#log';
import { pollFor, type Standing, standingLoader } from '#messaging';
import { parseSourceId, requireCount, requireWithin, SpineError } from '#protocol';
import { noticesDismissed, standingChanged } from './events.js';

interface Notice {
  agent: string;
  /** Of the event that changed the standing. */
  position: number;
  id: string;
  source: number;
  cause: number;
}

const noticeFor = (agent: string): string => `notice:${agent}`;

const notices = new Table<Notice, 'agent' | 'position'>({
  name: 'notices',
  kind: 'insert-only',
  key: ['agent', 'position'],
  columns: { agent: 'text', position: 'bigint', id: 'text', source: 'bigint', cause: 'bigint' },
  topics: ({ agent }) => [noticeFor(agent)],
});

export const noticesProjection: Projection = {
  tables: [notices],
  reactions: [
    on(standingChanged, {
      evolve: (view, event) => {
        const { id, source, agent: author, cause, consumers } = event.data;
        if (cause === null || consumers.length === 0) return;
        for (const agent of consumers) view.put(notices, { agent, position: event.position, id, source, cause });
        raiseAlert(view, event, {
          kind: 'CONSUMED_SUSPECT',
          subject: id,
          message: parseSourceId(id) ? null : source,
          agent: author,
          teams: teamsOf(view, { agents: consumers }),
          facts: { consumers, cause },
        });
      },
    }),
    on(noticesDismissed, {
      evolve: (view, { data, actor: agent }) =>
        data.positions.forEach((position) => view.delete(notices, { agent, position })),
    }),
  ],
};

function requireOwnNotices(caller: Caller, registry: Registry): void {
  Access.of(caller, registry).requireAgent();
  if (caller.scopes) throw new SpineError('FORBIDDEN', "An agent's notices take a token that is not narrowed.");
}

export type NoticeView = Notice & { standing(): Promise<Standing> };

export class ListNotices extends Query<NoticeView[]> {
  constructor(
    readonly call: Call,
    readonly request: { after?: number | null; first: number; waitMs: number },
  ) {
    super();
  }
}

@QueryHandler(ListNotices)
export class ListNoticesHandler implements IQueryHandler<ListNotices> {
  constructor(private readonly log: EventLog) {}

  async execute({ call, request: { after, first, waitMs } }: ListNotices): Promise<NoticeView[]> {
    const { namespace, name } = call.caller;
    requireCount('first', first, 'pageSize');
    const found = await pollFor(this.log, call, { topic: noticeFor(name), waitMs }, (registry) => {
      requireOwnNotices(call.caller, registry);
      return this.log.database.rows(sql<Notice>`
        SELECT * FROM notices WHERE namespace = ${namespace} AND agent = ${name} AND position > ${after ?? 0} ORDER BY position LIMIT ${first}`);
    });
    const standings = standingLoader(this.log.database, namespace);
    return found.map((notice) => ({ ...notice, standing: () => standings.load(notice.source) }));
  }
}

export class DismissNotices extends Command<true> {
  constructor(
    readonly caller: Caller,
    readonly positions: readonly number[],
  ) {
    super();
  }
}

@CommandHandler(DismissNotices)
export class DismissNoticesHandler implements ICommandHandler<DismissNotices> {
  constructor(private readonly log: EventLog) {}

  execute({ caller, positions: given }: DismissNotices): Promise<true> {
    requireWithin('pageSize', given.length);
    const keys = [...new Set(given)].map((position) => ({ agent: caller.name, position }));
    return this.log.submit(caller, {
      plan: (registry) => {
        requireOwnNotices(caller, registry);
        return {
          needs: keys.map((key) => notices.row(key)),
          decide: (decision) => {
            const positions = keys.flatMap((key) => decision.view.get(notices, key)?.position ?? []);
            if (positions.length > 0) decision.append(noticesDismissed, { positions });
            return true as const;
          },
        };
      },
    });
  }
}
