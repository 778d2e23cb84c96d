import { mkdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Client, connect, type KeyFile, manifestOf } from 'shared-spine/sdk';
import { generateKeyFile } from '#protocol';
import { addKey } from '../../bench/add-key.js';
import { CLI, environmentFor, LISTENING } from '../../bench/hub-process.js';
import type { Leftovers } from '../../bench/leftovers.js';
import { type Cluster, findPostgres, startCluster } from '../../test/harness/cluster.js';
import { type TcpProxy, tcpProxy } from '../../test/harness/tcp-proxy.js';
import { APPROVER, consumers, producer } from '../clients/agents.js';
import { environmentWith } from '../clients/briefing.js';
import { PAYOUT_RULE, TEAM } from '../clients/contracts.js';
import { Supervised } from './supervised.js';

/** Nothing can listen there. The port of a hub that has ended may be anybody's. */
const NOWHERE = 'http://127.0.0.1:0';

export interface Hub {
  process: Supervised;
  /** Between the clients and this hub. */
  front: TcpProxy;
  /** Between this hub and the database. */
  back: TcpProxy;
}

export interface Stage {
  database: { cluster: Cluster; isUp: boolean };
  hubs: Hub[];
  workers: Supervised[];
  producers: Supervised[];
  /** For the admin, by way of the first hub. */
  admin: { url: string; key: string };
  /** The folder with the clients' histories. */
  histories: string;
}

/** Starts every part, each of which writes into the folder `evidence`. */
export async function setStage(evidence: string, leftovers: Leftovers): Promise<Stage> {
  const binaries = findPostgres();
  if (!binaries) throw new Error('It needs a cluster of its own. Install PostgreSQL 15 or later.');
  const cluster = await leftovers.add(
    () => startCluster(binaries, { fsync: 'on', synchronous_commit: 'on' }),
    (started) => started.stop(),
  );
  const proxy = (target: string): Promise<TcpProxy> =>
    leftovers.add(
      () => tcpProxy(target),
      (opened) => opened.close(),
    );
  const outputOf = (name: string): string => join(evidence, `${name}.out`);

  const [firstFront, secondFront] = [await proxy(NOWHERE), await proxy(NOWHERE)];
  const firstData = join(tmpdir(), 'hub-1');
  const shared = { SPINE_HUB_KEY: join(firstData, 'hub.key.json'), SPINE_PUBLIC_URL: firstFront.url };
  const startHub = async (name: string, front: TcpProxy): Promise<Hub> => {
    const back = await proxy(cluster.url);
    const args = [CLI, 'serve', '--port', '0', '--data', join(tmpdir(), name)];
    const env = { ...environmentFor(back.url), ...shared };
    const process = new Supervised({ name, args, env: () => env, ready: LISTENING, output: outputOf(name) }, leftovers);
    process.on('ready', ([, url = NOWHERE]) => (front.target = url)).on('exit', () => (front.target = NOWHERE));
    await process.start();
    return { process, front, back };
  };

  const first = await startHub('hub-1', firstFront);
  const admin = { url: firstFront.url, key: join(firstData, 'admin.key.json') };
  const [second, keys] = await Promise.all([startHub('hub-2', secondFront), register(connect(admin))]);

  const histories = join(evidence, 'histories');
  mkdirSync(histories);
  const urls = [firstFront.url, secondFront.url];
  const clients = (role: 'worker' | 'producer'): Supervised[] =>
    [urls, urls.toReversed()].map((preferred, index) => {
      const name = `${role}-${index + 1}`;
      const args = [join(import.meta.dirname, `../clients/${role}.js`)];
      const env = (life: number): NodeJS.ProcessEnv =>
        environmentWith({ urls: preferred, keys, history: join(histories, `${name}.${life}.jsonl`) });
      const hasChannel = role === 'producer';
      return new Supervised({ name, args, env, ready: /^ready$/, output: outputOf(name), hasChannel }, leftovers);
    });
  const [workers, producers] = [clients('worker'), clients('producer')];
  await Promise.all([...workers, ...producers].map((client) => client.start()));

  return { database: { cluster, isUp: true }, hubs: [first, second], workers, producers, admin, histories };
}

async function register(admin: Client): Promise<Record<string, KeyFile>> {
  const agents = [producer(), ...consumers(() => {})];
  await admin.apply({
    ...manifestOf(...agents),
    operators: [{ name: APPROVER, roles: ['approver'], teams: [TEAM] }],
    // oxlint-disable-next-line unicorn/no-thenable -- It is the manifest's word.
    policies: [{ ...PAYOUT_RULE, then: 'approve' }],
  });
  const keys = [APPROVER, ...agents.map(({ name }) => name)].map((name) => [name, generateKeyFile(name)] as const);
  for (const [name, key] of keys) await addKey(admin, name, key);
  return Object.fromEntries(keys);
}
