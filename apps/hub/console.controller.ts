import type { IncomingHttpHeaders } from 'node:http';
import { Controller, Get, Param, Req, Res } from '@nestjs/common';
import { AccessTokens } from '#identity';
import { SpineError } from '#protocol';
import { type ConsoleFiles, readConsoleFiles } from './console-files.js';
import { asText } from './sign-in-pages.js';

/** The console's screens. They are listed, so that a mistyped route of the API still gets its 404. */
const SCREENS = [
  '',
  'inbox',
  'map',
  'explorer',
  ...['runs', 'contracts', 'agents', 'log'].flatMap((list) => [list, `${list}/:one`]),
];

/** Nothing inline, nothing from elsewhere, and no string that a script could turn into markup. */
const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self'",
  "connect-src 'self'",
  "base-uri 'self'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
  "trusted-types 'none'",
].join('; ');

const PAGE_HEADERS = {
  'content-type': 'text/html; charset=utf-8',
  'content-security-policy': POLICY,
  'cross-origin-opener-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
  // A URL may hold a business key.
  'referrer-policy': 'same-origin',
  'cache-control': 'no-cache',
};

interface Reply {
  headers(values: Record<string, string>): Reply;
  send(body: unknown): void;
}

/** Serves the console's files, which hold no data. All that it shows comes through GraphQL, under the viewer's token. */
@Controller()
export class ConsoleController {
  private files: Promise<ConsoleFiles> | undefined;

  constructor(private readonly tokens: AccessTokens) {}

  @Get(SCREENS)
  async page(@Res() reply: Reply): Promise<void> {
    // Behind a proxy the hub may live under a path, and every URL in the console is relative to this one.
    const base = new URL(`${this.tokens.settings.issuer()}/`).pathname;
    const { page } = await this.read();
    reply.headers(PAGE_HEADERS).send(page.replace('<base href="/"', () => `<base href="${asText(base)}"`));
  }

  @Get('assets/:name')
  async asset(
    @Param('name') name: string,
    @Req() { headers }: { headers: IncomingHttpHeaders },
    @Res() reply: Reply,
  ): Promise<void> {
    const asset = (await this.read()).assets.get(name);
    if (!asset) throw new SpineError('NOT_FOUND', 'This version of the console has no such file. Reload the page.');
    const takesGzip = /\bgzip\b(?!\s*;\s*q=0(?![.\d]*[1-9]))/.test(headers['accept-encoding'] ?? '');
    reply
      .headers({
        'content-type': asset.type,
        'x-content-type-options': 'nosniff',
        'cache-control': 'public, max-age=31536000, immutable',
        vary: 'accept-encoding',
        ...(takesGzip && { 'content-encoding': 'gzip' }),
      })
      .send(takesGzip ? asset.gzipped : asset.plain);
  }

  /** On the first visit, since most hubs never get one. A failure is not kept. */
  private read(): Promise<ConsoleFiles> {
    return (this.files ??= readConsoleFiles().catch((error: unknown) => {
      this.files = undefined;
      throw error;
    }));
  }
}
