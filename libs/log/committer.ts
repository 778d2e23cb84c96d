import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { type Database, DatabaseUnavailable, type Transaction } from '#database';
import { gather, HUB_PRINCIPAL, limitExceeded, LIMITS } from '#protocol';
import type { Clock } from './clock.js';
import type { Continuity } from './continuity.js';
import { Draft } from './draft.js';
import { type Head, lockHead } from './head.js';
import type { Model } from './model.js';
import { load, loadWave, NotLoaded, waveAfter } from './need.js';
import type { Observer } from './observer.js';
import type { Plan, Proposal } from './proposal.js';
import type { Registry, RegistryCache } from './registry.js';
import { WorkingSet } from './view.js';
import type { Wakeups } from './wakeups.js';

const MAX_BATCH_COMMANDS = 512;
const MAX_BATCH_BYTES = 16 * 1024 * 1024;
/** What may wait for its turn before new work is shed. Any other command is shed at twice this. */
export const MAX_QUEUED = { commands: LIMITS.queuedCommands.max, bytes: LIMITS.queuedBytes.max };
const RETRY_DELAYS_MS = [5, 50, 250];

export interface Store {
  database: Database;
  model: Model;
  registries: RegistryCache;
  clock: Clock;
  continuity: Continuity;
  observer: Observer | undefined;
  wakeups: Wakeups;
  announce(namespace: string, topics: ReadonlySet<string>): void;
}

interface Pending {
  actor: string;
  proposal: Proposal<unknown>;
  planned?: { against: Registry; plan: Promise<Plan<unknown>> };
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

/** What one transaction did. Its answers may be given only now that it has ended. */
interface Committed {
  answers: (() => void)[];
  topics?: ReadonlySet<string>;
  heads?: [before: Head, after: Head];
  draft?: Draft;
  /** True where the registry that the batch was planned against is no longer the last. */
  registryMoved?: boolean;
}

/** Group commit for one namespace: all the commands that arrive during one transaction share the next. */
export class Committer {
  private readonly queue: Pending[] = [];
  private queuedBytes = 0;
  private draining: Promise<void> | undefined;
  private registry: Registry | undefined;

  constructor(
    private readonly namespace: string,
    private readonly store: Store,
  ) {}

  /** How many commands wait for their turn. */
  get queued(): number {
    return this.queue.length;
  }

  submit<Result>(actor: string, proposal: Proposal<Result>): Promise<Result> {
    const limit = this.limitReached(proposal.isNewWork ? 1 : 2);
    // The hub's own sweeps come one at a time, and are what frees a stuck queue.
    if (limit && actor !== HUB_PRINCIPAL) {
      this.store.observer?.shed(limit);
      return Promise.reject(limitExceeded(limit));
    }
    this.queuedBytes += proposal.bytes ?? 0;
    return new Promise((resolve, reject) => {
      const pending: Pending = { actor, proposal, resolve, reject };
      // Planning starts now, to overlap with the transaction that is under way.
      if (this.registry) void plan(pending, this.registry).then(this.herald);
      this.queue.push(pending);
      this.draining ??= this.drain();
    });
  }

  /** Resolves once every command submitted so far has its answer. */
  async idle(): Promise<void> {
    await this.draining;
  }

  private readonly herald = ({ heralds }: Plan<unknown>): void => {
    if (heralds) this.store.wakeups.wake(this.namespace, heralds);
  };

  private limitReached(times: number): 'queuedCommands' | 'queuedBytes' | undefined {
    if (this.queue.length >= times * MAX_QUEUED.commands) return 'queuedCommands';
    return this.queuedBytes >= times * MAX_QUEUED.bytes ? 'queuedBytes' : undefined;
  }

  private async drain(): Promise<void> {
    do {
      // Requests that the same turn of the event loop has read get to join the batch, and so does what it heralds.
      await nextTurn();
      await this.run(this.takeBatch());
    } while (this.queue.length > 0);
    this.draining = undefined;
  }

  private takeBatch(): Pending[] {
    let bytes = 0;
    const overflow = this.queue.findIndex(({ proposal }, index) => {
      bytes += proposal.bytes ?? 0;
      return index >= MAX_BATCH_COMMANDS || (index > 0 && bytes > MAX_BATCH_BYTES);
    });
    const batch = this.queue.splice(0, overflow === -1 ? this.queue.length : overflow);
    for (const { proposal } of batch) this.queuedBytes -= proposal.bytes ?? 0;
    return batch.sort((a, b) => Number(a.proposal.goesLast ?? false) - Number(b.proposal.goesLast ?? false));
  }

