import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { Webhook } from 'standardwebhooks';
import type { Client } from '#sdk';
import { atEnd } from '../harness/scratch.js';

export const ADD_WEBHOOK = `mutation ($name: String!, $url: String!, $teams: [String!], $groupForMs: Int) {
  addWebhook(name: $name, url: $url, teams: $teams, groupForMs: $groupForMs) { secret }
}`;

export interface Received {
  id: string;
  path: string;
  headers: Record<string, string>;
  body: string;
  response: ServerResponse;
}

export const accept = (response: ServerResponse): void => void response.writeHead(204).end();

/** A webhook's far end, on loopback. It verifies with the library of the standard's authors. */
export class Receiver {
  readonly requests: Received[] = [];
  answer: (response: ServerResponse) => void = accept;
  secret = '';
  private readonly server = createServer((request, response) => void this.receive(request, response));

  static async start(): Promise<Receiver> {
    const receiver = new Receiver();
    await once(receiver.server.listen(0, '127.0.0.1'), 'listening');
    atEnd(() => receiver.server.close().closeAllConnections());
    return receiver;
  }

  /** A receiver that is a webhook's. Unless a test says otherwise, it gets each alert with no pause. */
  static async add(admin: Client, webhook: { name: string; teams?: string[]; groupForMs?: number }): Promise<Receiver> {
    const receiver = await Receiver.start();
    const { addWebhook } = await admin.request<any>(ADD_WEBHOOK, { url: receiver.url, groupForMs: 0, ...webhook });
    receiver.secret = addWebhook.secret;
    return receiver;
  }

  get origin(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  get url(): string {
    return `${this.origin}/hooks?token=hush-hush`;
  }

  /** The payloads that it answered with success. It throws if any request at all has a wrong signature. */
  taken(): any[] {
    const verifier = new Webhook(this.secret);
    return this.requests.flatMap(({ body, headers, response }) => {
      const payload = verifier.verify(body, headers);
      return response.headersSent && response.statusCode < 300 ? [payload] : [];
    });
  }

  groups(): any[] {
    return this.taken().flatMap(({ data }) => data.groups);
  }

  subjects(): string[] {
    return this.groups().flatMap(({ subjects }) => subjects);
  }

  count(): number {
    return this.taken().reduce((sum, { data }) => sum + data.count, 0);
  }

  private async receive(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const body = await text(request).catch(() => undefined);
    if (body === undefined) return;
    const headers = request.headers as Record<string, string>;
    this.requests.push({ id: headers['webhook-id']!, path: request.url!, headers, body, response });
    this.answer(response);
  }
}
