import { randomUUID } from 'node:crypto';
import { mkdir, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { causeOf } from '#protocol';
import { parseCheckpoint, type SignedCheckpoint } from '#verifier';

const SUFFIX = '.checkpoint';

/** The latest checkpoint of each namespace, in a folder that a restore of the database does not touch. */
export class KeptCheckpoints {
  constructor(private readonly folder: string) {}

  pathOf(namespace: string): string {
    return join(this.folder, namespace + SUFFIX);
  }

  /** Creates the folder if need be. The result is by namespace. */
  async read(): Promise<Map<string, SignedCheckpoint>> {
    await mkdir(this.folder, { recursive: true, mode: 0o700 }).catch((error: unknown) => {
      throw new Error(`Cannot keep checkpoints in ${this.folder}: ${causeOf(error)}. Choose another --data.`);
    });
    const kept = new Map<string, SignedCheckpoint>();
    for (const file of (await readdir(this.folder)).filter((name) => name.endsWith(SUFFIX))) {
      const path = join(this.folder, file);
      try {
        kept.set(basename(file, SUFFIX), parseCheckpoint(await readFile(path, 'utf8')));
      } catch (error) {
        const remedy = "Replace it with another hub's, or remove it to take the database on trust.";
        throw new Error(`Cannot read the checkpoint ${path}: ${causeOf(error)}. ${remedy}`, { cause: error });
      }
    }
    return kept;
  }

  /** A crash leaves the old checkpoint or the new one, and never a part of either. */
  async write(namespace: string, note: string): Promise<void> {
    const draft = `${this.pathOf(namespace)}.${randomUUID()}`;
    try {
      await writeFile(draft, note, { flush: true });
      await rename(draft, this.pathOf(namespace));
    } catch (error) {
      await rm(draft, { force: true });
      throw error;
    }
  }

  /** For a namespace that a restore has lost whole. The file stays, as the evidence that it existed. */
  setAside(namespace: string): Promise<void> {
    return rename(this.pathOf(namespace), `${this.pathOf(namespace)}.lost`);
  }
}
