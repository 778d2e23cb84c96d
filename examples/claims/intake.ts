// Publishes the claims on its standard input, one JSON object a line.
import { createInterface } from 'node:readline';
import { agent } from 'shared-spine/sdk';
import { z } from 'zod';
import { Submitted } from './contracts.js';

const Filing = Submitted.schema.extend({ mandateEnds: z.coerce.date() });

export const intake = agent('intake', { team: 'intake', sends: [Submitted], delegates: ['send:claims.*'] });

// `spine apply` imports this file for the declaration above, and must not be left waiting for input.
if (process.argv[1] === import.meta.filename) {
  for await (const line of createInterface(process.stdin)) {
    const { mandateEnds, ...claim } = Filing.parse(JSON.parse(line));
    // All that follows is done on the policyholder's behalf, for this claim alone.
    const grant = { subject: claim.policyId, actions: ['send:claims.*'], data: [claim.claimId], until: mandateEnds };
    // With an idempotency key, feeding the same claims again after a crash submits none of them twice.
    await intake.publish(Submitted, claim, { key: claim.claimId, idempotencyKey: claim.claimId, grant });
  }
}