  /** Answers every command of the batch, one way or the other. */
  private async run(batch: readonly Pending[]): Promise<void> {
    const delaysMs = [...RETRY_DELAYS_MS];
    let open = batch;
    while (open.length > 0) {
      try {
        const startedAtMs = performance.now();
        const { answers, topics, heads, draft, registryMoved } = await this.commit(open);
        if (heads) this.store.continuity.committed(...heads);
        open = open.slice(answers.length);
        for (const answer of answers) answer();
        if (topics) this.store.announce(this.namespace, topics);
        draft?.committed(performance.now() - startedAtMs);
        if (registryMoved) await this.store.registries.reload(this.namespace);
      } catch (error) {
        const transient = error instanceof DatabaseUnavailable;
        // After a COMMIT that went unanswered, only the caller can tell whether asking again is safe.
        const delayMs = transient && !error.mayHaveCommitted ? delaysMs.shift() : undefined;
        if (delayMs !== undefined) {
          await sleep(delayMs);
        } else if (transient || open.length <= 1) {
          return open.forEach((pending) => pending.reject(error));
        } else {
          // Some command broke the transaction. Halving finds it, and spares its neighbours.
          const half = Math.ceil(open.length / 2);
          await this.run(open.slice(0, half));
          return this.run(open.slice(half));
        }
      }
    }
  }

  /** Decides the batch in one transaction, up to and including the first command that changes the registry. */
  private async commit(batch: readonly Pending[]): Promise<Committed> {
    const { namespace } = this;
    const { database, model, registries, clock, continuity, observer } = this.store;
    const requireContinuous = continuity.expect(namespace);
    const registry = (this.registry = await registries.cached(namespace));
    const planned = await Promise.all(batch.map(async (pending) => [pending, await plan(pending, registry)] as const));
    const needs = gather(planned, ([, { needs: named = [] }]) => named);

    const work = async (transaction: Transaction): Promise<Committed> => {
      const view = new WorkingSet(registry);
      // These are sent together and run in order, so the clock and the rows are read under the lock.
      const [head, nowMs] = await Promise.all([
        lockHead(transaction, namespace),
        clock.read(transaction),
        loadWave(transaction, namespace, needs, view),
      ]);
      requireContinuous(head);
      if (head.registryPosition !== registry.position) {
        transaction.discard();
        return { answers: [], registryMoved: true };
      }
      // Not before now, since a row may name what only a later registry has.
      await load(transaction, namespace, waveAfter(needs, view), view);

      const draft = new Draft(model, head, view, nowMs, observer);
      const answers: (() => void)[] = [];
      for (const [pending, command] of planned) {
        let answer = decide(draft, pending, command);
        while (answer instanceof NotLoaded) {
          await load(transaction, namespace, answer.needs, view);
          answer = decide(draft, pending, command);
        }
        answers.push(answer);
        // The rest were planned against a registry that is now the past.
        if (draft.changedRegistry) break;
      }

      if (draft.isEmpty) {
        transaction.discard();
        return { answers };
      }
      const { head: after, topics } = draft.flush(transaction);
      return { answers, topics, heads: [head, after], draft, registryMoved: draft.changedRegistry };
    };
    return database.transaction(work, { routine: true });
  }
}

/** Returns the way to answer the command, or what it must have in view first. */
function decide(draft: Draft, pending: Pending, command: Plan<unknown>): (() => void) | NotLoaded {
  try {
    const result = draft.decide(pending.actor, (decision) => command.decide(decision));
    return () => pending.resolve(result);
  } catch (error) {
    return error instanceof NotLoaded ? error : () => pending.reject(error);
  }
}

function plan(pending: Pending, registry: Registry): Promise<Plan<unknown>> {
  if (pending.planned?.against !== registry) {
    const planning = async (): Promise<Plan<unknown>> => pending.proposal.plan(registry);
    // A refusal, too, holds only if the lock shows that the registry it rests on is current.
    const refuseUnderLock = (error: unknown): Plan<never> => ({
      decide: () => {
        throw error;
      },
    });
    pending.planned = { against: registry, plan: planning().catch(refuseUnderLock) };
  }
  return pending.planned.plan;
}
