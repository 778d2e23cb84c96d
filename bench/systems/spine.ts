import { type Agent, connect, type Contract, contract } from 'shared-spine/sdk';
import { spawnHub } from '../hub-process.js';
import { type Payload, payloadFor, payloadSchema } from '../payload.js';
import { requireRuleInForce } from '../policy-rule.js';
import { Roster } from '../roster.js';
import { type Sender, type System, whileRowIn } from '../system.js';

/** As many as graphile-worker's local queue holds. */
export const LEASES_IN_HAND = 500;
/** With a single parent, the hub would look up one row for a whole batch. */
export const PARENTS = 1024;

/** What the parents are. Its budget leaves room for however many children a run of the benchmark gives each. */
export const Root = contract('bench.root', 1, {
  owner: 'bench',
  schema: payloadSchema,
  requireReader: false,
  budget: { hops: 10_000, messages: 1_000_000 },
});
const Work = contract('bench.work', 1, { owner: 'bench', schema: payloadSchema });

// Each of these states has a partial index, so asking does not cost a scan of the history.
export const hasUnacked = whileRowIn(
  ['HELD', 'QUEUED', 'LEASED', 'DEAD']
    .map((state) => `SELECT FROM deliveries WHERE namespace = 'default' AND state = '${state}'`)
    .join(' UNION ALL ')
    .concat(' LIMIT 1'),
);

export const spine: System = {
  name: 'Spine',

  async open({ databaseUrl, senders: count, handle, fail, leftovers }) {
    const { url, adminKeyPath } = await spawnHub(databaseUrl, leftovers);
    const roster = new Roster(url, fail);
    const reader = roster.declare('reader', []).on(Work, handle, { concurrency: LEASES_IN_HAND });
    const writers = Array.from({ length: count }, (_, index) => roster.declare(`sender-${index}`, [Root, Work]));
    await roster.register(connect({ url, key: adminKeyPath }));
    await reader.start();

    // The first also sends alone, so it has as many parents as all would share.
    const senders = await Promise.all(
      writers.map((writer, index) => senderFor(writer, Work, index === 0 ? PARENTS : Math.ceil(PARENTS / count))),
    );
    await requireRuleInForce(senders);
    return { senders, hasUnacked, close: () => reader.stop() };
  },
};

/** Publishes that many parents, which the sender's messages then name in turn. */
export async function senderFor(writer: Agent, work: Contract<typeof payloadSchema>, parents: number): Promise<Sender> {
  const roots = await Promise.all(Array.from({ length: parents }, (_, n) => writer.publish(Root, payloadFor(n))));
  const parentLists = roots.map(({ id }) => [id]);
  const send = (payload: Payload): Promise<unknown> =>
    writer.publish(work, payload, { parents: parentLists[payload.serial % parents] });
  // The SDK has no call for a batch: it puts concurrent sends into one request, under one seal.
  return { send, sendBatch: (payloads) => Promise.all(payloads.map(send)) };
}
