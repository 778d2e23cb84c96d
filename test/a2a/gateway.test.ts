import { randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import {
  CancelTaskRequest,
  GetTaskRequest,
  ListTasksRequest,
  SendMessageRequest,
  StreamResponse,
  SubscribeToTaskRequest,
  Task,
  verifyAgentCardSignature,
} from '@a2a-js/sdk';
import { type Client, ClientFactory, JsonRpcTransportFactory } from '@a2a-js/sdk/client';
import {
  ContentTypeNotSupportedError,
  RequestMalformedError,
  TaskNotCancelableError,
  TaskNotFoundError,
  UnsupportedOperationError,
} from '@a2a-js/sdk/errors';
import { expect, test, vi } from 'vitest';
import { z } from 'zod';
import type { KeyFile } from '#protocol';
import { agent, connect, contract, Decline, enrol, manifestOf, type Message, Rejection } from '#sdk';
import { runPeer } from '../harness/hub.js';
import { postgresUrl } from '../harness/scratch.js';
import { freshSpine } from '../harness/spine.js';
import { until } from '../harness/until.js';
import { invite, keyFor } from '../partners/invited.js';
import { rule } from '../policy/insurer.js';
import { RawClient } from '../protocol/raw-client.js';

const Score = contract('score', 1, { owner: 'risk', schema: z.object({ score: z.number() }) });
const Rate = contract('rate', 1, { owner: 'risk', schema: z.object({ claim: z.string() }), reply: Score });
const Audit = contract('audit', 1, { owner: 'risk', schema: z.object({ secretField: z.int() }), reply: Score });
const Gossip = contract('gossip', 1, { owner: 'risk', schema: z.object({}) });

const go = new EventEmitter();
const handled: Message[] = [];
const scorer = agent('scorer', { team: 'risk', a2a: true, onError: () => {} })
  .on(
    Rate,
    async ({ claim }, ctx) => {
      handled.push(ctx.message);
      if (claim === 'foreign') throw new Decline('Only motor claims.');
      if (claim === 'broken') throw new Rejection('The model is down.');
      if (claim === 'unclear')
        return { score: Number(await ctx.ask('a', 'How bad?')) + Number(await ctx.ask('b', 'And the rest?')) };
      if (claim.startsWith('slow')) {
        await once(go, claim, { signal: ctx.signal });
        await ctx.progress('Reading 📄');
        await ctx.progress('Weighing');
      }
      return { score: 0.5 };
    },
    { concurrency: 16 },
  )
  .on(Audit, () => ({ score: 1 }))
  .on(Gossip, () => {});

const spine = await freshSpine();
const { hub, namespace, admin } = spine;
await spine.run(scorer);
await admin.apply({
  agents: [
    ...['desk', 'rival', 'lister', 'hasty'].map((name) => ({ name, team: 'claims', sends: ['rate@1'] })),
    { name: 'both', team: 'claims', sends: ['rate@1', 'audit@1'] },
    { name: 'private', team: 'risk', reads: ['rate@1'] },
  ],
  policies: [
    rule('no-fraud', 'payload.claim == "fraud"', 'deny', { contract: 'rate' }),
    rule('large', 'payload.claim == "large"', 'approve', { contract: 'rate' }),
  ] as any,
  quotas: [{ name: 'hasty', agent: 'hasty', messages: 1, per: '1d' }],
});

const address = `${hub.url}/a2a/${namespace}/scorer/`;
const tokenFor = async (key: KeyFile, scope?: string) => (await connect({ url: hub.url, key, scope }).token()).token;

/** The official client. With `via`, its calls go to that hub. */
async function clientWith(token: string, via = hub.url): Promise<Client> {
  const fetchImpl: typeof fetch = (url, init) =>
    fetch((url as string).replace(hub.url, via), {
      ...init,
      headers: { ...(init?.headers as Record<string, string>), authorization: `Bearer ${token}` },
    });
  return new ClientFactory({ transports: [new JsonRpcTransportFactory({ fetchImpl })] }).createFromUrl(address);
}
const clientOf = async (name: string, via?: string) => clientWith(await tokenFor(await spine.keyFor(name)), via);
const desk = await clientOf('desk');

const request = (parts: object[], more: object = {}, configuration: object = {}) =>
  SendMessageRequest.fromJSON({
    message: { messageId: randomUUID(), role: 'ROLE_USER', parts, ...more },
    configuration,
  });
const rate = (claim: string, more?: object, configuration?: object) =>
  request([{ data: { claim } }], more, configuration);
const AT_ONCE = { returnImmediately: true };

// These give what went over the wire, which reads better than the library's numbers and cases.
const send = async (client: Client, sent: SendMessageRequest): Promise<any> =>
  Task.toJSON((await client.sendMessage(sent)) as Task);
const get = async (client: Client, id: string, historyLength?: number): Promise<any> =>
  Task.toJSON(await client.getTask(GetTaskRequest.fromJSON({ id, historyLength })));
const cancel = async (client: Client, id: string): Promise<any> =>
  Task.toJSON(await client.cancelTask(CancelTaskRequest.fromJSON({ id })));
const subscribe = (client: Client, id: string) => client.resubscribeTask(SubscribeToTaskRequest.fromJSON({ id }));
const next = async (events: AsyncGenerator<StreamResponse>): Promise<any> =>
  StreamResponse.toJSON((await events.next()).value);
const brief = ({ state, message }: any) => [state.replace('TASK_STATE_', ''), message?.parts[0].text];

async function rest(events: AsyncGenerator<StreamResponse>): Promise<unknown[]> {
  const seen = [];
  for await (const event of events) {
    const { statusUpdate, artifactUpdate } = StreamResponse.toJSON(event) as any;
    // A holder that says nothing may or may not be seen to begin.
    if (statusUpdate?.status.state === 'TASK_STATE_WORKING' && !statusUpdate.status.message) continue;
    seen.push(statusUpdate ? brief(statusUpdate.status) : artifactUpdate.artifact.parts[0].data);
  }
  return seen;
}

async function release(claim: string): Promise<void> {
  await until(() => expect(go.listenerCount(claim)).toBe(1));
  go.emit(claim);
}

const SLOW_ENDING = [['WORKING', 'Reading 📄'], ['WORKING', 'Weighing'], { score: 0.5 }, ['COMPLETED', undefined]];

test('a card needs no token, names only the tasks, and is signed by a published key', async () => {
  const verify = verifyAgentCardSignature(async (kid, jku) => {
    expect(jku).toBe(`${hub.url}/.well-known/jwks.json`);
    const { keys } = (await (await fetch(jku!)).json()) as any;
    return keys.find((key: any) => key.kid === kid);
  });
  vi.spyOn(console, 'debug').mockImplementation(() => {});
  const card = (await (await fetch(`${address}.well-known/agent-card.json`)).json()) as any;

  expect(card).toMatchObject({
    name: `${namespace}/scorer`,
    skills: [{ id: 'audit' }, { id: 'rate', tags: ['rate@1'] }],
  });
  expect(JSON.stringify({ ...card, signatures: [] })).not.toMatch(/risk|secretField|gossip/);
  await verify(card);
  for (const forged of [
    { skills: [] },
    { securitySchemes: { spine: { httpAuthSecurityScheme: { scheme: 'Basic' } } } },
  ])
    await expect(verify({ ...card, ...forged })).rejects.toThrow('No valid signatures');

  const { skills } = await desk.getAgentCard(undefined, verify);
  expect(skills).toMatchObject([{ id: 'rate', description: expect.stringContaining('"claim":{"type":"string"}') }]);
});

test('an agent that has not opted in looks like one that does not exist', async () => {
  const answers = await Promise.all(
    [`${namespace}/private`, `${namespace}/nobody`, 'nowhere/scorer', 'scorer'].map(async (id) => {
      const response = await fetch(`${hub.url}/a2a/${id}/.well-known/agent-card.json`);
      return `${response.status} ${await response.text()}`;
    }),
  );

  expect([...new Set(answers)]).toEqual([expect.stringMatching(/^404 .*No agent with/)]);
});

test('an agent of the default namespace has a card by its name alone, for as long as it opts in', async () => {
  const root = connect({ url: hub.url, key: hub.settings.adminKeyPath });
  const card = () => fetch(`${hub.url}/a2a/greeter/.well-known/agent-card.json`);
  const greeter = { name: 'greeter', team: 'risk', reads: ['rate@1'] };

  await root.apply({ ...manifestOf(Rate), agents: [{ ...greeter, a2a: true }] });
  await until(async () =>
    expect(await (await card()).json()).toMatchObject({ supportedInterfaces: [{ url: `${hub.url}/a2a/greeter/` }] }),
  );
  await root.apply({ agents: [greeter] });
  await until(async () => expect((await card()).status).toBe(404));
});

test('a stock client completes a task, which is gateway-attested', async () => {
  const more = { contextId: 'c-17', metadata: { priority: 3, deadline: '5m' } };
  const task = await send(desk, request([{ text: 'Be fair' }, { data: { claim: 'plain' } }], more));

  expect(task).toMatchObject({
    contextId: 'c-17',
    status: { state: 'TASK_STATE_COMPLETED' },
    artifacts: [
      { name: 'score@1', parts: [{ data: { score: 0.5 } }], metadata: { standing: 'SOUND', attestedBy: 'SENDER' } },
    ],
  });
  expect(await get(desk, task.id)).toEqual(task);
  expect(handled.find(({ id }) => id === task.id)).toMatchObject({
    sender: 'desk',
    attestedBy: 'gateway',
    key: 'c-17',
    objective: 'Be fair',
    priority: 3,
  });
  expect(await admin.request('query ($id: ID!) { message(id: $id) { attestedBy } }', { id: task.id })).toEqual({
    message: { attestedBy: 'GATEWAY' },
  });
});

test('text is the payload where it is JSON, or where the contract has one field for it', async () => {
  for (const text of ['foreign', '{"claim":"foreign"}'])
    expect(brief((await send(desk, request([{ text }]))).status)).toEqual(['REJECTED', 'Only motor claims.']);
});

test('a messageId starts one task, on whichever hub, and any hub can stream it', async () => {
  const elsewhere = await clientOf('desk', (postgresUrl ? await runPeer(hub) : hub).url);
  const sent = rate('slow, twice', {}, AT_ONCE);
  const [{ id }, again] = await Promise.all([send(desk, sent), send(elsewhere, sent)]);
  const events = subscribe(elsewhere, id);

  expect(again.id).toBe(id);
  expect((await next(events)).task.id).toBe(id);
  await release('slow, twice');
  expect(await rest(events)).toEqual(SLOW_ENDING);
  await expect(send(desk, rate('other', { messageId: sent.message!.messageId }))).rejects.toThrow('ID_CONFLICT');
  await expect(subscribe(desk, id).next()).rejects.toThrow(UnsupportedOperationError);
});

test('a stream has the task, its progress, its result and its end', async () => {
  const events = desk.sendMessageStream(rate('slow, streamed'));
  const { task } = await next(events);
  await release('slow, streamed');

  expect(await rest(events)).toEqual(SLOW_ENDING);
  expect((await get(desk, task.id, 1)).history).toMatchObject([{ parts: [{ text: 'Weighing' }] }]);
});

test('a question is answered by a message to its task, and a repeat does not answer the next', async () => {
  const asked = await send(desk, rate('unclear'));
  expect(brief(asked.status)).toEqual(['INPUT_REQUIRED', 'How bad?']);

  const first = request([{ text: '3' }], { taskId: asked.id });
  expect(brief((await send(desk, first)).status)).toEqual(['INPUT_REQUIRED', 'And the rest?']);
  expect(brief((await send(desk, first)).status)).toEqual(['INPUT_REQUIRED', 'And the rest?']);
  await expect(send(desk, request([{ text: '9' }], { taskId: asked.id, contextId: 'x' }))).rejects.toThrow('context');

  const done = await send(desk, request([{ data: 4 }], { taskId: asked.id, contextId: asked.contextId }));
  expect(done.artifacts[0].parts[0].data).toEqual({ score: 7 });
  expect(done.history.slice(1).map(({ role, parts }: any) => `${role} ${parts[0].text}`)).toEqual([
    'ROLE_AGENT How bad?',
    'ROLE_USER 3',
    'ROLE_AGENT And the rest?',
    'ROLE_USER 4',
  ]);
  await expect(send(desk, request([{ text: '5' }], { taskId: asked.id }))).rejects.toThrow(UnsupportedOperationError);
});

test('a task can be cancelled until it ends, and a failure names its cause', async () => {
  const { id } = await send(desk, rate('slow, cancelled', {}, AT_ONCE));
  const failed = await send(desk, rate('broken'));
  const late = await send(desk, rate('slow, late', { metadata: { deadline: '1ms' } }));

  expect((await cancel(desk, id)).status.state).toBe('TASK_STATE_CANCELED');
  expect((await cancel(desk, id)).status.state).toBe('TASK_STATE_CANCELED');
  expect(brief(failed.status)).toEqual(['FAILED', expect.stringContaining('The model is down.')]);
  expect(brief(late.status)).toEqual(['FAILED', 'Its deadline passed.']);
  await expect(cancel(desk, failed.id)).rejects.toThrow(TaskNotCancelableError);
});

test('a list has the latest change first, in pages, by context, state and time', async () => {
  const lister = await clientOf('lister');
  const list = async (filter: object) => {
    const { tasks, ...page } = await lister.listTasks(ListTasksRequest.fromJSON(filter));
    return { ...page, ids: tasks.map(({ id }) => id), artifacts: tasks.flatMap(({ artifacts }) => artifacts).length };
  };
  const oldest = await send(lister, rate('slow, listed', {}, AT_ONCE));
  const asking = await send(lister, rate('unclear'));
  const done = await send(lister, rate('plain', { contextId: asking.contextId }));
  await until(async () => expect((await list({ status: 'TASK_STATE_WORKING' })).ids).toEqual([oldest.id]));
  const { status } = await cancel(lister, oldest.id);

  const first = await list({ pageSize: 2 });
  expect(first).toMatchObject({ ids: [oldest.id, done.id], totalSize: 3, artifacts: 0 });
  expect(await list({ pageToken: first.nextPageToken })).toMatchObject({ ids: [asking.id], nextPageToken: '' });
  expect(await list({ contextId: asking.contextId, includeArtifacts: true })).toMatchObject({
    ids: [done.id, asking.id],
    artifacts: 1,
  });
  expect(await list({ status: 'TASK_STATE_INPUT_REQUIRED' })).toMatchObject({ ids: [asking.id], totalSize: 1 });
  expect((await list({ statusTimestampAfter: status.timestamp })).ids).toEqual([oldest.id]);
  for (const wrong of [{ pageToken: 'x' }, { pageSize: 101 }, { statusTimestampAfter: 'yesterday' }])
    await expect(list(wrong)).rejects.toThrow(RequestMalformedError);
});

test('a caller has no way to a task that it did not send to this agent', async () => {
  const { id } = await send(desk, rate('unclear'));
  const own = await connect({ url: hub.url, key: await spine.keyFor('rival') }).publish(
    'rate@1',
    { claim: 'x' },
    { to: 'private' },
  );
  const [rival, holder] = await Promise.all([clientOf('rival'), clientOf('scorer')]);

  for (const [client, taskId] of [
    [rival, id],
    [holder, id],
    [rival, own.id],
    [rival, 'no\0task'],
  ] as const) {
    await expect(get(client, taskId)).rejects.toThrow(TaskNotFoundError);
    await expect(cancel(client, taskId)).rejects.toThrow(TaskNotFoundError);
    await expect(subscribe(client, taskId).next()).rejects.toThrow(TaskNotFoundError);
    await expect(send(client, request([{ text: '1' }], { taskId }))).rejects.toThrow(TaskNotFoundError);
  }
  expect(await rival.listTasks(ListTasksRequest.fromJSON({}))).toMatchObject({ tasks: [], totalSize: 0 });
});

test('a held task waits for its approval, and a stream outlasts that', async () => {
  const decide = (field: string, id: string) =>
    admin.request(`mutation ($id: ID!) { ${field}(id: $id, reason: "Looked") { state } }`, { id });
  const [held, denied] = [await send(desk, rate('large')), await send(desk, rate('large'))];
  const events = subscribe(desk, held.id);

  expect(brief((await next(events)).task.status)).toEqual(['AUTH_REQUIRED', expect.stringContaining('approve')]);
  await decide('approve', held.id);
  await decide('deny', denied.id);
  expect((await rest(events)).slice(-2)).toEqual([{ score: 0.5 }, ['COMPLETED', undefined]]);
  expect(brief((await get(desk, denied.id)).status)).toEqual([
    'FAILED',
    expect.stringContaining('approval was denied'),
  ]);
});

test('contracts, policy, quotas and scopes refuse as they do anywhere, and name the cause', async () => {
  const [hasty, both] = await Promise.all([clientOf('hasty'), clientOf('both')]);
  const narrowed = await clientWith(await tokenFor(await spine.keyFor('both'), 'send:audit'));
  await send(hasty, rate('plain'));
  const count = handled.length;

  await expect(send(desk, request([{ data: { claim: 7 } }]))).rejects.toMatchObject({
    envelopeCode: -32_602,
    data: [{ reason: 'CONTRACT_VIOLATION' }, { fieldViolations: [{ field: '/claim' }] }],
  });
  await expect(desk.sendMessageStream(rate('fraud')).next()).rejects.toMatchObject({
    data: [{ reason: 'POLICY_DENIED', metadata: { rule: 'no-fraud' } }],
  });
  await expect(send(hasty, rate('plain'))).rejects.toMatchObject({
    data: [{ reason: 'LIMIT_EXCEEDED', metadata: { retryAfterMs: expect.any(String) } }],
  });
  await expect(send(narrowed, rate('plain', { metadata: { skill: 'rate' } }))).rejects.toThrow(
    'FORBIDDEN: Sending rate@1',
  );
  await expect(send(both, rate('plain'))).rejects.toThrow('Set `metadata.skill` to one of audit@1, rate@1');
  await expect(send(both, rate('plain', { metadata: { skill: 'gossip' } }))).rejects.toThrow('has no skill "gossip"');
  await expect(send(desk, rate('plain', { metadata: { deadline: 'soon' } }))).rejects.toThrow('/metadata/deadline');
  await expect(send(desk, request([{ raw: 'AAAA' }]))).rejects.toThrow(ContentTypeNotSupportedError);
  await expect(send(narrowed, request([{ text: 'Hello' }]))).rejects.toThrow('audit@1 takes JSON');
  expect(handled).toHaveLength(count);
});

test("a call needs A2A 1.0, and an agent's token of the same namespace", async () => {
  const call = async (
    token: string,
    version = '1.0',
    body: unknown = { jsonrpc: '2.0', id: 1, method: 'ListTasks', params: {} },
  ) => {
    const headers = { authorization: `Bearer ${token}`, 'a2a-version': version, 'content-type': 'application/json' };
    const response = await fetch(address, { method: 'POST', headers, body: JSON.stringify(body) });
    return `${response.status} ${await response.text()}`;
  };
  const own = await tokenFor(await spine.keyFor('rival'));
  const foreign = await tokenFor((await freshSpine()).adminKey);

  expect(await call(own)).toMatch(/^200 .*"totalSize":0/);
  expect(await call(own, '')).toMatch(/^200 .*-32009/);
  const sending = (part: unknown) => ({
    jsonrpc: '2.0',
    id: 1,
    method: 'SendMessage',
    params: { message: { messageId: 'm', parts: [part] } },
  });
  for (const body of [null, [], ...[null, { text: { claim: 'x' } }, { text: 'x', data: {} }].map(sending)])
    expect(await call(own, '1.0', body)).toMatch(/^200 .*"code":-32602/);
  expect(await call('forged')).toMatch(/^401 /);
  expect(await call(await tokenFor(spine.adminKey))).toMatch(/^403 .*is an operator/);
  expect(await call(foreign)).toMatch(/^403 .*opens only the agents at/);
});

test('a partner can use it, and is told no more than elsewhere', async () => {
  const code = await invite(await RawClient.signIn(hub.url, spine.adminKey), { team: 'risk', sends: ['rate@1'] });
  const key = keyFor(code);
  await enrol(code, { url: hub.url, key });
  const acme = await clientWith(await tokenFor(key));

  const asked = await send(acme, rate('unclear'));
  await send(acme, request([{ text: '1' }], { taskId: asked.id }));
  const done = await send(acme, request([{ text: '2' }], { taskId: asked.id }));

  expect(brief(asked.status)).toEqual(['INPUT_REQUIRED', 'How bad?']);
  expect(done.artifacts[0].parts[0].data).toEqual({ score: 3 });
  expect(brief((await send(acme, rate('broken'))).status)).toEqual(['FAILED', 'It failed.']);
  expect((await acme.listTasks(ListTasksRequest.fromJSON({}))).totalSize).toBe(2);
  const refusal = await send(acme, rate('fraud')).catch((error: unknown) => error);
  expect(refusal.data).toEqual([expect.objectContaining({ reason: 'POLICY_DENIED', metadata: {} })]);
});
