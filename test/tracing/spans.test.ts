import { context, propagation, trace } from '@opentelemetry/api';
import { OTLPTraceExporter } from '@opentelemetry/exporter-trace-otlp-proto';
import { resourceFromAttributes } from '@opentelemetry/resources';
import { BatchSpanProcessor, NodeTracerProvider } from '@opentelemetry/sdk-trace-node';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { connect, manifestOf, Rejection } from '#sdk';
import { runHub, type RunningHub, runPeer, scratchSettings } from '../harness/hub.js';
import { runNode } from '../harness/processes.js';
import { atEnd, testOnPostgres } from '../harness/scratch.js';
import { freshSpine, type Spine } from '../harness/spine.js';
import { until } from '../harness/until.js';
import { gate, job, member, sent, task } from '../sdk/tasks.js';
import { startCollector, treeOf } from './collector.js';

const TRACE = '7c1e5b90a3d2486fb1c04e9d62f8a735';
const Job = job('job');
const Note = job('note', { requireReader: false });

let collector: Awaited<ReturnType<typeof startCollector>>;
let hub: RunningHub;

beforeAll(async () => {
  collector = await startCollector();
  vi.stubEnv('OTEL_EXPORTER_OTLP_ENDPOINT', collector.url).stubEnv('OTEL_BSP_SCHEDULE_DELAY', '20');
  atEnd(() => vi.unstubAllEnvs());
  hub = await runHub(await scratchSettings({ exportsTraces: true }));
});

const spansOf = (id: string) => collector.spans.filter(({ attributes }) => attributes['messaging.message.id'] === id);
const traceOf = (id: string) => collector.spans.filter((span) => span.trace === spansOf(id)[0]?.trace);
const traceIs = (id: string, tree: string) =>
  until(() => expect(treeOf(traceOf(id))).toBe(tree.replaceAll(/^ {6}/gm, '').trim()));
const headersOf = async (spine: Spine) =>
  (await spine.events('message.published')).map(({ data }) => JSON.parse(data.header));

describe('with no tracer in the agents', () => {
  test('a context is handed on as it came, and a wrong one is left out', async () => {
    const spine = await freshSpine(hub);
    const boss = member('boss', [Job]);
    await spine.run(
      boss,
      member('worker', [Note]).on(Job, (payload, ctx) => ctx.emit(Note, payload)),
    );
    const given = { traceparent: `00-${TRACE}-3fa9d10c5e7b2846-01`, tracestate: 'acme=a1,ot=th:8' };

    const { id } = await boss.publish(Job, { n: 1 }, given);
    await boss.publish(Job, { n: 2 }, { ...given, traceparent: 'none' });

    await until(async () => expect(await sent(spine, Note.ref)).toHaveLength(2));
    const headers = await headersOf(spine);
    expect(headers.filter((header) => 'traceparent' in header || 'tracestate' in header)).toMatchObject([
      { id, ...given },
      { parents: [id], ...given },
    ]);
    await traceIs(id, 'spine-hub: admit job\nspine-hub: admit note\nspine-hub: wait job');
  });
});

