import { isDeepStrictEqual } from 'node:util';
import type { Compatibility } from '#compat';
import {
  type Acceptance,
  acceptances,
  askedFor,
  contracts,
  hasLapsed,
  mayRead,
  readersOf,
  requireContract,
  sendersOf,
  versionsAccepted,
} from '#contracts';
import { type Agent, agents } from '#identity';
import type { Recorder, Registry } from '#log';
import { type Change, contractName, type Reading } from '#protocol';
import type { Transition } from './breaks.js';
import { readerVerdict } from './verdicts.js';
import { waivers } from './waivers.js';

/** A reader's declarations of one contract, newest version first. */
export function readingsOf(registry: Registry, { reads }: Agent, name: string): Reading[] {
  const versionOf = ({ contract }: Reading): number => requireContract(registry, contract).version;
  return reads.filter(({ contract }) => contractName(contract) === name).sort((a, b) => versionOf(b) - versionOf(a));
}

/** A reader answers a task as the version that it knows, so that version's reply must suit the requester too. */
export function verdictFor(registry: Registry, written: string, { contract, fields }: Reading): Compatibility {
  const [sent, known] = [requireContract(registry, written), requireContract(registry, contract)];
  const verdict = readerVerdict(sent.schema, known.schema, fields);
  if (verdict.verdict !== 'compatible' || sent.reply === known.reply) return verdict;
  if (sent.reply === null || known.reply === null) {
    const [task, plain] = sent.reply === null ? [known, sent] : [sent, known];
    return { verdict: 'unknown', keyword: 'reply', reason: `${task.ref} is a task, and ${plain.ref} is not.` };
  }
  const [given, awaited] = [requireContract(registry, known.reply), requireContract(registry, sent.reply)];
  // A requester checks the name of its reply, as any reader does, and would refuse this one after the task had completed.
  if (given.name !== awaited.name) {
    const reason = `${known.ref} is answered by ${given.name}, and ${sent.ref} by ${awaited.name}.`;
    return { verdict: 'unknown', keyword: 'reply', reason };
  }
  const ofReply = readerVerdict(given.schema, awaited.schema, undefined);
  if (ofReply.verdict !== 'breaking') return ofReply;
  const fault = ofReply.message.slice(ofReply.message.indexOf(': ') + 2);
  return {
    ...ofReply,
    message: `The reply breaks: its reply ${given.ref} would not do for ${awaited.ref}, since ${fault}`,
  };
}

/**
 * Records, for every reader, the versions that it receives without naming them. `after` has the manifest's entries.
 * Versions that nobody sends count too, since their messages may wait in a queue or be redriven.
 * Only what changed goes to the checker, so the cost is that of the change and not of the registry.
 */
export function matchReaders(recorder: Recorder, transition: Transition): Change[] {
  const { before, after } = transition;
  const versionsByName = new Map<string, string[]>();
  for (const { name, ref, retired } of after.rows(contracts).sort((a, b) => a.version - b.version)) {
    if (!retired) versionsByName.set(name, [...(versionsByName.get(name) ?? []), ref]);
  }

  return after.rows(agents).flatMap((agent) => {
    const names = agent.retired ? [] : [...new Set(agent.reads.map(({ contract }) => contractName(contract)))].sort();
    const versions = names.flatMap((name) =>
      (versionsByName.get(name) ?? []).flatMap((ref) => match(agent, ref, transition) ?? []),
    );
    const recorded = before.get(acceptances, { agent: agent.name })?.versions ?? [];
    if (!isDeepStrictEqual(versions, recorded)) recorder.append(versionsAccepted, { agent: agent.name, versions });

    // A plan shows a route once messages can take it.
    const wasOpen = (ref: string): boolean => isSent(before, ref) && readersOf(before, ref).has(agent.name);
    return versions
      .filter(({ contract }) => isSent(after, contract) && mayRead(after, agent, contract) && !wasOpen(contract))
      .map(({ contract, as }): Change => ({
        kind: 'route',
        name: `${agent.name} reads ${contract} as ${as}`,
        action: 'created',
      }));
  });
}

function match(agent: Agent, version: string, { before, after, nowMs }: Transition): Acceptance | undefined {
  const name = contractName(version);
  const readings = readingsOf(after, agent, name);
  const [newest] = readings;
  if (!newest || readings.some(({ contract }) => contract === version)) return undefined;

  const old = before.get(agents, agent);
  const earlier = old && askedFor(before, old).find(({ contract }) => contract === version);
  const wasAsked =
    old?.retired === false &&
    before.get(contracts, { ref: version })?.retired === false &&
    isDeepStrictEqual(readingsOf(before, old, name), readings);
  if (wasAsked && earlier && !earlier.waivedUntil) return earlier;
  // An earlier no stands too, until a writer makes it matter. The checker may have been upgraded since.
  if (!wasAsked || isSent(after, version)) {
    const accepting = readings.find((reading) => verdictFor(after, version, reading).verdict === 'compatible');
    if (accepting) return { contract: version, as: accepting.contract };
  }

  const waiver = after.get(waivers, { reader: agent.name, contract: version });
  if (!waiver) return undefined;
  const waived = { contract: version, as: newest.contract, waivedUntil: waiver.until };
  // A waiver that has run out lets in nothing. It keeps only what it let in before, so that those messages can settle.
  return hasLapsed(waived, nowMs) && !earlier?.waivedUntil ? undefined : waived;
}

function isSent(registry: Registry, version: string): boolean {
  return sendersOf(registry, version).length > 0;
}
