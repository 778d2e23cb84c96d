// A person's sign-in from a program on their own machine: the code flow with PKCE and a loopback redirect (RFC 8252).
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { CLI_CLIENT_ID, sha256, SpineError } from '#protocol';
import { hubUrl } from './hubs.js';
import { postForm, readMetadata } from './oauth.js';

const WAIT_MS = 600_000;

export interface SignInOptions {
  /** The hub's address, as for `connect`. */
  url?: string | undefined;
  namespace?: string | undefined;
  /** The loopback port to wait on. By default any that is free. */
  port?: number | undefined;
  /** Shows the person this address, or opens their browser at it. */
  open: (url: string) => unknown;
}

/** Resolves once the person has signed in. `session` is a secret, which `connect` takes in place of a key. */
export async function signIn(options: SignInOptions): Promise<{ session: string; expiresAt: string }> {
  const url = hubUrl(options.url);
  const signal = AbortSignal.timeout(WAIT_MS);
  const { authorization_endpoint: endpoint = '', grant_types_supported: grants } = await readMetadata(url, signal);
  // It is handed to a browser, or to whatever opens URLs on this machine.
  if (!grants?.includes('authorization_code') || !/^https?:\/\//.test(endpoint)) {
    throw new SpineError('NOT_FOUND', `${url} has no identity provider. Set SPINE_OIDC_ISSUER on it, or use a key.`);
  }
  const server = createServer().listen(options.port ?? 0, '127.0.0.1');
  try {
    await once(server, 'listening');
    const [state, verifier] = [randomBytes(16).toString('base64url'), randomBytes(32).toString('base64url')];
    const client = {
      client_id: CLI_CLIENT_ID,
      redirect_uri: `http://127.0.0.1:${(server.address() as AddressInfo).port}/callback`,
    };
    const query = new URLSearchParams({
      ...client,
      response_type: 'code',
      state,
      code_challenge: sha256(verifier),
      code_challenge_method: 'S256',
      ...(options.namespace && { namespace: options.namespace }),
    });
    const [code] = await Promise.all([codeAt(server, state, signal), options.open(`${endpoint}?${query.toString()}`)]);
    const form = { ...client, grant_type: 'authorization_code', code, code_verifier: verifier };
    type Answer = { refresh_token: string; session_expires_at: string };
    const answer = await postForm<Answer>(`${url}/oauth/token`, form, signal);
    return { session: answer.refresh_token, expiresAt: answer.session_expires_at };
  } finally {
    server.close();
    // Browsers open spare connections, which would keep the process alive.
    server.closeAllConnections();
  }
}

/** Ends a session, and with it every token that came from it. */
export async function signOut({ url, session }: { url?: string | undefined; session: string }): Promise<void> {
  const form = { client_id: CLI_CLIENT_ID, token: session };
  await postForm(`${hubUrl(url)}/oauth/revoke`, form, new AbortController().signal);
}

function codeAt(server: Server, state: string, signal: AbortSignal): Promise<string> {
  return new Promise((resolve, reject) => {
    signal.addEventListener('abort', () => reject(new Error('Nobody signed in within ten minutes.')));
    server.on('request', (request, response) => {
      const query = new URLSearchParams(request.url?.split('?')[1]);
      const headers = { 'content-type': 'text/plain; charset=utf-8', 'x-content-type-options': 'nosniff' };
      // Any page can send a browser here, and must not be able to end the wait.
      if (query.get('state') !== state) return void response.writeHead(404, headers).end('No such sign-in.');
      const code = query.get('code');
      const refusal = new SpineError('UNAUTHENTICATED', query.get('error_description') ?? 'The hub sent no code.');
      response.once('close', () => (code ? resolve(code) : reject(refusal)));
      response
        .writeHead(200, headers)
        .end(code ? 'You can close this tab and return to the terminal.' : refusal.message);
    });
  });
}
