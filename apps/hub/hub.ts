import 'reflect-metadata';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { type DynamicModule, Module, type Type } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { CqrsModule } from '@nestjs/cqrs';
import { GraphQLModule, GraphQLSchemaHost } from '@nestjs/graphql';
import { FastifyAdapter, type NestFastifyApplication } from '@nestjs/platform-fastify';
import type { Logger } from 'pino';
import { breachError, isDeliveryPaused, KeptCheckpoints, Notary, requireKeptLogs, voidLeases } from '#audit';
import { type Database, durabilityWarnings, openDatabase } from '#database';
import { Eraser, Retention } from '#erasure';
import { AccessTokens } from '#identity';
import { Dispatcher } from '#inbox';
import { allOf, EventLog } from '#log';
import { Hooks, QueuePoller, Sweeper } from '#messaging';
import { Activity, Exposition } from '#metrics';
import { PartnerExpiry, shieldFromPartners } from '#partners';
import { SignInSettings } from '#people';
import { ApprovalExpiry } from '#policy';
import { causeOf, LIMITS } from '#protocol';
import { PartSweeper } from '#records';
import { Spreader } from '#retraction';
import { Canceller, PauseKeeper } from '#runs';
import { HubSpans } from '#tracing';
import { A2aController } from './a2a.controller.js';
import { bootstrap } from './bootstrap.js';
import { Calls } from './calls.js';
import { capabilities, hooks as ownHooks, model } from './capabilities.js';
import { Capacity } from './capacity.js';
import { ConsoleController } from './console.controller.js';
import { Gateways } from './gateways.js';
import { graphqlOverHttp } from './graphql-http.js';
import { graphqlOverWebSocket } from './graphql-websocket.js';
import { HealthController } from './health.controller.js';
import { HttpErrors } from './http-errors.js';
import { HttpGate } from './http-gate.js';
import { JoinController } from './join.controller.js';
import { limitFields } from './limit-fields.js';
import { createLogger, LOGGER, overloadWarner } from './logger.js';
import { McpController } from './mcp.controller.js';
import { MetricsAccess, MetricsController } from './metrics.controller.js';
import { OAuthController } from './oauth.controller.js';
import { Renewals } from './renewals.js';
import type { HubSettings } from './settings.js';
import { SignInController } from './sign-in.controller.js';
import { Strangers } from './strangers.js';
import { type Sweep, Upkeep } from './upkeep.js';
import { acceptWebSockets } from './websockets.js';

/** How long a stopping hub lets the calls under way finish. */
const STOP_GRACE_MS = 10_000;
/** How long it takes in all, before it gives up on a database that does not answer. */
const STOP_DEADLINE_MS = 15_000;
/** How long a client may take to send one request. */
const SEND_TIMEOUT_MS = 120_000;

/** The providers that the background loop runs, in this order. */
const SWEEPS: Type<Sweep>[] = [
  Notary,
  PartnerExpiry,
  QueuePoller,
  Sweeper,
  Canceller,
  Spreader,
  PauseKeeper,
  ApprovalExpiry,
  Eraser,
  Retention,
  PartSweeper,
  Dispatcher,
];

export interface Hub {
  /** Where it listens. */
  readonly url: string;
  readonly log: EventLog;
  readonly logger: Logger;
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
  const logger = createLogger(settings.logLevel);
  const activity = new Activity(overloadWarner(logger));
  const spans = settings.exportsTraces ? await HubSpans.start(database, (fault) => logger.warn(fault)) : undefined;
  const observer = spans ? allOf(activity, spans) : activity;
  const log = new EventLog(database, model, { notify: settings.notify, observer });
  const heads = await log.poll();
  const checkpoints = new KeptCheckpoints(settings.checkpointsPath);
  await requireKeptLogs(log, checkpoints);
  const hubKey = await bootstrap(log, settings);
  const notary = await Notary.open(log, checkpoints, hubKey);
  for (const { namespace } of heads) {
    if (!isDeliveryPaused(await log.registry(namespace))) continue;
    await voidLeases(log, hooks, namespace);
    logger.warn({ namespace }, 'Delivery is paused after a restore, until `spine audit resume`');
  }
  const isServer = settings.database !== 'memory' && 'url' in settings.database;
  const risks = isServer ? await durabilityWarnings(database) : [];

  const adapter = new FastifyAdapter({
    // The gate allows more to a caller with a token.
    bodyLimit: LIMITS.unauthenticatedBytes.max,
    requestTimeout: SEND_TIMEOUT_MS,
    // Or one idle keep-alive connection would hold up a stop.
    forceCloseConnections: true,
    // The console's URL of a message has its id, which may be one longer than the default of 100.
    routerOptions: { maxParamLength: 256 },
    // A schema may name any property, and nothing here merges a request into another object.
    onProtoPoisoning: 'ignore',
    onConstructorPoisoning: 'ignore',
  });
  const server: Server = adapter.getInstance().server;
  let { port } = settings;
  const calls = new Calls(new Capacity((limit) => activity.shed(limit)));
  const strangers = new Strangers(server, (limit) => activity.shed(limit));
  const tokens = new AccessTokens({
    hubKey,
    lifetimeS: settings.tokenLifetimeS,
    issuer: () => settings.publicUrl ?? `http://127.0.0.1:${port}`,
    nowMs: () => log.clock.estimateMs(),
  });

