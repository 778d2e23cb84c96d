import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { type RawBuilder, sql } from 'kysely';
import { Access, type Caller, type Permission } from '#identity';
import { EventLog } from '#log';
import { parseSourceId, type RecordKind, requireCount, SpineError } from '#protocol';
import { inCircle, search } from './recall.js';
import { hashOfName } from './text-index.js';
import { VersionReader, type VersionView } from './version-view.js';

export type Sought =
  | { id: string }
  | { name: string; after?: number | null; first: number }
  | { proposals: true; after?: number | null; first: number }
  | { kinds?: readonly RecordKind[] | null; text?: string | null; after?: number | null; first: number }
  /** What a command has just answered or, with `wasRead`, logged as read or written. */
  | { positions: readonly number[]; wasRead: boolean };

export class FindVersions extends Query<VersionView[]> {
  constructor(
    readonly caller: Caller,
    readonly sought: Sought,
  ) {
    super();
  }
}

@QueryHandler(FindVersions)
export class FindVersionsHandler implements IQueryHandler<FindVersions> {
  constructor(private readonly log: EventLog) {}

  async execute({ caller, sought }: FindVersions): Promise<VersionView[]> {
    const access = Access.of(caller, await this.log.registry(caller.namespace));
    const reader = new VersionReader(
      this.log.database,
      access,
      this.log.clock.estimateMs(),
      'wasRead' in sought && sought.wasRead,
    );
    if ('positions' in sought) return reader.at(sought.positions);
    return (await reader.at(await this.positions(access, sought))).filter(({ visible }) => visible);
  }

  private async positions(access: Access, sought: Exclude<Sought, { positions: unknown }>): Promise<number[]> {
    const { database } = this.log;
    const { namespace } = access.caller;
    if ('id' in sought) {
      const source = parseSourceId(sought.id);
      return source?.kind === 'record' ? [source.position] : [];
    }
    const { first } = sought;
    const after = sought.after ?? 0;
    requireCount('first', first, 'pageSize');
    const page = async (candidates: RawBuilder<unknown>, where: RawBuilder<unknown>): Promise<number[]> => {
      const rows = await database.rows(sql<{ position: number }>`
        SELECT c.position FROM (${candidates} ORDER BY position OFFSET 0) c,
          LATERAL (SELECT * FROM records WHERE namespace = ${namespace} AND record = c.record LIMIT 1) r
        WHERE ${where} ORDER BY c.position LIMIT ${first}`);
      return rows.map(({ position }) => position);
    };

    if ('name' in sought) {
      const named = sql`SELECT record FROM record_index WHERE namespace = ${namespace} AND hash = ${hashOfName(sought.name, null)} LIMIT 1`;
      const all = sql`SELECT position, record FROM record_versions WHERE namespace = ${namespace} AND record = (${named}) AND position > ${after}`;
      return page(all, openTo(access, 'readBodies'));
    }
    if ('proposals' in sought) {
      const open = sql`SELECT i.position, v.record FROM inbox i,
        LATERAL (SELECT record FROM record_versions WHERE namespace = ${namespace} AND position = i.position LIMIT 1) v
        WHERE i.namespace = ${namespace} AND i.kind = 'MEMORY_PROPOSAL' AND i.position > ${after}`;
      return page(
        open,
        access.agent
          ? inCircle('writers', access.agent)
          : openTo(access, access.can('approve') ? 'approve' : 'observe'),
      );
    }
    const { kinds, text } = sought;
    const ofKinds = sql`r.kind = ANY(${kinds ?? ['ARTIFACT', 'EPISODIC', 'CANONICAL']}::text[])`;
    if (text == null) {
      const indexed = sql`SELECT position, record FROM record_index WHERE namespace = ${namespace} AND position > ${after}`;
      return page(indexed, sql`r.current = c.position AND ${ofKinds} AND ${openTo(access, 'observe')}`);
    }
    if (access.agent)
      throw new SpineError('FORBIDDEN', 'An agent searches with `recall`, which logs what it is given.');
    return search(database, namespace, { text, where: sql`${ofKinds} AND ${openTo(access, 'readBodies')}`, first });
  }
}

/** A condition on a record `r`. An operator needs the permission on its owner, and an agent a place among its readers. */
function openTo(access: Access, permission: Permission): RawBuilder<unknown> {
  const { agent } = access;
  if (agent) return sql`(r.kind <> 'WORKING' AND (${inCircle('readers', agent)} OR ${inCircle('writers', agent)}))`;
  access.require(permission);
  const teams = access.coveredTeams();
  return teams ? sql`r.owner = ANY(${teams}::text[])` : sql`true`;
}
