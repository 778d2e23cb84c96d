// The graph of agents: what each declares, and the seams that messages have passed.
import { contractAmended, contractRetired, receivedBy, sentBy, versionsAccepted } from '#contracts';
import { type Agent, agentRegistered, agentRetired, agents } from '#identity';
import { type Event, type EventType, on, type Projection, Table, type WritableView } from '#log';
import { deliveries as deliveryRows, deliveryClaimed, deliveryRedriven, keyOf, messagePublished } from '#messaging';
import { senderOf } from '#protocol';

/** The contract versions that each live agent sends and receives. */
export const declarations = new Table<{ agent: string; sends: string[]; reads: string[] }, 'agent'>({
  name: 'declarations',
  kind: 'mutable',
  key: ['agent'],
  columns: { agent: 'text', sends: 'json', reads: 'json' },
});

/** Each sender, reader and contract version that a message has passed between, first at the position `firstSeen`. */
const seams = new Table<
  { sender: string; reader: string; contract: string; lastSeenAtMs: number; firstSeen: number },
  'sender' | 'reader' | 'contract'
>({
  name: 'seams',
  kind: 'mutable',
  key: ['sender', 'reader', 'contract'],
  columns: { sender: 'text', reader: 'text', contract: 'text', lastSeenAtMs: 'bigint', firstSeen: 'bigint' },
  fixed: ['firstSeen'],
});

/** It copies from the registry's own tables, whose projections have seen the event already. */
function redeclare(view: WritableView, changed: readonly Agent[]): void {
  for (const agent of changed) {
    const reads = receivedBy(view, agent).map(({ contract }) => contract);
    if (agent.retired) view.delete(declarations, { agent: agent.name });
    else view.put(declarations, { agent: agent.name, sends: sentBy(view, agent), reads: [...new Set(reads)] });
  }
}

function uses({ sends, reads }: Agent, name: string): boolean {
  const isVersion = (ref: string): boolean => ref.startsWith(`${name}@`);
  return sends.some(isVersion) || reads.some(({ contract }) => isVersion(contract));
}

function see(
  view: WritableView,
  id: string,
  contract: string,
  readers: readonly (string | null | undefined)[],
  { position, atMs }: Event<unknown>,
): void {
  for (const reader of readers) {
    if (!reader) continue;
    const sender = senderOf(id);
    const firstSeen = view.peek(seams, { sender, reader, contract })?.firstSeen ?? position;
    view.put(seams, { sender, reader, contract, lastSeenAtMs: atMs, firstSeen });
  }
}

export const graphsProjection: Projection = {
  tables: [declarations, seams],
  reactions: [
    ...[agentRegistered, agentRetired].map((event: EventType<{ name: string }>) =>
      on(event, { evolve: (view, { data }) => redeclare(view, [view.require(agents, data)]) }),
    ),
    on(versionsAccepted, { evolve: (view, { data }) => redeclare(view, [view.require(agents, { name: data.agent })]) }),
    ...[contractRetired, contractAmended].map((event: EventType<{ name: string }>) =>
      on(event, {
        evolve: (view, { data }) =>
          redeclare(
            view,
            view.rows(agents).filter((agent) => uses(agent, data.name)),
          ),
      }),
    ),
    on(messagePublished, {
      evolve: (view, event) => {
        const { id, contract, to, replyTo, deliveries } = event.data;
        see(view, id, contract, replyTo ? [to] : deliveries.map(({ reader }) => reader), event);
      },
    }),
    on(deliveryClaimed, {
      evolve: (view, event) => {
        const { data } = event;
        // Who gets a task is known only now.
        if (data.task) see(view, data.id, view.require(deliveryRows, keyOf(data)).contract, [data.reader], event);
      },
    }),
    on(deliveryRedriven, {
      evolve: (view, event) => see(view, event.data.id, event.data.contract, event.data.readers, event),
    }),
  ],
};
