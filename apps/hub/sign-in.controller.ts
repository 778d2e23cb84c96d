import type { IncomingHttpHeaders } from 'node:http';
import { Controller, Get, Post, Req, Res } from '@nestjs/common';
import { z } from 'zod';
import { AccessTokens } from '#identity';
import { isoTime } from '#log';
import { type Flow, type Loopback, type Session, Sessions, SignIn } from '#people';
import { CLI_CLIENT_ID, DEFAULT_NAMESPACE, issuesOf, nameSchema, refusalWithIssues, SpineError } from '#protocol';
import { Cookies, SESSION_COOKIE } from './cookies.js';
import { statusOf } from './http-errors.js';
import { commandLinePage, linkPage, PAGE_HEADERS, refusalPage } from './sign-in-pages.js';

/** Each sign-in under way has a cookie, so that tabs do not spoil each other's. Too many would outgrow a header. */
const FLOW_COOKIE = /^flow-[\w-]+$/;
const MAX_FLOWS = 4;

const namespaceSchema = nameSchema.default(DEFAULT_NAMESPACE);
const browserSchema = z.object({
  namespace: namespaceSchema,
  return_to: z
    .string()
    .max(1024)
    .regex(/^\/(?![/\\])[ -~]*$/, 'must be a URL-encoded path on this hub, such as /inbox')
    .default('/'),
});
const commandLineSchema = z.object({
  namespace: namespaceSchema,
  client_id: z.literal(CLI_CLIENT_ID),
  response_type: z.literal('code'),
  redirect_uri: z
    .string()
    .regex(/^http:\/\/(127\.0\.0\.1|\[::1\]):\d{1,5}\/callback$/, 'must be http://127.0.0.1:PORT/callback')
    .refine((uri) => URL.canParse(uri), 'must have a port up to 65535'),
  code_challenge_method: z.literal('S256'),
  code_challenge: z.string().regex(/^[\w-]{43}$/, 'must be a SHA-256 in base64url'),
  state: z.string().max(256).optional(),
});

interface Request {
  url: string;
  query: unknown;
  body: unknown;
  headers: IncomingHttpHeaders;
}

interface Reply {
  status(code: number): Reply;
  headers(values: Record<string, string>): Reply;
  header(name: string, value: string): Reply;
  send(body?: unknown): void;
}

// Not `no-referrer`, under which a browser sends a form with `Origin: null`.
const PRIVATE = { 'cache-control': 'no-store', 'referrer-policy': 'same-origin' };

/** The routes that a browser uses. Only these read a cookie: GraphQL takes bearer tokens and nothing else. */
@Controller()
export class SignInController {
  constructor(
    private readonly signIn: SignIn,
    private readonly sessions: Sessions,
    private readonly tokens: AccessTokens,
  ) {}

  @Get('auth/sign-in')
  begin(@Req() request: Request, @Res() reply: Reply): Promise<void> {
    return navigation(reply, () => {
      const query = parse(browserSchema, request.query);
      return this.toProvider(request, reply, query.namespace, query.return_to);
    });
  }

  /** RFC 8252, for `spine login`. */
  @Get('oauth/authorize')
  authorize(@Req() request: Request, @Res() reply: Reply): Promise<void> {
    return navigation(reply, () => {
      const { namespace, state, ...query } = parse(commandLineSchema, request.query);
      const loopback = { redirectUri: query.redirect_uri, challenge: query.code_challenge, state };
      return this.toProvider(request, reply, namespace, loopback);
    });
  }

  @Get('auth/callback')
  callback(@Req() { url, headers }: Request, @Res() reply: Reply): Promise<void> {
    return navigation(reply, async () => {
      const query = new URL(url, this.publicUrl).searchParams;
      const cookie = `flow-${query.get('state') ?? ''}`;
      const ticket = FLOW_COOKIE.test(cookie) && this.cookies.sentIn(headers).get(cookie);
      if (!ticket) {
        const fault = `This sign-in is over, or did not begin in this browser. Begin again at ${this.publicUrl}.`;
        throw new SpineError('UNAUTHENTICATED', fault);
      }
      reply.header('set-cookie', this.cookies.clear(cookie));
      const flow = await this.signIn.resume(ticket);
      const { destination } = flow;
      if (typeof destination !== 'string') return this.toCommandLine(reply, flow, destination, query);
      this.enter(reply, await this.sessions.start(await this.signIn.complete(flow, query), 'browser'), destination);
    });
  }

  @Get('auth/link')
  showLink(@Res() reply: Reply): void {
    reply.headers({ ...PRIVATE, ...PAGE_HEADERS }).send(linkPage());
  }

