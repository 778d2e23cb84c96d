import { expect, test } from 'vitest';
import { adminsDesk, cells } from './terminal.js';

const HOSTILE = 'a\u001b[2J\u009b\u202e\nb';
const ESCAPED = String.raw`a\u001b[2J\u009b\u202e\nb`;
const AS_INTAKE = ['--key', 'intake.key.json'];
const SCHEMA = { type: 'object', properties: { note: { type: 'string' }, cents: { type: 'integer' } } };

/** intake → scorer → decider, with mailroom able to stand in for intake. */
async function claimsDesk() {
  const desk = await adminsDesk();
  await desk.spine.admin.apply({
    contracts: ['claim', 'score'].map((name) => ({ name, version: 1, owner: 'risk', schema: SCHEMA })),
    agents: [
      { name: 'intake', team: 'front', sends: ['claim@1'] },
      { name: 'mailroom', team: 'front', sends: ['claim@1'] },
      { name: 'scorer', team: 'risk', reads: ['claim@1'], sends: ['score@1'] },
      { name: 'decider', team: 'pay', reads: ['score@1'] },
    ],
  });
  return { ...desk, intake: await desk.as('intake') };
}

const jsonLines = (text: string): any[] =>
  text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

test.concurrent('an argument, a file and standard input give one payload, and one key one message', async () => {
  const { spine, terminal } = await claimsDesk();
  const publish = ['publish', 'claim@1', ...AS_INTAKE, '--idempotency-key', 'c-1'];
  terminal.write('my claim.yaml', '\ufeff# water\r\nnote: Küche\r\ncents: 5\r\n');

  const { id, position } = await terminal.json(...publish, '{"note":"Küche","cents":5}');
  const repeats = await Promise.all([
    terminal.run(...publish, '@my claim.yaml'),
    terminal.pipe(Buffer.from('\ufeff{"note":"Küche","cents":5}\r\n', 'utf16le'), ...publish, '-'),
  ]);

  const stdout = `Already published as ${id} at position ${position}. Nothing was sent again.\n`;
  expect(repeats).toMatchObject([{ stdout }, { stdout }]);
  expect(await spine.events('message.published')).toHaveLength(1);
});

test.concurrent('a payload that would change, or that breaks its contract, is refused', async () => {
  const { spine, terminal } = await claimsDesk();
  terminal.write('claim.json', '{\n  "cents": 9007199254740993\n}');

  const [changed, violating] = await Promise.all([
    terminal.run('publish', 'claim@1', '@claim.json', ...AS_INTAKE),
    terminal.run('publish', 'claim@1', '{"cents":null}', ...AS_INTAKE, '--json'),
  ]);

  expect(changed).toMatchObject({ code: 1, stderr: expect.stringMatching(/^MESSAGE_MALFORMED: claim.json:2:12: /) });
  expect(violating.code).toBe(1);
  expect(JSON.parse(violating.stdout).error).toMatchObject({
    code: 'CONTRACT_VIOLATION',
    details: { issues: [{ path: '/cents' }] },
  });
  expect(await spine.events('message.published')).toEqual([]);
});

test.concurrent("a message shows what it was published with, and its sender's text stays text", async () => {
  const { terminal, intake } = await claimsDesk();
  const [a, b] = [await intake.publish('claim@1', {}), await intake.publish('claim@1', {})];
  const flags = ['--business-key', HOSTILE, '--to', 'scorer', '--parent', a.id, '--parent', b.id, ...AS_INTAKE];
  const { id } = await terminal.json('publish', 'claim@1', JSON.stringify({ note: HOSTILE }), ...flags);

  const [text, json] = await Promise.all([terminal.run('message', id), terminal.run('message', id, '--json')]);

  expect(text.stdout.split('\n')).toEqual(
    expect.arrayContaining([
      'To:       scorer',
      `Parents:  ${a.id}, ${b.id}`,
      `Key:      ${ESCAPED}`,
      `  "note": "${ESCAPED}"`,
      'scorer  queued  0         -',
    ]),
  );
  expect(json.stdout).toMatch(/^[ -~]+\n$/);
  expect(JSON.parse(JSON.parse(json.stdout).body)).toEqual({ payload: { note: HOSTILE }, key: HOSTILE });
});

