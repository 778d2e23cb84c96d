import fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { FormerKeys } from '#audit';
import { causeOf, generateKeyFile, HUB_PRINCIPAL, type SigningKey } from '#protocol';
import { createKeyFile, readKeyFile } from '#sdk';

const FORMER_PREFIX = /^(?:retired|revoked)-[\w-]{43}\./;

/**
 * The hub's key file, and those beside it: `next.…` during a rotation, and `retired-<kid>.…` or `revoked-<kid>.…` for
 * each former key. Every step can be repeated, and none removes a key.
 */
export class HubKeyFiles {
  readonly path: string;
  readonly nextPath: string;

  constructor(path: string) {
    this.path = fs.existsSync(path) ? fs.realpathSync(path) : path;
    this.nextPath = this.beside('next');
  }

  get current(): SigningKey | undefined {
    return readIfPresent(this.path);
  }

  /** The key of a rotation that has not finished. */
  get next(): SigningKey | undefined {
    return readIfPresent(this.nextPath);
  }

  /** With `revoke`, all have leaked: they lie side by side, so whoever got one may have got the others. */
  formerKeys({ revoke = false, lostKey = false }: { revoke?: boolean; lostKey?: boolean }): FormerKeys {
    return {
      held: [this.current ?? [], this.formerPaths().map(readKeyFile)].flat(),
      hasLeaked: (kid) => revoke || fs.existsSync(this.beside(`revoked-${kid}`)),
      othersAreLost: lostKey,
    };
  }

  /** Puts both keys on disk before any log hears of the new one. Returns that, and where the old one is kept. */
  beginRotation(former: FormerKeys): { key: SigningKey; keptAs: string | null } {
    const { current, path, nextPath } = this;
    const placeOf = ({ kid }: SigningKey): string =>
      this.beside(`${former.hasLeaked(kid) ? 'revoked' : 'retired'}-${kid}`);
    try {
      for (const kept of this.formerPaths()) fs.renameSync(kept, placeOf(readKeyFile(kept)));
      createKeyFile(nextPath, generateKeyFile(HUB_PRINCIPAL));
      if (current && !fs.existsSync(placeOf(current))) fs.linkSync(path, placeOf(current));
      // The hub may run as another user than the one who rotates its key.
      const { uid, gid, mode } = fs.statSync(current ? path : nextPath);
      fs.chownSync(nextPath, uid, gid);
      fs.chmodSync(nextPath, mode);
      this.syncFolder();
    } catch (error) {
      const remedy = 'Copy the key to a folder that you can write to, and point SPINE_HUB_KEY at it.';
      throw new Error(`Cannot put a new key beside ${path}: ${causeOf(error)}. ${remedy}`, { cause: error });
    }
    return { key: readKeyFile(nextPath), keptAs: current ? placeOf(current) : null };
  }

  finishRotation(): void {
    fs.renameSync(this.nextPath, this.path);
    this.syncFolder();
  }

  private beside(prefix: string): string {
    return join(dirname(this.path), `${prefix}.${basename(this.path)}`);
  }

  private formerPaths(): string[] {
    const folder = dirname(this.path);
    return (fs.existsSync(folder) ? fs.readdirSync(folder) : [])
      .filter((name) => FORMER_PREFIX.test(name) && name.replace(FORMER_PREFIX, '') === basename(this.path))
      .map((name) => join(folder, name));
  }

  /** Or a power cut could take back a file's name, and leave a log whose key nobody has. */
  private syncFolder(): void {
    if (process.platform === 'win32') return;
    const fd = fs.openSync(dirname(this.path), 'r');
    try {
      fs.fsyncSync(fd);
    } finally {
      fs.closeSync(fd);
    }
  }
}

function readIfPresent(path: string): SigningKey | undefined {
  return fs.existsSync(path) ? readKeyFile(path) : undefined;
}
