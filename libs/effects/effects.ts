import { closeItem, openItem, teamsOf } from '#inbox';
import { lookup, on, type Projection, Table, type View } from '#log';
import { deliveries, type DeliveryKey, type DeliveryRef, keyOf, NOBODY, tagged } from '#messaging';
import { senderOf } from '#protocol';
import { effectBegun, effectDoubted, effectEnded, effectResolved } from './events.js';

/** The tag of a delivery that has effects, and the hold on one that waits for a person to resolve some. */
export const EFFECT = 'effect';

export type EffectState = 'BEGUN' | 'DONE' | 'UNKNOWN' | 'NOT_DONE';

/** One named act of one delivery, however many attempts it takes. */
export interface Effect extends DeliveryKey {
  key: string;
  /** The message's id. */
  id: string;
  contract: string;
  /** The position of its first intent. */
  position: number;
  /** The position of its last intent. */
  intent: number;
  /** Who made that. */
  agent: string;
  idempotent: boolean;
  state: EffectState;
  /** The position of the event that has the receipt, once it is done. */
  receipt: number | null;
  /** The person whose word its state rests on. */
  resolvedBy: string | null;
}

export const effects = new Table<Effect, 'key'>({
  name: 'effects',
  kind: 'mutable',
  key: ['key'],
  columns: {
    key: 'text',
    message: 'bigint',
    slot: 'text',
    id: 'text',
    contract: 'text',
    position: 'bigint',
    intent: 'bigint',
    agent: 'text',
    idempotent: 'boolean',
    state: 'text',
    receipt: 'bigint',
    resolvedBy: 'text',
  },
});

export const effectsOfMessage = lookup(effects, 'message');

/** One attempt's go at an effect. It outlasts its lease, so that a late receipt has somewhere to go. */
export interface Intent {
  key: string;
  lease: string;
  position: number;
  atMs: number;
  agent: string;
  idempotent: boolean;
  /** The position of the event that has its receipt. */
  receipt: number | null;
}

export const intents = new Table<Intent, 'key' | 'lease'>({
  name: 'effect_intents',
  kind: 'mutable',
  key: ['key', 'lease'],
  columns: {
    key: 'text',
    lease: 'text',
    position: 'bigint',
    atMs: 'bigint',
    agent: 'text',
    idempotent: 'boolean',
    receipt: 'bigint',
  },
});

export function effectsOf(view: View, { message, slot }: DeliveryKey): Effect[] {
  return effectsOfMessage
    .rows(view, message)
    .filter((effect) => effect.slot === slot)
    .sort((a, b) => a.position - b.position);
}

/** It names the agent that acted, since a task may have another holder by now. */
export function refOfEffect({ id, message, slot, agent, key }: Effect): DeliveryRef & { key: string } {
  return { id, message, reader: agent, task: slot === NOBODY || undefined, key };
}

const itemFor = ({ key }: { key: string }): { kind: 'EFFECT_UNKNOWN'; subject: string } => ({
  kind: 'EFFECT_UNKNOWN',
  subject: key,
});

export const effectsProjection: Projection = {
  tables: [effects, intents],
  reactions: [
    on(effectBegun, {
      needs: ({ data }) => [effects.row(data), deliveries.row(keyOf(data))],
      evolve: (view, { data, position, atMs, actor: agent }) => {
        const { key, id, lease, idempotent } = data;
        const delivery = view.require(deliveries, keyOf(data));
        if (!delivery.tags?.includes(EFFECT)) view.put(deliveries, tagged(delivery, EFFECT, true));
        const earlier = view.get(effects, data);
        if (earlier?.state === 'UNKNOWN') closeItem(view, itemFor(data));
        view.put(intents, { key, lease, position, atMs, agent, idempotent, receipt: null });
        view.put(effects, {
          ...keyOf(data),
          key,
          id,
          contract: delivery.contract,
          position: earlier?.position ?? position,
          intent: position,
          agent,
          idempotent,
          state: 'BEGUN',
          receipt: null,
          resolvedBy: null,
        });
      },
    }),
    on(effectEnded, {
      needs: ({ data }) => [effects.row(data), intents.row(data)],
      evolve: (view, { data, position }) => {
        view.put(intents, { ...view.require(intents, data), receipt: position });
        const effect = view.require(effects, data);
        // The first receipt stands, because a retry may have used it.
        if (effect.state === 'DONE') return;
        if (effect.state === 'UNKNOWN') closeItem(view, itemFor(data));
        view.put(effects, { ...effect, state: 'DONE', receipt: position, resolvedBy: null });
      },
    }),
    on(effectDoubted, {
      needs: ({ data }) => [effects.row(data)],
      evolve: (view, event) => {
        const effect = view.require(effects, event.data);
        const { id, message, agent, contract } = effect;
        const { idempotent } = event.data;
        view.put(effects, { ...effect, state: 'UNKNOWN', idempotent });
        const sender = senderOf(id);
        const teams = teamsOf(view, { agents: [sender, agent] });
        openItem(view, event, { ...itemFor(effect), message, agent, teams, facts: { contract, sender, idempotent } });
      },
    }),
    on(effectResolved, {
      needs: ({ data }) => [effects.row(data)],
      evolve: (view, { data, position, actor }) => {
        view.put(effects, {
          ...view.require(effects, data),
          state: data.happened ? 'DONE' : 'NOT_DONE',
          receipt: data.happened ? position : null,
          resolvedBy: actor,
        });
        closeItem(view, itemFor(data));
      },
    }),
  ],
};
