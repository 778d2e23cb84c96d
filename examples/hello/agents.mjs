import { agent, contract } from 'shared-spine/sdk';
import { z } from 'zod';

export const Claim = contract('claims.filed', 1, {
  owner: 'intake',
  schema: z.object({ claimId: z.string(), amountCents: z.int() }),
});

export const intake = agent('intake', { team: 'intake', sends: [Claim] });

export const decider = agent('decider', { team: 'risk' }).on(Claim, (claim, ctx) => {
  console.log(`${ctx.message.sender} filed ${claim.claimId} for ${claim.amountCents} cents`);
});

await decider.run();
