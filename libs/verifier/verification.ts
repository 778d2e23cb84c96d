import { causeOf, HUB_PRINCIPAL, quote, thumbprint } from '#protocol';
import type { BodyCounts } from './bodies.js';
import { FIRST_EPOCH, parseCheckpoint, type SignedCheckpoint } from './checkpoint.js';
import { Contents } from './contents.js';
import { Bundle, type Coverage, WholeLog } from './coverage.js';
import { type EntryLine, parseLine, type Scope } from './export-format.js';
import { type Finding, Findings } from './findings.js';
import { followHandovers } from './handover.js';
import { LineSplitter } from './lines.js';
import { fingerprintOf, leafHash } from './merkle.js';
import { formatVerifierKey, isSignedBy, type VerifierKey } from './note.js';

/** All that an auditor takes on trust. */
export interface Trust {
  key: VerifierKey;
  /** A checkpoint that the auditor kept, which the log must extend. */
  since?: SignedCheckpoint | undefined;
}

/** Unless `verified`, the rest is only what the file claims. */
export interface Verdict {
  verified: boolean;
  scope: Scope;
  namespace: string | null;
  checkpoint: { origin: string; epoch: number; size: number; root: string } | null;
  entries: number;
  messages: number;
  /** Those of the messages that the hub sealed for their senders. */
  gatewayAttested: number;
  seals: number;
  bodies: BodyCounts;
  restores: { epoch: number; position: number }[];
  /** The first hundred or so. */
  findings: Finding[];
  findingCount: number;
}

/** Checks an export or a bundle as it streams past. Give `read` the file's bytes in order, and then call `finish`. */
export class Verification {
  entries = 0;
  scope: Scope = 'log';
  readonly findings = new Findings();
  private readonly contents = new Contents(this.findings);
  private readonly splitter = new LineSplitter();
  private coverage: Coverage;
  private note: string | undefined;
  private lineNumber = 0;
  private last = 0;

  constructor(private readonly trust: Trust) {
    this.coverage = new WholeLog(this.findings, trust.since?.size);
  }

  /** Returns the entries that `chunk` completes. They are not to be believed before the verdict. */
  read(chunk: Buffer): EntryLine[] {
    return [...this.splitter.linesOf(chunk)].flatMap((bytes) => this.readLine(bytes) ?? []);
  }

  finish(): Verdict {
    const { findings, contents, scope, entries } = this;
    if (this.note !== undefined && this.splitter.isInsideLine) {
      findings.add('FORMAT', null, 'The file goes on after its checkpoint.');
    }
    const checkpoint = this.checkpoint();
    if (checkpoint) {
      this.checkSigner(checkpoint);
      this.coverage.finish(checkpoint, this.last);
      if (this.trust.since) this.checkExtends(this.trust.since, checkpoint);
    }
    const bodies = contents.bodies.finish();
    return {
      verified: findings.count === 0,
      scope,
      namespace: contents.namespace?.name ?? null,
      checkpoint: checkpoint
        ? {
            origin: checkpoint.origin,
            epoch: checkpoint.epoch,
            size: checkpoint.size,
            root: checkpoint.root.toString('base64'),
          }
        : null,
      entries,
      messages: contents.messages,
      gatewayAttested: contents.seals.gatewayAttested,
      seals: contents.seals.count,
      bodies,
      restores: contents.restores,
      findings: findings.listed,
      findingCount: findings.count,
    };
  }

  private readLine(bytes: Buffer): EntryLine | undefined {
    const number = ++this.lineNumber;
    const { line, isCanonical } = parseLine(bytes) ?? {};
    const refuse = (position: number | null, fault: string): undefined => {
      this.findings.add('FORMAT', position, `Line ${number} ${fault}.`);
    };
    const position = line && 'entry' in line ? line.position : null;

    if (this.note !== undefined) return refuse(position, 'comes after the checkpoint, which ends an export');
    if (number === 1 && !(line && 'format' in line))
      refuse(null, 'is not the heading of an export that this version reads');
    if (!line) return number === 1 ? undefined : refuse(null, `cannot be read. It follows position ${this.last}`);
    if (!isCanonical) refuse(position, 'was rewritten: its spacing, escapes or members are not as exported');

    if ('entry' in line) return this.readEntry(line);
    if ('checkpoint' in line) this.note = line.checkpoint;
    else if (number > 1) refuse(null, 'is a second heading');
    else if ((this.scope = line.scope) === 'bundle') this.coverage = new Bundle(this.findings);
    return undefined;
  }

