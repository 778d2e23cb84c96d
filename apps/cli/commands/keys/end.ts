import { type Command, InvalidArgumentError } from 'commander';
import { hubClient } from '../../hub-client.js';
import { endKey } from '../../principals.js';
import { report } from '../../report.js';

export function retire(keys: Command): void {
  ending(keys, 'retire')
    .summary('stop a key from signing anything new')
    .description('Ends a key for good. It signs nothing new, and its queued messages stand.');
}

export function revoke(keys: Command): void {
  ending(keys, 'revoke')
    .summary('stop a key that may have leaked')
    .description('Ends a key and its tokens at once and for good. Its unsettled messages become dead letters.');
}

function ending(keys: Command, how: 'retire' | 'revoke'): Command {
  return (
    keys
      .command(how)
      .argument('<kid>', "the key's id, from spine keys list", keyId)
      // One key id in 64 starts with a dash. A mistyped option is still refused, as no key id.
      .allowUnknownOption()
      .action(async (kid: string, _: object, command: Command) => {
        const key = await endKey(hubClient(command), how, kid);
        report(command, key, ({ principal, status }) => [`The key ${kid} of ${principal} is ${status.toLowerCase()}.`]);
      })
  );
}

function keyId(text: string): string {
  if (/^[\w-]{43}$/.test(text)) return text;
  throw new InvalidArgumentError('A key id has 43 characters. Find it with spine keys list.');
}
