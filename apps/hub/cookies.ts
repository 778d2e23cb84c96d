import type { IncomingHttpHeaders } from 'node:http';

export const SESSION_COOKIE = 'session';

/** The hub's cookies at one public URL. Their values are JWTs, which need no escaping. */
export class Cookies {
  private readonly prefix: string;
  private readonly attributes: string;

  constructor(publicUrl: string) {
    const { protocol, port, pathname } = new URL(publicUrl);
    const secure = protocol === 'https:';
    // `__Host-` keeps a sibling domain from planting one. Browsers share cookies between ports, hence the port.
    this.prefix = `${secure ? '__Host-' : ''}spine${port}-`;
    this.attributes = `HttpOnly; ${secure ? 'Secure; Path=/' : `Path=${pathname.replace(/\/$/, '')}/auth`}`;
  }

  /** By name, oldest first. */
  sentIn({ cookie = '' }: IncomingHttpHeaders): Map<string, string> {
    const pairs = cookie.split(';').map((pair) => pair.trim().split('='));
    const ours = pairs.filter(([name]) => name?.startsWith(this.prefix));
    return new Map(ours.map(([name = '', value = '']) => [name.slice(this.prefix.length), value]));
  }

  set(name: string, value: string, forMs: number, sameSite: 'Strict' | 'Lax'): string {
    return `${this.prefix}${name}=${value}; Max-Age=${Math.ceil(forMs / 1000)}; SameSite=${sameSite}; ${this.attributes}`;
  }

  clear(name: string): string {
    return this.set(name, '', 0, 'Lax');
  }
}
