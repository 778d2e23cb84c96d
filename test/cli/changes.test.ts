import { expect, test } from 'vitest';
import { installPackages, renameTheAmount, schemaWith, writeTeams } from './claims.js';
import { adminsDesk, cells } from './terminal.js';

const REPORT = 'mutation ($reads: [UseInput!]!) { report(reads: $reads) { revision } }';
const version = (number: number, amountField: string) => ({
  name: 'claim',
  version: number,
  owner: 'intake',
  schema: schemaWith(amountField),
});
const readerOf = (name: string, team: string, fields?: string[]) => ({
  name,
  team,
  reads: [{ contract: 'claim@1', fields }],
});

/** What `writeTeams` declares is registered, and one claim waits for each reader. */
async function deskWithAClaim() {
  const desk = await adminsDesk();
  writeTeams(desk.terminal);
  await desk.spine.admin.apply({
    contracts: [version(1, 'amountCents')],
    agents: [
      { name: 'extractor', team: 'intake', sends: ['claim@1'] },
      readerOf('payer', 'pay'),
      readerOf('reader', 'risk', ['amountCents']),
      readerOf('archive', 'risk', ['claimId']),
    ],
  });
  await (await desk.as('extractor')).publish('claim@1', { claimId: 'c-1', amountCents: 5 });
  return desk;
}

test.concurrent('check and apply show each break alike, and a shared rollout once', async () => {
  const { spine, terminal } = await deskWithAClaim();
  renameTheAmount(terminal);

  const [checked, applied] = await Promise.all([
    terminal.run('check', 'teams/intake'),
    terminal.run('apply', 'teams/intake'),
  ]);

  const breakOf = (who: string) => [
    `Break: ${who}, on claim@2`,
    expect.stringMatching(/^ {2}Why: .* reads claim@1, and extractor may send it claim@2: /),
    '  Field:    /amountCents',
    '  Witness:  {"claimId":"a","totalCents":0}',
    '  Queued:   1 message',
    '',
  ];
  const lines = checked.stdout.slice(checked.stdout.indexOf('Break: ')).split('\n');
  expect(lines).toEqual([
    ...breakOf('payer (team pay)'),
    ...breakOf('reader (team risk)'),
    'Rollout for payer and reader:',
    expect.stringMatching(/^ {2}1\. Register claim@2, .* the reads of payer and reader\. /),
    expect.stringMatching(/^ {2}2\. Once every reader has, /),
    expect.stringMatching(/^ {2}3\. /),
    '  4. Drop claim@1 from the reads of payer and reader, and retire it.',
    '',
    expect.stringMatching(/^This has 2 breaks\./),
    '',
  ]);
  expect(cells(checked.stdout).slice(1, 4)).toEqual([
    ['created', 'contract', 'claim@2'],
    ['updated', 'agent', 'extractor'],
    ['created', 'route', 'archive reads claim@2 as claim@1'],
  ]);
  expect(applied.stderr.split('\n')).toEqual([
    expect.stringMatching(/^BREAKING_CHANGE: Nothing was applied/),
    '',
    ...lines.map((line) => line && `  ${line}`),
  ]);
  expect([checked.code, applied.code]).toEqual([1, 1]);
  expect(await spine.events('contract.registered')).toHaveLength(1);
});

test.concurrent('waivers let a break through, and show in the use of each version', async () => {
  const { terminal } = await deskWithAClaim();
  renameTheAmount(terminal);
  const waiver = (reader: string) =>
    `  - { reader: ${reader}, contract: claim@2, until: 2999-03-31, reason: unused }\n`;
  terminal.write('teams/waivers.yaml', `waivers:\n${waiver('payer')}${waiver('reader')}`);

  expect(await terminal.run('check', 'teams')).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/\nNothing would break\.\n$/),
  });
  await terminal.json('apply', 'teams');

  const waived = '(as claim@1, waived until 2999-03-31T00:00:00.000Z)';
  expect((await terminal.run('contracts', 'claim', '--since', '1h')).stdout.split('\n').slice(2)).toEqual([
    'claim@1 is active',
    '  Senders:   none',
    '  Readers:   archive, payer, reader',
    expect.stringMatching(/^ {2}Messages: {2}1, the last at \d{4}-/),
    '  Queued:    3',
    '',
    'claim@2 is active',
    '  Senders:   extractor',
    `  Readers:   archive (as claim@1), payer ${waived}, reader ${waived}`,
    '  Messages:  0',
    '  Queued:    0',
    '',
  ]);
});

