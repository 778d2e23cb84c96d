import { describe, expect, test } from 'vitest';
import { runSql } from '../harness/cluster.js';
import { runHub, runPeer, type RunningHub, scratchSettings } from '../harness/hub.js';
import { runServe } from '../harness/processes.js';
import { asAdmin, atEnd, postgresUrl, scratchFolder } from '../harness/scratch.js';
import { deadlock, interceptStatements } from '../harness/statements.js';
import { type Link, tcpProxy } from '../harness/tcp-proxy.js';
import { until } from '../harness/until.js';
import { RawClient } from '../protocol/raw-client.js';
import { idOf } from '../protocol/raw-wire.js';
import { pipeline, RAW } from '../protocol/scene.js';

const TIMEOUT_MS = 4000;
const quietHub = async () => runHub(await scratchSettings({ logLevel: 'silent' }));
const urlOf = ({ settings }: RunningHub) => (settings.database as { url: string }).url;

/** A sound hub, and a peer whose way to the database leads through a proxy. */
async function pair(timeoutMs = TIMEOUT_MS) {
  const settings = await scratchSettings({ logLevel: 'silent', notify: true });
  const { url } = settings.database as { url: string };
  const proxy = await tcpProxy(url);
  atEnd(() => proxy.close());
  const sound = await runHub({ ...settings, database: { url, timeoutMs } });
  const scene = await pipeline({}, sound);
  return {
    ...scene,
    sound,
    proxy,
    peer: () => runPeer(sound, { database: { url: proxy.url, timeoutMs } }),
    /** Calls `strike` once, with the connection that first sends `text`. */
    onFirst: (text: string, strike: (link: Link) => void) =>
      new Promise<void>((resolve) => {
        proxy.watch = (link, chunk, direction) => {
          if (direction !== 'request' || !chunk.includes(text)) return;
          proxy.watch = () => {};
          strike(link);
          resolve();
        };
      }),
    published: async () => (await scene.admin.events('types: ["message.published"]')).map(({ data }) => data.id),
  };
}

const at = ({ url }: { url: string }, { key, token, origin }: RawClient) => new RawClient(url, key, token, origin);

