import { join, resolve } from 'node:path';
import { z } from 'zod';
import type { DatabaseSource } from '#database';
import { asksForTraces } from '#otlp';
import type { ProviderSettings } from '#people';
import { parseDuration } from '#protocol';
import { isLoopback } from './loopback.js';

export interface HubSettings {
  /** 0 takes any free port. */
  port: number;
  host: string;
  database: DatabaseSource;
  hubKeyPath: string;
  adminKeyPath: string;
  /** The folder for the latest checkpoint of each namespace. */
  checkpointsPath: string;
  /** The issuer of tokens. Undefined means this hub's own address on loopback. */
  publicUrl: string | undefined;
  tokenLifetimeS: number;
  /** Undefined where people cannot sign in, and operators have only keys. */
  oidc: ProviderSettings | undefined;
  sessionLifetimeMs: number;
  notify: boolean;
  logLevel: string;
  /** Undefined where `/metrics` is served only on loopback. */
  metricsToken: string | undefined;
  /** Whether to export spans. Where to, and how, OpenTelemetry itself reads from the process's variables. */
  exportsTraces: boolean;
  /** How long a stopping hub serves on after `/readyz` has turned 503. */
  stopDelayMs: number;
}

export interface HubFlags {
  port?: number | undefined;
  host?: string | undefined;
  data?: string | undefined;
}

const MAX_TOKEN_LIFETIME_S = 900;
const HOUR_MS = 3_600_000;

const environmentSchema = z.object({
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, 'must be a URL such as postgres://user:password@host:5432/database')
    .optional(),
  SPINE_DATABASE_TIMEOUT: z
    .string()
    .transform((text) => parseDuration(text) ?? 0)
    .refine((ms) => ms >= 2000 && ms <= HOUR_MS, 'must be a duration from 2s to 1h')
    .optional(),
  SPINE_HUB_KEY: z.string().optional(),
  SPINE_PUBLIC_URL: z
    .url({ protocol: /^https?$/, error: 'must be an http or https URL' })
    .refine((url) => !/[?#]/.test(url), 'must have no query or fragment')
    .transform((url) => url.replace(/\/+$/, ''))
    .optional(),
  SPINE_TOKEN_LIFETIME: z
    .string()
    .transform((text) => Math.floor((parseDuration(text) ?? 0) / 1000))
    .refine((seconds) => seconds >= 2 && seconds <= MAX_TOKEN_LIFETIME_S, 'must be a duration from 2s to 15m')
    .default(MAX_TOKEN_LIFETIME_S),
  SPINE_SESSION_LIFETIME: z
    .string()
    .transform((text) => parseDuration(text) ?? 0)
    .refine((ms) => ms >= 2000 && ms <= 7 * 24 * HOUR_MS, 'must be a duration from 2s to 7d')
    .default(8 * HOUR_MS),
  SPINE_OIDC_ISSUER: z
    .string()
    .refine(isProviderUrl, 'must be an https URL, or an http one on loopback, with no password, query or fragment')
    // With the path of the metadata, openid-client would not check which issuer that names.
    .transform((url) => url.replace(/\/\.well-known\/.*$/, ''))
    .optional(),
  SPINE_OIDC_CLIENT_ID: z.string().optional(),
  SPINE_OIDC_CLIENT_SECRET: z.string().optional(),
  SPINE_OIDC_SCOPE: z
    .string()
    .refine(
      (scope) => scope.split(' ').includes('openid'),
      'must be scopes with spaces between them, one of them openid',
    )
    .optional(),
  SPINE_OIDC_GROUPS_CLAIM: z.string().default('groups'),
  SPINE_NOTIFY: z.stringbool('must be on or off').default(true),
  SPINE_LOG_LEVEL: z
    .enum(['debug', 'info', 'warn', 'error', 'silent'], 'must be debug, info, warn, error or silent')
    .default('info'),
  SPINE_METRICS_TOKEN: z
    .string()
    .regex(/^[!-~]{16,}$/, 'must be 16 or more ASCII characters, with no space')
    .optional(),
  SPINE_STOP_DELAY: z
    .string()
    .transform((text) => parseDuration(text) ?? -1)
    .refine((ms) => ms >= 0 && ms <= 300_000, 'must be a duration from 0s to 5m')
    .default(0),
});

/** A wrong setting is refused by its name. Its value is not repeated, since it may hold a password. */
export function hubSettings(flags: HubFlags, environment: Readonly<Record<string, string | undefined>>): HubSettings {
  // Shells and compose files pass a variable that is not set as an empty one.
  const given = Object.fromEntries(
    Object.entries(environment).map(([name, value]) => [name, value?.trim() || undefined]),
  );
  const parsed = environmentSchema.safeParse(given);
  if (!parsed.success)
    throw new Error(parsed.error.issues.map(({ path, message }) => `${path.join('')} ${message}.`).join(' '));

  const env = parsed.data;
  const data = resolve(flags.data ?? '.spine');
  return {
    port: flags.port ?? 4700,
    host: flags.host ?? '127.0.0.1',
    database: env.DATABASE_URL
      ? { url: env.DATABASE_URL, timeoutMs: env.SPINE_DATABASE_TIMEOUT }
      : { folder: join(data, 'database') },
    hubKeyPath: resolve(env.SPINE_HUB_KEY ?? join(data, 'hub.key.json')),
    adminKeyPath: join(data, 'admin.key.json'),
    checkpointsPath: join(data, 'checkpoints'),
    publicUrl: env.SPINE_PUBLIC_URL,
    tokenLifetimeS: env.SPINE_TOKEN_LIFETIME,
    oidc: providerIn(env),
    sessionLifetimeMs: env.SPINE_SESSION_LIFETIME,
    notify: env.SPINE_NOTIFY,
    logLevel: env.SPINE_LOG_LEVEL,
    metricsToken: env.SPINE_METRICS_TOKEN,
    exportsTraces: asksForTraces(environment),
    stopDelayMs: env.SPINE_STOP_DELAY,
  };
}

function providerIn(env: z.output<typeof environmentSchema>): ProviderSettings | undefined {
  const { SPINE_OIDC_ISSUER: issuer, SPINE_OIDC_CLIENT_ID: clientId, SPINE_OIDC_CLIENT_SECRET: clientSecret } = env;
  if (!issuer && !clientId && !clientSecret) return undefined;
  if (!issuer || !clientId) throw new Error('Sign-in needs both SPINE_OIDC_ISSUER and SPINE_OIDC_CLIENT_ID.');
  return { issuer, clientId, clientSecret, scope: env.SPINE_OIDC_SCOPE, groupsClaim: env.SPINE_OIDC_GROUPS_CLAIM };
}

function isProviderUrl(text: string): boolean {
  if (!URL.canParse(text) || /[?#]/.test(text)) return false;
  const { protocol, hostname, username, password } = new URL(text);
  return !username && !password && (protocol === 'https:' || (protocol === 'http:' && isLoopback(hostname)));
}
