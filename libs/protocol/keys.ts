import { createPrivateKey, createPublicKey, generateKeyPairSync, type KeyObject } from 'node:crypto';
import { z } from 'zod';
import { decodeBase64url, sha256 } from './digest.js';
import { describeIssues, issuesOf } from './issues.js';
import { parseClientId } from './names.js';

/** Both names mean Ed25519. The first is the one that is emitted. */
export const SIGNATURE_ALGORITHMS = ['EdDSA', 'Ed25519'];

/** The `client_assertion_type` with which a key is exchanged for a token (RFC 7523). */
export const JWT_BEARER = 'urn:ietf:params:oauth:client-assertion-type:jwt-bearer';

/** Where a hub publishes its own key, as a JWK Set. */
export const KEY_SET_PATH = '/.well-known/jwks.json';

/** The public OAuth client as which a person's command line signs in. */
export const CLI_CLIENT_ID = 'spine-cli';

const keyBytes = z.string().refine((text) => decodeBase64url(text, 32), 'must be 32 bytes in unpadded base64url');

export const publicJwkSchema = z.object({ kty: z.literal('OKP'), crv: z.literal('Ed25519'), x: keyBytes });
const keyFileSchema = publicJwkSchema.extend({
  d: keyBytes,
  kid: z.string(),
  client_id: z.string().refine(parseClientId, 'must be a name, or namespace/name'),
});

export type PublicJwk = z.infer<typeof publicJwkSchema>;
/** A private Ed25519 JWK, with its thumbprint as `kid` and its principal as `client_id`. */
export type KeyFile = z.infer<typeof keyFileSchema>;

export interface SigningKey {
  readonly kid: string;
  readonly clientId: string;
  readonly publicJwk: PublicJwk;
  readonly privateKey: KeyObject;
}

/** The RFC 7638 thumbprint: a hash of the required members, in alphabetical order. */
export function thumbprint({ crv, kty, x }: PublicJwk): string {
  return sha256(JSON.stringify({ crv, kty, x }));
}

export function publicHalf({ kty, crv, x }: PublicJwk): PublicJwk {
  return { kty, crv, x };
}

export function verifyingKey(jwk: PublicJwk): KeyObject {
  return createPublicKey({ key: publicHalf(jwk), format: 'jwk' });
}

export function generateKeyFile(clientId: string): KeyFile {
  // Exporting a freshly generated KeyObject as a JWK can deadlock Node 20, so the pair is taken as DER.
  // In both encodings the key is the last 32 bytes.
  const pair = generateKeyPairSync('ed25519', {
    publicKeyEncoding: { type: 'spki', format: 'der' },
    privateKeyEncoding: { type: 'pkcs8', format: 'der' },
  });
  const jwk: PublicJwk = { kty: 'OKP', crv: 'Ed25519', x: pair.publicKey.subarray(-32).toString('base64url') };
  return { ...jwk, d: pair.privateKey.subarray(-32).toString('base64url'), kid: thumbprint(jwk), client_id: clientId };
}

/** Checks the content of a key file. `source` names it in errors, which never quote the key. */
export function signingKey(content: unknown, source: string): SigningKey {
  const refuse = (fault: string): never => {
    throw new Error(`${source} is not a Spine key: ${fault}.`);
  };
  const parsed = keyFileSchema.safeParse(content);
  if (!parsed.success) return refuse(describeIssues(issuesOf(parsed.error)));

  const { d, kid, client_id: clientId } = parsed.data;
  const publicJwk = publicHalf(parsed.data);
  const privateKey = createPrivateKey({ key: { ...publicJwk, d }, format: 'jwk' });
  if (!createPublicKey(privateKey).equals(verifyingKey(publicJwk))) refuse('`x` is not the public half of `d`');
  if (kid !== thumbprint(publicJwk)) refuse("`kid` is not the key's RFC 7638 thumbprint");
  return { kid, clientId, publicJwk, privateKey };
}
