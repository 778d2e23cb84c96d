// A large installation for the console to show, written through the SDK.
import { setTimeout as sleep } from 'node:timers/promises';
import { type Agent, agent, type Client, connect, type Contract, contract, manifestOf } from 'shared-spine/sdk';
import { generateKeyFile } from '#protocol';
import { addKey } from '../add-key.js';
import { payloadFor, payloadSchema } from '../payload.js';

export const SIZE = { agents: 200, teams: 20, runMessages: 2000, deadLetters: 1000, approvals: 200, backlog: 5000 };
export const RUN_KEY = 'the-long-run';

const BURST = 32;
const SENDERS_AT_ONCE = 8;
/** Each message of the long run has this many children. */
const BRANCHES = 3;
/** No other message has this amount. */
const TO_APPROVE = 1;

interface Member {
  agent: Agent;
  sends: Contract;
}

export interface Estate {
  events: number;
  /** The ids of the long run's first and last message. */
  run: { first: string; last: string };
}

/** A ring of agents. Every tenth also reads from across the ring, so that teams depend on more than their neighbours. */
export async function buildEstate(url: string, adminKeyPath: string, events: number): Promise<Estate> {
  const admin = connect({ url, key: adminKeyPath });
  const teamOf = (index: number): string => `team-${Math.floor((index * SIZE.teams) / SIZE.agents)}`;
  const workOf = (index: number): Contract => {
    const place = index % SIZE.agents;
    return contract(`work.step-${place}`, 1, { owner: teamOf(place), schema: payloadSchema });
  };
  const works = Array.from({ length: SIZE.agents }, (_, index) => workOf(index));
  const members = works.map((sends, index): Member => {
    const member = agent(`agent-${index}`, { team: teamOf(index), sends: [sends] });
    const sources = [index - 1, ...(index % 10 === 0 ? [(index * 7 + 53) % SIZE.agents] : [])];
    for (const work of new Set(sources.flatMap((source) => works.at(source) ?? [])))
      member.on(work, () => {}, { concurrency: 64 });
    return { agent: member, sends };
  });
  await admin.apply(manifestOf(...members.map((member) => member.agent)));
  await admin.apply({
    policies: [
      // oxlint-disable-next-line unicorn/no-thenable -- the manifest's word for a rule's outcome
      { name: 'odd-amount', contract: 'work.step-0', when: `payload.amountCents == ${TO_APPROVE}`, then: 'approve' },
    ],
  });
  for (const { agent: member } of members) {
    const key = generateKeyFile(member.name);
    await addKey(admin, member.name, key);
    await member.start({ url, key });
  }

  const at = (index: number): Member => members[index % members.length] as Member;
  await fillTo(events / 2, admin, at);
  const run = await writeLongRun(admin, at);
  await fillTo(events, admin, at);
  await leaveTrouble(at);
  await Promise.all(members.map((member) => member.agent.stop()));
  return { events: await positionOf(admin), run };
}

let serial = 0;

function burst(
  { agent: sender, sends }: Member,
  count: number,
  more: { to?: string; amountCents?: number } = {},
): Promise<unknown> {
  const { to, ...members } = more;
  return Promise.all(
    Array.from({ length: count }, () =>
      sender.publish(sends, { ...payloadFor(++serial), ...members }, { to, key: `case-${serial}` }),
    ),
  );
}

async function fillTo(events: number, admin: Client, at: (index: number) => Member): Promise<void> {
  for (let next = 0; (await positionOf(admin)) < events; await drained(admin)) {
    for (let round = 0; round < 4; round++) {
      await Promise.all(Array.from({ length: SENDERS_AT_ONCE }, () => burst(at(next++), BURST)));
    }
  }
}

/** A tree. The reader of each message sends its children, once it may cite it. */
async function writeLongRun(admin: Client, at: (index: number) => Member): Promise<Estate['run']> {
  const first = (await at(0).agent.publish(at(0).sends, payloadFor(++serial), { key: RUN_KEY })).id;
  let level = [first];
  for (let [depth, left] = [1, SIZE.runMessages - 1]; left > 0; depth++, left -= level.length) {
    await drained(admin);
    const { agent: sender, sends } = at(depth);
    const parents = level.flatMap((parent) => Array.from({ length: BRANCHES }, () => parent)).slice(0, left);
    const receipts = await Promise.all(
      parents.map((parent) => sender.publish(sends, payloadFor(++serial), { key: RUN_KEY, parents: [parent] })),
    );
    level = receipts.map(({ id }) => id);
  }
  return { first, last: level.at(-1) ?? first };
}

async function leaveTrouble(at: (index: number) => Member): Promise<void> {
  await burst(at(0), SIZE.approvals, { amountCents: TO_APPROVE });
  await burst(at(1), SIZE.deadLetters, { to: 'nobody' });
  await at(3).agent.stop();
  for (let sent = 0; sent < SIZE.backlog; sent += 1000) await burst(at(2), 1000);
}

async function positionOf(admin: Client): Promise<number> {
  return Number(
    (await admin.request<{ namespace: { position: string } }>('{ namespace { position } }')).namespace.position,
  );
}

async function drained(admin: Client): Promise<void> {
  while ((await admin.request<{ backlog: unknown[] }>('{ backlog { sender } }')).backlog.length > 0) await sleep(20);
}
