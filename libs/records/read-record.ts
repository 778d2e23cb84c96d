// Every read by an agent is a command, since it goes on the record and joins the lineage.
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { Caller } from '#identity';
import { bodies, erasable, EventLog, isoTime, parseBody } from '#log';
import { messages } from '#messaging';
import {
  type Body,
  outsideDigestSchema,
  parseSourceId,
  quote,
  type Reference,
  requireWithin,
  sourceId,
  SpineError,
  uriSchema,
} from '#protocol';
import { outsideRead, recordRead } from './events.js';
import { requireFresh } from './freshness.js';
import { inputsOf } from './reads.js';
import { ordinalOf, records, type Version, versions, type VersionText, versionWithOrdinal } from './records.js';
import { planWork, type Work } from './work.js';
import { parseInput } from './write-input.js';
import { recordNamed } from './write-record.js';

interface Terms {
  /** Whether it must still be the current version when the attempt's outputs commit. */
  current?: boolean | undefined;
  maxAgeMs?: number | undefined;
  /** Its place among the handled message's references. */
  reference?: number | undefined;
}

/** Resolves with the position of the version, or with undefined where the caller may read no such thing. */
export class ReadRecord extends Command<number | undefined> {
  constructor(
    readonly caller: Caller,
    readonly request: {
      name?: string | null;
      version?: number | null;
      working: boolean;
      id?: string | null;
      reference?: string | null;
      current: boolean;
      lease?: string | null;
    },
  ) {
    super();
  }
}

@CommandHandler(ReadRecord)
export class ReadRecordHandler implements ICommandHandler<ReadRecord> {
  constructor(private readonly log: EventLog) {}

  execute({ caller, request }: ReadRecord): Promise<number | undefined> {
    const { name, id, reference, lease } = request;
    if ([name, id, reference].filter((given) => given != null).length !== 1)
      throw new SpineError('BAD_REQUEST', 'Give exactly one of `name`, `id` and `reference`.');
    if (request.working && lease == null)
      throw new SpineError('BAD_REQUEST', 'Working memory is read under a `lease`.');
    return this.log.submit(caller, {
      plan: (registry) => {
        const planned = planWork(caller, registry, lease);
        return {
          needs: planned.needs,
          decide: (decision) => {
            const work = planned.at(decision);
            if (reference != null) return resolve(work, reference);
            const version = name == null ? withId(work, id ?? '') : named(work, name, request.version, request.working);
            return (
              version && read(work, version, { current: request.current && name != null && request.version == null })
            );
          },
        };
      },
    });
  }
}

function withId({ decision: { view } }: Work, id: string): Version | undefined {
  const source = parseSourceId(id);
  return source && source.kind === 'record' ? view.get(versions, source) : undefined;
}

function named(
  { decision: { view }, task }: Work,
  name: string,
  version: number | null | undefined,
  working = false,
): Version | undefined {
  const record = recordNamed(view, name, working ? task : null);
  return (
    record && versionWithOrdinal.rows(view, ordinalOf({ record: record.record, version: version ?? record.version }))[0]
  );
}

/** Holding a reference grants nothing: it is read as any record is. */
function resolve(work: Work, label: string): number {
  const { reference, place } = referenceOf(work, label);
  if (!('record' in reference))
    throw new SpineError('BAD_REQUEST', `The reference ${quote(label)} is to a URI. Fetch it, and report the read.`);
  const version = named(work, reference.record, reference.version);
  const position =
    version &&
    read(work, version, { current: reference.version === undefined, maxAgeMs: reference.maxAgeMs, reference: place });
  if (position !== undefined) return position;
  throw new SpineError('NOT_FOUND', `The reference ${quote(label)} is to no record that ${work.agent.name} may read.`);
}

