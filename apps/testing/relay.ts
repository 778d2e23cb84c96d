import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

/** The network between the agents and the hub. Cutting it leaves the hub, and so a database in memory, alive. */
export class Relay {
  private readonly sockets = new Set<Socket>();
  private readonly server = createServer({ noDelay: true }, (socket) => this.pass(socket));
  private cuts = 0;

  private constructor(private readonly hub: URL) {}

  static async to(hubUrl: string): Promise<Relay> {
    const relay = new Relay(new URL(hubUrl));
    await once(relay.server.listen(0, '127.0.0.1'), 'listening');
    return relay;
  }

  get url(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  /** Breaks every connection, and hangs up on new ones until `during` has ended. */
  async cut<T>(during: () => T | Promise<T>): Promise<T> {
    this.cuts++;
    this.hangUp();
    try {
      return await during();
    } finally {
      this.cuts--;
    }
  }

  close(): void {
    this.server.close();
    this.hangUp();
  }

  private hangUp(): void {
    for (const socket of this.sockets) socket.destroy();
  }

  private pass(agent: Socket): void {
    if (this.cuts > 0) return void agent.resetAndDestroy();
    const hub = connect({ host: this.hub.hostname, port: Number(this.hub.port), noDelay: true });
    this.forward(agent, hub);
    this.forward(hub, agent);
  }

  private forward(from: Socket, to: Socket): void {
    this.sockets.add(from);
    from.on('close', () => this.sockets.delete(from));
    from.on('error', () => to.destroy()).pipe(to);
  }
}
