import { lookup, on, type Projection, Table } from '#log';
import { senderOf } from '#protocol';
import { type Finding, verdictRecorded } from './events.js';

export type Verification = 'UNVERIFIED' | 'VERIFIED' | 'FAILED';

/** One evaluator's last word on one message. */
export interface Verdict {
  message: number;
  evaluator: string;
  position: number;
  atMs: number;
  outcome: Finding | null;
  process: Finding | null;
  safety: Finding | null;
}

export const verdicts = new Table<Verdict, 'message' | 'evaluator'>({
  name: 'verdicts',
  kind: 'mutable',
  key: ['message', 'evaluator'],
  columns: {
    message: 'bigint',
    evaluator: 'text',
    position: 'bigint',
    atMs: 'bigint',
    outcome: 'text',
    process: 'text',
    safety: 'text',
  },
});

export const verdictsOfMessage = lookup(verdicts, 'message');

export const trackRecords = new Table<
  { agent: string; contract: string; verified: number; failed: number },
  'agent' | 'contract'
>({
  name: 'track_records',
  kind: 'mutable',
  key: ['agent', 'contract'],
  columns: { agent: 'text', contract: 'text', verified: 'bigint', failed: 'bigint' },
});

/** Any failure outweighs every pass. A right answer that was reached unsafely is no success. */
export function verificationOf(all: readonly Pick<Verdict, 'outcome' | 'process' | 'safety'>[]): Verification {
  if (all.some(({ outcome, process, safety }) => [outcome, process, safety].includes('FAIL'))) return 'FAILED';
  return all.some(({ outcome }) => outcome === 'PASS') ? 'VERIFIED' : 'UNVERIFIED';
}

export const verdictsProjection: Projection = {
  tables: [verdicts, trackRecords],
  reactions: [
    on(verdictRecorded, {
      needs: ({ data: { id, message, contract } }) => [
        verdictsOfMessage.need(message),
        trackRecords.row({ agent: senderOf(id), contract }),
      ],
      evolve: (view, { data, actor: evaluator, position, atMs }) => {
        const { id, message, contract, outcome = null, process = null, safety = null } = data;
        const before = verificationOf(verdictsOfMessage.rows(view, message));
        view.put(verdicts, { message, evaluator, position, atMs, outcome, process, safety });
        const after = verificationOf(verdictsOfMessage.rows(view, message));

        // A message counts once, however many judge it.
        const gain = (of: Verification): number => Number(after === of) - Number(before === of);
        const key = { agent: senderOf(id), contract };
        const { verified = 0, failed = 0 } = view.get(trackRecords, key) ?? {};
        view.put(trackRecords, { ...key, verified: verified + gain('VERIFIED'), failed: failed + gain('FAILED') });
      },
    }),
  ],
};
