import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { PGlite, type PGliteOptions } from '@electric-sql/pglite';
import { NodeFS } from '@electric-sql/pglite/nodefs';
import { tryLock } from 'fs-native-extensions';

/**
 * Keeps other processes out of `folder` until the returned function is called. PGlite would let two open it, and lose
 * one's writes. The lock is the operating system's, so it ends with its process and never goes stale.
 */
export function lockFolder(folder: string): () => void {
  fs.mkdirSync(dirname(folder), { recursive: true, mode: 0o700 });
  const fd = fs.openSync(`${folder}.lock`, 'a');
  if (!tryLock(fd)) {
    fs.closeSync(fd);
    throw new Error(
      `Another process is using the embedded database in ${folder}. Stop it, choose another --data folder, ` +
        'or set DATABASE_URL to share PostgreSQL between hubs.',
    );
  }
  return () => fs.closeSync(fd);
}

/** Opens the database in `folder` so that a commit is on disk before it is reported. PGlite never calls fsync itself. */
export async function openDurably(folder: string, options: PGliteOptions): Promise<PGlite> {
  if (!fs.existsSync(folder)) await initialise(folder);
  return PGlite.create({
    ...options,
    fs: new SyncingFileSystem(folder),
    // -F turns fsync off, and the default method is fdatasync, which the WebAssembly runtime ignores.
    startParams: [...PGlite.defaultStartParams.filter((flag) => flag !== '-F'), '-c', 'wal_sync_method=fsync'],
  });
}

/** Builds the folder under another name first, so that a crash cannot leave half a database. */
async function initialise(folder: string): Promise<void> {
  const draft = `${folder}.new`;
  fs.rmSync(draft, { recursive: true, force: true });
  await (await PGlite.create({ fs: new NodeFS(draft) })).close();
  for (const entry of fs.readdirSync(draft, { recursive: true, encoding: 'utf8' })) syncPath(join(draft, entry));
  syncPath(draft);
  fs.renameSync(draft, folder);
  syncPath(dirname(folder));
}

function syncPath(path: string): void {
  const isDirectory = fs.statSync(path).isDirectory();
  // Windows cannot sync a directory, and syncs a file only through a handle that may write.
  if (isDirectory && process.platform === 'win32') return;
  const fd = fs.openSync(path, isDirectory ? 'r' : 'r+');
  try {
    fs.fsyncSync(fd);
  } finally {
    fs.closeSync(fd);
  }
}

/** The part of Emscripten's Node file system that is patched. It is internal, so embedded.test.ts guards it. */
interface EmscriptenNodeFs {
  realPath(node: unknown): string;
  stream_ops: { fsync?: (stream: { nfd?: number; node: unknown }) => number };
}

class SyncingFileSystem extends NodeFS {
  override async init(...args: Parameters<NodeFS['init']>): ReturnType<NodeFS['init']> {
    const { emscriptenOpts } = await super.init(...args);
    const addFsync = (runtime: unknown): void => {
      const { NODEFS } = runtime as { NODEFS: EmscriptenNodeFs };
      NODEFS.stream_ops.fsync = ({ nfd, node }) => {
        if (nfd === undefined || fs.fstatSync(nfd).isDirectory()) syncPath(NODEFS.realPath(node));
        else fs.fsyncSync(nfd);
        return 0;
      };
    };
    return { emscriptenOpts: { ...emscriptenOpts, preRun: [addFsync, ...(emscriptenOpts.preRun ?? [])] } };
  }
}
