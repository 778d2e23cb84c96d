import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { requireContract, termsOf } from '#contracts';
import type { Session } from '#database';
import type { Access, Caller } from '#identity';
import { bodies, erasable, EventLog, isoTime, type Need, parseBody, type View } from '#log';
import { type Basis, deliveries, Hooks, messages, type SettleHook } from '#messaging';
import { marksOf } from '#policy';
import {
  asRefusal,
  contractName,
  contractViolation,
  type Outcome,
  quote,
  requireWithin,
  SpineError,
  unwrap,
} from '#protocol';
import { memoryProposed, type NewVersion, recordSuperseded, recordWritten } from './events.js';
import { freshInputs, needsOfInputs } from './freshness.js';
import { looseParts, unknownPart } from './parts.js';
import { records, type StoredRecord, tokenOf, versions, type VersionText, versionWithToken } from './records.js';
import { citationsIn, needsOfSource, requireSource } from './sources.js';
import { hashOfName, indexedByName } from './text-index.js';
import { planWork, Work } from './work.js';
import { type CheckedWrite, checkWrite, parseWrite } from './write-input.js';

/** An entry of memory that its writer is less sure of than this is kept for a week at most. */
const LOW_CONFIDENCE = 0.5;
const LOW_CONFIDENCE_TTL_MS = 7 * 86_400_000;
const DEFAULT_CONFIRMATIONS = 2;

/** One write on its way in. Its refusals wait for `decide`, since a repeat gets its first answer whatever is wrong by now. */
class Write {
  private constructor(
    private readonly token: string,
    private readonly checked: Outcome<CheckedWrite>,
    private readonly access: Access,
  ) {}

  static async plan(session: Session, access: Access, given: unknown): Promise<Write> {
    const write = parseWrite(given);
    return new Write(
      tokenOf(access.caller.name, write.id),
      await checkWrite(session, access, write).catch(asRefusal),
      access,
    );
  }

  needs(): Need[] {
    const { checked, access } = this;
    const repeat = versionWithToken.need(this.token);
    if (checked instanceof SpineError) return [repeat];
    return [
      repeat,
      indexedByName.need(hashOfName(checked.name, null)),
      ...(checked.parts ?? []).map((position) => looseParts.row({ position })),
      ...(checked.sources ?? []).flatMap((id) => needsOfSource(id, access)),
    ];
  }

  /** The position of the version that an earlier call made. */
  repeated(view: View): number | undefined {
    return versionWithToken.rows(view, this.token)[0]?.position;
  }

  /** Returns the new version's position. */
  decide(work: Work, hooks: Hooks): number {
    const position = this.append(work);
    for (const hook of hooks.admit) hook.joined?.(position, work.decision, this.access.registry);
    return position;
  }

  private append(work: Work): number {
    const { decision, agent } = work;
    const { view } = decision;
    const write = unwrap(this.checked);
    const { name, kind, parts, supersedes: reason } = write;
    if (kind === 'WORKING' && work.task === null)
      throw new SpineError('BAD_REQUEST', 'Working memory is written under a `lease`.');
    const record = recordNamed(view, name, kind === 'WORKING' ? work.task : null);
    work.requireGrant('write', write, name);
    requireWritable(work, record, write);
    if (parts?.some((position) => view.get(looseParts, { position })?.agent !== agent.name)) throw unknownPart();

    const earlier = record?.current == null ? undefined : view.require(versions, { position: record.current });
    const purpose = write.purpose ?? (earlier && parseBody<VersionText>(view.get(bodies, earlier))?.purpose);
    if (purpose === undefined)
      throw new SpineError('BAD_REQUEST', 'A new record must say what it is for, in `purpose`.');
    if (reason !== undefined && !earlier)
      throw new SpineError('BAD_REQUEST', 'A new record has no version to supersede.');
    // A correction does not rest on what it corrects.
    const bases = basesOf(work, write).filter(({ position }) => reason === undefined || position !== earlier?.position);
    if (kind !== 'ARTIFACT' && bases.length === 0)
      throw new SpineError(
        'BAD_REQUEST',
        'An entry of memory must have a source. Write it under a `lease`, or give `sources`.',
      );

    const marks = marksOf(agent, null, [...new Set(bases.flatMap((basis) => basis.marks))]);
    const ownTeam = { agents: [], teams: [agent.team] };
    const body = erasable({ name, purpose, value: write.value, reason } satisfies VersionText);
    const data: NewVersion = {
      ...work.doer,
      write: write.id,
      record: record?.record ?? decision.position + 1,
      created: record
        ? undefined
        : { kind, owner: agent.team, readers: write.readers ?? ownTeam, writers: write.writers ?? ownTeam },
      version: write.expect + 1,
      contract: write.contract,
      confidence: write.confidence,
      expiresAt: expiryOf(write, decision.nowMs),
      sources: [...new Set(bases.map(({ position }) => position))],
      marks: marks.length > 0 ? marks : undefined,
      bytes: write.bytes,
      parts,
      digest: body.digest,
    };
    if (kind === 'CANONICAL') {
      const terms =
        write.contract === undefined ? undefined : termsOf(requireContract(this.access.registry, write.contract));
      return decision.append(
        memoryProposed,
        { ...data, confirmations: terms?.confirmations ?? DEFAULT_CONFIRMATIONS },
        body,
      );
    }
    const by = decision.append(recordWritten, data, body);
    if (earlier && reason !== undefined)
      decision.append(recordSuperseded, { source: earlier.position, by, agent: earlier.writer });
    return by;
  }
}

