import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { type RawBuilder, sql } from 'kysely';
import type { Session } from '#database';
import { Access, type Caller } from '#identity';
import { EventLog } from '#log';
import { requireCount } from '#protocol';

/** A page ends with the entry that takes it past this, since a thousand bodies could be a gigabyte. */
const PAGE_BYTES = 2 * 2 ** 20;

export interface EntryView {
  position: number;
  fingerprint: string;
  entry: string;
  salt: string | null;
  body: string | null;
}

interface Row {
  position: number;
  fingerprint: Buffer;
  entry: Buffer;
  salt: Buffer | null;
  content: Buffer | null;
}

/** The log as it is stored. Nothing is parsed or checked here, so that an audit sees whatever is wrong with it. */
export class ListEntries extends Query<EntryView[]> {
  constructor(
    readonly caller: Caller,
    readonly request: { after: number; first: number },
  ) {
    super();
  }
}

@QueryHandler(ListEntries)
export class ListEntriesHandler implements IQueryHandler<ListEntries> {
  constructor(private readonly log: EventLog) {}

  async execute({ caller, request: { after, first } }: ListEntries): Promise<EntryView[]> {
    const { namespace } = caller;
    const access = Access.of(caller, (await this.log.snapshot(namespace)).registry);
    access.require('readBodies');
    access.requireTeam(undefined, 'the whole log');
    requireCount('first', first, 'pageSize');

    const page = sql`
      SELECT * FROM events WHERE namespace = ${namespace} AND position > ${after} AND position <= ${after + first}`;
    return readEntries(this.log.database, namespace, page);
  }
}

/** The rows of `events` that `chosen` selects, with their bodies, as far as they fit a page. */
export async function readEntries(
  session: Session,
  namespace: string,
  chosen: RawBuilder<unknown>,
): Promise<EntryView[]> {
  const rows = await session.rows(sql<Row>`
      SELECT position, fingerprint, entry, salt, content FROM (
        SELECT e.position, e.fingerprint, e.entry, b.salt, b.content,
          sum(octet_length(e.entry) + coalesce(octet_length(b.content), 0))
            OVER (ORDER BY e.position ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS bytes_before
        FROM (${chosen}) e LEFT JOIN LATERAL (
          SELECT salt, content FROM bodies WHERE namespace = ${namespace} AND position = e.position LIMIT 1) b ON true
      ) page
      WHERE coalesce(bytes_before, 0) < ${PAGE_BYTES} ORDER BY position`);
  return rows.map(({ position, fingerprint, entry, salt, content }) => ({
    position,
    fingerprint: fingerprint.toString('hex'),
    entry: entry.toString(),
    salt: salt?.toString('base64url') ?? null,
    body: content?.toString() ?? null,
  }));
}
