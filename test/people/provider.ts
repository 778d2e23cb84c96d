import { generateKeyPairSync, createPrivateKey } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import Provider from 'oidc-provider';
import type { HubSettings } from '#hub';
import { runHub, type RunningHub, scratchSettings } from '../harness/hub.js';
import { atEnd } from '../harness/scratch.js';

/** The claims of each account, by subject. They hold for every provider of a test file. */
export const accounts = new Map<string, object>();

/**
 * A hub, and a real OpenID provider on loopback that knows it. The provider has no login form: it signs in the
 * subject in the request's `x-subject`, and refuses where there is none.
 */
export async function hubWithProvider(
  overrides: Partial<HubSettings> = {},
  { claimsInIdToken = false, hubsSecret = 'se:cr+et' } = {},
): Promise<RunningHub> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  atEnd(() => server.close().closeAllConnections());
  const issuer = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const groupsClaim = claimsInIdToken ? 'realm.roles' : 'groups';
  const oidc = { issuer, clientId: 'hub', clientSecret: hubsSecret, scope: undefined, groupsClaim };
  const hub = await runHub(await scratchSettings({ oidc, ...overrides }));

  const { privateKey } = generateKeyPairSync('ec', {
    namedCurve: 'P-256',
    publicKeyEncoding: { type: 'spki', format: 'pem' },
    privateKeyEncoding: { type: 'pkcs8', format: 'pem' },
  });
  const redirectUri = `${overrides.publicUrl ?? hub.url}/auth/callback`;
  const provider = new Provider(issuer, {
    clients: [{ client_id: 'hub', client_secret: 'se:cr+et', redirect_uris: [redirectUri] }],
    clientDefaults: { id_token_signed_response_alg: 'ES256' },
    jwks: { keys: [createPrivateKey(privateKey).export({ format: 'jwk' })] },
    cookies: { keys: ['test'] },
    pkce: { required: () => true },
    claims: { email: ['email'], profile: ['name'], groups: ['groups', 'realm'] },
    conformIdTokenClaims: !claimsInIdToken,
    features: { devInteractions: { enabled: false } },
    ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
    findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ ...accounts.get(sub), sub }) }),
  });
  const serve = provider.callback();
  const answer = async (request: IncomingMessage, response: ServerResponse) => {
    if (!request.url?.startsWith('/interaction/')) return serve(request, response);
    const accountId = request.headers['x-subject'] as string;
    if (!accountId) {
      return provider.interactionFinished(request, response, { error: 'access_denied', error_description: '<b>no' });
    }
    const grant = new provider.Grant({ accountId, clientId: 'hub' });
    grant.addOIDCScope((await provider.interactionDetails(request, response)).params.scope as string);
    return provider.interactionFinished(request, response, {
      login: { accountId },
      consent: { grantId: await grant.save() },
    });
  };
  server.on('request', (request, response) => void answer(request, response));
  return hub;
}
