// Publishes the claims on its standard input, one JSON object a line.
import { createInterface } from 'node:readline';
import { agent } from 'shared-spine/sdk';
import { Submitted } from './contracts.js';

export const intake = agent('intake', { team: 'intake', sends: [Submitted] });

// `spine apply` imports this file for the declaration above, and must not be left waiting for input.
if (process.argv[1] === import.meta.filename) {
  for await (const line of createInterface(process.stdin)) {
    const claim = Submitted.parse(JSON.parse(line));
    // With an idempotency key, feeding the same claims again after a crash submits none of them twice.
    await intake.publish(Submitted, claim, { key: claim.claimId, idempotencyKey: claim.claimId });
  }
}
