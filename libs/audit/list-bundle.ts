import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { sql } from 'kysely';
import { Access, type Caller } from '#identity';
import { EventLog, eventsOfTypes, parseEntry } from '#log';
import { requireVisible } from '#messaging';
import { requireCount, SpineError } from '#protocol';
import { FOUNDATION_TYPES, foundationsOf } from './foundations.js';
import { inclusionProofs } from './inclusion-proofs.js';
import { type EntryView, readEntries } from './list-entries.js';
import { readRunEvents } from './run-events.js';

/** A page of the entries that make one run verifiable, each with its proof in the tree of `size` events. */
export class ListBundle extends Query<(EntryView & { proof: string[] })[]> {
  constructor(
    readonly caller: Caller,
    readonly request: { run: string; size: number; after: number; first: number },
  ) {
    super();
  }
}

@QueryHandler(ListBundle)
export class ListBundleHandler implements IQueryHandler<ListBundle> {
  constructor(private readonly log: EventLog) {}

  async execute({ caller, request }: ListBundle): Promise<(EntryView & { proof: string[] })[]> {
    const { size, after, first } = request;
    const { namespace } = caller;
    const { database } = this.log;
    const { head, registry } = await this.log.snapshot(namespace);
    // It has every body of the run, and a proof has the hashes of other teams' entries.
    const access = Access.of(caller, registry);
    access.require('readBodies');
    access.requireTeam(undefined, 'a bundle');
    requireCount('first', first, 'pageSize');
    if (size > head.position) {
      throw new SpineError('NOT_FOUND', `The log has ${head.position} events, so it has no tree of ${size}.`);
    }
    const { run } = await requireVisible(database, access, request.run);
    if (run > size) throw new SpineError('NOT_FOUND', `The run began at position ${run}, after the tree of ${size}.`);

    const own = await readRunEvents(database, namespace, run, size);
    const registered = await eventsOfTypes(database, namespace, FOUNDATION_TYPES, size);
    const foundations = foundationsOf(
      own.map(({ entry }) => parseEntry(entry)),
      registered.map(({ entry }) => parseEntry(entry)),
    );
    const page = [...new Set([...own.map(({ position }) => position), ...foundations])]
      .filter((position) => position > after)
      .sort((a, b) => a - b)
      .slice(0, first);
    const entries = await readEntries(
      database,
      namespace,
      sql`SELECT stored.* FROM unnest(${page}::bigint[]) AS asked(position), LATERAL (
        SELECT * FROM events WHERE namespace = ${namespace} AND position = asked.position LIMIT 1) stored`,
    );
    const positions = entries.map(({ position }) => position);
    const proofs = await inclusionProofs(database, namespace, positions, size);
    return entries.map((entry, index) => ({ ...entry, proof: proofs[index] ?? [] }));
  }
}
