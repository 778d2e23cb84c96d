import * as oidc from 'openid-client';
import { causeOf, quote, SpineError } from '#protocol';

/** How long the provider's metadata is used before it is fetched again. */
const METADATA_FOR_MS = 3_600_000;
const TIMEOUT_S = 10;
const MAX_PROFILE_LENGTH = 320;

export interface ProviderSettings {
  issuer: string;
  clientId: string;
  /** Undefined for a public client. */
  clientSecret: string | undefined;
  /** Undefined asks for the profile, the email and, where the provider lists that scope, the groups. */
  scope: string | undefined;
  /** A claim's name, or a path with dots. */
  groupsClaim: string;
}

/** What ties the provider's answer to one request. */
export interface Challenge {
  state: string;
  nonce: string;
  verifier: string;
}

export interface Profile {
  email: string | null;
  displayName: string | null;
}

/** Who the provider says has signed in. */
export interface Identity extends Profile {
  issuer: string;
  subject: string;
  groups: string[];
}

/** The OpenID provider. It is first asked at a sign-in, so a hub starts and serves its agents while the provider is down. */
export class Provider {
  private known: { configuration: oidc.Configuration; untilMs: number } | undefined;

  constructor(private readonly settings: ProviderSettings) {}

  async begin(redirectUri: string): Promise<{ url: string; challenge: Challenge }> {
    const configuration = await this.configuration();
    const challenge = { state: oidc.randomState(), nonce: oidc.randomNonce(), verifier: oidc.randomPKCECodeVerifier() };
    // Some providers send groups only under this scope, and others refuse a scope that they do not know.
    const hasGroupsScope = configuration.serverMetadata().scopes_supported?.includes('groups');
    const url = oidc.buildAuthorizationUrl(configuration, {
      redirect_uri: redirectUri,
      scope: this.settings.scope ?? `openid profile email${hasGroupsScope ? ' groups' : ''}`,
      state: challenge.state,
      nonce: challenge.nonce,
      code_challenge: await oidc.calculatePKCECodeChallenge(challenge.verifier),
      code_challenge_method: 'S256',
    });
    return { url: url.href, challenge };
  }

  /** `answer` is the redirect URI with the query that the provider gave it. */
  async complete(answer: URL, challenge: Challenge): Promise<Identity> {
    const claims = await this.claimsFrom(await this.configuration(), answer, challenge).catch((error: unknown) => {
      throw new SpineError('UNAUTHENTICATED', `The identity provider did not sign you in: ${faultOf(error)}.`);
    });
    const groups = claimAt(claims, this.settings.groupsClaim);
    // Entra ID leaves the claim out for someone in many groups. That must not read as being in none.
    if (groups === undefined && claimAt(claims._claim_names, this.settings.groupsClaim) !== undefined) {
      throw new SpineError(
        'FORBIDDEN',
        'The identity provider left your groups out, since there are too many. Have it send only those assigned to Spine.',
      );
    }
    return {
      issuer: claims.iss,
      subject: claims.sub,
      groups: [groups].flat().filter((group) => typeof group === 'string'),
      email: textOf(claims.email),
      displayName: textOf(claims.name) ?? textOf(claims.preferred_username),
    };
  }

  private async claimsFrom(configuration: oidc.Configuration, answer: URL, sent: Challenge): Promise<oidc.IDToken> {
    const tokens = await oidc.authorizationCodeGrant(configuration, answer, {
      expectedState: sent.state,
      expectedNonce: sent.nonce,
      pkceCodeVerifier: sent.verifier,
    });
    const claims = tokens.claims();
    if (!claims) throw new Error('it sent no ID token');
    const hasGroups = claimAt(claims, this.settings.groupsClaim) !== undefined;
    if ((hasGroups && claims.email) || !configuration.serverMetadata().userinfo_endpoint) return claims;
    const more = await oidc.fetchUserInfo(configuration, tokens.access_token, claims.sub).catch((error: unknown) => {
      // A sign-in can do without an email address.
      if (!hasGroups) throw error;
    });
    return { ...more, ...claims };
  }

  private async configuration(): Promise<oidc.Configuration> {
    if (this.known && performance.now() < this.known.untilMs) return this.known.configuration;
    const { issuer, clientId, clientSecret } = this.settings;
    const execute = [oidc.enableNonRepudiationChecks];
    // The settings allow http only on loopback.
    if (new URL(issuer).protocol === 'http:') execute.push(oidc.allowInsecureRequests);
    const configuration = await oidc
      .discovery(new URL(issuer), clientId, undefined, authenticationBy(clientSecret), { execute, timeout: TIMEOUT_S })
      .catch((error: unknown) => {
        throw new SpineError('UNAVAILABLE', `Cannot read the metadata of the provider ${issuer}: ${faultOf(error)}.`);
      });
    this.known = { configuration, untilMs: performance.now() + METADATA_FOR_MS };
    return configuration;
  }
}

function authenticationBy(secret: string | undefined): oidc.ClientAuth {
  if (secret === undefined) return oidc.None();
  return (server, ...request) => {
    const takesBasic = server.token_endpoint_auth_methods_supported?.includes('client_secret_basic') ?? true;
    (takesBasic ? oidc.ClientSecretBasic : oidc.ClientSecretPost)(secret)(server, ...request);
  };
}

/** A name may itself hold dots, as the URLs do that some providers demand, so the whole is tried first. */
function claimAt(claims: unknown, path: string): unknown {
  const member = (value: unknown, name: string): unknown =>
    typeof value === 'object' && value !== null && Object.hasOwn(value, name) ? Reflect.get(value, name) : undefined;
  return member(claims, path) ?? path.split('.').reduce(member, claims);
}

function textOf(claim: unknown): string | null {
  return typeof claim === 'string' && claim !== '' ? claim.slice(0, MAX_PROFILE_LENGTH) : null;
}

function faultOf(error: unknown): string {
  if (error instanceof oidc.AuthorizationResponseError || error instanceof oidc.ResponseBodyError) {
    return `it answered ${quote(error.error)}${error.error_description ? `, ${quote(error.error_description)}` : ''}`;
  }
  if (error instanceof oidc.WWWAuthenticateChallengeError) {
    return "it refused the hub's credentials. Check SPINE_OIDC_CLIENT_ID and SPINE_OIDC_CLIENT_SECRET";
  }
  return causeOf(error instanceof Error && error.cause instanceof Error ? error.cause : error);
}