  @Post('auth/link')
  useLink(@Req() request: Request, @Res() reply: Reply): Promise<void> {
    return navigation(reply, async () => {
      this.requireOwnPage(request);
      const { code } = parse(z.object({ code: z.string() }), request.body);
      this.enter(reply, await this.sessions.startByLink(code), '/');
    });
  }

  @Post('auth/token')
  async token(@Req() request: Request, @Res() reply: Reply): Promise<void> {
    reply.headers(PRIVATE);
    this.requireOwnPage(request);
    const ticket = this.cookies.sentIn(request.headers).get(SESSION_COOKIE);
    if (!ticket) throw new SpineError('UNAUTHENTICATED', 'This browser has no session. Sign in.');
    const { token, lifetimeS, expiresAtMs } = await this.sessions.token(ticket);
    reply.status(200).send({
      access_token: token,
      token_type: 'Bearer',
      expires_in: lifetimeS,
      session_expires_at: isoTime(expiresAtMs),
    });
  }

  @Post('auth/sign-out')
  async signOut(@Req() request: Request, @Res() reply: Reply): Promise<void> {
    reply.headers(PRIVATE);
    this.requireOwnPage(request);
    await this.sessions.end(this.cookies.sentIn(request.headers).get(SESSION_COOKIE) ?? '');
    reply.status(204).header('set-cookie', this.cookies.clear(SESSION_COOKIE)).send();
  }

  private get publicUrl(): string {
    return this.tokens.settings.issuer();
  }

  private get cookies(): Cookies {
    return new Cookies(this.publicUrl);
  }

  /** SameSite is not enough: a sibling domain, or another port, is the same site. */
  private requireOwnPage({ headers }: Request): void {
    if (headers.origin === new URL(this.publicUrl).origin) return;
    throw new SpineError(
      'FORBIDDEN',
      `Only a page of ${this.publicUrl} may ask this. Open that address, or correct SPINE_PUBLIC_URL.`,
    );
  }

  private async toProvider(request: Request, reply: Reply, namespace: string, to: Flow['destination']): Promise<void> {
    const { url, state, ticket, expiresAtMs } = await this.signIn.begin(namespace, to);
    const underWay = [...this.cookies.sentIn(request.headers).keys()].filter((name) => FLOW_COOKIE.test(name));
    for (const name of underWay.slice(0, 1 - MAX_FLOWS)) reply.header('set-cookie', this.cookies.clear(name));
    // Lax, since the provider's redirect comes from another site.
    const forMs = expiresAtMs - this.tokens.settings.nowMs();
    redirect(reply.header('set-cookie', this.cookies.set(`flow-${state}`, ticket, forMs, 'Lax')), url);
  }

  private async toCommandLine(reply: Reply, flow: Flow, loopback: Loopback, query: URLSearchParams): Promise<void> {
    const back = (answer: Record<string, string>): string => {
      const { redirectUri, state } = loopback;
      return `${redirectUri}?${new URLSearchParams({ ...answer, ...(state && { state }) }).toString()}`;
    };
    try {
      const holder = await this.signIn.complete(flow, query);
      const code = await this.signIn.codeFor(holder, loopback);
      reply.headers(PAGE_HEADERS).send(commandLinePage(holder.label, back({ code })));
    } catch (error) {
      if (!(error instanceof SpineError)) throw error;
      // The command is told, or it would wait on.
      redirect(reply, back({ error: 'access_denied', error_description: error.message }));
    }
  }

  private enter(reply: Reply, { ticket, expiresAtMs }: Session, path: string): void {
    const cookie = this.cookies.set(SESSION_COOKIE, ticket, expiresAtMs - this.tokens.settings.nowMs(), 'Strict');
    redirect(reply.header('set-cookie', cookie), new URL(this.publicUrl + path).href);
  }
}

/** A person is looking at the answer, so a refusal is a page. */
async function navigation(reply: Reply, step: () => Promise<void>): Promise<void> {
  reply.headers(PRIVATE);
  try {
    await step();
  } catch (error) {
    if (!(error instanceof SpineError)) throw error;
    reply.status(statusOf(error)).headers(PAGE_HEADERS).send(refusalPage(error.message));
  }
}

function redirect(reply: Reply, url: string): void {
  reply.status(303).header('location', url).send();
}

function parse<Output>(schema: z.ZodType<Output>, input: unknown): Output {
  const parsed = schema.safeParse(input ?? {});
  if (!parsed.success) throw refusalWithIssues('BAD_REQUEST', 'This request is wrong', issuesOf(parsed.error));
  return parsed.data;
}
