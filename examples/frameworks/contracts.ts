import { contract } from 'shared-spine/sdk';
import { z } from 'zod';

export const Report = contract('claims.reported', 1, {
  owner: 'intake',
  schema: z.object({ text: z.string() }),
});

export const Claim = contract('claims.filed', 1, {
  owner: 'intake',
  schema: z
    .object({ policy: z.string(), kind: z.enum(['water', 'fire']), cents: z.int().positive() })
    .describe('Files a claim for assessment.'),
});

/** It has no owner here, since the risk team declares it in Python. */
export const Payout = contract('claims.payout', 1, {
  schema: z.object({ policy: z.string(), cents: z.int() }),
});
