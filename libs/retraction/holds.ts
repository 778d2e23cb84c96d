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
  deliveries,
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
  refOf,
  type RouteHook,
  type SettleHook,
  type Settlement,
  standingOf,
  standings,
} from '#messaging';
import { askAgain, voidUnusedApprovals } from '#policy';
import { senderOf, SpineError } from '#protocol';
import { inputsOf } from '#records';
import { causeOf, hasRetractions, pendingChanges } from './changes.js';

export const SUSPECT = 'suspect';

const repliesFor = lookup(standings, 'waiter');

/** Whether its message, a reply that its handler asked for, or a record that it read is unsound. */
function restsOnRetraction(view: View, delivery: Delivery): boolean {
  const own = view.get(standings, { position: delivery.message });
  if ([own, ...repliesFor.rows(view, deliveryId(delivery))].some((row) => causeOf(row) > 0)) return true;
  // A read that was itself retracted is stale. That needs no person, since the next attempt reads again.
  return inputsOf(view, delivery).some(
    ({ source }) => standingOf(view.get(standings, { position: source })) === 'SUSPECT',
  );
}

function acts({ contract, message }: Delivery, registry: Registry): boolean {
  return termsOf(requireContract(registry, contract), message).class !== undefined;
}

/**
 * For a delivery that rests on a retraction. It voids its unused approvals, and holds it if it had one, if its contract
 * acts, or `anyway`. Other work goes on until its first effect, and what it sends is suspect too.
 */
export function restrain(decision: Decision, registry: Registry, key: DeliveryKey, anyway = false): void {
  const { view } = decision;
  const { state } = view.require(deliveries, key);
  if (state === 'ACKED' || state === 'CANCELLED') return;
  const hadApproval = voidUnusedApprovals(
    decision,
    key,
    (effect) => (view.get(effectRows, { key: effect })?.state ?? 'NOT_DONE') !== 'NOT_DONE',
  );
  const delivery = view.require(deliveries, key);
  if (delivery.holds.includes(SUSPECT) || !(anyway || hadApproval || acts(delivery, registry))) return;
  decision.append(holdPlaced, { ...refOf(delivery), hold: SUSPECT });
}

export function freeIfSound(delivery: Delivery, decision: Decision, settlement: Settlement): void {
  if (!delivery.holds.includes(SUSPECT) || restsOnRetraction(decision.view, delivery)) return;
  askAgain(decision, delivery);
  settlement.lift(decision.view.require(deliveries, delivery), SUSPECT);
}

/** Until a retraction has reached everything, whatever came after its source may rest on it. */
export const fence: Pick<RouteHook & SettleHook, 'withholds' | 'acting'> = {
  withholds: (delivery, _reader, registry) =>
    pendingChanges(registry).some(
      ({ source, retracts }) =>
        retracts && (delivery.message === source || (delivery.message > source && acts(delivery, registry))),
    ),

  acting: (delivery, decision, registry) => {
    const { view } = decision;
    if (!hasRetractions(view)) return;
    if (restsOnRetraction(view, delivery)) {
      decision.afterwards(() => restrain(decision, registry, delivery, true));
      throw new SpineError(
        'SUSPECT',
        `The work on ${delivery.id} rests on something that was retracted. Release it: it is held until a person decides.`,
      );
    }
    // An older message's handler may have been given a newer reply or record.
    if (pendingChanges(view).some(({ retracts }) => retracts))
      throw new SpineError(
        'UNAVAILABLE',
        'A retraction is being carried out, and effects wait for it. Begin this one again shortly.',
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
