import { expect, onTestFinished, test } from 'vitest';
import { LIMITS } from '#protocol';
import { runPeer, sharedHub } from '../harness/hub.js';
import { postgresUrl } from '../harness/scratch.js';
import { until } from '../harness/until.js';
import { BATCH, type Delivery, RawClient } from './raw-client.js';
import { idOf } from './raw-wire.js';
import { connected, pipeline, RAW } from './scene.js';

const idsOf = (deliveries: Delivery[]) => deliveries.map(({ message }) => message.id);

async function publish(intake: RawClient, count: number): Promise<string[]> {
  const messages = Array.from({ length: count }, () => intake.compose({ contract: RAW }));
  await intake.publish(messages);
  return messages.map(idOf);
}

test('an agent gets exactly its limit of leases from all hubs together, and more as it settles them', async () => {
  const { max } = LIMITS.leasesPerAgent;
  Object.assign(LIMITS.leasesPerAgent, { max: 40 });
  onTestFinished(() => void Object.assign(LIMITS.leasesPerAgent, { max }));
  const hub = await sharedHub();
  const { intake, extractor } = await pipeline();
  const { url } = postgresUrl ? await runPeer(hub) : hub;
  const twin = new RawClient(url, extractor.key, extractor.token, extractor.origin);
  await publish(intake, 60);
  const held: Delivery[] = [];
  const claimUntilRefused = async (client: RawClient) => {
    for (;;) held.push(...(await client.claim({ max: 7 })));
  };
  const refusal = { code: 'LIMIT_EXCEEDED', retryable: true, details: { limit: 'leasesPerAgent', max: 40 } };

  await Promise.all(
    [extractor, twin].map((client) => expect(claimUntilRefused(client)).rejects.toMatchObject(refusal)),
  );
  // A claim that races another may be refused a little early.
  await expect(claimUntilRefused(twin)).rejects.toMatchObject(refusal);

  expect(held).toHaveLength(40);
  await expect(connected(extractor).subscribe(`subscription { deliveries ${BATCH} }`).next()).rejects.toMatchObject(
    refusal,
  );
  await extractor.ack(held.slice(0, 3));
  expect(await twin.claim()).toHaveLength(3);
});

test('after a lease has run out, only the last attempt runs alone, and the others wait for it', async () => {
  const { admin, manifest, intake, extractor } = await pipeline({
    lease: '1s',
    retry: { attempts: 3, backoff: '0ms' },
  });
  const suspects = await publish(intake, 3);
  const lapse = async () => {
    expect(idsOf(await extractor.claim())).toEqual(suspects);
    await until(async () => {
      for (const id of suspects) expect(await admin.statusOf(id)).toMatchObject([{ state: 'QUEUED' }]);
    });
  };
  await lapse();
  await lapse();
  const [raw] = manifest.contracts;
  await admin.apply({ contracts: [{ ...raw, lease: '10m' }] });
  const fresh = await publish(intake, 2);

  const stream = connected(extractor).subscribe(`subscription { deliveries(maxInFlight: 10) ${BATCH} }`);
  const batches: string[][] = [];
  while (batches.length < 4) {
    const { deliveries } = await stream.next();
    batches.push(idsOf(deliveries));
    await extractor.ack(deliveries);
  }

  expect(batches).toEqual([...suspects.map((id) => [id]), fresh]);
});
