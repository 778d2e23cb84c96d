import { Injectable } from '@nestjs/common';
import {
  Access,
  AccessTokens,
  type Caller,
  grantScopes,
  hasSignedOut,
  type IssuedToken,
  keys,
  OAuthError,
  sessionEnded,
  sessionStarted,
} from '#identity';
import { EventLog, isoTime, type Registry } from '#log';
import { SpineError } from '#protocol';
import { SignInSettings } from './settings.js';
import { type Holder, Tickets } from './tickets.js';

/** A page's scripts can read an access token, so it is worth less than an agent's. */
const TOKEN_LIFETIME_S = 300;
const LINK_LIFETIME_MS = 300_000;

export interface Session {
  /** The secret that is exchanged for access tokens. */
  ticket: string;
  name: string;
  expiresAtMs: number;
}

/** A session lasts a fixed time from its sign-in. Nothing extends it. */
@Injectable()
export class Sessions {
  constructor(
    private readonly log: EventLog,
    private readonly tokens: AccessTokens,
    private readonly tickets: Tickets,
    private readonly settings: SignInSettings,
  ) {}

  async start({ namespace, name, kid, scopes }: Holder, client: 'browser' | 'cli'): Promise<Session> {
    const holder = { namespace, name, kid, scopes };
    const { session, endsAtMs } = await this.log.submit(holder, {
      plan: (registry) => {
        requireStanding({ ...holder, session: Infinity }, registry);
        return {
          decide: (decision) => {
            const expiresAtMs = Math.floor((decision.nowMs + this.settings.sessionLifetimeMs) / 1000) * 1000;
            const started = { operator: name, client, kid, expiresAt: isoTime(expiresAtMs) };
            return { session: decision.append(sessionStarted, started), endsAtMs: expiresAtMs };
          },
        };
      },
    });
    return {
      ticket: await this.tickets.issue('session', { ...holder, session }, endsAtMs),
      name,
      expiresAtMs: endsAtMs,
    };
  }

  /** An access token that ends no later than the session. `scope` narrows it. */
  async token(ticket: string, scope?: string): Promise<IssuedToken & Omit<Session, 'ticket'>> {
    const held = await this.tickets.read('session', ticket);
    const { namespace, name, kid, session, expiresAtMs } = held;
    const registry = await this.log.registry(namespace);
    requireStanding(held, registry);
    const scopes = grantScopes(registry, name, scope) ?? held.scopes;
    if (held.scopes && scopes?.some((asked) => !held.scopes?.includes(asked))) {
      throw new OAuthError('invalid_scope', `This session has only ${held.scopes.join(' ')}.`);
    }
    const { settings } = this.tokens;
    const leftS = Math.floor((expiresAtMs - settings.nowMs()) / 1000);
    if (leftS < 1) throw new SpineError('UNAUTHENTICATED', 'This session has expired. Sign in again.');
    const lifetimeS = Math.min(TOKEN_LIFETIME_S, settings.lifetimeS, leftS);
    const token = await this.tokens.issue({ namespace, name, kid, session, scopes }, lifetimeS);
    return { token, lifetimeS, scopes, name, expiresAtMs };
  }

  /** Stops the session and its tokens on every hub. What is no live session needs no ending. */
  async end(ticket: string): Promise<void> {
    const held = await this.tickets.read('session', ticket).catch(() => undefined);
    if (!held) return;
    const { name: operator, session, expiresAtMs } = held;
    await this.log.submit(held, {
      plan: () => ({
        decide: (decision) => {
          if (hasSignedOut(decision.view, operator, session)) return;
          decision.append(sessionEnded, { operator, session, expiresAt: isoTime(expiresAtMs) });
        },
      }),
    });
  }

  /** `caller` must have just used its key: a mere token could otherwise be traded for a session that outlasts it. */
  async link(caller: Caller): Promise<{ code: string; expiresAtMs: number }> {
    const { namespace, name, kid, scopes } = caller;
    if (Access.of(caller, await this.log.registry(namespace)).agent) {
      throw new SpineError('FORBIDDEN', `${name} is an agent, and only operators sign in. Use an operator's key.`);
    }
    const expiresAtMs = this.tokens.settings.nowMs() + LINK_LIFETIME_MS;
    const code = await this.tickets.issue('link', { namespace, name, kid, scopes: scopes?.slice() }, expiresAtMs);
    return { code, expiresAtMs };
  }

  async startByLink(code: string): Promise<Session> {
    const link = await this.tickets.read('link', code);
    await this.tickets.spend('link', link);
    return this.start(link, 'browser');
  }
}

/** A retired key gets no new tokens, and so neither does a session that it began. */
function requireStanding({ kid, scopes, ...holder }: Holder & { session: number }, registry: Registry): void {
  Access.of({ ...holder, kid, scopes, expiresAtMs: Infinity }, registry);
  if (kid !== undefined && registry.get(keys, { kid })?.status !== 'ACTIVE') {
    throw new SpineError('UNAUTHENTICATED', 'The key behind this session is retired. Sign in again.');
  }
}
