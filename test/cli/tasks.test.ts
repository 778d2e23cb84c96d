import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { begin, PAY, paymentEntries } from '../effects/payments.js';
import { until } from '../harness/until.js';
import type { Members } from '../protocol/raw-wire.js';
import { enter } from '../protocol/scene.js';
import { proxyTo } from '../sdk/proxy.js';
import { ASK, deskEntries, JOB, reply, taskOf } from '../tasks/desk.js';
import { adminsDesk, cells } from './terminal.js';

async function tasksDesk(terms: Members = {}, jobTerms: Members = {}) {
  const { spine, terminal } = await adminsDesk();
  const entries = deskEntries(terms, jobTerms);
  const cast = await enter(spine, entries);
  for (const name of ['asker', 'boss'] as const) terminal.write(`${name}.key.json`, cast[name].key);
  return { ...cast, terminal };
}

const AS_ASKER = ['--key', 'asker.key.json'];
const TIME = expect.stringMatching(/Z$/);

test.concurrent('publish --wait passes on a question, and prints the reply alone once it is answered', async () => {
  const { terminal, left } = await tasksDesk();
  const terms = ['--deadline', '2h', '--priority', '7', '--objective', 'Score it'];
  const asking = terminal.start('publish', ASK, '{}', '--wait', ...terms, ...AS_ASKER);
  const task = await left.take();
  const { id, header } = task.message;
  const question = randomUUID();
  await left.mutate('progress', { lease: task.lease, id: randomUUID(), text: 'Half\u001b[2J' });
  await left.mutate('ask', { lease: task.lease, id: question, text: 'Which year?' });
  await until(async () => expect(asking.output.stderr).toContain(`spine answer ${id} TEXT --question ${question}`));

  expect((await terminal.run('answer', id, '2025')).code).toBe(0);
  expect(await terminal.run('answer', id, '2024', '--question', question)).toMatchObject({
    code: 1,
    stderr: 'admin had answered already, and that stands: 2025\n',
  });
  const replyId = await reply(left, task, { risk: 0.5 });

  const { code, stdout, stderr } = await asking.ended;
  expect([code, JSON.parse(stdout), JSON.parse(header).deadlineMs]).toEqual([0, { risk: 0.5 }, 7_200_000]);
  expect(stderr).not.toContain('\u001b');
  const shown = (await terminal.run('task', id)).stdout;
  for (const line of [/^State: +completed$/m, /^Holder: +left$/m, /^Objective: Score it$/m, /^Priority: +7$/m]) {
    expect(shown).toMatch(line);
  }
  expect(cells(shown)).toContainEqual([TIME, 'answer', 'admin', '2025']);
  expect(shown).toContain(`Reply ${replyId} (score@1):\n{\n  "risk": 0.5\n}\n`);
});

test.concurrent('a wait exits with 1, and says why, where the task does not complete', async () => {
  const { terminal, left, admin } = await tasksDesk();
  const asking = terminal.start('publish', ASK, '{}', '--wait', ...AS_ASKER);
  const { id } = (await left.take()).message;
  const watching = terminal.start('task', id, '--wait', '--json');

  await terminal.json('reassign', id, '--to', 'right', '--reason', 'Stuck');
  expect(await taskOf(admin, id, 'holder')).toEqual({ holder: 'right' });
  await terminal.json('cancel', id, '--reason', 'Withdrawn');

  expect(await asking.ended).toEqual({ code: 1, stdout: '', stderr: expect.stringMatching(/CANCELLED: Withdrawn\n$/) });
  const { code, stdout } = await watching.ended;
  expect([code, JSON.parse(stdout)]).toMatchObject([1, { id, state: 'CANCELLED', reason: 'Withdrawn', reply: null }]);
});

test.concurrent('publish --wait sends nothing that is no task, and answer guesses at no question', async () => {
  const { terminal, asker, left } = await tasksDesk();
  const id = await asker.send({ contract: ASK });
  const { lease } = await left.take();
  for (const text of ['Who?', 'When?']) await left.mutate('ask', { lease, id: randomUUID(), text });

  const [plain, unsure] = await Promise.all([
    terminal.run('publish', JOB, '{}', '--wait', '--key', 'boss.key.json'),
    terminal.run('answer', id, 'Me'),
  ]);

  expect([plain.code, await asker.claim()]).toEqual([2, []]);
  expect(unsure).toMatchObject({ code: 1, stderr: expect.stringMatching(/2 open questions.*Who\?.*When\?/s) });
});

