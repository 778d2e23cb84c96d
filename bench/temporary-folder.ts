import { chmod, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Leftovers } from './leftovers.js';

/**
 * Gives this process a temporary folder of its own, which `tmpdir()` names from here on. So whatever is put there goes
 * with it, even the half of a cluster that an interrupt leaves.
 */
export async function confineTemporaryFiles(leftovers: Leftovers): Promise<void> {
  const folder = await leftovers.add(
    () => mkdtemp(join(tmpdir(), 'spine-run-')),
    (made) => rm(made, { recursive: true, force: true }),
  );
  // Under root, PostgreSQL runs as another user, who has to pass through.
  await chmod(folder, 0o711);
  process.env.TMPDIR = process.env.TEMP = folder;
}
