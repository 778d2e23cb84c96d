import type { Command } from 'commander';
import type { HandedOver, HubFlags, Rotation } from '#hub';
import { nonEmpty } from '../../arguments.js';
import { checkingCall } from '../../failure.js';
import { report } from '../../report.js';
import { count, listed } from '../../wording.js';

export function rotateHub(keys: Command): void {
  keys
    .command('rotate-hub')
    .summary("replace the hub's own key")
    .description(
      'Gives every namespace a new hub key, and running hubs stop. It finds the database and the hub key as serve does. If it is cut short, run it again.',
    )
    .option('--data <folder>', "where the hub's key and checkpoints are kept", nonEmpty, '.spine')
    .option('--revoke', 'the old key has leaked: revoke it, and erase what it could decrypt')
    .option('--lost-key', 'go on though nobody has the old key')
    .configureHelp({ showGlobalOptions: false })
    .addHelpText('after', '\nWith --json, it prints what was done as JSON.')
    .action(run);
}

async function run({ data, ...rotation }: HubFlags & Rotation, command: Command): Promise<void> {
  const { hubSettings, rotateHubKey } = await import('#hub');
  const settings = checkingCall(() => hubSettings({ data }, process.env));
  report(command, await rotateHubKey(settings, rotation), ({ file, kid, keptAs, namespaces }) => [
    `${file} now holds the hub key ${kid}.`,
    ...(keptAs === null ? [] : [`The old key is in ${keptAs}. Keep it for as long as any backup from before now.`]),
    ...namespaces.flatMap(describeHandover),
    ...(rotation.revoke && namespaces.some(({ reencrypted }) => reencrypted.length > 0)
      ? ["Whoever has the old key and a copy of the database knows each webhook's URL and secret. If so, replace them."]
      : []),
    'Copy the new key to every hub, start them again, and back it up.',
  ]);
}

export function describeHandover({ namespace, verifierKey, reencrypted, unreadable }: HandedOver): string[] {
  return [
    `The namespace ${namespace} has the verifier key ${verifierKey}`,
    ...(reencrypted.length > 0 ? [`  Encrypted ${count(reencrypted.length, 'webhook')} under the new key.`] : []),
    ...(unreadable.length > 0
      ? [`  Remove these webhooks and add them again, since no key here opens them: ${listed(unreadable)}.`]
      : []),
  ];
}
