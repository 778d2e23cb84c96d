import { setTimeout as sleep } from 'node:timers/promises';
import { runSql } from '../../test/harness/cluster.js';
import type { Leftovers } from '../leftovers.js';
import { payloadFor } from '../payload.js';
import { Rig } from '../rig.js';
import type { Server } from '../server.js';
import { Root } from '../systems/spine.js';
import { type Fleet, fleet, READERS_PER_AGENT } from './fleet.js';
import { BURSTS, carry } from './load.js';

export const ANCESTORS = 1000;
export const DECISION = { key: 'claim-1', messages: 10 };

/** The fill waits for the readers after each, so that no backlog builds up. */
const STRETCH = 10_000;
/** Longer than a timestamp's last digit, so that no message falls on the edge of a period. */
const EDGE_MS = 5;

export interface Size {
  messages: number;
  agents: number;
}

/** A hub with a past, and what lies in the middle of it to be asked about. */
export interface History {
  size: Size;
  rig: Rig<Fleet>;
  /** The ids of a root and its descendants, each the child of the one before. */
  chain: string[];
  period: { from: Date; to: Date; messages: number };
  /** Tables and indexes, as the fill left them. */
  bytesPerMessage: number;
}

/** Writes it through the SDK, with every message handled and acked. `sample` is what the period holds. */
export async function writeHistory(size: Size, sample: Size, server: Server, leftovers: Leftovers): Promise<History> {
  const databaseUrl = await server.createDatabase(leftovers);
  const rig = await Rig.open(fleet, { databaseUrl, senders: size.agents, leftovers });
  const bytesBefore = await bytesOf(databaseUrl);
  const fillTo = async (messages: number): Promise<void> => {
    while (rig.issued < messages) await carry(rig, BURSTS, Math.min(STRETCH, messages - rig.issued));
  };

  await fillTo(size.messages / 2);
  const chain = await writeChain(rig, ANCESTORS + 1);
  await writeChain(rig, DECISION.messages, DECISION.key);
  const from = await edgeOfPeriod(databaseUrl);
  await carry(rig, BURSTS, sample.messages, rig.senders.slice(0, sample.agents * READERS_PER_AGENT));
  const to = await edgeOfPeriod(databaseUrl);
  await fillTo(size.messages);

  const bytesPerMessage = ((await bytesOf(databaseUrl)) - bytesBefore) / rig.issued;
  return { size, rig, chain, period: { from, to, messages: sample.messages }, bytesPerMessage };
}

async function writeChain(rig: Rig<Fleet>, length: number, key?: string): Promise<string[]> {
  const { agent, sends } = rig.queue.author;
  const ids = [(await agent.publish(Root, payloadFor(0), { key })).id];
  while (ids.length < length) ids.push((await agent.publish(sends, rig.next(), { key, parents: ids.slice(-1) })).id);
  return ids;
}

/** By the database's clock, since that one gives a message its time. */
async function edgeOfPeriod(databaseUrl: string): Promise<Date> {
  await sleep(EDGE_MS);
  const [{ now }] = (await runSql(databaseUrl, 'SELECT clock_timestamp() AS now')).rows;
  await sleep(EDGE_MS);
  return now;
}

async function bytesOf(databaseUrl: string): Promise<number> {
  const [{ bytes }] = (await runSql(databaseUrl, 'SELECT pg_database_size(current_database()) AS bytes')).rows;
  return Number(bytes);
}
