import { EventEmitter, once } from 'node:events';
import { SendMessageRequest } from '@a2a-js/sdk';
import { ClientFactory } from '@a2a-js/sdk/client';
import { beforeAll, describe, expect, test } from 'vitest';
import { z } from 'zod';
import { agent, connect, contract, manifestOf, type TaskError } from '#sdk';
import { adminsDesk, type Desk, type Running, Terminal } from '../cli/terminal.js';
import { until } from '../harness/until.js';
import { type RemoteAgent, remoteAgent, type Turn } from './remote-agent.js';

const Score = contract('score', 1, { owner: 'risk', schema: z.object({ score: z.number() }) });
const Rate = contract('rate', 1, {
  owner: 'risk',
  schema: z.object({ claim: z.string() }),
  reply: Score,
  retry: { attempts: 20, backoff: '10ms' },
});
const Answer = contract('answer', 1, { owner: 'risk', schema: z.object({ text: z.string() }) });
const Order = contract('order', 1, {
  owner: 'risk',
  schema: z.object({ item: z.string() }),
  reply: Answer,
  class: 'write',
  retry: { backoff: '10ms' },
});

const requester = agent('desk', { team: 'claims', sends: [Rate, Order], allow: ['write'] });
const go = new EventEmitter();
let desk: Desk;

const failureOf = (request: Promise<unknown>): Promise<TaskError> =>
  request.then(
    () => expect.fail('The task completed.'),
    (error: TaskError) => error,
  );
const ask = async (query: string, id: string): Promise<any> => desk.spine.admin.request(query, { id });
const taskOf = async (id: string) =>
  (await ask('query ($id: ID!) { task(id: $id) { state updates { kind id text } reply { body } } }', id)).task;
const effectsOf = async (id: string) =>
  (await ask('query ($id: ID!) { message(id: $id) { effects { key name state receipt } } }', id)).message.effects;

async function startBridge(env: Record<string, string>, ...args: string[]): Promise<Running> {
  const running = new Terminal({ SPINE_URL: desk.spine.hub.url, ...env }).start('bridge', ...args);
  await Promise.race([once(running.child.stdout, 'data'), running.ended.then(({ stderr }) => expect.fail(stderr))]);
  return running;
}

beforeAll(async () => {
  desk = await adminsDesk();
  await desk.spine.admin.apply({
    ...manifestOf(Rate, Order),
    agents: [
      { name: 'oracle', team: 'risk', reads: ['rate@1'] },
      { name: 'shop', team: 'risk', reads: ['order@1'] },
    ],
  });
  await Promise.all([desk.as('oracle'), desk.as('shop'), desk.spine.run(requester)]);
});

