// The built console. It is small, and held in memory, so no part of a request is ever used as a path.
import { readdir, readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, extname, join } from 'node:path';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { SpineError } from '#protocol';

const TYPES: Partial<Record<string, string>> = {
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
};

export interface Asset {
  type: string;
  plain: Buffer;
  gzipped: Buffer;
}

export interface ConsoleFiles {
  page: string;
  /** By name, which has a hash of the content. */
  assets: Map<string, Asset>;
}

export async function readConsoleFiles(): Promise<ConsoleFiles> {
  const folder = join(
    dirname(createRequire(import.meta.url).resolve('shared-spine/package.json')),
    'dist/apps/console',
  );
  try {
    const page = await readFile(join(folder, 'index.html'), 'utf8');
    const assets = new Map<string, Asset>();
    for (const name of await readdir(join(folder, 'assets'))) {
      const plain = await readFile(join(folder, 'assets', name));
      const type = TYPES[extname(name)] ?? 'application/octet-stream';
      assets.set(name, { type, plain, gzipped: await promisify(gzip)(plain) });
    }
    return { page, assets };
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
    throw new SpineError('NOT_FOUND', 'The console has not been built. Run `npm run build` in the checkout.');
  }
}
