import { readFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { begin, end } from '../effects/payments.js';
import { approve, CLAIM, inAnHour, insurerEntries, LARGE, PAYOUT, rule } from '../policy/insurer.js';
import { codeOf, contract, enter } from '../protocol/scene.js';
import { adminsDesk } from './terminal.js';

/** The claim c-1 is decided at the second attempt, approved and paid. It cites a run that was sealed along with it. */
async function decided() {
  const { spine, terminal } = await adminsDesk();
  const entries = insurerEntries({ intake: { delegates: ['*'] }, decider: { delegates: ['*'] } });
  const cast = await enter(spine, { ...entries, contracts: [...entries.contracts, contract('unrelated@1')] });
  const { admin, intake, decider, payer, ann } = cast;
  const beforeRules = await admin.position();
  const others = rule('not-ours', 'true', 'deny', { contract: 'unrelated' });
  await admin.apply({ policies: [LARGE, rule('no-cash', 'true', 'deny', { effect: 'cash' }), others] });

  const grant = { subject: 'p-1001', actions: ['*'], until: inAnHour() };
  const claim = intake.compose({ contract: CLAIM, key: 'c-1', payload: { text: 'roof \u001b[31m' }, grant });
  const other = intake.compose({ contract: CLAIM, key: 'other-key', payload: { text: 'other-payload' } });
  const [{ id: root }, { id: cited }] = await intake.publish([claim, other]);
  const taken = await decider.claim({ max: 2 });
  await decider.nack(taken.find(({ message }) => message.id === root)!.lease, 'The model timed out.');
  const draft = { contract: PAYOUT, payload: { amountCents: 900_000 }, parents: [root, cited] };
  const [payout] = await decider.finish(await decider.take(), draft);
  const whileHeld = await admin.position();
  await approve(ann, payout!);
  const { lease } = await payer.take();
  expect(await codeOf(begin(payer, lease, { name: 'cash' }))).toBe('POLICY_DENIED');
  await end(payer, lease, (await begin(payer, lease, { name: 'transfer', input: 9000 })).key, 'tx-7');
  await payer.ack([{ lease }]);
  // Enough for proofs to need stored subtrees.
  for (let batch = 0; batch < 3; batch++) {
    await intake.publish(Array.from({ length: 100 }, () => intake.compose({ contract: CLAIM })));
  }
  const twins = [
    await intake.send({ contract: CLAIM, key: 'twice' }),
    await intake.send({ contract: CLAIM, key: 'twice' }),
  ];
  await admin.mutate('retireKey', { kid: decider.key.kid }, '{ kid }');
  return { ...cast, terminal, root, cited, other, payout, twins, beforeRules, whileHeld };
}

let story: Awaited<ReturnType<typeof decided>>;
beforeAll(async () => {
  story = await decided();
});

test('why gives the whole record of a decision', async () => {
  const { terminal, root, cited, payout, intake, decider } = story;

  const [{ runs }, text] = await Promise.all([terminal.json('why', 'c-1'), terminal.run('why', 'c-1')]);

  expect(runs).toMatchObject([
    {
      id: root,
      contracts: [CLAIM, PAYOUT],
      inputs: [{ id: root, body: expect.stringContaining('roof') }, { id: cited }],
      signers: [
        { key: { principal: 'intake', kid: intake.key.kid, status: 'ACTIVE' }, messageIds: [root] },
        { key: { principal: 'decider', kid: decider.key.kid, status: 'RETIRED' }, messageIds: [payout] },
      ],
      attempts: [
        { messageId: root, attempt: 1, outcome: 'NACK', reason: 'The model timed out.' },
        { messageId: root, attempt: 2, outcome: 'ACKED', reason: null },
        { messageId: payout, reader: 'payer', outcome: 'ACKED' },
      ],
      rulings: [
        { messageId: root, action: 'SEND', outcome: 'allow', policy: 3 },
        { messageId: payout, action: 'SEND', outcome: 'approve', rules: ['large-payout'] },
        { messageId: payout, action: 'EFFECT', outcome: 'deny', rules: ['no-cash'], agent: 'payer' },
        { messageId: payout, action: 'EFFECT', outcome: 'allow' },
      ],
      approvals: [{ id: payout, state: 'APPROVED', answers: [{ by: 'ann', reason: 'Checked.' }] }],
      messages: [
        { id: root, authority: { grants: [{ issuer: 'intake', subject: 'p-1001' }] } },
        { id: payout, effects: [{ name: 'transfer', state: 'DONE', receipt: 'tx-7' }] },
      ],
    },
  ]);
  const facts = [
    'roof',
    decider.key.kid,
    'The model timed out.',
    'held for approval',
    'p-1001',
    'ann said yes',
    'tx-7',
  ];
  for (const fact of facts) expect(text.stdout).toContain(fact);
  expect(text.stdout).not.toContain('\u001b');
});

test('why exits 1 where no run has the key, and makes no bundle of two', async () => {
  const { terminal, twins } = story;

  const [none, both, chosen] = await Promise.all([
    terminal.run('why', 'c-404'),
    terminal.run('why', 'twice', '--out', 'twice.jsonl'),
    terminal.json('why', 'twice', '--run', twins[1]!, '--out', 'one.jsonl'),
  ]);

  expect(none).toMatchObject({ code: 1, stderr: expect.stringContaining('has the business key "c-404"') });
  expect(both).toMatchObject({ code: 2, stderr: expect.stringContaining(twins.join(', ')) });
  expect(chosen).toMatchObject({ run: twins[1], messages: 1, verified: true });
});

test('a bundle verifies offline, has what the run rests on, and has nothing of another run', async () => {
  const { terminal, admin, other } = story;
  const { verifierKey } = await admin.ask('{ checkpoint { verifierKey } }');

  await terminal.json('why', 'c-1', '--out', 'c-1.jsonl');

  const file = readFileSync(terminal.path('c-1.jsonl'), 'utf8');
  terminal.write('forged.jsonl', file.replace('900000', '100'));
  const offline = ['--key', verifierKey];
  const [verdict, forged] = await Promise.all([
    terminal.json('audit', 'verify', 'c-1.jsonl', ...offline),
    terminal.run('audit', 'verify', 'forged.jsonl', ...offline),
  ]);
  expect(verdict).toMatchObject({ verified: true, scope: 'bundle', messages: 2, bodies: { missing: 0 } });
  expect(forged).toMatchObject({ code: 1, stdout: expect.stringContaining('The body or its salt was changed') });

  const entries = file
    .trimEnd()
    .split('\n')
    .slice(1, -1)
    .map((line) => JSON.parse(JSON.parse(line).entry));
  const named = (type: string) =>
    entries.flatMap<string>((entry) => (entry.type === type ? (entry.data.name ?? entry.data.principal) : [])).sort();
  expect(named('contract.registered')).toEqual(['claim', 'payout']);
  expect(named('rule.registered')).toEqual(['large-payout', 'no-cash']);
  expect(named('key.added')).toEqual(['decider', 'intake', 'spine']);
  expect(named('key.retired')).toEqual(['decider']);
  expect(named('operator.registered')).toEqual(['ann']);
  for (const text of ['other-key', 'other-payload', 'twice', other.salt, JSON.parse(other.header).digest]) {
    expect(file).not.toContain(text);
  }
});

test('a run with an erased message says so, and its bundle still verifies', async () => {
  const { terminal, admin, intake } = story;
  const erased = await intake.send({ contract: CLAIM, key: 'erased-key', payload: { text: 'erased-payload' } });
  await intake.send({ contract: CLAIM, key: 'kept', parents: [erased] });
  await admin.mutate('erase', { id: erased, reason: 'Asked for.' }, '{ __typename }');

  const [text, bundle] = await Promise.all([
    terminal.run('why', 'kept'),
    terminal.json('why', 'kept', '--out', 'kept.jsonl'),
  ]);

  expect(text.stdout).toContain('(erased)');
  expect(bundle).toMatchObject({ verified: true, messages: 2 });
  expect(readFileSync(terminal.path('kept.jsonl'), 'utf8')).not.toMatch(/erased-(key|payload)/);
  expect(await admin.ask('{ why(key: "erased-key") { id } }')).toEqual([]);
});

test('events, agents, policy, impact and run answer for one run or for the past', async () => {
  const { terminal, root, payout, beforeRules, whileHeld } = story;

  const [events, run, policy, agents, contracts, impact, wrong, step] = await Promise.all([
    terminal.run('events', '--run', payout!, '--type', 'message.published', '--json'),
    terminal.run('run', root, '--at', whileHeld),
    terminal.json('policy', '--at', beforeRules),
    terminal.json('agents', '--at', '1999-12-31'),
    terminal.json('contracts', '--at', '1'),
    terminal.run('impact', 'decider', '--at', beforeRules),
    terminal.run('agents', '--at', 'then'),
    terminal.run('events', '--step'),
  ]);

  const lines = events.stdout.trimEnd().split('\n');
  expect(lines.map((line) => JSON.parse(line).data.id)).toEqual([root, payout]);
  expect(run.stderr).toContain(`As of position ${whileHeld}, at `);
  expect(run.stdout).toMatch(/payer held \(approval\)[^]*is pending/);
  expect([policy, agents, contracts]).toEqual([{ version: 0, rules: [] }, [], []]);
  expect(impact.stdout).toContain('Without decider, 2 agents would break');
  expect(wrong).toMatchObject({ code: 2, stderr: expect.stringContaining('It must be a position') });
  expect(step).toMatchObject({ code: 2, stderr: expect.stringContaining('terminal') });
});
