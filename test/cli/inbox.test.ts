import { expect, test } from 'vitest';
import { freshOffice, until } from '../inbox/office.js';
import { Receiver } from '../inbox/receiver.js';
import { adminsDesk, cells } from './terminal.js';

test('spine inbox lists what waits, and names the commands that deal with it', async () => {
  const { spine, terminal } = await adminsDesk();
  const office = await freshOffice(spine);
  expect((await terminal.run('inbox')).stdout).toBe('Nothing waits for a person.\n');
  const id = await office.fail('seller', 'memo@1');

  expect(cells((await terminal.run('inbox')).stdout)).toEqual([
    ['KIND', 'SUBJECT', 'OPENED', 'AGENT', 'TEAMS', 'FACTS'],
    ['DEAD_LETTER', id, expect.any(String), 'seller', 'legal,sales', 'contract=memo@1 reason=NO_READER sender=seller'],
    [''],
    ['For DEAD_LETTER, use spine dead-letters redrive or spine dead-letters discard.'],
  ]);
  expect(await terminal.json('inbox', '--kind', 'dead-letter')).toMatchObject([
    { subject: id, message: { id: expect.stringMatching(/^seller:/) }, commands: { length: 2 } },
  ]);
  expect(await terminal.json('inbox', '--kind', 'ESCALATION')).toEqual([]);
  expect(await terminal.run('inbox', '--kind', 'dead-leter')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('DEAD_LETTER'),
  });
});

test('spine webhooks add prints the secret that verifies alerts, and list shows how the webhook stands', async () => {
  const { spine, terminal } = await adminsDesk();
  const office = await freshOffice(spine);
  const pager = await Receiver.start();
  const flags = ['--team', 'sales,depot', '--group-for', '0s'];

  const { stdout } = await terminal.pipe(`${pager.url}\n`, 'webhooks', 'add', 'pager', '-', ...flags);

  pager.secret = /^whsec_\S+$/m.exec(stdout)![0];
  const id = await office.fail('packer');
  await until(() => expect(pager.subjects()).toEqual([id]));
  pager.answer = (response) => response.writeHead(410).end();
  await office.fail('packer');
  await until(async () => expect(await office.webhooks()).toMatchObject([{ status: 'DISABLED' }]));
  expect(cells((await terminal.run('webhooks')).stdout)).toEqual([
    ['NAME', 'ORIGIN', 'TEAMS', 'GROUP FOR', 'STATUS', 'DELIVERED', 'ERROR'],
    ['pager', pager.origin, 'depot,sales', '0ms', 'disabled', expect.stringMatching(/Z$/), 'HTTP_410 after 1 attempt'],
  ]);
  expect((await terminal.run('webhooks', 'remove', 'pager')).stdout).toBe('The webhook pager is removed.\n');
  expect(await office.webhooks()).toEqual([]);
});
