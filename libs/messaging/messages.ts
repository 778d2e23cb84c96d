import { on, type Projection, Table } from '#log';
import { senderOf, sha256 } from '#protocol';
import { messagePublished, sealRecorded } from './events.js';

/** What admission and queries need of a message. Its header stays in its event, and its body apart from both. */
export interface Message {
  id: string;
  position: number;
  sender: string;
  contract: string;
  /** The header's `to`. */
  addressee: string | null;
  admittedAtMs: number;
  headerHash: string;
  /** The position of its seal's event. */
  seal: number;
  /** The position of the first message of its run. */
  run: number;
  hop: number;
  marks: string[];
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
    admittedAtMs: 'bigint',
    headerHash: 'text',
    seal: 'bigint',
    run: 'bigint',
    hop: 'integer',
    marks: 'json',
  },
});

/** Where each seal was logged, by the hash of its token. */
export const seals = new Table<{ digest: string; position: number }, 'digest'>({
  name: 'seals',
  kind: 'insert-only',
  key: ['digest'],
  columns: { digest: 'text', position: 'bigint' },
});

export const messagesProjection: Projection = {
  tables: [messages, seals],
  reactions: [
    on(sealRecorded, {
      evolve: (view, { data, position }) => view.put(seals, { digest: sha256(data.token), position }),
    }),
    on(messagePublished, {
      evolve: (view, { data: { id, contract, header, seal, run, hop, to, marks = [] }, position, atMs }) =>
        view.put(messages, {
          id,
          position,
          sender: senderOf(id),
          contract,
          addressee: to ?? null,
          admittedAtMs: atMs,
          headerHash: sha256(header),
          seal,
          run,
          hop,
          marks,
        }),
    }),
  ],
};
