import { contracts } from '#contracts';
import type { Caller } from '#identity';
import { type EventLog, on, type Projection, Table } from '#log';
import { asRefusal, type SpineError } from '#protocol';
import { publishRefused } from './events.js';

/** An agent in a tight loop of bad publishes must not be able to fill the log. */
export const RECORDED_REFUSALS_PER_MINUTE = 60;

/** How many refusals were recorded in the last minute that had any. It follows from the events, so all hubs agree. */
export const refusalWindows = new Table<{ agent: string; minute: number; refusals: number }, 'agent'>({
  name: 'refusal_windows',
  kind: 'mutable',
  key: ['agent'],
  columns: { agent: 'text', minute: 'bigint', refusals: 'integer' },
});

function minuteOf(ms: number): number {
  return Math.floor(ms / 60_000);
}

function refusalsIn(window: { minute: number; refusals: number } | undefined, atMs: number): number {
  return window?.minute === minuteOf(atMs) ? window.refusals : 0;
}

export const refusalsProjection: Projection = {
  tables: [refusalWindows],
  reactions: [
    on(publishRefused, {
      needs: ({ actor }) => [refusalWindows.row({ agent: actor })],
      evolve: (view, { actor: agent, atMs }) => {
        const refusals = refusalsIn(view.get(refusalWindows, { agent }), atMs) + 1;
        view.put(refusalWindows, { agent, minute: minuteOf(atMs), refusals });
      },
    }),
  ],
};

export interface Refusal {
  error: SpineError;
  contract: string | undefined;
}

/** A command of its own, after the one that refused, so that the path of a good message loads nothing for it. */
export async function recordRefusals(log: EventLog, caller: Caller, refusals: readonly Refusal[]): Promise<void> {
  if (refusals.length === 0) return;
  const key = { agent: caller.name };
  const recorded = log.submit(caller, {
    plan: (registry) => ({
      needs: [refusalWindows.row(key)],
      decide: (decision) => {
        const room = RECORDED_REFUSALS_PER_MINUTE - refusalsIn(decision.view.get(refusalWindows, key), decision.nowMs);
        for (const [index, { error, contract = '' }] of refusals.slice(0, Math.max(room, 0)).entries()) {
          // A name that is not in the registry is the sender's own text, and the log is for ever.
          const registered = registry.get(contracts, { ref: contract })?.ref ?? null;
          decision.append(publishRefused, {
            code: error.code,
            contract: registered,
            ...(error.code === 'POLICY_DENIED' && {
              rule: String(error.details.rule),
              policy: Number(error.details.policy),
            }),
            capped: index === room - 1 || undefined,
          });
        }
      },
    }),
  });
  // The caller's other messages are in the log by now. An outage must not cost it their receipts.
  await recorded.catch(asRefusal);
}
