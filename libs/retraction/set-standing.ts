import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { Session } from '#database';
import { Access, agents, type Call } from '#identity';
import { erasable, EventLog, type View } from '#log';
import { deliveriesOfMessage, findVisible, isUnsettled, standingOf, standings } from '#messaging';
import { parseSourceId, quote, requireReason, SpineError } from '#protocol';
import { outsideReadsAt, VersionReader } from '#records';
import { pendingChanges, requireFewUnderWay } from './changes.js';
import { type Node, standingCleared, standingRetracted } from './events.js';
import { inTheWay } from './fence.js';
import { SUSPECT, unsoundBasisOf } from './holds.js';
import { Spreader } from './spreader.js';

/** Retracts a message, a version of a record or an outside read, or clears one. It resolves once that has reached all below. */
export class SetStanding extends Command<true> {
  constructor(
    readonly call: Call,
    readonly action: 'retract' | 'clear',
    readonly request: { id: string; reason: string },
  ) {
    super();
  }
}

@CommandHandler(SetStanding)
export class SetStandingHandler implements ICommandHandler<SetStanding> {
  constructor(
    private readonly log: EventLog,
    private readonly spreader: Spreader,
  ) {}

  async execute({ call: { caller, signal }, action, request: { id, reason } }: SetStanding): Promise<true> {
    const retracts = action === 'retract';
    requireReason(reason, retracts ? 'this is wrong' : 'this can be relied on');
    const pending = await this.log.submit(caller, {
      plan: async (registry) => {
        const access = Access.of(caller, registry);
        if (!access.agent || !retracts) access.require('respond');
        const node = await requireNode(this.log.database, access, id);
        if (access.agent && node.agent !== caller.name)
          throw new SpineError('FORBIDDEN', `${caller.name} may retract only what is its own.`);
        // Its readers' teams may clear what is suspect. Only its author's may call it wrong, or take that back.
        const requireAuthors = (): void =>
          access.requireTeam(registry.get(agents, { name: node.agent })?.team, `${node.agent}, whose this is,`);
        if (!access.agent && retracts) requireAuthors();
        return {
          needs: [standings.row({ position: node.source })],
          decide: (decision) => {
            const { view } = decision;
            const standing = standingOf(view.get(standings, { position: node.source }));
            if (!retracts && inTheWay(view, [node.source]).has(node.source))
              throw new SpineError(
                'UNAVAILABLE',
                'A retraction that is under way may reach this, and a clearing would answer it unseen. Try again shortly.',
              );
            if (!retracts && standing === 'RETRACTED') requireAuthors();
            if (standing !== (retracts ? 'RETRACTED' : 'SOUND')) {
              const body = erasable({ reason });
              const since = decision.position;
              decision.append(retracts ? standingRetracted : standingCleared, { ...node, digest: body.digest }, body);
              requireFewUnderWay(view, since);
            } else if (!retracts) requireNotHeldForAnother(view, node);
            return pendingChanges(view).filter(({ source }) => source === node.source);
          },
        };
      },
    });
    for (const change of pending) await this.spreader.complete(caller.namespace, change, signal);
    if (signal.aborted)
      throw new SpineError(
        'UNAVAILABLE',
        'This is on the record but has not reached everything. A hub will finish it.',
      );
    return true;
  }
}

/** Whoever clears a sound message most likely wants its hold lifted, and that would not do it. */
function requireNotHeldForAnother(view: View, { id, source: position }: Node): void {
  for (const delivery of deliveriesOfMessage.rows(view, position)) {
    const source = isUnsettled(delivery) && delivery.holds.includes(SUSPECT) && unsoundBasisOf(view, delivery);
    if (source)
      throw new SpineError('SUSPECT', `${id} is sound, and is held because its handler had ${source}. Clear that.`, {
        source,
      });
  }
}

export async function requireNode(session: Session, access: Access, id: string): Promise<Node> {
  const node = await findNode(session, access, id);
  if (node) return node;
  throw new SpineError(
    'NOT_FOUND',
    `No message, version of a record or outside read that ${access.caller.name} may see has the id ${quote(id)}.`,
  );
}

async function findNode(session: Session, access: Access, id: string): Promise<Node | undefined> {
  const { kind, position: source } = parseSourceId(id) ?? {};
  if (source === undefined) {
    const message = await findVisible(session, access, id);
    return message && { id, source: message.position, agent: message.sender };
  }
  const [found] = await (kind === 'record'
    ? new VersionReader(session, access, 0).at([source])
    : outsideReadsAt(session, access, [source]));
  return found?.visible ? { id, source, agent: 'writer' in found ? found.writer : found.reader } : undefined;
}
