import { rmSync } from 'node:fs';
import type { Command } from 'commander';
import type { AdminRecovery, HubFlags, RecoveredAdmin } from '#hub';
import { clientId, DEFAULT_NAMESPACE, nameSchema, SpineError } from '#protocol';
import { readKeyFile } from '#sdk';
import { matching, nonEmpty } from '../../arguments.js';
import { checkingCall } from '../../failure.js';
import { mayHaveCommitted, writeNewKey } from '../../new-keys.js';
import { report } from '../../report.js';

const CHANGES: Record<RecoveredAdmin['was'], string> = {
  admin: 'is',
  lesser: 'had fewer rights, and is now',
  retired: 'was retired, and is now',
  absent: 'is a new operator, and',
};

export function recoverAdmin(keys: Command): void {
  keys
    .command('recover-admin')
    .summary("make an admin's key with the hub's key")
    .description(
      'Makes a key for an admin of all teams, on the record. It finds the database and the hub key as serve does. Stop an embedded hub first.',
    )
    .requiredOption('--reason <text>', 'why an admin needs a new key', nonEmpty)
    .option('--namespace <name>', 'the namespace that needs one', matching(nameSchema), DEFAULT_NAMESPACE)
    .option(
      '--operator <name>',
      'the operator who gets it, and is registered if need be',
      matching(nameSchema),
      'admin',
    )
    .option('--out <file>', 'where to write the key (default: <namespace>.<operator>.key.json)', nonEmpty)
    .option('--data <folder>', "where the hub's key and checkpoints are kept", nonEmpty, '.spine')
    .configureHelp({ showGlobalOptions: false })
    .addHelpText('after', '\nWith --json, it prints what was done as JSON.')
    .action(run);
}

async function run(flags: HubFlags & AdminRecovery & { out?: string }, command: Command): Promise<void> {
  const { namespace, operator, data, out: file = `${namespace}.${operator}.key.json` } = flags;
  const { hubSettings, recoverAdminKey } = await import('#hub');
  const settings = checkingCall(() => hubSettings({ data }, process.env));
  // The file comes first, so the log never lists a key that nobody has.
  if (!writeNewKey(file, clientId(namespace, operator))) {
    throw new Error(`${file} exists, and a key file is never overwritten. Choose another place with --out.`);
  }
  const { kid, publicJwk } = readKeyFile(file);
  const recovered = await recoverAdminKey(settings, flags, publicJwk).catch((error: unknown) => {
    if (mayHaveCommitted(error)) {
      const advice = `The key in ${file} may be registered. Try it, and if it is refused, remove it and run this again.`;
      throw new SpineError(error.code, `${error.message} ${advice}`, error.details);
    }
    rmSync(file);
    throw error;
  });

  report(command, { namespace, operator, file, kid, ...recovered }, ({ was, otherKeys, revokedKeys }) => [
    `${operator} ${CHANGES[was]} an admin of all teams in ${namespace}. Its new key ${kid} is in ${file}`,
    ...revokedKeys.map((revoked) => `Revoked ${revoked}, which would have come back with it.`),
    ...(otherKeys.length > 0 ? ['These keys act as that admin too. With a hub running, revoke any that is lost:'] : []),
    ...otherKeys.map((other) => `  spine keys revoke ${other} --key ${file}`),
  ]);
}
