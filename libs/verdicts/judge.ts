import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { evaluatedBy, requireContract, termsOf } from '#contracts';
import { Access, agents, type Caller } from '#identity';
import { type Decision, erasable, EventLog } from '#log';
import {
  deliveriesOfMessage,
  Hooks,
  isUnsettled,
  type Message,
  messageAt,
  MessageReader,
  requireVisible,
  Settlement,
  sightOf,
} from '#messaging';
import { requireReason, requireWithin, SpineError } from '#protocol';
import { VERDICT } from './awaiting.js';
import { type Finding, verdictRecorded } from './events.js';
import { verdictsOfMessage, type Verification, verificationOf } from './verdicts.js';

/** Resolves with what the message's verdicts now come to. */
export class Judge extends Command<Verification> {
  constructor(
    readonly caller: Caller,
    readonly request: {
      id: string;
      outcome?: Finding | null;
      process?: Finding | null;
      safety?: Finding | null;
      reason: string;
    },
  ) {
    super();
  }
}

@CommandHandler(Judge)
export class JudgeHandler implements ICommandHandler<Judge> {
  constructor(
    private readonly log: EventLog,
    private readonly hooks: Hooks,
  ) {}

  execute({ caller, request }: Judge): Promise<Verification> {
    const { id, reason } = request;
    const findings = {
      outcome: request.outcome ?? undefined,
      process: request.process ?? undefined,
      safety: request.safety ?? undefined,
    };
    if (!Object.values(findings).some(Boolean))
      throw new SpineError('BAD_REQUEST', 'Give at least one of `outcome`, `process` and `safety`.');
    requireReason(reason, 'it is judged so');
    const { database } = this.log;
    return this.log.submit(caller, {
      plan: async (registry) => {
        const access = Access.of(caller, registry);
        if (!access.agent) access.require('approve');
        const message = await requireVisible(database, access, id);
        const { position, replyTo } = message;
        const [seen] = await new MessageReader(database, caller.namespace, sightOf(access)).at([position]);
        if (seen?.body === null)
          throw new SpineError('FORBIDDEN', `${caller.name} may not read ${id}, and so cannot judge it.`);
        return {
          needs: [verdictsOfMessage.need(position), deliveriesOfMessage.need(position)],
          decide: (decision) => {
            const { view } = decision;
            const { contract, position: asked } = replyTo === null ? message : messageAt(view, replyTo);
            requireEvaluator(access, message, contract);
            requireWithin(
              'verdictsPerMessage',
              verdictsOfMessage.rows(view, position).filter(({ evaluator }) => evaluator !== caller.name).length + 1,
            );
            const body = erasable({ reason });
            decision.append(
              verdictRecorded,
              { id, message: position, contract, ...findings, digest: body.digest },
              body,
            );
            const verification = verificationOf(verdictsOfMessage.rows(view, position));
            if (replyTo !== null && termsOf(requireContract(registry, contract), asked).requireVerdict)
              endHold(decision, new Settlement(decision, registry, this.hooks), position, verification);
            return verification;
          },
        };
      },
    });
  }
}

/** It goes by the principal, so a second key does not make the sender somebody else. */
function requireEvaluator(access: Access, { sender }: Message, contract: string): void {
  const { registry, agent, caller } = access;
  if (caller.name === sender) throw new SpineError('FORBIDDEN', `${sender} sent this, so somebody else must judge it.`);
  const { owner, evaluators } = termsOf(requireContract(registry, contract));
  if (agent) {
    if (!evaluators || (!caller.scopes && evaluatedBy(registry, agent.name).includes(contract))) return;
    throw new SpineError('FORBIDDEN', `${agent.name} is not among the \`evaluators\` of ${contract}.`);
  }
  const teams = [owner, registry.get(agents, { name: sender })?.team, ...(evaluators?.teams ?? [])];
  if (!teams.some((team) => access.covers(team))) access.requireTeam(owner, contract);
}

/** A reply that has passed can still fail, for as long as anything else holds it. */
function endHold(decision: Decision, settlement: Settlement, message: number, verification: Verification): void {
  const held = deliveriesOfMessage.rows(decision.view, message).find(isUnsettled);
  if (held?.holds.includes(VERDICT) && verification === 'VERIFIED') settlement.lift(held, VERDICT);
  if (held && verification === 'FAILED') settlement.deadLetter(held, 'VERDICT_FAILED');
}
