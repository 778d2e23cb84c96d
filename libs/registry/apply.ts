import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { Access, type Caller } from '#identity';
import { erasable, EventLog, type Recorder } from '#log';
import { hasWork, readBacklog, sampleOf } from '#messaging';
import { type Applied, type Break, requireWithin, SpineError } from '#protocol';
import { breaksOverridden } from './events.js';
import { lengthsIn, propose } from './plan.js';
import { codeDoubts } from './running-code.js';

const BREAKS_IN_MESSAGE = 5;

export class Apply extends Command<Applied> {
  constructor(
    readonly caller: Caller,
    /** `override` is a reason to go ahead in spite of dependents and queued work. */
    readonly request: { manifest: unknown; override?: string | null },
  ) {
    super();
  }
}

@CommandHandler(Apply)
export class ApplyHandler implements ICommandHandler<Apply> {
  constructor(private readonly log: EventLog) {}

  execute({ caller, request: { manifest, override } }: Apply): Promise<Applied> {
    const { model, database, clock } = this.log;
    if (override?.trim() === '') throw new SpineError('BAD_REQUEST', '`override` must say why this cannot wait.');
    requireWithin('reasonBytes', Buffer.byteLength(override ?? ''));

    return this.log.submit(caller, {
      plan: async (registry) => {
        const access = Access.of(caller, registry);
        access.require('register');
        const proposed = propose(model, registry, manifest, clock.estimateMs());
        // Only a change needs authority, so a team's manifest may repeat the contracts of others that it reads.
        for (const { kind, name, teams } of proposed.changed) {
          for (const team of teams) access.requireTeam(team, `the ${kind} ${name}`);
        }
        const codeWarnings = await codeDoubts(database, registry, proposed.after);
        const counted = lengthsIn(await readBacklog(database, caller.namespace));
        return {
          needs: proposed.closingQueues.map(sampleOf),
          decide: (decision) => {
            // Counting is too slow for the lock, but a message that was admitted since must not slip through.
            const breaks = proposed.breaksGiven((queue) => counted(queue) || Number(hasWork(decision.view, queue)));
            const refused = breaks.filter(({ kind }) => override == null || kind === 'SCHEMA');
            if (refused.length > 0) throw breakingChange(refused);

            proposed.perform(decision);
            if (override != null && breaks.length > 0) recordOverride(decision, breaks, override);
            const overridden = breaks.map(({ message }) => `Overridden: ${message}`);
            const warnings = [...proposed.keyWarnings, ...proposed.warnings, ...codeWarnings, ...overridden];
            return { position: String(decision.position), changes: proposed.changes, warnings };
          },
        };
      },
    });
  }
}

function recordOverride(recorder: Recorder, breaks: readonly Break[], reason: string): void {
  const body = erasable({ reason });
  const listed = breaks.map(({ kind, agent, contract, queued }) => ({ kind, agent, contract, queued }));
  recorder.append(breaksOverridden, { breaks: listed, digest: body.digest }, body);
}

export function breakingChange(breaks: readonly Break[]): SpineError {
  const shown = breaks.slice(0, BREAKS_IN_MESSAGE).map(({ message }) => message);
  const more = breaks.length > shown.length ? ` And ${breaks.length - shown.length} more.` : '';
  const remedy = breaks.some(({ kind }) => kind === 'SCHEMA')
    ? "Follow the rollout of each, or have the reader's team record a waiver."
    : 'Follow the rollout of each, or override this with a reason.';
  return new SpineError('BREAKING_CHANGE', `Nothing was applied. ${shown.join(' ')}${more} ${remedy}`, { breaks });
}
