import { basename, isAbsolute, join } from 'node:path';
import { type Client, connect } from 'shared-spine/sdk';
import { History } from './history.js';
import { quote, say } from './narration.js';
import type { PolicyService } from './policy-service.js';
import type { Program, Stage } from './stage.js';

export const CLI = join(import.meta.dirname, '../../../apps/cli/main.js');
/** Those that send, in the order of a claim's way. */
export const AGENTS = ['intake', 'extractor', 'scorer', 'decider'] as const;
export const ALL_AGENTS = [...AGENTS, 'payer'] as const;
type AgentName = (typeof ALL_AGENTS)[number];

const MANDATE_MS = 30 * 86_400_000;

const MESSAGE = `query ($id: ID!) {
  message(id: $id) { id sender contract header body salt seal }
}`;

export interface StoredMessage {
  id: string;
  sender: string;
  contract: string;
  header: string;
  body: string;
  salt: string;
  seal: string;
}

/** A running hub and its agents, and what the people around them can do. */
export class Insurer {
  readonly admin: Client;
  readonly history: History;
  private readonly agents = new Map<AgentName, Program>();

  constructor(
    readonly stage: Stage,
    readonly url: string,
    readonly policies: { service: PolicyService; url: string },
  ) {
    this.admin = connect({ url, key: this.keyOf('admin') });
    this.history = new History(this.admin);
  }

  keyOf(name: string): string {
    return join(this.stage.folder, name === 'admin' ? '.spine' : 'keys', `${name}.key.json`);
  }

  start(name: AgentName): void {
    const settings = { SPINE_URL: this.url, SPINE_KEY: this.keyOf(name), POLICIES_URL: this.policies.url };
    this.agents.set(name, this.stage.serve(name, [join(import.meta.dirname, `../${name}.js`)], settings));
  }

  agent(name: AgentName): Program {
    const program = this.agents.get(name);
    if (!program) throw new Error(`The ${name} was never started.`);
    return program;
  }

  /** Runs the real command, and shows it. It must end with `exitCode`, and mention each of `expected`. Returns what it printed. */
  async spine(args: string[], expected: readonly string[], exitCode = 0): Promise<string> {
    say(`$ spine ${args.map((arg) => (isAbsolute(arg) ? basename(arg) : arg)).join(' ')}`);
    const command = this.stage.run('spine command', [CLI, ...args], { SPINE_URL: this.url });
    const outcome = await command.ended;
    quote(command.output.stdout);
    if (outcome !== exitCode) throw new Error(`spine ${args[0]} ended with ${outcome}.`);
    const missing = expected.filter((text) => !command.output.stdout.includes(text));
    if (missing.length > 0) throw new Error(`spine ${args[0]} did not mention ${missing.join(' or ')}.`);
    return command.output.stdout;
  }

  /** Hands a claim to the intake. */
  file(claimId: string, text: string): void {
    const mandateEnds = new Date(Date.now() + MANDATE_MS);
    this.agent('intake').type(JSON.stringify({ claimId, policyId: 'p-1001', text, mandateEnds }));
  }

  /** Files a claim, and returns the id of its message once the hub has admitted it. */
  async submit(claimId: string, text: string): Promise<string> {
    say(`Claim ${claimId} comes in: "${text}"`);
    const before = await this.position();
    this.file(claimId, text);
    const { data } = await this.history.first('message.published', { contract: 'claims.submitted@1' }, before);
    return String(data.id);
  }

  /** Waits until a message is acked, and returns the id of the one message that was committed with that ack. */
  async outputOf(id: string): Promise<string> {
    const { data } = await this.history.first('delivery.acked', { id });
    const [output, ...others] = data.outputs as { id: string }[];
    if (!output || others.length > 0) throw new Error(`The ack of ${id} does not have exactly one output.`);
    return output.id;
  }

  async message(id: string): Promise<StoredMessage> {
    return (await this.admin.request<{ message: StoredMessage }>(MESSAGE, { id })).message;
  }

  async payloadOf(id: string): Promise<unknown> {
    return (JSON.parse((await this.message(id)).body) as { payload: unknown }).payload;
  }

  /** The senders of a message's ancestors (UP) or descendants (DOWN) and of itself, oldest first. */
  async sendersAlong(id: string, direction: 'UP' | 'DOWN'): Promise<string[]> {
    const { lineage } = await this.admin.request<{ lineage: { messages: { sender: string }[] } }>(
      'query ($id: ID!, $direction: Direction!) { lineage(id: $id, direction: $direction) { messages { sender } } }',
      { id, direction },
    );
    return lineage.messages.map(({ sender }) => sender);
  }

  /** The position of the log's last event. */
  async position(): Promise<string> {
    return (await this.admin.request<{ namespace: { position: string } }>('{ namespace { position } }')).namespace
      .position;
  }
}
