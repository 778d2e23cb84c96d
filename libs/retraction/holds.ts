// What keeps work that acts on the world from going ahead on something retracted.
import { requireContract, termsOf } from '#contracts';
import { effectRows } from '#effects';
import { closeItem, openItem, teamsOf } from '#inbox';
import {
  type Decision,
  type Event,
  type EventType,
  lookup,
  on,
  type Projection,
  type Registry,
  type View,
  type WritableView,
} from '#log';
import {
  couldBeClaimed,
  deliveries,
  deliveriesOfMessage,
  type Delivery,
  deliveryAcked,
  deliveryCancelled,
  deliveryDeadLettered,
  deliveryDeclined,
  deliveryId,
  type DeliveryKey,
  type DeliveryRef,
  deliveryRedriven,
  holdLifted,
  holdPlaced,
  keyOf,
  messageAt,
  refOf,
  type SettleHook,
  type Settlement,
  standingOf,
  standings,
} from '#messaging';
import { askAgain, hasVoidApproval, voidEffectApprovals, voidMessageApproval } from '#policy';
import { senderOf, sourceId, SpineError } from '#protocol';
import { inputsOf } from '#records';
import { causeOf, hasRetractions } from './changes.js';

export const SUSPECT = 'suspect';

const repliesFor = lookup(standings, 'waiter');

/** A reply that is held, or that died so, has not reached the handler that asked for it. */
export function wasDelivered(view: View, reply: number): boolean {
  return deliveriesOfMessage.rows(view, reply).every(({ state }) => state === 'ACKED');
}

/** The id of the first that is unsound of its message, the replies that its handler got, and what that read. */
export function unsoundBasisOf(view: View, delivery: Delivery): string | undefined {
  if (causeOf(view.get(standings, { position: delivery.message })) > 0) return delivery.id;
  const reply = repliesFor
    .rows(view, deliveryId(delivery))
    .find((row) => causeOf(row) > 0 && wasDelivered(view, row.position));
  if (reply) return messageAt(view, reply.position).id;
  // A read that was itself retracted is stale. That needs no person, since the next attempt reads again.
  const read = inputsOf(view, delivery).find(
    ({ source }) => standingOf(view.get(standings, { position: source })) === 'SUSPECT',
  );
  return read && sourceId(read.record === undefined ? 'outside' : 'record', read.source);
}

export function acts({ contract, message }: Delivery, registry: Registry): boolean {
  return termsOf(requireContract(registry, contract), message).class !== undefined;
}

export function voidApprovalsOfEffects(decision: Decision, key: DeliveryKey): void {
  const stateOf = (effect: string): string => decision.view.get(effectRows, { key: effect })?.state ?? 'NOT_DONE';
  voidEffectApprovals(decision, key, (effect) => stateOf(effect) !== 'NOT_DONE');
}

/**
 * For a delivery that rests on a retraction. It voids its unused approvals, and holds it if it had one, if its contract
 * acts, or `anyway`. Other work goes on until its first effect, and what it sends is suspect too.
 */
export function restrain(decision: Decision, registry: Registry, key: DeliveryKey, anyway = false): void {
  const { view } = decision;
  const { state } = view.require(deliveries, key);
  if (state === 'ACKED' || state === 'CANCELLED') return;
  voidApprovalsOfEffects(decision, key);
  // Its other readers share that approval, and have not had what this handler has.
  if (causeOf(view.get(standings, { position: key.message })) > 0) voidMessageApproval(decision, key.message);
  const delivery = view.require(deliveries, key);
  if (delivery.holds.includes(SUSPECT) || !(anyway || hasVoidApproval(view, key) || acts(delivery, registry))) return;
  decision.append(holdPlaced, { ...refOf(delivery), hold: SUSPECT });
}

export function freeIfSound(delivery: Delivery, decision: Decision, settlement: Settlement): void {
  if (!delivery.holds.includes(SUSPECT) || unsoundBasisOf(decision.view, delivery)) return;
  if (couldBeClaimed(delivery)) askAgain(decision, delivery);
  settlement.lift(decision.view.require(deliveries, delivery), SUSPECT);
}

export const actOnSoundBases: SettleHook = {
  acting: (delivery, decision, registry) => {
    const source = hasRetractions(decision.view) && unsoundBasisOf(decision.view, delivery);
    if (!source) return;
    decision.afterwards(() => restrain(decision, registry, delivery, true));
    throw new SpineError(
      'SUSPECT',
      `This work rests on ${source}, which is retracted or suspect. Release it: it is held until a person decides.`,
      { source },
    );
  },
};

const itemFor = (key: DeliveryKey): { kind: 'SUSPECT'; subject: string } => ({
  kind: 'SUSPECT',
  subject: deliveryId(key),
});

function open(view: WritableView, event: Event<unknown>, key: DeliveryKey): void {
  const { id, message, reader, contract, state, holds } = view.require(deliveries, key);
  // A dead letter has an item of its own.
  if (state === 'DEAD' || !holds.includes(SUSPECT)) return;
  const sender = senderOf(id);
  const teams = teamsOf(view, { agents: [sender, reader || null], contract });
  openItem(view, event, { ...itemFor(key), message, agent: reader || sender, teams, facts: { contract, sender, id } });
}

export const heldItemsProjection: Projection = {
  tables: [],
  reactions: [
    on(holdPlaced, {
      evolve: (view, event) => (event.data.hold === SUSPECT ? open(view, event, keyOf(event.data)) : undefined),
    }),
    on(deliveryRedriven, {
      evolve: (view, event) =>
        event.data.readers.forEach((slot) => open(view, event, { message: event.data.message, slot })),
    }),
    on(holdLifted, {
      evolve: (view, { data }) => (data.hold === SUSPECT ? closeItem(view, itemFor(keyOf(data))) : undefined),
    }),
    ...[deliveryAcked, deliveryDeclined, deliveryDeadLettered, deliveryCancelled].map((type: EventType<DeliveryRef>) =>
      on(type, {
        evolve: (view, { data }) => {
          const delivery = view.require(deliveries, keyOf(data));
          if (delivery.holds.includes(SUSPECT)) closeItem(view, itemFor(delivery));
        },
      }),
    ),
  ],
};
