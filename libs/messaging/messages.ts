import { lookup, on, type Projection, Table, type View } from '#log';
import { senderOf, sha256 } from '#protocol';
import { messagePublished, sealRecorded } from './events.js';

/** What admission and queries need of a message. Its header stays in its event, and its body apart from both. */
export interface Message {
  id: string;
  position: number;
  sender: string;
  contract: string;
  /** The header's `to`, or the requester that a reply is for. */
  addressee: string | null;
  /** The position of the task that it answers. */
  replyTo: number | null;
  admittedAtMs: number;
  headerHash: string;
  /** The position of its seal's event. */
  seal: number;
  /** The position of the first message of its run. */
  run: number;
  hop: number;
  marks: string[];
  /** The position of the message that issued the grant which it carries. */
  grant: number | null;
}

export const messages = new Table<Message, 'id'>({
  name: 'messages',
  kind: 'insert-only',
  key: ['id'],
  columns: {
    id: 'text',
    position: 'bigint',
    sender: 'text',
    contract: 'text',
    addressee: 'text',
    replyTo: 'bigint',
    admittedAtMs: 'bigint',
    headerHash: 'text',
    seal: 'bigint',
    run: 'bigint',
    hop: 'integer',
    marks: 'json',
    grant: 'bigint',
  },
});

export const messageWithPosition = lookup(messages, 'position');

/** For a position that an earlier event guarantees. */
export function messageAt(view: View, position: number): Message {
  const [message] = messageWithPosition.rows(view, position);
  if (!message) throw new Error(`No message is at position ${position}. Run \`spine rebuild\`.`);
  return message;
}

/**
 * The edges of lineage, by position. `first` marks the parent that decides the run. Any other edge may join a version of
 * a record or an outside read.
 */
export const messageParents = new Table<{ child: number; parent: number; first: boolean }, 'child' | 'parent'>({
  name: 'message_parents',
  kind: 'insert-only',
  key: ['child', 'parent'],
  columns: { child: 'bigint', parent: 'bigint', first: 'boolean' },
});

/** Where each seal was logged, by the hash of its token. */
export const seals = new Table<{ digest: string; position: number }, 'digest'>({
  name: 'seals',
  kind: 'insert-only',
  key: ['digest'],
  columns: { digest: 'text', position: 'bigint' },
});

export const messagesProjection: Projection = {
  tables: [messages, messageParents, seals],
  reactions: [
    on(sealRecorded, {
      evolve: (view, { data, position }) => view.put(seals, { digest: sha256(data.token), position }),
    }),
    on(messagePublished, {
      evolve: (view, { data: { parents, sources }, position }) => {
        for (const parent of parents)
          view.put(messageParents, { child: position, parent, first: parent === parents[0] });
        for (const parent of sources ?? []) view.put(messageParents, { child: position, parent, first: false });
      },
    }),
    on(messagePublished, {
      evolve: (
        view,
        { data: { id, contract, header, seal, run, hop, to, replyTo, grant, marks = [] }, position, atMs },
      ) =>
        view.put(messages, {
          id,
          position,
          sender: senderOf(id),
          contract,
          addressee: to ?? null,
          replyTo: replyTo ?? null,
          admittedAtMs: atMs,
          headerHash: sha256(header),
          seal,
          run,
          hop,
          marks,
          grant: grant ?? null,
        }),
    }),
  ],
};
