// What a release stored, kept so that every later one is seen to open it.
import { createHash, createPrivateKey } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { KeyFile } from '#protocol';
import { scratchFolder } from '../harness/scratch.js';
import { PKCS8_PREFIX, thumbprint } from '../protocol/raw-wire.js';

export const FOLDER = import.meta.dirname;

export interface Facts {
  namespace: string;
  checkpoint: { size: string; root: string; verifierKey: string };
  /** A query, and what the release that wrote the fixture answered. Time does not change its answer. */
  question: string;
  answer: object;
}

export interface Fixture extends Facts {
  name: string;
  exported: string;
  dump: string;
}

export function readFixtures(): Fixture[] {
  return readdirSync(FOLDER, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => {
      const read = (file: string) => readFileSync(join(FOLDER, name, file), 'utf8');
      return { ...JSON.parse(read('facts.json')), name, exported: read('export.jsonl'), dump: read('dump.sql') };
    });
}

/** Made from its name, so that no private key is stored. It guards nothing but a fixture. */
export function fixtureKey(clientId: string): KeyFile {
  const seed = createHash('sha256').update(`fixture ${clientId}`).digest();
  const jwk: any = createPrivateKey({ key: Buffer.concat([PKCS8_PREFIX, seed]), format: 'der', type: 'pkcs8' }).export({
    format: 'jwk',
  });
  return { ...jwk, kid: thumbprint(jwk), client_id: clientId };
}

export function fixtureHubKeyPath(): string {
  const path = join(scratchFolder(), 'hub.key.json');
  writeFileSync(path, JSON.stringify(fixtureKey('spine')), { mode: 0o600 });
  return path;
}

export function entriesIn(exported: string): string[] {
  return exported
    .trimEnd()
    .split('\n')
    .filter((line) => 'entry' in JSON.parse(line));
}
