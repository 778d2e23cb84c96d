import type { Actor, Registry } from '#log';
import { type Role, selects, SpineError } from '#protocol';
import { keys } from './keys.js';
import { type Agent, agents, type Operator, operators } from './principals.js';

/** What a valid access token says. Whether that still holds is for `Access.of` to tell. */
export interface Caller extends Actor {
  /** The key that the token was issued for. */
  readonly kid: string;
  /** Undefined where the token was not narrowed. */
  readonly scopes: readonly string[] | undefined;
  readonly expiresAtMs: number;
}

/** What every transport hands to a resolver. */
export interface Call {
  readonly caller: Caller;
  /** Aborts once nobody is waiting for the answer, or the hub is stopping. */
  readonly signal: AbortSignal;
}

const PERMISSIONS = {
  register: { roles: ['admin'], action: 'change the registry' },
  manageWebhooks: { roles: ['admin'], action: 'add, list or remove webhooks' },
  observe: { roles: ['admin', 'architect', 'auditor', 'responder'], action: 'see the graph, headers and history' },
  readBodies: { roles: ['admin', 'auditor'], action: 'read bodies' },
  approve: { roles: ['admin', 'approver'], action: 'approve or deny' },
  respond: { roles: ['admin', 'responder'], action: 'step in on messages, runs and agents' },
} as const satisfies Record<string, { roles: readonly Role[]; action: string }>;

export type Permission = keyof typeof PERMISSIONS;

/** What a caller may do under one version of the registry: what it declared, cut down to its token's scope. */
export class Access {
  private constructor(
    readonly caller: Caller,
    readonly registry: Registry,
    readonly agent: Agent | undefined,
    readonly operator: Operator | undefined,
  ) {}

  static of(caller: Caller, registry: Registry): Access {
    const key = registry.get(keys, caller);
    if (key?.principal !== caller.name || key.status === 'REVOKED') {
      throw new SpineError('UNAUTHENTICATED', `The key behind this token is revoked, or is not ${caller.name}'s.`);
    }
    const agent = registry.get(agents, caller);
    const operator = registry.get(operators, caller);
    if ((agent ?? operator)?.retired !== false) throw new SpineError('UNAUTHENTICATED', `${caller.name} is retired.`);
    return new Access(caller, registry, agent, operator);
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

  can(permission: Permission): boolean {
    const { scopes } = this.caller;
    return PERMISSIONS[permission].roles.some(
      (role) => this.operator?.roles.includes(role) && (scopes?.includes(`role:${role}`) ?? true),
    );
  }

  require(permission: Permission): void {
    if (this.can(permission)) return;
    const { action, roles } = PERMISSIONS[permission];
    throw new SpineError(
      'FORBIDDEN',
      `${this.caller.name} may not ${action}. That takes an operator's token with the role ${roles.join(' or ')}.`,
    );
  }

  /** Whether an operator's roles reach a team. Undefined stands for what no team owns, such as other operators. */
  covers(team: string | undefined): boolean {
    const teams = this.operator?.teams;
    return teams === null || (team !== undefined && teams?.includes(team) === true);
  }

  requireTeam(team: string | undefined, what: string): void {
    if (this.covers(team)) return;
    const teams = this.operator?.teams?.join(', ');
    throw new SpineError('FORBIDDEN', `${this.caller.name}'s roles cover only ${teams}, and ${what} is outside that.`);
  }

  /** The agents of an operator's teams, or undefined where its roles cover all. */
  coveredAgents(): string[] | undefined {
    if (this.covers(undefined)) return undefined;
    return this.registry.rows(agents).flatMap(({ name, team }) => (this.covers(team) ? name : []));
  }
}
