import { isDeepStrictEqual } from 'node:util';
import { ed25519 } from '@noble/curves/ed25519.js';
import type { Recorder, View } from '#log';
import {
  type AgentEntry,
  HUB_PRINCIPAL,
  type Issue,
  type KeyEntry,
  NO_AUTHORITY,
  type OperatorEntry,
  PERSON_NAME_PATTERN,
  publicHalf,
  type PublicJwk,
  thumbprint,
} from '#protocol';
import {
  agentRegistered,
  agentRetired,
  keyAdded,
  keyRetired,
  keyRevoked,
  operatorRegistered,
  operatorRetired,
} from './events.js';
import { type Key, keys } from './keys.js';
import { people } from './people.js';
import { type Agent, agents, operators } from './principals.js';

// Each function here appends what an entry changes, and returns what is wrong with it, by pointers into the entry.
// An entry that changes nothing appends nothing. The caller refuses the whole manifest on any issue.

export function registerAgent(recorder: Recorder, entry: AgentEntry, joinsAs?: Agent['partner']): Issue[] {
  const { name, team, sends, reads, startsRuns, a2a, allow, delegates, untrusted, sanitises, deprecated } = entry;
  const current = recorder.view.get(agents, { name });
  const taken = current ? undefined : nameTaken(recorder.view, name);
  if (taken) return [{ path: '/name', message: taken }];

  if (!entry.retired || !current) {
    if (team === undefined) return [{ path: '/team', message: 'is required' }];
    const partner = joinsAs ?? current?.partner ?? null;
    const declared = { name, team, sends, reads };
    const authority = { allow, delegates, untrusted, sanitises };
    const unchanged = isDeepStrictEqual(current, {
      ...declared,
      startsRuns,
      a2a,
      authority,
      deprecation: deprecated ?? null,
      partner,
      retired: false,
    });
    if (!unchanged)
      recorder.append(agentRegistered, {
        ...declared,
        startsRuns: startsRuns ? undefined : false,
        a2a: a2a || undefined,
        authority: isDeepStrictEqual(authority, NO_AUTHORITY) ? undefined : authority,
        deprecation: deprecated,
        partner: partner ?? undefined,
      });
  }
  if (entry.retired && !current?.retired) recorder.append(agentRetired, { name });
  return registerKeys(recorder, name, entry.keys);
}

export function registerOperator(recorder: Recorder, entry: OperatorEntry): Issue[] {
  if (recorder.view.get(people, entry)) return registerPerson(recorder, entry);
  const { name, roles, teams = null } = entry;
  const current = recorder.view.get(operators, { name });
  const taken = current ? undefined : nameTaken(recorder.view, name);
  if (taken) return [{ path: '/name', message: taken }];

  if (!entry.retired || !current) {
    if (roles.length === 0 && !entry.retired) return [{ path: '/roles', message: 'must name at least one role' }];
    const declared = { name, roles, teams };
    if (!isDeepStrictEqual(current, { ...declared, retired: false })) recorder.append(operatorRegistered, declared);
  }
  if (entry.retired && !current?.retired) recorder.append(operatorRetired, { name });
  return registerKeys(recorder, name, entry.keys);
}

/** A manifest can retire a person and bring one back. All else about a person comes from the identity provider. */
function registerPerson(recorder: Recorder, entry: OperatorEntry): Issue[] {
  const { name, retired } = entry;
  const given = (['roles', 'teams', 'keys'] as const).find((member) => entry[member]?.length);
  if (given) return [{ path: `/${given}`, message: 'cannot be given to a person, who has only the roles of `groups`' }];
  if (retired === recorder.view.require(operators, entry).retired) return [];
  if (retired) recorder.append(operatorRetired, { name });
  else recorder.append(operatorRegistered, { name, roles: [], teams: [] });
  return [];
}

function registerKeys(recorder: Recorder, principal: string, entries: readonly KeyEntry[]): Issue[] {
  return entries.flatMap((entry, index) => {
    const fault = addKey(recorder, principal, entry);
    if (fault) return { path: `/keys/${index}`, message: fault };
    if (entry.status !== 'active')
      endKey(recorder, recorder.view.require(keys, { kid: thumbprint(entry) }), entry.status);
    return [];
  });
}

/** Adds a key unless the principal has had it before, so an ended key never comes back. Returns why it cannot. */
export function addKey(recorder: Recorder, principal: string, jwk: PublicJwk): string | undefined {
  // Whoever held it could act, and approve, in that person's name.
  if (recorder.view.get(people, { name: principal })) return 'cannot be given to a person, who signs in instead';
  const kid = thumbprint(jwk);
  const known = recorder.view.get(keys, { kid });
  if (known) return known.principal === principal ? undefined : `is already a key of ${known.principal}`;
  if (!isSoundPoint(jwk)) return UNSOUND_KEY;
  recorder.append(keyAdded, { principal, kid, jwk: publicHalf(jwk) });
  return undefined;
}

/** A key only moves forward: from active to retired, and from either to revoked. */
export function endKey(recorder: Recorder, { principal, kid, status }: Key, as: 'retired' | 'revoked'): void {
  if (as === 'revoked' && status !== 'REVOKED') recorder.append(keyRevoked, { principal, kid });
  if (as === 'retired' && status === 'ACTIVE') recorder.append(keyRetired, { principal, kid });
}

/** Whether somebody could still change the registry. No change may end that, since nothing could undo it. */
export function hasAdmin(view: Pick<View, 'get' | 'rows'>): boolean {
  return view.rows(keys).some(({ principal, status }) => {
    const operator = view.get(operators, { name: principal });
    return (
      status === 'ACTIVE' && operator?.retired === false && operator.teams === null && operator.roles.includes('admin')
    );
  });
}

export const NO_ADMIN_LEFT = 'would leave no admin of all teams with an active key. Add another admin or key first';

function nameTaken(view: View, name: string): string | undefined {
  const folded = name.toLowerCase();
  if (folded === HUB_PRINCIPAL) return "is the hub's own name";
  if (PERSON_NAME_PATTERN.test(folded))
    return 'has the form that is kept for people, and nobody has signed in under it';
  const agent = view.rows(agents).find((other) => other.name.toLowerCase() === folded);
  const holder = agent ?? view.rows(operators).find((other) => other.name.toLowerCase() === folded);
  if (!holder) return undefined;
  const kind = agent ? 'agent' : 'operator';
  return holder.name === name ? `is already an ${kind}'s name` : `differs only by case from the ${kind} ${holder.name}`;
}

export const UNSOUND_KEY = 'is not a usable Ed25519 key: it is off the curve, or anyone could sign for it';

/** Signatures under a point of small order verify for almost any message. */
export function isSoundPoint({ x }: PublicJwk): boolean {
  try {
    const point = ed25519.Point.fromBytes(Buffer.from(x, 'base64url'));
    return !point.isSmallOrder();
  } catch {
    return false;
  }
}
