// Who may read a restricted contract. An agent that reaches for one is refused; an owner that shuts one out breaks it.
import { isDeepStrictEqual } from 'node:util';
import {
  contracts,
  keyOfRight,
  mayRead,
  requireContract,
  type Right,
  rightsOf,
  sendersOf,
  subscribersOf,
  termsOf,
} from '#contracts';
import { type Agent, agents } from '#identity';
import type { Registry } from '#log';
import { type Break, contractRef, type Issue } from '#protocol';
import type { Transition } from './breaks.js';

export interface Restrictions {
  issues: Issue[];
  breaks: Break[];
  warnings: string[];
}

export function judgeRestrictions(transition: Transition): Restrictions {
  const { manifest, before, after } = transition;
  const found: Restrictions = { issues: [], breaks: [], warnings: doubtfulLists(transition) };
  const restricted = after.rows(contracts).filter((contract) => !contract.retired && termsOf(contract).readers);
  if (restricted.length === 0) return found;

  const told = new Set<string>();
  const shutOut = (agent: Agent, contract: string, how: string): void => {
    if (told.has(`${agent.name} ${contract}`)) return;
    told.add(`${agent.name} ${contract}`);
    found.breaks.push(restrictedBreak(agent, contract, how));
  };

  for (const agent of after.rows(agents)) {
    const old = before.get(agents, agent);
    const earlier = old ? readRights(before, old) : [];
    for (const right of readRights(after, agent).filter(({ contract }) => !mayRead(after, agent, contract))) {
      const { contract } = right;
      const wasAllowed = old !== undefined && mayRead(before, old, contract);
      const fault = `${agent.name} ${describe(right)}, and its owner ${ownerOf(after, contract)} does not list it under \`readers\``;
      if (!wasAllowed && earlier.some((one) => keyOfRight(one) === keyOfRight(right))) {
        // That was overridden, which must not stop either team's next manifest.
        if (manifest.agents.some(({ name }) => name === agent.name)) found.warnings.push(`${fault}. It gets none.`);
        continue;
      }
      const hadIt = wasAllowed && old.team === agent.team && earlier.some((one) => one.contract === contract);
      const path = hadIt ? undefined : ownDoing(transition, agent, right);
      if (path) found.issues.push({ path, message: fault });
      else shutOut(agent, contract, describe(right));
    }
  }

  // A reader of another version, which could not take this one anyway, still misses all that its writers move to it.
  for (const { ref, name } of restricted) {
    const misses = (registry: Registry): Agent[] =>
      sendersOf(registry, ref).length > 0
        ? subscribersOf(registry, name).filter((one) => !mayRead(registry, one, ref))
        : [];
    const known = new Set(misses(before).map((agent) => agent.name));
    for (const agent of misses(after).filter((one) => !known.has(one.name))) {
      shutOut(agent, ref, `reads ${name}, which is sent as ${ref}`);
    }
  }
  return found;
}

function readRights(registry: Registry, agent: Agent): Right[] {
  return rightsOf(registry, agent).filter(({ action }) => action === 'READ');
}

/** Where in the manifest the agent's own team reaches for the contract, if it does. */
function ownDoing(
  { manifest, before }: Transition,
  agent: Agent,
  { contract, why, through }: Right,
): string | undefined {
  const waiver = manifest.waivers.findIndex((entry) => entry.reader === agent.name && entry.contract === contract);
  if (why === 'WAIVER' && waiver >= 0) return `/waivers/${waiver}`;
  const declared = (one: Agent | undefined): unknown => [one?.team, one?.sends, one?.reads, one?.retired];
  if (isDeepStrictEqual(declared(before.get(agents, agent)), declared(agent))) return undefined;
  const entry = `/agents/${manifest.agents.findIndex(({ name }) => name === agent.name)}`;
  return why === 'IMPLIED_REPLY'
    ? `${entry}/sends/${agent.sends.indexOf(through)}`
    : `${entry}/reads/${agent.reads.findIndex((reading) => reading.contract === through)}`;
}

function describe({ contract, why, through }: Right): string {
  if (why === 'DECLARED') return `reads ${contract}`;
  if (why === 'IMPLIED_REPLY') return `would get ${contract} as the reply to ${through}`;
  return `would receive ${contract} as ${through}`;
}

function ownerOf(registry: Registry, ref: string): string {
  return termsOf(requireContract(registry, ref)).owner;
}

function restrictedBreak({ name, team }: Agent, contract: string, how: string): Break {
  return {
    kind: 'RESTRICTED',
    agent: name,
    team,
    contract,
    message: `${name} (team ${team}) ${how}, and is not among the \`readers\` of ${contract}.`,
    field: null,
    witness: null,
    queued: 0,
    rollout: [`${name} drops what needs ${contract}, or its owner lists ${name}.`, 'Apply this manifest again.'],
  };
}

/** Ways in which a list lets in more than its owner may think. */
function doubtfulLists({ manifest, before, after }: Transition): string[] {
  return manifest.contracts.flatMap((entry) => {
    const ref = contractRef(entry);
    const old = before.get(contracts, { ref });
    if (entry.retired || (entry.ifAbsent && old)) return [];
    const { readers } = termsOf(requireContract(after, ref));
    if (readers) {
      return readers.agents
        .filter((name) => !after.get(agents, { name }))
        .map((name) => `${ref} lists the reader ${name}, which is not registered. Any team could take that name.`);
    }
    if (old)
      return termsOf(old).readers ? `${ref} was restricted, and now any agent may declare that it reads it.` : [];
    const sibling = after.rows(contracts).find((other) => other.name === entry.name && termsOf(other).readers);
    return sibling ? `${sibling.ref} is restricted, and ${ref} is not. Give it \`readers\` too.` : [];
  });
}