  const signIn = new SignInSettings(settings.oidc, settings.sessionLifetimeMs);
  const gate = new HttpGate(tokens, calls, strangers);
  const load = { calls: () => calls.size, subscriptions: () => calls.capacity.used('subscriptionsPerAgent') };
  const exposition = new Exposition(log, activity, load, (err) => logger.error({ err }, 'Cannot read the gauges'));
  const root = HubModule.of({ settings, log, notary, hooks, tokens, signIn, calls, gate, exposition, logger });
  const app = await NestFactory.create<NestFastifyApplication>(root, adapter, { logger: false, abortOnError: false });
  gate.mount(adapter, app.get(Renewals));
  await app.useGlobalFilters(new HttpErrors(logger)).init();
  const protocol = graphqlOverWebSocket(app.get(GraphQLSchemaHost).schema, tokens, logger);
  const sockets = acceptWebSockets(server, protocol, { calls, strangers, logger });
  try {
    await app.listen(port, settings.host);
  } catch (error) {
    exposition.close();
    await app.close();
    throw new Error(`Cannot listen on ${settings.host}:${port}: ${listenFault(error)}.`, { cause: error });
  }
  ({ port } = server.address() as AddressInfo);
  const upkeep = app.get(Upkeep);
  upkeep.start();
  const url = `http://${settings.host.includes(':') ? `[${settings.host}]` : settings.host}:${port}`;
  logger.info({ url, publicUrl: tokens.settings.issuer(), database: database.engine.location }, 'The hub has started');
  for (const warning of risks) logger.warn(`In the database, ${warning}`);

  const close = async (): Promise<void> => {
    const swept = upkeep.stop();
    await calls.stop(STOP_GRACE_MS);
    if (calls.size > 0) logger.warn({ calls: calls.size }, 'Cutting off the calls that have not finished');
    sockets.close();
    exposition.close();
    await Promise.all([app.close(), swept]);
    await log.idle();
    await notary.close().catch((error: unknown) => logger.error({ err: error }, 'Cannot keep the last checkpoint'));
    await spans?.close();
    await database.close();
  };
  let stopped: Promise<void> | undefined;
  const stop = async (delayMs: number): Promise<void> => {
    logger.info({ calls: calls.size }, 'The hub is stopping');
    upkeep.announceStop();
    if (delayMs > 0) await sleep(delayMs);
    if (await endsWithin(STOP_DEADLINE_MS, close())) logger.info('The hub has stopped');
    else logger.error('The hub has stopped without waiting any longer for its database');
  };
  const breached = log.continuity.breached.then((breach) => breachError(breach, checkpoints));
  const failed = Promise.race([breached, notary.keyEnded]).then((failure) => {
    logger.fatal(failure.message);
    void (stopped ??= stop(0));
    return failure;
  });
  return { url, log, logger, failed, stop: () => (stopped ??= stop(settings.stopDelayMs)) };
}

async function endsWithin(limitMs: number, work: Promise<void>): Promise<boolean> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<boolean>((resolve) => (timer = setTimeout(resolve, limitMs, false)));
  return Promise.race([work.then(() => true), late]).finally(() => clearTimeout(timer));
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
    settings: HubSettings;
    log: EventLog;
    notary: Notary;
    hooks: Hooks;
    tokens: AccessTokens;
    signIn: SignInSettings;
    calls: Calls;
    gate: HttpGate;
    exposition: Exposition;
    logger: Logger;
  }): DynamicModule {
    const { settings, log, notary, hooks, tokens, signIn, calls, gate, exposition, logger } = parts;
    return {
      module: HubModule,
      imports: [
        CqrsModule.forRoot(),
        GraphQLModule.forRoot({
          ...graphqlOverHttp(gate, logger),
          transformSchema: (schema) => limitFields(shieldFromPartners(schema, log), calls),
        }),
      ],
      controllers: [
        A2aController,
        OAuthController,
        JoinController,
        SignInController,
        HealthController,
        MetricsController,
        McpController,
        ConsoleController,
      ],
      providers: [
        { provide: EventLog, useValue: log },
        { provide: Notary, useValue: notary },
        { provide: Hooks, useValue: hooks },
        { provide: AccessTokens, useValue: tokens },
        { provide: SignInSettings, useValue: signIn },
        { provide: Exposition, useValue: exposition },
        { provide: MetricsAccess, useValue: new MetricsAccess(settings) },
        { provide: HttpGate, useValue: gate },
        { provide: LOGGER, useValue: logger },
        Gateways,
        Renewals,
        { provide: Upkeep, inject: SWEEPS, useFactory: (...sweeps: Sweep[]) => new Upkeep(log, sweeps, logger) },
        ...capabilities.flatMap(({ providers }) => providers),
      ],
    };
  }
}
