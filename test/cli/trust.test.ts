import { expect, test } from 'vitest';
import { agent, contract } from '#sdk';
import { z } from 'zod';
import { until } from '../harness/until.js';
import { adminsDesk, cells } from './terminal.js';

const HOSTILE = 'a\u001b[2J\nb';
const ESCAPED = String.raw`a\u001b[2J\nb`;
const AS_CLERK = ['--key', 'clerk.key.json'];

const schema = z.object({});
const Fact = contract('fact', 1, { owner: 'risk', schema });
const Payout = contract('payout', 1, { owner: 'risk', schema, class: 'write' });

async function clerksDesk() {
  const desk = await adminsDesk();
  await desk.spine.admin.apply({
    contracts: [{ name: 'note', version: 1, owner: 'risk', schema: {}, requireReader: false }],
    agents: [{ name: 'clerk', team: 'risk', sends: ['note@1'] }],
  });
  return { ...desk, clerk: await desk.as('clerk') };
}

test.concurrent('a large record is written from a pipe, and an agent that shows it is logged as reading it', async () => {
  const { spine, terminal } = await clerksDesk();
  const value = { text: 'é'.repeat(700_000) };
  const flags = ['--purpose', 'Rates', '--readers', 'team:pay,clerk', ...AS_CLERK];

  const written = await terminal.pipe(JSON.stringify(value), 'records', 'write', HOSTILE, ...flags);
  const [shown, listed] = await Promise.all([
    terminal.json('records', 'show', HOSTILE, ...AS_CLERK),
    terminal.run('records', '--kind', 'artifact'),
  ]);

  expect(written.stdout).toBe(`Wrote version 1 as ${shown.id}.\n`);
  expect(shown).toMatchObject({ value, purpose: 'Rates', readers: { agents: ['clerk'], teams: ['pay'] } });
  expect(await spine.events('record.read')).toMatchObject([{ actor: 'clerk' }]);
  expect(cells(listed.stdout).slice(1)).toEqual([
    [shown.id, '1', 'artifact', 'current', 'sound', 'clerk', shown.at, ESCAPED],
  ]);
});

test.concurrent('a proposal is confirmed, and a record is erased by its name', async () => {
  const { terminal, clerk } = await clerksDesk();
  const sources = [(await clerk.publish('note@1', {})).id];
  const memory = { expect: 0, kind: 'CANONICAL', purpose: 'A rule', confidence: 0.9, sources } as const;
  const { id } = await clerk.records.write('excess', 100, memory);

  const confirmed = await terminal.run('records', 'confirm', id, '--reason', 'As in the policy');
  expect(confirmed.stdout).toBe(`${id} is accepted, as version 1.\n`);
  expect(await clerk.records.read('excess')).toMatchObject({ value: 100 });

  expect(await terminal.run('erase', '--record', 'excess', '--reason', 'Ticket 12')).toMatchObject({ code: 0 });
  expect(await clerk.records.read('excess')).toBeUndefined();
});

test.concurrent("a message shows what it rests on and how it was judged, and that counts in its sender's record", async () => {
  const { terminal, clerk } = await clerksDesk();
  const rates = await clerk.records.write('rates', 1, { expect: 0, purpose: 'Rates' });
  const context = [
    '--source',
    rates.id,
    '--reference',
    'rates={"record":"rates","maxAge":"10m"}',
    '--confidence',
    '.8',
  ];
  const { id } = await terminal.json('publish', 'note@1', '{}', ...context, ...AS_CLERK);

  const judged = await terminal.run('judge', id, '--outcome', 'pass', '--safety', 'PASS', '--reason', HOSTILE);
  const [shown, tracked] = await Promise.all([terminal.run('message', id), terminal.run('track-records')]);

  expect(judged.stdout).toBe(`The verdict is recorded. ${id} is verified.\n`);
  expect(cells(shown.stdout)).toEqual(
    expect.arrayContaining([
      ['Sources:', rates.id],
      ['Standing:', 'sound'],
      ['Confidence:', '0.8'],
      ['Verification: verified'],
      ['', 'rates: the record "rates", at its current version, at most 10m old'],
      ['', 'admin', expect.any(String), 'pass', '-', 'pass', ESCAPED],
    ]),
  );
  expect(cells(tracked.stdout)[1]).toEqual(['clerk', 'note@1', '1', '1', '100.0%', '20.7% to 100.0%']);
});

test.concurrent('a retraction says what it reached, held and came too late for, and a clearing undoes it', async () => {
  const { spine, terminal } = await adminsDesk();
  const surveyor = agent('surveyor', { team: 'risk', sends: [Fact] });
  const decider = agent('decider', { team: 'risk', sends: [Payout], allow: ['write'] }).on(Fact, async (_, ctx) => {
    await ctx.effect('mail', () => null);
    ctx.emit(Payout, {});
  });
  await spine.run(surveyor, decider);
  await spine.admin.apply({ agents: [{ name: 'payer', team: 'pay', reads: ['payout@1'] }] });
  const page = await surveyor.records.reportRead('https://example.com/rates', '5');
  const rates = await surveyor.records.write('rates', 5, { expect: 0, purpose: 'Rates', sources: [page] });
  const fact = await surveyor.publish(Fact, {}, { sources: [rates.id] });
  await until(async () => expect(await spine.deliveriesOf(fact.id)).toMatchObject([{ state: 'ACKED' }]));
  const payout: string = (await spine.events('message.published'))[1]!.data.id;

  const retracted = await terminal.run('retract', rates.id, '--reason', 'Out of date');
  const traced = await terminal.run('lineage', payout);

  expect(cells(retracted.stdout)).toEqual(
    expect.arrayContaining([
      ['It reaches 2 messages and 0 versions of records.'],
      ['', fact.id, 'fact@1', 'suspect'],
      ['', payout, 'payout@1', 'payer'],
      ['', expect.any(String), fact.id, 'decider', 'done', 'mail'],
    ]),
  );
  expect(traced.stdout.replace(/ {2}\S+Z/g, '').split('\n')).toEqual([
    `${payout}  payout@1  suspect`,
    `└─ ${fact.id}  fact@1  suspect`,
    `   └─ ${rates.id}  version 1 by surveyor  retracted  "rates"`,
    `      └─ ${page}  as surveyor reported  "https://example.com/rates"`,
    '',
    'It has 3 ancestors.',
    '',
  ]);

  await terminal.json('clear', payout, '--reason', 'The amount is right');
  expect(await spine.deliveriesOf(payout)).toMatchObject([{ state: 'QUEUED' }]);
});
