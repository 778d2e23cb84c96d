import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

/** One connection through a proxy, and what can go wrong with it. */
export interface Link {
  /** Resets both ends. */
  cut(): void;
  /** Holds back both directions, closes included, until the function that it returns is called. */
  stall(): () => void;
  /** Goes on passing requests, and throws away every reply. */
  dropReplies(): void;
}

export interface TcpProxy {
  /** The target's URL, with the proxy's port. */
  url: string;
  /** The open connections. */
  links: Set<Link>;
  /** Sees each chunk before it is passed on, so it can strike at a chosen moment. */
  watch: (link: Link, chunk: Buffer, direction: 'request' | 'reply') => void;
  /** Where new connections go. */
  target: string;
  close(): void;
}

/** A faulty network on loopback, in front of the server at `target`. */
export async function tcpProxy(target: string): Promise<TcpProxy> {
  const server = createServer({ noDelay: true }, (client) => {
    const { hostname: host, port } = new URL(proxy.target);
    relay(proxy, client, connect({ host, port: Number(port), noDelay: true }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  const proxy: TcpProxy = {
    url: Object.assign(new URL(target), { host: `127.0.0.1:${port}` }).href.replace(/\/$/, ''),
    links: new Set(),
    watch: () => {},
    target,
    close: () => {
      server.close();
      for (const link of proxy.links) link.cut();
    },
  };
  return proxy;
}

function relay(proxy: TcpProxy, client: Socket, upstream: Socket): void {
  const held: (() => void)[] = [];
  let stalls = 0;
  let dropsReplies = false;
  const pass = (step: () => void): void => (stalls > 0 ? void held.push(step) : step());
  const link: Link = {
    cut: () => {
      proxy.links.delete(link);
      client.destroy();
      upstream.destroy();
    },
    stall: () => {
      stalls++;
      return () => {
        if (--stalls === 0) for (const step of held.splice(0)) step();
      };
    },
    dropReplies: () => (dropsReplies = true),
  };
  proxy.links.add(link);

  for (const [from, to, direction] of [
    [client, upstream, 'request'],
    [upstream, client, 'reply'],
  ] as const) {
    from.on('data', (chunk: Buffer) => {
      proxy.watch(link, chunk, direction);
      if (direction === 'request' || !dropsReplies) pass(() => to.write(chunk));
    });
    // Every error is followed by a close, which is passed on.
    from.on('error', () => {});
    from.on('close', () => pass(() => (to.destroyed ? link.cut() : to.destroySoon())));
  }
}
