import { randomBytes } from 'node:crypto';
import { onTestFinished } from 'vitest';
import { type Hub, type HubSettings, hubSettings, startHub } from '#hub';
import { createNamespace } from '#identity';
import type { Hooks } from '#messaging';
import { clientId, generateKeyFile, type KeyFile, publicHalf } from '#protocol';
import { readKeyFile } from '#sdk';
import { atEnd, scratchDatabase, scratchFolder } from './scratch.js';

export interface RunningHub extends Hub {
  settings: HubSettings;
}

/** Settings for a hub on a free port and an empty database of the kind under test. */
export async function scratchSettings(overrides: Partial<HubSettings> = {}): Promise<HubSettings> {
  const url = overrides.database ? undefined : await scratchDatabase();
  const settings = hubSettings(
    { port: 0, data: scratchFolder() },
    { SPINE_LOG_LEVEL: 'error', SPINE_NOTIFY: process.env.SPINE_NOTIFY },
  );
  return { ...settings, database: url ? { url } : 'memory', ...overrides };
}

/** A hub in this process, which stops when the test file ends. */
export async function runHub(settings?: HubSettings, hooks?: Hooks): Promise<RunningHub> {
  settings ??= await scratchSettings();
  const hub = await startHub(settings, hooks);
  atEnd(() => hub.stop());
  return { ...hub, settings };
}

let shared: Promise<RunningHub> | undefined;

/** A second hub on the first one's database. The shared hub's peer ends with its test, or it would sweep in the next. */
export async function runPeer(
  first: RunningHub,
  overrides: Partial<HubSettings> = {},
  hooks?: Hooks,
): Promise<RunningHub> {
  const publicUrl = first.settings.publicUrl ?? first.url;
  const peer = await runHub({ ...first.settings, port: 0, publicUrl, ...overrides }, hooks);
  if (first === (await shared)) onTestFinished(() => peer.stop());
  return peer;
}

/** The test file's hub. Tests keep out of each other's way by taking a namespace each. */
export function sharedHub(): Promise<RunningHub> {
  if (!shared) atEnd(() => (shared = undefined));
  return (shared ??= runHub());
}

export async function freshNamespace(hub: RunningHub): Promise<{ namespace: string; adminKey: KeyFile }> {
  const namespace = `test-${randomBytes(4).toString('hex')}`;
  const adminKey = generateKeyFile(clientId(namespace, 'admin'));
  await createNamespace(hub.log, namespace, {
    hub: readKeyFile(hub.settings.hubKeyPath).publicJwk,
    admin: publicHalf(adminKey),
  });
  return { namespace, adminKey };
}
