import { chmodSync, chownSync, realpathSync, renameSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Command } from 'commander';
import { causeOf, clientId } from '#protocol';
import { readKeyFile } from '#sdk';
import { existingPath } from '../../arguments.js';
import { hubClient } from '../../hub-client.js';
import { withNewKeys } from '../../new-keys.js';
import { addKey, endKey, readDirectory } from '../../principals.js';
import { report } from '../../report.js';

export function rotate(keys: Command): void {
  keys
    .command('rotate')
    .summary('replace the key in a file')
    .description('Registers a new key, puts it in the file, and retires the old one. A running agent needs no restart.')
    .argument('<file>', 'the key file to replace', existingPath)
    .action(run);
}

async function run(file: string, _: object, command: Command): Promise<void> {
  const old = readKeyFile(file);
  const client = hubClient(command);
  const directory = await readDirectory(client);
  const holder = directory.principals.find(
    ({ name, keys }) => clientId(directory.namespace, name) === old.clientId && keys.some(({ kid }) => kid === old.kid),
  );
  // With the wrong --url, the only copy of another hub's key would be overwritten.
  if (!holder) throw new Error(`This hub does not list the key in ${file}, so the file stays as it is. Check --url.`);

  const target = realpathSync(file);
  // Named after the old key, so that a rotation which was cut short is taken up by the next.
  const draft = join(dirname(target), `.${old.kid}.${basename(target)}`);
  const { kid } = await withNewKeys(directory, async (newKey) => {
    const key = newKey(holder.name, draft);
    copyAccess(target, draft);
    await addKey(client, holder.name, key.jwk);
    return key;
  });
  renameSync(draft, target);

  // Last, so that an agent which is refused the old key finds the new one in the file.
  try {
    await endKey(client, 'retire', old.kid);
  } catch (error) {
    const advice = `Finish with: spine keys retire ${old.kid}`;
    throw new Error(`${file} has its new key, but the old one is not retired. ${causeOf(error)} ${advice}`, {
      cause: error,
    });
  }
  report(command, { principal: holder.name, file, kid, retired: old.kid }, () => [
    `${file} now holds the key ${kid} of ${holder.name}.`,
    `The old key ${old.kid} signs nothing new.`,
  ]);
}

/** The agent may run as another user than the one who rotates its key. */
function copyAccess(from: string, to: string): void {
  const { mode, uid, gid } = statSync(from);
  chownSync(to, uid, gid);
  chmodSync(to, mode);
}
