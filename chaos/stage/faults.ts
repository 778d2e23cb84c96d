import { setTimeout as sleep } from 'node:timers/promises';
import type { Link } from '../../test/harness/tcp-proxy.js';
import { LEASE_MS } from '../clients/contracts.js';
import type { Random } from '../random.js';
import type { Hub, Stage } from './stage.js';
import type { Supervised } from './supervised.js';

/** Text that shows, in what passes a proxy, that the outcome of a write is about to be open. */
const MOMENTS = {
  front: ['mutation Publish', 'mutation Ack', '"leaseExpiresAt"'],
  // A prepared statement's text passes only once. These are in a flush, its answer, and the answer that grants the lock.
  back: ['message.published', 'COMMIT', 'BEGIN'],
};
const AIM_INTERVAL_MS = 50;
const AMBUSH_PATIENCE_MS = 180_000;

export interface Setting {
  stage: Stage;
  random: Random;
  /** Resolves when a freeze or a stall should end. */
  lasting(atLeastMs?: number): Promise<void>;
  signal: AbortSignal;
}

export interface Strike {
  target: string;
  /** Resolves once all that it broke is running again. */
  over: Promise<unknown>;
}

/** Waits for its moment, and resolves as it strikes. */
type Fault = (setting: Setting) => Promise<Strike>;
type Harm<Target> = (target: Target, setting: Setting) => Promise<unknown>;

const kill: Harm<Supervised> = (process) => process.kill().then(() => process.start());
const drain: Harm<Supervised> = (process) => process.stop().then(() => process.start());
const freeze: Harm<Supervised> = (process, setting) => process.freeze(setting.lasting());
const freezePastLease: Harm<Supervised> = (process, setting) => process.freeze(setting.lasting(LEASE_MS));

const cut: Harm<Link[]> = async (links) => links.forEach((link) => link.cut());

const stall: Harm<Link[]> = async (links, setting) => {
  const resumes = links.map((link) => link.stall());
  await setting.lasting();
  for (const resume of resumes) resume();
};

/** They are cut in the end, as a real network's would be: neither side can use them again. */
const dropReplies: Harm<Link[]> = async (links, setting) => {
  for (const link of links) link.dropReplies();
  await setting.lasting();
  await cut(links, setting);
};

export const FAULTS = {
  'kill hub': onHub(kill),
  'freeze hub': onHub(freeze),
  'drain hub': onHub(drain),
  'kill worker': onClient('workers', kill),
  'freeze worker': onClient('workers', freezePastLease),
  'kill producer': onClient('producers', kill),
  'freeze producer': onClient('producers', freeze),
  'crash database': crashDatabase,
  'cut clients': onLinks('front', cut),
  'stall clients': onLinks('front', stall),
  'drop replies to clients': onLinks('front', dropReplies),
  'cut database': onLinks('back', cut),
  'stall database': onLinks('back', stall),
  'drop replies from database': onLinks('back', dropReplies),
} satisfies Record<string, Fault>;

export type FaultKind = keyof typeof FAULTS;

function onHub(harm: Harm<Supervised>): Fault {
  return async (setting) => {
    const { hub } = await ambush('back', setting);
    return { target: hub.process.name, over: harm(hub.process, setting) };
  };
}

function onClient(role: 'workers' | 'producers', harm: Harm<Supervised>): Fault {
  return async (setting) => {
    const { stage, random, signal } = setting;
    const client = random.pick(stage[role]);
    while (!client.isUp) await sleep(AIM_INTERVAL_MS, undefined, { signal });
    return { target: client.name, over: harm(client, setting) };
  };
}

/** The connection that carries the write, or all of that hub's on that side. */
function onLinks(side: keyof typeof MOMENTS, harm: Harm<Link[]>): Fault {
  return async (setting) => {
    const { hub, link } = await ambush(side, setting);
    const links = setting.random.oneIn(2) ? [link] : [...hub[side].links];
    return { target: `${links.length} of ${hub.process.name}'s connections`, over: harm(links, setting) };
  };
}

async function crashDatabase(setting: Setting): Promise<Strike> {
  const { database } = setting.stage;
  await ambush('back', setting);
  const crash = async (): Promise<void> => {
    database.isUp = false;
    await database.cluster.crash();
    setting.signal.throwIfAborted();
    await database.cluster.start();
    database.isUp = true;
  };
  return { target: 'PostgreSQL', over: crash() };
}

/** Resolves as a write passes one of the proxies, before its sender knows the outcome. */
function ambush(side: keyof typeof MOMENTS, { stage, random }: Setting): Promise<{ hub: Hub; link: Link }> {
  const moment = random.pick(MOMENTS[side]);
  return new Promise((resolve, reject) => {
    const giveUp = (): void => reject(new Error(`No ${moment} passed a proxy for ${AMBUSH_PATIENCE_MS / 1000} s.`));
    const timer = setTimeout(giveUp, AMBUSH_PATIENCE_MS);
    for (const hub of stage.hubs) {
      hub[side].watch = (link, chunk) => {
        if (!hub.process.isUp || !stage.database.isUp || !chunk.includes(moment)) return;
        for (const each of stage.hubs) each[side].watch = () => {};
        clearTimeout(timer);
        resolve({ hub, link });
      };
    }
  });
}
