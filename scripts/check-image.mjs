// Follows the Dockerfile's COPY lines and its build in plain folders, so that a file which the image lacks shows without
// Docker. The checkout's node_modules stands in for the image's, so the install and the prune are not tried.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

const allowed = readFileSync('.dockerignore', 'utf8').split('\n');
const [, build, image] = readFileSync('Dockerfile', 'utf8').split(/^FROM /m);
const folders = [];

/** @type {(stage: string) => string} */
function folderOf(stage) {
  const folder = mkdtempSync(join(tmpdir(), 'spine-image-'));
  folders.push(folder);
  symlinkSync(resolve('node_modules'), join(folder, 'node_modules'));
  for (const [, sources] of stage.matchAll(/^COPY (?!--from)(.+) \S+$/gm)) {
    for (const source of sources.split(' ')) {
      assert.ok(allowed.includes(`!${source}`), `The Dockerfile copies ${source}, which .dockerignore leaves out.`);
      cpSync(source, join(folder, source), { recursive: true });
    }
  }
  return folder;
}

try {
  const [built, cwd] = [folderOf(build), folderOf(image)];
  execFileSync('npm', ['run', '--silent', 'build'], { cwd: built, stdio: 'inherit' });
  cpSync(join(built, 'dist'), join(cwd, 'dist'), { recursive: true });
  assert.ok(existsSync(join(cwd, 'dist/apps/console/index.html')), 'The image has no console.');
  // Its help loads every command, and the hub is loaded apart from them.
  execFileSync('node', ['dist/apps/cli/main.js', '--help'], { cwd });
  execFileSync('node', ['dist/apps/hub/index.js'], { cwd });
  console.log("From the files that the Dockerfile copies: the build ran, and the image's command and hub load.");
} finally {
  for (const folder of folders) rmSync(folder, { recursive: true, force: true });
}
