import { SignJWT } from 'jose/jwt/sign';
import { type Enrolment, JOIN_PATH, JOIN_PROOF_TYPE, parseInvitationCode, sha256, SpineError } from '#protocol';
import { Connection, type ConnectOptions } from './connection.js';
import { exchange, NotAHub } from './http.js';
import { readMetadata } from './oauth.js';
import { refusalOf, type Result } from './result.js';

const PROOF_LIFETIME_S = 120;

/** Enrols the public half of a key with an invitation's code. It is safe to repeat with the same key. */
export async function enrol(code: string, options: ConnectOptions = {}): Promise<Enrolment> {
  const invited = parseInvitationCode(code.trim());
  if (!invited) throw new SpineError('BAD_REQUEST', 'This is not the code of an invitation. Copy all of it.');
  const connection = new Connection(options);
  const { clientId, publicJwk, privateKey } = connection.credentials.key;
  if (clientId !== invited.clientId)
    throw new SpineError('BAD_REQUEST', `The invitation is for ${invited.clientId}, and the key is ${clientId}'s.`);

  const endpoint = `${connection.url}/${JOIN_PATH}`;
  return connection.retrying(async () => {
    const proof = await new SignJWT({ nonce: sha256(code.trim()) })
      .setProtectedHeader({ alg: 'EdDSA', typ: JOIN_PROOF_TYPE, jwk: publicJwk })
      .setAudience((await readMetadata(connection.url, connection.closed)).issuer)
      .setExpirationTime(`${PROOF_LIFETIME_S}s`)
      .sign(privateKey);
    const { status, json } = await exchange(endpoint, connection.closed, {
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ code: code.trim(), proof }),
    });
    if ('kid' in json) return json as Enrolment;
    const [error] = (json as Result<never>).errors ?? [];
    throw error?.extensions?.code ? refusalOf(error) : new NotAHub(endpoint, status);
  });
}
