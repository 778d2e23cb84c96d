// A restore takes positions back, and the log then gives them to other events. An epoch tells the two apart.
import { on, perRegistry, type Projection, type Registry, Table } from '#log';
import type { RouteHook } from '#messaging';
import { SpineError } from '#protocol';
import { FIRST_EPOCH } from '#verifier';
import { epochResumed, epochStarted } from './events.js';

export interface Epoch {
  epoch: number;
  position: number;
  lostFrom: number;
  lostUntil: number | null;
  checkpoint: string;
  paused: boolean;
}

export const epochs = new Table<Epoch, 'epoch'>({
  name: 'epochs',
  kind: 'registry',
  key: ['epoch'],
  columns: {
    epoch: 'integer',
    position: 'bigint',
    lostFrom: 'bigint',
    lostUntil: 'bigint',
    checkpoint: 'text',
    paused: 'boolean',
  },
});

export const epochsProjection: Projection = {
  tables: [epochs],
  reactions: [
    on(epochStarted, {
      evolve: (view, { data: { epoch, lostFrom, lostUntil, checkpoint }, position }) =>
        view.put(epochs, { epoch, position, lostFrom, lostUntil, checkpoint, paused: true }),
    }),
    on(epochResumed, {
      evolve: (view, { data }) => view.put(epochs, { ...view.require(epochs, data), paused: false }),
    }),
  ],
};

/** Every epoch but the first, oldest first. */
export const restoresOf = perRegistry((registry) => registry.rows(epochs).sort((a, b) => a.epoch - b.epoch));

/** The epoch of the log when it had `size` events, or now. */
export function epochOf(registry: Registry, size = Infinity): number {
  return restoresOf(registry).findLast(({ position }) => position <= size)?.epoch ?? FIRST_EPOCH;
}

export function isDeliveryPaused(registry: Registry): boolean {
  return restoresOf(registry).at(-1)?.paused === true;
}

export const awaitResumption: RouteHook = {
  offer: (queue, _reader, registry) => (isDeliveryPaused(registry) ? [] : queue),
};

export interface Cursor {
  after?: number | null;
  /** The epoch in which `after` was read. */
  epoch?: number | null;
}

/** Refuses a cursor from which reading on could pass over events that its reader has never seen. */
export function requireLiveCursor({ after, epoch: readIn }: Cursor, size: number, registry: Registry): void {
  if (!after) return;
  const restores = restoresOf(registry);
  const epoch = epochOf(registry);
  const refuse = (fault: string, resumeAfter: number): never => {
    throw new SpineError(
      'CURSOR_LOST',
      `Position ${after} ${fault}. Drop what was read beyond ${resumeAfter}, and read again after ${resumeAfter} in epoch ${epoch}.`,
      { resumeAfter: String(resumeAfter), epoch },
    );
  };

  if (readIn != null && readIn !== FIRST_EPOCH && !registry.get(epochs, { epoch: readIn })) {
    refuse(`was read in epoch ${readIn}, which this log does not have`, 0);
  }
  // With no epoch, a position could be either's only as far as the lost stretch is known to have reached.
  const lost = restores.filter(
    (restore) =>
      after >= restore.lostFrom &&
      (readIn == null ? after <= (restore.lostUntil ?? 0) || after > size : restore.epoch > readIn),
  );
  if (lost.length > 0) {
    const fault =
      readIn == null
        ? 'came with no epoch, and may be from a stretch that a restore lost'
        : `of epoch ${readIn} was lost in a restore`;
    refuse(fault, Math.min(...lost.map(({ lostFrom }) => lostFrom)) - 1);
  }
  // No recovery says where this log and the reader's part, so nothing that was read can be vouched for.
  if (after > size) refuse(`is beyond the log, which ends at ${size}`, 0);
}
