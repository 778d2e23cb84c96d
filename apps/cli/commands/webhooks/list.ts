import type { Command } from 'commander';
import { hubClient } from '../../hub-client.js';
import { report } from '../../report.js';
import { table } from '../../table.js';
import { count, duration } from '../../wording.js';

const WEBHOOKS = '{ webhooks { name origin teams groupForMs status failures lastError lastDeliveredAt } }';

interface Webhook {
  name: string;
  origin: string | null;
  teams: string[] | null;
  groupForMs: number;
  status: string;
  failures: number;
  lastError: string | null;
  lastDeliveredAt: string | null;
}

export function list(webhooks: Command): void {
  webhooks
    .command('list', { isDefault: true })
    .summary('list webhooks, and how each stands (the default)')
    .description("Lists webhooks with their status and last error. A URL's path and the secret are never shown.")
    .action(run);
}

async function run(_: object, command: Command): Promise<void> {
  const { webhooks } = await hubClient(command).request<{ webhooks: Webhook[] }>(WEBHOOKS);
  report(command, webhooks, () => (webhooks.length === 0 ? ['There are no webhooks.'] : describe(webhooks)));
}

function describe(webhooks: readonly Webhook[]): string[] {
  return table(webhooks, {
    name: ({ name }) => name,
    origin: ({ origin }) => origin,
    teams: ({ teams }) => teams?.join(',') ?? '(all)',
    'group for': ({ groupForMs }) => duration(groupForMs),
    status: ({ status }) => status.toLowerCase(),
    delivered: ({ lastDeliveredAt }) => lastDeliveredAt,
    error: ({ lastError, failures }) => lastError && `${lastError} after ${count(failures, 'attempt')}`,
  });
}
