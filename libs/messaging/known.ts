// The messages that an agent may build on: those that it sent, claimed or got as a reply.
import { requireContract } from '#contracts';
import type { Access } from '#identity';
import type { Need, View } from '#log';
import { deliveries, wasClaimedBy } from './deliveries.js';
import { type DeliveryKey, NOBODY } from './delivery-ref.js';
import { type Message, messages } from './messages.js';

type Knower = Pick<Access, 'registry'> & { caller: { name: string } };

export function needToKnow(id: string, agent: Knower): Need {
  return messages.row({ id }, (message) => (isOwn(message, agent) ? [] : [deliveries.row(deliveryOf(message, agent))]));
}

export function knownMessage(view: View, id: string, agent: Knower): Message | undefined {
  const message = view.get(messages, { id });
  if (!message || isOwn(message, agent)) return message;
  const delivery = view.get(deliveries, deliveryOf(message, agent));
  return delivery && wasClaimedBy(delivery, agent.caller.name) ? message : undefined;
}

function isOwn({ sender, replyTo, addressee }: Message, { caller: { name } }: Knower): boolean {
  return sender === name || (replyTo !== null && addressee === name);
}

function deliveryOf({ position, contract }: Message, { registry, caller }: Knower): DeliveryKey {
  return { message: position, slot: requireContract(registry, contract).reply === null ? caller.name : NOBODY };
}
