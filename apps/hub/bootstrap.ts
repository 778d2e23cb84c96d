import { existsSync, rmSync } from 'node:fs';
import { createNamespace, FIRST_OPERATOR, isHubKey, keys, startedNamespaces, unlistedKeyError } from '#identity';
import type { EventLog } from '#log';
import { DEFAULT_NAMESPACE, generateKeyFile, HUB_PRINCIPAL, type SigningKey } from '#protocol';
import { createKeyFile, readKeyFile } from '#sdk';
import type { HubSettings } from './settings.js';

/** Starts an empty database's log, and returns the hub's key once every log is known to list it. */
export async function bootstrap(log: EventLog, { hubKeyPath, adminKeyPath }: HubSettings): Promise<SigningKey> {
  const isEmpty = (await log.registry(DEFAULT_NAMESPACE)).position === 0;
  if (isEmpty) {
    // The files come first. A crash between the two steps must not leave a log whose keys nobody has.
    const created = [
      ...(createKeyFile(hubKeyPath, generateKeyFile(HUB_PRINCIPAL)) ? [hubKeyPath] : []),
      ...(createKeyFile(adminKeyPath, generateKeyFile(FIRST_OPERATOR)) ? [adminKeyPath] : []),
    ];
    const firstKeys = { hub: readKeyFile(hubKeyPath).publicJwk, admin: readKeyFile(adminKeyPath).publicJwk };
    await createNamespace(log, DEFAULT_NAMESPACE, firstKeys);
    // Another hub, with another folder, may have been first. A key that opens nothing would only mislead.
    const registry = await log.registry(DEFAULT_NAMESPACE);
    for (const path of created) if (!registry.get(keys, readKeyFile(path))) rmSync(path);
  }

  if (!existsSync(hubKeyPath)) {
    throw new Error(
      `The database is in use, and its hub key is not at ${hubKeyPath}. Hubs that share a database share its key: ` +
        'copy hub.key.json from the first, or point SPINE_HUB_KEY at it. If it is lost, run `spine keys rotate-hub --lost-key`.',
    );
  }
  const hubKey = readKeyFile(hubKeyPath);
  for (const namespace of await startedNamespaces(log)) {
    const registry = await log.registry(namespace);
    if (!isHubKey(registry, hubKey)) throw unlistedKeyError(registry, hubKey);
  }
  return hubKey;
}