test.concurrent('a deprecated version shows who has yet to move, and only an override retires it', async () => {
  const { spine, terminal } = await deskWithAClaim();
  const deprecated = { sunset: '2020-03-31', replacement: 'claim@2' };
  await spine.admin.apply({ contracts: [{ ...version(1, 'amountCents'), deprecated }, version(2, 'totalCents')] });
  terminal.write('retire.yaml', 'contracts: [{ name: claim, version: 1, retired: true }]');

  const [impact, refusal] = await Promise.all([
    terminal.run('impact', 'claim@1'),
    terminal.run('apply', 'retire.yaml', '--json'),
  ]);

  expect(cells(impact.stdout).map((row) => row.slice(0, row.length === 4 ? 4 : 2).join(' '))).toEqual([
    'claim@1 is deprecated (sunset 2020-03-31, overdue, replaced by claim@2).',
    '',
    'Yet to move:',
    'AGENT TEAM',
    'archive risk',
    'extractor intake',
    'payer pay',
    'reader risk',
    '',
    'Queued work:',
    'READER TEAM CONTRACT QUEUED',
    'archive risk claim@1 1',
    'payer pay claim@1 1',
    'reader risk claim@1 1',
  ]);
  expect(JSON.parse(refusal.stdout).error).toMatchObject({
    code: 'BREAKING_CHANGE',
    details: { breaks: { length: 7 } },
  });

  await terminal.json('apply', 'retire.yaml', '--override', 'it leaks addresses');
  expect(await spine.events('breaks.overridden')).toHaveLength(1);
  expect(cells((await terminal.run('contracts')).stdout).map((row) => row.at(-1))).toEqual([
    'STATUS',
    'retired',
    'active',
  ]);
});

test.concurrent('the dependents of a deprecated agent say whether they have yet to move', async () => {
  const { spine, terminal } = await deskWithAClaim();
  const deprecated = { sunset: '2999-03-31' };
  await spine.admin.apply({ agents: [{ name: 'extractor', team: 'intake', sends: ['claim@1'], deprecated }] });

  const [dependents, agents] = await Promise.all([terminal.json('impact', 'extractor'), terminal.run('agents')]);

  expect(dependents).toMatchObject(
    ['archive', 'payer', 'reader'].map((agent) => ({ agent, queued: 1, yetToMove: true })),
  );
  expect(agents.stdout).toMatch(/^extractor .* deprecated \(sunset 2999-03-31\)$/m);
});

