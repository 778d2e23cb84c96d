// Stands where the bank would be.
import { agent } from 'shared-spine/sdk';
import { Decided } from './contracts.js';

export const payer = agent('payer', { team: 'payments' });

payer.on(Decided, ({ claimId, outcome, amountCents }) => {
  if (outcome === 'pay') console.log(`Paid ${amountCents} cents on ${claimId}.`);
});

await payer.run();
