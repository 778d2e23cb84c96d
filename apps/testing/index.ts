// shared-spine/testing: a real hub inside a user's test.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Hub, hubSettings, startHub } from '#hub';
import { Hooks } from '#messaging';
import { DEFAULT_NAMESPACE, generateKeyFile, LIMITS, parseDuration, publicHalf, SpineError } from '#protocol';
import { type Agent, type Client, connect, type LogEvent, manifestOf, type Reading } from '#sdk';
import { Duplicates } from './duplicates.js';
import { Faults } from './faults.js';
import { Relay } from './relay.js';
import { describeUnsettled, readUnsettled, waitsForPerson } from './unsettled.js';

const IDLE_POLL_MS = 10;

export interface TestDeadLetter {
  messageId: string;
  contract: string;
  reader: string | null;
  reason: string;
  detail: string | null;
}

export interface TestHold {
  messageId: string;
  contract: string;
  reader: string | null;
  /** Why it is held, such as `approval` or `suspect`. */
  holds: string[];
}

class TestHub implements AsyncDisposable {
  readonly url: string;
  /** A client with every role. */
  readonly admin: Client;
  readonly inject: Faults;
  private readonly agents = new Map<string, Agent>();

  constructor(
    private readonly hub: Hub,
    private readonly relay: Relay,
    private readonly folder: string,
    { adminKeyPath, duplicates }: { adminKeyPath: string; duplicates: Duplicates },
  ) {
    this.url = hub.url;
    this.admin = connect({ url: hub.url, key: adminKeyPath });
    this.inject = new Faults({ admin: this.admin, agents: this.agents, relay, duplicates });
  }

  /** Registers agents with their contracts, gives each a key, and starts them against this hub. */
  async add(...agents: Agent[]): Promise<void> {
    await this.admin.apply(manifestOf(...agents));
    for (const agent of agents) {
      const key = generateKeyFile(agent.name);
      await this.admin.request(
        'mutation ($name: String!, $jwk: JSON!) { addKey(principal: $name, jwk: $jwk) { kid } }',
        {
          name: agent.name,
          jwk: publicHalf(key),
        },
      );
      await agent.start({ url: this.relay.url, key });
      this.agents.set(agent.name, agent);
    }
  }

  /**
   * Resolves once every delivery is acked, dead or held until a person acts, and lists the held ones. Past `timeout`,
   * such as `5s`, it rejects, and says what is still waiting.
   */
  async idle(timeout = '30s'): Promise<TestHold[]> {
    const timeoutMs = typeof timeout === 'string' ? parseDuration(timeout) : undefined;
    if (timeoutMs === undefined)
      throw new SpineError(
        'BAD_REQUEST',
        `\`timeout\` must be a duration, such as 5s, not ${JSON.stringify(timeout)}.`,
      );
    const { log } = this.hub;
    const untilMs = performance.now() + timeoutMs;
    for (;;) {
      const [unsettled, registry] = [await readUnsettled(log), await log.registry(DEFAULT_NAMESPACE)];
      if (unsettled.every((delivery) => waitsForPerson(delivery, [...this.agents.keys()], registry)))
        return unsettled.map(({ id, contract, reader, holds }) => ({
          messageId: id,
          contract,
          reader: reader || null,
          holds: [...holds],
        }));
      if (performance.now() >= untilMs)
        throw new Error(`The hub is not idle after ${timeout}. Unsettled: ${describeUnsettled(unsettled)}.`);
      await sleep(IDLE_POLL_MS);
    }
  }

  /** The payloads that were published under a contract, oldest first, without those that were erased. */
  async payloads<Payload>(reading: Reading<Payload>): Promise<Payload[]> {
    const payloads: Payload[] = [];
    let page: Pick<LogEvent, 'position' | 'data'>[] = [];
    do {
      ({ events: page } = await this.admin.request<{ events: typeof page }>(
        'query ($after: Position) { events(after: $after, types: ["message.published"]) { position data } }',
        { after: page.at(-1)?.position },
      ));
      for (const { data } of page.filter((event) => event.data.contract === reading.contract.ref)) {
        const { message } = await this.admin.request<{ message: { body: string | null } }>(
          'query ($id: ID!) { message(id: $id) { body } }',
          { id: data.id },
        );
        if (message.body === null) continue;
        payloads.push(reading.parse((JSON.parse(message.body) as { payload: unknown }).payload));
      }
    } while (page.length > 0);
    return payloads;
  }

  async deadLetters(): Promise<TestDeadLetter[]> {
    type Row = Omit<TestDeadLetter, 'messageId' | 'contract'> & { message: { id: string; contract: string } };
    const { deadLetters } = await this.admin.request<{ deadLetters: Row[] }>(
      `{ deadLetters(first: ${LIMITS.pageSize.max}) { message { id contract } reader reason detail } }`,
    );
    return deadLetters.map(({ message, ...letter }) => ({
      messageId: message.id,
      contract: message.contract,
      ...letter,
    }));
  }

  /** Stops the agents and the hub, and leaves nothing behind. */
  async stop(): Promise<void> {
    await Promise.all([...this.agents.values()].map((agent) => agent.stop()));
    this.relay.close();
    await this.hub.stop();
    rmSync(this.folder, { recursive: true, force: true });
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.stop();
  }
}

export type { Faults, TestHub };

/** Starts a hub on a free port. Its database is in memory, unless `databaseUrl` names an empty one on PostgreSQL. */
export async function startTestHub({ databaseUrl }: { databaseUrl?: string | undefined } = {}): Promise<TestHub> {
  const folder = mkdtempSync(join(tmpdir(), 'spine-'));
  try {
    // Never the process's own environment: a DATABASE_URL there may be a real one.
    const settings = hubSettings({ port: 0, data: folder }, { DATABASE_URL: databaseUrl, SPINE_LOG_LEVEL: 'error' });
    const duplicates = new Duplicates();
    const hooks = new Hooks([], [], [duplicates.hook]);
    const hub = await startHub(databaseUrl ? settings : { ...settings, database: 'memory' }, hooks);
    return new TestHub(hub, await Relay.to(hub.url), folder, { adminKeyPath: settings.adminKeyPath, duplicates });
  } catch (error) {
    rmSync(folder, { recursive: true, force: true });
    throw error;
  }
}
