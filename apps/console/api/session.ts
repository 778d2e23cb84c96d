// The session is a cookie that no script can read. It buys short-lived tokens, which are kept only in memory.
import { call, errorOf } from './http.js';

interface Token {
  value: string;
  renewAtMs: number;
}

let held: Token | undefined;
let renewal: Promise<Token> | undefined;

/** Rejects with UNAUTHENTICATED where this browser has no session. */
export async function bearer(): Promise<string> {
  if (!held || Date.now() >= held.renewAtMs) held = await (renewal ??= renew().finally(() => (renewal = undefined)));
  return `Bearer ${held.value}`;
}

async function renew(): Promise<Token> {
  const answer = await call<{ access_token: string; expires_in: number }>('auth/token', { method: 'POST' });
  const { access_token: value, expires_in: lifetimeS = 0, errors } = answer;
  if (value === undefined) throw errorOf(errors?.[0] ?? { message: 'The hub gave no token.' });
  return { value, renewAtMs: Date.now() + lifetimeS * 800 };
}

export function forgetToken(): void {
  held = undefined;
}

/** The page is loaded anew, so that nothing of this session stays in memory. */
export async function signOut(): Promise<void> {
  const { errors: [refusal] = [] } = await call('auth/sign-out', { method: 'POST' });
  if (refusal) throw errorOf(refusal);
  location.assign(document.baseURI);
}

export async function hasIdentityProvider(): Promise<boolean> {
  const metadata = await call<{ grant_types_supported: string[] }>('.well-known/oauth-authorization-server');
  return metadata.grant_types_supported?.includes('authorization_code') ?? false;
}
