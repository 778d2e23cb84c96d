import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { sql } from 'kysely';
import type { Budget } from '#contracts';
import type { Caller } from '#identity';
import {
  bodies,
  type Decision,
  erasable,
  EventLog,
  lookup,
  type Need,
  on,
  parseBody,
  type Projection,
  type Source,
  Table,
  type View,
} from '#log';
import { bodiesErased, type Delivery, messages, refOf, underLease } from '#messaging';
import { requireUuid, requireWithin, sha256, SpineError } from '#protocol';
import { accountOf, leftIn, limitReached, MICROS } from './budget.js';
import { usageReported } from './events.js';
import { loopAt, recordExhaustion } from './exhaustion.js';
import { runOf, runOfMessage } from './runs.js';

const MAX_TOKENS = 1e15;
const MAX_COST = 1e9;

/** The reports that were counted, so that a repeated one is not. */
const usageReports = new Table<{ run: number; agent: string; report: string }, 'run' | 'agent' | 'report'>({
  name: 'usage_reports',
  kind: 'insert-only',
  key: ['run', 'agent', 'report'],
  columns: { run: 'bigint', agent: 'text', report: 'text' },
});

/** It indexes the erasable text of the event at `position`. Each report has its own, so that each can be erased alone. */
interface RunSource {
  position: number;
  /** The hash of the run and the source. */
  source: string;
}

const runSources = new Table<RunSource, 'position' | 'source'>({
  name: 'run_sources',
  kind: 'insert-only',
  key: ['position', 'source'],
  columns: { position: 'bigint', source: 'text' },
});

const sourcesOfReport = lookup(runSources, 'position');

/** One report is enough to show that a source was seen, however many have it. */
const anyReportOf: Source<string, RunSource> = {
  table: runSources,
  select: (namespace, hashes) => sql<RunSource>`
    SELECT found.position, found.source FROM unnest(${hashes}::text[]) AS asked(source),
      LATERAL (SELECT * FROM run_sources WHERE namespace = ${namespace} AND source = asked.source AND source <> '' LIMIT 1) found`,
};

/** As JSON, so that two lone surrogates are two sources. */
const hashOf = (run: number, source: string): string => sha256(JSON.stringify([run, source]));
const sightingOf = (hash: string): Need => ({ source: anyReportOf, request: hash });

function countUnseen(view: View, hashes: readonly string[]): number {
  view.ensure(...hashes.map(sightingOf));
  const seen = new Set(view.rows(runSources).map(({ source }) => source));
  return hashes.filter((hash) => !seen.has(hash)).length;
}

function sourcesAt({ message, positions }: { message?: number | undefined; positions: number[] }): Need[] {
  return positions.flatMap((position) => (position === message ? [] : sourcesOfReport.need(position)));
}

export const usageProjection: Projection = {
  tables: [usageReports, runSources],
  reactions: [
    on(usageReported, {
      needs: ({ data, position }) => (data.digest === undefined ? [] : [bodies.row({ position })]),
      evolve: (view, { data: { run, report, digest }, actor, position }) => {
        view.put(usageReports, { run, agent: actor, report });
        const body = digest === undefined ? undefined : view.get(bodies, { position });
        for (const source of parseBody<{ sources: string[] }>(body)?.sources ?? []) {
          view.put(runSources, { position, source: hashOf(run, source) });
        }
      },
    }),
    on(bodiesErased, {
      needs: ({ data }) => sourcesAt(data),
      evolve: (view, { data }) => {
        const scans = sourcesAt(data);
        if (scans.length === 0) return;
        view.ensure(...scans);
        const erased = new Set(data.positions);
        for (const row of view.rows(runSources)) if (erased.has(row.position)) view.delete(runSources, row);
      },
    }),
  ],
};

export interface Usage {
  id: string;
  tokens: number;
  cost: number;
  sources?: readonly string[] | null;
}

/** Its result is what the run has left. */
export class ReportUsage extends Command<Budget> {
  constructor(
    readonly caller: Caller,
    readonly request: Usage & { lease: string },
  ) {
    super();
  }
}

@CommandHandler(ReportUsage)
export class ReportUsageHandler implements ICommandHandler<ReportUsage> {
  constructor(private readonly log: EventLog) {}

  execute({ caller, request: { lease, ...usage } }: ReportUsage): Promise<Budget> {
    const { id: report, tokens, cost, sources } = usage;
    requireUuid('id', report);
    if (!Number.isInteger(tokens) || tokens < 0 || tokens > MAX_TOKENS) {
      throw new SpineError('BAD_REQUEST', `\`tokens\` must be a whole number from 0 to ${MAX_TOKENS}, not ${tokens}.`);
    }
    if (cost < 0 || cost > MAX_COST) {
      throw new SpineError('BAD_REQUEST', `\`cost\` must be from 0 to ${MAX_COST}, not ${cost}.`);
    }
    requireWithin('sourcesPerReport', sources?.length ?? 0);
    requireWithin('bodyBytes', Buffer.byteLength(JSON.stringify(sources ?? [])));

    const needs = ({ id, run, reader: agent }: Delivery): Need[] => [
      messages.row({ id }),
      runOfMessage(id),
      usageReports.row({ run, agent, report }),
      ...(sources ?? []).map((source) => sightingOf(hashOf(run, source))),
    ];
    return this.log.submit(
      caller,
      underLease(caller, lease, (delivery, decision) => count(usage, delivery, decision), needs),
    );
  }
}

function count({ id: report, tokens, cost, sources }: Usage, delivery: Delivery, decision: Decision): Budget {
  const { view, nowMs } = decision;
  const { run, reader: agent } = delivery;
  if (!view.get(usageReports, { run, agent, report })) {
    const distinct = sources ? [...new Set(sources)] : undefined;
    const body = distinct && erasable({ sources: distinct });
    const hashes = distinct?.map((source) => hashOf(run, source));
    const newSources = hashes && countUnseen(view, hashes);
    // Rounded up, or a great many very cheap calls would be free.
    const costMicros = Math.ceil(Number((cost * MICROS).toFixed(3)));
    const data = { ...refOf(delivery), run, report, tokens, costMicros, newSources, digest: body?.digest };
    decision.append(usageReported, data, body);
  }

  const handled = view.require(messages, delivery);
  const state = runOf(view, handled);
  const account = accountOf(view, state, handled.hop, nowMs);
  // A handler that sees nothing left sends nothing, so no refusal would put the stop on the record.
  const reached = limitReached(account, ['tokens', 'cost', 'staleRounds']);
  if (reached && state.stopReason === null)
    recordExhaustion(decision, state, reached, loopAt(decision, handled, agent));
  return leftIn(account);
}
