import type { Command } from 'commander';
import { nameSchema } from '#protocol';
import { matching, nonEmpty } from '../arguments.js';
import { hubClient } from '../hub-client.js';
import { describeNewKey, withNewKeys } from '../new-keys.js';
import { report } from '../report.js';
import { table } from '../table.js';

const LIST = '{ namespaces { name createdBy createdAt started } }';
const CREATE = 'mutation ($name: String!, $jwk: JSON!) { createNamespace(name: $name, adminJwk: $jwk) { name } }';

interface Entry {
  name: string;
  createdBy: string | null;
  createdAt: string | null;
  started: boolean;
}

export function namespaces(program: Command): void {
  const parent = program
    .command('namespaces')
    .summary('list and create namespaces')
    .description('Lists and creates isolated spines. It takes an admin of all teams in the namespace default.');
  parent
    .command('list', { isDefault: true })
    .summary('list namespaces')
    .description('Lists every namespace, with who created it.')
    .action(list);
  parent
    .command('create')
    .summary('create a namespace and the key of its admin')
    .description("Creates a namespace. Its first admin's key is made here, and only that key has any access to it.")
    .argument('<name>', 'the new namespace', matching(nameSchema))
    .option('--out <file>', "where to write its admin's key (default: <name>.admin.key.json)", nonEmpty)
    .action(create);
}

async function list(_: object, command: Command): Promise<void> {
  const answer = await hubClient(command).request<{ namespaces: Entry[] }>(LIST);
  report(command, answer.namespaces, (all) =>
    table(all, {
      name: ({ name }) => name,
      state: ({ started }) => (started ? 'started' : 'unfinished'),
      'created by': ({ createdBy }) => createdBy,
      'created at': ({ createdAt }) => createdAt,
    }),
  );
}

async function create(name: string, { out }: { out?: string }, command: Command): Promise<void> {
  const client = hubClient(command);
  const created = await withNewKeys({ namespace: name, principals: [] }, async (newKey) => {
    const key = newKey('admin', out ?? `${name}.admin.key.json`);
    await client.request(CREATE, { name, jwk: key.jwk });
    return { namespace: name, ...key };
  });
  report(command, created, (key) => [
    `The namespace ${name} is ready.`,
    describeNewKey(key),
    'To work in it, pass that file as --key, or set SPINE_KEY.',
  ]);
}
