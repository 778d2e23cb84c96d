import type { IncomingMessage } from 'node:http';
import { Inject, Injectable } from '@nestjs/common';
import { GraphQLSchemaHost } from '@nestjs/graphql';
import { type DocumentNode, execute } from 'graphql';
import type { Logger } from 'pino';
import { Delegate, type Host } from '#gateway';
import { AccessTokens, type Call, originOf, tokenExpired } from '#identity';
import { EventLog } from '#log';
import { createSeal, SpineError } from '#protocol';
import type { Result } from '#sdk';
import type { OpenCall } from './calls.js';
import type { Release } from './capacity.js';
import { readOperation } from './documents.js';
import { HttpGate } from './http-gate.js';
import { LOGGER } from './logger.js';
import { formatRefusal, refusalBehind } from './refusal.js';

/** What the hub lends to its gateways: GraphQL with no transport, and its key. */
@Injectable()
export class Gateways implements Host {
  constructor(
    private readonly gate: HttpGate,
    private readonly graphql: GraphQLSchemaHost,
    private readonly tokens: AccessTokens,
    private readonly log: EventLog,
    @Inject(LOGGER) private readonly logger: Logger,
  ) {}

  /** For a request on a `GatewayRoute`. */
  delegateOf(request: IncomingMessage): Delegate {
    return new Delegate(this, this.gate.callOf(request)).traced(request.headers);
  }

  async execute<Data>({ caller, signal }: Call, query: string, variables: object): Promise<Result<Data>> {
    // A stream can outlast its token, and makes any number of operations. Each gives back what it took as it ends.
    if (this.tokens.settings.nowMs() >= caller.expiresAtMs) throw tokenExpired();
    const releases: Release[] = [];
    const contextValue: Omit<OpenCall, 'end'> = { caller, signal, atEnd: (release) => void releases.push(release) };
    try {
      const { data, errors } = await execute({
        schema: this.graphql.schema,
        document: this.documentOf(query),
        variableValues: variables as Record<string, unknown>,
        contextValue,
      });
      return { data, errors: errors?.map((error) => formatRefusal(error, this.logger)) } as Result<Data>;
    } finally {
      for (const release of releases) release();
    }
  }

  async seal({ caller }: Call, headers: readonly string[]): Promise<string> {
    const { name: sender, kid: callerKid } = caller;
    if (callerKid === undefined) throw new SpineError('FORBIDDEN', `${sender} is not an agent, and sends nothing.`);
    const { hubKey: key, nowMs } = this.tokens.settings;
    const origin = originOf(await this.log.registry(caller.namespace));
    return createSeal(headers, { key, sender, origin, nowMs: nowMs(), callerKid });
  }

  refusalFor(error: unknown): SpineError {
    return refusalBehind(error, this.logger);
  }

  /** A gateway writes its own operations, so a wrong one is a fault of the hub's. */
  private documentOf(query: string): DocumentNode {
    const read = readOperation(this.graphql.schema, query);
    if ('errors' in read) throw new Error(`A gateway's operation is not valid: ${read.errors[0]?.message}`);
    return read.document;
  }
}
