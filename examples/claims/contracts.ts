// Every seam of the pipeline, declared once and imported by the agents on both of its sides.
import { contract } from 'shared-spine/sdk';
import { z } from 'zod';

export const Submitted = contract('claims.submitted', 1, {
  owner: 'intake',
  schema: z.object({ claimId: z.string(), policyId: z.string(), text: z.string() }),
  retry: { attempts: 3, backoff: '100ms' },
});

export const Extracted = contract('claims.extracted', 1, {
  owner: 'intake',
  schema: z.object({
    claimId: z.string(),
    policyId: z.string(),
    kind: z.enum(['water', 'fire', 'other']),
    amountCents: z.int().positive(),
  }),
  // How long a reader may be silent before it counts as dead. A live one renews its lease for as long as it works.
  lease: '2s',
  retry: { attempts: 10, backoff: '100ms' },
});

export const Scored = contract('claims.scored', 1, {
  owner: 'risk',
  schema: z.object({ claimId: z.string(), amountCents: z.int().positive(), risk: z.number().min(0).max(1) }),
});

export const Decided = contract('claims.decided', 1, {
  owner: 'payments',
  schema: z.object({ claimId: z.string(), outcome: z.enum(['pay', 'refer']), amountCents: z.int().positive() }),
  // Money moves when this is sent, so its sender needs an allowance.
  class: 'write',
});
