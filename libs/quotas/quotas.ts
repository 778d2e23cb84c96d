import { agents } from '#identity';
import { on, type Projection, Table, type WritableView } from '#log';
import { messagePublished } from '#messaging';
import { senderOf } from '#protocol';
import { usageReported } from '#runs';
import { quotaRetired, quotaSet } from './events.js';
import { type Amounts, charged, covers, type Quota, unopened, type Window } from './quota.js';

export const quotas = new Table<Quota, 'name'>({
  name: 'quotas',
  kind: 'registry',
  key: ['name'],
  columns: {
    name: 'text',
    agent: 'text',
    team: 'text',
    owner: 'text',
    perMs: 'bigint',
    messages: 'bigint',
    tokens: 'bigint',
    costMicros: 'bigint',
  },
});

/** One row for each quota. It follows from admitted messages and counted reports, so nothing else can be charged. */
export const quotaWindows = new Table<Window, 'quota'>({
  name: 'quota_windows',
  kind: 'mutable',
  key: ['quota'],
  columns: { quota: 'text', openedAtMs: 'bigint', messages: 'bigint', tokens: 'bigint', costMicros: 'bigint' },
});

/** Its reactions name no needs, since those depend on the registry. A rebuild loads each window when it is first read. */
function charge(view: WritableView, name: string, amounts: Partial<Amounts>, atMs: number): void {
  const all = view.rows(quotas);
  const agent = all.length > 0 ? view.get(agents, { name }) : undefined;
  if (!agent) return;
  for (const quota of all.filter((each) => covers(each, agent))) {
    // Spending is taken on the agent's word, and an outsider's word must not be able to stop its sponsors.
    if (agent.partner && quota.team !== null && !amounts.messages) continue;
    view.put(quotaWindows, charged(quota, view.require(quotaWindows, { quota: quota.name }), amounts, atMs));
  }
}

export const quotasProjection: Projection = {
  tables: [quotas, quotaWindows],
  reactions: [
    on(quotaSet, {
      evolve: (view, { data }) => {
        const earlier = view.get(quotas, data);
        // New limits apply to what has been used already.
        if (earlier?.agent !== data.agent || earlier.team !== data.team) view.put(quotaWindows, unopened(data.name));
        view.put(quotas, data);
      },
    }),
    on(quotaRetired, {
      evolve: (view, { data: { name } }) => {
        view.delete(quotas, { name });
        view.delete(quotaWindows, { quota: name });
      },
    }),
    on(messagePublished, {
      evolve: (view, { data, atMs }) => {
        if (data.replyTo === undefined) charge(view, senderOf(data.id), { messages: 1 }, atMs);
      },
    }),
    on(usageReported, {
      evolve: (view, { data: { tokens, costMicros }, actor, atMs }) =>
        charge(view, actor, { tokens, costMicros }, atMs),
    }),
  ],
};
