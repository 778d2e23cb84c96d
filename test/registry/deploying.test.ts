import { expect, test } from 'vitest';
import { z } from 'zod';
import { type Agent, agent, contract, type Contract, manifestOf } from '#sdk';
import { atEnd } from '../harness/scratch.js';
import { freshSpine } from '../harness/spine.js';

const claim = <Shape extends z.ZodRawShape>(version: number, shape: Shape) =>
  contract('claim', version, { owner: 'intake', schema: z.object({ n: z.int(), ...shape }) });
const V1 = claim(1, { amountCents: z.int() });
const V2 = claim(2, { totalCents: z.int() });
const extractor = (...sends: Contract[]) => agent('extractor', { team: 'intake', sends });
const payer = () => agent('payer', { team: 'pay' });
const DRIFT = '{ drift { agent side contract compatible difference } }';
const SEAM = `{ seam(writer: "extractor", reader: "payer") {
  written read compatible mismatch witness readerReportedAt fields { path written { type required } read { type required } matches }
} }`;

async function stage(...registered: Agent[]) {
  const spine = await freshSpine();
  await spine.admin.apply(manifestOf(...registered));
  const keys = { extractor: await spine.keyFor('extractor'), payer: await spine.keyFor('payer') };
  /** Starts code without registering it. */
  const deploy = async (code: Agent) => {
    await code.start({ url: spine.hub.url, key: keys[code.name as 'payer'] });
    atEnd(() => code.stop());
    return code;
  };
  return { ...spine, deploy, apply: (...code: (Agent | Contract)[]) => spine.admin.apply(manifestOf(...code)) };
}

test('a breaking change goes through the rollout that its refusal gives, under traffic, with no message lost', async () => {
  const handled: string[] = [];
  const note = (version: number) => (payload: { n: number }) => void handled.push(`${payload.n} as ${version}`);
  const payerOf = (...versions: (typeof V1 | typeof V2)[]) =>
    versions.reduce((code, one) => code.on<{ n: number }>(one, note(one.version), { concurrency: 8 }), payer());
  const { admin, apply, deploy, events } = await stage(extractor(V1), payerOf(V1));
  let [writing, reading] = [await deploy(extractor(V1)), await deploy(payerOf(V1))];
  const redeploy = async (code: Agent) => {
    const old = reading;
    reading = await deploy(code);
    await old.stop();
  };

  const sent: string[] = [];
  let version = 1;
  let flowing = true;
  const traffic = (async () => {
    for (let n = 0; flowing; n++) {
      const as = version;
      await (as === 1 ? writing.publish(V1, { n, amountCents: n }) : writing.publish(V2, { n, totalCents: n }));
      sent.push(`${n} as ${as}`);
    }
  })();
  const moreTraffic = async () => {
    const count = sent.length;
    await expect.poll(() => sent.length).toBeGreaterThan(count + 5);
  };

  const refusal = await apply(extractor(V2)).catch((error) => error);
  expect(refusal.details.breaks[0].rollout).toEqual([
    'Register claim@2, and list both claim@1 and claim@2 under the reads of payer. Apply that, then deploy payer with a handler for each.',
    'Once every reader has, list both under the sends of extractor. Apply that, then deploy extractor to send claim@2.',
    'Drop claim@1 from the sends of extractor, and wait for its queued messages to settle.',
    'Drop claim@1 from the reads of payer, and retire it.',
  ]);
  await apply(payerOf(V1, V2));
  await moreTraffic();
  await redeploy(payerOf(V1, V2));

  await apply(extractor(V1, V2));
  await moreTraffic();
  [writing, version] = [await deploy(extractor(V2)), 2];
  await moreTraffic();

  await apply(extractor(V2));
  const last = { agents: manifestOf(payerOf(V2)).agents, contracts: [{ name: 'claim', version: 1, retired: true }] };
  await expect.poll(async () => (await admin.check(last)).breaks).toEqual([]);
  // The running payer still has its handler of the old version, which is no reason for it to stop.
  await admin.apply(last);
  await moreTraffic();
  await expect.poll(() => handled).toContain(sent.at(-1));
  await redeploy(payerOf(V2));
  await moreTraffic();

  flowing = false;
  await traffic;
  await expect.poll(() => handled.toSorted()).toEqual(sent.toSorted());
  expect(new Set(sent.map((one) => one.at(-1)))).toEqual(new Set(['1', '2']));
  expect([await events('delivery.failed'), await events('delivery.dead-lettered')]).toEqual([[], []]);
});

