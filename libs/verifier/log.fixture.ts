import { randomUUID } from 'node:crypto';
import { SignJWT } from 'jose';
import {
  composeMessage,
  generateKeyFile,
  randomSalt,
  saltedDigest,
  sha256,
  signingKey,
  type SigningKey,
} from '#protocol';
import { auditPath, treeHash } from '../../test/harness/merkle.js';
import { signCheckpoint } from './checkpoint.js';
import { type EntryLine, formatLine, heading } from './export-format.js';
import { fingerprintOf, leafHash } from './merkle.js';
import { type Trust, type Verdict, Verification } from './verification.js';

const ORIGIN = 'spine/test/1';

/** A log that says whatever a test wants, as one who held the hub's key could write it. */
export class WrittenLog {
  readonly lines: EntryLine[] = [];
  nowMs = Date.parse('2030-01-01T00:00:00Z');
  hubKey: SigningKey;

  constructor() {
    this.append('namespace.created', { name: 'test', origin: ORIGIN });
    this.hubKey = this.addKey('spine');
  }

  get trust(): Trust {
    return { key: { name: ORIGIN, jwk: this.hubKey.publicJwk } };
  }

  append(type: string, data: object, body: Pick<EntryLine, 'salt' | 'body'> = {}): number {
    const position = this.lines.length + 1;
    const entry = JSON.stringify({
      v: 1,
      position,
      type,
      at: new Date(this.nowMs).toISOString(),
      actor: 'spine',
      data,
    });
    const fingerprint = fingerprintOf(leafHash(Buffer.from(entry))).toString('hex');
    return this.lines.push({ position, fingerprint, entry, ...body });
  }

  addKey(principal: string): SigningKey {
    const key = signingKey(generateKeyFile(principal), 'key');
    this.append('key.added', { principal, kid: key.kid, jwk: key.publicJwk });
    return key;
  }

  explain(reason: string): number {
    const [salt, body] = [randomSalt(), JSON.stringify({ reason })];
    return this.append(
      'anything.new',
      { digest: saltedDigest(salt, body) },
      { salt: salt.toString('base64url'), body },
    );
  }

  /** Logs a seal over one message of `sender`'s, and returns the way to log that message. */
  async seal(
    sender: string,
    key: SigningKey,
    claims: object = {},
    payload: unknown = 1,
  ): Promise<(data?: object) => number> {
    const named = { id: `${sender}:${randomUUID()}`, contract: 'claim@1' };
    const { header, ...body } = composeMessage(named, { payload });
    const iat = this.nowMs / 1000;
    const token = await new SignJWT({
      iss: sender,
      aud: ORIGIN,
      iat,
      exp: iat + 300,
      msgs: [sha256(header)],
      ...claims,
    })
      .setProtectedHeader({ alg: 'EdDSA', typ: 'spine-seal+jwt', kid: key.kid })
      .sign(key.privateKey);
    const seal = this.append('seal.recorded', { token });
    return (data) => this.append('message.published', { ...named, header, seal, ...data }, body);
  }

  dropBody(position: number): void {
    Object.assign(this.lineAt(position), { salt: undefined, body: undefined });
  }

  checkpoint(): string {
    return signCheckpoint(
      { origin: ORIGIN, epoch: 1, size: this.lines.length, root: treeHash(this.leaves) },
      this.hubKey,
    );
  }

  export(): string {
    return [heading('log'), ...this.lines, { checkpoint: this.checkpoint() }].map(formatLine).join('');
  }

  bundle(positions: number[]): string {
    const chosen = positions.map((position) => ({
      ...this.lineAt(position),
      proof: auditPath(position - 1, this.leaves).map((hash) => hash.toString('base64')),
    }));
    return [heading('bundle'), ...chosen, { checkpoint: this.checkpoint() }].map(formatLine).join('');
  }

  private lineAt(position: number): EntryLine {
    const line = this.lines[position - 1];
    if (!line) throw new Error(`The log has no position ${position}.`);
    return line;
  }

  private get leaves(): Buffer[] {
    return this.lines.map(({ entry }) => Buffer.from(entry));
  }
}

export function verdictOn(file: string | Buffer, trust: Trust, chunkBytes = Infinity): Verdict {
  const bytes = Buffer.from(file);
  const verification = new Verification(trust);
  for (let at = 0; at < bytes.length; at += chunkBytes) verification.read(bytes.subarray(at, at + chunkBytes));
  return verification.finish();
}
