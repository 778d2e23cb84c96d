import { Body, Controller, Get, Header, HttpCode, Post } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { z } from 'zod';
import { AccessTokens, type IssuedToken, IssueToken, OAuthError } from '#identity';
import { isoTime } from '#log';
import { Sessions, SignIn, SignInSettings } from '#people';
import { describeIssues, issuesOf, JWT_BEARER, SIGNATURE_ALGORITHMS, SpineError } from '#protocol';

const GRANT_TYPES = ['client_credentials', 'authorization_code', 'refresh_token'];

const assertionSchema = z.object({
  client_assertion_type: z.string().optional(),
  client_assertion: z.string().optional(),
  client_id: z.string().optional(),
  scope: z.string().optional(),
});
const codeSchema = z.object({ code: z.string(), code_verifier: z.string(), redirect_uri: z.string() });
const refreshSchema = z.object({ refresh_token: z.string(), scope: z.string().optional() });

@Controller()
export class OAuthController {
  constructor(
    private readonly commands: CommandBus,
    private readonly tokens: AccessTokens,
    private readonly signIn: SignIn,
    private readonly sessions: Sessions,
    private readonly settings: SignInSettings,
  ) {}

  /** RFC 8414. */
  @Get('.well-known/oauth-authorization-server')
  metadata(): Record<string, unknown> {
    const issuer = this.tokens.settings.issuer();
    const forPeople = this.settings.provider && {
      revocation_endpoint: `${issuer}/oauth/revoke`,
      revocation_endpoint_auth_methods_supported: ['none'],
      grant_types_supported: GRANT_TYPES,
      response_types_supported: ['code'],
      code_challenge_methods_supported: ['S256'],
      token_endpoint_auth_methods_supported: ['private_key_jwt', 'none'],
    };
    return {
      issuer,
      // The RFC needs it only where a grant uses it, but MCP's client refuses metadata without one.
      authorization_endpoint: `${issuer}/oauth/authorize`,
      token_endpoint: `${issuer}/oauth/token`,
      grant_types_supported: ['client_credentials'],
      response_types_supported: [],
      token_endpoint_auth_methods_supported: ['private_key_jwt'],
      token_endpoint_auth_signing_alg_values_supported: SIGNATURE_ALGORITHMS,
      ...forPeople,
    };
  }

  /** RFC 6749: section 4.4 for a key's holder, and sections 4.1 and 6 for a person's command line. */
  @Post('oauth/token')
  @HttpCode(200)
  @Header('cache-control', 'no-store')
  async token(@Body() body: unknown): Promise<Record<string, unknown>> {
    switch (formOf(z.object({ grant_type: z.string() }), body).grant_type) {
      case 'client_credentials':
        return asAnswer(await this.byAssertion(body));
      case 'authorization_code': {
        const { code, code_verifier: verifier, redirect_uri: redirectUri } = formOf(codeSchema, body);
        const { ticket, expiresAtMs } = await this.signIn.redeem({ code, verifier, redirectUri }).catch(asInvalidGrant);
        const issued = await this.sessions.token(ticket).catch(asInvalidGrant);
        return { ...asAnswer(issued), refresh_token: ticket, session_expires_at: isoTime(expiresAtMs) };
      }
      case 'refresh_token': {
        const form = formOf(refreshSchema, body);
        return asAnswer(await this.sessions.token(form.refresh_token, form.scope).catch(asInvalidGrant));
      }
      default:
        throw new OAuthError('unsupported_grant_type', `grant_type must be one of ${GRANT_TYPES.join(', ')}.`);
    }
  }

  /** RFC 7009, for a refresh token. */
  @Post('oauth/revoke')
  @HttpCode(200)
  async revoke(@Body() body: unknown): Promise<object> {
    await this.sessions.end(formOf(z.object({ token: z.string() }), body).token);
    return {};
  }

  /** Takes the same proof of a key as the token endpoint, and gives a link that starts a browser's session. */
  @Post('oauth/link')
  @HttpCode(200)
  @Header('cache-control', 'no-store')
  async link(@Body() body: unknown): Promise<Record<string, unknown>> {
    const { token } = await this.byAssertion(body);
    const { code, expiresAtMs } = await this.sessions.link(await this.tokens.authenticate(`Bearer ${token}`));
    return { url: `${this.tokens.settings.issuer()}/auth/link#${code}`, expires_at: isoTime(expiresAtMs) };
  }

  /** The client authentication of RFC 7523. */
  private byAssertion(body: unknown): Promise<IssuedToken> {
    const form = formOf(assertionSchema, body);
    if (form.client_assertion_type !== JWT_BEARER || !form.client_assertion) {
      throw new OAuthError('invalid_client', `Send a client_assertion, with client_assertion_type ${JWT_BEARER}.`);
    }
    const request = { assertion: form.client_assertion, clientId: form.client_id, scope: form.scope };
    return this.commands.execute(new IssueToken(request));
  }
}

function formOf<Form>(schema: z.ZodType<Form>, body: unknown): Form {
  const parsed = schema.safeParse(body ?? {});
  if (parsed.success) return parsed.data;
  throw new OAuthError('invalid_request', `The form is wrong: ${describeIssues(issuesOf(parsed.error))}.`);
}

function asAnswer({ token, lifetimeS, scopes }: IssuedToken): Record<string, unknown> {
  return { access_token: token, token_type: 'Bearer', expires_in: lifetimeS, scope: scopes?.join(' ') };
}

function asInvalidGrant(error: unknown): never {
  const isRefused = error instanceof SpineError && error.code === 'UNAUTHENTICATED';
  throw isRefused ? new OAuthError('invalid_grant', error.message) : error;
}
