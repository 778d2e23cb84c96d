import type { IncomingMessage } from 'node:http';
import { Readable } from 'node:stream';
import { Controller, Get, Header, Post, Req, Res } from '@nestjs/common';
import type { Signer } from '#a2a';
import { AccessTokens } from '#identity';
import { EventLog } from '#log';
import { clientId, KEY_SET_PATH, parseClientId, SpineError } from '#protocol';
import { Gateways } from './gateways.js';
import { GatewayRoute } from './http-gate.js';

const CARD_PATH = '/.well-known/agent-card.json';
const CACHED = 'public, max-age=60';

interface Request {
  raw: IncomingMessage;
  params: { '*': string };
  query: Record<string, unknown>;
  body: unknown;
}

interface Reply {
  status(code: number): { headers(values: object): { send(body: unknown): unknown } };
}

/** The A2A library is loaded by the first call that needs it, so that no start waits for it. */
@Controller()
export class A2aController {
  constructor(
    private readonly gateways: Gateways,
    private readonly tokens: AccessTokens,
    private readonly log: EventLog,
  ) {}

  /** What a card's signature is checked against. */
  @Get(KEY_SET_PATH)
  @Header('cache-control', CACHED)
  keySet(): object {
    const { kid, publicJwk } = this.signer.key;
    return { keys: [{ ...publicJwk, kid, alg: 'EdDSA', use: 'sig' }] };
  }

  @Get('a2a/*')
  @Header('cache-control', CACHED)
  async card(@Req() { params }: Request): Promise<object> {
    const { namespace, name } = addressIn(params['*'], CARD_PATH);
    const { offerOf, publicCard } = await import('#a2a');
    return publicCard(offerOf(await this.log.registryAtHand(namespace), name), this.signer);
  }

  @Post('a2a/*')
  @GatewayRoute()
  async call(@Req() { raw, params, query, body }: Request, @Res() reply: Reply): Promise<void> {
    const { answerCall, offerOf } = await import('#a2a');
    const delegate = this.gateways.delegateOf(raw);
    const version = raw.headers['a2a-version'] ?? query['A2A-Version'];
    const answer = await answerCall({
      delegate,
      offer: async () => {
        const { namespace, name } = addressIn(params['*'].replace(/\/$/, ''), '');
        const own = delegate.caller.namespace;
        if (namespace === own) return offerOf(await this.log.registry(own), name);
        throw new SpineError('FORBIDDEN', `This token opens only the agents at /a2a/${clientId(own, 'NAME')}/.`);
      },
      signer: this.signer,
      version: typeof version === 'string' ? version : undefined,
      body,
    });
    const content = 'body' in answer ? answer.body : Readable.from(answer.frames, { objectMode: false });
    await reply.status(answer.status).headers(answer.headers).send(content);
  }

  private get signer(): Signer {
    const { issuer, hubKey } = this.tokens.settings;
    return { url: issuer(), key: hubKey };
  }
}

/** An agent's address is its client id: its name, after its namespace unless that is `default`. */
function addressIn(path: string, ending: string): { namespace: string; name: string } {
  const address = path.endsWith(ending) ? parseClientId(path.slice(0, path.length - ending.length)) : undefined;
  if (address) return address;
  throw new SpineError('NOT_FOUND', `An agent is at /a2a/NAME/, and its card at /a2a/NAME${CARD_PATH}.`);
}
