// What a poll of the heads does for the readers that wait, where no NOTIFY tells of another hub's commit.
import { describe, expect, test, vi } from 'vitest';
import { runHub, runPeer, scratchSettings } from '../harness/hub.js';
import { testOnPostgres } from '../harness/scratch.js';
import { statementsFor } from '../harness/statements.js';
import { until } from '../harness/until.js';
import { RawClient } from '../protocol/raw-client.js';
import { codeOf, contract, EXTRACTED, RAW, scene } from '../protocol/scene.js';

const [ASK, ANSWER] = ['ask@1', 'answer@1'];
const hub = await runHub(await scratchSettings({ notify: false }));
type Hub = typeof hub;

function office() {
  return scene(
    {
      contracts: [contract(RAW), contract(EXTRACTED), contract(ANSWER), contract(ASK, { reply: ANSWER })],
      agents: {
        intake: { sends: [RAW, EXTRACTED, ASK] },
        extractor: { reads: [RAW, ASK] },
        archive: { reads: [EXTRACTED] },
      },
    },
    hub,
  );
}

/** Waits until a poll that began after this call has been followed by all its sweeps. */
async function polled({ log }: Hub) {
  using poll = vi.spyOn(log, 'poll');
  await until(() => expect(poll.mock.calls.length).toBeGreaterThan(1));
  await log.idle();
}

/** Starts a long poll, and returns once that has found nothing and the hub has nothing more to tell it. */
async function waiting(reader: RawClient, on: Hub) {
  const claimed = (await RawClient.signIn(on.url, reader.key)).claim({ waitMs: 50_000 });
  await until(() => expect(on.log.waiting.watches).toBe(1));
  await polled(on);
  return { claimed };
}

test('a reader with nothing to do makes no claim, however much the others do', async () => {
  const { intake, extractor, namespace } = await office();
  const { claimed } = await waiting(extractor, hub);

  const sent = await statementsFor(hub.log.database, namespace, async () => {
    await intake.send({ contract: EXTRACTED });
    await polled(hub);
  });

  expect(sent.filter(({ text }) => text.includes('AS asked(reader, contract, count)'))).toEqual([]);
  const id = await intake.send({ contract: RAW });
  expect(await claimed).toMatchObject([{ message: { id } }]);
});

describe('on another hub', () => {
  for (const [what, ref] of [
    ['its own queue', RAW],
    ['a queue of tasks that readers share', ASK],
  ] as const) {
    testOnPostgres(`an idle reader gets what arrives in ${what}, behind the queue of another`, async () => {
      const { intake, extractor } = await office();
      await intake.send({ contract: EXTRACTED });
      const peer = await runPeer(hub);
      const { claimed } = await waiting(extractor, peer);

      const id = await intake.send({ contract: ref });

      expect(await claimed).toMatchObject([{ message: { id } }]);
      await peer.stop();
    });
  }

  testOnPostgres('an idle reader learns that its key is revoked', async () => {
    const { admin, extractor } = await office();
    const peer = await runPeer(hub);
    const refusal = codeOf((await waiting(extractor, peer)).claimed);

    await admin.mutate('revokeKey', { kid: extractor.key.kid }, '{ kid }');

    expect(await refusal).toBe('UNAUTHENTICATED');
    await peer.stop();
  });
});
