import 'reflect-metadata';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { type DynamicModule, Module, type Type } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { CqrsModule } from '@nestjs/cqrs';
import { GraphQLModule, GraphQLSchemaHost } from '@nestjs/graphql';
import { FastifyAdapter, type NestFastifyApplication } from '@nestjs/platform-fastify';
import { type Logger, pino } from 'pino';
import { breachError, isDeliveryPaused, KeptCheckpoints, Notary, voidLeases } from '#audit';
import { type Database, openDatabase } from '#database';
import { Eraser, Retention } from '#erasure';
import { AccessTokens } from '#identity';
import { Dispatcher } from '#inbox';
import { EventLog } from '#log';
import { Hooks, Sweeper } from '#messaging';
import { PartnerExpiry, shieldFromPartners } from '#partners';
import { SignInSettings } from '#people';
import { ApprovalExpiry } from '#policy';
import { causeOf, LIMITS } from '#protocol';
import { Canceller, PauseKeeper } from '#runs';
import { bootstrap } from './bootstrap.js';
import { Calls } from './calls.js';
import { capabilities, hooks as ownHooks, model } from './capabilities.js';
import { graphqlOverHttp } from './graphql-http.js';
import { graphqlOverWebSocket } from './graphql-websocket.js';
import { HealthController } from './health.controller.js';
import { discardUnread, HttpErrors } from './http-errors.js';
import { JoinController } from './join.controller.js';
import { OAuthController } from './oauth.controller.js';
import type { HubSettings } from './settings.js';
import { SignInController } from './sign-in.controller.js';
import { type Sweep, Upkeep } from './upkeep.js';

/** How long a stopping hub lets the calls under way finish. */
const STOP_GRACE_MS = 10_000;

/** The providers that the background loop runs, in this order. */
const SWEEPS: Type<Sweep>[] = [
  Notary,
  PartnerExpiry,
  Sweeper,
  Canceller,
  PauseKeeper,
  ApprovalExpiry,
  Eraser,
  Retention,
  Dispatcher,
];

export interface Hub {
  /** Where it listens. */
  readonly url: string;
  readonly log: EventLog;
  /** Resolves with the cause if the hub begins to stop by itself, because a log has lost events or ended its key. */
  readonly failed: Promise<Error>;
  /** Answers the calls under way, then lets go of the port and the database. */
  stop(): Promise<void>;
}

/** Migrates the database and serves. A failure to start is an Error of one line, and leaves nothing open. */
export async function startHub(settings: HubSettings, moreHooks = new Hooks()): Promise<Hub> {
  const database = await openDatabase(settings.database);
  try {
    return await serve(database, settings, Hooks.of(ownHooks, moreHooks));
  } catch (error) {
    await database.close();
    throw error;
  }
}

async function serve(database: Database, settings: HubSettings, hooks: Hooks): Promise<Hub> {
  const logger = pino({ level: settings.logLevel }, process.stderr);
  const log = new EventLog(database, model, settings);
  const heads = await log.poll();
  const checkpoints = new KeptCheckpoints(settings.checkpointsPath);
  await Notary.requireLogs(log, checkpoints);
  const hubKey = await bootstrap(log, settings);
  const notary = await Notary.open(log, checkpoints, hubKey);
  for (const { namespace } of heads) {
    if (!isDeliveryPaused(await log.registry(namespace))) continue;
    await voidLeases(log, hooks, namespace);
    logger.warn({ namespace }, 'Delivery is paused after a restore, until `spine audit resume`');
  }

  const adapter = new FastifyAdapter({
    bodyLimit: LIMITS.requestBytes.max,
    // Or one idle keep-alive connection would hold up a stop.
    forceCloseConnections: true,
    // A schema may name any property, and nothing here merges a request into another object.
    onProtoPoisoning: 'ignore',
    onConstructorPoisoning: 'ignore',
  });
  adapter.getInstance().addHook('onError', ({ raw }) => discardUnread(raw));
  const server: Server = adapter.getInstance().server;
  let { port } = settings;
  const calls = new Calls();
  const tokens = new AccessTokens({
    hubKey,
    lifetimeS: settings.tokenLifetimeS,
    issuer: () => settings.publicUrl ?? `http://127.0.0.1:${port}`,
    nowMs: () => log.clock.estimateMs(),
  });

  const signIn = new SignInSettings(settings.oidc, settings.sessionLifetimeMs);
  const root = HubModule.of({ log, notary, hooks, tokens, signIn, calls, logger });
  const app = await NestFactory.create<NestFastifyApplication>(root, adapter, { logger: false, abortOnError: false });
  await app.useGlobalFilters(new HttpErrors(logger)).init();
  const sockets = graphqlOverWebSocket(server, app.get(GraphQLSchemaHost).schema, { tokens, calls, logger });
  try {
    await app.listen(port, settings.host);
  } catch (error) {
    await app.close();
    throw new Error(`Cannot listen on ${settings.host}:${port}: ${listenFault(error)}.`, { cause: error });
  }
  ({ port } = server.address() as AddressInfo);
  const upkeep = app.get(Upkeep);
  upkeep.start();

  let stopped: Promise<void> | undefined;
  const stop = async (): Promise<void> => {
    await Promise.all([upkeep.stop(), calls.stop(STOP_GRACE_MS)]);
    sockets.close();
    await app.close();
    await log.idle();
    await notary.close().catch((error: unknown) => logger.error({ err: error }, 'Cannot keep the last checkpoint'));
    await database.close();
  };
  const breached = log.continuity.breached.then((breach) => breachError(breach, checkpoints));
  const failed = Promise.race([breached, notary.keyEnded]).then((failure) => {
    logger.fatal(failure.message);
    void (stopped ??= stop());
    return failure;
  });
  const host = settings.host.includes(':') ? `[${settings.host}]` : settings.host;
  return { url: `http://${host}:${port}`, log, failed, stop: () => (stopped ??= stop()) };
}

function listenFault(error: unknown): string {
  const { code } = error as NodeJS.ErrnoException;
  if (code === 'EADDRINUSE') return 'the port is in use. Stop what holds it, or choose another --port';
  if (code === 'EADDRNOTAVAIL') return 'this machine has no such address. Choose another --host';
  return causeOf(error);
}

@Module({})
class HubModule {
  static of(parts: {
    log: EventLog;
    notary: Notary;
    hooks: Hooks;
    tokens: AccessTokens;
    signIn: SignInSettings;
    calls: Calls;
    logger: Logger;
  }): DynamicModule {
    const { log, notary, hooks, tokens, signIn, calls, logger } = parts;
    return {
      module: HubModule,
      imports: [
        CqrsModule.forRoot(),
        GraphQLModule.forRoot({
          ...graphqlOverHttp(tokens, calls, logger),
          transformSchema: (schema) => shieldFromPartners(schema, log),
        }),
      ],
      controllers: [OAuthController, JoinController, SignInController, HealthController],
      providers: [
        { provide: EventLog, useValue: log },
        { provide: Notary, useValue: notary },
        { provide: Hooks, useValue: hooks },
        { provide: AccessTokens, useValue: tokens },
        { provide: SignInSettings, useValue: signIn },
        { provide: Upkeep, inject: SWEEPS, useFactory: (...sweeps: Sweep[]) => new Upkeep(log, sweeps, logger) },
        ...capabilities.flatMap(({ providers }) => providers),
      ],
    };
  }
}
