import { type Decision, isoTime, type Need } from '#log';
import { type Delivery, standings } from '#messaging';
import { sourceId, SpineError, unwrap } from '#protocol';
import { attempts, hasRead, type Input, inputsOf } from './reads.js';
import { records } from './records.js';
import { textIndex } from './text-index.js';

/** All that `freshInputs` reads. */
export function needsOfInputs(delivery: Delivery): Need[] {
  if (!hasRead(delivery)) return [];
  const rowsOf = ({ source: position, record, current }: Input): Need[] => [
    standings.row({ position }),
    ...(record === undefined ? [] : [records.row({ record })]),
    ...(current ? [textIndex.row({ position })] : []),
  ];
  return [attempts.row(delivery, ({ inputs }) => inputs.flatMap(rowsOf))];
}

/** The positions of all that an attempt has read, if none of it has gone stale since. */
export function freshInputs(decision: Decision, delivery: Delivery | undefined): number[] {
  const inputs = delivery ? inputsOf(decision.view, delivery) : [];
  // Each is a step of its own, so that one round trip loads what they all lack.
  inputs.map((input) => decision.attempt(() => requireFresh(decision, input))).forEach(unwrap);
  return inputs.map(({ source }) => source);
}

export function requireFresh({ view, nowMs }: Decision, { source, record, current, freshUntilMs }: Input): void {
  const id = sourceId(record === undefined ? 'outside' : 'record', source);
  const stored = record === undefined ? undefined : view.require(records, { record });
  // A writer needs this to replace a current version that it may no longer read.
  const version = stored?.version;
  const refuse = (cause: string, fault: string): never => {
    throw new SpineError('STALE_REFERENCE', `${id} ${fault}.`, { source: id, cause, version });
  };
  if (view.get(standings, { position: source })?.retracted) refuse('RETRACTED', 'has been retracted or superseded');
  // A version leaves the index when it is replaced, and when it is erased.
  if (current && !view.get(textIndex, { position: source }))
    refuse('CHANGED', 'is no longer the current version of its record');
  if (freshUntilMs !== undefined && nowMs > freshUntilMs)
    refuse('TOO_OLD', `was fresh only until ${isoTime(freshUntilMs)}`);
}
