import type { Applied, ManifestInput, Outcome, Plan, Receipt } from '#protocol';
import { Connection, type ConnectOptions } from './connection.js';
import { Outbox, type PublishOptions } from './outbox.js';
import { Records } from './records.js';
import { dataOf, itemsOf } from './result.js';
import { keepSubscribed } from './subscription.js';

const APPLY = `mutation Apply($manifest: JSON!, $override: String) {
  apply(manifest: $manifest, override: $override) { position changes { kind name action } warnings }
}`;
const CHECK = `query Check($manifest: JSON!) {
  check(manifest: $manifest) {
    changes { kind name action } warnings breaks { kind agent team contract message field witness queued rollout }
  }
}`;
const EVENTS = `subscription Events($after: Position, $epoch: Int, $agent: String, $run: ID, $types: [String!], $from: DateTime, $to: DateTime) {
  events(after: $after, epoch: $epoch, agent: $agent, run: $run, types: $types, from: $from, to: $to) { position epoch type at actor data }
}`;

export interface LogEvent {
  position: string;
  /** The log's epoch as this was read. Store it with the position, to carry on from there. */
  epoch: number;
  type: string;
  at: string;
  actor: string;
  data: Record<string, unknown>;
}

export interface EventFilter {
  /** A position. It is exclusive. */
  after?: string | undefined;
  /** The epoch that came with that position. */
  epoch?: number | undefined;
  agent?: string | undefined;
  /** The id of any message in a run. */
  run?: string | undefined;
  types?: readonly string[] | undefined;
  /** RFC 3339. `from` is inclusive and `to` is not. */
  from?: string | undefined;
  to?: string | undefined;
}

/** The hub's whole API under one key, for operators' tools and for scripts. It holds nothing open. */
export class Client {
  /** Records and memory, under an agent's key. */
  readonly records: Records;
  private readonly connection: Connection;
  private readonly outbox: Outbox;

  constructor(options: ConnectOptions) {
    this.connection = new Connection(options);
    this.outbox = new Outbox(this.connection);
    this.records = new Records(this.connection);
  }

  /** Runs any GraphQL operation once, and returns its data or throws its first error. */
  async request<Data = Record<string, unknown>>(query: string, variables?: object): Promise<Data> {
    return dataOf(await this.connection.send<Data>(query, variables));
  }

  /** Runs an operation whose one field is a list, and returns each item or its refusal. */
  async requestEach<Item>(query: string, variables?: object): Promise<Outcome<Item>[]> {
    const result = await this.connection.send<Record<string, (Item | null)[]>>(query, variables);
    return itemsOf(result, Object.keys(result.data ?? {})[0] ?? '');
  }

  /** `override` is a reason to retire something in spite of its dependents and queued work. */
  async apply(manifest: ManifestInput, { override }: { override?: string | undefined } = {}): Promise<Applied> {
    return (await this.connection.query<{ apply: Applied }>(APPLY, { manifest, override })).apply;
  }

  /** What `apply` would change and break. */
  async check(manifest: ManifestInput): Promise<Plan> {
    return (await this.connection.query<{ check: Plan }>(CHECK, { manifest })).check;
  }

  /** Publishes under an agent's key, with no declaration in code. Only the hub checks the payload. */
  publish(contract: string, payload: unknown, options: PublishOptions = {}): Promise<Receipt> {
    return this.outbox.publish(contract, payload, options);
  }

  /**
   * Passes each event to `onEvent`, in order and one at a time, first from history and then live, until `signal` aborts.
   * It carries on after an outage with no gap and no repeat. If `onEvent` throws, so does this. If a restore has lost
   * the last event that it passed on, it rejects with CURSOR_LOST.
   */
  async follow(filter: EventFilter, onEvent: (event: LogEvent) => unknown, signal: AbortSignal): Promise<void> {
    let { after, epoch } = filter;
    let handled = Promise.resolve();
    // What `onEvent` throws must not be taken for an outage, whatever its code.
    const failed = new AbortController();
    // The first token is fetched here, so that a hub that was never reached is an error and not an outage.
    await this.connection.origin();
    await keepSubscribed<{ events: LogEvent }>(
      this.connection,
      {
        query: EVENTS,
        variables: () => ({ ...filter, after, epoch }),
        onData: ({ events: event }) => {
          ({ position: after, epoch } = event);
          handled = handled.then(async () => {
            if (!signal.aborted) await onEvent(event);
          });
          return handled.catch(() => failed.abort());
        },
      },
      AbortSignal.any([signal, failed.signal]),
    );
    await handled;
  }

  /** A link that signs a browser in as this key's operator. It works once, within five minutes. */
  signInLink(): Promise<{ url: string; expiresAt: string }> {
    return this.connection.credentials.link();
  }

  /** A bearer token for other tools. */
  async token(): Promise<{ token: string; expiresInS: number }> {
    const { value, expiresAtMs } = await this.connection.credentials.token();
    return { token: value, expiresInS: Math.round((expiresAtMs - performance.now()) / 1000) };
  }
}

export function connect(options: ConnectOptions = {}): Client {
  return new Client(options);
}
