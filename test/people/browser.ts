import { randomUUID } from 'node:crypto';
import { signIn } from '#sdk';
import type { Spine } from '../harness/spine.js';
import { accounts } from './provider.js';

/** Keeps cookies and follows redirects. `route` stands for a load balancer. */
export class Browser {
  readonly cookies = new Map<string, string>();
  readonly setCookies: string[] = [];
  readonly visited: string[] = [];

  constructor(
    readonly subject = '',
    private readonly route = (url: string) => url,
  ) {}

  async fetch(url: string, init: { method?: string; body?: URLSearchParams; headers?: object } = {}) {
    this.visited.push(url);
    const cookie = [...this.cookies].map((pair) => pair.join('=')).join('; ');
    const headers = { cookie, 'x-subject': this.subject, ...init.headers };
    const response = await fetch(this.route(url), { ...init, headers, redirect: 'manual' });
    for (const line of response.headers.getSetCookie()) {
      this.setCookies.push(line);
      const [, name = '', value] = /^([^=]+)=([^;]*)/.exec(line) ?? [];
      if (value) this.cookies.set(name, value);
      else this.cookies.delete(name);
    }
    return response;
  }

  /** Goes as far as the last page, or the first address that `stopAt` matches. */
  async open(url: string, stopAt = /$^/): Promise<{ url: string; status: number; text: string }> {
    if (stopAt.test(url)) return { url, status: 0, text: '' };
    const response = await this.fetch(url);
    const [next, text] = [response.headers.get('location'), await response.text()];
    return next ? this.open(new URL(next, url).href, stopAt) : { url, status: response.status, text };
  }

  /** As a page of `hub` would. */
  post(hub: string, path: string, form: Record<string, string> = {}) {
    return this.fetch(hub + path, { method: 'POST', body: new URLSearchParams(form), headers: { origin: hub } });
  }

  async token(hub: string): Promise<string> {
    const answer: any = await (await this.post(hub, '/auth/token')).json();
    if (!answer.access_token) throw new Error(answer.errors[0].message);
    return answer.access_token;
  }

  /** Signs in for a command line, and agrees to it. */
  async agree(url: string) {
    const page = await this.open(url);
    const link = /href="([^"]+)"/.exec(page.text)?.[1];
    return link ? this.open(link.replaceAll('&#38;', '&')) : page;
  }
}

/** Makes an account at the provider, and returns its subject. */
export function account(claims: object): string {
  const subject = randomUUID();
  accounts.set(subject, claims);
  return subject;
}

export async function sessionOf({ hub, namespace }: Spine, subject: string): Promise<string> {
  return (await signIn({ url: hub.url, namespace, open: (url) => new Browser(subject).agree(url) })).session;
}

export async function graphql(hub: string, token: string, query: string): Promise<any> {
  const headers = { 'content-type': 'application/json', authorization: `Bearer ${token}` };
  const response = await fetch(`${hub}/graphql`, { method: 'POST', headers, body: JSON.stringify({ query }) });
  const { data, errors }: any = await response.json();
  return data ?? errors[0].extensions.code;
}
