import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { type RawBuilder, sql } from 'kysely';
import type { Session } from '#database';
import { Access, type Caller } from '#identity';
import { EventLog, parseBody } from '#log';
import { quote, requireCount, requireName, requireSelector, SpineError } from '#protocol';
import type { Delivery } from './deliveries.js';
import { deliveryId, type DeliveryKey, NOBODY, parseDeliveryId } from './delivery-ref.js';
import { MessageReader, type MessageView } from './message-view.js';
import { ofContracts, sightOf } from './visibility.js';

export interface DeadLetterFilter {
  sender?: string | null;
  reader?: string | null;
  /** A name, with or without a version. */
  contract?: string | null;
  reason?: string | null;
}

export interface DeadLetter {
  id: string;
  message: MessageView;
  reader: string | null;
  reason: Delivery['deadReason'];
  attempts: number;
  detail: () => Promise<string | null>;
}

export class ListDeadLetters extends Query<DeadLetter[]> {
  constructor(
    readonly caller: Caller,
    readonly page: { first: number; after?: string | null; filter?: DeadLetterFilter | null },
  ) {
    super();
  }
}

@QueryHandler(ListDeadLetters)
export class ListDeadLettersHandler implements IQueryHandler<ListDeadLetters> {
  constructor(private readonly log: EventLog) {}

  async execute({ caller, page: { first, after, filter } }: ListDeadLetters): Promise<DeadLetter[]> {
    const access = Access.of(caller, await this.log.registry(caller.namespace));
    requireCount('first', first, 'pageSize');
    const cursor = after == null ? undefined : parseDeliveryId(after);
    if (after != null && !cursor)
      throw new SpineError('BAD_REQUEST', `\`after\` must be a dead letter's id, not ${quote(after)}.`);

    const dead = await findDeadLetters(this.log.database, access, { first, after: cursor, filter: filter ?? {} });
    const reader = new MessageReader(this.log.database, caller.namespace, sightOf(access));
    const views = await reader.at(dead.map(({ message }) => message));
    return dead.flatMap((delivery, index) => {
      const message = views[index];
      if (!message) return [];
      const detail = async (): Promise<string | null> => {
        const body =
          delivery.seesBody && delivery.failure !== null ? await reader.bodies.load(delivery.failure) : undefined;
        return parseBody<{ reason: string }>(body)?.reason ?? null;
      };
      const { attempts, deadReason: reason } = delivery;
      return {
        id: deliveryId(delivery),
        message,
        reader: delivery.reader === NOBODY ? null : delivery.reader,
        reason,
        attempts,
        detail,
      };
    });
  }
}

/** One page of the dead letters that the caller may see, in the order in which their messages were admitted. */
export function findDeadLetters(
  session: Session,
  access: Access,
  { first, after, filter }: { first: number; after: DeliveryKey | undefined; filter: DeadLetterFilter },
): Promise<(Delivery & { seesBody: boolean })[]> {
  const { namespace } = access.caller;
  const sight = sightOf(access);
  const conditions: RawBuilder<unknown>[] = [sight.delivery];
  if (after) conditions.push(sql`(d.message, d.slot) > (${after.message}::bigint, ${after.slot})`);
  if (filter.sender != null) conditions.push(sql`m.sender = ${requireName('sender', filter.sender)}`);
  if (filter.reader != null) conditions.push(sql`d.reader = ${requireName('reader', filter.reader)}`);
  if (filter.contract != null) conditions.push(ofContracts([requireSelector('contract', filter.contract)]));
  if (filter.reason != null) conditions.push(sql`d.dead_reason = ${filter.reason}`);

  return session.rows(sql<Delivery & { seesBody: boolean }>`
    SELECT d.*, ${sight.body} AS sees_body
    FROM deliveries d,
      LATERAL (SELECT * FROM messages WHERE namespace = ${namespace} AND position = d.message LIMIT 1) m
    WHERE d.namespace = ${namespace} AND d.state = 'DEAD' AND ${sql.join(conditions, sql` AND `)}
    ORDER BY d.message, d.slot
    LIMIT ${first}`);
}
