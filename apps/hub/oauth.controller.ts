import { Body, Controller, Get, Header, HttpCode, Post } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { z } from 'zod';
import { AccessTokens, IssueToken, OAuthError } from '#identity';
import { describeIssues, issuesOf, JWT_BEARER, SIGNATURE_ALGORITHMS } from '#protocol';

const GRANT_TYPE = 'client_credentials';

const formSchema = z.object({
  grant_type: z.string(),
  client_assertion_type: z.string().optional(),
  client_assertion: z.string().optional(),
  client_id: z.string().optional(),
  scope: z.string().optional(),
});

@Controller()
export class OAuthController {
  constructor(
    private readonly commands: CommandBus,
    private readonly tokens: AccessTokens,
  ) {}

  /** RFC 8414. */
  @Get('.well-known/oauth-authorization-server')
  metadata(): Record<string, unknown> {
    const issuer = this.tokens.settings.issuer();
    return {
      issuer,
      token_endpoint: `${issuer}/oauth/token`,
      grant_types_supported: [GRANT_TYPE],
      response_types_supported: [],
      token_endpoint_auth_methods_supported: ['private_key_jwt'],
      token_endpoint_auth_signing_alg_values_supported: SIGNATURE_ALGORITHMS,
    };
  }

  /** RFC 6749, section 4.4, with the client authentication of RFC 7523. */
  @Post('oauth/token')
  @HttpCode(200)
  @Header('cache-control', 'no-store')
  async token(@Body() body: unknown): Promise<Record<string, unknown>> {
    const parsed = formSchema.safeParse(body ?? {});
    if (!parsed.success)
      throw new OAuthError('invalid_request', `The form is wrong: ${describeIssues(issuesOf(parsed.error))}.`);
    const form = parsed.data;
    if (form.grant_type !== GRANT_TYPE)
      throw new OAuthError('unsupported_grant_type', `grant_type must be ${GRANT_TYPE}.`);
    if (form.client_assertion_type !== JWT_BEARER || !form.client_assertion) {
      throw new OAuthError('invalid_client', `Send a client_assertion, with client_assertion_type ${JWT_BEARER}.`);
    }

    const request = { assertion: form.client_assertion, clientId: form.client_id, scope: form.scope };
    const { token, lifetimeS, scopes } = await this.commands.execute(new IssueToken(request));
    return { access_token: token, token_type: 'Bearer', expires_in: lifetimeS, scope: scopes?.join(' ') };
  }
}
