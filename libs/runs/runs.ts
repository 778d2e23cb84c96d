import { ofAnyLength, statement } from '#database';
import { raiseAlert, teamsOf } from '#inbox';
import {
  type Event,
  type EventType,
  type Need,
  on,
  type Projection,
  type Reaction,
  type Source,
  Table,
  type View,
} from '#log';
import { type Message, messagePublished, messages } from '#messaging';
import { parseHeader, senderOf } from '#protocol';
import type { Limit } from './budget.js';
import { messageCancelled, runExhausted, usageReported } from './events.js';

/** What a run has used. A message with nothing below it has no row, so a lone publish costs nothing here. */
export interface Run {
  /** The position of its first message. */
  run: number;
  /** The id of that message. */
  id: string;
  contract: string;
  startedAtMs: number;
  /** Not counting replies, which a budget never refuses. */
  messages: number;
  tokens: number;
  costMicros: number;
  staleRounds: number;
  /** The positions of its cancelled messages. */
  cancelled: number[];
  /** The first limit that it reached. */
  stopReason: Limit | null;
}

export const runs = new Table<Run, 'run'>({
  name: 'runs',
  kind: 'mutable',
  key: ['run'],
  columns: {
    run: 'bigint',
    id: 'text',
    contract: 'text',
    startedAtMs: 'bigint',
    messages: 'bigint',
    tokens: 'bigint',
    costMicros: 'bigint',
    staleRounds: 'integer',
    cancelled: 'json',
    stopReason: 'text',
  },
});

const BY_MESSAGE_ID = `
  SELECT ${runs.selection('found')}
  FROM unnest(${ofAnyLength('$2::text[]')}) AS asked(id),
    LATERAL (SELECT run FROM messages WHERE namespace = $1 AND id = asked.id LIMIT 1) m,
    LATERAL (SELECT * FROM runs WHERE namespace = $1 AND run = m.run LIMIT 1) found`;

const byMessageId: Source<string, Run> = {
  table: runs,
  select: (namespace, ids) => statement(BY_MESSAGE_ID, [namespace, [...new Set(ids)]]),
};

/** Asks for the run of a message by that message's id, so that both come in the same round trip. */
export function runOfMessage(id: string): Need {
  return { source: byMessageId, request: id };
}

export function runOf(view: View, message: Message): Run {
  const known = view.peek(runs, message);
  if (known) return known;
  view.ensure(runOfMessage(message.id));
  return runStartedBy(message);
}

export function runStartedBy({ position, id, contract, admittedAtMs }: Message): Run {
  const unused = { messages: 1, tokens: 0, costMicros: 0, staleRounds: 0, cancelled: [], stopReason: null };
  return { run: position, id, contract, startedAtMs: admittedAtMs, ...unused };
}

function changing<Data extends { id: string; run: number }>(
  type: EventType<Data>,
  change: (run: Run, event: Event<Data>) => Partial<Run>,
): Reaction<Data> {
  return on(type, {
    needs: ({ data }) => [messages.row(data), runOfMessage(data.id)],
    evolve: (view, event) => {
      const run = runOf(view, view.require(messages, event.data));
      view.put(runs, { ...run, ...change(run, event) });
    },
  });
}

/** No report, however large, can take a total past what a number holds exactly. */
function add(total: number, amount: number): number {
  return Math.min(total + amount, Number.MAX_SAFE_INTEGER);
}

function firstParentOf({ header }: { header: string }): { id: string } {
  return { id: parseHeader(header).parents?.[0] ?? '' };
}

export const runsProjection: Projection = {
  tables: [runs],
  reactions: [
    on(messagePublished, {
      needs: ({ data }) => {
        if (data.hop === 1) return [];
        return data.hop === 2 ? [runs.row(data), messages.row(firstParentOf(data))] : [runs.row(data)];
      },
      evolve: (view, { data }) => {
        if (data.hop === 1) return;
        // Only the first child of a run finds no row, and its first parent is the run's first message.
        const run = view.peek(runs, data) ?? runStartedBy(view.require(messages, firstParentOf(data)));
        view.put(runs, { ...run, messages: run.messages + (data.replyTo === undefined ? 1 : 0) });
      },
    }),
    changing(usageReported, ({ tokens, costMicros, staleRounds, stopReason }, { data }) => ({
      tokens: add(tokens, data.tokens),
      costMicros: add(costMicros, data.costMicros),
      // A run that has stopped for them stays stopped, whatever a late handler still finds.
      staleRounds:
        data.newSources === undefined || stopReason === 'staleRounds'
          ? staleRounds
          : data.newSources > 0
            ? 0
            : staleRounds + 1,
    })),
    changing(messageCancelled, ({ cancelled }, { data }) => ({ cancelled: [...cancelled, data.message] })),
    changing(runExhausted, (_, { data }) => ({ stopReason: data.limit })),
    on(runExhausted, {
      evolve: (view, event) => {
        const { limit, max, loop, run } = event.data;
        const { id, contract } = view.require(runs, { run });
        const agent = senderOf(id);
        const teams = teamsOf(view, { agents: [agent, ...loop], contract });
        const facts = { contract, limit, max, loop };
        raiseAlert(view, event, { kind: 'BUDGET_EXCEEDED', subject: id, message: run, agent, teams, facts });
      },
    }),
  ],
};
