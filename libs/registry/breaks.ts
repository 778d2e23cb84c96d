// What a change of the registry would do to the agents that did not ask for it.
import {
  contracts,
  hasLapsed,
  mayRead,
  readersOf,
  receivedBy,
  requireContract,
  sendersOf,
  sentBy,
  subscribersOf,
  suppliersOf,
  termsOf,
} from '#contracts';
import { type Agent, agents } from '#identity';
import type { Registry } from '#log';
import { NOBODY, type Queue } from '#messaging';
import { type Break, contractName, type Manifest } from '#protocol';
import { readingsOf, verdictFor } from './matching.js';
import { rolloutFor } from './rollout.js';
import { evidence } from './verdicts.js';
import { waivers } from './waivers.js';

export interface Transition {
  manifest: Manifest;
  before: Registry;
  after: Registry;
  nowMs: number;
}

export type QueueLength = (queue: Queue) => number;

/** The queues whose reader would no longer receive their version. */
export function closingQueues({ before, after }: Transition): Queue[] {
  return before
    .rows(agents)
    .flatMap((agent) => receivedBy(before, agent).map(({ contract }) => ({ reader: agent.name, contract })))
    .filter(({ reader, contract }) => !readersOf(after, contract).has(reader))
    .flatMap((queue) => closedWith(queue, after));
}

/** The last reader of a task takes the shared queue with it. */
function closedWith(queue: Queue, after: Registry): Queue[] {
  const { contract } = queue;
  const isLast = requireContract(after, contract).reply !== null && readersOf(after, contract).size === 0;
  return isLast ? [queue, { reader: NOBODY, contract }] : [queue];
}

/** Does the slow part now, and returns the way to the breaks once the queues' lengths are known. */
export function findBreaks(transition: Transition, shutOut: readonly Break[]): (lengthOf: QueueLength) => Break[] {
  const { before, after } = transition;
  const certain = [
    ...schemaBreaks(transition),
    ...dependentsOfVersions(transition),
    ...dependentsOfAgents(transition),
    ...shutOut,
  ];
  const ifQueued = closingQueues(transition)
    .filter(
      ({ reader, contract }) =>
        !certain.some((one) => one.kind === 'SCHEMA' && one.agent === reader && one.contract === contract),
    )
    .flatMap(({ reader, contract }) => {
      const agent = after.get(agents, { name: reader });
      return agent ? strandedWork(agent, contract, after) : [];
    });

  /** The versions of the same contract are one seam to its reader, so a break shows all that waits on it. */
  const waitingOn = ({ agent: name, contract: broken }: Break, lengthOf: QueueLength): number => {
    const agent = before.get(agents, { name });
    const versions = agent
      ? receivedBy(before, agent).filter(({ contract }) => contractName(contract) === contractName(broken))
      : [];
    return total(
      versions.flatMap(({ contract }) => [name, NOBODY].map((reader) => ({ reader, contract }))),
      lengthOf,
    );
  };
  return (lengthOf) => [
    ...certain.map((one) => ({ ...one, queued: waitingOn(one, lengthOf) })),
    ...ifQueued
      .map((one) => ({
        ...one,
        queued: total(closedWith({ reader: one.agent, contract: one.contract }, after), lengthOf),
      }))
      .filter(({ queued }) => queued > 0),
  ];
}

function total(queues: readonly Queue[], lengthOf: QueueLength): number {
  return queues.reduce((sum, queue) => sum + lengthOf(queue), 0);
}

function schemaBreaks({ manifest, before, after, nowMs }: Transition): Break[] {
  const named = new Set([...manifest.agents.map(({ name }) => name), ...manifest.waivers.map(({ reader }) => reader)]);
  return after.rows(contracts).flatMap(({ ref, name }) => {
    const writers = sendersOf(after, ref);
    return (writers.length > 0 ? subscribersOf(after, name) : []).flatMap((reader) => {
      if (!mayRead(after, reader, ref)) return [];
      const acceptance = readersOf(after, ref).get(reader.name);
      if (acceptance && !hasLapsed(acceptance, nowMs)) return [];
      // A waiver that has run out is a matter for the two sides of its seam, and stops nobody else's manifest.
      if (acceptance && ![reader.name, ...writers].some((agent) => named.has(agent))) return [];
      const [reading] = readingsOf(after, reader, name);
      const verdict = reading && verdictFor(after, ref, reading);
      if (!reading || !verdict || verdict.verdict === 'compatible') return [];

      const waiver = after.get(waivers, { reader: reader.name, contract: ref });
      const lapse = waiver ? ` Its waiver ran out at ${waiver.until}.` : '';
      const readerIsMoving = readersOf(before, ref).has(reader.name) && !acceptance;
      return {
        ...blank('SCHEMA', reader, ref),
        message: `${who(reader)} reads ${reading.contract}, and ${writers.join(', ')} may send it ${ref}: ${evidence(verdict)}${lapse}`,
        ...(verdict.verdict === 'breaking' && { field: verdict.path, witness: verdict.witness }),
        rollout: readerIsMoving
          ? rolloutFor({ reader: reader.name, writers, from: ref, to: reading.contract })
          : rolloutFor({ reader: reader.name, writers, from: reading.contract, to: ref }),
      };
    });
  });
}

