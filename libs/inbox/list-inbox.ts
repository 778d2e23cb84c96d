import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { type RawBuilder, sql } from 'kysely';
import { Access, type Caller, type Permission } from '#identity';
import { EventLog } from '#log';
import { quote, requireCount, SpineError } from '#protocol';
import type { Item } from './items.js';
import type { ItemKind } from './kinds.js';

export interface ItemView extends Item {
  id: string;
  openedAt: number;
}

export class ListInbox extends Query<ItemView[]> {
  constructor(
    readonly caller: Caller,
    readonly page: { first: number; id?: string; after?: string | null; kinds?: readonly ItemKind[] | null },
  ) {
    super();
  }
}

@QueryHandler(ListInbox)
export class ListInboxHandler implements IQueryHandler<ListInbox> {
  constructor(private readonly log: EventLog) {}

  async execute({ caller, page: { first, id, after, kinds } }: ListInbox): Promise<ItemView[]> {
    const access = Access.of(caller, await this.log.registry(caller.namespace));
    if (!access.can('approve')) access.require('observe');
    requireCount('first', first, 'pageSize');

    const conditions = [
      id === undefined ? laterThan(after) : sql`(position, kind, subject) = ${placeOf('id', id).row}`,
      sql`(${ofTeamsWith(access, 'observe')} OR (kind IN ('APPROVAL', 'MEMORY_PROPOSAL', 'VERDICT') AND ${ofTeamsWith(access, 'approve')}))`,
    ];
    if (kinds != null) conditions.push(sql`kind = ANY(${kinds}::text[])`);
    const found = await this.log.database.rows(sql<Item>`
      SELECT * FROM inbox WHERE namespace = ${caller.namespace} AND ${sql.join(conditions, sql` AND `)}
      ORDER BY position, kind, subject LIMIT ${first}`);
    return found.map((item) => ({ ...item, id: `${item.position}:${item.kind}:${item.subject}`, openedAt: item.atMs }));
  }
}

function ofTeamsWith(access: Access, permission: Permission): RawBuilder<unknown> {
  const teams = access.within(permission).coveredTeams();
  return teams ? sql`teams::jsonb ?| ${teams}::text[]` : sql`true`;
}

/** An id holds its item's whole place in the order, so a page can follow an item that has been closed since. */
function laterThan(id: string | null | undefined): RawBuilder<unknown> {
  // This names the column, which lets the partial index serve the first page.
  if (id == null) return sql`position > 0`;
  const { position, row } = placeOf('after', id);
  return sql`position >= ${position}::bigint AND (position, kind, subject) > ${row}`;
}

function placeOf(argument: string, id: string): { position: string; row: RawBuilder<unknown> } {
  const [, position, kind, subject] = /^(\d{1,15}):([A-Z_]+):(\P{Cc}+)$/u.exec(id) ?? [];
  if (position === undefined) {
    throw new SpineError('BAD_REQUEST', `\`${argument}\` must be the id of an item in the inbox, not ${quote(id)}.`);
  }
  return { position, row: sql`(${position}::bigint, ${kind}, ${subject})` };
}
