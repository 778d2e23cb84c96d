import { once } from 'node:events';
import { createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { atEnd } from '../harness/scratch.js';

/** Serves `target` under a path, and nothing outside that path. With no target it answers 502. */
export async function proxyUnder(prefix: string) {
  const server = createServer((incoming, response) => {
    const { url = '', method, headers } = incoming;
    if (!url.startsWith(`${prefix}/`)) return void response.writeHead(404).end();
    if (!proxy.target) return void response.writeHead(502).end('Bad gateway');
    const outgoing = request(proxy.target + url.slice(prefix.length), { method, headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode!, answer.headers)),
    );
    incoming.pipe(outgoing.on('error', () => response.destroy()));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  atEnd(() => server.close().closeAllConnections());
  const proxy = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${prefix}`,
    target: undefined as string | undefined,
  };
  return proxy;
}
