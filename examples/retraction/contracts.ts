import { contract } from 'shared-spine/sdk';
import { z } from 'zod';

const claim = z.object({ claimId: z.string() });
const amount = claim.extend({ amountCents: z.int() });

export const Claim = contract('claims.filed', 1, { owner: 'intake', schema: claim });
export const Survey = contract('claims.surveyed', 1, { owner: 'field', schema: claim.extend({ damagedM2: z.int() }) });
export const Visit = contract('claims.visited', 1, { owner: 'field', schema: claim, requireReader: false });
export const Estimate = contract('claims.estimated', 1, { owner: 'risk', schema: amount });
export const Decision = contract('claims.decided', 1, { owner: 'risk', schema: amount });
export const Scheduled = contract('payments.scheduled', 1, { owner: 'finance', schema: amount, requireReader: false });
