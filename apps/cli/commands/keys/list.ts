import type { Command } from 'commander';
import { nameSchema, SpineError } from '#protocol';
import type { Client } from '#sdk';
import { matching } from '../../arguments.js';
import { hubClient } from '../../hub-client.js';
import { KEY_FIELDS, type Principal, readDirectory, type RegisteredKey } from '../../principals.js';
import { report } from '../../report.js';
import { table } from '../../table.js';

const AGENT = `query ($name: String!) { agent(name: $name) { name keys { ${KEY_FIELDS} } } }`;

export function list(keys: Command): void {
  keys
    .command('list', { isDefault: true })
    .summary('list registered keys (the default)')
    .description('Lists public keys, ended ones too, with the positions in the log between which each was valid.')
    .argument('[name]', 'one agent or operator', matching(nameSchema))
    .action(run);
}

async function run(name: string | undefined, _: object, command: Command): Promise<void> {
  const client = hubClient(command);
  const principals = name === undefined ? (await readDirectory(client)).principals : [await find(client, name)];
  const keys = principals.flatMap((principal) => principal.keys);
  report(command, keys, () => (keys.length === 0 ? [`${name ?? 'The hub'} has no keys.`] : describe(keys)));
}

/** An agent may look another up by name, though it may list nobody. */
async function find(client: Client, name: string): Promise<Principal> {
  const { agent } = await client.request<{ agent: Principal | null }>(AGENT, { name });
  const found = agent ?? (await readDirectory(client)).principals.find((principal) => principal.name === name);
  if (found) return found;
  throw new SpineError('NOT_FOUND', `No agent or operator is named ${name}.`);
}

function describe(keys: readonly RegisteredKey[]): string[] {
  return table(keys, {
    name: (key) => key.principal,
    kid: (key) => key.kid,
    status: (key) => key.status.toLowerCase(),
    from: (key) => key.validFrom,
    until: (key) => key.validUntil,
  });
}
