import { expect, test } from 'vitest';
import { MAX_QUEUED } from '../../libs/log/committer.js';
import { sharedHub } from '../harness/hub.js';
import { codeOf, pipeline, RAW } from '../protocol/scene.js';

test.each([
  ['commands', MAX_QUEUED.commands, 0],
  ['bytes', 1, MAX_QUEUED.bytes],
])(
  'with too many %s waiting, publishes and claims are shed while acks still queue, up to a bound',
  async (_, count, bytes) => {
    const { log } = await sharedHub();
    const { url, namespace, intake, extractor } = await pipeline();
    await intake.send({ contract: RAW });
    const { lease } = await extractor.take();
    const actor = { namespace, name: 'tester' };
    const nothing = { decide: () => {} };
    const fill = () => Array.from({ length: count }, () => log.submit(actor, { bytes, plan: () => nothing }));
    let resume = () => {};
    const stalled = new Promise<void>((resolve) => (resume = resolve));
    const first = log.submit(actor, { plan: () => stalled.then(() => nothing) });
    await new Promise(setImmediate);
    const waiting = fill();

    await expect(intake.send({ contract: RAW })).rejects.toMatchObject({ code: 'UNAVAILABLE', retryable: true });
    expect([await codeOf(extractor.claim()), (await fetch(`${url}/healthz`)).status]).toEqual(['UNAVAILABLE', 200]);
    const acked = extractor.ack([{ lease }]);
    resume();
    await Promise.all([first, ...waiting]);
    expect(await acked).toMatchObject([{ lease }]);

    const flood = await Promise.allSettled([...fill(), ...fill(), log.submit(actor, { plan: () => nothing })]);
    expect(flood.map(({ status }) => status).lastIndexOf('fulfilled')).toBe(2 * count - 1);
    expect(await codeOf(intake.send({ contract: RAW }))).toBe('ok');
  },
);
