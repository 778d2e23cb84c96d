// The two ways in which a file ties its entries to a checkpoint.
import { decodeBase64 } from './base64.js';
import type { EntryLine } from './export-format.js';
import type { Findings } from './findings.js';
import { Frontier, type TreeHead } from './merkle.js';
import { provesInclusion } from './proofs.js';

export interface Coverage {
  /** `after` is the highest position before this line. */
  add(line: EntryLine, leaf: Buffer, after: number): void;
  /** `last` is the highest position in the file. */
  finish(checkpoint: TreeHead, last: number): void;
}

/** Every entry is there, so the tree is computed again from their bytes. */
export class WholeLog implements Coverage {
  /** The root when the tree had `earlierSize` leaves. */
  earlierRoot: Buffer | undefined;
  private readonly frontier = new Frontier();

  constructor(
    private readonly findings: Findings,
    private readonly earlierSize: number | undefined,
  ) {
    if (earlierSize === 0) this.earlierRoot = this.frontier.root();
  }

  add({ position, proof }: EntryLine, leaf: Buffer, after: number): void {
    if (proof) this.findings.add('FORMAT', position, 'The line has a proof, which only a bundle has.');
    if (position > after + 1) this.missing(after + 1, position - 1, `the next in the file is ${position}`);
    this.frontier.append(leaf);
    if (this.frontier.size === this.earlierSize) this.earlierRoot = this.frontier.root();
  }

  finish({ size, root }: TreeHead, last: number): void {
    if (last < size) {
      this.missing(last + 1, size, `the checkpoint covers ${size} entries`);
    } else if (last > size) {
      this.findings.add('ORDER', size + 1, `The entry is beyond the checkpoint, which covers ${size} entries.`);
    } else if (!this.frontier.root().equals(root)) {
      this.findings.add('CHECKPOINT', null, `The entries from 1 to ${size} do not hash to the checkpoint's root.`);
    }
  }

  private missing(first: number, last: number, evidence: string): void {
    const which = first === last ? 'The entry is' : `The entries from here to ${last} are`;
    this.findings.add('ORDER', first, `${which} missing: ${evidence}.`);
  }
}

/** Each entry brings its own proof. That shows that it is in the log, and nothing about what was left out. */
export class Bundle implements Coverage {
  private readonly claims: { position: number; leaf: Buffer; proof: Buffer[] }[] = [];

  constructor(private readonly findings: Findings) {}

  add({ position, proof: encoded }: EntryLine, leaf: Buffer): void {
    const proof = encoded?.map(decodeBase64);
    if (proof?.every((hash) => hash !== undefined)) this.claims.push({ position, leaf, proof });
    else this.findings.add('FORMAT', position, 'The line has no inclusion proof in base64.');
  }

  finish(checkpoint: TreeHead): void {
    for (const { position, leaf, proof } of this.claims) {
      if (provesInclusion(proof, leaf, position, checkpoint)) continue;
      this.findings.add('ENTRY', position, "The entry and its proof do not lead to the checkpoint's root.");
    }
  }
}
