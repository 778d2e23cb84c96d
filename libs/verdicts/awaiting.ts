// A reply that its task's contract keeps from the requester until it has a verdict.
import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { sql } from 'kysely';
import { contracts, evaluatedBy, requireContract, termsOf } from '#contracts';
import { Access, type Call } from '#identity';
import { closeItem, openItem } from '#inbox';
import { EventLog, type EventType, on, type Projection, Table, type WritableView } from '#log';
import {
  type AdmitHook,
  deliveries,
  deliveryCancelled,
  deliveryDeadLettered,
  type DeliveryRef,
  holdLifted,
  keyOf,
  messageAt,
  messagePublished,
  MessageReader,
  type MessageView,
  pollFor,
  sightOf,
} from '#messaging';
import { quote, requireCount, selects, senderOf, SpineError } from '#protocol';

export const VERDICT = 'verdict';
const DUE = 'verdict-due';

const awaited = new Table<{ message: number; task: number; contract: string; sender: string }, 'message'>({
  name: 'awaited_verdicts',
  kind: 'insert-only',
  key: ['message'],
  columns: { message: 'bigint', task: 'bigint', contract: 'text', sender: 'text' },
  topics: () => [DUE],
});

export const holdForVerdict: AdmitHook = {
  admit: ({ header, registry }, { handled: task }) =>
    header.replyTo !== undefined &&
    task &&
    termsOf(requireContract(registry, task.contract), task.message).requireVerdict
      ? { holds: [VERDICT] }
      : undefined,
};

function end(view: WritableView, { id, message }: DeliveryRef): void {
  view.delete(awaited, { message });
  closeItem(view, { kind: 'VERDICT', subject: id });
}

export const awaitedProjection: Projection = {
  tables: [awaited],
  reactions: [
    on(messagePublished, {
      evolve: (view, event) => {
        const { id, replyTo: task, deliveries: routes } = event.data;
        if (task === undefined || !routes[0]?.holds?.includes(VERDICT)) return;
        const { contract } = messageAt(view, task);
        const [message, sender] = [event.position, senderOf(id)];
        const { owner, evaluators } = termsOf(view.require(contracts, { ref: contract }));
        view.put(awaited, { message, task, contract, sender });
        const teams = [...new Set([owner, ...(evaluators?.teams ?? [])])].sort();
        openItem(view, event, { kind: 'VERDICT', subject: id, message, agent: sender, teams, facts: { contract } });
      },
    }),
    on(holdLifted, { evolve: (view, { data }) => (data.hold === VERDICT ? end(view, data) : undefined) }),
    ...[deliveryDeadLettered, deliveryCancelled].map((type: EventType<DeliveryRef>) =>
      on(type, {
        evolve: (view, { data }) =>
          view.require(deliveries, keyOf(data)).holds.includes(VERDICT) ? end(view, data) : undefined,
      }),
    ),
  ],
};

export interface AwaitedView {
  request: MessageView;
  reply: MessageView;
}

export class ListAwaited extends Query<AwaitedView[]> {
  constructor(
    readonly call: Call,
    readonly request: { contract?: string | null; after?: number | null; first: number; waitMs: number },
  ) {
    super();
  }
}

@QueryHandler(ListAwaited)
export class ListAwaitedHandler implements IQueryHandler<ListAwaited> {
  constructor(private readonly log: EventLog) {}

  execute({ call, request: { contract, after, first, waitMs } }: ListAwaited): Promise<AwaitedView[]> {
    const { database } = this.log;
    const { namespace, name } = call.caller;
    requireCount('first', first, 'pageSize');
    return pollFor(this.log, call, { topic: DUE, waitMs }, async (registry) => {
      const access = Access.of(call.caller, registry);
      access.requireAgent();
      const own = call.caller.scopes ? [] : evaluatedBy(registry, name).filter((ref) => selects(contract ?? ref, ref));
      if (own.length === 0)
        throw new SpineError(
          'FORBIDDEN',
          `${name} is not among the \`evaluators\` of ${contract == null ? 'any contract' : quote(contract)}.`,
        );
      const found = await database.rows(sql<{ message: number; task: number }>`
        SELECT message, task FROM awaited_verdicts a
        WHERE namespace = ${namespace} AND message > ${after ?? 0} AND contract = ANY(${own}::text[]) AND sender <> ${name}
          AND NOT EXISTS (SELECT FROM verdicts WHERE namespace = ${namespace} AND message = a.message AND evaluator = ${name} OFFSET 0)
        ORDER BY message LIMIT ${first}`);
      const reader = new MessageReader(database, namespace, sightOf(access));
      const [requests, replies] = await Promise.all([
        reader.at(found.map(({ task }) => task)),
        reader.at(found.map(({ message }) => message)),
      ]);
      return replies.flatMap((reply, index) => (requests[index] ? { request: requests[index], reply } : []));
    });
  }
}
