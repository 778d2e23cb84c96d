import type { Command } from 'commander';
import { nameSchema } from '#protocol';
import { matching } from '../../arguments.js';
import { hubClient } from '../../hub-client.js';
import { report } from '../../report.js';

const REMOVE = 'mutation ($name: String!) { removeWebhook(name: $name) }';

export function remove(webhooks: Command): void {
  webhooks
    .command('remove')
    .summary('stop sending alerts to a webhook')
    .description('Removes a webhook. Alerts that it has yet to deliver are dropped, and their items stay in the inbox.')
    .argument('<name>', 'from spine webhooks list', matching(nameSchema))
    .action(async (name: string, _: object, command: Command) => {
      await hubClient(command).request(REMOVE, { name });
      report(command, { name, removed: true }, () => [`The webhook ${name} is removed.`]);
    });
}
