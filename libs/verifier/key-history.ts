import type { KeyObject } from 'node:crypto';
import { type PublicJwk, quote, thumbprint, verifyingKey } from '#protocol';
import type { Findings } from './findings.js';

export interface ListedKey {
  readonly principal: string;
  readonly jwk: PublicJwk;
  readonly publicKey: KeyObject;
  /** The position of the event that retired or revoked it. */
  endedAt?: number;
  isRevoked?: boolean;
}

/** The keys that the log has listed up to the entry in hand. */
export class KeyHistory {
  private readonly keys = new Map<string, ListedKey>();

  constructor(private readonly findings: Findings) {}

  add(position: number, { principal, kid, jwk }: { principal: string; kid: string; jwk: PublicJwk }): void {
    if (kid !== thumbprint(jwk)) this.findings.add('KEY', position, `${quote(kid)} is not the thumbprint of its key.`);
    else if (this.keys.has(kid)) this.findings.add('KEY', position, `The key ${kid} is added a second time.`);
    else this.keys.set(kid, { principal, jwk, publicKey: verifyingKey(jwk) });
  }

  end(position: number, kid: string, isRevoked: boolean): void {
    const key = this.keys.get(kid);
    if (!key) return;
    key.endedAt ??= position;
    key.isRevoked ||= isRevoked;
  }

  get(kid: string): ListedKey | undefined {
    return this.keys.get(kid);
  }

  of(principal: string): ListedKey[] {
    return [...this.keys.values()].filter((key) => key.principal === principal);
  }
}
