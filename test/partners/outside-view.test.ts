import { randomUUID } from 'node:crypto';
import {
  buildClientSchema,
  getIntrospectionQuery,
  getNamedType,
  type GraphQLField,
  type GraphQLObjectType,
  isObjectType,
  isRequiredArgument,
} from 'graphql';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { agent, contract as declare, enrol, manifestOf } from '#sdk';
import { atEnd } from '../harness/scratch.js';
import { freshSpine } from '../harness/spine.js';
import { until } from '../harness/until.js';
import { type Answer, RawClient } from '../protocol/raw-client.js';
import { codeOf, connected, contract, scene } from '../protocol/scene.js';
import { reply, taskOf } from '../tasks/desk.js';
import { invite, keyFor, partnerOf } from './invited.js';

const [SEED, ORDER, QUOTE, ASK, SCORE, BID] = ['hidden.seed@1', 'order@1', 'quote@1', 'ask@1', 'score@1', 'bid@1'];
const HIDDEN = /hidden/;

/** Whatever a partner must not learn has "hidden" in its name. Only `front` ever sends it anything. */
async function company() {
  const terms = { owner: 'hidden-team', retry: { attempts: 1 } };
  const cast = await scene({
    contracts: [
      contract(SEED, { ...terms, budget: { hops: 4 } }),
      ...[ORDER, QUOTE, SCORE].map((ref) => contract(ref, terms)),
      contract(ASK, { ...terms, reply: SCORE }),
      contract(BID, { ...terms, reply: SCORE, escalate: { team: 'hidden-team' } }),
    ],
    agents: {
      'hidden-root': { team: 'hidden-team', sends: [SEED], reads: [SEED] },
      front: { team: 'hidden-team', sends: [ORDER, BID, SEED], reads: [SEED, ASK] },
      'hidden-reader': { team: 'hidden-team', reads: [ORDER, QUOTE, ASK, BID] },
    },
    operators: { 'hidden-person': { roles: ['admin'] } },
  });
  const { front, 'hidden-root': root, 'hidden-reader': reader, 'hidden-person': person } = cast;
  const acme = await partnerOf(person, { team: 'hidden-team', sends: [QUOTE, ASK], reads: [ORDER, BID] });
  await person.apply({ quotas: [{ name: 'hidden-cap', team: 'hidden-team', messages: 1000, per: '1h' }] });

  // Two hops inside, so that no header which the partner gets has the root as its parent.
  const seed = await root.send({ contract: SEED });
  await front.take();
  const inner = await front.send({ contract: SEED, parents: [seed] });
  const order = await front.send({ contract: ORDER, parents: [inner] });
  const held = await acme.take();
  const quote = await acme.send({ contract: QUOTE, parents: [order] });
  for (const { lease } of await reader.claim()) await reader.nack(lease, 'hidden-reader is down');

  const ask = () => acme.send({ contract: ASK });
  const failed = await ask();
  await reader.nack((await reader.take()).lease, 'hidden-reader is down');
  const working = await ask();
  await reader.mutate('progress', { lease: (await reader.take()).lease, id: randomUUID(), text: 'half way' });
  const answered = await ask();
  const score = await reply(front, (await front.claim({ contracts: [ASK] }))[0]!);

  const bid = await front.send({ contract: BID });
  await reader.mutate('progress', { lease: (await reader.take()).lease, id: randomUUID(), text: 'a hidden note' });
  await person.mutate('reassign', { id: bid, to: 'acme', reason: 'hidden-reader is slow' });
  await acme.take();
  await person.mutate('reassign', { id: bid, to: 'hidden-reader', reason: 'hidden-reader is back' });
  return { ...cast, acme, held, ids: { seed, inner, order, quote, failed, working, answered, score, bid } };
}

/** One selection for each scalar below a field. */
function selections(field: GraphQLField<unknown, unknown>, seen: GraphQLObjectType[] = []): string[] {
  const type = getNamedType(field.type);
  if (!isObjectType(type)) return [''];
  if (seen.includes(type)) return [];
  return Object.values(type.getFields())
    .filter(({ args }) => !args.some(isRequiredArgument))
    .flatMap((child) => selections(child, [...seen, type]).map((below) => `{ ${child.name} ${below} }`));
}

async function schemaOf(client: RawClient) {
  return buildClientSchema((await client.request(getIntrospectionQuery())).data);
}

/** The data and the errors, as text. A refused field takes its neighbours with it, so those are asked for again. */
async function answersTo(wanted: string[], ask: (selection: string) => Promise<Answer>): Promise<string> {
  const answer = await ask(`{ ${wanted.map((selection) => selection.slice(1, -1)).join(' ')} }`);
  if (!answer.errors || wanted.length === 1) return JSON.stringify(answer);
  const half = Math.ceil(wanted.length / 2);
  return (await answersTo(wanted.slice(0, half), ask)) + (await answersTo(wanted.slice(half), ask));
}

