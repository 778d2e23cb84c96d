// Rates a claim's risk, with the help of the insurer's policy service at POLICIES_URL.
import { agent } from 'shared-spine/sdk';
import { z } from 'zod';
import { Extracted, Scored } from './contracts.js';

const Policy = z.object({ coverCents: z.int().positive(), earlierClaims: z.int().nonnegative() });

export const scorer = agent('scorer', { team: 'risk', sends: [Scored], delegates: ['send:claims.decided'] });

// It declares the fields that it relies on. Reading `claim.kind` would not compile.
scorer.on(Extracted.pick('claimId', 'policyId', 'amountCents'), async (claim, ctx) => {
  const url = `${process.env.POLICIES_URL}/${encodeURIComponent(claim.policyId)}`;
  const response = await fetch(url, { signal: ctx.signal });
  // Throwing fails this attempt, and the hub tries again later.
  if (!response.ok) throw new Error(`The policy service answered ${response.status}.`);
  const policy = Policy.parse(await response.json());

  const risk = Math.min(1, claim.amountCents / policy.coverCents + policy.earlierClaims / 10);
  // The score commits with the ack, so a crash at any point gives neither two scores nor none.
  ctx.emit(Scored, { claimId: claim.claimId, amountCents: claim.amountCents, risk });
});

await scorer.run();
