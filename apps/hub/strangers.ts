import type { Server } from 'node:http';
import type { Duplex } from 'node:stream';
import { type Limit, LIMITS } from '#protocol';

/**
 * The connections that have yet to show a valid token, or whose last request had none. Addresses play no part, since a
 * proxy gives everyone the same. With too many the oldest is closed, so a flood cannot keep a new caller out.
 */
export class Strangers {
  private readonly oldestFirst = new Set<Duplex>();

  constructor(
    server: Server,
    private readonly onShed: (limit: Limit) => void,
  ) {
    server.on('connection', (socket: Duplex) => {
      socket.once('close', () => this.oldestFirst.delete(socket));
      this.add(socket);
    });
  }

  has(socket: Duplex): boolean {
    return this.oldestFirst.has(socket);
  }

  add(socket: Duplex): void {
    this.oldestFirst.delete(socket);
    if (!socket.destroyed) this.oldestFirst.add(socket);
    for (const oldest of this.oldestFirst) {
      if (this.oldestFirst.size <= LIMITS.unauthenticatedConnections.max) return;
      this.oldestFirst.delete(oldest);
      oldest.destroy();
      this.onShed('unauthenticatedConnections');
    }
  }

  /** The connection has shown a valid token. */
  recognise(socket: Duplex): void {
    this.oldestFirst.delete(socket);
  }
}
