import { Client, StreamableHTTPClientTransport, type Transport } from '@modelcontextprotocol/client';
import { onTestFinished } from 'vitest';

export const REVISIONS = ['2026-07-28', '2025-11-25'] as const;
export type Revision = (typeof REVISIONS)[number];

/** The official client, which closes when the test ends. */
export class Session {
  private sent = 0;

  private constructor(readonly client: Client) {}

  static async over(transport: Transport, revision: Revision = REVISIONS[0]): Promise<Session> {
    const mode = revision === '2025-11-25' ? 'legacy' : { pin: revision };
    const client = new Client({ name: 'test', version: '1' }, { versionNegotiation: { mode } });
    onTestFinished(() => client.close());
    await client.connect(transport);
    return new Session(client);
  }

  static as({ url, token }: { url: string; token: string }, revision?: Revision, headers = {}): Promise<Session> {
    const requestInit = { headers: { authorization: `Bearer ${token}`, ...headers } };
    return Session.over(new StreamableHTTPClientTransport(new URL(`${url}/mcp`), { requestInit }), revision);
  }

  async names(): Promise<string[]> {
    return (await this.client.listTools()).tools.map(({ name }) => name);
  }

  /** A result's structure. A refusal is thrown, with its code and the text that a model would read. */
  async call(name: string, args: Record<string, unknown> = {}, meta?: Record<string, unknown>): Promise<any> {
    const { isError, structuredContent, content } = await this.client.callTool({ name, arguments: args, _meta: meta });
    if (!isError) return structuredContent;
    throw Object.assign(new Error(name), (structuredContent as any).error, { text: (content[0] as any).text });
  }

  /** Under an idempotency key of its own. */
  send(label: string, payload: unknown, more: Record<string, unknown> = {}): Promise<any> {
    return this.call(`send_${label}`, { payload, idempotencyKey: `${performance.now()} ${this.sent++}`, ...more });
  }

  async take(): Promise<any> {
    return (await this.call('claim', { waitMs: 50_000 })).delivery;
  }
}