describe.skipIf(!postgresUrl).concurrent('faults between a hub and its database (needs PostgreSQL)', () => {
  test('when the reply to COMMIT is lost, a retry on another hub gets the one receipt, also once its seal has expired', async () => {
    const { intake, proxy, peer, published } = await pair();
    const messages = [intake.compose({ contract: RAW })];
    const faulty = await peer();
    let writer: Link | undefined;
    proxy.watch = (link, chunk, direction) => {
      if (chunk.includes('INSERT INTO messages')) writer = link;
      if (link === writer && direction === 'reply' && chunk.includes('COMMIT')) link.cut();
    };

    await expect(at(faulty, intake).publish(messages)).rejects.toMatchObject({ code: 'UNAVAILABLE', retryable: true });

    const longAgo = Math.floor(Date.now() / 1000) - 3600;
    const [inTime] = await intake.publish(messages);
    const [late] = await intake.publish(messages, intake.seal(messages, { iat: longAgo, exp: longAgo + 60 }));
    expect(inTime).toMatchObject({ id: idOf(messages[0]!), duplicate: true });
    expect(late).toEqual(inTime);
    expect(await published()).toEqual([inTime.id]);
  });

  test('a batch of 50 that loses a deadlock is stored whole, and once', async () => {
    const hub = await quietHub();
    const { intake, admin } = await pipeline({}, hub);
    const messages = Array.from({ length: 50 }, () => intake.compose({ contract: RAW }));
    let inserts = 0;
    using _fault = interceptStatements(hub.log.database, (execute, text, parameters) =>
      text.startsWith('INSERT INTO messages') && ++inserts === 1 ? deadlock(execute) : execute(text, parameters),
    );

    const receipts = await intake.publish(messages);

    expect(inserts).toBe(2);
    expect(receipts).toMatchObject(messages.map((message) => ({ id: idOf(message), duplicate: false })));
    expect((await admin.events('types: ["message.published"]')).map(({ data }) => data.id)).toEqual(messages.map(idOf));
  });

  test('a hub that is frozen while it holds the head loses it to the others, and carries on when it wakes', async () => {
    const { intake, sound, proxy, onFirst, published } = await pair();
    const frozen = runServe(['--port', '0', '--data', scratchFolder()], {
      DATABASE_URL: proxy.url,
      SPINE_DATABASE_TIMEOUT: `${TIMEOUT_MS}ms`,
      SPINE_HUB_KEY: sound.settings.hubKeyPath,
      SPINE_PUBLIC_URL: sound.url,
    });
    const there = at({ url: await frozen.url() }, intake);
    const [first, second] = [[intake.compose({ contract: RAW })], [intake.compose({ contract: RAW })]];
    const struck = onFirst('FROM seals', () => frozen.child.kill('SIGSTOP'));
    const interrupted = there.publish(first).catch(() => {});
    await struck;

    await until(() => intake.publish(second));
    frozen.child.kill('SIGCONT');
    await interrupted;
    await until(() => there.publish(first));

    expect(await published()).toEqual([...second, ...first].map(idOf));
  });

  test('so does one that stops half way through sending a statement, which no timeout of the server ends', async () => {
    const { intake, proxy, peer, published } = await pair();
    const large = [intake.compose({ contract: RAW, payload: { text: 'x'.repeat(900_000) } })];
    const small = [intake.compose({ contract: RAW })];
    const faulty = await peer();
    const struck = new Promise<void>((resolve) => {
      proxy.watch = (link, chunk) => {
        // The statement's text has passed by then, and its first parameters.
        if (!chunk.every((byte) => byte === 'x'.charCodeAt(0))) return;
        proxy.watch = () => {};
        link.stall();
        resolve();
      };
    });
    const interrupted = at(faulty, intake)
      .publish(large)
      .catch(() => {});
    await struck;

    await until(() => intake.publish(small));
    await interrupted;
    await until(() => intake.publish(large));

    expect(await published()).toEqual([...small, ...large].map(idOf));
  });

  test('a hub whose connections all go silent gives them up, makes new ones, and can still stop', async () => {
    const { intake, proxy, peer, published } = await pair();
    const messages = [intake.compose({ contract: RAW })];
    const faulty = await peer();
    const silence = () => proxy.links.forEach((link) => link.stall());

    silence();
    await until(() => at(faulty, intake).publish(messages));
    silence();
    await faulty.stop();

    expect(await published()).toEqual(messages.map(idOf));
  });

  test('delivery goes on when the connection that listens goes silent', async () => {
    const { intake, extractor, peer, onFirst } = await pair();
    const deafened = onFirst('LISTEN', (link) => link.dropReplies());
    const deaf = await peer();
    await deafened;
    const stream = at(deaf, extractor).overSocket();
    const deliveries = stream.subscribe('subscription { deliveries { deliveries { message { id } } } }');

    for (let n = 0; n < 3; n++) {
      const id = await intake.send({ contract: RAW });
      expect((await deliveries.next()).deliveries).toEqual([{ message: { id } }]);
    }
    await stream.socket!.dispose();
  });

  test.each(['while idle', 'in a statement', 'between statements'])(
    'a hub whose sessions are ended %s stores the next message once',
    async (moment) => {
      const hub = await quietHub();
      const { intake, admin } = await pipeline({}, hub);
      const messages = [intake.compose({ contract: RAW })];
      let ended = 0;
      const endSessions = async () => {
        const { rowCount } = await runSql(
          asAdmin(urlOf(hub)),
          `SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity
           WHERE datname = current_database() AND backend_type = 'client backend' AND pid <> pg_backend_pid()`,
        );
        ended = rowCount ?? 0;
      };
      let isWritten = false;
      // Only once, or a sweep's commit would start a second round, which would end the session of the first.
      let isStruck = moment === 'while idle';
      using _fault = interceptStatements(hub.log.database, async (execute, text, parameters) => {
        isWritten ||= text.startsWith('INSERT INTO messages');
        if (!isStruck && isWritten && text === 'COMMIT') {
          isStruck = true;
          await Promise.all([moment === 'in a statement' && execute('SELECT pg_sleep(60)'), endSessions()]);
        }
        return execute(text, parameters);
      });

      if (moment === 'while idle') await endSessions();
      await until(() => intake.publish(messages));

      await until(async () => {
        expect(ended).toBeGreaterThan(0);
        expect((await admin.events('types: ["message.published"]')).map(({ data }) => data.id)).toEqual(
          messages.map(idOf),
        );
      });
    },
  );
});
