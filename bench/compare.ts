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
  /** It stays up through all the heats, as the peers' code does, which runs in this process. */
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

/** Runs the heats one after another, and tells `onHeat` as each begins. */
export async function compareAll(
  heats: readonly Heat[],
  { subject, ...rest }: Contest,
  leftovers: Leftovers,
  onHeat: (heat: Heat) => void,
): Promise<Comparison[]> {
  if (heats.length === 0) return [];
  const whole = await leftovers.nested();
  const senders = Math.max(...heats.flatMap(({ ours }) => ours.map((workload) => workload.senders)));
  const databaseUrl = await rest.server.createDatabase(whole);
  const rig = await Rig.open(subject, { databaseUrl, senders, leftovers: whole });

  const comparisons: Comparison[] = [];
  for (const heat of heats) {
    onHeat(heat);
    const scope = await whole.nested();
    comparisons.push(...(await compare(heat, { name: subject.name, rig }, rest, scope)));
    await scope.clear();
  }
  await rig.close();
  await whole.clear();
  return comparisons;
}

/** Each peer and reference has a new database, so that none is slowed by the dead rows of another heat. */
async function compare(
  heat: Heat,
  subject: Omit<Entrant, 'workload'>,
  contest: Omit<Contest, 'subject'>,
  leftovers: Leftovers,
): Promise<Comparison[]> {
  const { plan, server } = contest;
  const enter = async (system: System): Promise<Entrant> => {
    const workload = heat.theirs;
    const databaseUrl = await server.createDatabase(leftovers);
    const rig = await Rig.open(system, { databaseUrl, senders: workload.senders, leftovers });
    return { name: system.name, workload, rig };
  };
  const ours = heat.ours.map((workload) => ({ ...subject, workload }));
  const [peers, references] = await Promise.all([
    Promise.all(contest.peers.map(enter)),
    Promise.all(heat.references.map(enter)),
  ]);

  const entrants = [...ours, ...peers, ...references];
  for (const entrant of entrants) await measure(entrant, plan.warmUpMs);
  const summaryOf = await takeTurns(entrants, plan.rounds, (entrant) => measure(entrant, plan.roundMs));
  await Promise.all([...peers, ...references].map(({ rig }) => rig.close()));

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
