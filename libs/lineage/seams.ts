// The seams as they stand: those that are declared, and those on which something waits.
import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { contracts, readersOf, sendersOf } from '#contracts';
import { Access, agents, type Caller } from '#identity';
import { EventLog, type Registry } from '#log';
import { NOBODY, readQueues } from '#messaging';
import type { Seam } from './team-graph.js';

/** Declaring a task, on either side, implies its reply. */
export function declaredSeams(registry: Registry): Seam[] {
  const all = registry.rows(contracts).flatMap(({ ref, reply }) => {
    const readers = [...readersOf(registry, ref).keys()];
    return sendersOf(registry, ref).flatMap((sender) =>
      readers.flatMap((reader) => [
        { sender, reader, contract: ref },
        ...(reply === null ? [] : [{ sender: reader, reader: sender, contract: reply }]),
      ]),
    );
  });
  // Two tasks can have the same reply.
  const distinct = new Map(all.map((seam) => [keyOf(seam), seam]));
  return [...distinct].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, seam]) => seam);
}

/** An operator sees a seam if its roles cover either side. */
export function isOfCoveredTeam(access: Access, { sender, reader }: Seam): boolean {
  return [sender, reader].some((name) => name !== null && access.covers(access.registry.get(agents, { name })?.team));
}

function keyOf({ sender, reader, contract }: Seam): string {
  return `${contract} ${sender} ${reader}`;
}

export class ListDeclaredSeams extends Query<Seam[]> {
  constructor(
    readonly caller: Caller,
    /** A registry of the past to read from. Rights still come from the present one. */
    readonly past?: Registry,
  ) {
    super();
  }
}

@QueryHandler(ListDeclaredSeams)
export class ListDeclaredSeamsHandler implements IQueryHandler<ListDeclaredSeams> {
  constructor(private readonly log: EventLog) {}

  async execute({ caller, past }: ListDeclaredSeams): Promise<Seam[]> {
    const access = Access.of(caller, await this.log.registry(caller.namespace));
    access.require('observe');
    return declaredSeams(past ?? access.registry).filter((seam) => isOfCoveredTeam(access, seam));
  }
}

export interface SeamBacklog extends Seam {
  queued: number;
  held: number;
  leased: number;
  deadLetters: number;
  oldestWaitMs: number;
}

const COUNTED_AS = { QUEUED: 'queued', HELD: 'held', LEASED: 'leased', DEAD: 'deadLetters' } as const;

export class ListBacklog extends Query<SeamBacklog[]> {
  constructor(readonly caller: Caller) {
    super();
  }
}

@QueryHandler(ListBacklog)
export class ListBacklogHandler implements IQueryHandler<ListBacklog> {
  constructor(private readonly log: EventLog) {}

  async execute({ caller }: ListBacklog): Promise<SeamBacklog[]> {
    const { database, clock } = this.log;
    const access = Access.of(caller, await this.log.registry(caller.namespace));
    access.require('observe');

    const found = new Map<string, SeamBacklog>();
    for (const { sender, reader, contract, state, count, sinceMs } of await readQueues(database, caller.namespace)) {
      const seam = { sender, reader: reader === NOBODY ? null : reader, contract };
      const backlog = found.get(keyOf(seam)) ?? {
        ...seam,
        queued: 0,
        held: 0,
        leased: 0,
        deadLetters: 0,
        oldestWaitMs: 0,
      };
      backlog[COUNTED_AS[state]] = count;
      if (state === 'QUEUED') backlog.oldestWaitMs = Math.max(Math.round(clock.estimateMs() - sinceMs), 0);
      found.set(keyOf(seam), backlog);
    }
    return [...found.values()].filter((seam) => isOfCoveredTeam(access, seam));
  }
}
