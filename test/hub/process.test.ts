import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import pg from 'pg';
import { describe, expect, test } from 'vitest';
import WebSocket from 'ws';
import { runSql } from '../harness/cluster.js';
import { asAdmin, atEnd, postgresUrl, scratchDatabase, scratchFolder, server } from '../harness/scratch.js';
import { tcpProxy } from '../harness/tcp-proxy.js';
import { until } from '../harness/until.js';
import { post, RawClient, requestToken } from '../protocol/raw-client.js';
import { makeAssertion } from '../protocol/raw-wire.js';
import { codeOf, contract, enter, RAW } from '../protocol/scene.js';

const MARKER = 'c0nfidential';

/** `spine serve` at the most talkative level, with its stderr apart. Each line there must be JSON. */
async function serve(env: Record<string, string>, nodeOptions: string[] = []) {
  const data = scratchFolder();
  const args = [...nodeOptions, 'dist/apps/cli/main.js', 'serve', '--port', '0', '--data', data];
  const child = spawn(process.execPath, args, { env: { SPINE_LOG_LEVEL: 'debug', ...env } });
  const exited = once(child, 'close').then(([code]) => code as number);
  atEnd(() => (child.kill('SIGKILL'), exited));
  const lines: string[] = [];
  createInterface(child.stderr).on('line', (line) => lines.push(line));
  const logged = (): any[] => lines.map((line) => JSON.parse(line));
  await once(child.stdout, 'data');
  await until(() => expect(logged()[0]).toMatchObject({ level: 'info', msg: 'The hub has started' }));
  const adminKey = JSON.parse(readFileSync(join(data, 'admin.key.json'), 'utf8'));
  const cast = await enter(
    { hub: { url: logged()[0].url } as any, namespace: 'default', adminKey },
    { contracts: [contract(RAW)], agents: { intake: { sends: [RAW] }, extractor: { reads: [RAW] } } },
  );
  return { ...cast, child, exited, lines, logged };
}

