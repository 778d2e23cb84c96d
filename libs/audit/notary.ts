import { keys, originOf } from '#identity';
import { type Breach, Discontinued, type EventLog, type Head, type Registry } from '#log';
import type { SigningKey } from '#protocol';
import { type Checkpoint, formatVerifierKey, isSignedBy, parseCheckpoint, signCheckpoint } from '#verifier';
import { epochOf, restoresOf } from './epochs.js';
import type { KeptCheckpoints } from './kept-checkpoints.js';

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

  /** Rejects if a log that has a checkpoint here is not in the database. It comes before any new log is started. */
  static async requireLogs(log: EventLog, folder: KeptCheckpoints): Promise<void> {
    for (const [namespace, { size, origin }] of await folder.read()) {
      const registry = await log.registry(namespace);
      if (registry.position === 0) throw breachError({ namespace, known: size, found: 0 }, folder);
      requireSameLog(registry, origin, folder);
    }
  }

  /** Rejects, saying what to do, unless every log extends its kept checkpoint. */
  static async open(log: EventLog, folder: KeptCheckpoints, key: SigningKey): Promise<Notary> {
    const notary = new Notary(log, folder, key);
    try {
      for (const [namespace, checkpoint] of await folder.read()) await notary.carryOn(namespace, checkpoint);
      for (const { namespace, position } of await log.poll()) if (position > 0) await notary.checkpoint(namespace);
      return notary;
    } catch (error) {
      throw error instanceof Discontinued ? breachError(error.breach, folder) : error;
    }
  }

  /** The checkpoint of the log as it is now. It is on disk before anyone sees it. */
  async checkpoint(namespace: string): Promise<CheckpointView> {
    const tree = await this.log.continuity.confirm(namespace);
    const registry = await this.log.registry(namespace);
    if (registry.get(keys, this.key)?.status !== 'ACTIVE')
      this.onKeyEnded(new Error(`The hub's key has been rotated. Start this hub again with the new one.`));
    const epoch = Math.max(epochOf(registry, tree.size), this.kept.get(namespace)?.epoch ?? 0);
    const checkpoint = { ...tree, origin: originOf(registry), epoch };
    await this.keep(namespace, checkpoint);
    const verifierKey = formatVerifierKey({ name: checkpoint.origin, jwk: this.key.publicJwk });
    return { ...checkpoint, note: signCheckpoint(checkpoint, this.key), verifierKey };
  }

  async sweep({ namespace, position }: Head): Promise<void> {
    const { size = 0, atMs = -Infinity } = this.kept.get(namespace) ?? {};
    if (position <= size) return;
    if (performance.now() - atMs >= KEEP_EVERY_MS) await this.checkpoint(namespace);
    else if (position > (this.log.continuity.lastProven(namespace)?.size ?? 0))
      await this.log.continuity.confirm(namespace);
  }

  /** Keeps all that this hub knows to have been committed. It needs no database, which may be the reason to stop. */
  async close(): Promise<void> {
    for (const [namespace, checkpoint] of this.kept) {
      await this.keep(namespace, { ...checkpoint, ...this.log.continuity.lastProven(namespace) });
    }
  }

  /** A later epoch frees a hub from its checkpoint, but only by the hub key's word: the database's is worth nothing. */
  private async carryOn(namespace: string, kept: Checkpoint): Promise<void> {
    const recovery = restoresOf(await this.log.registry(namespace)).at(-1);
    const first = recovery && recovery.epoch > kept.epoch ? parseCheckpoint(recovery.checkpoint) : undefined;
    const isRecovered =
      first?.origin === kept.origin &&
      first.epoch > kept.epoch &&
      isSignedBy(first, { name: kept.origin, jwk: this.key.publicJwk });
    const earlier = isRecovered ? first : kept;
    await this.log.continuity.confirm(namespace, earlier);
    // With no size, so that the first checkpoint is written: a folder that cannot take it then stops the start.
    this.kept.set(namespace, { ...earlier, size: 0, atMs: -Infinity });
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

export function requireSameLog(registry: Registry, keptOrigin: string, folder: KeptCheckpoints): void {
  if (originOf(registry) === keptOrigin) return;
  throw new Error(
    `The database has the log ${originOf(registry)}, and ${folder.pathOf(registry.namespace)} is a checkpoint of ${keptOrigin}. ` +
      'Check DATABASE_URL, and give each database a --data folder of its own.',
  );
}

/** For the operator of a hub that will not go on. */
export function breachError({ namespace, known, found }: Breach, folder: KeptCheckpoints): Error {
  const path = folder.pathOf(namespace);
  if (found === 0) {
    return new Error(
      `The database has no log of the namespace ${namespace}, and this hub's checkpoint has it at position ${known}. ` +
        `Check DATABASE_URL. To move a log, run \`spine audit import\`. If it is gone for good, remove ${path}.`,
    );
  }
  const fault =
    found < known
      ? `The database is behind this hub's checkpoint: the log of ${namespace} ends at position ${found}, and had reached ${known}.`
      : `The log of ${namespace} has forked: the database cannot prove that its ${found} events extend this hub's checkpoint at ${known}.`;
  return new Error(
    `${fault} If it was restored on purpose, stop every hub and run \`spine audit recover\`. ` +
      `If not, it is the wrong database or was tampered with: keep ${path} as evidence.`,
  );
}
