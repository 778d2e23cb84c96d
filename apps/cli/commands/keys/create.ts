import { type Command, InvalidArgumentError } from 'commander';
import { parseClientId } from '#protocol';
import { readKeyFile } from '#sdk';
import { nonEmpty } from '../../arguments.js';
import { writeNewKey } from '../../new-keys.js';
import { printError } from '../../output.js';
import { report, wantsJson } from '../../report.js';

interface Holder {
  clientId: string;
  name: string;
}

export function create(keys: Command): void {
  keys
    .command('create')
    .summary('make a key with no hub')
    .description("Makes a key file with no hub, and prints its public half for a manifest's `keys`.")
    .argument('<name>', 'the agent or operator, as namespace/name outside the namespace default', holder)
    .option('--out <file>', 'where to write the key (default: <name>.key.json)', nonEmpty)
    .action(run);
}

function holder(text: string): Holder {
  const name = parseClientId(text)?.name;
  if (name !== undefined) return { clientId: text.replace(/^default\//, ''), name };
  throw new InvalidArgumentError('It must be a name, or namespace/name.');
}

function run({ clientId, name }: Holder, { out }: { out?: string }, command: Command): void {
  const file = out ?? `${name}.key.json`;
  if (!writeNewKey(file, clientId)) {
    throw new Error(`${file} exists, and a key file is never overwritten. Choose another place with --out.`);
  }
  const { kid, publicJwk } = readKeyFile(file);
  // On standard error, so that the public key alone can be piped or captured.
  if (!wantsJson(command)) printError([`Wrote ${file}. List its public half under the \`keys\` of ${name}:`]);
  report(command, { principal: name, file, kid, jwk: publicJwk }, ({ jwk }) => [JSON.stringify(jwk)]);
}
