import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { isIn, mayRead } from '#contracts';
import { Access, type Caller } from '#identity';
import { bodies, type Decision, erasable, EventLog, parseBody } from '#log';
import { standingOf, standings } from '#messaging';
import { parseSourceId, quote, requireReason, SpineError } from '#protocol';
import { memoryConfirmed, memoryRejected, recordSuperseded } from './events.js';
import { idOf, records, type StoredRecord, type Version, versions, type VersionText } from './records.js';

/** Resolves with the proposal's position. */
export class AnswerProposal extends Command<number> {
  constructor(
    readonly caller: Caller,
    readonly confirmed: boolean,
    readonly request: { id: string; reason: string },
  ) {
    super();
  }
}

@CommandHandler(AnswerProposal)
export class AnswerProposalHandler implements ICommandHandler<AnswerProposal> {
  constructor(private readonly log: EventLog) {}

  execute({ caller, confirmed, request: { id, reason } }: AnswerProposal): Promise<number> {
    requireReason(reason, confirmed ? 'this is true' : 'this is rejected');
    return this.log.submit(caller, {
      plan: (registry) => {
        const access = Access.of(caller, registry);
        if (!access.agent) access.require('approve');
        const source = parseSourceId(id);
        return {
          decide: (decision) => {
            const version = source?.kind === 'record' ? decision.view.get(versions, source) : undefined;
            const record = version?.proposal && decision.view.require(records, version);
            if (
              !version ||
              !record ||
              !((version.writer === caller.name && !caller.scopes) || mayAnswer(access, record))
            )
              throw new SpineError('NOT_FOUND', `No proposal that ${caller.name} may answer has the id ${quote(id)}.`);
            (confirmed ? confirm : reject)(decision, access, { version, record, reason });
            return version.position;
          },
        };
      },
    });
  }
}

export function mayAnswer(access: Access, record: StoredRecord): boolean {
  if (!access.agent) return access.can('approve') && access.within('approve').covers(record.owner);
  return !access.caller.scopes && isIn(record.writers, access.agent);
}

interface Answer {
  version: Version;
  record: StoredRecord;
  reason: string;
}

/** It counts principals, so a second key, token or process of one agent adds nothing. */
function confirm(
  decision: Decision,
  { caller: { name }, agent, registry }: Access,
  { version, record, reason }: Answer,
): void {
  const { view } = decision;
  const { position: proposal, writer } = version;
  const { confirmations = Infinity, confirmedBy = [] } = version.proposal ?? {};
  if (name === writer) throw new SpineError('FORBIDDEN', `${name} proposed this, so others must confirm it.`);
  if (agent && version.contract !== null && !mayRead(registry, agent, version.contract))
    throw new SpineError('FORBIDDEN', `${name} may not read ${version.contract}, and so cannot vouch for this.`);
  if (confirmedBy.includes(name)) return;
  requireOpen(record, version);
  if (decision.nowMs > (version.expiresAtMs ?? Infinity))
    throw closed(version, 'has expired, and can only be rejected');
  const text = parseBody<VersionText>(view.get(bodies, version));
  if (!text) throw closed(version, 'has been erased, and can only be rejected');
  if (standingOf(view.get(standings, version)) !== 'SOUND')
    throw closed(version, 'is retracted or suspect, and must be cleared first');

  const accepted = !agent || confirmedBy.length + 1 >= confirmations;
  const body = erasable({ reason });
  decision.append(memoryConfirmed, { proposal, agent: writer, accepted, digest: body.digest }, body);
  if (!accepted || text.reason === undefined || record.current === null) return;
  const { position: source, writer: wrong } = view.require(versions, { position: record.current });
  decision.append(recordSuperseded, { source, by: proposal, agent: wrong });
}

function reject(decision: Decision, { caller: { name }, agent }: Access, { version, record, reason }: Answer): void {
  const { position: proposal, writer, ordinal } = version;
  if (agent && name !== writer)
    throw new SpineError('FORBIDDEN', 'Only a person can reject the proposal of another agent.');
  // Rejected before.
  if (ordinal === null && !record.proposals.includes(proposal)) return;
  requireOpen(record, version);
  const body = erasable({ reason });
  decision.append(memoryRejected, { proposal, agent: writer, digest: body.digest }, body);
}

function requireOpen({ proposals }: StoredRecord, version: Version): void {
  if (proposals.includes(version.position)) return;
  throw closed(
    version,
    version.ordinal === null ? 'was rejected, or a rival was accepted' : 'has been accepted already',
  );
}

function closed(version: Version, fault: string): SpineError {
  return new SpineError('APPROVAL_CLOSED', `The proposal ${idOf(version)} ${fault}.`);
}
