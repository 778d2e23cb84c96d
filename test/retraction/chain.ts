import type { RawClient } from '../protocol/raw-client.js';
import { contract, scene } from '../protocol/scene.js';

export const [FACT, VIEW, PAY, ASK, ANSWER] = ['fact@1', 'view@1', 'pay@1', 'ask@1', 'answer@1'];
export const reason = 'It was wrong.';

/** source states facts and answers questions, analyst builds on them, and payer pays. */
export function chain() {
  return scene({
    contracts: [
      contract(FACT),
      contract(VIEW, { requireReader: false }),
      contract(PAY, { class: 'write' }),
      contract(ASK, { reply: ANSWER }),
      contract(ANSWER),
    ],
    agents: {
      source: { team: 'data', sends: [FACT, VIEW], reads: [ASK] },
      analyst: { team: 'risk', reads: [FACT], sends: [VIEW, PAY, ASK], allow: ['write'] },
      payer: { team: 'finance', reads: [PAY], allow: ['write'] },
    },
    operators: { treasurer: { roles: ['responder'], teams: ['finance'] } },
  });
}

export const retract = (client: RawClient, id: string) => client.mutate('retract', { id, reason });
export const clear = (client: RawClient, id: string) => client.mutate('clear', { id, reason: 'It stands.' });
export const standings = (admin: RawClient, ...ids: string[]) =>
  Promise.all(ids.map(async (id) => (await admin.message(id, 'standing')).standing));
export const holdsOf = async (admin: RawClient, id: string) =>
  (await admin.message(id, 'deliveries { state holds }')).deliveries;
