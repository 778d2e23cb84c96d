import { existsSync, rmSync } from 'node:fs';
import { createNamespace, FIRST_OPERATOR, keys } from '#identity';
import type { EventLog } from '#log';
import { DEFAULT_NAMESPACE, generateKeyFile, HUB_PRINCIPAL, type SigningKey } from '#protocol';
import { createKeyFile, readKeyFile } from '#sdk';
import type { HubSettings } from './settings.js';

/** Starts an empty database's log, and returns the hub's key once the log is known to list it. */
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

  const remedy =
    'Hubs that share a database share its key: copy hub.key.json from the first, or point SPINE_HUB_KEY at it.';
  if (!existsSync(hubKeyPath))
    throw new Error(`The database is in use, and its hub key is not at ${hubKeyPath}. ${remedy}`);
  const hubKey = readKeyFile(hubKeyPath);
  const listed = (await log.registry(DEFAULT_NAMESPACE)).get(keys, hubKey);
  if (listed?.principal !== HUB_PRINCIPAL || listed.status !== 'ACTIVE') {
    throw new Error(`The database's log does not list the hub key in ${hubKeyPath}. ${remedy}`);
  }
  return hubKey;
}