function referenceOf({ decision: { view }, delivery }: Work, label: string): { reference: Reference; place: number } {
  if (!delivery) throw new SpineError('BAD_REQUEST', 'A reference is resolved under the `lease` of its message.');
  const all = Object.entries(parseBody<Body>(view.get(bodies, { position: delivery.message }))?.references ?? {});
  const place = all.findIndex(([name]) => name === label);
  const [, reference] = all[place] ?? [];
  if (reference) return { reference, place };
  throw new SpineError('NOT_FOUND', `${delivery.id} has no reference ${quote(label)}.`);
}

/** Puts the read on the record, and returns the version's position. Undefined where the agent may not see it. */
export function read(
  work: Work,
  version: Version,
  { current, maxAgeMs = Infinity, reference }: Terms,
): number | undefined {
  const { decision } = work;
  const { position: source, atMs, expiresAtMs } = version;
  const record = decision.view.require(records, version);
  const text = work.may('read', record, version.contract) && parseBody<VersionText>(decision.view.get(bodies, version));
  if (!text) return undefined;
  work.requireGrant('read', record, text.name);

  const untilMs = Math.min(atMs + maxAgeMs, expiresAtMs ?? Infinity);
  const freshUntilMs = untilMs === Infinity ? undefined : untilMs;
  requireFresh(decision, { source, record: record.record, freshUntilMs });
  requireRoom(work, source);
  const freshUntil = freshUntilMs === undefined ? undefined : isoTime(freshUntilMs);
  decision.append(recordRead, {
    ...work.doer,
    reference,
    freshUntil,
    source,
    current: (current && work.delivery && true) || undefined,
  });
  return source;
}

function requireRoom({ decision, delivery }: Work, source: number): void {
  const others = delivery ? inputsOf(decision.view, delivery).filter((input) => input.source !== source) : [];
  requireWithin('readsPerAttempt', others.length + 1);
}

/** Resolves with the read's id. The hub fetches nothing, so all of it is the agent's word. */
export class ReportRead extends Command<string> {
  constructor(
    readonly caller: Caller,
    readonly request: { uri: string; digest: string; reference?: string | null; lease?: string | null },
  ) {
    super();
  }
}

@CommandHandler(ReportRead)
export class ReportReadHandler implements ICommandHandler<ReportRead> {
  constructor(private readonly log: EventLog) {}

  execute({ caller, request }: ReportRead): Promise<string> {
    const seen = {
      uri: parseInput(uriSchema, request.uri, '`uri`'),
      hash: parseInput(outsideDigestSchema, request.digest, '`digest`'),
    };
    return this.log.submit(caller, {
      plan: (registry) => {
        const planned = planWork(caller, registry, request.lease);
        return {
          needs: planned.needs,
          decide: (decision) => {
            const work = planned.at(decision);
            const terms = request.reference == null ? {} : matchReference(work, request.reference, seen);
            requireRoom(work, 0);
            const body = erasable(seen);
            return sourceId(
              'outside',
              decision.append(outsideRead, { ...work.doer, ...terms, digest: body.digest }, body),
            );
          },
        };
      },
    });
  }
}

/** Its age counts from the message's admission, which is the latest that its sender can have seen it. */
function matchReference(
  work: Work,
  label: string,
  { uri, hash }: { uri: string; hash: string },
): { reference: number; freshUntil: string | undefined } {
  const { reference, place } = referenceOf(work, label);
  if (!('uri' in reference) || reference.uri !== uri)
    throw new SpineError('BAD_REQUEST', `The reference ${quote(label)} is not to this URI.`);
  const { view, nowMs } = work.decision;
  const stale = (cause: string, fault: string): SpineError =>
    new SpineError('STALE_REFERENCE', `The reference ${quote(label)} ${fault}.`, { cause });
  if (reference.digest !== hash) throw stale('CHANGED', 'has another digest than what was read');
  if (reference.maxAgeMs === undefined || !work.delivery) return { reference: place, freshUntil: undefined };
  const untilMs = view.require(messages, work.delivery).admittedAtMs + reference.maxAgeMs;
  if (nowMs > untilMs) throw stale('TOO_OLD', `was fresh only until ${isoTime(untilMs)}`);
  return { reference: place, freshUntil: isoTime(untilMs) };
}
