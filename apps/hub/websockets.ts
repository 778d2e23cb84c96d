import type { Server } from 'node:http';
import type { Duplex } from 'node:stream';
import { CloseCode, handleProtocols, type Server as Protocol } from 'graphql-ws';
import type { Logger } from 'pino';
import { type WebSocket, WebSocketServer } from 'ws';
import { LIMITS } from '#protocol';
import type { Calls } from './calls.js';
import { ClientSocket } from './client-socket.js';
import { GRAPHQL_PATH } from './http-gate.js';
import type { Strangers } from './strangers.js';

/**
 * Mounted by hand. Nest's own mounting leaves the size of a frame at 100 MiB, and the adapter of graphql-ws prints
 * errors whole to the console.
 */
export function acceptWebSockets(
  server: Server,
  protocol: Protocol<ClientSocket>,
  { calls, strangers, logger }: { calls: Calls; strangers: Strangers; logger: Logger },
): { close(): void } {
  const maxPayload = LIMITS.requestBytes.max;
  const sockets = new WebSocketServer({ noServer: true, path: GRAPHQL_PATH, maxPayload, handleProtocols });

  const serve = (webSocket: WebSocket, connection: Duplex): void => {
    const client = new ClientSocket(webSocket, connection, calls, strangers);
    const fail = (error: unknown): void => {
      // Before a token it is a stranger's doing, and must not be a way to fill the log.
      logger[strangers.has(connection) ? 'debug' : 'error']({ err: error }, 'A WebSocket failed');
      webSocket.close(CloseCode.InternalServerError, 'Internal server error');
    };
    const closed = protocol.opened(
      {
        protocol: webSocket.protocol,
        send: (frame) => client.send(frame),
        close: (code, reason) => webSocket.close(code, reason),
        onMessage: (handle) =>
          webSocket.on('message', (frame: Buffer) => {
            client.frameBytes = frame.length;
            handle(frame.toString()).catch(fail);
          }),
      },
      client,
    );
    webSocket.once('close', (code, reason) => void closed(code, reason.toString()).catch(fail));
    // A bad frame is the client's fault, and ws has closed the socket for it.
    webSocket.on('error', (error) => logger.debug({ err: error }, 'A WebSocket sent a bad frame'));
  };
  server.on('upgrade', (request, connection, head) => {
    strangers.add(connection);
    sockets.handleUpgrade(request, connection, head, (webSocket) => serve(webSocket, connection));
  });

  return {
    close: () => {
      for (const webSocket of sockets.clients) webSocket.terminate();
      sockets.close();
    },
  };
}
