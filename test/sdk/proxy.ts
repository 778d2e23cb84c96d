import { once } from 'node:events';
import { createServer, type IncomingMessage, request, type ServerResponse } from 'node:http';
import { type AddressInfo, connect, type Socket } from 'node:net';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

/** An answer in the hub's place, `silence` for none ever, or undefined to pass the request on. */
export type Interference = { status: number; body: string } | 'silence' | undefined;

/** Stands between an agent and a test's hub. `interfere` sees each request's path and body. */
export async function proxyTo(hubUrl: string, interfere: (request: string) => Interference) {
  const { hostname: host, port } = new URL(hubUrl);
  const sockets = new Set<Socket>();
  const streams = new Set<Socket>();
  const relay = async (incoming: IncomingMessage, outgoing: ServerResponse) => {
    const { url: path, method, headers } = incoming;
    const body = await text(incoming).catch(() => '');
    const answer = interfere(`${path} ${body}`);
    if (answer === 'silence') return;
    if (answer) return void outgoing.writeHead(answer.status).end(answer.body);
    request({ host, port, path, method, headers }, (reply) => reply.pipe(outgoing.writeHead(reply.statusCode!)))
      .on('error', () => outgoing.destroy())
      .end(body);
  };
  const server = createServer((incoming, outgoing) => void relay(incoming, outgoing));
  server.on('connection', (socket) => sockets.add(socket.on('close', () => sockets.delete(socket))));
  server.on('upgrade', ({ url, headers }, socket: Socket) => {
    const hub = connect(Number(port), host);
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${String(value)}\r\n`);
    hub.write(`GET ${url} HTTP/1.1\r\n${lines.join('')}\r\n`);
    socket.pipe(hub).pipe(socket);
    streams.add(socket.on('error', () => {}).on('close', () => hub.destroy()));
    hub.on('error', () => socket.destroy());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    server.close();
  });
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    /** Lets nothing more through the WebSockets that are open, and does not close them. */
    muteStreams: () => streams.forEach((socket) => socket.unpipe().resume()),
  };
}