function everythingBelow(client: RawClient, field: GraphQLField<unknown, unknown>, args: string) {
  return answersTo(selections(field), (below) => client.request(`{ ${field.name}${args && `(${args})`} ${below} }`));
}

const OPEN = {
  Query: ['agent', 'contract', 'message', 'namespace', 'quotas', 'run', 'task', 'tasks'],
  Mutation: 'ack answer ask cancel claim decline extend nack progress publish release report usage'.split(' '),
  Subscription: ['deliveries'],
};

test('no field of any query that is open to a partner names an internal agent, team, person or contract', async () => {
  const { acme, admin, front, ids } = await company();
  await acme.send({ contract: ASK, to: 'front' });
  await front.send({ contract: BID, to: 'hidden-reader' });
  const fields = (await schemaOf(acme)).getQueryType()!.getFields();
  const byId = Object.values(ids).map((id) => `id: "${id}"`);
  const agents = ['acme', 'front', 'hidden-root', 'hidden-reader'];
  const argumentsOf: Record<string, string[]> = {
    agent: agents.map((name) => `name: "${name}"`),
    contract: [SEED, ORDER, QUOTE, ASK, SCORE, BID].map((ref) => `name: "${ref.split('@')[0]}", version: 1`),
    message: byId,
    run: byId,
    task: byId,
    tasks: agents.map((name) => `to: "${name}"`),
  };

  for (const name of OPEN.Query) {
    // Only an agent has tasks of its own.
    const insider = name === 'tasks' ? front : admin;
    let anInsiderFindsSome = name === 'namespace';
    for (const args of argumentsOf[name] ?? ['']) {
      const text = await everythingBelow(acme, fields[name]!, args);
      expect(text, `${name} ${args}`).not.toMatch(HIDDEN);
      expect(text, `${name} ${args}`).not.toMatch(/BAD_REQUEST|LIMIT_EXCEEDED|INTERNAL/);
      anInsiderFindsSome ||= HIDDEN.test(await everythingBelow(insider, fields[name]!, args));
    }
    expect({ name, anInsiderFindsSome }).toEqual({ name, anInsiderFindsSome: true });
  }
});

test('every other operation is closed to a partner, on both transports', async () => {
  const { admin } = await scene({ contracts: [], agents: {} });
  const acme = await partnerOf(admin);
  const socket = connected(acme);
  const schema = await schemaOf(acme);
  const sample = (type: any): string => {
    const named: any = getNamedType(type);
    if (String(type).startsWith('[')) return '[]';
    if (named.getValues) return named.getValues()[0].name;
    if (named.getFields) return `{ ${required(Object.values(named.getFields()))} }`;
    const samples: any = { Int: '1', Float: '1', Boolean: 'true', DateTime: '"2030-01-01T00:00:00Z"' };
    return samples[named.name] ?? '"1"';
  };
  const required = (args: readonly any[]) =>
    args
      .filter(isRequiredArgument)
      .map(({ name, type }) => `${name}: ${sample(type)}`)
      .join(', ');

  for (const [root, open] of Object.entries(OPEN)) {
    const fields = Object.values((schema.getType(root) as GraphQLObjectType).getFields());
    for (const { name, args, type } of fields.filter((field) => !open.includes(field.name))) {
      const call = `${name}${required(args) && `(${required(args)})`}`;
      const query = `${root.toLowerCase()} { ${call} ${isObjectType(getNamedType(type)) ? '{ __typename }' : ''} }`;
      for (const client of root === 'Subscription' ? [socket] : [acme, socket])
        await expect(client.ask(query)).rejects.toThrow(`\`${name}\` is not open to a partner.`);
    }
  }
});

