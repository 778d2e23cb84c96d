import { type Agent, type Client, connect, type Contract, contract } from 'shared-spine/sdk';
import { spawnHub } from '../hub-process.js';
import { type Payload, payloadSchema } from '../payload.js';
import { requireRuleInForce } from '../policy-rule.js';
import { Roster } from '../roster.js';
import type { Queue, Sender, System } from '../system.js';
import { hasUnacked, LEASES_IN_HAND, PARENTS, Root, senderFor } from '../systems/spine.js';

type Inbox = Contract<typeof payloadSchema>;

export const READERS_PER_AGENT = 2;

export interface Fleet extends Queue {
  admin: Client;
  hubPid: number | undefined;
  /** An agent, and a contract that it sends, for messages that need options of their own. */
  author: { agent: Agent; sends: Inbox };
  /** One more reader, which takes nothing until it is started. */
  laggard: { sender: Sender; start(onHandled: () => void): Promise<void> };
}

/**
 * As many agents as there are `senders`, each with a contract that only it reads. Agent n sends to 2n + 1 and 2n + 2,
 * around the end, so every agent depends on every other within a few steps. Each of those seams is one sender.
 */
export const fleet: System<Fleet> = {
  name: 'Spine',

  async open({ databaseUrl, senders: count, handle, fail, leftovers }) {
    const { url, adminKeyPath, pid } = await spawnHub(databaseUrl, leftovers);
    const admin = connect({ url, key: adminKeyPath });
    const roster = new Roster(url, fail);
    const options = { concurrency: LEASES_IN_HAND };

    const members = Array.from({ length: count }, (_, n) => {
      const sends = [inboxOf((2 * n + 1) % count), inboxOf((2 * n + 2) % count)] as const;
      return { agent: roster.declare(`agent-${n}`, [Root, ...sends]).on(inboxOf(n), handle, options), sends };
    });
    const [first] = members;
    if (!first) throw new Error('A fleet needs an agent.');

    const Backlog = inboxOf('laggard');
    let onHandled = (): void => {};
    const catchUp = (payload: Payload): void => {
      handle(payload);
      onHandled();
    };
    const laggard = roster.declare('laggard', []).on(Backlog, catchUp, options);
    const feeder = roster.declare('feeder', [Root, Backlog]);
    await roster.register(admin);

    const senders: Sender[] = [];
    const parents = Math.ceil(PARENTS / (count * READERS_PER_AGENT));
    // One at a time, since a hub limits the calls that have no token yet.
    for (const { agent, sends } of members) {
      await agent.start();
      for (const inbox of sends) senders.push(await senderFor(agent, inbox, parents));
    }
    await requireRuleInForce(senders);

    return {
      senders,
      admin,
      hubPid: pid,
      author: { agent: first.agent, sends: first.sends[0] },
      laggard: {
        sender: await senderFor(feeder, Backlog, PARENTS),
        start: (listener) => {
          onHandled = listener;
          return laggard.start();
        },
      },
      hasUnacked,
      close: async () => {
        await Promise.all([laggard, ...members.map(({ agent }) => agent)].map((agent) => agent.stop()));
      },
    };
  },
};

function inboxOf(reader: number | string): Inbox {
  return contract(`bench.inbox-${reader}`, 1, { owner: 'bench', schema: payloadSchema });
}
