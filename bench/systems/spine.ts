import { agent, type Agent, connect, type Contract, contract, type KeyFile, manifestOf } from 'shared-spine/sdk';
import { z } from 'zod';
import { generateKeyFile } from '#protocol';
import { addKey } from '../add-key.js';
import { spawnHub } from '../hub-process.js';
import { type Payload, payloadSchema } from '../payload.js';
import type { Sender, System } from '../system.js';

/** As many as graphile-worker's local queue holds. */
const LEASES_IN_HAND = 500;
/** Shared out among the senders. With a single parent, the hub would look up one row for a whole batch. */
const PARENTS = 1024;

const Root = contract('bench.root', 1, { owner: 'bench', schema: z.object({}), requireReader: false });
const Work = contract('bench.work', 1, { owner: 'bench', schema: payloadSchema });

export const spine: System = {
  name: 'Spine',

  async open({ databaseUrl, senders, handle, fail, leftovers }) {
    const { url, adminKeyPath } = await spawnHub(databaseUrl, leftovers);
    const keys = new Map<string, KeyFile>();
    const declare = (name: string, sends: Contract[]): Agent => {
      const key = generateKeyFile(name);
      keys.set(name, key);
      return agent(name, { team: 'bench', sends, url, key, onError: fail });
    };
    const reader = declare('reader', []).on(Work, handle, { concurrency: LEASES_IN_HAND });
    const writers = Array.from({ length: senders }, (_, index) => declare(`sender-${index}`, [Root, Work]));

    const admin = connect({ url, key: adminKeyPath });
    await admin.apply(manifestOf(reader, ...writers));
    for (const [name, key] of keys) await addKey(admin, name, key);
    await reader.start();

    return {
      senders: await Promise.all(writers.map((writer) => senderFor(writer, Math.ceil(PARENTS / senders)))),
      // Each of these states has a partial index, so asking does not cost a scan of the history.
      unackedSql: ['HELD', 'QUEUED', 'LEASED', 'DEAD']
        .map((state) => `SELECT FROM deliveries WHERE namespace = 'default' AND state = '${state}'`)
        .join(' UNION ALL ')
        .concat(' LIMIT 1'),
      close: () => reader.stop(),
    };
  },
};

async function senderFor(writer: Agent, parents: number): Promise<Sender> {
  const roots = await Promise.all(Array.from({ length: parents }, () => writer.publish(Root, {})));
  const parentLists = roots.map(({ id }) => [id]);
  const send = (payload: Payload): Promise<unknown> =>
    writer.publish(Work, payload, { parents: parentLists[payload.serial % parents] });
  // The SDK has no call for a batch: it puts concurrent sends into one request, under one seal.
  return { send, sendBatch: (payloads) => Promise.all(payloads.map(send)) };
}
