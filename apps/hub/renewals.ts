import type { IncomingHttpHeaders } from 'node:http';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { AccessTokens, parseAssertion, verifyAssertion } from '#identity';
import { type Actor, EventLog } from '#log';
import { Tickets } from '#people';
import { Cookies, SESSION_COOKIE } from './cookies.js';

const formSchema = z.object({ client_assertion: z.string().optional(), refresh_token: z.string().optional() });

/** A request to a route that takes no token. */
export interface OpenRequest {
  method: string;
  headers: IncomingHttpHeaders;
  body: unknown;
}

/** Picks out of a flood the requests that come from a principal, by a signature alone and with no query. */
@Injectable()
export class Renewals {
  constructor(
    private readonly log: EventLog,
    private readonly tokens: AccessTokens,
    private readonly tickets: Tickets,
  ) {}

  /** This earns a request only its turn. Its route still makes every check. */
  async principalOf({ body, headers }: OpenRequest): Promise<Actor | undefined> {
    const { client_assertion: assertion, refresh_token: refreshToken } = formSchema.safeParse(body).data ?? {};
    if (assertion) return this.signerOf(assertion).catch(() => undefined);
    const ticket = refreshToken ?? new Cookies(this.tokens.settings.issuer()).sentIn(headers).get(SESSION_COOKIE);
    return ticket ? this.tickets.read('session', ticket).catch(() => undefined) : undefined;
  }

  private async signerOf(jwt: string): Promise<Actor | undefined> {
    const { settings } = this.tokens;
    const assertion = parseAssertion(jwt);
    const registry = await this.log.registryAtHand(assertion.namespace);
    if (!registry) return undefined;
    await verifyAssertion(assertion, registry, { issuer: settings.issuer(), nowMs: settings.nowMs() });
    return assertion;
  }
}
