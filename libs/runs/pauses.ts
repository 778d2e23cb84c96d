// A pause is one event in the registry, so it stops any number of deliveries at once, on every hub. Holds follow in
// chunks, to show why each waits and to get them out of the way of the rest of their queue.
import { Injectable } from '@nestjs/common';
import { type RawBuilder, sql } from 'kysely';
import { type Decision, EventLog, type Head, on, perRegistry, type Projection, type Registry, Table } from '#log';
import {
  type AdmitHook,
  type Delivery,
  HELD_REPLY,
  holdLifted,
  holdPlaced,
  Hooks,
  isHeldReply,
  refOf,
  reviewDeliveries,
  type RouteHook,
  type SettleHook,
  UNSETTLED,
} from '#messaging';
import { senderOf } from '#protocol';
import { agentPaused, agentResumed, runPaused, runResumed } from './events.js';

const PAUSE = 'pause';

export interface Pause {
  scope: 'agent' | 'run';
  /** An agent's name, or the position of a run's first message. */
  subject: string;
  /** That name, or the id of the message by which the run was named. */
  name: string;
  position: number;
}

export const pauses = new Table<Pause, 'scope' | 'subject'>({
  name: 'pauses',
  kind: 'registry',
  key: ['scope', 'subject'],
  columns: { scope: 'text', subject: 'text', name: 'text', position: 'bigint' },
});

export const ofAgent = ({ name }: { name: string }): Pick<Pause, 'scope' | 'subject'> => ({
  scope: 'agent',
  subject: name,
});
export const ofRun = ({ run }: { run: number }): Pick<Pause, 'scope' | 'subject'> => ({
  scope: 'run',
  subject: String(run),
});

export const pausesProjection: Projection = {
  tables: [pauses],
  reactions: [
    on(agentPaused, {
      evolve: (view, { data, position }) => view.put(pauses, { ...ofAgent(data), name: data.name, position }),
    }),
    on(runPaused, {
      evolve: (view, { data, position }) => view.put(pauses, { ...ofRun(data), name: data.id, position }),
    }),
    on(agentResumed, { evolve: (view, { data }) => view.delete(pauses, ofAgent(data)) }),
    on(runResumed, { evolve: (view, { data }) => view.delete(pauses, ofRun(data)) }),
  ],
};

const pausedIn = perRegistry((registry) => {
  const subjects = (scope: Pause['scope']): string[] =>
    registry.rows(pauses).flatMap((pause) => (pause.scope === scope ? pause.subject : []));
  return { agents: new Set(subjects('agent')), runs: new Set(subjects('run').map(Number)) };
});

function isHeldBack(registry: Registry, { id, run }: { id: string; run: number | undefined }): boolean {
  const { agents, runs } = pausedIn(registry);
  return (agents.size > 0 && agents.has(senderOf(id))) || (run !== undefined && runs.has(run));
}

/** What is for a paused agent stays queued, since a task in a shared queue can still go to another. */
export const keepPaused: Omit<AdmitHook & RouteHook & SettleHook, 'needs'> = {
  admit: ({ header, registry }, { parents }) =>
    header.replyTo === undefined && isHeldBack(registry, { id: header.id, run: parents[0]?.run })
      ? { holds: [PAUSE] }
      : undefined,
  offer: (queue, reader, registry) =>
    pausedIn(registry).agents.has(reader) ? [] : queue.filter((delivery) => !isHeldBack(registry, delivery)),
  // One that had no reader gets new rows, which a sweep that is under way has not seen.
  redriven: alignHold,
};

function alignHold(delivery: Delivery, decision: Decision, registry: Registry): void {
  const paused = !isHeldReply(delivery) && isHeldBack(registry, delivery);
  if (paused === delivery.holds.includes(PAUSE)) return;
  decision.append(paused ? holdPlaced : holdLifted, { ...refOf(delivery), hold: PAUSE });
}

/** Brings the holds into line with the pauses. */
@Injectable()
export class PauseKeeper {
  private readonly sweptRegistry = new Map<string, number>();

  constructor(
    private readonly log: EventLog,
    private readonly hooks: Hooks,
  ) {}

  async sweep({ namespace, registryPosition }: Head, signal: AbortSignal): Promise<void> {
    if (this.sweptRegistry.get(namespace) === registryPosition) return;
    await reviewDeliveries(this.log, this.hooks, { namespace, where: outOfLine, review: alignHold, signal });
    this.sweptRegistry.set(namespace, registryPosition);
  }
}

/** Dead letters count, since a redrive keeps their holds. */
function outOfLine(registry: Registry): RawBuilder<unknown> {
  const { agents, runs } = pausedIn(registry);
  const paused = sql`run = ANY(${[...runs]}::bigint[]) OR split_part(id, ':', 1) = ANY(${[...agents]}::text[])`;
  return sql`(${UNSETTLED} OR state = 'DEAD') AND (tags::jsonb @> to_jsonb(${HELD_REPLY}::text)) IS NOT TRUE
    AND (${paused}) <> (holds::jsonb @> to_jsonb(${PAUSE}::text))`;
}
