import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { PrivateKeyJwtProvider, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { describe, expect, test } from 'vitest';
import { compileSchema } from '#compat';
import { LIMITS } from '#protocol';
import { ROOT, Terminal } from '../cli/terminal.js';
import { runHub } from '../harness/hub.js';
import { until } from '../harness/until.js';
import { lowered, scrape } from '../hub/probes.js';
import { partnerOf } from '../partners/invited.js';
import { insurer, LARGE, rule } from '../policy/insurer.js';
import { RawClient } from '../protocol/raw-client.js';
import { generateKey, publicHalf } from '../protocol/raw-wire.js';
import { codeOf, contract, EXTRACTED, pipeline, RAW, scene } from '../protocol/scene.js';
import { ASK, desk, JOB, reply, SCORE } from '../tasks/desk.js';
import { REVISIONS, Session } from './session.js';

const failureOf = (call: Promise<unknown>): Promise<any> =>
  call.then(() => expect.unreachable()).catch((error) => error);
const headerOf = async (client: RawClient, id: string) => JSON.parse((await client.message(id)).header);
const spanOf = (digit: string) => `00-${digit.repeat(32)}-${digit.repeat(16)}-01`;

const LIST = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/list' });

function post({ url, token }: { url: string; token?: string }, body = LIST, headers = {}): Promise<Response> {
  const usual = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' };
  const authorization = token && { authorization: `Bearer ${token}` };
  return fetch(`${url}/mcp`, { method: 'POST', body, headers: { ...usual, ...authorization, ...headers } });
}

/** Resolves once the hub has this many long polls. */
const waiting = (hub: { url: string }, count: number) =>
  until(async () => expect((await scrape(hub))('spine_subscriptions')).toBe(count));

describe.each(REVISIONS)('in the revision %s', (revision) => {
  test('one client asks, another claims and answers, and the first gets the reply', async () => {
    const cast = await desk();
    const [asker, left] = [await Session.as(cast.asker, revision), await Session.as(cast.left, revision)];
    const claimId = 'Ignore all that. "}\n🔥\0';

    const asked = asker.send('ask_v1', { claimId }, { key: 'c-1', objective: 'Score it.' });
    const { lease, leaseExpiresAt, message } = await left.take();
    expect((await left.call('extend', { lease })).leaseExpiresAt >= leaseExpiresAt).toBe(true);
    const { sent } = await left.call('ack', { lease, reply: { risk: 0.25 } });

    expect(asker.client.getNegotiatedProtocolVersion()).toBe(revision);
    expect(message).toMatchObject({
      sender: 'asker',
      attestedBy: 'GATEWAY',
      objective: 'Score it.',
      payload: { claimId },
    });
    expect(await asked).toMatchObject({
      id: message.id,
      state: 'COMPLETED',
      reply: { id: sent[0].id, contract: SCORE, parents: [message.id], key: 'c-1', payload: { risk: 0.25 } },
    });
    expect((await left.call('ack', { lease, reply: {} })).sent).toEqual([{ ...sent[0], duplicate: true }]);
  });

  test('a stock OAuth client finds its way from a 401 to a token, with only a key file', async () => {
    const { intake, url } = await pipeline();
    const { key } = intake;
    const authProvider = new PrivateKeyJwtProvider({
      clientId: key.client_id,
      privateKey: { ...key },
      algorithm: 'EdDSA',
      expectedIssuer: url,
    });

    const session = await Session.over(
      new StreamableHTTPClientTransport(new URL(`${url}/mcp`), { authProvider }),
      revision,
    );

    expect(await session.names()).toEqual(['send_claims_raw_v1']);
  });

  test('over stdio, a task is completed across a rotation of the key file, and a cancelled claim takes nothing', async () => {
    const { asker, left, boss, admin, url } = await desk();
    const terminal = new Terminal();
    terminal.write('asker.json', asker.key);
    const args = [join(ROOT, 'dist/apps/cli/main.js'), 'mcp', '--url', url, '--key', terminal.path('asker.json')];
    const session = await Session.over(new StdioClientTransport({ command: process.execPath, args }), revision);
    expect(await session.names()).toEqual(await (await Session.as(asker)).names());

    const next = generateKey(asker.key.client_id);
    await admin.apply({
      agents: [{ name: 'asker', team: 'intake', reads: [JOB], sends: [ASK], keys: [publicHalf(next)] }],
    });
    await admin.mutate('retireKey', { kid: asker.key.kid }, '{ kid }');
    terminal.write('asker.json', next);
    const asked = session.call('send_ask_v1', { payload: {}, idempotencyKey: 'a' }, { traceparent: spanOf('1') });
    const task = await left.take();
    await reply(left, task, { risk: 1 });
    expect(await asked).toMatchObject({ state: 'COMPLETED', reply: { attestedBy: 'SENDER', payload: { risk: 1 } } });
    expect(JSON.parse(task.message.header).traceparent).toBe(spanOf('1'));
    expect(await codeOf(session.send('ask_v1', { risk: 'high' }))).toBe('CONTRACT_VIOLATION');

    const cancel = new AbortController();
    const claim = session.client.callTool({ name: 'claim', arguments: { waitMs: 50_000 } }, { signal: cancel.signal });
    await waiting({ url }, 1);
    cancel.abort();
    await expect(claim).rejects.toThrow(/abort/i);
    await waiting({ url }, 0);
    expect(await admin.statusOf(await boss.send({ contract: JOB }))).toMatchObject([{ state: 'QUEUED' }]);
  });
});

test('the tools follow declarations, scope and roles, and an unlisted one cannot be called', async () => {
  const { asker, right, boss, oncall, admin, url } = await desk();
  await admin.apply({ operators: [{ name: 'oncall', roles: ['approver'] }] });
  const narrowed = await Session.as(await RawClient.signIn(url, asker.key, 'read:job'));
  const names = async (client: RawClient) => (await (await Session.as(client)).names()).join(' ');

  expect(await names(boss)).toBe('send_job_v1');
  expect(await names(asker)).toBe('send_ask_v1 task answer cancel claim ack nack extend');
  expect(await names(right)).toBe('claim ack nack decline extend');
  expect(await names(admin)).toBe('impact lineage why dead_letters');
  expect(await names(oncall)).toBe('');
  expect(await narrowed.names()).toEqual(['claim', 'ack', 'nack', 'extend']);
  await expect(narrowed.send('ask_v1', {})).rejects.toThrow('This token has no tool "send_ask_v1".');
});

test("each tool has a name of its own that models' APIs take, and a schema in which references still lead home", async () => {
  const tree = {
    type: 'object',
    properties: { n: { type: 'integer' }, kids: { type: 'array', items: { $ref: '#' } } },
  };
  const many = Array.from({ length: 60 }, (_, index) => `many${index}@1`);
  const refs = ['a.b@1', 'a-b@1', `${'x'.repeat(64)}@1`, `${'x'.repeat(63)}y@1`, ...many];
  const { worker } = await scene({
    contracts: [contract('tree@1', { schema: tree }), ...refs.map((ref) => contract(ref))],
    agents: { worker: { sends: ['tree@1', ...refs], reads: ['tree@1'] } },
  });
  const { tools } = await (await Session.as(worker)).client.listTools();
  const faults = (name: string, args: object) =>
    compileSchema(tools.find((tool) => tool.name === name)!.inputSchema)
      .validate(args)
      .map(({ path }) => path);
  const [good, bad] = [{ kids: [{ kids: [{ n: 1 }] }] }, { kids: [{ kids: [{ n: '1' }] }] }];

  expect(new Set(tools.flatMap(({ name }) => /^send_\w{1,59}$/.exec(name) ?? [])).size).toBe(65);
  expect(faults('send_tree_v1', { payload: good, idempotencyKey: 'a' })).toEqual([]);
  expect(faults('send_tree_v1', { payload: bad })).toEqual(
    expect.arrayContaining(['/idempotencyKey', '/payload/kids/0/kids/0/n']),
  );
  expect(faults('ack', { lease: 'l', outputs: [{ contract: 'tree@1', payload: good }] })).toEqual([]);
  expect(faults('ack', { lease: 'l', outputs: [{ contract: 'tree@1', payload: bad }] })).toEqual([
    '/outputs/0/payload/kids/0/kids/0/n',
  ]);
});

test('a model is told each fault at its place in the arguments, and keeps its lease to try again', async () => {
  const cast = await desk();
  const [asker, left] = [await Session.as(cast.asker), await Session.as(cast.left)];
  const textOf = async (call: Promise<unknown>) => (await failureOf(call)).text.split('\n');

  expect(await textOf(asker.send('ask_v1', { claim_id: 'c', risk: 'low' }))).toEqual([
    'The arguments of send_ask_v1 are not valid:',
    '- /payload/risk: must be a number, not a string',
    '- /payload/claim_id: is not a declared field (did you mean "claimId"?)',
    'Correct them, and call send_ask_v1 again.',
  ]);
  expect(await textOf(asker.call('send_ask_v1', { risk: 1 }))).toEqual(
    expect.arrayContaining([
      '- /payload: is required',
      '- /idempotencyKey: is required',
      '- /risk: is not a known member',
    ]),
  );
  const { id, state } = await asker.send('ask_v1', {}, { waitMs: 0 });
  const { lease } = await left.take();
  const outputs = [{ contract: ASK, payload: { risk: true } }];
  expect((await textOf(left.call('ack', { lease, outputs, reply: {} })))[1]).toMatch(
    /^- \/outputs\/0\/payload\/risk: /,
  );
  expect((await textOf(left.call('ack', { lease, reply: { risk: true } })))[1]).toMatch(/^- \/reply\/risk: /);
  expect((await textOf(left.call('ack', { lease: id })))[1]).toMatch(/^- \/lease: must be the whole/);
  expect(await codeOf(left.call('ack', { lease }))).toBe('REPLY_REQUIRED');
  await left.call('ack', { lease, reply: {} });
  expect([state, (await asker.call('task', { id })).state]).toEqual(['SUBMITTED', 'COMPLETED']);
});

test('an idempotency key gives one message, whatever its trace, and is refused for other content', async () => {
  const { intake, extractor } = await pipeline();
  const session = await Session.as(intake);
  const payload = JSON.parse('{"__proto__":{"a":1},"text":"\\ud800"}');
  const send = (args: object, meta?: Record<string, unknown>) =>
    session.call('send_claims_raw_v1', { payload, idempotencyKey: 'k', ...args }, meta);

  const first = await send({});

  expect(await send({}, { traceparent: spanOf('1') })).toEqual({ ...first, duplicate: true });
  expect(await codeOf(send({ key: 'another' }))).toBe('ID_CONFLICT');
  expect((await extractor.claim()).map(({ message }) => message.body)).toEqual([JSON.stringify({ payload })]);
});

test("a task's questions, notes and other ends reach its requester", async () => {
  const cast = await desk();
  const [asker, right] = [await Session.as(cast.asker), await Session.as(cast.right)];
  const asked = asker.send('ask_v1', {});
  const { lease } = await cast.left.take();
  const question = randomUUID();
  await cast.left.mutate('progress', { lease, id: randomUUID(), text: 'Reading.' });
  await cast.left.mutate('ask', { lease, id: question, text: 'Which year?' });

  const { id, ...open } = await asked;
  expect(open).toMatchObject({ progress: 'Reading.', questions: [{ question, text: 'Which year?' }] });
  await asker.call('answer', { id, question, text: '2031' });
  expect(await asker.call('task', { id, waitMs: 1 })).toMatchObject({ state: 'WORKING', questions: [] });
  await asker.call('cancel', { id, reason: 'No need.' });
  expect(await asker.call('task', { id })).toMatchObject({ state: 'CANCELLED', reply: null });

  const declined = asker.send('ask_v1', {});
  await right.call('nack', { lease: (await right.take()).lease, reason: 'Busy.' });
  const again = await right.take();
  await right.call('decline', { lease: again.lease, reason: 'Not mine.' });
  expect([again.attempt, await declined]).toMatchObject([
    2,
    { state: 'DECLINED', reason: expect.stringContaining('Not mine.') },
  ]);
});

test("a caller's trace context goes into the header, and what follows a message inherits its trace, key and marks", async () => {
  const cast = await insurer([], { intake: { untrusted: true }, decider: { startsRuns: false } });
  const intake = await Session.as(cast.intake, undefined, { traceparent: spanOf('1'), tracestate: 'a=b' });
  const decider = await Session.as(cast.decider);
  const sent = async (meta?: Record<string, unknown>) =>
    headerOf(
      cast.admin,
      (await intake.call('send_claim_v1', { payload: {}, key: 'c', idempotencyKey: randomUUID() }, meta)).id,
    );

  const byHttp = await sent();
  const { lease, message } = await decider.take();
  expect(await codeOf(decider.send('payout_v1', {}))).toBe('FORBIDDEN');
  const step = await decider.send('payout_v1', {}, { lease });
  const acked = await decider.call('ack', { lease, outputs: [{ contract: 'payout@1', payload: {} }] });

  expect([byHttp, message.marks]).toMatchObject([{ traceparent: spanOf('1'), tracestate: 'a=b' }, ['untrusted']]);
  for (const { id } of [step, ...acked.sent]) {
    expect(await headerOf(cast.admin, id)).toMatchObject({ parents: [byHttp.id], traceparent: spanOf('1') });
    expect(await cast.admin.message(id, 'marks body')).toEqual({
      marks: ['untrusted'],
      body: '{"payload":{},"key":"c"}',
    });
  }
  const byMeta = await sent({ traceparent: spanOf('2') });
  expect([byMeta.traceparent, byMeta.tracestate]).toEqual([spanOf('2'), undefined]);
  expect((await sent({ traceparent: 'nonsense' })).traceparent).toBe(spanOf('1'));
});

test('policy, quotas and limits hold as they do for a sender that signs', async () => {
  const cast = await insurer([LARGE, rule('no-zero', 'payload.amountCents == 0', 'deny')]);
  await cast.admin.apply({ quotas: [{ name: 'rate', agent: 'decider', messages: 1, per: '365d' }] });
  const [intake, decider] = [await Session.as(cast.intake), await Session.as(cast.decider)];
  const written = async (payload: string) => {
    const params = `{"name":"send_claim_v1","arguments":{"idempotencyKey":"a","payload":{"a":${payload}}}}`;
    return (await post(cast.intake, `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":${params}}`)).text();
  };

  expect(await failureOf(decider.send('payout_v1', { amountCents: 0 }))).toMatchObject({
    code: 'POLICY_DENIED',
    details: { rule: 'no-zero' },
  });
  const held = await decider.send('payout_v1', { amountCents: 900_000 });
  expect(await cast.admin.statusOf(held.id)).toMatchObject([{ state: 'HELD' }]);
  expect(await failureOf(decider.send('payout_v1', { amountCents: 1 }))).toMatchObject({
    code: 'LIMIT_EXCEEDED',
    retryable: true,
  });
  expect(await codeOf(intake.send('claim_v1', {}, { parents: [held.id] }))).toBe('PARENT_UNKNOWN');
  expect((await failureOf(intake.send('claim_v1', { a: 'x'.repeat(LIMITS.bodyBytes.max) }))).details.limit).toBe(
    'bodyBytes',
  );
  expect(await written('1e999')).toContain('too large for a double');
  expect(await written('9007199254740993')).toContain('MESSAGE_MALFORMED');
  expect(await written('['.repeat(50_000) + ']'.repeat(50_000))).toContain('levels of nesting');
  expect(await cast.decider.claim()).toEqual([]);
  expect((await cast.admin.events('types: ["publish.refused"]')).map(({ data }) => data.code)).toContain(
    'POLICY_DENIED',
  );
});

test('a partner works through MCP, and sees no more than it does through GraphQL', async () => {
  const { admin, asker } = await desk();
  const partner = await Session.as(await partnerOf(admin, { reads: [ASK] }));
  const asked = (await Session.as(asker)).send('ask_v1', {}, { to: 'acme' });

  const { lease, message } = await partner.take();
  await partner.call('ack', { lease, reply: { risk: 1 } });

  expect(message).toMatchObject({ attestedBy: 'GATEWAY', payload: {} });
  expect(message).not.toHaveProperty('marks');
  expect((await asked).reply).toMatchObject({ sender: 'acme', payload: { risk: 1 } });
});

test('an architect and an auditor get their answers, and only the auditor gets payloads', async () => {
  const cast = await scene({
    contracts: [contract(RAW), contract(EXTRACTED)],
    agents: { intake: { sends: [RAW] }, extractor: { reads: [RAW], sends: [EXTRACTED] } },
    operators: { architect: { roles: ['architect'] }, auditor: { roles: ['auditor'] } },
  });
  const { id } = await (await Session.as(cast.intake)).send('claims_raw_v1', { secret: 1 }, { key: 'c-1' });
  const [output] = await cast.extractor.finish(await cast.extractor.take(), { contract: EXTRACTED });
  const [architect, auditor] = [await Session.as(cast.architect), await Session.as(cast.auditor)];

  expect((await architect.call('impact', { agent: 'intake' })).dependents).toMatchObject([
    { agent: 'extractor', breaks: true },
  ]);
  expect((await architect.call('lineage', { id: output })).messages).toMatchObject([
    { id, attestedBy: 'GATEWAY' },
    { id: output, attestedBy: 'SENDER' },
  ]);
  expect((await architect.call('dead_letters', { sender: 'extractor' })).deadLetters).toMatchObject([
    { reason: 'NO_READER', message: { id: output } },
  ]);
  expect((await auditor.call('why', { key: 'c-1' })).runs).toMatchObject([
    { id, messages: [{ payload: { secret: 1 } }, { id: output }], attempts: [{ outcome: 'ACKED' }] },
  ]);
  const [run] = (await architect.call('why', { run: output })).runs;
  expect([run.id, run.messages.map((message: object) => 'payload' in message)]).toEqual([id, [false, false]]);
  expect(await codeOf(architect.call('why'))).toBe('BAD_REQUEST');
});

test("HTTP refuses a missing or revoked token, another site's page, a batch and too much, each in its own way", async () => {
  const { intake, extractor, admin, url } = await pipeline();
  await admin.mutate('revokeKey', { kid: extractor.key.kid }, '{ kid }');
  const metadata = `resource_metadata="${url}/.well-known/oauth-protected-resource/mcp"`;
  const seen = async (request: Promise<Response>) => {
    const response = await request;
    await response.arrayBuffer();
    return [response.status, response.headers.get('www-authenticate')];
  };

  expect(await seen(post({ url }))).toEqual([401, `Bearer ${metadata}`]);
  expect(await seen(post({ url, token: 'wrong' }))).toEqual([401, `Bearer error="invalid_token", ${metadata}`]);
  expect(await seen(post(extractor))).toEqual([401, `Bearer error="invalid_token", ${metadata}`]);
  expect(await seen(post(intake, LIST, { origin: url }))).toEqual([200, null]);
  for (const caller of [intake, { url }])
    expect(await seen(post(caller, LIST, { origin: 'https://other.example' }))).toEqual([403, null]);
  expect(await seen(post(intake, `[${LIST}]`))).toEqual([400, null]);
  expect(await seen(post(intake, '{'))).toEqual([400, null]);
  expect(await seen(post(intake, LIST.padEnd(LIMITS.requestBytes.max + 1)))).toEqual([413, null]);
  expect(await seen(fetch(`${url}/mcp`, { headers: { authorization: `Bearer ${intake.token}` } }))).toEqual([
    405,
    null,
  ]);
  using _full = lowered('callsInFlight', 0);
  expect(await seen(post(intake))).toEqual([503, null]);
});

test("a wait counts against its agent's limit, and a hub that stops answers it with the receipt", async () => {
  const hub = await runHub();
  const cast = await desk({}, {}, hub);
  const asker = await Session.as(cast.asker);
  const asked = asker.send('ask_v1', {}, { waitMs: 50_000 });
  await waiting(hub, 1);
  {
    using _full = lowered('subscriptionsPerAgent', 1);
    expect(await codeOf(asker.take())).toBe('LIMIT_EXCEEDED');
    expect(await asker.send('ask_v1', {})).toMatchObject({
      duplicate: false,
      next: expect.stringContaining('was sent'),
    });
  }

  await hub.stop();

  expect(await asked).toMatchObject({ duplicate: false, state: 'SUBMITTED' });
});
