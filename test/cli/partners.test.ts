import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { adminsDesk, cells, Terminal } from './terminal.js';

test('an admin invites, a partner joins and publishes, and both see its quota', async () => {
  const { spine, terminal } = await adminsDesk();
  const contract = { name: 'quote', version: 1, owner: 'buying', schema: { type: 'object' }, requireReader: false };
  await spine.admin.apply({ contracts: [contract] });
  const terms = ['--team', 'buying', '--until', '90d', '--sends', 'quote@1', '--messages', '1', '--per', '1h'];
  const code = (await terminal.run('invite', 'acme', ...terms)).stdout.trim().split('\n').at(-1)!;
  const partner = new Terminal({ SPINE_URL: spine.hub.url, SPINE_KEY: 'acme.key.json' });

  expect(await partner.pipe(`${code}\r\n`, 'join', '-')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('It may send quote@1, and read nothing.'),
  });

  const { id } = await partner.json('publish', 'quote@1', '{}');
  const [again, own, all, listed, shown] = await Promise.all([
    partner.run('join', code, '--out', 'second.key.json'),
    partner.json('quotas'),
    terminal.run('quotas'),
    terminal.run('invitations', 'list'),
    partner.json('message', id),
  ]);
  expect(again).toMatchObject({ code: 1, stderr: expect.stringContaining('was used, with another key') });
  expect(existsSync(partner.path('second.key.json'))).toBe(false);
  expect(shown).toMatchObject({ id, standing: 'SOUND', verification: null });
  expect(own).toMatchObject([{ name: 'acme', usedUp: true }]);
  expect(cells(all.stdout)[1]).toEqual(['acme', 'acme', '-', '1h', '1/1', '-', '-', expect.any(String), 'used up']);
  expect(cells(listed.stdout)[1]!.slice(0, 3)).toEqual(['acme', 'buying', 'used']);
});

test('a revoked code is refused, and half a code is a wrong call', async () => {
  const { terminal } = await adminsDesk();
  const { code } = await terminal.json('invite', 'acme', '--team', 'buying', '--until', '2999-01-01');

  await terminal.json('invitations', 'revoke', 'acme');

  expect(await terminal.run('join', code)).toMatchObject({ code: 1, stderr: expect.stringContaining('was revoked') });
  expect(await terminal.run('join', code.slice(0, -5))).toMatchObject({ code: 2 });
});