  private readEntry(line: EntryLine): EntryLine {
    const { position } = line;
    const leaf = leafHash(Buffer.from(line.entry));
    if (fingerprintOf(leaf).toString('hex') !== line.fingerprint) {
      this.findings.add(
        'ENTRY',
        position,
        'The entry was changed: it does not match the fingerprint that was stored with it.',
      );
    }
    if (position <= this.last)
      this.findings.add('ORDER', position, `The entry is out of order: it comes after ${this.last}.`);
    this.coverage.add(line, leaf, this.last);
    this.contents.read(line);
    this.last = Math.max(this.last, position);
    this.entries++;
    return line;
  }

  private checkpoint(): SignedCheckpoint | undefined {
    if (this.note === undefined) {
      this.findings.add('CHECKPOINT', this.last + 1, 'The file ends here with no checkpoint, so it was cut short.');
      return undefined;
    }
    try {
      return parseCheckpoint(this.note);
    } catch (error) {
      this.findings.add('CHECKPOINT', null, `The checkpoint is malformed: ${causeOf(error)}.`);
      return undefined;
    }
  }

  private checkSigner(checkpoint: SignedCheckpoint): void {
    const { key } = this.trust;
    const { namespace, keys, restores } = this.contents;
    const refuse = (message: string): void => this.findings.add('CHECKPOINT', null, message);
    if (checkpoint.origin !== key.name) {
      return refuse(
        `The key is that of the log ${quote(key.name)}, and the checkpoint is of ${quote(checkpoint.origin)}.`,
      );
    }
    if (!isSignedBy(checkpoint, key))
      return refuse(`The checkpoint is not signed by this key. ${this.adviceOnSigner(checkpoint)}`);
    // A signature that is passed over would be bytes that nothing checks.
    if (checkpoint.signatures.length > 1) refuse('The checkpoint has a second signature, and an export has one.');
    if (namespace?.origin !== checkpoint.origin) refuse("The file lacks the first entry of the checkpoint's log.");

    const listed = keys.get(thumbprint(key.jwk));
    if (listed?.principal !== HUB_PRINCIPAL) refuse("The log does not list the checkpoint's key as the hub's.");
    else if ((listed.endedAt ?? Infinity) < checkpoint.size)
      refuse(`The checkpoint's key had ended at position ${listed.endedAt}.`);

    const epoch = restores.at(-1)?.epoch ?? FIRST_EPOCH;
    if (this.scope === 'log' && epoch !== checkpoint.epoch) {
      refuse(`The checkpoint is of epoch ${checkpoint.epoch}, and the log is in epoch ${epoch}.`);
    }
  }

  /** The file is unproven here. So it names another key only where the auditor's own has signed for that. */
  private adviceOnSigner(checkpoint: SignedCheckpoint): string {
    const { key } = this.trust;
    const { keys, handovers } = this.contents;
    const listed = keys.get(thumbprint(key.jwk));
    if (!listed) return 'The file does not list it. An export from before a rotation takes the key of its time.';
    if (listed.endedAt === undefined) return 'It was changed, or another key has signed it.';

    const successor = followHandovers(key, handovers, ({ jwk }) => keys.get(thumbprint(jwk))?.isRevoked === true);
    const ended = `The file says that the key was ${listed.isRevoked ? 'revoked' : 'retired'}, and ended at position ${listed.endedAt}.`;
    return isSignedBy(checkpoint, successor)
      ? `${ended} It signed a handover that leads to the present key, so verify again with that: ${formatVerifierKey(successor)}`
      : `${ended} No handover that can be trusted leads to the signer. Get the present key from the hub's operators.`;
  }

  private checkExtends(since: SignedCheckpoint, checkpoint: SignedCheckpoint): void {
    const { findings, coverage, contents } = this;
    const { key } = this.trust;
    const refuse = (fault: string): void => findings.add('CHECKPOINT', null, `The earlier checkpoint ${fault}.`);
    if (!(coverage instanceof WholeLog)) return refuse('cannot be compared with a bundle. That takes a whole export');
    if (since.origin !== checkpoint.origin) return refuse(`is of another log, ${quote(since.origin)}`);
    // It may be older than the key in hand. The log vouches for the hub's other keys.
    if (![key, ...contents.keys.of(HUB_PRINCIPAL)].some(({ jwk }) => isSignedBy(since, { name: key.name, jwk }))) {
      return refuse("is not signed by any of the hub's keys");
    }
    if (coverage.earlierRoot?.equals(since.root)) return;

    const restore = contents.restores.find(({ epoch }) => epoch > since.epoch);
    const [position, what] = restore
      ? [restore.position, `was rolled back: epoch ${restore.epoch} began here, after a restore`]
      : checkpoint.size < since.size
        ? [checkpoint.size + 1, 'was rolled back: it ends before this position']
        : [since.size, 'has forked: an entry at or before this position is not as it was'];
    findings.add(
      'ROLLBACK',
      position,
      `The log ${what}. It does not extend the earlier checkpoint of ${since.size} entries.`,
    );
  }
}
