import { describe, expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { rotateHubKey } from '#hub';
import { createSeal } from '#protocol';
import { agent, type AgentOptions, connect, contract, manifestOf, readKeyFile } from '#sdk';
import { verdictOn } from '../../libs/verifier/log.fixture.js';
import { exportOf, lastingSettings, terminalAt, trustIn } from '../audit/desk.js';
import { runHub, sharedHub } from '../harness/hub.js';
import { freshSpine } from '../harness/spine.js';
import { until } from '../harness/until.js';
import { partnerOf } from '../partners/invited.js';
import { insurer, LARGE } from '../policy/insurer.js';
import { codesOf, RawClient } from '../protocol/raw-client.js';
import { codeOf, pipeline, RAW } from '../protocol/scene.js';
import { Session } from './session.js';

const Note = contract('note', 1, { owner: 'a', schema: z.object({}) });
const Score = contract('score', 1, { owner: 'a', schema: z.object({ risk: z.number() }) });
const Ask = contract('ask', 1, { owner: 'a', schema: z.object({}), reply: Score });

const deadLettersOf = async (admin: RawClient) =>
  (await admin.deadLetters()).map(({ message, reason }) => [message.id, reason]);

describe('an agent on the SDK', () => {
  /** What its handler sees of a gateway's message and its request of a gateway's reply, or why each was refused. */
  async function outcomesFor(policy: (kids: { hub: string; own: string }) => Partial<AgentOptions>): Promise<string[]> {
    const spine = await freshSpine();
    const { url, settings } = spine.hub;
    const declared = (options = {}) => agent('reader', { team: 'a', sends: [Ask], ...options });
    const model = agent('model', { team: 'a', sends: [Note] }).on(Ask, () => ({ risk: 0 }));
    await spine.admin.apply(
      manifestOf(
        model,
        declared().on(Note, () => {}),
      ),
    );
    const key = await spine.keyFor('model');
    const session = await Session.as({ url, ...(await connect({ url, key }).token()) });
    const seen: string[] = [];
    const options = policy({ hub: readKeyFile(settings.hubKeyPath).kid, own: key.kid });
    const reader = declared({ ...options, onError: ({ message }: Error) => seen.push(message) });
    reader.on(Note, (_, { message }) => void seen.push(`${message.sender} by ${message.attestedBy}`));
    await reader.start({ url, key: await spine.keyFor('reader') });
    onTestFinished(() => reader.stop());

    await session.send('note_v1', {});
    await until(() => expect(seen).toHaveLength(1));
    const asked = reader.request(Ask, {}).then(
      ({ risk }) => `risk ${risk}`,
      ({ message }) => message,
    );
    await session.call('ack', { lease: (await session.take()).lease, reply: { risk: 0.5 } });
    return [...seen, await asked];
  }

  test.each<[string, Parameters<typeof outcomesFor>[0]]>([
    ['by default', () => ({})],
    ["with the hub's key among the sender's pins", ({ hub, own }) => ({ pinnedKeys: { model: [own, hub] } })],
  ])("takes a gateway's messages and replies %s, and is told what they are", async (_, policy) => {
    expect(await outcomesFor(policy)).toEqual(['model by gateway', 'risk 0.5']);
  });

  test.each<[string, Parameters<typeof outcomesFor>[0]]>([
    ['acceptGateway: false', () => ({ acceptGateway: false })],
    ['not pinned for model', ({ own }) => ({ pinnedKeys: { model: [own] } })],
    ['not pinned for model', ({ hub }) => ({ pinnedKeys: { model: [hub] } })],
    ['not pinned for spine', ({ own }) => ({ pinnedKeys: { spine: [own] } })],
  ])('refuses both with "%s"', async (why, policy) => {
    expect(await outcomesFor(policy)).toEqual([expect.stringContaining(why), expect.stringContaining(why)]);
  });
});

test("a reply through a gateway falls with its caller's key, and the record of the run shows that", async () => {
  const spine = await freshSpine();
  const { url } = spine.hub;
  const asker = (options = {}) => agent('asker', { team: 'a', sends: [Ask], ...options });
  await spine.admin.apply(
    manifestOf(
      asker(),
      agent('model', { team: 'a' }).on(Ask, () => ({ risk: 0 })),
    ),
  );
  const [key, modelKey] = [await spine.keyFor('asker'), await spine.keyFor('model')];
  const ask = () => asker({ url, key }).request(Ask, {}, { key: 'c-1', idempotencyKey: 'once' });
  const session = await Session.as(await RawClient.signIn(url, modelKey));
  const first = ask();
  await session.call('ack', { lease: (await session.take()).lease, reply: { risk: 0.5 } });
  expect(await first).toEqual({ risk: 0.5 });

  await spine.admin.request('mutation ($kid: String!) { revokeKey(kid: $kid) { kid } }', { kid: modelKey.kid });

  await expect(ask()).rejects.toMatchObject({ code: 'SEAL_INVALID', message: expect.stringContaining('not valid') });
  const { stdout } = await terminalAt(url, spine.adminKey).run('why', 'c-1');
  expect(stdout).toMatch(/model, by its token +\S+ +revoked/);
});

test("a partner can look up the hub's keys, and no list of agents has the hub", async () => {
  const { admin } = await pipeline();
  const { kid } = readKeyFile((await sharedHub()).settings.hubKeyPath);

  expect(await (await partnerOf(admin)).ask('{ agent(name: "spine") { keys { kid } } }')).toEqual({ keys: [{ kid }] });
  expect(await admin.ask('{ agents { name } }')).not.toContainEqual({ name: 'spine' });
});

test("a seal of the hub's is refused from outside, even from the agent that it is for", async () => {
  const { intake } = await pipeline();
  const key = readKeyFile((await sharedHub()).settings.hubKeyPath);
  const message = intake.compose({ contract: RAW });
  const sealing = { key, sender: 'intake', origin: intake.origin, nowMs: Date.now() };
  const seal = createSeal([message.header], { ...sealing, callerKid: intake.key.kid });

  expect(await intake.publish([message], seal)).toMatchObject([
    { code: 'SEAL_INVALID', message: expect.stringContaining('only its gateways') },
  ]);
  expect(codesOf(await intake.publish([message], createSeal([message.header], sealing)))).toEqual(['SEAL_INVALID']);
});

test("a caller's retired key sends nothing new, and its revoked key takes its unsettled messages with it", async () => {
  const { intake, extractor, admin } = await pipeline();
  const session = await Session.as(intake);
  const [leased, queued] = [await session.send('claims_raw_v1', {}), await session.send('claims_raw_v1', {})];
  const end = (how: string) => admin.mutate(how, { kid: intake.key.kid }, '{ kid }');

  await end('retireKey');
  await expect(session.send('claims_raw_v1', {})).rejects.toThrow(/retired, and sends nothing new/);
  const delivery = await extractor.take();
  await end('revokeKey');

  expect(await codeOf(extractor.finish(delivery))).toBe('LEASE_LOST');
  expect(await extractor.claim()).toEqual([]);
  await until(async () =>
    expect(await deadLettersOf(admin)).toEqual([leased, queued].map(({ id }) => [id, 'KEY_REVOKED'])),
  );
  const ids = (await admin.deadLetters()).map(({ id }) => id);
  expect(codesOf(await admin.mutate('redrive', { ids }))).toEqual(['UNDELIVERABLE', 'UNDELIVERABLE']);
});

test("what a gateway sealed is delivered after the hub's key is rotated, and is a dead letter once that is revoked", async () => {
  const { settings } = await lastingSettings();
  let hub = await runHub(settings);
  const restart = async (revoke: boolean) => {
    await hub.stop();
    await rotateHubKey(settings, { revoke });
    hub = await runHub(settings);
  };
  const spine = await freshSpine(hub);
  const seen: string[] = [];
  const reader = agent('reader', { team: 'a' }).on(Note, (_, { message }) => void seen.push(message.id));
  await spine.admin.apply(manifestOf(reader, agent('model', { team: 'a', sends: [Note] })));
  const [modelKey, readerKey] = [await spine.keyFor('model'), await spine.keyFor('reader')];
  const send = async () => (await (await Session.as(await RawClient.signIn(hub.url, modelKey))).send('note_v1', {})).id;

  const before = await send();
  await restart(false);
  const after = await send();
  await reader.start({ url: hub.url, key: readerKey });
  await until(() => expect(new Set(seen)).toEqual(new Set([before, after])));
  await reader.stop();

  const doubted = await send();
  const signed = await (await RawClient.signIn(hub.url, modelKey)).send({ contract: Note.ref });
  await restart(true);
  const admin = await RawClient.signIn(hub.url, spine.adminKey);
  await until(async () => expect(await deadLettersOf(admin)).toEqual([[doubted, 'KEY_REVOKED']]));
  expect(await admin.statusOf(signed)).toMatchObject([{ state: 'QUEUED' }]);
  const trust = await trustIn(connect({ url: hub.url, key: spine.adminKey }));
  expect(verdictOn(await exportOf(terminalAt(hub.url, spine.adminKey)), trust)).toMatchObject({
    findings: [],
    messages: 4,
    gatewayAttested: 3,
  });
});

test('the command marks a gateway-attested message, and no other, wherever it shows one', async () => {
  const Task = { reply: 'claim@1' };
  const { intake, decider, admin, url } = await insurer([LARGE], { payout: Task });
  const signed = await intake.send({ contract: 'claim@1', key: 'c-1' });
  const session = await Session.as(decider);
  const { id } = await session.send(
    'payout_v1',
    { amountCents: 900_000 },
    { lease: (await session.take()).lease, waitMs: 0 },
  );
  const terminal = terminalAt(url, admin.key as never);
  const { verifierKey } = await admin.ask('{ checkpoint { verifierKey } }');
  const marked = async (...args: string[]) =>
    (await terminal.run(...args)).stdout.split('\n').filter((line) => line.includes('gateway-attested'));

  expect(await marked('message', id)).toEqual([expect.stringMatching(/^Sender: +decider \(gateway-attested\)$/)]);
  expect(await marked('task', id)).toEqual([expect.stringMatching(/^Requester: +decider \(gateway-attested\)$/)]);
  expect(await marked('approval', id)).toHaveLength(1);
  for (const args of [['lineage', signed, '--down'], ['why', 'c-1'], ['inbox']])
    expect(await marked(...args)).toEqual([expect.stringContaining(id)]);
  expect(await terminal.json('why', 'c-1', '--out', 'run.jsonl')).toMatchObject({ verified: true });
  expect(await marked('audit', 'verify', 'run.jsonl', '--key', verifierKey)).toEqual([
    expect.stringContaining('1 message gateway-attested'),
  ]);
});
