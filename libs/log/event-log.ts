import type { Database } from '#database';
import { Clock } from './clock.js';
import { Committer, type Store } from './committer.js';
import { Continuity } from './continuity.js';
import { createHead, type Head, readHeads } from './head.js';
import type { Model } from './model.js';
import type { Observer } from './observer.js';
import { Peers } from './peers.js';
import type { Actor, Proposal } from './proposal.js';
import { type Registry, RegistryCache } from './registry.js';
import { EVERYTHING, POLLED, Wakeups, type Watch } from './wakeups.js';

/** The store: the only way to write, and the way to wait for what others write. */
export class EventLog {
  readonly clock = new Clock();
  readonly continuity: Continuity;
  private readonly wakeups = new Wakeups();
  private readonly committers = new Map<string, Committer>();
  private readonly polled = new Map<string, Head>();
  private readonly store: Store;

  constructor(
    readonly database: Database,
    readonly model: Model,
    { notify = true, observer }: { notify?: boolean; observer?: Observer } = {},
  ) {
    const peers = notify && database.engine.listen ? new Peers(database, this.wakeups) : undefined;
    this.continuity = new Continuity(database);
    this.store = {
      database,
      model,
      clock: this.clock,
      continuity: this.continuity,
      observer,
      registries: new RegistryCache(database, model.registryTables),
      wakeups: this.wakeups,
      announce: (namespace, topics) => {
        this.wakeups.wake(namespace, topics);
        if (topics.size > 0) peers?.tell(namespace, topics);
      },
    };
  }

  /** How many commands wait for their turn, and how many calls watch for a commit. */
  get waiting(): { commands: number; watches: number } {
    const commands = [...this.committers.values()].reduce((sum, { queued }) => sum + queued, 0);
    return { commands, watches: this.wakeups.size };
  }

  /** Gives a namespace an empty log, unless it has one. */
  async open(namespace: string): Promise<void> {
    await createHead(this.database, namespace);
  }

  /** Resolves with the command's result once its events are durable, or rejects with its refusal. */
  submit<Result>({ namespace, name }: Actor, proposal: Proposal<Result>): Promise<Result> {
    let committer = this.committers.get(namespace);
    if (!committer) this.committers.set(namespace, (committer = new Committer(namespace, this.store)));
    return committer.submit(name, proposal);
  }

  /** The registry with every change that any hub has committed. Costs one look at the head. */
  registry(namespace: string): Promise<Registry> {
    return this.store.registries.current(namespace);
  }

  /** This hub's copy, which may trail. It costs no query, whatever name a stranger gives. */
  async registryAtHand(namespace: string): Promise<Registry | undefined> {
    const isKnown = this.polled.has(namespace) || this.committers.has(namespace);
    return isKnown ? this.store.registries.cached(namespace) : undefined;
  }

  /** The head and the registry that goes with it. */
  async snapshot(namespace: string): Promise<{ head: Head; registry: Registry }> {
    const head = await this.continuity.readHead(namespace);
    if (!head) throw new Error(`The namespace ${namespace} does not exist.`);
    return { head, registry: await this.store.registries.atLeast(namespace, head.registryPosition) };
  }

  watch(namespace: string, topics: readonly string[]): Watch {
    return this.wakeups.watch(namespace, topics);
  }

  /** On this hub only. */
  wake(namespace: string, topics: Iterable<string>): void {
    this.wakeups.wake(namespace, topics);
  }

  /** Catches up with the database's clock, and wakes the waiters of each namespace that has moved since the last poll. */
  async poll(): Promise<Head[]> {
    await this.clock.read(this.database);
    const checks = this.continuity.namespaces.map((name) => [name, this.continuity.expect(name)] as const);
    const heads = await readHeads(this.database);
    const byNamespace = new Map(heads.map((head) => [head.namespace, head]));
    for (const [namespace, check] of checks) check(byNamespace.get(namespace));
    for (const head of heads) {
      const last = this.polled.get(head.namespace);
      if (last?.registryPosition !== head.registryPosition) this.wake(head.namespace, [EVERYTHING]);
      else if (last.position !== head.position) this.wake(head.namespace, [POLLED]);
      this.polled.set(head.namespace, head);
    }
    return heads;
  }

  /** Resolves once every command submitted so far has its answer. */
  async idle(): Promise<void> {
    await Promise.all([...this.committers.values()].map((committer) => committer.idle()));
  }
}
