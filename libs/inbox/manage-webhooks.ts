import { Command, CommandHandler, type ICommandHandler, type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { contracts, termsOf } from '#contracts';
import { Access, agents, type Caller, groups, operators } from '#identity';
import { EventLog, type Registry } from '#log';
import { quote, requireName, requireWithin, SpineError } from '#protocol';
import { type Cursor, readCursors } from './cursors.js';
import { Endpoints, newEndpoint } from './endpoints.js';
import { webhookAdded, webhookRemoved } from './events.js';
import { items } from './items.js';
import { failingItem, type Webhook, webhooks } from './webhooks.js';

const MAX_GROUP_FOR_MS = 86_400_000;

export interface WebhookView extends Webhook {
  origin: () => Promise<string | null>;
  status: 'OK' | 'RETRYING' | 'FAILING' | 'DISABLED';
  failures: number;
  lastError: string | null;
  lastDeliveredAt: number | null;
}

export interface AddedWebhook {
  name: string;
  secret: string;
}

export class AddWebhook extends Command<AddedWebhook> {
  constructor(
    readonly caller: Caller,
    readonly request: { name: string; url: string; teams?: readonly string[] | null; groupForMs: number },
  ) {
    super();
  }
}

@CommandHandler(AddWebhook)
export class AddWebhookHandler implements ICommandHandler<AddWebhook> {
  constructor(
    private readonly log: EventLog,
    private readonly endpoints: Endpoints,
  ) {}

  execute({ caller, request }: AddWebhook): Promise<AddedWebhook> {
    const { name, url, groupForMs } = request;
    return this.log.submit(caller, {
      plan: async (registry) => {
        const access = Access.of(caller, registry);
        access.require('manageWebhooks');
        const teams = requireTeams(access, request.teams);
        if (registry.get(webhooks, { name: requireName('name', name) })) {
          throw new SpineError('BAD_REQUEST', `A webhook is named ${name} already. Remove it, or choose another name.`);
        }
        if (groupForMs < 0 || groupForMs > MAX_GROUP_FOR_MS) {
          throw new SpineError('BAD_REQUEST', `\`groupForMs\` must be from 0 to one day, not ${groupForMs}.`);
        }
        requireWithin('webhooks', registry.rows(webhooks).length + 1);

        const endpoint = newEndpoint(url);
        const { kid, body } = await this.endpoints.encrypt(registry, name, endpoint);
        return {
          decide: (decision) => {
            decision.append(webhookAdded, { name, teams, groupForMs, kid, digest: body.digest }, body);
            return { name, secret: endpoint.secret };
          },
        };
      },
    });
  }
}

function requireTeams(access: Access, teams: readonly string[] | null | undefined): string[] | null {
  if (teams == null) {
    access.requireTeam(undefined, 'a webhook for all teams');
    return null;
  }
  if (teams.length === 0) throw new SpineError('BAD_REQUEST', '`teams` is empty. Leave it out to mean all teams.');
  const known = knownTeams(access.registry);
  for (const team of teams) {
    access.requireTeam(requireName('teams', team), `the team ${team}`);
    // A mistyped team would give a webhook that looks healthy and never tells anyone anything.
    if (!known.has(team)) throw new SpineError('NOT_FOUND', `No agent, contract or operator has the team ${team}.`);
  }
  return [...new Set(teams)].sort();
}

function knownTeams(registry: Registry): Set<string> {
  return new Set([
    ...registry.rows(agents).map(({ team }) => team),
    ...registry.rows(contracts).map((contract) => termsOf(contract).owner),
    ...[...registry.rows(operators), ...registry.rows(groups)].flatMap(({ teams }) => teams ?? []),
  ]);
}

function manages(access: Access, { teams }: Webhook): boolean {
  return teams ? teams.every((team) => access.covers(team)) : access.covers(undefined);
}

export class RemoveWebhook extends Command<true> {
  constructor(
    readonly caller: Caller,
    readonly name: string,
  ) {
    super();
  }
}

@CommandHandler(RemoveWebhook)
export class RemoveWebhookHandler implements ICommandHandler<RemoveWebhook> {
  constructor(private readonly log: EventLog) {}

  execute({ caller, name }: RemoveWebhook): Promise<true> {
    return this.log.submit(caller, {
      plan: (registry) => {
        const access = Access.of(caller, registry);
        access.require('manageWebhooks');
        const webhook = registry.get(webhooks, { name });
        if (!webhook || !manages(access, webhook)) {
          throw new SpineError('NOT_FOUND', `No webhook that ${caller.name} manages is named ${quote(name)}.`);
        }
        return {
          decide: (decision) => {
            decision.append(webhookRemoved, { name });
            return true as const;
          },
        };
      },
    });
  }
}

export class ListWebhooks extends Query<WebhookView[]> {
  constructor(readonly caller: Caller) {
    super();
  }
}

@QueryHandler(ListWebhooks)
export class ListWebhooksHandler implements IQueryHandler<ListWebhooks> {
  constructor(
    private readonly log: EventLog,
    private readonly endpoints: Endpoints,
  ) {}

  async execute({ caller }: ListWebhooks): Promise<WebhookView[]> {
    const { namespace } = caller;
    const access = Access.of(caller, await this.log.registry(namespace));
    access.require('manageWebhooks');
    const managed = access.registry.rows(webhooks).filter((webhook) => manages(access, webhook));
    if (managed.length === 0) return [];

    const cursors = await readCursors(this.log.database, namespace);
    const failing = await this.log.database.rows(items.select(namespace, managed.map(failingItem)));
    return managed.map((webhook) => {
      const cursor = cursors.find((each) => each.webhook === webhook.position);
      const isFailing = failing.some(({ subject }) => subject === webhook.name);
      return {
        ...webhook,
        origin: async () => {
          const endpoint = await this.endpoints.read(namespace, webhook);
          return endpoint ? new URL(endpoint.url).origin : null;
        },
        status: statusOf(cursor, isFailing),
        failures: cursor?.failures ?? 0,
        lastError: cursor?.lastError ?? null,
        lastDeliveredAt: cursor?.deliveredAtMs ?? null,
      };
    });
  }
}

function statusOf(cursor: Pick<Cursor, 'dueAtMs' | 'failures'> | undefined, isFailing: boolean): WebhookView['status'] {
  if (cursor?.dueAtMs === null) return 'DISABLED';
  if (isFailing) return 'FAILING';
  return cursor?.failures ? 'RETRYING' : 'OK';
}
