import { timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { Controller, Get, Headers, Res } from '@nestjs/common';
import { Exposition } from '#metrics';
import { sha256, SpineError } from '#protocol';
import { isLoopback } from './loopback.js';
import type { HubSettings } from './settings.js';

/** Who may read the metrics. They name the agents and contracts of every namespace. */
export class MetricsAccess {
  constructor(private readonly settings: Pick<HubSettings, 'metricsToken' | 'host' | 'publicUrl'>) {}

  require(headers: IncomingHttpHeaders): void {
    const { metricsToken } = this.settings;
    if (metricsToken === undefined) {
      if (this.isLocal(headers)) return;
      throw new SpineError('FORBIDDEN', 'Beyond loopback, a hub serves its metrics only with SPINE_METRICS_TOKEN set.');
    }
    const given = /^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1] ?? '';
    if (timingSafeEqual(Buffer.from(sha256(given)), Buffer.from(sha256(metricsToken)))) return;
    throw new SpineError(
      'UNAUTHENTICATED',
      'Send "Authorization: Bearer <token>", with the SPINE_METRICS_TOKEN of this hub.',
    );
  }

  /** The headers give away a proxy that the settings do not mention, and a web page whose name was pointed here. */
  private isLocal(headers: IncomingHttpHeaders): boolean {
    const { host, publicUrl = 'http://127.0.0.1' } = this.settings;
    const hosts = [host, new URL(publicUrl).hostname, headers.host?.replace(/:\d+$/, '') ?? ''];
    return hosts.every(isLoopback) && !headers.forwarded && !headers['x-forwarded-for'];
  }
}

@Controller()
export class MetricsController {
  constructor(
    private readonly access: MetricsAccess,
    private readonly exposition: Exposition,
  ) {}

  @Get('metrics')
  async metrics(
    @Headers() headers: IncomingHttpHeaders,
    @Res() reply: { type(contentType: string): { send(body: Buffer): void } },
  ): Promise<void> {
    this.access.require(headers);
    const page = await this.exposition.page();
    reply.type(Exposition.CONTENT_TYPE).send(page);
  }
}
