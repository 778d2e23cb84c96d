import { causeOf } from '#protocol';
import type { Leftovers } from './leftovers.js';
import { Rig } from './rig.js';
import type { Server } from './server.js';
import type { Summary } from './statistics.js';
import type { System } from './system.js';
import { takeTurns } from './take-turns.js';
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

/** What takes turns in one stretch of the run. */
export interface Heat {
  /** The subject's workloads. Each gets a ratio. */
  ours: readonly Workload[];
  /** The workload of every other system. */
  theirs: Workload;
  /** Measured beside the peers, and part of no ratio. */
  references: readonly System[];
}

export interface Comparison {
  key: string;
  unit: Workload['unit'];
  /** By the system's name: the subject, and then its peers. */
  systems: Record<string, Summary>;
  /** The subject's median over the best peer's. */
  ratio: number;
  references: Record<string, Summary>;
}

interface Entrant {
  name: string;
  workload: Workload;
  rig: Rig;
}

/** Each entrant has a new database, so that none inherits another's history. */
export async function compare(heat: Heat, contest: Contest, leftovers: Leftovers): Promise<Comparison[]> {
  const { subject, plan, server } = contest;
  const enter = async (system: System, workload: Workload): Promise<Entrant> => {
    const databaseUrl = await server.createDatabase(leftovers);
    const rig = await Rig.open(system, { databaseUrl, senders: workload.senders, leftovers });
    return { name: system.name, workload, rig };
  };
  const [ours, peers, references] = await Promise.all([
    Promise.all(heat.ours.map((workload) => enter(subject, workload))),
    Promise.all(contest.peers.map((peer) => enter(peer, heat.theirs))),
    Promise.all(heat.references.map((reference) => enter(reference, heat.theirs))),
  ]);

  const entrants = [...ours, ...peers, ...references];
  for (const entrant of entrants) await measure(entrant, plan.warmUpMs);
  const summaryOf = await takeTurns(entrants, plan.rounds, (entrant) => measure(entrant, plan.roundMs));
  await Promise.all(entrants.map(({ rig }) => rig.close()));

  const byName = (some: readonly Entrant[]): Record<string, Summary> =>
    Object.fromEntries(some.map((entrant) => [entrant.name, summaryOf(entrant)]));
  const peerMedians = peers.map((peer) => summaryOf(peer).median);
  const best = heat.theirs.unit === 'ms' ? Math.min(...peerMedians) : Math.max(...peerMedians);
  return ours.map((entrant) => ({
    key: entrant.workload.key,
    unit: entrant.workload.unit,
    systems: byName([entrant, ...peers]),
    ratio: summaryOf(entrant).median / best,
    references: entrant.workload === heat.theirs ? byName(references) : {},
  }));
}

function measure({ name, workload, rig }: Entrant, durationMs: number): Promise<number> {
  return workload.measure(rig, durationMs).catch((error: unknown) => {
    throw new Error(`${name} failed in ${workload.key}: ${causeOf(error)}`, { cause: error });
  });
}
