// shared-spine/testing: a real hub inside a user's test.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Hub, hubSettings, startHub } from '#hub';
import { readBacklog } from '#messaging';
import { DEFAULT_NAMESPACE, generateKeyFile, LIMITS, publicHalf } from '#protocol';
import { type Agent, type Client, connect, type LogEvent, manifestOf, type Reading } from '#sdk';

const IDLE_POLL_MS = 10;

export interface TestDeadLetter {
  /** The message's id. */
  id: string;
  contract: string;
  reader: string | null;
  reason: string;
  detail: string | null;
}

class TestHub implements AsyncDisposable {
  readonly url: string;
  /** A client with every role. */
  readonly admin: Client;
  private readonly agents: Agent[] = [];

  constructor(
    private readonly hub: Hub,
    private readonly folder: string,
    adminKeyPath: string,
  ) {
    this.url = hub.url;
    this.admin = connect({ url: hub.url, key: adminKeyPath });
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
      await agent.start({ url: this.url, key });
      this.agents.push(agent);
    }
  }

  /** Resolves once every delivery is acked or dead. Past `timeoutMs` it rejects, and says what is still waiting. */
  async idle(timeoutMs = 30_000): Promise<void> {
    const untilMs = performance.now() + timeoutMs;
    for (;;) {
      const backlog = await readBacklog(this.hub.log.database, DEFAULT_NAMESPACE);
      if (backlog.length === 0) return;
      if (performance.now() >= untilMs) {
        const waiting = backlog.map(({ deliveries, contract, reader }) => `${deliveries} of ${contract} for ${reader}`);
        throw new Error(`The hub is not idle after ${timeoutMs} ms. Unsettled: ${waiting.join(', ')}.`);
      }
      await sleep(IDLE_POLL_MS);
    }
  }

  /** The payloads that were published under a contract, oldest first. */
  async payloads<Payload>(reading: Reading<Payload>): Promise<Payload[]> {
    const payloads: Payload[] = [];
    let page: Pick<LogEvent, 'position' | 'data'>[] = [];
    do {
      ({ events: page } = await this.admin.request<{ events: typeof page }>(
        'query ($after: Position) { events(after: $after, types: ["message.published"]) { position data } }',
        { after: page.at(-1)?.position },
      ));
      for (const { data } of page.filter((event) => event.data.contract === reading.contract.ref)) {
        const { message } = await this.admin.request<{ message: { body: string } }>(
          'query ($id: ID!) { message(id: $id) { body } }',
          { id: data.id },
        );
        payloads.push(reading.parse((JSON.parse(message.body) as { payload: unknown }).payload));
      }
    } while (page.length > 0);
    return payloads;
  }

  async deadLetters(): Promise<TestDeadLetter[]> {
    type Row = Omit<TestDeadLetter, 'id' | 'contract'> & { message: Pick<TestDeadLetter, 'id' | 'contract'> };
    const { deadLetters } = await this.admin.request<{ deadLetters: Row[] }>(
      `{ deadLetters(first: ${LIMITS.pageSize.max}) { message { id contract } reader reason detail } }`,
    );
    return deadLetters.map(({ message, ...letter }) => ({ ...message, ...letter }));
  }

  /** Stops the agents and the hub, and leaves nothing behind. */
  async stop(): Promise<void> {
    await Promise.all(this.agents.map((agent) => agent.stop()));
    await this.hub.stop();
    rmSync(this.folder, { recursive: true, force: true });
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.stop();
  }
}

export type { TestHub };

/** Starts a hub on a free port. Its database is in memory, unless `databaseUrl` names an empty one on PostgreSQL. */
export async function startTestHub({ databaseUrl }: { databaseUrl?: string | undefined } = {}): Promise<TestHub> {
  const folder = mkdtempSync(join(tmpdir(), 'spine-'));
  try {
    // Never the process's own environment: a DATABASE_URL there may be a real one.
    const settings = hubSettings({ port: 0, data: folder }, { DATABASE_URL: databaseUrl, SPINE_LOG_LEVEL: 'error' });
    const hub = await startHub(databaseUrl ? settings : { ...settings, database: 'memory' });
    return new TestHub(hub, folder, settings.adminKeyPath);
  } catch (error) {
    rmSync(folder, { recursive: true, force: true });
    throw error;
  }
}
