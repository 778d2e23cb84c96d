import { bodies, type Decision, erasable, isoTime, type Need, on, parseBody, type Projection, Table } from '#log';
import type { Message } from '#messaging';
import { requireWithin } from '#protocol';
import type { Authority, Fault } from './delegation.js';
import { grantIssued, grantRevoked } from './events.js';

/** A grant is known by the message that issued it. */
export interface Grant {
  message: number;
  id: string;
  /** The position of its event, whose body says what it covers. */
  position: number;
  /** The grants that it was narrowed from, the first one first. */
  above: number[];
  untilMs: number;
  /** The position of its revocation. */
  revoked: number | null;
}

export type Coverage = Omit<Authority, 'untilMs'>;

export const grants = new Table<Grant, 'message'>({
  name: 'grants',
  kind: 'mutable',
  key: ['message'],
  columns: { message: 'bigint', id: 'text', position: 'bigint', above: 'json', untilMs: 'bigint', revoked: 'bigint' },
});

export const grantsProjection: Projection = {
  tables: [grants],
  reactions: [
    on(grantIssued, {
      needs: ({ data: { parent } }) => (parent ? [grants.row({ message: parent })] : []),
      evolve: (view, { data: { id, message, parent, until }, position }) => {
        const above = parent ? [...view.require(grants, { message: parent }).above, parent] : [];
        view.put(grants, { message, id, position, above, untilMs: Date.parse(until), revoked: null });
      },
    }),
    on(grantRevoked, {
      needs: ({ data }) => [grants.row(data)],
      evolve: (view, { data, position }) => view.put(grants, { ...view.require(grants, data), revoked: position }),
    }),
  ],
};

/** All that `authorityOf` reads. */
export function chainOf(grant: number | null): Need[] {
  if (grant === null) return [];
  const rest = ({ above, position }: Grant): Need[] => [
    ...above.map((message) => grants.row({ message })),
    bodies.row({ position }),
  ];
  return [grants.row({ message: grant }, rest)];
}

/** What a grant allows now, or why it has ended. A revocation is one event, since each use looks up the whole chain. */
export function authorityOf({ view, nowMs }: Decision, grant: number | null): Authority | Fault | undefined {
  if (grant === null) return undefined;
  const own = view.require(grants, { message: grant });
  const { untilMs } = own;
  if ([own, ...own.above.map((message) => view.require(grants, { message }))].some(({ revoked }) => revoked !== null)) {
    return { fault: 'The grant has been revoked.' };
  }
  if (nowMs >= untilMs) return { fault: `The grant ran out at ${isoTime(untilMs)}.` };
  const coverage = parseBody<Coverage>(view.get(bodies, own));
  return coverage ? { ...coverage, untilMs } : { fault: 'The grant has been erased.' };
}

export function issue(
  decision: Decision,
  { id, position }: Message,
  parent: number | null,
  authority: Authority,
): void {
  const { untilMs, ...coverage } = authority;
  if (parent !== null) requireWithin('grantDepth', decision.view.require(grants, { message: parent }).above.length + 2);
  const body = erasable(coverage);
  const data = { id, message: position, parent: parent ?? undefined, until: isoTime(untilMs), digest: body.digest };
  decision.append(grantIssued, data, body);
}