/** Agents that still name a version which is being retired. */
function dependentsOfVersions({ before, after }: Transition): Break[] {
  const retiring = after
    .rows(contracts)
    .filter((contract) => contract.retired && before.get(contracts, contract)?.retired === false);
  return retiring.flatMap((contract) => {
    const { ref } = contract;
    const replacement = termsOf(contract).deprecation?.replacement ?? 'another version';
    return after.rows(agents).flatMap((agent) => {
      const uses = [
        agent.sends.includes(ref) && 'sends',
        agent.reads.some((reading) => reading.contract === ref) && 'reads',
      ].filter(Boolean);
      if (agent.retired || uses.length === 0) return [];
      return {
        ...blank('DEPENDENT', agent, ref),
        message: `${who(agent)} still ${uses.join(' and ')} ${ref}.`,
        rollout: [`${agent.name} moves to ${replacement}, and drops ${ref}.`, `Retire ${ref}.`],
      };
    });
  });
}

/** Agents that a retiring agent would leave with nobody on the other side of a contract. */
function dependentsOfAgents({ before, after }: Transition): Break[] {
  const retiring = before.rows(agents).filter((agent) => !agent.retired && after.get(agents, agent)?.retired);
  return retiring.flatMap((leaving) => {
    const successor = leaving.deprecation?.replacement ?? 'Another agent';
    const dependent = (name: string, contract: string, verb: 'send' | 'read'): Break[] => {
      const agent = after.get(agents, { name });
      if (!agent) return [];
      const message = `${who(agent)} ${verb === 'send' ? 'reads' : 'sends'} ${contract}, and without ${leaving.name} nobody would ${verb} it.`;
      const rollout = [`${successor} starts to ${verb} ${contract}, or ${name} drops it.`, `Retire ${leaving.name}.`];
      return [{ ...blank('DEPENDENT', agent, contract), message, rollout }];
    };

    const downstream = sentBy(before, leaving).flatMap((contract) =>
      [...readersOf(after, contract).keys()]
        .filter((reader) => suppliersOf(after, reader, contractName(contract)).every((supplier) => supplier === reader))
        .flatMap((reader) => dependent(reader, contract, 'send')),
    );
    const upstream = receivedBy(before, leaving)
      .filter(
        ({ contract }) =>
          readersOf(after, contract).size === 0 && termsOf(requireContract(after, contract)).requireReader,
      )
      .flatMap(({ contract }) => sendersOf(after, contract).flatMap((sender) => dependent(sender, contract, 'read')));
    return [...downstream, ...upstream];
  });
}

function strandedWork(agent: Agent, contract: string, after: Registry): Break {
  const [reading] = agent.retired ? [] : readingsOf(after, agent, contractName(contract));
  const verdict = reading && verdictFor(after, contract, reading);
  const why =
    verdict && verdict.verdict !== 'compatible' ? ` It would read ${reading.contract}: ${evidence(verdict)}` : '';
  return {
    ...blank('QUEUED_WORK', agent, contract),
    message: `${who(agent)} has messages of ${contract} waiting, which would become dead letters.${why}`,
    ...(verdict?.verdict === 'breaking' && { field: verdict.path, witness: verdict.witness }),
    rollout: [`Stop sending ${contract} to ${agent.name}, and let it settle what waits.`, 'Apply this manifest again.'],
  };
}

function blank(kind: Break['kind'], { name, team }: Agent, contract: string): Break {
  return { kind, agent: name, team, contract, message: '', field: null, witness: null, queued: 0, rollout: [] };
}

function who({ name, team }: Agent): string {
  return `${name} (team ${team})`;
}
