// The two graphs that questions are asked of: messages by their parents, and agents by their seams.
import { agentRegistered, agentRetired } from '#identity';
import { on, type Projection, Table } from '#log';
import { deliveryRedriven, messagePublished } from '#messaging';
import { senderOf } from '#protocol';

/** By the positions of the two messages. */
const messageParents = new Table<{ child: number; parent: number }, 'child' | 'parent'>({
  name: 'message_parents',
  kind: 'insert-only',
  key: ['child', 'parent'],
  columns: { child: 'bigint', parent: 'bigint' },
});

/** The contract versions of each live agent. */
const declarations = new Table<{ agent: string; sends: string[]; reads: string[] }, 'agent'>({
  name: 'declarations',
  kind: 'mutable',
  key: ['agent'],
  columns: { agent: 'text', sends: 'json', reads: 'json' },
});

/** Each sender, reader and contract version that a message has passed between. */
const seams = new Table<
  { sender: string; reader: string; contract: string; lastSeenAtMs: number },
  'sender' | 'reader' | 'contract'
>({
  name: 'seams',
  kind: 'mutable',
  key: ['sender', 'reader', 'contract'],
  columns: { sender: 'text', reader: 'text', contract: 'text', lastSeenAtMs: 'bigint' },
});

export const graphsProjection: Projection = {
  tables: [messageParents, declarations, seams],
  reactions: [
    on(agentRegistered, {
      evolve: (view, { data: { name, sends, reads } }) =>
        view.put(declarations, { agent: name, sends, reads: reads.map(({ contract }) => contract) }),
    }),
    on(agentRetired, { evolve: (view, { data }) => view.delete(declarations, { agent: data.name }) }),
    on(messagePublished, {
      evolve: (view, { data: { id, contract, parents, deliveries }, position, atMs }) => {
        for (const parent of parents) view.put(messageParents, { child: position, parent });
        for (const { reader } of deliveries) {
          if (reader !== null) view.put(seams, { sender: senderOf(id), reader, contract, lastSeenAtMs: atMs });
        }
      },
    }),
    on(deliveryRedriven, {
      evolve: (view, { data: { id, contract, readers }, atMs }) => {
        for (const reader of readers) view.put(seams, { sender: senderOf(id), reader, contract, lastSeenAtMs: atMs });
      },
    }),
  ],
};
