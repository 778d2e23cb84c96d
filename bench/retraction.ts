import { setTimeout as sleep } from 'node:timers/promises';
import { agent, type Agent, type Client, connect, contract, manifestOf } from 'shared-spine/sdk';
import { generateKeyFile } from '#protocol';
import { addKey } from './add-key.js';
import { spawnHub } from './hub-process.js';
import type { Leftovers } from './leftovers.js';
import { payloadFor, payloadSchema } from './payload.js';
import { formatSummary } from './report.js';
import type { Server } from './server.js';
import { median, summarise, type Summary } from './statistics.js';

export const RETRACTION_KEY = 'retraction';

const DESCENDANTS = 10_000;
/** How many chains hang from the retracted message. They share the descendants equally. */
const SHAPES = { wide: DESCENDANTS, deep: 10 };
const PAYMENT_EVERY = 10;
const SENDERS = 500;
const CALM_MS = 2000;
const PATIENCE_MS = 120_000;

const terms = { owner: 'bench', schema: payloadSchema };
const Fact = contract('bench.fact', 1, { ...terms, budget: { hops: DESCENDANTS, messages: 2 * DESCENDANTS } });
const Payment = contract('bench.payment', 1, { ...terms, class: 'write' });
const Unrelated = contract('bench.unrelated', 1, { ...terms, requireReader: false });

const RETRACT = 'mutation ($id: ID!) { retract(id: $id, reason: "A benchmark") }';
const AFFECTED = `query ($id: ID!) { affected(id: $id, limit: ${DESCENDANTS}) { messages { standing deliveries { holds } } } }`;

interface Affected {
  messages: { standing: string; deliveries: { holds: string[] }[] }[];
}

interface Round {
  usualMs: number;
  stallMs: number;
  finishMs: number;
}

export type RetractionFigures = Record<string, Record<keyof Round, Summary>>;

/** What retracting a message with 10,000 descendants does to another publisher, for each shape of the descendants. */
export async function measureRetraction(
  server: Server,
  rounds: number,
  leftovers: Leftovers,
): Promise<RetractionFigures> {
  const figures: RetractionFigures = {};
  for (const [shape, chains] of Object.entries(SHAPES)) {
    console.error(`Measuring a ${shape} retraction…`);
    const measured: Round[] = [];
    while (measured.length < rounds) {
      const scope = await leftovers.nested();
      measured.push(await measureRound(server, chains, scope));
      await scope.clear();
    }
    const of = (figure: keyof Round): Summary => summarise(measured.map((round) => round[figure]));
    figures[shape] = { usualMs: of('usualMs'), stallMs: of('stallMs'), finishMs: of('finishMs') };
  }
  return figures;
}

export function formatRetraction(figures: RetractionFigures): string {
  return Object.entries(figures)
    .map(
      ([shape, { usualMs, stallMs, finishMs }]) =>
        `Retracting 10,000 descendants, ${shape}: done in ${formatSummary(finishMs, 0)} ms. Another publisher's ` +
        `longest stall was ${formatSummary(stallMs, 0)} ms, and its usual latency ${formatSummary(usualMs, 1)} ms.`,
    )
    .join('\n');
}

async function measureRound(server: Server, chains: number, leftovers: Leftovers): Promise<Round> {
  const { url, adminKeyPath } = await spawnHub(await server.createDatabase(leftovers), leftovers);
  const admin = connect({ url, key: adminKeyPath });
  const keys = {
    author: generateKeyFile('author'),
    reader: generateKeyFile('reader'),
    bystander: generateKeyFile('bystander'),
  };
  const common = { team: 'bench', url };
  const author = agent('author', { ...common, key: keys.author, sends: [Fact, Payment], allow: ['write'] });
  const bystander = agent('bystander', { ...common, key: keys.bystander, sends: [Unrelated] });
  const unread = new Set<number>();
  const reader = agent('reader', { ...common, key: keys.reader });
  reader.on(Fact, ({ serial }) => void unread.delete(serial), { concurrency: SENDERS });
  // It never runs, so its payments are still queued when the retraction comes.
  const payer = agent('payer', common).on(Payment, () => {});
  await admin.apply(manifestOf(author, reader, bystander, payer));
  for (const [name, key] of Object.entries(keys)) await addKey(admin, name, key);

  await reader.start();
  const root = await growTree(author, chains, unread);
  for (const untilMs = performance.now() + PATIENCE_MS; unread.size > 0; await sleep(20))
    if (performance.now() > untilMs) throw new Error(`${unread.size} messages were never handled.`);
  await reader.stop();

  const calm = await latenciesDuring(bystander, sleep(CALM_MS));
  const startMs = performance.now();
  const retracted = admin.request(RETRACT, { id: root }).then(() => performance.now() - startMs);
  const disturbed = await latenciesDuring(bystander, retracted);
  await requireAllReached(admin, root);
  return { usualMs: median(calm), stallMs: Math.max(...disturbed), finishMs: await retracted };
}

/** Returns the root's id. Each fact's serial is put in `unread` before it is sent. */
async function growTree(author: Agent, chains: number, unread: Set<number>): Promise<string> {
  const send = async (serial: number, parents: string[]): Promise<string> => {
    const isPayment = serial % PAYMENT_EVERY === 1;
    if (!isPayment) unread.add(serial);
    return (await author.publish(isPayment ? Payment : Fact, payloadFor(serial), { parents })).id;
  };
  const root = await send(0, []);
  let [sent, begun] = [0, 0];
  const growChains = async (): Promise<void> => {
    while (begun++ < chains) {
      let tip = root;
      for (let depth = 0; depth < DESCENDANTS / chains; depth++) tip = await send(++sent, [tip]);
    }
  };
  await Promise.all(Array.from({ length: SENDERS }, growChains));
  return root;
}

/** Publishes one message after another with no pause, so that any stall falls on one of them. */
async function latenciesDuring(publisher: Agent, work: Promise<unknown>): Promise<number[]> {
  const ended = new AbortController();
  const publishing = async (): Promise<number[]> => {
    const latencies: number[] = [];
    while (!ended.signal.aborted) {
      const startMs = performance.now();
      await publisher.publish(Unrelated, payloadFor(latencies.length));
      latencies.push(performance.now() - startMs);
    }
    return latencies;
  };
  const [latencies] = await Promise.all([publishing(), work.finally(() => ended.abort())]);
  return latencies;
}

async function requireAllReached(admin: Client, id: string): Promise<void> {
  const { messages } = (await admin.request<{ affected: Affected }>(AFFECTED, { id })).affected;
  const suspect = messages.filter(({ standing }) => standing === 'SUSPECT').length;
  const held = messages.filter(({ deliveries }) => deliveries.some(({ holds }) => holds.includes('suspect'))).length;
  if (suspect !== DESCENDANTS || held !== DESCENDANTS / PAYMENT_EVERY)
    throw new Error(`The retraction marked ${suspect} messages and held ${held}.`);
}
