import { bodies, type BodyRow, type Decision } from '#log';
import type { Delivery } from './deliveries.js';
import { messagePublished, sealRecorded } from './events.js';
import type { Published } from './message-view.js';
import { type Message, messages } from './messages.js';

interface Whole {
  message: Message;
  published: Published;
  body: BodyRow;
}

/** What a transaction has admitted itself of the messages that it leases, by position. It need not be read back. */
export interface AtHand {
  messages: ReadonlyMap<number, Whole>;
  seals: ReadonlyMap<number, string>;
}

export const NOTHING_AT_HAND: AtHand = { messages: new Map(), seals: new Map() };

/** Picked out at once, so that a reader which then waits does not keep the whole transaction in memory. */
export function atHandOf(leased: readonly Delivery[], decision: Decision): AtHand {
  const { view } = decision;
  const found = new Map<number, Whole>();
  const seals = new Map<number, string>();
  for (const { id, message: position } of leased) {
    const published = decision.appendedAt(messagePublished, position);
    if (!published) continue;
    found.set(position, {
      message: view.require(messages, { id }),
      published,
      body: view.require(bodies, { position }),
    });
    const seal = decision.appendedAt(sealRecorded, published.seal);
    if (seal) seals.set(published.seal, seal.token);
  }
  return { messages: found, seals };
}
