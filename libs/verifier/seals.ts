import { verify } from 'node:crypto';
import { outcomeOf, parseSeal, quote, requireSealed, type Seal, sha256, SpineError } from '#protocol';
import type { Findings } from './findings.js';
import type { KeyHistory, ListedKey } from './key-history.js';

/** A seal can admit a message for six minutes at most. The rest allows for a database whose clock was set back. */
const KEPT_FOR_MS = 15 * 60_000;
const PRUNE_EVERY = 4096;

interface OpenSeal {
  /** Its `headerHashes` are those that no message has used yet. */
  seal: Seal & { headerHashes: Set<string> };
  key: ListedKey;
  recordedAtMs: number;
}

interface Admitted {
  sender: string;
  header: string;
  /** The position of its seal. */
  seal: number;
  callerKid: string | undefined;
}

/**
 * Checks each seal where it is logged, and each message against its seal. A header is admitted once and a seal soon
 * expires, so only a recent seal with a header to spare has to be remembered.
 */
export class SealCheck {
  count = 0;
  /** How many messages the hub sealed for a gateway's caller. */
  gatewayAttested = 0;
  private readonly open = new Map<number, OpenSeal>();

  constructor(
    private readonly keys: KeyHistory,
    private readonly findings: Findings,
  ) {}

  recorded(position: number, atMs: number, token: string, origin: string | undefined): void {
    if (++this.count % PRUNE_EVERY === 0) this.forgetBefore(atMs - KEPT_FOR_MS);
    const refuse = (message: string): void => this.findings.add('SEAL', position, message);
    const seal = outcomeOf(() => parseSeal(token));
    if (seal instanceof SpineError) return refuse(seal.message);

    const key = this.keys.get(seal.kid);
    if (!key) return refuse(`The seal's key ${quote(seal.kid)} is not listed before it.`);
    if (key.principal !== seal.iss)
      return refuse(`The seal names ${quote(seal.iss)}, and its key is ${key.principal}'s.`);
    if (seal.aud !== origin) return refuse(`The seal was made for another log, ${quote(seal.aud)}.`);
    const dot = token.lastIndexOf('.');
    if (
      !verify(null, Buffer.from(token.slice(0, dot)), key.publicKey, Buffer.from(token.slice(dot + 1), 'base64url'))
    ) {
      return refuse("The seal's signature does not verify.");
    }
    const kept = { ...seal, token: '', headerHashes: new Set(seal.headerHashes) };
    this.open.set(position, { seal: kept, key, recordedAtMs: atMs });
  }

  admitted(position: number, atMs: number, message: Admitted): void {
    const refuse = (fault: string): void => this.findings.add('SEAL', position, fault);
    const found = this.open.get(message.seal);
    if (!found)
      return refuse(`The message has no seal: position ${message.seal} holds none that is valid and unspent.`);

    const { seal, key } = found;
    if (seal.sender !== message.sender) {
      refuse(`The message is ${quote(message.sender)}'s, and its seal is ${quote(seal.sender)}'s.`);
    }
    if (seal.attestedBy === 'gateway') this.gatewayAttested++;
    const misattributed = this.faultOfCallerKey(seal, message);
    if (misattributed) refuse(misattributed);
    if (key.endedAt !== undefined) refuse(`The seal's key ${seal.kid} had ended at position ${key.endedAt}.`);
    const refusal = outcomeOf(() => requireSealed(message.header, seal, atMs));
    if (refusal instanceof SpineError) {
      refuse(refusal.code === 'SEAL_EXPIRED' ? 'The seal had expired when the message was admitted.' : refusal.message);
    }

    seal.headerHashes.delete(sha256(message.header));
    if (seal.headerHashes.size === 0) this.open.delete(message.seal);
  }

  /** A hub marks a message as gateway-attested by its `callerKid`, so that must agree with the seal. */
  private faultOfCallerKey(seal: Seal, { sender, callerKid }: Admitted): string | undefined {
    if (callerKid !== seal.callerKid) return "The entry's `callerKid` is not its seal's `sub_kid`.";
    if (callerKid === undefined) return undefined;
    const key = this.keys.get(callerKid);
    if (key?.principal !== sender) return `The seal is a gateway's, and names no key of ${quote(sender)}'s.`;
    if (key.endedAt !== undefined) return `The caller's key ${callerKid} had ended at position ${key.endedAt}.`;
    return undefined;
  }

  private forgetBefore(ms: number): void {
    for (const [position, { recordedAtMs }] of this.open) {
      if (recordedAtMs >= ms) return;
      this.open.delete(position);
    }
  }
}
