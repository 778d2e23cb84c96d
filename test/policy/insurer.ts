import type { RunningHub } from '../harness/hub.js';
import type { RawClient } from '../protocol/raw-client.js';
import type { Members } from '../protocol/raw-wire.js';
import { contract, scene } from '../protocol/scene.js';

export const CLAIM = 'claim@1';
export const PAYOUT = 'payout@1';

export const payoutSchema = {
  type: 'object',
  properties: { amountCents: { type: 'integer' }, note: { type: 'string' } },
};

export const rule = (name: string, when: string, outcome: string, more: Members = {}): Members => ({
  name,
  contract: 'payout',
  when,
  // oxlint-disable-next-line unicorn/no-thenable -- the manifest's own word, and never a function
  then: outcome,
  ...more,
});

export const LARGE = rule('large-payout', 'payload.amountCents > 500000', 'approve');

interface Changes {
  payout?: Members;
  intake?: Members;
  decider?: Members;
  payer?: Members;
}

/** intake sends CLAIM to decider, which sends PAYOUT to payer. Finance owns PAYOUT, and ann and bob approve for it. */
export function insurerEntries({ payout, intake, decider, payer }: Changes = {}) {
  const approver = (...teams: string[]) => ({ roles: ['approver'], teams });
  return {
    contracts: [contract(CLAIM), contract(PAYOUT, { owner: 'finance', schema: payoutSchema, ...payout })],
    agents: {
      intake: { sends: [CLAIM], ...intake },
      decider: { team: 'risk', reads: [CLAIM], sends: [PAYOUT], ...decider },
      payer: { team: 'finance', reads: [PAYOUT], ...payer },
    },
    operators: { ann: approver('finance'), bob: approver('finance'), eve: approver('security') },
  };
}

export async function insurer(policies: Members[] = [], changes: Changes = {}, hub?: RunningHub) {
  const cast = await scene(insurerEntries(changes), hub);
  await cast.admin.apply({ policies });
  return cast;
}

export const pay = (decider: RawClient, amountCents: number, more: Members = {}) =>
  decider.send({ contract: PAYOUT, payload: { amountCents }, ...more });

export const approve = async (by: RawClient, id: string, more: Members = {}): Promise<string> =>
  (await by.mutate('approve', { id, reason: 'Checked.', ...more }, '{ state }')).state;

export const inAnHour = () => new Date(Date.now() + 3_600_000).toISOString();
