import { expect, test } from 'vitest';
import { adminsDesk } from './terminal.js';

const MANIFEST = `
contracts:
  - name: payout
    version: 1
    owner: finance
    schema: { type: object, properties: { amountCents: { type: integer } }, required: [amountCents] }
agents:
  - { name: decider, team: risk, sends: [payout@1], delegates: ['effect:*'] }
  - { name: payer, team: finance, reads: [payout@1] }
policies:
  - { name: large-payout, contract: payout, when: payload.amountCents > 500000, then: approve }
policyTests:
  - { name: at the limit, sender: decider, contract: payout@1, payload: { amountCents: 500000 }, expect: allow }
`;

test('a policy test that fails stops a check with no hub, at its line', async () => {
  const { terminal } = await adminsDesk();
  terminal.write('spine.yaml', MANIFEST.replace('> 500000', '>= 500000'));

  const { code, stderr } = await terminal.run('check', 'spine.yaml', '--offline');

  expect([code, stderr]).toEqual([
    1,
    expect.stringMatching(/spine.yaml:13:.*"at the limit" expects allow, and gets approve/),
  ]);
});

test('a person sees what waits and why, approves it, and the record names them', async () => {
  const { terminal, as } = await adminsDesk();
  terminal.write('spine.yaml', MANIFEST);
  await terminal.json('apply', 'spine.yaml');
  const payload = { amountCents: 600_000 };
  const grant = { subject: 'Ann \u001b[2J', actions: ['effect:bank.pay'], until: new Date(Date.now() + 3_600_000) };
  const decider = await as('decider');
  const [{ id }, other] = [
    await decider.publish('payout@1', payload, { grant }),
    await decider.publish('payout@1', payload),
  ];

  const [listed, explained, shown] = await Promise.all([
    terminal.run('policy'),
    terminal.run('explain', JSON.stringify({ sender: 'decider', contract: 'payout@1', payload })),
    terminal.run('approval', id),
  ]);
  expect(listed.stdout).toMatch(/large-payout +finance +payout +approve +payload.amountCents > 500000/);
  expect(explained).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/^Held for approval.*\n.*needs 1 approver of finance/),
  });
  expect(shown.stdout).toMatch(/decider asks for payout@1[^]*"amountCents": 600000[^]*is pending/);
  const answers = await Promise.all([
    terminal.json('approve', id, '--reason', 'Checked the invoice.'),
    terminal.json('deny', other.id, '--reason', 'A double.'),
  ]);
  expect(answers.map(({ state }) => state)).toEqual(['APPROVED', 'DENIED']);
  expect(await terminal.json('revoke-grant', id, '--reason', 'Paid.')).toEqual({ id, changed: true });

  const { stdout } = await terminal.run('authority', id);
  expect(stdout).toMatch(
    /version 1 of the policy[^]*effect:bank.pay +any +revoked[^]*admin said yes at .*: Checked the invoice/,
  );
  expect(stdout).not.toContain('\u001b');
});
