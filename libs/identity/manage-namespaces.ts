import { Command, CommandHandler, type ICommandHandler, type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { type Decision, EventLog, type Registry } from '#log';
import {
  DEFAULT_NAMESPACE,
  issuesOf,
  keyEntrySchema,
  type PublicJwk,
  refusalWithIssues,
  requireName,
  requireWithin,
  SpineError,
  thumbprint,
} from '#protocol';
import { Access, type Caller } from './access.js';
import { AccessTokens } from './access-tokens.js';
import { createNamespace, FIRST_OPERATOR, startedNamespaces } from './create-namespace.js';
import { namespaceRequested } from './events.js';
import { requireHubKey } from './hub-key.js';
import { keysOf } from './keys.js';
import { type NamespaceRequest, namespaceRequests } from './namespace-requests.js';
import { isSoundPoint, UNSOUND_KEY } from './registration.js';

/** All that `default` knows of a namespace. Nothing in it comes from that namespace's log. */
export interface NamespaceEntry {
  name: string;
  createdBy: string | null;
  createdAt: number | null;
  started: boolean;
}

/** Two logs cannot share a transaction. So the request is recorded first, and a repeat does whatever is left. */
export class CreateNamespace extends Command<NamespaceEntry> {
  constructor(
    readonly caller: Caller,
    readonly request: { name: string; adminJwk: unknown },
  ) {
    super();
  }
}

@CommandHandler(CreateNamespace)
export class CreateNamespaceHandler implements ICommandHandler<CreateNamespace> {
  constructor(
    private readonly log: EventLog,
    private readonly tokens: AccessTokens,
  ) {}

  async execute({ caller, request: { name, adminJwk } }: CreateNamespace): Promise<NamespaceEntry> {
    const { hubKey } = this.tokens.settings;
    const { admin, request } = await this.log.submit(caller, {
      plan: async (registry) => {
        requireAuthority(caller, registry);
        requireHubKey(registry, hubKey);
        requireName('name', name);
        const jwk = parseAdminKey(adminJwk, hubKey.kid);
        const started = await startedNamespaces(this.log);
        return {
          decide: (decision) => ({ admin: jwk, request: recordRequest(decision, name, thumbprint(jwk), started) }),
        };
      },
    });

    await createNamespace(this.log, name, { hub: hubKey.publicJwk, admin });
    // Since the request, a log may have been imported under this name, or the key may have ended.
    const [first] = keysOf(await this.log.registry(name), FIRST_OPERATOR);
    if (first?.kid !== request.kid || first.status !== 'ACTIVE') throw taken(name, name);
    return entryOf(name, request, true);
  }
}

function parseAdminKey(jwk: unknown, hubKid: string): PublicJwk {
  const { data, error } = keyEntrySchema.omit({ status: true }).safeParse(jwk);
  if (error) throw refusalWithIssues('BAD_REQUEST', '`adminJwk` is wrong', issuesOf(error));
  if (!isSoundPoint(data)) throw new SpineError('BAD_REQUEST', `\`adminJwk\` ${UNSOUND_KEY}.`);
  if (thumbprint(data) === hubKid) throw new SpineError('BAD_REQUEST', "`adminJwk` is the hub's own key.");
  return data;
}

/** `started` has the namespaces that nobody asked for here: `default`, and those that were imported. */
function recordRequest(decision: Decision, name: string, kid: string, started: readonly string[]): NamespaceRequest {
  const { view } = decision;
  if (view.get(namespaceRequests, { name })?.kid !== kid) {
    const names = new Set([...started, ...view.rows(namespaceRequests).map((request) => request.name)]);
    const holder = [...names].find((other) => other.toLowerCase() === name.toLowerCase());
    if (holder !== undefined) throw taken(name, holder);
    requireWithin('namespaces', names.size + 1);
    decision.append(namespaceRequested, { name, kid });
  }
  return view.require(namespaceRequests, { name });
}

function taken(name: string, holder: string): SpineError {
  const fault = holder === name ? 'is taken, with another admin key' : `differs only by case from ${holder}`;
  return new SpineError('BAD_REQUEST', `The name of the namespace ${name} ${fault}. Choose another.`);
}

export class ListNamespaces extends Query<NamespaceEntry[]> {
  constructor(readonly caller: Caller) {
    super();
  }
}

@QueryHandler(ListNamespaces)
export class ListNamespacesHandler implements IQueryHandler<ListNamespaces> {
  constructor(private readonly log: EventLog) {}

  async execute({ caller }: ListNamespaces): Promise<NamespaceEntry[]> {
    const registry = await this.log.registry(caller.namespace);
    requireAuthority(caller, registry);
    const started = new Set(await startedNamespaces(this.log));
    const names = new Set([...started, ...registry.rows(namespaceRequests).map(({ name }) => name)]);
    return [...names].sort().map((name) => entryOf(name, registry.get(namespaceRequests, { name }), started.has(name)));
  }
}

function entryOf(name: string, request: NamespaceRequest | undefined, started: boolean): NamespaceEntry {
  return { name, createdBy: request?.actor ?? null, createdAt: request?.atMs ?? null, started };
}

function requireAuthority(caller: Caller, registry: Registry): void {
  const access = Access.of(caller, registry);
  if (caller.namespace !== DEFAULT_NAMESPACE) {
    throw new SpineError(
      'FORBIDDEN',
      `Only an admin of the namespace ${DEFAULT_NAMESPACE} may create or list namespaces, and ${caller.name} is of ${caller.namespace}.`,
    );
  }
  access.require('manageNamespaces');
  access.requireTeam(undefined, 'creating or listing namespaces');
}
