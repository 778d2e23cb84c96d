// The wire protocol by hand, as an intruder would speak it: the SDK offers no way to forge or to replay.
import { createHash, randomBytes, randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { type CryptoKey, importJWK, type JWK, SignJWT } from 'jose';

const PUBLISH = `mutation ($seal: String!, $messages: [MessageInput!]!) {
  publish(seal: $seal, messages: $messages) { id duplicate }
}`;

export interface WireMessage {
  header: string;
  body: string;
  salt: string;
}

export interface Published {
  data?: { publish: ({ id: string; duplicate: boolean } | null)[] };
  errors?: { message: string; extensions: { code: string } }[];
}

/** Exchanges a key for an access token. `kid` is the key's public name. */
export async function signIn(url: string, keyPath: string): Promise<{ token: string; kid: string }> {
  const jwk = JSON.parse(await readFile(keyPath, 'utf8')) as JWK & { kid: string; client_id: string };
  const assertion = await new SignJWT({ iss: jwk.client_id, sub: jwk.client_id, aud: url, jti: randomUUID() })
    .setProtectedHeader({ alg: 'EdDSA', kid: jwk.kid })
    .setExpirationTime('1m')
    .sign(await importJWK(jwk, 'EdDSA'));
  const response = await fetch(`${url}/oauth/token`, {
    method: 'POST',
    body: new URLSearchParams({
      grant_type: 'client_credentials',
      client_assertion_type: 'urn:ietf:params:oauth:client-assertion-type:jwt-bearer',
      client_assertion: assertion,
    }),
  });
  if (!response.ok) throw new Error(`The hub gave no token: ${await response.text()}`);
  return { token: ((await response.json()) as { access_token: string }).access_token, kid: jwk.kid };
}

export function compose(id: string, contract: string, payload: unknown): WireMessage {
  const body = JSON.stringify({ payload });
  const salt = randomBytes(16);
  const digest = createHash('sha256').update(salt).update(body).digest('base64url');
  return { header: JSON.stringify({ id, contract, digest }), body, salt: salt.toString('base64url') };
}

export function seal(
  { header }: WireMessage,
  as: { sender: string; kid: string; origin: string },
  key: CryptoKey,
): Promise<string> {
  return new SignJWT({
    iss: as.sender,
    aud: as.origin,
    msgs: [createHash('sha256').update(header).digest('base64url')],
  })
    .setProtectedHeader({ alg: 'EdDSA', typ: 'spine-seal+jwt', kid: as.kid })
    .setIssuedAt()
    .setExpirationTime('1m')
    .sign(key);
}

export async function publish(url: string, token: string, sealed: WireMessage & { seal: string }): Promise<Published> {
  const { header, body, salt } = sealed;
  const response = await fetch(`${url}/graphql`, {
    method: 'POST',
    headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
    body: JSON.stringify({ query: PUBLISH, variables: { seal: sealed.seal, messages: [{ header, body, salt }] } }),
  });
  return (await response.json()) as Published;
}
