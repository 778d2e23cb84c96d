import { type Command, Option } from 'commander';
import {
  contractRefSchema,
  type Issue,
  type ManifestInput,
  nameSchema,
  type PublicJwk,
  type Role,
  ROLES,
  SpineError,
} from '#protocol';
import type { Client } from '#sdk';
import { listOf, matching, nonEmpty, oneOf } from '../../arguments.js';
import { WrongCall } from '../../failure.js';
import { hubClient } from '../../hub-client.js';
import { describeNewKey, withNewKeys } from '../../new-keys.js';
import { addKey, keysOf, readDirectory } from '../../principals.js';
import { report } from '../../report.js';

interface Flags {
  out?: string;
  team?: string[];
  sends?: string[];
  reads?: string[];
  role?: Role[];
}

export function add(keys: Command): void {
  const contracts = listOf(matching(contractRefSchema));
  keys
    .command('add')
    .summary('make a key and register it')
    .description('Makes a key and registers it. With --team it also registers a new agent, with --role a new operator.')
    .argument('<name>', 'the agent or operator', matching(nameSchema))
    .option('--out <file>', 'where to write the key (default: <name>.key.json)', nonEmpty)
    .option(
      '--team <team>',
      "a new agent's team, or each team that a new operator covers",
      listOf(matching(nameSchema)),
    )
    .option('--sends <contract@version>', 'what the new agent may send; repeatable', contracts)
    .option('--reads <contract@version>', 'what the new agent reads; repeatable', contracts)
    .addOption(
      new Option('--role <role>', `a role of the new operator (${ROLES.join(', ')}); repeatable`)
        .argParser(listOf(oneOf(ROLES)))
        .conflicts(['sends', 'reads']),
    )
    .action(run);
}

async function run(name: string, flags: Flags, command: Command): Promise<void> {
  const kind = newKindOf(flags);
  const client = hubClient(command);
  const directory = await readDirectory(client);
  const exists = directory.principals.some((principal) => principal.name === name);
  if (kind && exists) {
    const advice = 'To add a key, leave out --team and --role. To change what it declares, use spine apply.';
    throw new SpineError('BAD_REQUEST', `${name} is registered already. ${advice}`);
  }
  if (!kind && !exists) {
    const advice = 'To register it too, add --team for an agent or --role for an operator.';
    throw new SpineError('NOT_FOUND', `No agent or operator is named ${name}. ${advice}`);
  }

  const added = await withNewKeys(directory, async (newKey) => {
    const key = newKey(name, flags.out ?? `${name}.key.json`);
    // Whoever asks for a new key, perhaps after a leak, must not be handed the old one.
    if (keysOf(directory, name).some(({ kid }) => kid === key.kid)) {
      const advice = 'Replace it with spine keys rotate, or make a second key with --out.';
      throw new Error(`${key.file} already holds an active key of ${name}. ${advice}`);
    }
    if (kind) return { ...key, warnings: await register(client, declaring(name, flags, key.jwk)) };
    await addKey(client, name, key.jwk);
    return { ...key, warnings: [] };
  });
  report(command, added, () => [
    ...(kind ? [`Registered the ${kind} ${name}.`] : []),
    describeNewKey(added),
    ...added.warnings.map((warning) => `Warning: ${warning}`),
  ]);
}

function newKindOf({ team, sends, reads, role }: Flags): 'agent' | 'operator' | undefined {
  if (role) return 'operator';
  if (team && team.length > 1) throw new WrongCall('An agent belongs to one team. Give --team once.');
  if (!team && (sends || reads)) throw new WrongCall('--sends and --reads declare a new agent, which needs --team.');
  return team && 'agent';
}

function declaring(name: string, { team, sends, reads, role }: Flags, jwk: PublicJwk): ManifestInput {
  if (role) return { operators: [{ name, roles: role, teams: team, keys: [jwk] }] };
  return { agents: [{ name, team: team?.[0], sends, reads, keys: [jwk] }] };
}

/** Returns the hub's warnings. The caller wrote no manifest, so a refusal speaks of the flags instead. */
async function register(client: Client, manifest: ManifestInput): Promise<string[]> {
  try {
    return (await client.apply(manifest)).warnings;
  } catch (error) {
    if (!(error instanceof SpineError) || error.code !== 'MANIFEST_INVALID') throw error;
    const faults = (error.details.issues as Issue[]).map(({ path, message }) => {
      const [, , , member] = path.split('/');
      return `${member === 'sends' || member === 'reads' ? `--${member}` : member}: ${message}`;
    });
    throw new SpineError(error.code, `Nothing was registered. ${faults.join('; ')}.`, error.details);
  }
}