test.concurrent('run shows a budget and its stop, and pause lists what is paused until it is resumed', async () => {
  const { terminal, boss, asker } = await tasksDesk({}, { budget: { tokens: 10, time: '90m' } });
  const id = await boss.send({ contract: JOB });
  await asker.mutate('usage', { lease: (await asker.take()).lease, id: randomUUID(), tokens: 12 }, '{ tokens }');

  expect((await terminal.run('pause', 'left', '--reason', 'Misreads dates')).stdout).toBe('left is paused.\n');
  await terminal.json('pause', '--run', id, '--reason', 'Too dear');

  const [run, pauses, agents] = await Promise.all([
    terminal.run('run', id),
    terminal.run('pause'),
    terminal.run('agents'),
  ]);
  expect(run.stdout).toMatch(/^Stopped: it used up its budget for tokens\nPaused: +yes$/m);
  expect(cells(run.stdout)).toContainEqual(['tokens', '10', '12', '0']);
  expect(run.stdout).toMatch(/^time +1h 30m /m);
  expect(cells(pauses.stdout).slice(1)).toEqual([
    ['agent left', TIME, 'admin', 'Misreads dates'],
    [`run ${id}`, TIME, 'admin', 'Too dear'],
  ]);
  expect(cells(agents.stdout).flatMap((row) => (row.at(-1) === 'active, paused' ? row[0] : []))).toEqual(['left']);
  const resume = () => terminal.json('resume', 'left', '--reason', 'Fixed');
  expect([await resume(), await resume()]).toMatchObject([{ changed: true }, { changed: false }]);
});

test.concurrent("contracts shows a task's terms, and gen and seam count its reply for both sides", async () => {
  const terms = { conditions: { any: 'true' }, deadline: '5m', escalate: { agent: 'right', team: 'risk' } };
  const { terminal, manifest } = await tasksDesk(terms, { budget: { hops: 8 } });
  terminal.write('spine.json', manifest);

  const [{ stdout }, served, asked, seams] = await Promise.all([
    terminal.run('contracts'),
    terminal.json('gen', 'typescript', '--agent', 'right'),
    terminal.json('gen', 'typescript', '--agent', 'asker', '--from', 'spine.json'),
    terminal.json('seam', 'right', 'asker'),
  ]);

  expect(stdout.replace(/ +/g, ' ')).toContain(
    '\nask@1\n Reply: score@1\n Conditions: any\n Deadline: 5m\n Escalate: right, then the team risk\n\njob@1\n Budget: hops 8\n',
  );
  expect([served.contracts, asked.contracts]).toEqual([
    ['ask@1', 'score@1'],
    ['ask@1', 'job@1', 'score@1'],
  ]);
  expect(seams).toMatchObject([{ written: 'score@1', read: 'score@1', compatible: true }]);
});

test.concurrent('effects list shows a responder what was meant to happen, and resolve gives the retry its receipt', async () => {
  const { spine, terminal } = await adminsDesk();
  const { shop, payer, oncall } = await enter(spine, paymentEntries());
  terminal.write('oncall.key.json', oncall.key);
  const id = await shop.send({ contract: PAY });
  const { lease } = await payer.take();
  const { key } = await begin(payer, lease, { input: { cents: 900 } });
  await payer.nack(lease, 'Timed out.');

  const { stdout } = await terminal.run('effects', '--key', 'oncall.key.json');
  expect(stdout).toMatch(new RegExp(`^Key: +${key}\nName: +charge\nState: +unknown\n.*"cents":900.*no receipt`, 's'));
  const finding = ['--happened', '--receipt', '{"charge":1}', '--reason', 'Rang the bank'];
  await terminal.json('effects', 'resolve', key, ...finding, '--key', 'oncall.key.json');

  expect(await begin(payer, (await payer.take()).lease)).toMatchObject({ done: true, receipt: { charge: 1 } });
  expect(await terminal.json('effects', 'list', id)).toMatchObject([{ key, state: 'DONE', resolvedBy: 'oncall' }]);
});

test('a wait that has started outlasts an outage', async () => {
  const { terminal, url, asker, left } = await tasksDesk();
  const id = await asker.send({ contract: ASK });
  let looks = 0;
  const down = { status: 503, body: '' };
  const proxy = await proxyTo(url, (request) => (request.includes('task(') && ++looks === 2 ? down : undefined));
  const watching = terminal.start('task', id, '--wait', '--url', proxy.url);
  await until(async () => expect(watching.output.stderr).not.toBe(''));

  await reply(left, await left.take());

  expect(await watching.ended).toMatchObject({ code: 0, stderr: expect.stringMatching(/Still waiting\.\n$/) });
});
