import { isHubKey, originOf, requireHubKey, startedNamespaces, unlistedKeyError } from '#identity';
import type { EventLog, Head, Registry } from '#log';
import type { SigningKey } from '#protocol';
import { type Checkpoint, formatVerifierKey, signCheckpoint, type TreeHead } from '#verifier';
import { epochOf } from './epochs.js';
import type { KeptCheckpoints } from './kept-checkpoints.js';
import { explainingBreach, requireUnbroken } from './unbroken.js';

/** How far the kept checkpoint may trail the log, and so how much a crash and a restore together can lose unnoticed. */
const KEEP_EVERY_MS = 1000;

export interface CheckpointView extends Checkpoint {
  note: string;
  verifierKey: string;
}

/**
 * Signs checkpoints, each proven to extend the one before, and keeps the latest outside the database. So the database
 * cannot make the hub sign a second history, even across a restart.
 */
export class Notary {
  /** Resolves, with what to tell the operator, once a log shows that this hub's key has ended. */
  readonly keyEnded: Promise<Error>;
  private onKeyEnded: (cause: Error) => void = () => {};
  private readonly endedIn = new Set<string>();
  private readonly kept = new Map<string, Checkpoint & { atMs: number }>();
  /** Writes take turns, so that an older checkpoint never replaces a newer one. */
  private writing: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly log: EventLog,
    private readonly folder: KeptCheckpoints,
    private readonly key: SigningKey,
  ) {
    this.keyEnded = new Promise((resolve) => (this.onKeyEnded = resolve));
  }

  /** Rejects, saying what to do, unless every log extends its kept checkpoint. */
  static async open(log: EventLog, folder: KeptCheckpoints, key: SigningKey): Promise<Notary> {
    const notary = new Notary(log, folder, key);
    for (const [namespace, anchor] of await requireUnbroken(log, folder, [key])) {
      // With no size, so that the first checkpoint is written: a folder that cannot take it then stops the start.
      notary.kept.set(namespace, { ...anchor, size: 0, atMs: -Infinity });
    }
    await explainingBreach(folder, async () => {
      for (const namespace of await startedNamespaces(log)) await notary.checkpoint(namespace);
    });
    return notary;
  }

  /** The checkpoint of the log as it is now. It is on disk before anyone sees it. */
  async checkpoint(namespace: string): Promise<CheckpointView> {
    const { tree, registry } = await this.prove(namespace);
    requireHubKey(registry, this.key);
    const checkpoint = await this.keepProven(namespace, tree, registry);
    const verifierKey = formatVerifierKey({ name: checkpoint.origin, jwk: this.key.publicJwk });
    return { ...checkpoint, note: signCheckpoint(checkpoint, this.key), verifierKey };
  }

  async sweep({ namespace, position }: Head): Promise<void> {
    const { size = 0, atMs = -Infinity } = this.kept.get(namespace) ?? {};
    if (position <= size) return;
    const isDue = performance.now() - atMs >= KEEP_EVERY_MS;
    if (!isDue && position <= (this.log.continuity.lastProven(namespace)?.size ?? 0)) return;
    const { tree, registry } = await this.prove(namespace);
    if (isDue && !this.endedIn.has(namespace)) await this.keepProven(namespace, tree, registry);
  }

  /** Keeps all that this hub knows to have been committed. It needs no database, which may be the reason to stop. */
  async close(): Promise<void> {
    for (const [namespace, checkpoint] of this.kept) {
      if (this.endedIn.has(namespace)) continue;
      await this.keep(namespace, { ...checkpoint, ...this.log.continuity.lastProven(namespace) });
    }
  }

  /** The tree as it is now. The registry is read after it, so a key that is active there was so in that tree. */
  private async prove(namespace: string): Promise<{ tree: TreeHead; registry: Registry }> {
    const tree = await this.log.continuity.confirm(namespace);
    const registry = await this.log.registry(namespace);
    if (!isHubKey(registry, this.key)) {
      this.endedIn.add(namespace);
      this.onKeyEnded(unlistedKeyError(registry, this.key));
    }
    return { tree, registry };
  }

  private async keepProven(namespace: string, tree: TreeHead, registry: Registry): Promise<Checkpoint> {
    const epoch = Math.max(epochOf(registry, tree.size), this.kept.get(namespace)?.epoch ?? 0);
    const checkpoint = { ...tree, origin: originOf(registry), epoch };
    await this.keep(namespace, checkpoint);
    return checkpoint;
  }

  private keep(namespace: string, checkpoint: Checkpoint): Promise<void> {
    const written = this.writing.then(async () => {
      if (checkpoint.size <= (this.kept.get(namespace)?.size ?? 0)) return;
      await this.folder.write(namespace, signCheckpoint(checkpoint, this.key));
      this.kept.set(namespace, { ...checkpoint, atMs: performance.now() });
    });
    this.writing = written.catch(() => {});
    return written;
  }
}
