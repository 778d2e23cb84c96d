import type { IncomingMessage, ServerResponse } from 'node:http';
import { type FastifyAdapter, RouteConfig } from '@nestjs/platform-fastify';
import type { AccessTokens, Caller } from '#identity';
import { asRefusal, LIMITS, MCP_PATH, SpineError } from '#protocol';
import type { Calls, OpenCall } from './calls.js';
import type { Release } from './capacity.js';
import type { OpenRequest, Renewals } from './renewals.js';
import type { Strangers } from './strangers.js';
import { Turns } from './turns.js';
import { declaredBytes, discardUnread, leaveUnread } from './unread-body.js';

export const GRAPHQL_PATH = '/graphql';

/** What the gate reads of a route. */
export interface Route {
  url?: string | undefined;
  config?: object | undefined;
}

interface GatewayConfig {
  /** `resource` is a path that has RFC 9728 metadata, which a refused token is pointed to. */
  gateway?: { resource?: string };
}

/** Marks a controller's route as a gateway's. It takes a valid token, and has the limits of GraphQL. */
export function GatewayRoute(gateway: GatewayConfig['gateway'] = {}): MethodDecorator {
  return RouteConfig({ gateway });
}

export function takesToken(route: Route): boolean {
  return route.url === GRAPHQL_PATH || gatewayOf(route) !== undefined;
}

function gatewayOf(route: Route): GatewayConfig['gateway'] {
  const config: GatewayConfig | undefined = route.config;
  return config?.gateway;
}

export const RESOURCE_METADATA_PATH = '/.well-known/oauth-protected-resource';

/** These answer from memory, and must answer under any load. */
const NEVER_SHED = [
  '/healthz',
  '/readyz',
  '/metrics',
  '/.well-known/oauth-authorization-server',
  RESOURCE_METADATA_PATH + MCP_PATH,
];

/** Every query of a principal waits behind those that strangers have under way. */
const STRANGERS_AT_ONCE = 4;

/**
 * Decides what an HTTP request may cost, before its body is read. GraphQL and the gateways take a valid token. Every
 * other route is open to strangers, so it gets a small body and shares a few places.
 */
export class HttpGate {
  private readonly admitted = new WeakMap<IncomingMessage, OpenCall>();
  private readonly turns = new Turns(STRANGERS_AT_ONCE);

  constructor(
    private readonly tokens: AccessTokens,
    private readonly calls: Calls,
    private readonly strangers: Strangers,
  ) {}

  callOf(request: IncomingMessage): OpenCall {
    const call = this.admitted.get(request);
    if (!call) throw new Error('A request has reached its route without passing the gate.');
    return call;
  }

  /** Before any route is added. */
  mount(adapter: FastifyAdapter, renewals: Renewals): void {
    const fastify = adapter.getInstance();
    fastify.addHook('onRoute', (route) => {
      if (takesToken(route)) {
        route.bodyLimit = LIMITS.requestBytes.max;
      } else if (!NEVER_SHED.includes(route.url)) {
        const { handler } = route;
        route.handler = (request, reply) =>
          this.calls.attend(async () => {
            const release = await this.placeFor(request, renewals);
            try {
              return await handler.call(fastify, request, reply);
            } finally {
              release();
            }
          });
      }
    });
    fastify.addHook('onRequest', async ({ raw, routeOptions }, reply) => {
      // By pipelining, one connection could bring any number of requests at once.
      if (!reply.raw.socket && this.strangers.has(raw.socket)) raw.socket.destroy();
      if (raw.socket.destroyed) reply.hijack();
      else if (takesToken(routeOptions)) await this.admit(raw, reply.raw, routeOptions);
      else this.strangers.add(raw.socket);
    });
    fastify.addHook('onError', async ({ raw }) => {
      if (!this.strangers.has(raw.socket)) await discardUnread(raw);
    });
    fastify.addHook('onSend', ({ raw, routeOptions }, reply, _payload, done) => {
      if (reply.statusCode === 401 && takesToken(routeOptions))
        reply.header('www-authenticate', this.challenge(raw, routeOptions));
      const isLeft = !raw.complete && (declaredBytes(raw) ?? Infinity) > LIMITS.unauthenticatedBytes.max;
      if (isLeft) leaveUnread(raw);
      if (isLeft || this.calls.stopping) reply.header('connection', 'close');
      done();
    });
  }

  private async admit(request: IncomingMessage, response: ServerResponse, route: Route): Promise<void> {
    const caller = await this.authenticate(request, route).catch(asRefusal);
    if (caller instanceof SpineError) {
      this.strangers.add(request.socket);
      throw caller;
    }
    this.strangers.recognise(request.socket);
    const call = this.calls.open(caller);
    if (request.socket.destroyed) call.end();
    else endWithResponse(call, request, response);
    this.reserveBody(call, request);
    this.admitted.set(request, call);
  }

  private async authenticate({ headers }: IncomingMessage, route: Route): Promise<Caller> {
    // Against DNS rebinding, MCP requires that a request from any other site's page is refused, whatever its token.
    if (headers.origin !== undefined && gatewayOf(route)) {
      const { origin } = new URL(this.tokens.settings.issuer());
      if (headers.origin !== origin) throw new SpineError('FORBIDDEN', `Only a page of ${origin} may call a gateway.`);
    }
    return this.tokens.authenticate(headers.authorization);
  }

  /** RFC 6750 names an error only where there was a token to refuse. */
  private challenge({ headers }: IncomingMessage, route: Route): string {
    const resource = gatewayOf(route)?.resource;
    if (resource === undefined) return 'Bearer';
    const metadata = `resource_metadata="${this.tokens.settings.issuer()}${RESOURCE_METADATA_PATH}${resource}"`;
    return headers.authorization === undefined ? `Bearer ${metadata}` : `Bearer error="invalid_token", ${metadata}`;
  }

  private reserveBody(call: OpenCall, request: IncomingMessage): void {
    const take = (bytes: number): Release => this.calls.capacity.take('bytesInFlight', call.caller, bytes);
    const { max } = LIMITS.requestBytes;
    const declared = declaredBytes(request);
    let release = take(Math.min(declared ?? max, max));
    call.atEnd(() => release());
    if (declared !== undefined) return;
    // A body in chunks counts as the largest until its size is known.
    let bytes = 0;
    request.pause().on('data', ({ length }: Buffer) => (bytes += length));
    request.once('end', () => {
      if (call.signal.aborted || bytes > max) return;
      release();
      release = take(bytes);
    });
  }

  /** Once strangers have taken their turns or their places, a principal that renews its token goes past them. */
  private async placeFor(request: OpenRequest, renewals: Renewals): Promise<Release> {
    const { capacity } = this.calls;
    const isCrowded = this.turns.areTaken || capacity.used('unauthenticatedCalls') >= LIMITS.unauthenticatedCalls.max;
    const principal = isCrowded ? await renewals.principalOf(request) : undefined;
    if (principal) return capacity.take('queriesInFlight', principal);

    const releasePlace = capacity.take('unauthenticatedCalls', undefined);
    // A GET may wait long for the identity provider, and makes no query until that has vouched for someone.
    const releaseTurn = request.method === 'POST' ? await this.turns.take() : undefined;
    return () => {
      releaseTurn?.();
      releasePlace();
    };
  }
}

function endWithResponse(call: OpenCall, { socket }: IncomingMessage, response: ServerResponse): void {
  response.once('close', call.end);
  if (response.socket) return;
  // The response to a pipelined request is not told if the connection closes before its turn.
  socket.setMaxListeners(0).once('close', call.end);
  call.atEnd(() => socket.off('close', call.end));
}