describe.skipIf(!postgresUrl).concurrent("a hub's process (needs PostgreSQL)", () => {
  test('logs JSON that tells what failed, with no payload, token, assertion or password', async () => {
    const database = new URL((await scratchDatabase())!);
    database.password ||= `${MARKER}-password`;
    // On a signal, Node warns and then an error from a library goes uncaught.
    const script = `process.on('SIGUSR2', () => { process.emitWarning(process.env.MARKER); setImmediate(() => JSON.parse(process.env.MARKER)); })`;
    const hub = await serve({ MARKER, DATABASE_URL: database.href, SPINE_METRICS_TOKEN: `${MARKER}-for-metrics` }, [
      `--import=data:text/javascript,${encodeURIComponent(script)}`,
    ]);
    const { url, intake, extractor } = hub;
    const send = (client: RawClient) =>
      codeOf(client.send({ contract: RAW, payload: { note: `${MARKER}\n    at ${MARKER}` }, key: MARKER }));
    const assertion = makeAssertion(intake.key, url);

    await send(intake);
    await extractor.nack((await extractor.take()).lease, MARKER, false);
    for (const text of [assertion, assertion, MARKER]) await requestToken(url, text);
    for (const body of [`{"${MARKER}`, `{"query":"{ ${MARKER} }"}`])
      for (const token of [intake.token, MARKER]) await post(url, token, body);
    await fetch(`${url}/auth/callback?code=${MARKER}`, { headers: { cookie: `spine-session=${MARKER}` } });
    for (const frame of [
      Buffer.from(`${MARKER}\xff`, 'latin1'),
      `{"type":"ping","payload":{"${MARKER}":${'['.repeat(15_000)}${']'.repeat(15_000)}}}`,
    ]) {
      const socket = new WebSocket(`${url.replace('http', 'ws')}/graphql`, 'graphql-transport-ws');
      await once(socket, 'open');
      socket.send(frame, { binary: false });
      await once(socket, 'close');
    }
    // PostgreSQL quotes the body in the first error's message, and in the second's detail.
    const socket = intake.overSocket();
    for (const [check, client] of [
      [`encode(content, 'escape')::int > 0`, intake],
      ['position < 0', socket],
    ] as const) {
      await runSql(asAdmin(database.href), `ALTER TABLE bodies ADD CONSTRAINT planted CHECK (${check}) NOT VALID`);
      expect(await send(client)).toBe('INTERNAL');
      await runSql(asAdmin(database.href), 'ALTER TABLE bodies DROP CONSTRAINT planted');
    }
    await socket.socket!.dispose();
    hub.child.kill('SIGUSR2');

    expect(await hub.exited).toBe(1);
    // Citus passes on only the texts of a worker's error in an insert.
    const told = (fields: object) => (server?.citusWorkers ? { code: 'XX000' } : fields);
    expect(hub.logged().filter(({ level }) => level !== 'warn')).toMatchObject([
      { msg: 'The hub has started', time: expect.stringMatching(/^\d{4}-/) },
      { level: 'debug', err: { code: 'WS_ERR_INVALID_UTF8' } },
      { level: 'debug', err: { type: 'RangeError' } },
      { level: 'error', reference: expect.any(String), err: told({ code: '22P02' }) },
      {
        level: 'error',
        err: {
          ...told({ code: '23514', constraint: 'planted' }),
          stack: expect.arrayContaining([expect.any(String)]),
        },
      },
      { level: 'fatal', msg: 'The hub has crashed', err: { type: 'SyntaxError' } },
    ]);
    const { rows } = await runSql(database.href, 'SHOW fsync');
    expect(hub.lines.some((line) => line.includes('fsync is off'))).toBe(rows[0].fsync === 'off');
    const inHex = Buffer.from('{"payload"').toString('hex');
    for (const secret of [MARKER, inHex, 'eyJ', `:${database.password}@`])
      expect(hub.lines.join('\n')).not.toContain(secret);
  });

  test('on SIGTERM turns unready and serves on, then ends its waits, finishes its calls and exits', async () => {
    const database = (await scratchDatabase())!;
    const hub = await serve({ DATABASE_URL: database, SPINE_STOP_DELAY: '3s' });
    const { url, admin, intake, extractor } = hub;
    const status = async (path: string) => (await fetch(url + path)).status;
    const stream = admin.overSocket().subscribe('subscription { events { position } }');
    await stream.next();
    const holder = new pg.Client(database);
    await holder.connect();
    await holder.query(`BEGIN; UPDATE heads SET position = position WHERE namespace = 'default'`);
    const sending = intake.send({ contract: RAW });
    await until(async () => expect(await (await fetch(`${url}/metrics`)).text()).toContain('\nspine_calls 2\n'));

    hub.child.kill('SIGTERM');

    await until(async () => expect(await status('/readyz')).toBe(503));
    expect([await status('/healthz'), await codeOf(admin.position())]).toEqual([200, 'ok']);
    const ending = async (): Promise<never> => (await stream.next(), ending());
    expect(await codeOf(ending())).toBe('UNAVAILABLE');
    expect(await codeOf(extractor.claim({ waitMs: 50_000 }))).toBe('UNAVAILABLE');
    await holder.query('ROLLBACK').finally(() => holder.end());
    expect(await sending).toMatch(/^intake:/);
    expect(await hub.exited).toBe(0);
    expect(hub.logged().slice(-2)).toMatchObject([
      { msg: 'The hub is stopping', calls: 2 },
      { msg: 'The hub has stopped' },
    ]);
  });

  test('on SIGTERM exits though its database is silent', async () => {
    const proxy = await tcpProxy((await scratchDatabase())!);
    atEnd(() => proxy.close());
    const hub = await serve({ DATABASE_URL: proxy.url });
    let isAsked = false;
    for (const link of proxy.links) link.stall();
    proxy.watch = (link) => ((isAsked = true), link.stall());
    const sent = hub.intake.send({ contract: RAW }).then(
      () => 'sent',
      () => 'failed',
    );
    await until(() => expect(isAsked).toBe(true));

    hub.child.kill('SIGTERM');

    expect([await hub.exited, await sent]).toEqual([0, 'failed']);
    expect(hub.logged().at(-1).msg).toMatch(/^The hub has stopped/);
  });
});