test.concurrent('lineage draws a diamond up and down, and says where a limit cut it', async () => {
  const { terminal, intake } = await claimsDesk();
  const send = async (...parents: string[]) => (await intake.publish('claim@1', {}, { parents })).id;
  const top = await send();
  const [left, right] = [await send(top), await send(top)];
  const bottom = await send(left, right);
  const drawn = async (...args: string[]) =>
    (await terminal.run('lineage', ...args)).stdout.replace(/ {2}claim@1 .+/g, '').split('\n');

  const [up, down] = await Promise.all([drawn(bottom), drawn(top, '--down', '--limit', '3')]);

  expect(up).toEqual([
    bottom,
    `├─ ${left}`,
    `│  └─ ${top}`,
    `└─ ${right}`,
    `   └─ ${top} (shown above)`,
    '',
    'It has 3 ancestors.',
    '',
  ]);
  expect(down).toEqual([
    top,
    `├─ ${left}`,
    `└─ ${right}`,
    '',
    'It has more than the 2 descendants shown: --limit is 3.',
    '',
  ]);
});

test.concurrent('impact names who breaks, who stands in, and what is queued', async () => {
  const { terminal, intake } = await claimsDesk();
  await intake.publish('claim@1', {});

  const [ofIntake, ofDecider] = await Promise.all([
    terminal.run('impact', 'intake'),
    terminal.run('impact', 'decider'),
  ]);

  expect(cells(ofIntake.stdout)).toEqual([
    ['Without intake, no agent would break.'],
    [''],
    ['Downstream, reading what intake sends:'],
    ['AGENT', 'TEAM', 'BREAKS', 'STAND-INS', 'QUEUED', 'LAST SEEN', 'CONTRACTS', 'PATH'],
    ['scorer', 'risk', 'no', 'mailroom', '1', expect.stringMatching(/^\d{4}-/), 'claim@1', 'intake → scorer'],
    ['decider', 'pay', 'no', '-', '0', 'never', 'score@1', 'intake → scorer → decider'],
    [''],
    ['Upstream, sending what intake reads: nobody.'],
  ]);
  expect(ofDecider.stdout).toMatch(/^Without decider, 3 agents would break: scorer, intake, mailroom\.\n/);
});

test.concurrent('backlog shows what waits on each seam, and runs lists the latest', async () => {
  const { terminal, intake } = await claimsDesk();
  const ids: string[] = [];
  for (const to of [undefined, undefined, 'nobody']) ids.push((await intake.publish('claim@1', {}, { to })).id);

  const [backlog, runs, near] = await Promise.all([
    terminal.run('backlog'),
    terminal.run('runs', '--limit', '2'),
    terminal.run('runs', '--near-budget'),
  ]);

  expect(cells(backlog.stdout).slice(1)).toEqual([
    ['intake', 'scorer', 'claim@1', '2', '0', '0', '0', expect.stringMatching(/^\d+m?s|m /)],
    ['intake', '(nobody)', 'claim@1', '0', '0', '0', '1', '-'],
  ]);
  expect(
    cells(runs.stdout)
      .slice(1)
      .map(([id]) => id),
  ).toEqual([ids[2], ids[1]]);
  expect(near.stdout).toBe('No run is near its budget.\n');
});

test.concurrent('traffic counts each seam, and states its period and zone', async () => {
  const { terminal, intake } = await claimsDesk();
  await Promise.all([undefined, undefined, 'nobody'].map((to) => intake.publish('claim@1', {}, { to })));
  terminal.env.TZ = 'Asia/Tokyo';

  const [recent, past, pastJson] = await Promise.all([
    terminal.run('traffic'),
    terminal.run('traffic', '2020-02-29'),
    terminal.json('traffic', '--from', '2020-02-29', '--to', '2020-03-01T00:00Z'),
  ]);

  expect(cells(recent.stdout).slice(2)).toEqual([
    ['intake', 'scorer', 'claim@1', '2', '0', '0', '-'],
    ['intake', '(nobody)', 'claim@1', '1', '1', '0', '-'],
  ]);
  expect(past.stdout).toBe('No messages were sent from 2020-02-29 00:00:00 to 2020-03-01 00:00:00 (Asia/Tokyo).\n');
  expect(pastJson).toEqual({ from: '2020-02-28T15:00:00.000Z', to: '2020-03-01T00:00:00.000Z', traffic: [] });
});

