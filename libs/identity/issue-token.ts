import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { queriesOver, type Session } from '#database';
import { EventLog, type Registry } from '#log';
import { contractName, quote, sha256 } from '#protocol';
import { AccessTokens } from './access-tokens.js';
import { invalidClient, OAuthError, parseAssertion, verifyAssertion } from './assertion.js';
import { assignmentsOf } from './assignments.js';
import { agents, operators } from './principals.js';

/** Kept past their expiry, so that a hub whose clock reading trails another's cannot accept one twice. */
const REMEMBER_EXPIRED_MS = 60_000;

const queries = queriesOver<{ usedAssertions: { namespace: string; digest: string; expiresAtMs: number } }>();

export interface IssuedToken {
  token: string;
  lifetimeS: number;
  scopes: string[] | undefined;
}

export class IssueToken extends Command<IssuedToken> {
  constructor(readonly request: { assertion: string; clientId: string | undefined; scope: string | undefined }) {
    super();
  }
}

@CommandHandler(IssueToken)
export class IssueTokenHandler implements ICommandHandler<IssueToken> {
  constructor(
    private readonly log: EventLog,
    private readonly tokens: AccessTokens,
  ) {}

  async execute({ request }: IssueToken): Promise<IssuedToken> {
    const { settings } = this.tokens;
    const assertion = parseAssertion(request.assertion);
    const { namespace, name, clientId } = assertion;
    if ((request.clientId ?? clientId) !== clientId) throw invalidClient("client_id is not the assertion's iss.");

    const registry = await this.log.registry(namespace);
    const expected = { issuer: settings.issuer(), nowMs: settings.nowMs() };
    const { key, jti, expiresAtMs } = await verifyAssertion(assertion, registry, expected);
    const scopes = grantScopes(registry, name, request.scope);
    // No token outlasts a partner's access, and no subscription or wait outlasts its token.
    const partner = registry.get(agents, { name })?.partner;
    const untilMs = partner ? Date.parse(partner.expiresAt) : Infinity;
    const lifetimeS = Math.min(settings.lifetimeS, Math.floor(untilMs / 1000) - Math.floor(expected.nowMs / 1000));

    const isFirstUse = await useOnce(this.log.database, namespace, `${name} ${jti}`, expiresAtMs);
    if (!isFirstUse) throw invalidClient('This assertion has been used. Make a new one, with a new jti.');

    const token = await this.tokens.issue(
      { namespace, name, kid: key.kid, scopes, partner: partner ? true : undefined },
      lifetimeS,
      untilMs,
    );
    return { token, lifetimeS, scopes };
  }
}

/** True for exactly one of all who present `id` before it expires, on whichever hub. */
export async function useOnce(session: Session, namespace: string, id: string, expiresAtMs: number): Promise<boolean> {
  const inserted = await session.rows(
    queries
      .insertInto('usedAssertions')
      .values({ namespace, digest: sha256(id), expiresAtMs })
      .onConflict((conflict) => conflict.doNothing())
      .returning('digest'),
  );
  return inserted.length > 0;
}

export async function forgetUsedAssertions(session: Session, namespace: string, nowMs: number): Promise<void> {
  await session.rows(
    queries
      .deleteFrom('usedAssertions')
      .where('namespace', '=', namespace)
      .where('expiresAtMs', '<', nowMs - REMEMBER_EXPIRED_MS),
  );
}

export function grantScopes(registry: Registry, name: string, requested: string | undefined): string[] | undefined {
  const scopes = [...new Set(requested?.split(' ').filter(Boolean))];
  if (scopes.length === 0) return undefined;

  const agent = registry.get(agents, { name });
  const operator = registry.get(operators, { name });
  const declared = [
    ...(agent?.sends ?? []).map((contract) => `send:${contract}`),
    ...(agent?.reads ?? []).map(({ contract }) => `read:${contract}`),
    ...(operator ? assignmentsOf(registry, operator) : []).map(({ role }) => `role:${role}`),
  ];
  const unversioned = [...new Set(declared.map(contractName))];
  const excess = scopes.find((scope) => !declared.includes(scope) && !unversioned.includes(scope));
  if (excess === undefined) return scopes;
  throw new OAuthError(
    'invalid_scope',
    `${name} has not declared ${quote(excess)}. It has: ${unversioned.join(' ') || 'none'}.`,
  );
}
