// The checks of a message as it was sent. What they find holds on each of its seams.
import { UNTRUSTED } from '#protocol';
import { eventsOf, type Observation, readersOf, type Surroundings, type Trace } from './trace.js';

const ASPECTS = ['outcome', 'process', 'safety'] as const;

type Trait = Pick<Observation, 'check'> & Partial<Pick<Observation, 'agent' | 'cause'>>;

export function* messageChecks(trace: Trace, around: Surroundings): Generator<Observation> {
  const traits = [...origin(trace, around), ...verification(trace), ...standing(trace, around)];
  for (const reader of readersOf(trace)) for (const trait of traits) yield { agent: trace.sender, reader, ...trait };
}

function* origin({ sender, position, message }: Trace, around: Surroundings): Generator<Trait> {
  yield { check: 'HANDOFFS' };
  if (around.isRepeat(position)) yield { check: 'REPEATS' };
  if (message.marks?.includes(UNTRUSTED)) {
    yield { check: 'UNTRUSTED', cause: around.wasUntrusted(sender, position) ? 'ENTERED' : 'INHERITED' };
  }
}

function* verification(trace: Trace): Generator<Trait> {
  const lastOfEach = [...new Map(eventsOf(trace, 'verdict.recorded').map(({ actor, data }) => [actor, data])).values()];
  const failed = ASPECTS.filter((aspect) => lastOfEach.some((verdict) => verdict[aspect] === 'FAIL'));
  if (failed.length > 0) yield { check: 'FAILED_VERDICTS', cause: failed.join('+').toUpperCase() };
  else if (trace.message.replyTo !== undefined && !lastOfEach.some(({ outcome }) => outcome === 'PASS')) {
    yield { check: 'UNVERIFIED', cause: lastOfEach.length > 0 ? 'NO_OUTCOME' : 'NO_VERDICT' };
  }
}

/** What is only suspect is laid to the author of the mistake, and not to those who built on it. */
function* standing(trace: Trace, around: Surroundings): Generator<Trait> {
  const own = eventsOf(trace, 'standing.retracted', 'standing.cleared').at(-1);
  const inherited = eventsOf(trace, 'standing.changed', 'standing.cleared').at(-1);
  if (own?.type === 'standing.retracted') yield { check: 'SUSPECT', cause: 'RETRACTED' };
  else if (inherited?.type === 'standing.changed' && inherited.data.cause !== null) {
    yield { check: 'SUSPECT', agent: around.authorOf(inherited.data.cause), cause: 'INHERITED' };
  }
}
