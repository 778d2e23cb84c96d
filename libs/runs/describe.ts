import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import type { Budget } from '#contracts';
import { Access, agents, type Caller } from '#identity';
import { EventLog } from '#log';
import { findVisible } from '#messaging';
import { accountOf, leftIn, type Limit } from './budget.js';
import { ofRun, type Pause, pauses } from './pauses.js';
import { runs, runStartedBy } from './runs.js';

export interface RunView {
  id: string;
  /** Of its first message. */
  position: number;
  budget: Budget;
  used: Budget;
  left: Budget;
  stopReason: Limit | null;
  paused: boolean;
}

/** `id` is that of any message in the run. */
export class FindRun extends Query<RunView | undefined> {
  constructor(
    readonly caller: Caller,
    readonly id: string,
  ) {
    super();
  }
}

@QueryHandler(FindRun)
export class FindRunHandler implements IQueryHandler<FindRun> {
  constructor(private readonly log: EventLog) {}

  async execute({ caller, id }: FindRun): Promise<RunView | undefined> {
    const { database, clock } = this.log;
    const registry = await this.log.registry(caller.namespace);
    const message = await findVisible(database, Access.of(caller, registry), id);
    if (!message) return undefined;
    const [run = runStartedBy(message)] = await database.rows(runs.select(caller.namespace, [message]));
    const account = accountOf(registry, run, message.hop, clock.estimateMs());
    const paused = registry.get(pauses, ofRun(run)) !== undefined;
    return { id: run.id, position: run.run, ...account, left: leftIn(account), stopReason: run.stopReason, paused };
  }
}

export interface PauseView {
  agent: string | null;
  run: string | null;
  position: number;
}

export class ListPauses extends Query<PauseView[]> {
  constructor(readonly caller: Caller) {
    super();
  }
}

@QueryHandler(ListPauses)
export class ListPausesHandler implements IQueryHandler<ListPauses> {
  constructor(private readonly log: EventLog) {}

  async execute({ caller }: ListPauses): Promise<PauseView[]> {
    const registry = await this.log.registry(caller.namespace);
    const access = Access.of(caller, registry);
    access.require('observe');
    const maySee = async ({ scope, name }: Pause): Promise<boolean> =>
      scope === 'agent'
        ? access.covers(registry.get(agents, { name })?.team)
        : (await findVisible(this.log.database, access, name)) !== undefined;

    const listed: PauseView[] = [];
    for (const pause of registry.rows(pauses).sort((a, b) => a.position - b.position)) {
      const { scope, name, position } = pause;
      if (await maySee(pause)) listed.push({ agent: null, run: null, [scope]: name, position });
    }
    return listed;
  }
}