export function recordNamed(view: View, name: string, task: string | null): StoredRecord | undefined {
  const [indexed] = indexedByName.rows(view, hashOfName(name, task));
  return indexed && view.require(records, indexed);
}

function requireWritable(
  work: Work,
  record: StoredRecord | undefined,
  { name, kind, contract, expect }: CheckedWrite,
): void {
  if (record && !work.may('write', record))
    throw new SpineError('FORBIDDEN', `${work.agent.name} is not among the writers of ${quote(name)}.`);
  if (record && record.kind !== kind)
    throw new SpineError('BAD_REQUEST', `${quote(name)} is of the kind ${record.kind}, which never changes.`);
  const version = record?.version ?? 0;
  if (version !== expect) {
    const found = version === 0 ? 'has no version yet' : `is at version ${version}`;
    throw new SpineError(
      'VERSION_CONFLICT',
      `${quote(name)} ${found}, and the write expects ${expect}. Read it again.`,
      { version },
    );
  }
  if (!record) return;
  requireWithin('proposalsPerRecord', record.proposals.length + 1);
  const first = work.decision.view.require(versions, { position: record.record }).contract;
  if ((first && contractName(first)) !== (contract === undefined ? null : contractName(contract))) {
    const rule = first === null ? 'has no contract' : `takes a version of the contract ${contractName(first)}`;
    throw new SpineError('BAD_REQUEST', `${quote(name)} ${rule}, and that never changes.`);
  }
}

/** The handled message, all that its attempt has read, and what the write names or its value cites. */
function basesOf({ decision, delivery, access }: Work, { sources = [], contract, payload }: CheckedWrite): Basis[] {
  const paths = contract === undefined ? undefined : termsOf(requireContract(access.registry, contract)).citations;
  const { ids, issues } = citationsIn(payload, paths ?? []);
  if (issues.length > 0) throw contractViolation(contract ?? '', issues);
  const stated = [...new Set([...sources, ...ids])];
  requireWithin('sources', stated.length);
  const inputs = freshInputs(decision, delivery);
  requireWithin('readsPerAttempt', inputs.length + 1);
  return [
    ...(delivery ? [{ position: delivery.message, marks: delivery.marks ?? [] }] : []),
    ...inputs.map((position) => ({ position, marks: [] })),
    ...stated.map((id) => decision.attempt(() => requireSource(decision.view, id, access))).map(unwrap),
  ];
}

function expiryOf({ kind, confidence = 1, ttlMs = Infinity }: CheckedWrite, nowMs: number): string | undefined {
  const keptMs = kind !== 'ARTIFACT' && confidence < LOW_CONFIDENCE ? Math.min(ttlMs, LOW_CONFIDENCE_TTL_MS) : ttlMs;
  return keptMs === Infinity ? undefined : isoTime(nowMs + keptMs);
}

/** Resolves with the position of the new version. */
export class WriteRecord extends Command<number> {
  constructor(
    readonly caller: Caller,
    readonly request: { write: { value?: string | null }; lease?: string | null },
  ) {
    super();
  }
}

@CommandHandler(WriteRecord)
export class WriteRecordHandler implements ICommandHandler<WriteRecord> {
  constructor(
    private readonly log: EventLog,
    private readonly hooks: Hooks,
  ) {}

  execute({ caller, request }: WriteRecord): Promise<number> {
    return this.log.submit(caller, {
      bytes: request.write.value?.length ?? 0,
      plan: async (registry) => {
        const work = planWork(caller, registry, request.lease);
        const write = await Write.plan(this.log.database, work.access, request.write);
        return {
          needs: [...work.needs, ...write.needs()],
          decide: (decision) => {
            // As for a duplicate message, a repeat waits for a commit that is later than the first.
            decision.pulse();
            return write.repeated(decision.view) ?? write.decide(work.at(decision), this.hooks);
          },
        };
      },
    });
  }
}

/** Writes that commit with an ack, or not at all. */
export const writeWithAck: SettleHook = {
  needs: needsOfInputs,

  withAck: ({ writes }: { writes?: readonly unknown[] | null }, { access, session, hooks }) => {
    if (!writes?.length) return undefined;
    const plan = async (): Promise<Write[]> => {
      // The ack is open to a partner, and records are not.
      if (access.agent?.partner) throw new SpineError('FORBIDDEN', 'A partner cannot write records.');
      requireWithin('writesPerAck', writes.length);
      const planned: Write[] = [];
      // In turn, since each may hold a large value in memory.
      for (const write of writes) planned.push(await Write.plan(session, access, write));
      return planned;
    };
    return plan()
      .catch(asRefusal)
      .then((planned) => ({
        needs: (delivery) => [
          messages.row(delivery),
          ...(planned instanceof SpineError ? [] : planned.flatMap((write) => write.needs())),
        ],
        decide: (key, decision) => {
          for (const write of unwrap(planned)) {
            const work = new Work(access, decision, decision.view.require(deliveries, key));
            if (write.repeated(decision.view) === undefined) write.decide(work, hooks);
          }
        },
      }));
  },
};
