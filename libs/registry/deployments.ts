import { isDeepStrictEqual } from 'node:util';
import { Command, CommandHandler, type ICommandHandler, type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { type JsonSchema, SchemaError } from '#compat';
import { compileForWriters, contracts } from '#contracts';
import type { Session } from '#database';
import { Access, type Agent, agents, type Caller } from '#identity';
import { EventLog, on, type Projection, type Registry, Table } from '#log';
import { revisionOf } from '#messaging';
import {
  contractName,
  contractRefSchema,
  type Drift,
  quote,
  refusalWithIssues,
  requireWithin,
  SpineError,
  type Use,
} from '#protocol';
import { type DeployedUse, driftOf, impliedUses } from './drift.js';
import { deploymentReported } from './events.js';

export type ReportedUse = DeployedUse & { reportedAtMs: number };

// A report is logged for good, so these bound what one agent can add. Past them it is answered, and not recorded.
const MAX_RECORDED_BYTES = 256 * 1024;
const RECORDED_PER_MINUTE = 10;

interface Deployment {
  agent: string;
  uses: ReportedUse[];
  /** When its latest reports were recorded, oldest first. */
  recordedAtMs: number[];
}

/** What each agent's code last said of each contract. The processes of one agent may each have only some of them. */
const deployments = new Table<Deployment, 'agent'>({
  name: 'deployments',
  kind: 'mutable',
  key: ['agent'],
  columns: { agent: 'text', uses: 'json', recordedAtMs: 'json' },
});

function isMentioned({ side, contract }: DeployedUse, report: readonly DeployedUse[]): boolean {
  return report.some((use) => use.side === side && contractName(use.contract) === contractName(contract));
}

export const deploymentsProjection: Projection = {
  tables: [deployments],
  reactions: [
    on(deploymentReported, {
      needs: ({ actor }) => [deployments.row({ agent: actor })],
      evolve: (view, { actor: agent, data, atMs }) => {
        const known = view.get(deployments, { agent });
        const kept = known?.uses.filter((use) => !isMentioned(use, data.uses)) ?? [];
        view.put(deployments, {
          agent,
          uses: [...kept, ...data.uses.map((use) => ({ ...use, reportedAtMs: atMs }))],
          recordedAtMs: [...(known?.recordedAtMs ?? []), atMs].slice(-RECORDED_PER_MINUTE),
        });
      },
    }),
  ],
};

/** What these agents last reported, less the contracts that they are no longer registered for. */
export async function readDeployments(
  session: Session,
  registry: Registry,
  asked: readonly Agent[],
): Promise<Map<string, ReportedUse[]>> {
  const rows = await session.rows(
    deployments.select(
      registry.namespace,
      asked.map(({ name }) => ({ agent: name })),
    ),
  );
  const reported = new Map(rows.map(({ agent, uses }) => [agent, uses]));
  return new Map(
    asked.map((agent) => [
      agent.name,
      reported.get(agent.name)?.filter((use) => isMentioned(use, registeredUses(agent, registry))) ?? [],
    ]),
  );
}

export function registeredUses(agent: Agent, registry: Registry): DeployedUse[] {
  const { sends, reads } = agent;
  return [
    ...sends.map((contract) => ({ side: 'SENDS' as const, contract })),
    ...reads.map((reading) => ({ side: 'READS' as const, ...reading })),
    ...impliedUses(agent, registry),
  ];
}

export interface Report {
  revision: string;
  uses: Drift[];
}

export class ReportDeployment extends Command<Report> {
  constructor(
    readonly caller: Caller,
    readonly code: { sends: readonly Use[]; reads: readonly Use[] },
  ) {
    super();
  }
}

@CommandHandler(ReportDeployment)
export class ReportDeploymentHandler implements ICommandHandler<ReportDeployment> {
  constructor(private readonly log: EventLog) {}

  execute({ caller, code: { sends, reads } }: ReportDeployment): Promise<Report> {
    requireWithin('usesPerReport', sends.length + reads.length);
    const key = { agent: caller.name };
    return this.log.submit(caller, {
      plan: (registry) => {
        const agent = Access.of(caller, registry).requireAgent();
        const uses = [
          ...sends.map((use) => deployed('SENDS', use, registry)),
          ...reads.map((use) => deployed('READS', use, registry)),
        ];
        const drift = driftOf(agent, uses, registry);
        // Code that is incompatible does not start, so it is not what the agent has deployed.
        const isRecordable =
          drift.every(({ compatible }) => compatible) && Buffer.byteLength(JSON.stringify(uses)) <= MAX_RECORDED_BYTES;
        return {
          needs: [deployments.row(key)],
          decide: (decision) => {
            if (isRecordable && isDue(uses, decision.view.get(deployments, key), decision.nowMs))
              decision.append(deploymentReported, { uses });
            return { revision: revisionOf(registry, agent), uses: drift };
          },
        };
      },
    });
  }
}

/** Whether a report says something new, and the agent has not used up this minute's records. */
function isDue(uses: readonly DeployedUse[], known: Deployment | undefined, nowMs: number): boolean {
  const earlier = known?.uses.filter((use) => isMentioned(use, uses)) ?? [];
  const recent = known?.recordedAtMs.filter((atMs) => nowMs - atMs < 60_000) ?? [];
  return recent.length < RECORDED_PER_MINUTE && !isDeepStrictEqual(earlier.map(undated), uses.map(undated));
}

function undated(use: DeployedUse): ReportedUse {
  return { ...use, reportedAtMs: 0 };
}

function deployed(side: Drift['side'], { contract, schema, fields }: Use, registry: Registry): DeployedUse {
  if (!contractRefSchema.safeParse(contract).success)
    throw new SpineError('BAD_REQUEST', `${quote(contract)} is not name@version.`);
  const use = { side, contract, ...(fields && side === 'READS' && { fields: [...fields] }) };
  if (schema == null || isDeepStrictEqual(schema, registry.get(contracts, { ref: contract })?.schema)) return use;
  try {
    compileForWriters(schema);
  } catch (error) {
    throw error instanceof SchemaError
      ? refusalWithIssues('BAD_REQUEST', `The schema of ${contract} is wrong`, error.issues)
      : error;
  }
  return { ...use, schema: schema as JsonSchema };
}

export class ListDrift extends Query<(Drift & { reportedAt: number | undefined })[]> {
  constructor(readonly caller: Caller) {
    super();
  }
}

@QueryHandler(ListDrift)
export class ListDriftHandler implements IQueryHandler<ListDrift> {
  constructor(private readonly log: EventLog) {}

  /** Against the registry as it is now, which may have moved since the code started. */
  async execute({ caller }: ListDrift): Promise<(Drift & { reportedAt: number | undefined })[]> {
    const registry = await this.log.registry(caller.namespace);
    const access = Access.of(caller, registry);
    access.require('observe');
    const covered = registry.rows(agents).filter(({ team, retired }) => !retired && access.covers(team));
    const reported = await readDeployments(this.log.database, registry, covered);
    return covered.flatMap((agent) => {
      const uses = reported.get(agent.name) ?? [];
      return driftOf(agent, uses, registry)
        .map((drift, index) => ({ ...drift, reportedAt: uses[index]?.reportedAtMs }))
        .filter(({ difference }) => difference !== null);
    });
  }
}
