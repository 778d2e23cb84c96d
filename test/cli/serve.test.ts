import { expect, test } from 'vitest';
import { scratchDatabase } from '../harness/scratch.js';
import { deadPort, Terminal } from './terminal.js';

test('a newcomer serves, works with no setup, stops, rebuilds and serves again', async () => {
  const terminal = new Terminal({ DATABASE_URL: await scratchDatabase(), SPINE_LOG_LEVEL: 'error' });
  const serve = async () => {
    const hub = terminal.start('serve', '--port', '0');
    await expect.poll(() => hub.output.stdout).toContain('Admin key');
    terminal.env.SPINE_URL = /^Spine is listening on (http:\/\/127\.0\.0\.1:\d+)\n/.exec(hub.output.stdout)![1];
    return hub;
  };

  const first = await serve();
  expect(first.output.stdout).toMatch(/\nDatabase: +(PostgreSQL at|the embedded database in) .+\n/);
  expect(first.output.stdout).toMatch(/\nAdmin key: .+admin\.key\.json\n$/);
  expect(await terminal.json('keys', 'add', 'scorer', '--team', 'risk')).toMatchObject({ file: 'scorer.key.json' });
  first.child.kill('SIGTERM');
  expect(await first.ended).toMatchObject({ code: 0, stderr: '' });

  expect(await terminal.run('rebuild')).toMatchObject({
    code: 0,
    stdout: 'Rebuilt the namespace default from 6 events.\n',
  });

  const second = await serve();
  expect(await terminal.json('keys', 'list', 'scorer', '--key', 'scorer.key.json')).toMatchObject([
    { status: 'ACTIVE' },
  ]);
  second.child.kill('SIGINT');
  expect(await second.ended).toMatchObject({ code: 0, stderr: '' });
});

test.concurrent('a busy port is one line', async () => {
  const port = await deadPort();

  expect(await new Terminal({ DATABASE_URL: await scratchDatabase() }).run('serve', '--port', `${port}`)).toEqual({
    code: 1,
    stdout: '',
    stderr: `Cannot listen on 127.0.0.1:${port}: the port is in use. Stop what holds it, or choose another --port.\n`,
  });
});

test.concurrent('an unreachable database is one line, without the password', async () => {
  const port = await deadPort();
  const terminal = new Terminal({ DATABASE_URL: `postgres://spine:hunter2@127.0.0.1:${port}/spine` });

  const { code, stderr } = await terminal.run('serve', '--port', '0');

  expect(code).toBe(1);
  expect(stderr).toMatch(new RegExp(`^Cannot use PostgreSQL at 127.0.0.1:${port}/spine: .+\n$`));
  expect(stderr).not.toContain('hunter2');
});

test.concurrent('a wrong setting or flag is one line, and a wrong call', async () => {
  expect(await new Terminal({ SPINE_TOKEN_LIFETIME: '1h' }).run('serve', '--port', '0')).toMatchObject({
    code: 2,
    stderr: 'SPINE_TOKEN_LIFETIME must be a duration from 2s to 15m.\n',
  });
  expect(await new Terminal().run('serve', '--port', '70000')).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/^Option '--port.+ It must be a whole number, from 0 to 65535\.\n$/),
  });
});
