import { causeOf } from '#protocol';
import type { Leftovers } from './leftovers.js';
import { Rig } from './rig.js';
import type { Server } from './server.js';
import { summarise, type Summary } from './statistics.js';
import type { System } from './system.js';
import type { Workload } from './workload.js';

export interface Plan {
  warmUpMs: number;
  rounds: number;
  roundMs: number;
}

export interface Contest {
  subject: System;
  peers: readonly System[];
  plan: Plan;
  server: Server;
}

export interface Comparison {
  key: string;
  unit: Workload['unit'];
  /** By the system's name, the subject first. */
  systems: Record<string, Summary>;
  /** The subject's median over the best peer's. */
  ratio: number;
}

interface Entrant {
  name: string;
  rig: Rig;
  figures: number[];
}

/** Runs one workload on every system, each in a new database, so that no workload inherits another's history. */
export async function compare(workload: Workload, contest: Contest, leftovers: Leftovers): Promise<Comparison> {
  const { subject, peers, plan, server } = contest;
  const enter = async (system: System): Promise<Entrant> => {
    const databaseUrl = await server.createDatabase(leftovers);
    const rig = await Rig.open(system, { databaseUrl, senders: workload.senders, leftovers });
    return { name: system.name, rig, figures: [] };
  };
  const measure = ({ name, rig }: Entrant, durationMs: number): Promise<number> =>
    workload.measure(rig, durationMs).catch((error: unknown) => {
      throw new Error(`${name} failed in ${workload.key}: ${causeOf(error)}`, { cause: error });
    });

  const ours = await enter(subject);
  const theirs = await Promise.all(peers.map(enter));
  const entrants = [ours, ...theirs];
  for (const entrant of entrants) await measure(entrant, plan.warmUpMs);
  for (let round = 0; round < plan.rounds; round++) {
    // Taking turns spreads the machine's drift over all systems. Reversing them spreads the cost of going second.
    for (const entrant of round % 2 === 0 ? entrants : entrants.toReversed()) {
      entrant.figures.push(await measure(entrant, plan.roundMs));
    }
  }
  await Promise.all(entrants.map(({ rig }) => rig.close()));

  const peerMedians = theirs.map(({ figures }) => summarise(figures).median);
  const best = workload.unit === 'ms' ? Math.min(...peerMedians) : Math.max(...peerMedians);
  return {
    key: workload.key,
    unit: workload.unit,
    systems: Object.fromEntries(entrants.map(({ name, figures }) => [name, summarise(figures)])),
    ratio: summarise(ours.figures).median / best,
  };
}
