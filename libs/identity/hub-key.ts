import type { Registry } from '#log';
import { HUB_PRINCIPAL, SpineError } from '#protocol';
import { keys, keysOf } from './keys.js';

/** Whether a log lists this key as the hub's, and has not ended it. */
export function isHubKey(registry: Registry, key: { kid: string }): boolean {
  const listed = registry.get(keys, key);
  return listed?.principal === HUB_PRINCIPAL && listed.status === 'ACTIVE';
}

/** For what would outlast the moment in which a hub has yet to notice that its key has ended. */
export function requireHubKey(registry: Registry, key: { kid: string }): void {
  if (isHubKey(registry, key)) return;
  throw new SpineError('UNAVAILABLE', 'The hub is stopping, because its key has been rotated.');
}

/** For the operator of a hub that will not go on, because `isHubKey` is false. */
export function unlistedKeyError(registry: Registry, key: { kid: string }): Error {
  const { namespace } = registry;
  const own = keysOf(registry, HUB_PRINCIPAL);
  const ended = own.find(({ kid }) => kid === key.kid);
  const present = own.findLast(({ status }) => status === 'ACTIVE')?.kid;
  if (ended) {
    return new Error(
      `This hub's key was ${ended.status.toLowerCase()} at position ${ended.validUntil} of ${namespace}. ` +
        `Start it with the key ${present}, from the machine that ran \`spine keys rotate-hub\`. If that was cut short, run it again.`,
    );
  }
  return new Error(
    `The log of ${namespace} does not list the hub key ${key.kid}, but ${present}. ` +
      'Hubs that share a database share its key: copy hub.key.json from the first, or point SPINE_HUB_KEY at it. ' +
      'After a restore, run `spine audit recover`. For a log that came from another hub, run `spine keys rotate-hub`.',
  );
}
