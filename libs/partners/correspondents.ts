import { agents } from '#identity';
import { on, type Projection, Table, type WritableView } from '#log';
import { type AdmitHook, deliveryClaimed, messagePublished } from '#messaging';
import { senderOf, SpineError } from '#protocol';

/** The senders whose messages and replies a partner has received. It needs their keys, and knows their names anyway. */
export const correspondents = new Table<{ partner: string; sender: string; lastAt: number }, 'partner' | 'sender'>({
  name: 'correspondents',
  kind: 'mutable',
  key: ['partner', 'sender'],
  columns: { partner: 'text', sender: 'text', lastAt: 'bigint' },
});

function received(view: WritableView, reader: string | null | undefined, id: string, position: number): void {
  if (reader && view.get(agents, { name: reader })?.partner)
    view.put(correspondents, { partner: reader, sender: senderOf(id), lastAt: position });
}

export const correspondentsProjection: Projection = {
  tables: [correspondents],
  reactions: [
    on(deliveryClaimed, { evolve: (view, { data, position }) => received(view, data.reader, data.id, position) }),
    on(messagePublished, {
      evolve: (view, { data, position }) => {
        if (data.replyTo !== undefined) received(view, data.to, data.id, position);
      },
    }),
  ],
};

/** Otherwise the fate of an addressed task would tell a partner, guess by guess, who reads its contract. */
export const addressOnlyCorrespondents: AdmitHook = {
  admit: ({ sender: { name, partner }, header: { to } }, _, { view }) => {
    if (!partner || to === undefined || to === name) return undefined;
    // An agent's card tells anyone what it serves.
    if (view.get(agents, { name: to })?.a2a || view.get(correspondents, { partner: name, sender: to }))
      return undefined;
    throw new SpineError(
      'FORBIDDEN',
      'A partner may address only an agent that has sent it something, or has an A2A card. Leave out `to`.',
    );
  },
};
