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

/** The risk team declares this one in Python. Here is what this side needs of it. */
export const Payout = contract('claims.payout', 1, {
  owner: 'risk',
  schema: z.object({ policy: z.string(), cents: z.int() }),
});
