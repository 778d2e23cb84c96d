// Installed packages are in no commit, so a snapshot's modules borrow those of the work tree.
import { existsSync, mkdirSync, readdirSync, realpathSync, symlinkSync } from 'node:fs';
import { dirname, isAbsolute, join, parse, relative, sep } from 'node:path';

const PACKAGES = 'node_modules';

/** The place of an absolute path in `mirror`, a folder that stands for the root of the file system. */
export function mirrored(mirror: string, path: string): string {
  return join(mirror, path.slice(parse(path).root.length));
}

export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

/** Links each package that a module of the repository at `root` can import into the same place in `mirror`. */
export function lendPackages(root: string, mirror: string): void {
  const copy = mirrored(mirror, root);
  const inside = foldersIn(copy).map((folder) => join(root, relative(copy, folder)));
  for (const installed of [...ancestorsOf(root), ...inside].flatMap((folder) => packagesIn(join(folder, PACKAGES)))) {
    const link = mirrored(mirror, installed);
    if (existsSync(link)) continue;
    // A workspace is the repository's own code. Today's copy of it would hide the very change that is being checked.
    const target = realpathSync(installed);
    const isWorkspace = isWithin(root, target) && !relative(root, target).split(sep).includes(PACKAGES);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(isWorkspace ? mirrored(mirror, target) : target, link, 'junction');
  }
}

function ancestorsOf(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [] : [parent, ...ancestorsOf(parent)];
}

function foldersIn(folder: string): string[] {
  const children = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  return [folder, ...children.flatMap(({ name }) => (name === PACKAGES ? [] : foldersIn(join(folder, name))))];
}

function packagesIn(folder: string): string[] {
  if (!existsSync(folder)) return [];
  return readdirSync(folder).flatMap((name) => {
    const path = join(folder, name);
    if (name.startsWith('.') || !existsSync(path)) return [];
    return name.startsWith('@') ? packagesIn(path) : path;
  });
}