test('a handler that is deployed before its version is registered waits for it', async () => {
  const seen: number[] = [];
  const both = () =>
    payer()
      .on(V1, () => {})
      .on(V2, ({ totalCents }) => void seen.push(totalCents));
  const { apply, deploy } = await stage(
    extractor(V1),
    payer().on(V1, () => {}),
  );
  await deploy(both());

  await apply(extractor(V2), both());
  await (await deploy(extractor(V1, V2))).publish(V2, { n: 1, totalCents: 7 });

  await expect.poll(() => seen).toEqual([7]);
});

test('a running reader receives a compatible version with no redeploy, even through strict objects', async () => {
  const line = { text: z.string() };
  const strict = (version: number, more = {}) =>
    contract('claim', version, {
      owner: 'intake',
      schema: z.strictObject({ lines: z.array(z.strictObject({ ...line, ...more })), ...more }),
    });
  const [Old, New] = [strict(1), strict(2, { note: z.string().optional() })];
  const seen: unknown[] = [];
  const reading = payer().on(Old, (payload, { message }) => void seen.push(message.contract, payload));
  const { apply, deploy } = await stage(extractor(Old), reading);
  await deploy(reading);

  await apply(extractor(New));
  const payload = { lines: [{ text: 'roof', note: 'a' }], note: 'b' };
  await (await deploy(extractor(New))).publish(New, payload as never);

  await expect.poll(() => seen).toEqual(['claim@2', { lines: [{ text: 'roof' }] }]);
});

test('old code starts and keeps working after the registry has moved on, as long as it can read what it is sent', async () => {
  const Wider = claim(2, { amountCents: z.int(), currency: z.enum(['EUR']) });
  const seen: number[] = [];
  const oldCode = () => payer().on(V1, ({ n }) => void seen.push(n));
  const { admin, apply, deploy } = await stage(extractor(V1), oldCode());
  const running = await deploy(oldCode());

  await apply(
    extractor(Wider),
    payer().on(Wider, () => {}),
  );
  const writing = await deploy(extractor(Wider));
  await writing.publish(Wider, { n: 1, amountCents: 1, currency: 'EUR' });
  await expect.poll(() => seen).toEqual([1]);
  await running.stop();
  await deploy(oldCode());
  await writing.publish(Wider, { n: 2, amountCents: 1, currency: 'EUR' });

  await expect.poll(() => seen).toEqual([1, 2]);
  expect((await admin.request(DRIFT)).drift).toEqual([
    {
      agent: 'payer',
      side: 'READS',
      contract: 'claim@1',
      compatible: true,
      difference: 'It is not registered for claim@1, and reads claim@2 as that.',
    },
  ]);
});

test('a running agent outlives an apply that drops one of its reads, and takes it up again when it is back', async () => {
  const Note = contract('note', 1, { owner: 'intake', schema: z.object({ n: z.int() }), requireReader: false });
  const [seen, errors]: [string[], string[]] = [[], []];
  const both = agent('payer', { team: 'pay', onError: ({ message }) => errors.push(message) })
    .on(V1, ({ n }) => void seen.push(`claim ${n}`))
    .on(Note, ({ n }) => void seen.push(`note ${n}`));
  const { apply, deploy } = await stage(extractor(V1, Note), both);
  const writing = await deploy(extractor(V1, Note));
  await deploy(both);

  await apply(payer().on(V1, () => {}));
  await expect.poll(() => errors).toEqual([expect.stringContaining('It is not registered to read note@1.')]);
  await writing.publish(V1, { n: 1, amountCents: 1 });
  await expect.poll(() => seen).toEqual(['claim 1']);
  await apply(both);
  await writing.publish(Note, { n: 2 });

  await expect.poll(() => seen).toEqual(['claim 1', 'note 2']);
  expect(errors).toHaveLength(1);
});

test('a running reader leaves in the queue a version that the registry routes to it and its code cannot read', async () => {
  const [seen, errors]: [number[], string[]] = [[], []];
  const { apply, deploy, deliveriesOf } = await stage(
    extractor(V1),
    payer().on(V1.pick('n'), () => {}),
  );
  await deploy(
    agent('payer', { team: 'pay', onError: ({ message }) => errors.push(message) }).on(
      V1,
      ({ n }) => void seen.push(n),
    ),
  );

  await apply(extractor(V1, V2));
  const writing = await deploy(extractor(V1, V2));
  const unreadable = await writing.publish(V2, { n: 1, totalCents: 1 });
  await writing.publish(V1, { n: 2, amountCents: 1 });

  await expect.poll(() => seen).toEqual([2]);
  expect(await deliveriesOf(unreadable.id)).toEqual([{ reader: 'payer', state: 'QUEUED', attempts: 0 }]);
  expect(errors).toEqual([expect.stringContaining('cannot read the claim@2')]);
});

