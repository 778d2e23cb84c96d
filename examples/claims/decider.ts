// Pays a claim, or refers it to a person.
import { agent } from 'shared-spine/sdk';
import { Decided, Scored } from './contracts.js';

const HIGHEST_RISK_TO_PAY = 0.5;

export const decider = agent('decider', { team: 'payments', sends: [Decided], allow: ['write'] });

decider.on(Scored, ({ claimId, amountCents, risk }, ctx) => {
  ctx.emit(Decided, { claimId, amountCents, outcome: risk <= HIGHEST_RISK_TO_PAY ? 'pay' : 'refer' });
});

await decider.run();
