import { randomUUID } from 'node:crypto';
import { SignJWT } from 'jose/jwt/sign';
import { CLI_CLIENT_ID, JWT_BEARER, type KeyFile, signingKey, type SigningKey, SpineError } from '#protocol';
import { isHubsFault, NotAHub } from './http.js';
import type { Hubs } from './hubs.js';
import { readKeyFile } from './key-file.js';
import { postForm, readMetadata } from './oauth.js';

const ASSERTION_LIFETIME_S = 120;
/** A token is replaced once this share of its life has passed. */
const RENEW_AFTER = 0.7;

export interface AccessToken {
  value: string;
  /** Both on the scale of `performance.now()`. */
  expiresAtMs: number;
  renewAtMs: number;
}

/** A principal's key or a person's session, and a token that is always fresh. */
export class Credentials {
  private proof: SigningKey | { session: string };
  private current: AccessToken | undefined;
  private fetching: Promise<AccessToken> | undefined;

  constructor(
    private readonly hubs: Hubs,
    private readonly source: string | KeyFile | { session: string },
    private readonly scope: string | undefined,
    private readonly closed: AbortSignal,
  ) {
    if (typeof source === 'string') this.proof = readKeyFile(source);
    else this.proof = 'session' in source ? source : signingKey(source, 'The `key` option');
  }

  get key(): SigningKey {
    if (!('session' in this.proof)) return this.proof;
    throw new SpineError('FORBIDDEN', 'This takes a key, and a person who has signed in has none. Set SPINE_KEY.');
  }

  async token(): Promise<AccessToken> {
    if (this.current && performance.now() < this.current.renewAtMs) return this.current;
    this.fetching ??= this.fetchFromAny().finally(() => (this.fetching = undefined));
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
      if (onDisk.clientId === this.key.clientId) this.proof = onDisk;
    } catch {
      // A file that is gone or half written has no newer key to offer, and the refusal stands.
    }
    return this.key.kid !== refused.kid;
  }

  /** A link that signs a browser in as this key's operator. */
  async link(): Promise<{ url: string; expiresAt: string }> {
    if ('session' in this.proof) {
      throw new SpineError('FORBIDDEN', `A link takes an operator's key. Sign in at ${this.url}/auth/sign-in instead.`);
    }
    const { url, expires_at: expiresAt } = await this.post<{ url: string; expires_at: string }>('link', {});
    return { url, expiresAt };
  }

  private get url(): string {
    return this.hubs.current;
  }

  /** Asking is always safe to repeat, so even a caller that never retries finds a hub that is up. */
  private async fetchFromAny(): Promise<AccessToken> {
    for (let untried = this.hubs.count - 1; ; untried--) {
      const { url } = this;
      try {
        return await this.fetchToken();
      } catch (error) {
        if (!isHubsFault(error)) throw error;
        this.hubs.leave(url);
        if (untried === 0) throw error;
      }
    }
  }

  private async fetchToken(): Promise<AccessToken> {
    const grant = 'session' in this.proof ? 'refresh_token' : 'client_credentials';
    const askedAtMs = performance.now();
    const answer = await this.post<{ access_token?: string; expires_in: number }>('token', { grant_type: grant });
    if (!answer.access_token) throw new NotAHub(`${this.url}/oauth/token`, 200);
    // The hub counts whole seconds, so a token may have up to one less than it says.
    const renewAtMs = askedAtMs + (answer.expires_in - 1) * 1000 * RENEW_AFTER;
    return { value: answer.access_token, expiresAtMs: askedAtMs + answer.expires_in * 1000, renewAtMs };
  }

  private async post<Answer>(endpoint: 'token' | 'link', form: Record<string, string>): Promise<Answer> {
    const { proof, scope } = this;
    const proved =
      'session' in proof
        ? { client_id: CLI_CLIENT_ID, refresh_token: proof.session }
        : { client_assertion_type: JWT_BEARER, client_assertion: await this.assertion(proof) };
    try {
      // At our own URL, not the metadata's: hubs that share an issuer may each be reached under another address.
      return await this.atHub((url, signal) =>
        postForm<Answer>(`${url}/oauth/${endpoint}`, { ...form, ...proved, scope }, signal),
      );
    } catch (error) {
      if ('session' in proof || !this.rotatedFrom(proof)) throw error;
      return this.post(endpoint, form);
    }
  }

  private atHub<Answer>(ask: (url: string, signal: AbortSignal) => Promise<Answer>): Promise<Answer> {
    const { url } = this;
    return this.hubs.watching(url, this.closed, (signal) => ask(url, signal));
  }

  private async assertion({ clientId, kid, privateKey }: SigningKey): Promise<string> {
    const { issuer } = await this.atHub(readMetadata);
    const iat = Math.floor(Date.now() / 1000);
    return new SignJWT({
      iss: clientId,
      sub: clientId,
      aud: issuer,
      iat,
      exp: iat + ASSERTION_LIFETIME_S,
      jti: randomUUID(),
    })
      .setProtectedHeader({ alg: 'EdDSA', kid })
      .sign(privateKey);
  }
}
