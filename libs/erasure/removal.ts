// What erasing one message or one text does, under the lock.
import type { Decision, EventLog, Need, Registry } from '#log';
import {
  bodiesErased,
  couldBeClaimed,
  deliveries,
  deliveriesOfMessage,
  erasedMessages,
  type Hooks,
  type Message,
  messageAt,
  messageWithPosition,
  Settlement,
} from '#messaging';
import { HUB_PRINCIPAL, unwrap } from '#protocol';
import { positionsOf, type Text, texts, textsOfMessage } from './texts.js';

/** Fewer than in other sweeps, since a message can have many deliveries and texts. */
export const CHUNK = 200;
const POSITIONS_PER_EVENT = 1000;

export function* chunksOf<T>(all: readonly T[], size = CHUNK): Generator<T[]> {
  for (let at = 0; at < all.length; at += size) yield all.slice(at, at + size);
}

/** Decides on each of some messages in one transaction, as the hub. */
export async function reviewMessages(
  log: EventLog,
  namespace: string,
  positions: readonly number[],
  review: (message: Message, decision: Decision, registry: Registry) => void,
): Promise<void> {
  const needs = positions.flatMap((message): Need[] => [
    messageWithPosition.need(message),
    erasedMessages.row({ message }),
    deliveriesOfMessage.need(message),
    textsOfMessage.need(message),
  ]);
  const outcomes = await log.submit(
    { namespace, name: HUB_PRINCIPAL },
    {
      plan: (registry) => ({
        needs,
        decide: (decision) =>
          positions.map((position) =>
            decision.attempt(() => review(messageAt(decision.view, position), decision, registry)),
          ),
      }),
    },
  );
  outcomes.forEach(unwrap);
}

/** Removes any number of texts, as the hub and in the order given. */
export async function eraseTexts(
  log: EventLog,
  namespace: string,
  positions: readonly number[],
  request: number,
): Promise<void> {
  const remove = (position: number, decision: Decision): void => {
    const text = decision.view.get(texts, { position });
    if (text) removeText(text, decision, request);
  };
  for (const chunk of chunksOf(positions)) {
    const plan = {
      needs: chunk.map((position) => texts.row({ position })),
      decide: (decision: Decision) => chunk.map((position) => decision.attempt(() => remove(position, decision))),
    };
    (await log.submit({ namespace, name: HUB_PRINCIPAL }, { plan: () => plan })).forEach(unwrap);
  }
}

/** Ends a message's deliveries and removes its text in the same step, so that nothing is ever leased with no body. */
export function eraseOnRequest(
  message: Message,
  request: number,
  decision: Decision,
  { registry, hooks }: { registry: Registry; hooks: Hooks },
): void {
  const { view } = decision;
  const settlement = new Settlement(decision, registry, hooks);
  const own = deliveriesOfMessage.rows(view, message.position);
  for (const key of own) {
    // Read anew, since ending one delivery can change another.
    const delivery = view.require(deliveries, key);
    if (couldBeClaimed(delivery)) settlement.deadLetter(delivery, 'ERASED');
  }
  removeMessage(message, decision, request);

  // What is left of these is the reason for cancelling an ancestor, which this message showed as its own.
  for (const { failure } of own) {
    const shared = failure === null ? undefined : view.get(texts, { position: failure });
    if (shared) removeText(shared, decision, request);
  }
}

/** Removes whatever is left of a message's body and of the texts about it. Only a request reaches the records that its handlers wrote. */
export function removeMessage({ id, position: message }: Message, decision: Decision, request?: number): void {
  const { view } = decision;
  const about = textsOfMessage
    .rows(view, message)
    .flatMap((text) => (request === undefined && text.owner !== null ? [] : positionsOf(text)));
  const left = view.get(erasedMessages, { message }) ? about : [message, ...about];
  left.sort((a, b) => a - b);
  for (const positions of chunksOf(left, POSITIONS_PER_EVENT)) {
    decision.append(bodiesErased, { id, message, positions, request });
  }
}

export function removeText(text: Text, decision: Decision, request: number): void {
  const { message } = text;
  const about = message === null ? {} : { id: messageAt(decision.view, message).id, message };
  decision.append(bodiesErased, { ...about, positions: positionsOf(text), request });
}