test('what a partner is delivered, and what it is refused with, names nobody inside', async () => {
  const { acme, admin, front, held, ids } = await company();
  const claim = (await schemaOf(acme)).getMutationType()!.getFields().claim!;
  const answers = await answersTo(selections(claim), async (below) => {
    await front.send({ contract: ORDER, parents: [ids.inner] });
    return acme.request(`mutation { claim(contracts: ["order"]) ${below} }`);
  });
  const refusal = (call: Promise<unknown>) => call.catch(({ code, message, details }) => ({ code, message, details }));

  const overBudget = await refusal(acme.send({ contract: QUOTE, parents: [ids.quote] }));
  await admin.apply({ quotas: [{ name: 'hidden-cap', team: 'hidden-team', messages: 1, per: '1h' }] });
  const overQuota = await refusal(acme.finish(held, { contract: QUOTE }));

  expect(answers).toContain(ids.inner);
  expect(overBudget).toMatchObject({ code: 'BUDGET_EXCEEDED' });
  expect(overQuota).toMatchObject({ code: 'LIMIT_EXCEEDED', details: { output: 0, retryAfterMs: expect.any(Number) } });
  expect(JSON.stringify([answers, overBudget, overQuota])).not.toMatch(HIDDEN);
  expect(await acme.mutate('usage', { lease: held.lease, id: randomUUID() }, '{ hops }')).toEqual({ hops: null });
  for (const field of ['position', 'root'])
    expect(await codeOf(acme.ask(`{ namespace { ${field} } }`))).toBe('FORBIDDEN');
});

test('a partner that guesses a name cannot tell it from one that does not exist', async () => {
  const { acme } = await company();
  const guesses = async (name: string, ref: string) => {
    const answers = [
      await acme.request(`{ agent(name: "${name}") { name } }`),
      await acme.request(`{ contract(name: "${ref}", version: 1) { name } }`),
      await acme.request(`mutation { report(sends: [{ contract: "${ref}@1" }], reads: [{ contract: "${ref}@1" }]) {
        uses { compatible difference claims } } }`),
      await acme.send({ contract: ASK, to: name }).catch(String),
      await acme.send({ contract: `${ref}@1` }).catch(String),
      await acme.claim({ contracts: [ref] }).catch(String),
    ];
    return JSON.stringify(answers).replaceAll(ref, 'guess');
  };

  expect(await guesses('hidden-reader', 'hidden.seed')).toBe(await guesses('nobody-at-all', 'absent.seed'));
});

test("a partner follows its own tasks, and its reports cannot use up its sponsor's cap", async () => {
  const { acme, admin, ids, held } = await company();

  expect(await taskOf(acme, ids.working, 'state holder updates { actor text }')).toEqual({
    state: 'WORKING',
    holder: null,
    updates: [{ actor: 'spine', text: 'half way' }],
  });
  expect(await taskOf(acme, ids.answered, 'reply { id }')).toEqual({ reply: { id: ids.score } });
  await acme.mutate('usage', { lease: held.lease, id: randomUUID(), tokens: 7 }, '{ tokens }');
  expect(await admin.ask('{ quotas { used { tokens } } }')).toEqual([{ used: { tokens: 7 } }, { used: { tokens: 0 } }]);
});

test('a partner gets the keys of whoever replied to it, and not before', async () => {
  const { admin, scorer } = await scene({
    contracts: [contract(ASK, { reply: SCORE }), contract(SCORE)],
    agents: { scorer: { reads: [ASK] } },
  });
  const acme = await partnerOf(admin, { sends: [ASK] });
  const lookUp = () => acme.ask('{ agent(name: "scorer") { keys { kid } } }');
  await acme.send({ contract: ASK });
  const task = await scorer.take();

  expect(await lookUp()).toBeNull();
  await reply(scorer, task);
  expect(await lookUp()).toEqual({ keys: [{ kid: scorer.key.kid }] });
});

test("a partner's SDK verifies the messages and the replies that it receives", async () => {
  const schema = z.object({ n: z.int() });
  const [Order, Quote] = [declare('order', 1, { owner: 'a', schema }), declare('quote', 1, { owner: 'a', schema })];
  const Ask = declare('ask', 1, { owner: 'a', schema, reply: declare('score', 1, { owner: 'a', schema }) });
  const scorer = agent('scorer', { team: 'a' }).on(Ask, ({ n }) => ({ n: 2 * n }));
  const quotes: number[] = [];
  const buyer = agent('buyer', { team: 'a', sends: [Order] }).on(Quote, ({ n }) => quotes.push(n));
  const acme = agent('acme', { team: 'acme', sends: [Quote, Ask] }).on(Order, ({ n }, ctx) =>
    ctx.emit(Quote, { n: n + 1 }),
  );
  const spine = await freshSpine();
  const { url } = spine.hub;
  await spine.admin.apply(manifestOf(Order, Quote));
  await spine.run(buyer, scorer);
  const code = await invite(await RawClient.signIn(url, spine.adminKey), { sends: [QUOTE, ASK], reads: [ORDER] });
  const key = keyFor(code);
  await enrol(code, { url, key });
  await acme.start({ url, key });
  atEnd(() => acme.stop());

  await buyer.publish(Order, { n: 1 });

  await until(async () => expect(quotes).toEqual([2]));
  expect(await acme.request(Ask, { n: 4 })).toEqual({ n: 8 });
});
