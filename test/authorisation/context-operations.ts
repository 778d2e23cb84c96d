// The rows for records, retraction and verdicts.
import type { Members } from '../protocol/raw-wire.js';
import { confirm, DIGEST, write, writeOf } from '../records/library.js';
import { judge } from '../verdicts/exam.js';
import { ADMIN, after, fresh, OBSERVERS, PARTY, READERS, reason, RESPONDERS, type Row, sent } from './rows.js';
import { EXAM, JOB, type World } from './world.js';

/** Each may keep records of its own, so what it gets shows nothing of the party's. */
const WHOLE_AGENTS = ['party', 'stranger'] as const;

async function record({ party }: World, more: Members = {}) {
  const name = fresh();
  return { name, id: (await write(party, name, 'lore', more)).id as string };
}

async function proposal(world: World) {
  const sources = [await world.party.send({ contract: JOB })];
  return record(world, { kind: 'CANONICAL', confidence: 1, sources });
}

async function retracted({ party, held }: World) {
  const { id } = (await held()).message;
  await party.mutate('retract', { id, reason });
  return { id };
}

/** A reply of the examinee's, which waits for the party's verdict. */
async function script({ party, examinee }: World) {
  const replyTo = await party.send({ contract: EXAM });
  const [id] = await examinee.finish(await examinee.take(), { contract: 'answer@1', replyTo });
  return id!;
}

const withId =
  (make: (world: World) => Promise<{ id: string }>, more: Members = {}) =>
  async (world: World) => ({ id: (await make(world)).id, ...more });
const withName =
  (more: Members = {}) =>
  async (world: World) => ({ name: (await record(world)).name, ...more });

export const CONTEXT_QUERIES: Record<string, Row> = {
  recordVersion: { allowed: [...OBSERVERS, ...PARTY], args: withId(record), select: 'name writer' },
  recordVersions: { allowed: [...READERS, ...PARTY], args: withName(), select: 'name' },
  records: { allowed: [...OBSERVERS, ...PARTY], args: after(record), select: 'name writer', shows: /party/ },
  proposals: { allowed: [...OBSERVERS, 'approver', ...PARTY], args: after(proposal), select: 'name' },
  affected: { allowed: OBSERVERS, args: sent(), select: 'truncated' },
  notices: { allowed: PARTY, args: after(retracted), select: 'id' },
  awaitingVerdict: { allowed: PARTY, args: after(script), select: 'reply { id }' },
  trackRecords: {
    allowed: [...OBSERVERS, ...PARTY],
    args: after(async (world) => judge(world.party, await script(world), { outcome: 'PASS' })),
    select: 'agent',
  },
};

export const CONTEXT_MUTATIONS: Record<string, Row> = {
  writeRecord: {
    allowed: PARTY,
    args: async (world) => ({ write: writeOf((await record(world)).name, 1, { expect: 1 }) }),
    select: 'name',
  },
  uploadPart: { allowed: [...WHOLE_AGENTS, 'narrowedParty'], args: () => ({ text: '1' }) },
  readRecord: { allowed: PARTY, args: withName(), select: 'name' },
  reportRead: { allowed: WHOLE_AGENTS, args: () => ({ uri: 'urn:a', digest: DIGEST }) },
  recall: {
    allowed: PARTY,
    args: after(async (world) => confirm(world.admin, (await proposal(world)).id), { text: 'lore' }),
    select: 'name',
  },
  confirmProposal: { allowed: [...ADMIN, 'approver'], args: withId(proposal, { reason }), select: 'state' },
  rejectProposal: { allowed: [...ADMIN, 'approver', ...PARTY], args: withId(proposal, { reason }), select: 'state' },
  shareRecord: { allowed: [...ADMIN, ...PARTY], args: withName({ readers: {}, reason }) },
  retract: { allowed: [...RESPONDERS, ...PARTY], args: sent(JOB, { reason }) },
  clear: { allowed: RESPONDERS, args: withId(retracted, { reason }) },
  dismissNotices: { allowed: WHOLE_AGENTS, args: () => ({ positions: ['1'] }) },
  judge: {
    allowed: [...ADMIN, 'approver', ...PARTY],
    args: async (world) => ({ id: await script(world), outcome: 'PASS', reason }),
  },
};