describe('an agent that streams and takes JSON', () => {
  let remote: RemoteAgent;
  let bridge: Running;
  const runBridge = () =>
    startBridge(
      { SPINE_KEY: desk.terminal.path('oracle.key.json'), SPINE_BRIDGE_CREDENTIAL: 's3cret' },
      'rate@1',
      remote.url,
    );
  const about = (claim: string, all: any[][]) => all.filter((parts) => parts.at(-1).data.claim === claim);
  const hasKey: RemoteAgent['gate'] = (_, headers) => (headers['x-api-key'] === 's3cret' ? undefined : 401);

  async function rate({ parts, isFollowUp, status, artifact }: Turn): Promise<void> {
    const claim: string = isFollowUp ? 'answered' : parts.at(-1).data.claim;
    if (claim === 'unclear') return status('INPUT_REQUIRED', 'Out of ten?');
    if (claim === 'broken') return status('FAILED', 'The model is down.');
    if (claim === 'foreign') return status('REJECTED', 'Only motor claims.');
    status('WORKING', 'Reading 📄');
    if (claim.startsWith('slow')) await once(go, claim);
    status('WORKING', 'Weighing');
    artifact(
      { text: 'Here it is.' },
      { data: { score: isFollowUp ? Number(parts[0].text) : claim === 'odd' ? 'high' : 0.5 } },
    );
    status('COMPLETED');
  }

  async function underWay(claim: string): Promise<string> {
    const { id } = await requester.publish(Rate, { claim });
    await until(async () =>
      expect((await taskOf(id)).updates).toContainEqual(expect.objectContaining({ text: 'Reading 📄' })),
    );
    return id;
  }

  beforeAll(async () => {
    const securitySchemes = { key: { apiKeySecurityScheme: { location: 'header', name: 'X-API-Key' } } };
    remote = await remoteAgent(rate, { card: { securitySchemes } });
    remote.gate = hasKey;
    bridge = await runBridge();
  });

  test('serves a task, with its objective and its progress', async () => {
    const notes: string[] = [];
    const options = { objective: 'Be fair', onProgress: (note: string) => notes.push(note) };

    expect(await requester.request(Rate, { claim: 'plain' }, options)).toEqual({ score: 0.5 });
    expect(notes).toEqual(['Reading 📄', 'Weighing']);
    expect(about('plain', remote.started)).toMatchObject([[{ text: 'Be fair' }, { data: { claim: 'plain' } }]]);
  });

  test('serves an A2A client through the hub, in the trace of that client', async () => {
    const { admin, hub, namespace, keyFor } = desk.spine;
    await admin.apply({ agents: [{ name: 'oracle', team: 'risk', reads: ['rate@1'], a2a: true }] });
    const { token } = await connect({ url: hub.url, key: await keyFor('desk') }).token();
    const traceId = '4bf92f3577b34da6a3ce929d0e0e4736';
    const traces: unknown[] = [];
    remote.gate = (call, headers) => (traces.push(headers.traceparent), hasKey(call, headers));

    const client = await new ClientFactory().createFromUrl(`${hub.url}/a2a/${namespace}/oracle/`);
    const message = { messageId: 'm-1', role: 'ROLE_USER', parts: [{ data: { claim: 'relayed' } }] };
    const serviceParameters = { authorization: `Bearer ${token}`, traceparent: `00-${traceId}-00f067aa0ba902b7-01` };

    expect(await client.sendMessage(SendMessageRequest.fromJSON({ message }), { serviceParameters })).toMatchObject({
      artifacts: [{ parts: [{ content: { value: { score: 0.5 } } }] }],
    });
    expect(traces[0]).toContain(traceId);
    remote.gate = hasKey;
  });

  test('puts its question to the requester', async () => {
    const questions: string[] = [];
    const onQuestion = (question: string) => (questions.push(question), '7');

    expect(await requester.request(Rate, { claim: 'unclear' }, { onQuestion })).toEqual({ score: 7 });
    expect(questions).toEqual(['Out of ten?']);
  });

  test.each([
    ['broken', 'FAILED', 'The A2A agent failed: The model is down.'],
    ['foreign', 'DECLINED', 'The A2A agent rejected the task: Only motor claims.'],
    ['odd', 'FAILED', "CONTRACT_VIOLATION: The A2A agent's result does not satisfy score@1: /score"],
  ])('ends the %s claim as %s, with its reason and no second start', async (claim, state, reason) => {
    const failure = await failureOf(requester.request(Rate, { claim }));

    expect(failure).toMatchObject({ state, reason: expect.stringContaining(reason) });
    expect(about(claim, remote.started)).toHaveLength(1);
    if (claim !== 'odd') return;
    const { receipt } = (await effectsOf(failure.task)).at(-1);
    expect(receipt.artifacts).toMatchObject([{ parts: [{ text: 'Here it is.' }, { data: { score: 'high' } }] }]);
  });

  test('is told of a cancellation, and of a deadline that has passed', async () => {
    await ask('mutation ($id: ID!) { cancel(id: $id, reason: "Withdrawn") }', await underWay('slow, cancelled'));
    await until(() => expect(about('slow, cancelled', remote.cancelled)).toHaveLength(1));

    const late = await requester.publish(Rate, { claim: 'slow, late' }, { deadline: '3s' });
    await until(async () => expect(await taskOf(late.id)).toMatchObject({ state: 'TIMED_OUT' }));
    await until(() => expect(about('slow, late', remote.cancelled)).toEqual(about('slow, late', remote.started)));
  });

  test('gets one task, though a request is turned away and the answer to the next is lost', async () => {
    const fates = [429, 'mute'] as const;
    let sends = 0;
    remote.gate = (call, headers) => (call.method === 'SendStreamingMessage' ? fates[sends++] : hasKey(call, headers));

    expect(await requester.request(Rate, { claim: 'unlucky' })).toEqual({ score: 0.5 });
    expect({ sends, tasks: about('unlucky', remote.started).length }).toEqual({ sends: 2, tasks: 1 });
    remote.gate = hasKey;
  });

  test('keeps its tasks through a crash of the bridge, and an outage of its own', async () => {
    const contracts = manifestOf(Rate).contracts!;
    await desk.spine.admin.apply({ contracts: contracts.map((entry) => ({ ...entry, lease: '2s' })) });
    const working = await underWay('slow, crashed');
    const { id: asking } = await requester.publish(Rate, { claim: 'unclear' });
    await until(async () => expect((await taskOf(asking)).state).toBe('INPUT_REQUIRED'));
    const starts = remote.started.length;
    await desk.spine.admin.apply({ contracts });

    bridge.child.kill('SIGKILL');
    await bridge.ended;
    remote.gate = () => 503;
    bridge = await runBridge();
    await until(() => expect(bridge.output.stderr).toContain("Cannot read the A2A agent's task"));
    remote.gate = hasKey;
    go.emit('slow, crashed');
    const [{ id: question }] = (await taskOf(asking)).updates;
    await ask(`mutation ($id: ID!) { answer(task: $id, question: "${question}", text: "3") }`, asking);

    await until(async () =>
      expect(await Promise.all([working, asking].map(taskOf))).toMatchObject([
        { state: 'COMPLETED', reply: { body: '{"payload":{"score":0.5}}' } },
        { state: 'COMPLETED', reply: { body: '{"payload":{"score":3}}' } },
      ]),
    );
    expect(remote.started).toHaveLength(starts);
  });

  test('keeps its task when the bridge is stopped', async () => {
    const id = await underWay('slow, handed back');
    bridge.child.kill('SIGTERM');
    const { code, stdout, stderr } = await bridge.ended;

    expect(code).toBe(0);
    expect(stdout + stderr).not.toContain('s3cret');
    expect(await taskOf(id)).toMatchObject({ state: 'SUBMITTED' });
    expect(about('slow, handed back', remote.cancelled)).toEqual([]);
  });
});

