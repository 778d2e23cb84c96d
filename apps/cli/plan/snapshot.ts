// A commit's files in a temporary folder. All of them, since a manifest may reach any by a schema's path or an import.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { causeOf } from '#protocol';
import { WrongCall } from '../failure.js';
import { isWithin, lendPackages, mirrored } from './packages.js';

export interface Snapshot {
  readonly ref: string;
  readonly workTree: string;
  readonly copy: string;
  /** Where a path of the work tree is in the snapshot, if it existed then. */
  pathOf(path: string): string;
  /** Writes the snapshot's paths in a text as git does: `main:teams/risk.yaml`. */
  reworded(text: string): string;
}

/** The repository is the one that holds `paths`. Its work tree and its index are only read. */
export async function withSnapshot<T>(
  ref: string,
  paths: readonly string[],
  use: (snapshot: Snapshot) => Promise<T>,
): Promise<T> {
  const root = repositoryOf(paths);
  const commit = git(root, ['rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`]);
  if (!commit.ok) {
    throw new WrongCall(
      `This repository has no commit ${ref}. If it is a shallow clone, as in most CI, fetch that first.`,
    );
  }

  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'spine-base-')));
  const remove = (): void => rmSync(scratch, { recursive: true, force: true });
  // A module may end the process as it loads.
  process.once('exit', remove);
  try {
    const mirror = join(scratch, 'files');
    const copy = mirrored(mirror, root);
    mkdirSync(copy, { recursive: true });
    // Through an index of its own. `git archive` would leave out whatever is marked export-ignore.
    const env = { GIT_INDEX_FILE: join(scratch, 'index'), GIT_LFS_SKIP_SMUDGE: '1' };
    for (const step of [
      ['read-tree', commit.output],
      ['checkout-index', '--all', `--prefix=${copy}/`],
    ]) {
      const { ok, output } = git(
        root,
        ['-c', 'core.splitIndex=false', '-c', 'core.sparseCheckout=false', ...step],
        env,
      );
      if (!ok) throw new Error(`Cannot read the files of ${ref}: ${output}`);
    }
    lendPackages(root, mirror);
    return await use({
      ref,
      workTree: root,
      copy,
      pathOf: (path) => mirrored(mirror, realPathOf(path)),
      reworded: (text) => text.replaceAll(copy + sep, `${ref}:`).replaceAll(copy, ref),
    });
  } finally {
    process.off('exit', remove);
    remove();
  }
}

function repositoryOf(paths: readonly string[]): string {
  const [first = '.'] = paths;
  let folder = realPathOf(first);
  while (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) folder = dirname(folder);
  const { ok, output } = git(folder, ['rev-parse', '--show-toplevel']);
  if (!ok) throw new WrongCall(`--base needs ${first} to be in a git repository. git says: ${output}`);

  const root = realpathSync(output);
  const outside = paths.find((path) => !isWithin(root, realPathOf(path)));
  if (outside !== undefined) throw new WrongCall(`--base needs one repository, and ${outside} is outside ${root}.`);
  return root;
}

/** Also for a path that has been deleted. */
function realPathOf(path: string): string {
  const absolute = resolve(path);
  return existsSync(absolute) ? realpathSync(absolute) : join(realPathOf(dirname(absolute)), basename(absolute));
}

function git(cwd: string, args: string[], settings: Record<string, string> = {}): { ok: boolean; output: string } {
  const env = { ...process.env, ...settings };
  const { status, stdout, stderr, error } = spawnSync('git', args, { cwd, env, encoding: 'utf8' });
  if (error) throw new WrongCall(`--base needs git, which could not be run: ${causeOf(error)}.`);
  return status === 0 ? { ok: true, output: stdout.trim() } : { ok: false, output: stderr.trim().replace(/\s+/g, ' ') };
}
