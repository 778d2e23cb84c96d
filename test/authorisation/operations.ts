// Every operation of the API, a call of it that works, and the callers for whom it does.
import { randomUUID } from 'node:crypto';
import { invite } from '../partners/invited.js';
import { inAnHour } from '../policy/insurer.js';
import { generateKey, type Members, publicHalf } from '../protocol/raw-wire.js';
import { CONTEXT_MUTATIONS, CONTEXT_QUERIES } from './context-operations.js';
import {
  ADMIN,
  after,
  ANY_OBSERVER,
  fresh,
  OBSERVERS,
  PARTY,
  READERS,
  reason,
  RESPONDERS,
  type Row,
  sent,
} from './rows.js';
import { ASK, JOB, type World, WRITE } from './world.js';

const AGENTS = ['party', 'narrowedParty', 'stranger'] as const;
const INSIDERS = [...ANY_OBSERVER, 'approver', ...AGENTS] as const;

const PARTYS = /party/;

const lease =
  (ref = JOB, more: (world: World) => Members = () => ({})) =>
  async (world: World) => ({ lease: (await world.held(ref)).lease, ...more(world) });
const leases = async ({ held }: World) => ({ leases: [(await held()).lease] });
const note = lease(ASK, () => ({ id: randomUUID(), text: 'Hello.' }));

async function spareKey({ admin }: World) {
  const jwk = publicHalf(generateKey('party'));
  return admin.ask('mutation ($jwk: JSON!) { addKey(principal: "party", jwk: $jwk) { kid } }', { jwk });
}

async function deadLetter({ party, admin, held }: World): Promise<string> {
  const { lease: id, message } = await held();
  await party.nack(id, reason, false);
  return (await admin.deadLetters()).find((letter) => letter.message.id === message.id).id;
}

async function begun({ party, held }: World) {
  const { lease: id } = await held();
  return { lease: id, ...(await party.mutate('beginEffect', { lease: id, name: 'act' }, '{ key }')) };
}