describe('an agent of A2A 0.3 that takes only text, and does not stream', () => {
  let remote: RemoteAgent;

  beforeAll(async () => {
    remote = await remoteAgent(
      ({ artifact, status }) => (artifact({ text: 'On its ' }, { text: 'way.' }), status('COMPLETED')),
      {
        legacy: true,
        card: { capabilities: {}, defaultInputModes: ['text/plain'] },
        direct: ([{ text }]) => (text.includes('air') ? '```json\n{"text":"Free."}\n```' : undefined),
      },
    );
    desk.terminal.write('token', 't0ken\n');
    remote.gate = (_, { authorization }) => (authorization === 'Bearer t0ken' ? undefined : 401);
    const flags = ['--credential-file', desk.terminal.path('token'), '--key', desk.terminal.path('shop.key.json')];
    await startBridge({}, 'order@1', `${remote.url}/.well-known/agent-card.json`, ...flags);
  });

  test('gets the payload as text, and its text or its JSON is the reply', async () => {
    expect(await requester.request(Order, { item: 'tea' })).toEqual({ text: 'On its way.' });
    expect(await requester.request(Order, { item: 'air' })).toEqual({ text: 'Free.' });
    expect(remote.started).toMatchObject([[{ text: '{"item":"tea"}' }]]);
  });

  test('a write whose start has no answer waits for a person, who can name the task', async () => {
    remote.gate = ({ method }) => (method === 'message/send' ? 'mute' : undefined);
    const { id } = await requester.publish(Order, { item: 'cake' });
    await until(async () => expect(await effectsOf(id)).toMatchObject([{ state: 'UNKNOWN' }]));

    const [{ key }] = await effectsOf(id);
    const receipt = `{ taskId: "${remote.taskIds.at(-1)}" }`;
    await ask(
      `mutation ($id: ID!) { resolveEffect(key: $id, happened: true, receipt: ${receipt}, reason: "Seen") }`,
      key,
    );

    await until(async () => expect(await taskOf(id)).toMatchObject({ state: 'COMPLETED' }));
    expect(remote.started.filter(([{ text }]) => text.includes('cake'))).toHaveLength(1);
  });
});

test('a credential goes to no origin but the one that was named', async () => {
  const other = await remoteAgent(() => {});
  const supportedInterfaces = [{ url: `${other.url}/rpc`, protocolBinding: 'JSONRPC', protocolVersion: '1.0' }];
  const { url } = await remoteAgent(() => {}, { card: { supportedInterfaces } });
  const env = { SPINE_URL: desk.spine.hub.url, SPINE_KEY: desk.terminal.path('oracle.key.json') };

  expect(await new Terminal({ ...env, SPINE_BRIDGE_CREDENTIAL: 's3cret' }).run('bridge', 'rate@1', url)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`the credential goes only to ${url}`),
  });
});