test.concurrent('events pages through a long log, filters it, and ends quietly at a closed pipe', async () => {
  const { spine, terminal, intake } = await claimsDesk();
  await Promise.all(Array.from({ length: 1100 }, () => intake.publish('claim@1', {})));
  const { namespace } = await spine.admin.request<any>('{ namespace { position } }');

  const all = jsonLines((await terminal.run('events', '--json')).stdout);
  expect(all.map(({ position }) => position)).toEqual(
    Array.from({ length: namespace.position }, (_, at) => `${at + 1}`),
  );

  const filtered = await terminal.run(
    'events',
    '--type',
    'agent.registered',
    '--agent',
    'admin',
    '--after',
    '7',
    '--limit',
    '2',
  );
  expect(filtered.stdout.match(/name=\w+/g)).toEqual(['name=mailroom', 'name=scorer']);
  expect((await terminal.run('events', '--to', '2020-01-01')).stdout).toBe('No events match.\n');

  const { child, ended } = terminal.start('events', '--json');
  child.stdout.once('data', () => child.stdout.destroy());
  expect(await ended).toMatchObject({ code: 0, stderr: '' });
});

test('events --follow goes from history to what happens next, until a signal or its limit', async () => {
  const { terminal, intake } = await claimsDesk();
  const follow = ['events', '--follow', '--type', 'message.published', '--json'];
  const first = await intake.publish('claim@1', {});
  const [endless, limited] = [terminal.start(...follow), terminal.start(...follow, '--limit', '2')];
  await expect.poll(() => endless.output.stdout).toContain(first.id);

  const second = await intake.publish('claim@1', {});
  await expect.poll(() => endless.output.stdout).toContain(second.id);
  endless.child.kill('SIGINT');

  for (const { code, stdout } of await Promise.all([endless.ended, limited.ended])) {
    expect({ code, ids: jsonLines(stdout).map(({ data }) => data.id) }).toEqual({
      code: 0,
      ids: [first.id, second.id],
    });
  }
});

test.concurrent('events shows a reason as text, in history and when following', async () => {
  const { spine, terminal, intake } = await claimsDesk();
  await intake.publish('claim@1', {}, { to: 'nobody' });
  const { deadLetters } = await spine.admin.request<any>('{ deadLetters { id } }');
  await spine.admin.request('mutation ($id: ID!, $reason: String!) { discard(ids: [$id], reason: $reason) }', {
    ...deadLetters[0],
    reason: 'a test\n\u001b[2Jclaim',
  });

  for (const mode of [[], ['--follow']]) {
    const { stdout } = await terminal.run('events', '--type', 'delivery.discarded', '--limit', '1', ...mode);
    expect(stdout).toContain(String.raw`reason="a test\n\u001b[2Jclaim"`);
  }
});

test.concurrent('dead letters are listed, redriven and discarded, and what stays is exit 1', async () => {
  const { spine, terminal, intake, as } = await claimsDesk();
  const rejected = await intake.publish('claim@1', {});
  const unread = await intake.publish('claim@1', {}, { to: 'nobody' });
  const scorer = await as('scorer');
  const { claim } = await scorer.request<any>('mutation { claim { deliveries { lease } } }');
  await scorer.request(
    'mutation ($lease: ID!, $reason: String!) { nack(lease: $lease, reason: $reason, retry: false) }',
    {
      lease: claim.deliveries[0].lease,
      reason: HOSTILE,
    },
  );

  expect(cells((await terminal.run('dead-letters')).stdout).slice(1)).toEqual([
    [`${rejected.position}:scorer`, rejected.id, 'claim@1', 'scorer', 'REJECTED', '1', ESCAPED],
    [unread.position, unread.id, 'claim@1', '-', 'NO_READER', '0', '-'],
  ]);
  expect(await terminal.json('dead-letters', '--cause', 'no-reader')).toMatchObject([{ id: unread.position }]);

  expect(await terminal.run('dead-letters', 'redrive', '--cause', 'NO_READER')).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(
      /^0 dead letters redriven.\n1 could not be: .*no reader.*erased or not approved.*task/,
    ),
  });
  expect(await terminal.run('dead-letters', 'redrive', `${rejected.position}:scorer`, '999')).toMatchObject({
    code: 1,
    stdout: '1 dead letter redriven.\n',
    stderr: expect.stringMatching(/^NOT_FOUND: No dead letter has the id "999"/),
  });
  expect(await terminal.json('dead-letters', 'discard', unread.position, '--reason', 'a typo')).toEqual({
    discarded: 1,
    refused: [],
  });

  expect(await spine.deliveriesOf(rejected.id)).toMatchObject([{ state: 'QUEUED' }]);
  expect(await spine.deliveriesOf(unread.id)).toMatchObject([{ state: 'CANCELLED' }]);
  expect((await terminal.run('dead-letters', 'list', '--cause', 'denied')).stdout).toBe('No dead letters match.\n');
});