export const QUERIES: Record<string, Row> = {
  ...CONTEXT_QUERIES,
  namespace: { allowed: [...INSIDERS, 'partner'], select: 'name', shows: /HOME/ },
  namespaces: { allowed: ['otherNamespace'], select: 'name', shows: /HOME/ },
  me: { allowed: [...INSIDERS, 'otherNamespace'], select: 'name' },
  checkpoint: { allowed: INSIDERS, select: 'note', shows: /HOME/ },
  agent: { allowed: INSIDERS, args: () => ({ name: 'party' }), select: 'name' },
  contract: { allowed: INSIDERS, args: () => ({ name: 'job', version: 1 }), select: 'name' },
  agents: { allowed: ANY_OBSERVER, select: 'name' },
  contracts: { allowed: ANY_OBSERVER, select: 'name' },
  operators: { allowed: OBSERVERS, select: 'name', shows: /auditor/ },
  groups: {
    allowed: OBSERVERS,
    args: after(({ admin }) => admin.apply({ groups: [{ name: 'staff', roles: ['auditor'] }] })),
    select: 'name',
  },
  people: { allowed: [...ANY_OBSERVER, 'otherNamespace'], select: 'name', shows: /\[/ },
  invitations: {
    allowed: OBSERVERS,
    args: after(({ admin }) => invite(admin, { name: 'partys' })),
    select: 'name',
    shows: PARTYS,
  },
  access: { allowed: OBSERVERS, select: 'contract', shows: /job@1/ },
  check: { allowed: [...ANY_OBSERVER, 'otherNamespace'], args: () => ({ manifest: {} }), select: 'warnings' },
  seam: { allowed: OBSERVERS, args: () => ({ writer: 'party', reader: 'party' }), select: '__typename' },
  drift: {
    allowed: OBSERVERS,
    args: after(({ party }) =>
      party.ask('mutation { report(reads: [{ contract: "job@1", fields: [] }]) { revision } }'),
    ),
    select: 'agent',
  },
  versions: {
    allowed: ANY_OBSERVER,
    args: () => ({ name: 'job', from: '2000-01-01T00:00:00Z' }),
    select: '__typename',
  },
  dependents: { allowed: OBSERVERS, args: () => ({ agent: 'party' }), select: 'agent', shows: /\[/ },
  traffic: {
    allowed: OBSERVERS,
    args: after(sent(), { from: '2000-01-01T00:00:00Z', to: '2999-01-01T00:00:00Z' }),
    select: 'sender',
  },
  declaredSeams: { allowed: OBSERVERS, select: 'sender', shows: PARTYS },
  backlog: { allowed: OBSERVERS, args: after(sent()), select: 'sender', shows: PARTYS },
  runs: { allowed: OBSERVERS, args: after(sent()), select: 'run { id }', shows: /"party:/ },
  teams: {
    allowed: OBSERVERS,
    args: after(sent(), { from: '2000-01-01T00:00:00Z', to: '2999-01-01T00:00:00Z' }),
    select: 'pairs { contracts }',
    shows: /job@1/,
  },
  evaluation: {
    allowed: OBSERVERS,
    args: async ({ party }) => ({ run: await party.send({ contract: JOB }) }),
    select: 'findings { example }',
  },
  message: { allowed: [...OBSERVERS, ...PARTY], args: sent(), select: 'id' },
  lineage: { allowed: [...OBSERVERS, ...PARTY], args: sent(), select: 'truncated' },
  run: { allowed: [...OBSERVERS, ...PARTY], args: sent(), select: 'id' },
  task: { allowed: [...OBSERVERS, ...PARTY], args: sent(ASK), select: 'id' },
  tasks: {
    allowed: PARTY,
    args: after(({ party }) => party.send({ contract: ASK, to: 'party' }), { to: 'party', first: 1 }),
    select: 'tasks { id }',
    shows: PARTYS,
  },
  approval: { allowed: [...OBSERVERS, 'approver', ...PARTY], args: sent(WRITE), select: 'id' },
  events: { allowed: [...OBSERVERS, ...PARTY], args: after(sent(), { types: ['message.published'] }), select: 'actor' },
  asOf: { allowed: ANY_OBSERVER, select: 'agents { name }', shows: PARTYS },
  why: {
    allowed: [...READERS, ...PARTY],
    args: after(({ party }) => party.send({ contract: JOB, key: 'why' }), { key: 'why' }),
    select: 'id',
  },
  bundle: {
    allowed: READERS,
    args: async (world) => ({ run: (await sent()(world)).id, size: await world.admin.position() }),
    select: 'entry',
  },
  deadLetters: { allowed: [...OBSERVERS, ...PARTY], args: after(deadLetter), select: 'id' },
  inbox: { allowed: [...OBSERVERS, 'approver'], args: after(sent(WRITE)), select: 'id' },
  inboxItem: {
    allowed: [...OBSERVERS, 'approver'],
    args: async (world) => {
      await sent(WRITE)(world);
      return (await world.admin.ask('{ inbox(kinds: [APPROVAL], first: 1000) { id } }')).at(-1);
    },
    select: 'id',
  },
  locks: {
    allowed: OBSERVERS,
    args: after(async (world) => world.party.mutate('lock', { ...(await lease()(world)), names: [fresh()] })),
    select: '__typename',
  },
  pauses: {
    allowed: OBSERVERS,
    args: after(async (world) => world.admin.mutate('pause', { run: (await sent()(world)).id, reason })),
    select: 'run',
  },
  quotas: {
    allowed: [...OBSERVERS, 'party', 'narrowedParty'],
    args: after(({ admin }) => admin.apply({ quotas: [{ name: 'partys', agent: 'party', tokens: 1e9, per: '1h' }] })),
    select: 'name',
    shows: PARTYS,
  },
  policy: { allowed: [...ANY_OBSERVER, 'approver', 'otherNamespace'], select: 'version' },
  explain: {
    allowed: ANY_OBSERVER,
    args: () => ({ action: { sender: 'party', contract: JOB, payload: {} } }),
    select: 'outcome',
  },
  webhooks: { allowed: ADMIN, args: after(webhook), select: 'name', shows: PARTYS },
  entries: { allowed: READERS, select: 'entry', shows: /HOME/ },
  inclusionProof: { allowed: [...OBSERVERS, 'otherNamespace'], args: () => ({ position: '1', size: '2' }) },
  consistencyProof: { allowed: [...OBSERVERS, 'otherNamespace'], args: () => ({ from: '1', to: '2' }) },
};

async function webhook({ admin, receiver }: World) {
  const name = `partys-${fresh()}`;
  await admin.mutate('addWebhook', { name, url: receiver.url, teams: ['intake'] }, '{ __typename }');
  return { name };
}

export const MUTATIONS: Record<string, Row> = {
  ...CONTEXT_MUTATIONS,
  apply: {
    allowed: [...ADMIN, 'otherNamespace'],
    args: () => ({ manifest: { agents: [{ name: fresh(), team: 'intake' }] } }),
    select: 'position',
  },
  addKey: {
    allowed: ADMIN,
    args: () => ({ principal: 'party', jwk: publicHalf(generateKey('party')) }),
    select: 'kid',
  },
  createNamespace: {
    allowed: ['otherNamespace'],
    args: () => ({ name: fresh(), adminJwk: publicHalf(generateKey('admin')) }),
    select: 'name',
  },
  retireKey: { allowed: ADMIN, args: spareKey, select: 'kid' },
  revokeKey: { allowed: ADMIN, args: spareKey, select: 'kid' },
  addWebhook: {
    allowed: [...ADMIN, 'otherNamespace'],
    args: ({ receiver }) => ({ name: fresh(), url: receiver.url }),
    select: '__typename',
  },
  removeWebhook: { allowed: ADMIN, args: webhook },
  invite: {
    allowed: [...ADMIN, 'otherNamespace'],
    args: () => ({
      name: fresh(),
      team: 'intake',
      quota: { messages: 1, perMs: 1000 },
      accessUntil: inAnHour(),
      validForMs: 60_000,
    }),
    select: '__typename',
  },
  revokeInvitation: {
    allowed: ADMIN,
    args: async ({ admin }) => {
      const name = fresh();
      await invite(admin, { name });
      return { name };
    },
  },
  report: { allowed: [...AGENTS, 'partner'], select: 'revision' },
  publish: {
    allowed: PARTY,
    args: ({ party }) => {
      const messages = [party.compose({ contract: JOB })];
      return { messages, seal: party.seal(messages) };
    },
    select: 'id',
  },
  claim: { allowed: PARTY, args: after(sent(), { contracts: [JOB] }), select: 'deliveries { lease }' },
  ack: { allowed: PARTY, args: async (world) => ({ acks: [await lease()(world)] }), select: 'lease' },
  nack: { allowed: PARTY, args: lease(JOB, () => ({ reason })) },
  extend: { allowed: PARTY, args: leases },
  release: { allowed: PARTY, args: leases },
  usage: { allowed: PARTY, args: lease(JOB, () => ({ id: randomUUID(), tokens: 1 })), select: 'hops' },
  decline: { allowed: PARTY, args: lease(ASK, () => ({ reason })) },
  progress: { allowed: PARTY, args: note },
  ask: { allowed: PARTY, args: note },
  lock: { allowed: PARTY, args: lease(JOB, () => ({ names: [fresh()] })) },
  unlock: {
    allowed: PARTY,
    args: async (world) => {
      const args = { ...(await lease()(world)), names: [fresh()] };
      await world.party.mutate('lock', args);
      return args;
    },
  },
  beginEffect: { allowed: PARTY, args: lease(JOB, () => ({ name: 'act' })), select: 'key' },
  endEffect: { allowed: PARTY, args: async (world) => ({ ...(await begun(world)), receipt: 1 }) },
  resolveEffect: {
    allowed: RESPONDERS,
    args: async (world) => {
      const { lease: id, key } = await begun(world);
      await world.party.ack([{ lease: id }]);
      return { key, happened: true, reason };
    },
  },
  answer: {
    allowed: [...RESPONDERS, ...PARTY],
    args: async ({ party, held }) => {
      const [task, question] = [await held(ASK), randomUUID()];
      await party.mutate('ask', { lease: task.lease, id: question, text: 'Which?' });
      return { task: task.message.id, question, text: 'That.' };
    },
  },
  cancel: { allowed: [...RESPONDERS, ...PARTY], args: sent(JOB, { reason }) },
  revokeGrant: {
    allowed: [...RESPONDERS, ...PARTY],
    args: async ({ party }) => ({
      id: await party.send({ contract: JOB, grant: { subject: 'ann', actions: [], until: inAnHour() } }),
      reason,
    }),
  },
  reassign: { allowed: RESPONDERS, args: sent(ASK, { reason }) },
  pause: { allowed: RESPONDERS, args: async (world) => ({ run: (await sent()(world)).id, reason }) },
  resume: {
    allowed: RESPONDERS,
    args: async (world) => {
      const args = { run: (await sent()(world)).id, reason };
      await world.admin.mutate('pause', args);
      return args;
    },
  },
  redrive: { allowed: RESPONDERS, args: async (world) => ({ ids: [await deadLetter(world)] }) },
  redriveAll: { allowed: RESPONDERS, args: after(deadLetter, { filter: {} }), select: 'redriven', shows: /[1-9]/ },
  discard: { allowed: RESPONDERS, args: async (world) => ({ ids: [await deadLetter(world)], reason }) },
  approve: { allowed: ['admin', 'approver'], args: sent(WRITE, { reason }), select: 'state' },
  deny: { allowed: ['admin', 'approver'], args: sent(WRITE, { reason }), select: 'state' },
  erase: { allowed: ADMIN, args: sent(JOB, { reason }), select: 'request' },
  eraseText: { allowed: [...ADMIN, 'otherNamespace'], args: () => ({ event: '1', reason }), select: 'request' },
  resumeDelivery: { allowed: [...ADMIN, 'otherNamespace'], args: () => ({ reason }), shows: /false/ },
};

export const SUBSCRIPTIONS: Record<string, Row> = {
  deliveries: { allowed: PARTY, args: after(sent(), { contracts: [JOB] }), select: 'deliveries { lease }' },
  events: { allowed: [...OBSERVERS, ...PARTY], args: after(sent(), { types: ['message.published'] }), select: 'actor' },
};
