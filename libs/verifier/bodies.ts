import { decodeBase64url, SALT_BYTES, saltedDigest } from '#protocol';
import type { EntryLine } from './export-format.js';
import type { Findings } from './findings.js';

/** Positions to a word. A retention period can leave a log with millions of absent bodies, so each takes one bit. */
const WORD = 30;

export interface BodyCounts {
  present: number;
  erased: number;
  missing: number;
}

/** Finds each body present, erased on the record, or missing. An erasure comes later, so the last is known at the end. */
export class BodyCheck {
  private readonly counts: BodyCounts = { present: 0, erased: 0, missing: 0 };
  private readonly absent = new Map<number, number>();

  constructor(private readonly findings: Findings) {}

  /** `digest` is what the entry commits to, if anything. */
  check({ position, salt, body }: EntryLine, digest: string | undefined): void {
    if (salt === undefined && body === undefined) {
      if (digest !== undefined) this.mark(position, true);
      return;
    }
    const saltBytes = decodeBase64url(salt ?? '', SALT_BYTES);
    if (digest === undefined) this.findings.add('BODY', position, 'There is a body, and the entry commits to none.');
    else if (saltBytes && body !== undefined && saltedDigest(saltBytes, body) === digest) this.counts.present++;
    else
      this.findings.add(
        'BODY',
        position,
        'The body or its salt was changed: they do not give the digest in the entry.',
      );
  }

  erased(positions: readonly number[]): void {
    for (const position of positions) if (this.mark(position, false)) this.counts.erased++;
  }

  finish(): BodyCounts {
    for (const [word, bits] of this.absent) {
      for (let bit = 0; bit < WORD; bit++) {
        if ((bits & (1 << bit)) === 0) continue;
        this.counts.missing++;
        this.findings.add('BODY', word * WORD + bit, 'The body is missing, and no erasure lists it.');
      }
    }
    return this.counts;
  }

  /** Returns whether that changed anything. */
  private mark(position: number, isAbsent: boolean): boolean {
    const word = Math.floor(position / WORD);
    const bit = 1 << (position % WORD);
    const before = this.absent.get(word) ?? 0;
    const after = isAbsent ? before | bit : before & ~bit;
    if (after === 0) this.absent.delete(word);
    else this.absent.set(word, after);
    return after !== before;
  }
}