test.concurrent('seam and drift find deployed code that the registry has left behind', async () => {
  const { as, spine, terminal } = await deskWithAClaim();
  const schema = schemaWith('amountCents');
  const withNote = { ...schema, properties: { ...schema.properties, note: { type: 'string' } } };
  await (await as('archive')).request(REPORT, { reads: [{ contract: 'claim@1', schema: withNote }] });
  const [agreeing, harmless] = await Promise.all([terminal.run('seam', 'extractor', 'archive'), terminal.run('drift')]);
  // The registry has archive down for claimId alone, and so sees no harm in this.
  await spine.admin.apply({
    contracts: [version(2, 'totalCents')],
    agents: [{ name: 'mailroom', team: 'intake', sends: ['claim@2'] }],
    waivers: ['payer', 'reader'].map((reader) => ({
      reader,
      contract: 'claim@2',
      until: '2999-01-01',
      reason: 'unused',
    })),
  });

  const [seam, drift, reversed] = await Promise.all([
    terminal.run('seam', 'mailroom', 'archive'),
    terminal.run('drift'),
    terminal.run('seam', 'archive', 'mailroom'),
  ]);

  expect([agreeing, harmless, seam, drift, reversed].map(({ code }) => code)).toEqual([0, 0, 1, 1, 1]);
  expect(harmless.stdout).toMatch(/^Compatible: archive reads claim@1, [^]*\n1 difference, none incompatible\.\n$/);
  expect(cells(seam.stdout)).toEqual([
    ['mailroom writes claim@2, as registered: its code has not reported.'],
    [expect.stringMatching(/^archive reads claim@1, as its deployed code reported at \d{4}-/)],
    [''],
    ['FIELD', 'WRITTEN', 'READ', 'NOTE'],
    ['/claimId', 'string, required', 'string, required', '-'],
    ['/totalCents', 'integer, required', '-', '-'],
    ['/amountCents', '-', 'integer, required', 'MISMATCH: mailroom never writes it'],
    ['/note', '-', 'string, optional', 'mailroom never writes it'],
    [''],
    [expect.stringMatching(/^Mismatch: .*amountCents/)],
  ]);
  expect(drift.stdout).toMatch(/^INCOMPATIBLE: archive reads claim@1, .*\n.* cannot read the claim@2 /);
  expect(reversed.stderr).toContain('try spine seam mailroom archive');
});

test.concurrent("modules that mention another team's contract merge with its owner's entry", async () => {
  const { spine, terminal } = await adminsDesk();
  installPackages(terminal);
  const module = (name: string, use: string, terms: string) => `import { agent, contract } from 'shared-spine/sdk';
    import { z } from 'zod';
    const Tick = contract('tick', 1, { owner: 'clock', schema: z.object({ n: z.int() }), ${terms} });
    export default agent('${name}', { team: '${name}', ${use}`;
  terminal.write('a.mjs', module('a', '}).on(Tick, () => {})', "lease: '1s'"));
  terminal.write('b.mjs', module('b', '}).on(Tick, () => {})', "lease: '2s'"));
  terminal.write('clock.mjs', module('clock', 'sends: [Tick] })', "lease: '3s'"));

  const { changes } = await terminal.json('apply', 'a.mjs', 'b.mjs', 'clock.mjs');

  expect(changes.map(({ name }: any) => name)).toEqual(['tick@1', 'a', 'b', 'clock']);
  expect(await spine.admin.request('{ contracts { leaseMs } }')).toEqual({ contracts: [{ leaseMs: 3000 }] });
});

test.concurrent('dead letters and events fit a terminal, and a pipe gets them whole', async () => {
  const { as, terminal } = await deskWithAClaim();
  const payer = await as('payer');
  const reason = `The bank said \u001b[2J${'no '.repeat(200)}and hung up.`;
  const { claim } = await payer.request<any>('mutation { claim(max: 1) { deliveries { lease message { id } } } }');
  const [{ lease, message }] = claim.deliveries;
  await payer.request(
    'mutation ($lease: ID!, $reason: String!) { nack(lease: $lease, reason: $reason, retry: false) }',
    { lease, reason },
  );

  const piped = terminal.run('dead-letters');
  terminal.write('screen.cjs', 'Object.assign(process.stdout, { isTTY: true, columns: 80 });');
  terminal.env.NODE_OPTIONS = '--require ./screen.cjs';
  const [letters, events] = await Promise.all([terminal.run('dead-letters'), terminal.run('events')]);

  expect((await piped).stdout).toContain(reason.replace('\u001b', '\\u001b'));
  expect(`${letters.stdout}${events.stdout}`.split('\n').filter((line) => line.length > 80)).toEqual([]);
  expect(letters.stdout.split('\n').slice(0, 3)).toEqual([
    expect.stringMatching(/^\d+:payer {2}claim@1 {2}REJECTED after 1 attempt$/),
    `  Message:  ${message.id}`,
    expect.stringContaining('  Detail:   The bank said \\u001b[2Jno no'),
  ]);
  expect(events.stdout).toContain(`id=${message.id}`);
});
