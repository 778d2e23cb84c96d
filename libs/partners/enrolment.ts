import { agents, keysOf } from '#identity';
import type { EventLog, Registry } from '#log';
import { readBacklog } from '#messaging';
import { type Issue, type ManifestInput, type PublicJwk, refusalWithIssues, SpineError, thumbprint } from '#protocol';
import { quotas } from '#quotas';
import { breakingChange, lengthsIn, propose, type Proposed } from '#registry';
import type { Offer } from './invitations.js';

const WRONG = 'The invitation is wrong';

/**
 * Rehearses what using an invitation registers, as the manifest that it amounts to, so a partner is checked like any
 * agent. It runs when the invitation is made and again when it is used, since the registry may have moved.
 */
export async function rehearseEnrolment(
  { model, clock, database }: EventLog,
  registry: Registry,
  offer: Offer,
  jwk?: PublicJwk,
): Promise<Proposed> {
  const taken = nameFault(registry, offer);
  if (taken) throw refusalWithIssues('BAD_REQUEST', WRONG, [{ path: '/name', message: taken }]);

  let proposed: Proposed;
  try {
    const partner = { expiresAt: offer.accessUntil };
    proposed = propose(model, registry, manifestOf(registry, offer, jwk), clock.estimateMs(), partner);
  } catch (error) {
    if (!(error instanceof SpineError) || error.code !== 'MANIFEST_INVALID') throw error;
    throw refusalWithIssues('BAD_REQUEST', WRONG, inOwnTerms(error.details.issues as Issue[]));
  }
  const backlog = proposed.closingQueues.length > 0 ? await readBacklog(database, registry.namespace) : [];
  const breaks = proposed.breaksGiven(lengthsIn(backlog));
  if (breaks.length > 0) throw breakingChange(breaks);
  return proposed;
}

/** An entry replaces the one of its name. That may renew a team's partner, and must take over nothing else. */
function nameFault(registry: Registry, { name, team, quota }: Offer): string | undefined {
  const agent = registry.get(agents, { name });
  if (agent && !agent.partner) return 'is the name of an agent that is no partner';
  if (agent && agent.team !== team) return `is the name of a partner of the team ${agent.team}`;
  const set = registry.get(quotas, { name });
  if (set && set.agent !== name) return 'is the name of a quota on someone else';
  if (set && quota.owner !== undefined && set.owner !== quota.owner)
    return `has a quota that the team ${quota.owner} may not change`;
  return undefined;
}

function manifestOf(registry: Registry, offer: Offer, jwk: PublicJwk | undefined): ManifestInput {
  const { name, team, sends, reads } = offer;
  const { perMs, ...limits } = offer.quota;
  // A renewal must not bring back the keys of whoever had the name before.
  const keys = jwk && [
    jwk,
    ...keysOf(registry, name)
      .filter(({ kid }) => kid !== thumbprint(jwk))
      .map((key) => ({ ...key.jwk, status: 'retired' as const })),
  ];
  return {
    agents: [{ name, team, sends, reads, keys }],
    quotas: [{ name, agent: name, per: `${perMs}ms`, ...limits }],
  };
}

function inOwnTerms(issues: readonly Issue[]): Issue[] {
  // The quota is named after the agent, so it only repeats that agent's faults.
  return issues
    .filter(({ path }) => !/^\/quotas\/0\/(name|agent|owner)$/.test(path))
    .map(({ path, message }) => ({ path: path.replace('/agents/0', '').replace('/quotas/0', '/quota'), message }));
}
