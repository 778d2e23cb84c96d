import { expect, test } from 'vitest';
import { CHECKS, nameOf } from '../../apps/cli/commands/eval/checks.js';
import { adminsDesk, cells } from '../cli/terminal.js';
import { contract, enter } from '../protocol/scene.js';

const { spine, terminal } = await adminsDesk();
const { admin, boss, worker } = await enter(spine, {
  contracts: [contract('job@1')],
  agents: { boss: { sends: ['job@1'] }, worker: { team: 'risk', reads: ['job@1'] } },
});
const smooth = await boss.send({ contract: 'job@1' });
await worker.finish(await worker.take());
const bumpy = await boss.send({ contract: 'job@1' });
for (let n = 0; n < 2; n++) await worker.nack((await worker.take()).lease, 'Busy.');

test('eval exits 1 past a threshold, and names the agent and the seam', async () => {
  const { code, stdout } = await terminal.run('eval', bumpy, '--against', smooth, '--max', 'retries=1,handoffs=1');

  expect(code).toBe(1);
  expect(cells(stdout)).toEqual([
    [`Run ${bumpy} against ${smooth}:`],
    ['CHANGE', 'CHECK', 'AGENT', 'SEAM', 'CAUSE', 'BEFORE', 'AFTER'],
    ['appeared', 'retries', 'worker', 'boss -> worker job@1', 'NACK', '0', '2'],
    [''],
    ['EXCEEDED: retries is 2, and may be at most 1.'],
    ['', '2 by worker on boss -> worker job@1 (NACK)'],
  ]);
});

test('eval passes a period that is at its thresholds', async () => {
  expect(await terminal.json('eval', '--since', '1h', '--max', 'retries=2', '--max', 'dead-letters=0')).toMatchObject({
    run: null,
    findings: [
      { check: 'RETRIES', agent: 'worker', amount: 2, example: bumpy },
      { check: 'HANDOFFS', agent: 'boss', amount: 2, example: smooth },
    ],
    exceeded: [],
  });
});

test("an unknown check is a wrong call that lists the hub's checks", async () => {
  const { code, stderr } = await terminal.run('eval', bumpy, '--max', 'retry=1');
  const { enumValues } = await admin.ask('{ __type(name: "Check") { enumValues { name } } }');

  expect([code, stderr]).toEqual([2, expect.stringContaining(`The checks are ${CHECKS.join(', ')}.`)]);
  expect(enumValues.map(({ name }: { name: string }) => nameOf(name))).toEqual(CHECKS);
});

test('teams shows the pairs, the totals and why a seam lacks an owner', async () => {
  const { code, stdout } = await terminal.run('teams');

  expect(code).toBe(0);
  expect(cells(stdout).slice(1)).toEqual([
    ['FROM', 'TO', 'MESSAGES', 'DEAD LETTERS', 'RETRIED', 'FAILED', 'CONTRACTS'],
    ['intake', 'risk', '2', '0', '1', '50%', 'job@1'],
    [''],
    ['Inside teams: no messages'],
    ['Across teams: 1 of 2 messages failed (50%)'],
    [''],
    ['Seams that lack an owner:'],
    ['SENDER', 'READER', 'CONTRACT', 'OWNING TEAM'],
    ['boss', 'worker', 'job@1', 'intake: no operator or group is assigned to it'],
  ]);
});