describe('with a tracer', () => {
  beforeAll(() => {
    const resource = resourceFromAttributes({ 'service.name': 'app' });
    new NodeTracerProvider({ resource, spanProcessors: [new BatchSpanProcessor(new OTLPTraceExporter())] }).register();
  });
  // Other test files share this process.
  afterAll(() => [trace, context, propagation].forEach((api) => api.disable()));
  const inSpan = <T>(name: string, work: () => Promise<T>) =>
    trace.getTracer('test').startActiveSpan(name, (span) => work().finally(() => span.end()));

  test('a run is one trace, with links where replies meet, and none of its words', async () => {
    const spine = await freshSpine(hub);
    const [Left, Right] = [task('left'), task('right')];
    const boss = member('boss', [Job]);
    const planner = member('planner', [Left, Right, Note]).on(Job, async (payload, ctx) => {
      await ctx.join('secret', { a: [Left, payload], b: [Right, payload] }, { deadline: '5m' });
      await ctx.effect('secret.pay', () => inSpan('bank', async () => 'secret'), { input: 'secret' });
      await inSpan('model', async () => ctx.emit(Note, payload));
    });
    const worker = member('worker')
      .on(Left, (payload) => payload)
      .on(Right, (payload) => payload);
    // What starts an agent is no parent of its handlers.
    await inSpan('start', () => spine.run(boss, planner, worker));

    const { id } = await inSpan('order', () => boss.publish(Job, { n: 1 }, { key: 'secret', objective: 'secret' }));

    await traceIs(
      id,
      `
      app: order
        app: send job
          app: process job
            app: effect
              app: bank
            app: model
              app: send note (links to send answer, links to send answer)
                spine-hub: admit note (links to send answer, links to send answer)
            app: send left
              app: process left
                app: send answer
                  spine-hub: admit answer
              spine-hub: admit left
              spine-hub: wait left
            app: send right
              app: process right
                app: send answer
                  spine-hub: admit answer
              spine-hub: admit right
              spine-hub: wait right
          spine-hub: admit job
          spine-hub: wait job`,
    );
    const common = { 'messaging.system': 'spine', 'messaging.destination.name': 'job', 'spine.contract': 'job@1' };
    const reader = { ...common, 'messaging.consumer.group.name': 'planner' };
    expect(Object.fromEntries(spansOf(id).map((span) => [span.name, span]))).toMatchObject({
      'send job': { kind: 'PRODUCER', attributes: { ...common, 'messaging.operation.type': 'send' } },
      'admit job': { attributes: { ...common, 'spine.namespace': spine.namespace } },
      'wait job': { attributes: reader },
      'process job': { kind: 'CONSUMER', attributes: { ...reader, 'messaging.operation.type': 'process' } },
    });
    expect(collector.bytes).not.toContain('secret');
  });

  test('each attempt has a span that says how it failed, and a repeated step is one message', async () => {
    const spine = await freshSpine(hub);
    const boss = member('boss', [Job]);
    const worker = member('worker', [Note]).on(Job, async (payload, ctx) => {
      await ctx.publish('early', Note, payload);
      if (ctx.attempt === 2) throw new Rejection('secret');
      ctx.emit(Note, payload);
      await ctx.effect('pay', () => Promise.reject(new RangeError('secret')), { idempotent: true });
    });
    await spine.run(boss, worker);

    const { id } = await boss.publish(Job, { n: 1 });

    await traceIs(
      id,
      `
      app: send job
        app: process job (attempt 2, failed: Rejection)
          app: send note (duplicate)
        app: process job (failed: RangeError)
          app: effect (failed: RangeError)
          app: send note
            spine-hub: admit note
          app: send note (failed: RangeError)
        spine-hub: admit job
        spine-hub: dead-letter job (failed: REJECTED)
        spine-hub: wait job
        spine-hub: wait job (attempt 2)`,
    );
    expect(collector.bytes).not.toContain('secret');
  });

  test('a publish that is repeated under another span is still the same message', async () => {
    const spine = await freshSpine(hub);
    const boss = member('boss', [Note]);
    await spine.run(boss);

    const first = await boss.publish(Note, { n: 1 }, { idempotencyKey: 'k' });

    expect(await boss.publish(Note, { n: 1 }, { idempotencyKey: 'k' })).toEqual({ ...first, duplicate: true });
    await expect(boss.publish(Note, { n: 2 }, { idempotencyKey: 'k' })).rejects.toMatchObject({ code: 'ID_CONFLICT' });
    await until(() =>
      expect(treeOf(spansOf(first.id))).toBe(
        'app: send note\n  spine-hub: admit note\napp: send note (duplicate)\napp: send note (failed: ID_CONFLICT)',
      ),
    );
  });

  test("a message from two runs goes on in its first parent's trace, and links to the other", async () => {
    const spine = await freshSpine(hub);
    const both = gate();
    const boss = member('boss', [Job]);
    const gatherer = member('gatherer', [Note]).on(Job, ({ n }) => (n === 2 ? both.open() : undefined));
    await spine.run(boss, gatherer);
    const parents = [(await boss.publish(Job, { n: 1 })).id, (await boss.publish(Job, { n: 2 })).id];
    await both.opened;

    const { id } = await gatherer.publish(Note, { n: 3 }, { parents });

    await until(() => {
      const [first, second] = parents.map((parent) => spansOf(parent).find(({ kind }) => kind === 'PRODUCER')!);
      const joined = { trace: first!.trace, links: [second!.id] };
      expect(spansOf(id)).toMatchObject([joined, joined]);
    });
  });

  testOnPostgres('a hub tells of the wait and the expiry of a message that another hub admitted', async () => {
    const spine = await freshSpine(hub);
    const Brief = job('brief', { lease: '1s', retry: { attempts: 1 } });
    const boss = member('boss', [Brief]);
    const worker = member('worker').on(Brief, () => {});
    await spine.admin.apply(manifestOf(boss, worker));
    const peer = await runPeer(hub, { exportsTraces: false });
    const { id } = await connect({ url: peer.url, key: await spine.keyFor('boss') }).publish(
      Brief.ref,
      { n: 1 },
      { priority: 9 },
    );
    await peer.stop();

    await connect({ url: hub.url, key: await spine.keyFor('worker') }).request(
      'mutation { claim { deliveries { lease } } }',
    );

    await traceIs(
      id,
      `
      app: send brief
        spine-hub: dead-letter brief (failed: ATTEMPTS_EXHAUSTED)
        spine-hub: expire brief (failed: LEASE_EXPIRED)
        spine-hub: wait brief`,
    );
    const at = async (type: string) => {
      const { events } = await spine.admin.request<any>('query ($type: String!) { events(types: [$type]) { at } }', {
        type,
      });
      return Date.parse(events[0].at);
    };
    const waitedMs = (await at('delivery.claimed')) - (await at('message.published'));
    expect(spansOf(id).find(({ name }) => name === 'wait brief')!.durationMs).toBeCloseTo(waitedMs, 1);
  });
});

test('a collector that never answers holds up no message, and not the stop', async () => {
  const spine = await freshSpine(hub);
  const Ask = task('ask');
  const [boss, worker] = [member('boss', [Ask]), member('worker').on(Ask, (payload) => payload)];
  await spine.run(boss, worker);
  const ask = (n: number) => boss.request(Ask, { n }, { traceparent: `00-${TRACE}-3fa9d10c5e7b2846-01` });
  const said = vi.spyOn(hub.logger, 'warn');
  collector.isStuck = true;
  await ask(1);
  await until(() => expect(collector.unanswered).toBeGreaterThan(0));

  expect(await ask(2)).toEqual({ n: 2 });
  await Promise.all([boss.stop(), worker.stop()]);
  await hub.stop();

  expect(said).toHaveBeenCalledWith(expect.stringContaining('Spans were lost'));
});

test("the hub's code, the command's and the SDK load nothing of OpenTelemetry but its API", async () => {
  const script = `for (const part of ['apps/hub/index', 'apps/cli/commands/publish', 'libs/sdk/public']) await import('./dist/' + part + '.js');
    const { cache } = (await import('node:module')).createRequire(process.cwd() + '/');
    console.log(...new Set(Object.keys(cache).join().match(/@opentelemetry.[\\w-]+/g)));`;
  const probe = runNode(['--input-type=module', '--eval', script]);

  await probe.exited;

  expect(probe.lines).toEqual(['@opentelemetry/api']);
});
