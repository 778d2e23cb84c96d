import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { AckPolicy, jetstream, jetstreamManager, RetentionPolicy, StorageType } from '@nats-io/jetstream';
import { connect } from '@nats-io/transport-node';
import { freePort } from '../../test/harness/cluster.js';
import type { Leftovers } from '../leftovers.js';
import type { Payload } from '../payload.js';
import type { Queue, Sender, Setup, System } from '../system.js';

/** The name of the stream, of its subject and of its consumer. */
const WORK = 'work';
/** As many as the other readers hold. */
const MESSAGES_IN_HAND = 500;
const NO_LIMIT = -1;

/** NATS JetStream if its server is installed, and what the report must say either way. */
export function findNats(): { systems: System[]; note: string } {
  // Debian puts it in a folder that only root has on the PATH.
  const folders = [...(process.env.PATH ?? '').split(delimiter), '/usr/sbin'];
  const binary = folders.map((folder) => join(folder, 'nats-server')).find((path) => existsSync(path));
  if (!binary) return { systems: [], note: 'NATS JetStream is left out, since nats-server is not on the PATH.' };
  const version = execFileSync(binary, ['--version'], { encoding: 'utf8' }).trim();
  return {
    systems: [{ name: 'NATS JetStream', open: (setup) => open(binary, setup) }],
    note: `NATS JetStream (${version}) does not fsync each message, and all the others do.`,
  };
}

async function open(binary: string, { senders, handle, fail, leftovers }: Setup): Promise<Queue> {
  const servers = await spawnServer(binary, leftovers);
  const [reading, writing] = await Promise.all([connect({ servers }), connect({ servers })]);
  const manager = await jetstreamManager(reading);
  await manager.streams.add({
    name: WORK,
    subjects: [WORK],
    storage: StorageType.File,
    retention: RetentionPolicy.Limits,
  });
  await manager.consumers.add(WORK, { durable_name: WORK, ack_policy: AckPolicy.Explicit, max_ack_pending: NO_LIMIT });

  const consumer = await jetstream(reading).consumers.get(WORK, WORK);
  const consuming = await consumer.consume({
    max_messages: MESSAGES_IN_HAND,
    callback: (message) => {
      handle(message.json<Payload>());
      message.ack();
    },
  });
  void consuming.closed().then((error) => error && fail(error));

  const stream = jetstream(writing);
  const send = (payload: Payload): Promise<unknown> => stream.publish(WORK, JSON.stringify(payload));
  // The client writes concurrent publishes to its socket together.
  const sender: Sender = { send, sendBatch: (payloads) => Promise.all(payloads.map(send)) };

  return {
    senders: Array.from({ length: senders }, () => sender),
    hasUnacked: async () => (await consumer.info()).num_ack_pending > 0,
    close: async () => {
      await consuming.close();
      await Promise.all([reading.close(), writing.close()]);
    },
  };
}

/** Returns its address. */
async function spawnServer(binary: string, leftovers: Leftovers): Promise<string> {
  const store = await leftovers.add(
    () => mkdtemp(join(tmpdir(), 'nats-')),
    (folder) => rm(folder, { recursive: true, force: true }),
  );
  const port = await freePort();
  const { server } = await leftovers.add(
    () => {
      const args = ['--jetstream', '--store_dir', store, '--addr', '127.0.0.1', '--port', String(port)];
      const child = spawn(binary, args, { stdio: ['ignore', 'ignore', 'pipe'] });
      return { server: child, exited: once(child, 'exit') };
    },
    (started) => started.server.kill('SIGKILL') && started.exited,
  );

  return new Promise((resolve, reject) => {
    // The log is read to its end, since a full pipe would block the server.
    createInterface(server.stderr)
      .on('line', (line) => line.includes('Server is ready') && resolve(`127.0.0.1:${port}`))
      .on('close', () => reject(new Error('nats-server did not start.')));
  });
}
