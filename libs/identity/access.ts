import type { Actor, Registry } from '#log';
import { type Role, selects, SpineError } from '#protocol';
import { type Assignment, assignmentsOf } from './assignments.js';
import { keys } from './keys.js';
import { people } from './people.js';
import { type Agent, agents, type Operator, operators } from './principals.js';
import { hasSignedOut } from './sign-outs.js';

/** What a valid access token says. Whether that still holds is for `Access.of` to tell. */
export interface Caller extends Actor {
  /** The key that the token was issued for. A person has none. */
  readonly kid: string | undefined;
  /** The position at which its session started, where it came from one. */
  readonly session?: number | undefined;
  /** Undefined where the token was not narrowed. */
  readonly scopes: readonly string[] | undefined;
  readonly expiresAtMs: number;
  /** An agent is a partner from its first key on and for good, so a token can say it. */
  readonly partner?: true | undefined;
  /** Set inside the hub, where a gateway presents seals that it has made for this caller. No token can say it. */
  readonly viaGateway?: true;
}

/** What every transport hands to a resolver. */
export interface Call {
  readonly caller: Caller;
  /** Aborts once nobody is waiting for the answer, or the hub is stopping. */
  readonly signal: AbortSignal;
}

const PERMISSIONS = {
  register: { roles: ['admin'], action: 'change the registry' },
  manageNamespaces: { roles: ['admin'], action: 'create or list namespaces' },
  manageWebhooks: { roles: ['admin'], action: 'add, list or remove webhooks' },
  observe: { roles: ['admin', 'architect', 'auditor', 'responder'], action: 'see the graph, headers and history' },
  readBodies: { roles: ['admin', 'auditor'], action: 'read bodies' },
  erase: { roles: ['admin'], action: 'erase' },
  approve: { roles: ['admin', 'approver'], action: 'approve or deny' },
  respond: { roles: ['admin', 'responder'], action: 'step in on messages, runs and agents' },
} as const satisfies Record<string, { roles: readonly Role[]; action: string }>;

export type Permission = keyof typeof PERMISSIONS;

/**
 * What a caller may do under one version of the registry: what it declared, cut down to its token's scope.
 * It serves one command. A person's roles can differ by team, so the teams that it covers are those on which it has
 * every permission that the command has required so far.
 */
export class Access {
  private required: readonly Permission[] = [];

  private constructor(
    readonly caller: Caller,
    readonly registry: Registry,
    readonly agent: Agent | undefined,
    readonly operator: Operator | undefined,
    /** An operator's roles, as far as its token's scope has them. */
    readonly assignments: readonly Assignment[],
  ) {}

  static of(caller: Caller, registry: Registry): Access {
    const { name, kid, session, scopes } = caller;
    const key = kid === undefined ? undefined : registry.get(keys, { kid });
    const isPerson = kid === undefined && session !== undefined && registry.get(people, caller) !== undefined;
    if (!isPerson && (key?.principal !== name || key.status === 'REVOKED')) {
      throw new SpineError('UNAUTHENTICATED', `The key behind this token is revoked, or is not ${caller.name}'s.`);
    }
    const agent = registry.get(agents, caller);
    const operator = registry.get(operators, caller);
    if ((agent ?? operator)?.retired !== false) throw new SpineError('UNAUTHENTICATED', `${caller.name} is retired.`);
    if (session !== undefined && hasSignedOut(registry, name, session)) {
      throw new SpineError('UNAUTHENTICATED', 'This session has ended. Sign in again.');
    }
    const assignments = operator ? assignmentsOf(registry, operator) : [];
    if (isPerson && assignments.length === 0) {
      throw new SpineError('UNAUTHENTICATED', `No group of ${name} has a role any more.`);
    }
    const inScope = assignments.filter(({ role }) => scopes?.includes(`role:${role}`) ?? true);
    return new Access(caller, registry, agent, operator, inScope);
  }

  requireAgent(): Agent {
    if (this.agent) return this.agent;
    throw new SpineError(
      'FORBIDDEN',
      `${this.caller.name} is an operator, and only agents send and read messages. Use an agent's key.`,
    );
  }

  maySend(contract: string): boolean {
    const inScope = this.scopeFor('send')?.some((selector) => selects(selector, contract)) ?? true;
    return inScope && this.agent?.sends.includes(contract) === true;
  }

  /** The contracts, with or without a version, that a narrowed token names for an action. */
  scopeFor(action: 'send' | 'read'): string[] | undefined {
    return this.caller.scopes?.flatMap((scope) =>
      scope.startsWith(`${action}:`) ? scope.slice(action.length + 1) : [],
    );
  }

  /** Whether it has a permission on any team. `within` tells on which. */
  can(permission: Permission): boolean {
    return this.giving(permission).length > 0;
  }

  /** From here on it covers only the teams on which it has this permission. */
  require(permission: Permission): void {
    this.required = [...this.required, permission];
    if (this.can(permission)) return;
    const { action, roles } = PERMISSIONS[permission];
    throw new SpineError(
      'FORBIDDEN',
      `${this.caller.name} may not ${action}. That takes an operator's token with the role ${roles.join(' or ')}.`,
    );
  }

  /** A copy that covers only the teams on which it has this permission too, which may be none. */
  within(permission: Permission): Access {
    const copy = new Access(this.caller, this.registry, this.agent, this.operator, this.assignments);
    copy.required = [...this.required, permission];
    return copy;
  }

  /** Whether an operator's roles reach a team. Undefined stands for what no team owns, such as other operators. */
  covers(team: string | undefined): boolean {
    const reaches = ({ teams }: Assignment): boolean => teams === null || (team !== undefined && teams.includes(team));
    // With nothing required, it is unknown which role is meant. Only a team that all of them reach is safe.
    if (this.required.length === 0) return this.assignments.length > 0 && this.assignments.every(reaches);
    return this.required.every((permission) => this.giving(permission).some(reaches));
  }

  /** The teams that it covers, or undefined where it covers all. */
  coveredTeams(): string[] | undefined {
    if (this.covers(undefined)) return undefined;
    return [...new Set(this.assignments.flatMap(({ teams }) => teams ?? []))].filter((team) => this.covers(team));
  }

  requireTeam(team: string | undefined, what: string): void {
    if (this.covers(team)) return;
    const teams = this.coveredTeams()?.join(', ') || 'other teams';
    throw new SpineError('FORBIDDEN', `${this.caller.name}'s roles cover only ${teams}, and ${what} is outside that.`);
  }

  /** The agents of an operator's teams, or undefined where its roles cover all. */
  coveredAgents(): string[] | undefined {
    if (this.covers(undefined)) return undefined;
    return this.registry.rows(agents).flatMap(({ name, team }) => (this.covers(team) ? name : []));
  }

  private giving(permission: Permission): Assignment[] {
    const roles: readonly Role[] = PERMISSIONS[permission].roles;
    return this.assignments.filter(({ role }) => roles.includes(role));
  }
}
