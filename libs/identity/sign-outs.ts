// A session is a ticket that the hub signed, so only those that end early need a row.
import { on, type Projection, Table, type View } from '#log';
import { operatorRetired, sessionEnded } from './events.js';

interface SignOuts {
  operator: string;
  /** The position of its last retirement. Bringing an operator back does not bring back its sessions. */
  allBefore: number;
  sessions: { session: number; expiresAt: string }[];
}

const signOuts = new Table<SignOuts, 'operator'>({
  name: 'sign_outs',
  kind: 'registry',
  key: ['operator'],
  columns: { operator: 'text', allBefore: 'bigint', sessions: 'json' },
});

/** A hub's estimate of the time may trail the log's. */
const REMEMBER_EXPIRED_MS = 60_000;

export const signOutsProjection: Projection = {
  tables: [signOuts],
  reactions: [
    on(sessionEnded, {
      evolve: (view, { data: { operator, ...ended }, atMs }) => {
        const { allBefore = 0, sessions = [] } = view.get(signOuts, { operator }) ?? {};
        const unexpired = sessions.filter(({ expiresAt }) => Date.parse(expiresAt) + REMEMBER_EXPIRED_MS > atMs);
        view.put(signOuts, { operator, allBefore, sessions: [...unexpired, ended] });
      },
    }),
    on(operatorRetired, {
      evolve: (view, { data, position }) =>
        view.put(signOuts, { operator: data.name, allBefore: position, sessions: [] }),
    }),
  ],
};

/** `session` is the position of the event that started it. */
export function hasSignedOut(rows: Pick<View, 'get'>, operator: string, session: number): boolean {
  const { allBefore = 0, sessions = [] } = rows.get(signOuts, { operator }) ?? {};
  return session < allBefore || sessions.some((ended) => ended.session === session);
}
