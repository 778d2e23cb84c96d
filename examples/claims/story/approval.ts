// What a security team sets up, and what it can show afterwards.
import { join } from 'node:path';
import { AGENTS, type Insurer } from './insurer.js';
import { chapter, confirm, quote, say } from './narration.js';

// From the compiled file back to the sources, since the build copies no YAML.
export const POLICY = join(import.meta.dirname, '../../../../examples/claims/policy.yaml');

const BEHIND = `query ($id: ID!) {
  message(id: $id) { authority { policy grants { issuer subject } approvals { requirements { rule } answers { by } } } }
}`;

export async function approveALargePayout(insurer: Insurer): Promise<void> {
  chapter('A large payout waits for a person');
  await insurer.spine(['apply', POLICY, '--keys', 'keys'], ['large-payout']);
  const submitted = await insurer.submit('c-4', 'Water came through the roof. The new ceiling costs $7,000.');
  const decision = await insurer.outputOf(await insurer.outputOf(await insurer.outputOf(submitted)));
  const asApprover = ['--key', 'keys/payments-desk.key.json'];
  await insurer.spine(['inbox', ...asApprover], [decision, 'large-payout']);
  confirm(
    'The decision is admitted, and the payer has not seen it.',
    insurer.history.all('delivery.claimed', { id: decision }),
    [],
  );

  await insurer.spine(
    ['approve', decision, '--reason', 'The estimate matches the photos.', ...asApprover],
    ['approved'],
  );
  quote(await insurer.agent('payer').printed('stdout', /(Paid .* on c-4\.)\n/));
  say('One query then says on whose authority.');
  await insurer.spine(['authority', decision], ['payments-desk', 'p-1001']);
  const { message } = await insurer.admin.request<{ message: { authority: unknown } }>(BEHIND, { id: decision });
  confirm('It has the person, the chain of grants, the rule and the version of the policy.', message.authority, {
    policy: 1,
    // The extractor may delegate all that it was given, so it passed the intake's grant on as it was.
    grants: AGENTS.filter((issuer) => issuer !== 'extractor').map((issuer) => ({ issuer, subject: 'p-1001' })),
    approvals: [{ requirements: [{ rule: 'large-payout' }], answers: [{ by: 'payments-desk' }] }],
  });
}
