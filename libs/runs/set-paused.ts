import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { Access, agents, type Caller } from '#identity';
import { erasable, EventLog, type Plan } from '#log';
import { requireVisible } from '#messaging';
import { quote, requireReason, SpineError } from '#protocol';
import { agentPaused, agentResumed, runPaused, runResumed } from './events.js';
import { ofAgent, ofRun, pauses } from './pauses.js';

/** Its result is false where nothing had to change. */
export class SetPaused extends Command<boolean> {
  constructor(
    readonly caller: Caller,
    readonly paused: boolean,
    /** `run` is the id of any message in it. */
    readonly request: { agent?: string | null; run?: string | null; reason: string },
  ) {
    super();
  }
}

@CommandHandler(SetPaused)
export class SetPausedHandler implements ICommandHandler<SetPaused> {
  constructor(private readonly log: EventLog) {}

  execute({ caller, paused, request: { agent, run, reason } }: SetPaused): Promise<boolean> {
    requireReason(reason, paused ? 'this is paused' : 'this may go on');
    const body = erasable({ reason });
    const { digest } = body;

    const forAgent = (access: Access, name: string): Plan<boolean> => {
      const found = access.registry.get(agents, { name });
      if (!found) throw new SpineError('NOT_FOUND', `No agent is named ${quote(name)}.`);
      access.requireTeam(found.team, name);
      return {
        decide: (decision) => {
          const changes = paused !== Boolean(decision.view.get(pauses, ofAgent(found)));
          if (changes) decision.append(paused ? agentPaused : agentResumed, { name, digest }, body);
          return changes;
        },
      };
    };
    const forRun = async (access: Access, id: string): Promise<Plan<boolean>> => {
      const message = await requireVisible(this.log.database, access, id);
      return {
        decide: (decision) => {
          const changes = paused !== Boolean(decision.view.get(pauses, ofRun(message)));
          const data = { id, message: message.position, run: message.run, digest };
          if (changes) decision.append(paused ? runPaused : runResumed, data, body);
          return changes;
        },
      };
    };

    return this.log.submit(caller, {
      plan: (registry) => {
        const access = Access.of(caller, registry);
        access.require('respond');
        if (agent != null && run == null) return forAgent(access, agent);
        if (run != null && agent == null) return forRun(access, run);
        throw new SpineError('BAD_REQUEST', 'Give either `agent` or `run`.');
      },
    });
  }
}
