import type { IncomingMessage } from 'node:http';
import { All, Controller, Get, Req } from '@nestjs/common';
import { AccessTokens } from '#identity';
import { MCP_PATH } from '#protocol';
import { Gateways } from './gateways.js';
import { GatewayRoute, RESOURCE_METADATA_PATH } from './http-gate.js';

@Controller()
export class McpController {
  constructor(
    private readonly gateways: Gateways,
    private readonly tokens: AccessTokens,
  ) {}

  /** RFC 9728. */
  @Get(RESOURCE_METADATA_PATH + MCP_PATH)
  metadata(): Record<string, unknown> {
    const issuer = this.tokens.settings.issuer();
    return {
      resource: issuer + MCP_PATH,
      resource_name: 'Spine',
      authorization_servers: [issuer],
      bearer_methods_supported: ['header'],
    };
  }

  @All(MCP_PATH)
  @GatewayRoute({ resource: MCP_PATH })
  async serve(@Req() { raw, body }: { raw: IncomingMessage; body: unknown }): Promise<Response> {
    if (raw.method !== 'POST') return new Response(null, { status: 405, headers: { allow: 'POST' } });
    // On first use, since the library is slow to load and many hubs never need it.
    const { serveMcp } = await import('#mcp');
    const headers = Object.entries(raw.headersDistinct).flatMap(([name, values = []]) =>
      values.map((value): [string, string] => [name, value]),
    );
    const request = new Request(this.tokens.settings.issuer() + MCP_PATH, { method: 'POST', headers });
    return serveMcp(this.gateways.delegateOf(raw), request, body);
  }
}
