// The checks of what became of a message in its readers' hands.
import { type DeliveryRef, keyOf } from '#messaging';
import { HUB_PRINCIPAL, UNTRUSTED } from '#protocol';
import { eventsOf, type Observation, readersOf, type Surroundings, type Trace } from './trace.js';

/** The reasons for a dead letter that lie with what was sent. The others lie with its reader. */
const SENDERS_FAULTS = ['NO_READER', 'DENIED', 'APPROVAL_EXPIRED', 'KEY_REVOKED', 'VERDICT_FAILED'];
const UNTRUSTED_RULE = `${HUB_PRINCIPAL}.${UNTRUSTED}`;

const by = ({ reader }: DeliveryRef): Pick<Observation, 'agent' | 'reader'> => ({ agent: reader, reader });
const isSame = (a: DeliveryRef, b: DeliveryRef): boolean => keyOf(a).slot === keyOf(b).slot;

export function* failedAttempts(trace: Trace): Generator<Observation> {
  for (const { data } of eventsOf(trace, 'delivery.failed')) {
    if (data.retryAt !== null) yield { check: 'RETRIES', ...by(data), cause: data.cause };
    if (data.cause === 'LEASE_EXPIRED') yield { check: 'TIMEOUTS', ...by(data), cause: data.cause };
  }
}

export function* deadLetters(trace: Trace): Generator<Observation> {
  for (const { data, position } of eventsOf(trace, 'delivery.dead-lettered')) {
    const { reason: cause } = data;
    // An erasure is nobody's fault, and must not change a result.
    if (cause === 'ERASED') continue;
    const earlier = { ...trace, events: trace.events.filter((event) => event.position < position) };
    // A task that went back to its queue has no reader, but somebody had it.
    const reader = data.reader ?? lastClaim(earlier, data)?.reader ?? null;
    if (cause === 'DEADLINE_PASSED') {
      const agent = isHeld(earlier, data) ? null : reader;
      yield { check: 'TIMEOUTS', agent, reader, cause };
      yield { check: 'DEAD_LETTERS', agent, reader, cause };
    } else {
      yield { check: 'DEAD_LETTERS', agent: SENDERS_FAULTS.includes(cause) ? trace.sender : reader, reader, cause };
    }
  }
}

/** Only the attempt that was acked counts, since the outputs rest on no other. */
export function* unreadInputs(trace: Trace): Generator<Observation> {
  const { references } = trace.message;
  if (references === undefined) return;
  const reads = eventsOf(trace, 'record.read', 'outside.read');
  for (const { data } of eventsOf(trace, 'delivery.acked')) {
    // The hub acks a reply that was held, and no handler claims it.
    const claim = lastClaim(trace, data);
    if (!claim) continue;
    const read = reads.flatMap((each) => (each.data.handling.lease === claim.lease ? (each.data.reference ?? []) : []));
    yield { check: 'UNREAD', ...by(data), amount: references - new Set(read).size };
  }
}

export function* refusals(trace: Trace): Generator<Observation> {
  const { sender } = trace;
  const requests = new Map<string, { rules: string[]; effectOf: DeliveryRef | undefined }>();
  // A handler learns that its approval failed by being denied the effect, which is the same refusal.
  const counted = new Set<string>();
  for (const event of eventsOf(trace, 'approval.requested', 'approval.closed', 'effect.denied', 'run.exhausted')) {
    const { type, data } = event;
    if (type === 'approval.requested') {
      requests.set(data.approval, { rules: data.requirements.map(({ rule }) => rule), effectOf: data.effectOf });
    } else if (type === 'approval.closed') {
      if (data.state !== 'DENIED' && data.state !== 'EXPIRED') continue;
      const { rules = [], effectOf } = requests.get(data.approval) ?? {};
      if (effectOf) for (const rule of rules) counted.add(`${effectOf.reader} ${rule}`);
      const sides = effectOf ? [by(effectOf)] : readersOf(trace).map((reader) => ({ agent: sender, reader }));
      for (const side of sides) yield { check: 'REFUSALS', ...side, cause: `APPROVAL_${data.state}` };
    } else if (type === 'effect.denied') {
      if (counted.has(`${data.reader} ${data.rule}`)) continue;
      yield { check: 'REFUSALS', ...by(data), cause: `EFFECT_DENIED:${data.rule}` };
    } else {
      const agent = event.actor === HUB_PRINCIPAL ? null : event.actor;
      yield { check: 'REFUSALS', agent, reader: null, cause: `RUN_EXHAUSTED:${data.limit}` };
    }
  }
}

export function* untrustedEffects(trace: Trace, around: Surroundings): Generator<Observation> {
  // A handler can also get the mark from a record or a reply. That shows in the approval which its effect then needs.
  const heldForMark = eventsOf(trace, 'approval.requested').flatMap(({ data }) =>
    data.requirements.some(({ rule }) => rule === UNTRUSTED_RULE) ? data.approval : [],
  );
  const counted = new Set<string>();
  for (const { data, actor, position } of eventsOf(trace, 'effect.begun')) {
    const isMarked =
      trace.message.marks?.includes(UNTRUSTED) ||
      around.wasUntrusted(actor, position) ||
      heldForMark.includes(data.key);
    if (!isMarked || counted.has(data.key)) continue;
    counted.add(data.key);
    yield { check: 'UNTRUSTED_EFFECTS', ...by(data), cause: data.class.toUpperCase() };
  }
}

export function* spending(trace: Trace): Generator<Observation> {
  for (const { data } of eventsOf(trace, 'usage.reported')) {
    yield { check: 'TOKENS', ...by(data), amount: data.tokens };
    yield { check: 'COST', ...by(data), amount: data.costMicros };
  }
}

function lastClaim(trace: Trace, delivery: DeliveryRef): (DeliveryRef & { lease: string }) | undefined {
  return eventsOf(trace, 'delivery.claimed').findLast(({ data }) => isSame(data, delivery))?.data;
}

function isHeld(trace: Trace, delivery: DeliveryRef): boolean {
  const admitted = trace.message.deliveries.find(({ reader }) => isSame({ ...delivery, reader }, delivery));
  const holds = new Set(admitted?.holds);
  for (const { type, data } of eventsOf(trace, 'hold.placed', 'hold.lifted')) {
    if (!isSame(data, delivery)) continue;
    if (type === 'hold.placed') holds.add(data.hold);
    else holds.delete(data.hold);
  }
  return holds.size > 0;
}
