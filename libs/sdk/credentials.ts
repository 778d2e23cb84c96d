import { randomUUID } from 'node:crypto';
import { SignJWT } from 'jose';
import { JWT_BEARER, type KeyFile, signingKey, type SigningKey, SpineError } from '#protocol';
import { exchange, NotAHub } from './http.js';
import { readKeyFile } from './key-file.js';
import { dataOf } from './result.js';

const ASSERTION_LIFETIME_S = 120;
/** A token is replaced once this share of its life has passed. */
const RENEW_AFTER = 0.7;

export interface AccessToken {
  value: string;
  /** Both on the scale of `performance.now()`. */
  expiresAtMs: number;
  renewAtMs: number;
}

/** A principal's key, and a token that is always fresh. */
export class Credentials {
  key: SigningKey;
  private current: AccessToken | undefined;
  private fetching: Promise<AccessToken> | undefined;

  constructor(
    private readonly url: string,
    private readonly source: string | KeyFile,
    private readonly scope: string | undefined,
    private readonly closed: AbortSignal,
  ) {
    this.key = typeof source === 'string' ? readKeyFile(source) : signingKey(source, 'The `key` option');
  }

  async token(): Promise<AccessToken> {
    if (this.current && performance.now() < this.current.renewAtMs) return this.current;
    this.fetching ??= this.fetchToken().finally(() => (this.fetching = undefined));
    return (this.current = await this.fetching);
  }

  /** Drops a token that the hub refused, unless another call has replaced it already. */
  forget(token: AccessToken): void {
    if (this.current === token) this.current = undefined;
  }

  /** Reads the key file again, so that a rotation needs no restart. True if the key is now another than `refused`. */
  rotatedFrom(refused: SigningKey): boolean {
    try {
      const onDisk = typeof this.source === 'string' ? readKeyFile(this.source) : this.key;
      if (onDisk.clientId === this.key.clientId) this.key = onDisk;
    } catch {
      // A file that is gone or half written has no newer key to offer, and the refusal stands.
    }
    return this.key.kid !== refused.kid;
  }

  private async fetchToken(): Promise<AccessToken> {
    const { key } = this;
    const form = new URLSearchParams({
      grant_type: 'client_credentials',
      client_assertion_type: JWT_BEARER,
      client_assertion: await this.assertion(key),
      ...(this.scope ? { scope: this.scope } : {}),
    });
    const askedAtMs = performance.now();
    // At our own URL, not the metadata's: hubs that share an issuer may each be reached under another address.
    const endpoint = `${this.url}/oauth/token`;
    const { status, json } = await exchange(endpoint, this.closed, {
      headers: { 'content-type': 'application/x-www-form-urlencoded' },
      body: form.toString(),
    });

    const answer = json as { access_token?: string; expires_in: number; error?: string; error_description?: string };
    if (answer.access_token) {
      // The hub counts whole seconds, so a token may have up to one less than it says.
      const renewAtMs = askedAtMs + (answer.expires_in - 1) * 1000 * RENEW_AFTER;
      return { value: answer.access_token, expiresAtMs: askedAtMs + answer.expires_in * 1000, renewAtMs };
    }
    if ('errors' in json) dataOf(json as object);
    if (!answer.error_description) throw new NotAHub(endpoint, status);
    if (this.rotatedFrom(key)) return this.fetchToken();
    throw new SpineError(answer.error === 'invalid_scope' ? 'FORBIDDEN' : 'UNAUTHENTICATED', answer.error_description);
  }

  private async assertion({ clientId, kid, privateKey }: SigningKey): Promise<string> {
    const metadata = `${this.url}/.well-known/oauth-authorization-server`;
    const { status, json } = await exchange(metadata, this.closed);
    if (!('issuer' in json) || typeof json.issuer !== 'string') throw new NotAHub(metadata, status);
    const iat = Math.floor(Date.now() / 1000);
    return new SignJWT({
      iss: clientId,
      sub: clientId,
      aud: json.issuer,
      iat,
      exp: iat + ASSERTION_LIFETIME_S,
      jti: randomUUID(),
    })
      .setProtectedHeader({ alg: 'EdDSA', kid })
      .sign(privateKey);
  }
}
