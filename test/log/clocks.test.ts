import { expect } from 'vitest';
import { runHub } from '../harness/hub.js';
import { runServe } from '../harness/processes.js';
import { scratchFolder, testOnPostgres } from '../harness/scratch.js';
import { until } from '../harness/until.js';
import { codesOf, RawClient } from '../protocol/raw-client.js';
import { contract, RAW, scene } from '../protocol/scene.js';

const BRIEF = 'brief@1';

/** Node's options for a process whose own clock is wrong. */
const skewedBy = (ms: number) =>
  `--import=data:text/javascript,${encodeURIComponent(`const Real = Date;
    globalThis.Date = class extends Real {
      constructor(...args) { args.length > 0 ? super(...args) : super(Real.now() + ${ms}); }
      static now() { return Real.now() + ${ms}; }
      static [Symbol.hasInstance](value) { return value instanceof Real; }
    };`)}`;

testOnPostgres("hubs whose clocks are ten minutes fast and slow decide as the database's clock says", async () => {
  const sound = await runHub();
  const { admin, intake, extractor } = await scene(
    {
      contracts: [contract(RAW, { lease: '5m' }), contract(BRIEF, { lease: '1s' })],
      agents: { intake: { sends: [RAW, BRIEF] }, extractor: { reads: [RAW, BRIEF] } },
    },
    sound,
  );
  const skewed = [600_000, -600_000].map((ms) =>
    runServe(['--port', '0', '--data', scratchFolder()], {
      DATABASE_URL: (sound.settings.database as { url: string }).url,
      SPINE_HUB_KEY: sound.settings.hubKeyPath,
      SPINE_PUBLIC_URL: sound.url,
      SPINE_TOKEN_LIFETIME: '5m',
      NODE_OPTIONS: skewedBy(ms),
    }),
  );
  const urls = await Promise.all(skewed.map((hub) => hub.url()));
  await sound.stop();

  for (const [url, other] of [urls, urls.toReversed()] as [string, string][]) {
    // Each token comes from one hub, and is used on the other.
    const at = async ({ key }: RawClient) => {
      const { token, origin } = await RawClient.signIn(other, key);
      return new RawClient(url, key, token, origin);
    };
    const [auditor, sender, reader] = [await at(admin), await at(intake), await at(extractor)];
    const sealedAt = (offsetS: number) => {
      const [messages, iat] = [[sender.compose({ contract: RAW })], Math.floor(Date.now() / 1000) + offsetS];
      return sender.publish(messages, sender.seal(messages, { iat, exp: iat + 300 }));
    };
    const before = Date.now();

    const outcomes = [...(await sealedAt(-600)), ...(await sealedAt(0)), ...(await sealedAt(600))];
    expect(codesOf(outcomes)).toEqual(['SEAL_EXPIRED', 'ok', 'SEAL_INVALID']);
    const long = await reader.take();
    expect(Date.parse(long.message.admittedAt)).toSatisfy((ms: number) => ms >= before && ms <= Date.now());
    const brief = await sender.send({ contract: BRIEF });
    await reader.take();
    await until(async () => expect(await auditor.statusOf(brief)).toMatchObject([{ state: 'QUEUED', attempts: 1 }]));
    await reader.nack((await reader.take()).lease, 'done with it', false).catch(() => {});
    expect(await reader.finish(long)).toEqual([]);
  }
});
