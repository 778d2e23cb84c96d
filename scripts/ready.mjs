// Brings a checkout to where its code can run: installs what the lockfile names, then builds. Both are skipped or quick
// when nothing has changed. It is plain JavaScript, since it runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

/** @type {(path: string) => Record<string, { version?: string, optional?: boolean }>} */
const packagesIn = (path) => (existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')).packages : {});

const installed = packagesIn('node_modules/.package-lock.json');
const isInstalled = Object.entries(packagesIn('package-lock.json')).every(
  ([path, { version, optional }]) => path === '' || optional || installed[path]?.version === version,
);

// npm ci builds too, through `prepare`. Its output goes to stderr, so that a script's own stdout can be piped.
const command = isInstalled ? 'npm run --silent build' : 'npm ci --include=dev --no-audit --no-fund --loglevel=error';
if (!isInstalled) console.error('Installing dependencies and building…');
const { status } = spawnSync(command, { shell: true, stdio: ['ignore', process.stderr, process.stderr] });
process.exit(status ?? 1);
