import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import type { Budget } from '#contracts';
import { Access, agents, type Caller } from '#identity';
import { EventLog, type Registry, type View } from '#log';
import { findVisible, type Message } from '#messaging';
import { accountOf, leftIn, type Limit } from './budget.js';
import { ofRun, type Pause, pauses } from './pauses.js';
import { type Run, runs, runStartedBy } from './runs.js';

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
    const [run] = await database.rows(runs.select(caller.namespace, [message]));
    return describeRun(registry, registry, run, message, clock.estimateMs());
  }
}

/** `paused` has the pauses. A run with no row is only the message. */
export function describeRun(
  registry: Registry,
  paused: Pick<View, 'get'>,
  row: Run | undefined,
  message: Message,
  nowMs: number,
): RunView {
  const run = row ?? runStartedBy(message);
  const account = accountOf(registry, run, message.hop, nowMs);
  const state = { stopReason: run.stopReason, paused: paused.get(pauses, ofRun(run)) !== undefined };
  return { id: run.id, position: run.run, ...account, left: leftIn(account), ...state };
}

export interface PauseView {
  agent: string | null;
  run: string | null;
  position: number;
}

export class ListPauses extends Query<PauseView[]> {
  constructor(
    readonly caller: Caller,
    /** A registry of the past to read from. Rights still come from the present one. */
    readonly past?: Registry,
  ) {
    super();
  }
}

@QueryHandler(ListPauses)
export class ListPausesHandler implements IQueryHandler<ListPauses> {
  constructor(private readonly log: EventLog) {}

  async execute({ caller, past }: ListPauses): Promise<PauseView[]> {
    const registry = await this.log.registry(caller.namespace);
    const access = Access.of(caller, registry);
    access.require('observe');
    const maySee = async ({ scope, name }: Pause): Promise<boolean> =>
      scope === 'agent'
        ? access.covers(registry.get(agents, { name })?.team)
        : (await findVisible(this.log.database, access, name)) !== undefined;

    const listed: PauseView[] = [];
    for (const pause of (past ?? registry).rows(pauses).sort((a, b) => a.position - b.position)) {
      const { scope, name, position } = pause;
      if (await maySee(pause)) listed.push({ agent: null, run: null, [scope]: name, position });
    }
    return listed;
  }
}
