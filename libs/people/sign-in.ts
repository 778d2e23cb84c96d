import { Injectable } from '@nestjs/common';
import { AccessTokens } from '#identity';
import { EventLog } from '#log';
import { sha256, SpineError } from '#protocol';
import type { Provider } from './provider.js';
import { accountOf, recognise } from './recognition.js';
import { type Session, Sessions } from './sessions.js';
import { SignInSettings } from './settings.js';
import { type Holder, type Loopback, type Ticket, Tickets } from './tickets.js';

const FLOW_LIFETIME_MS = 600_000;
const CODE_LIFETIME_MS = 120_000;

export type Flow = Ticket<'flow'>;

/** The code flow with the identity provider, and a second one, inside it, between the hub and a command line. */
@Injectable()
export class SignIn {
  constructor(
    private readonly log: EventLog,
    private readonly tokens: AccessTokens,
    private readonly tickets: Tickets,
    private readonly sessions: Sessions,
    private readonly settings: SignInSettings,
  ) {}

  /** The browser goes to `url`, and keeps `ticket` until it comes back with `state`. */
  async begin(
    namespace: string,
    destination: Flow['destination'],
  ): Promise<{ url: string; state: string; ticket: string; expiresAtMs: number }> {
    const { url, challenge } = await this.provider().begin(this.redirectUri());
    const expiresAtMs = this.tokens.settings.nowMs() + FLOW_LIFETIME_MS;
    const ticket = await this.tickets.issue('flow', { namespace, challenge, destination }, expiresAtMs);
    return { url, state: challenge.state, ticket, expiresAtMs };
  }

  resume(ticket: string): Promise<Flow> {
    return this.tickets.read('flow', ticket);
  }

  /** `query` is the provider's answer. */
  async complete({ namespace, challenge }: Flow, query: URLSearchParams): Promise<Holder & { label: string }> {
    const identity = await this.provider().complete(new URL(`${this.redirectUri()}?${query.toString()}`), challenge);
    const holder = { namespace, name: accountOf(identity).name };
    // One answer for an unknown namespace and an unknown group, so that strangers cannot list the namespaces.
    const hasRole =
      (await this.log.registry(namespace)).position > 0 &&
      (await this.log.submit(holder, { plan: () => ({ decide: (decision) => recognise(decision, identity) }) }));
    if (hasRole) return { ...holder, label: identity.email ?? identity.displayName ?? holder.name };
    throw new SpineError(
      'FORBIDDEN',
      identity.groups.length === 0
        ? 'The identity provider named no group of yours, so you have no role here. If you are in one, an admin should check SPINE_OIDC_GROUPS_CLAIM and SPINE_OIDC_SCOPE.'
        : 'None of your groups has a role here. An admin can map one under `groups` in the manifest.',
    );
  }

  codeFor(holder: Holder, loopback: Loopback): Promise<string> {
    return this.tickets.issue('code', { ...holder, loopback }, this.tokens.settings.nowMs() + CODE_LIFETIME_MS);
  }

  async redeem(given: { code: string; verifier: string; redirectUri: string }): Promise<Session> {
    const code = await this.tickets.read('code', given.code);
    if (sha256(given.verifier) !== code.loopback.challenge || given.redirectUri !== code.loopback.redirectUri) {
      throw new SpineError('UNAUTHENTICATED', 'This code was asked for with another code_verifier or redirect_uri.');
    }
    await this.tickets.spend('code', code);
    return this.sessions.start(code, 'cli');
  }

  private redirectUri(): string {
    return `${this.tokens.settings.issuer()}/auth/callback`;
  }

  private provider(): Provider {
    if (this.settings.provider) return this.settings.provider;
    throw new SpineError(
      'NOT_FOUND',
      'This hub has no identity provider. Set SPINE_OIDC_ISSUER on it, or get a link with spine console.',
    );
  }
}