test('a running reader follows the registry to another version, although it may still claim its own', async () => {
  const Noted = claim(2, { amountCents: z.int(), note: z.string().optional() });
  const seen: number[] = [];
  const reading = payer().on(V1, ({ n }) => void seen.push(n));
  const { apply, deploy } = await stage(extractor(V1), reading);
  await deploy(reading);
  await (await deploy(extractor(V1))).publish(V1, { n: 1, amountCents: 1 });
  await expect.poll(() => seen).toEqual([1]);

  await apply(
    extractor(V1, Noted),
    payer().on(Noted, () => {}),
  );
  await (await deploy(extractor(Noted))).publish(Noted, { n: 2, amountCents: 1 });

  await expect.poll(() => seen).toEqual([1, 2]);
});

test.each([
  [
    'reads a version that it could not be sent',
    () => payer().on(V2, () => {}),
    /cannot read the claim@1 .*\/totalCents is required/,
  ],
  [
    'has edited the schema that it reads',
    () => payer().on(claim(1, { amountCents: z.string() }), () => {}),
    /\/amountCents must be a string/,
  ],
  [
    'has made a field that it sends nullable',
    () => extractor(claim(1, { amountCents: z.int().nullable() })),
    /\/amountCents must be an integer, not null/,
  ],
  [
    'sends a field that the contract lacks',
    () => extractor(claim(1, { amountCents: z.int(), note: z.string().optional() })),
    /\/note/,
  ],
  ['sends a version that it is not registered for', () => extractor(V2), /not registered to send claim@2/],
])('code that %s does not start, and is told the difference', async (_, code, difference) => {
  const { admin, deploy } = await stage(
    extractor(V1),
    payer().on(V1, () => {}),
  );

  await expect(deploy(code())).rejects.toThrow(difference);

  expect(await admin.request(DRIFT)).toEqual({ drift: [] });
});

test('code that differs and is compatible starts, shows as drift, and is recorded once', async () => {
  const { admin, deploy, events } = await stage(
    extractor(V1),
    payer().on(V1.pick('n'), () => {}),
  );

  for (let start = 0; start < 2; start++) {
    await deploy(extractor(claim(1, { amountCents: z.int().positive() })));
    await deploy(payer().on(V1.pick('n', 'amountCents'), () => {}));
  }

  expect((await admin.request(DRIFT)).drift).toMatchObject([
    { agent: 'extractor', compatible: true, difference: expect.stringContaining('is not the registered one') },
    {
      agent: 'payer',
      compatible: true,
      difference: 'It reads the fields amountCents, n of claim@1, and is registered for the fields n.',
    },
  ]);
  expect(await events('deployment.reported')).toHaveLength(2);
});

test('a seam shows what is deployed, and so finds a mismatch that the registry cannot see', async () => {
  const { admin, apply, deploy } = await stage(
    extractor(V1),
    payer().on(V1.pick('n'), () => {}),
  );
  const integer = { type: 'integer', required: true };
  expect((await admin.request(SEAM)).seam).toMatchObject([
    {
      written: 'claim@1',
      read: 'claim@1',
      compatible: true,
      readerReportedAt: null,
      fields: [{ path: '/n', read: integer }, { read: null }],
    },
  ]);
  await (await deploy(payer().on(V1, () => {}))).stop();

  // The registry believes that the payer needs only `n`, so it lets this through.
  await apply(extractor(V2));
  await deploy(extractor(V2));

  expect((await admin.request(SEAM)).seam).toEqual([
    {
      written: 'claim@2',
      read: 'claim@1',
      compatible: false,
      mismatch: expect.stringMatching(/^\/amountCents is required/),
      witness: { n: expect.any(Number), totalCents: expect.any(Number) },
      readerReportedAt: expect.any(String),
      fields: [
        { path: '/n', written: integer, read: integer, matches: true },
        { path: '/totalCents', written: integer, read: null, matches: true },
        { path: '/amountCents', written: null, read: integer, matches: false },
      ],
    },
  ]);
  expect((await admin.request(DRIFT)).drift).toMatchObject([{ agent: 'payer', compatible: false }]);
});

test('apply says which zod refinements only the SDK enforces', async () => {
  const { apply } = await stage(extractor(V1), payer());
  const Refined = claim(3, { lines: z.array(z.object({ iban: z.string().refine((text) => text.startsWith('DE')) })) });

  const { warnings } = await apply(Refined);

  expect(warnings).toEqual([
    'claim@3 has zod refinements, which only the SDK enforces, and not the hub or the checker: /lines/*/iban.',
  ]);
  expect(() => claim(4, { code: z.string().regex(/^ab$/i) })).toThrow('write /^ab$/i without them');
});
