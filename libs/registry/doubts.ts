// What is allowed, but is probably not what the writer of a manifest meant.
import { declaredFields, isFreeText } from '#compat';
import {
  type Contract,
  contracts,
  hasLapsed,
  readersOf,
  receivedBy,
  requireContract,
  sendersOf,
  subscribersOf,
  termsOf,
} from '#contracts';
import { type Agent, agents, keys, keysOf } from '#identity';
import type { Registry } from '#log';
import {
  contractName,
  contractRef,
  type Deprecation,
  type Manifest,
  PERSON_NAME_PATTERN,
  quote,
  thumbprint,
} from '#protocol';
import type { Transition } from './breaks.js';
import { waivers } from './waivers.js';

export function doubts(transition: Transition): string[] {
  const { manifest, after } = transition;
  const named = manifest.agents.flatMap((entry) => (entry.retired ? [] : (after.get(agents, entry) ?? [])));
  // A writer's change shows in its readers' declarations, so those are looked at too.
  const written = new Set(named.flatMap(({ sends }) => sends.map(contractName)));
  const readers = after.rows(agents).filter(({ retired }) => !retired);
  return [
    ...aboutContracts(transition),
    ...deadEndEscalations(transition),
    ...revived(transition),
    ...abandoned(transition),
    ...lapsedWaivers(transition),
    ...named.flatMap((agent) => [...unread(agent, after), ...deprecatedUses(agent, after)]),
    ...readers.flatMap((reader) => {
      const concerns = (contract: string): boolean => named.includes(reader) || written.has(contractName(contract));
      return [...unwrittenFields(reader, concerns, after), ...waived(reader, concerns, transition)];
    }),
  ];
}

/** Apart from the others, since a check with no hub knows nothing of the keys that were added by command. */
export function keyDoubts(manifest: Manifest, after: Registry): string[] {
  return [...manifest.agents, ...manifest.operators].flatMap(({ name, keys: listed, retired }) => {
    const ended = listed.flatMap((entry) => {
      const key = after.get(keys, { kid: thumbprint(entry) });
      const stays = key && entry.status === 'active' && key.status !== 'ACTIVE';
      return stays ? `The key ${key.kid} of ${name} stays ${key.status.toLowerCase()}. Mark it so, or remove it.` : [];
    });
    const keyless =
      !retired && !PERSON_NAME_PATTERN.test(name) && !keysOf(after, name).some(({ status }) => status === 'ACTIVE');
    return keyless
      ? [`${name} has no active key, so it cannot connect. Make one with: spine keys add ${name}`, ...ended]
      : ended;
  });
}

/** Said once, when a version is new, since its schema cannot change afterwards. */
function aboutContracts({ manifest, before, after }: Transition): string[] {
  const said = manifest.contracts.flatMap((entry) => {
    const ref = contractRef(entry);
    const isText = !before.get(contracts, { ref }) && isFreeText(requireContract(after, ref).schema);
    const places = entry.refinements.map((path) => path || 'the payload as a whole').join(', ');
    return [
      ...(isText
        ? [
            `${ref} is only free text, so the hub can check little more than its shape. Give it numbers, enums or formats.`,
          ]
        : []),
      ...(places
        ? [`${ref} has zod refinements, which only the SDK enforces, and not the hub or the checker: ${places}.`]
        : []),
    ];
  });
  return [...new Set(said)];
}

/** An entry is applied whole, so a file that nobody updated after a retirement undoes it. */
function revived({ before, after }: Transition): string[] {
  return [
    ...after.rows(contracts).flatMap((now) => (!now.retired && before.get(contracts, now)?.retired ? now.ref : [])),
    ...after.rows(agents).flatMap((now) => (!now.retired && before.get(agents, now)?.retired ? now.name : [])),
  ].map((name) => `${name} was retired, and this brings it back. To keep it retired, give its entry retired: true.`);
}

/** Versions that lose one side altogether. While that side has another version, the reader accepts it or is a break. */
function abandoned({ before, after }: Transition): string[] {
  const live = after.rows(contracts).filter(({ retired }) => !retired);
  const written = new Set(live.flatMap(({ ref, name }) => (sendersOf(after, ref).length > 0 ? name : [])));
  return live.flatMap(({ ref, name }) => {
    const [senders, readers] = [sendersOf(after, ref), [...readersOf(after, ref).keys()]];
    if (senders.length > 0 && readersOf(before, ref).size > 0 && subscribersOf(after, name).length === 0) {
      const { requireReader } = termsOf(requireContract(after, ref));
      const fate = requireReader ? 'becomes a dead letter' : 'reaches nobody';
      return senders.map((sender) => unreadWarning(ref, sender, fate));
    }
    if (readers.length > 0 && sendersOf(before, ref).length > 0 && !written.has(name)) {
      return `No agent sends ${ref} any more, so nothing new will reach ${readers.join(', ')}.`;
    }
    return [];
  });
}

function lapsedWaivers({ manifest, before, nowMs }: Transition): string[] {
  return manifest.waivers
    .filter((entry) => Date.parse(entry.until) <= nowMs && before.get(waivers, entry)?.until !== entry.until)
    .map(
      ({ reader, contract, until }) =>
        `The waiver of ${reader} for ${contract} ran out at ${until}, so it allows nothing.`,
    );
}

function unreadWarning(ref: string, sender: string, fate: string): string {
  return `No agent reads ${ref}, so what ${sender} sends under it ${fate}.`;
}

function deadEndEscalations({ manifest, after }: Transition): string[] {
  return manifest.contracts.flatMap((entry) => {
    const ref = contractRef(entry);
    const agent = entry.retired || entry.ifAbsent ? undefined : entry.escalate?.agent;
    if (agent === undefined || readersOf(after, ref).has(agent)) return [];
    return `${ref} escalates to ${agent}, which does not read it. Until it does, that step is skipped.`;
  });
}

function unread({ name, sends }: Agent, registry: Registry): string[] {
  return sends
    .filter((ref) => subscribersOf(registry, contractName(ref)).length === 0)
    .filter((ref) => termsOf(requireContract(registry, ref)).requireReader)
    .map((ref) => unreadWarning(ref, name, 'becomes a dead letter'));
}

function deprecatedUses({ name, sends, reads }: Agent, registry: Registry): string[] {
  const advice = ({ sunset, replacement }: Deprecation): string =>
    `, with its sunset at ${sunset}.${replacement ? ` Move to ${replacement}.` : ''}`;
  return [...new Set([...sends, ...reads.map(({ contract }) => contract)])].flatMap((ref) => {
    const { deprecation } = termsOf(requireContract(registry, ref));
    return deprecation ? `${name} uses ${ref}, which is deprecated${advice(deprecation)}` : [];
  });
}

/** An optional field that is renamed breaks no schema. Its readers just never see it again. */
function unwrittenFields(reader: Agent, concerns: (contract: string) => boolean, registry: Registry): string[] {
  const fieldsOf = (ref: string): string[] | undefined => knownFields(requireContract(registry, ref));
  return reader.reads.flatMap(({ contract, fields }) => {
    if (!concerns(contract)) return [];
    const sent = receivedBy(registry, reader)
      .filter((accepted) => accepted.as === contract && sendersOf(registry, accepted.contract).length > 0)
      .map((accepted) => accepted.contract);
    const versions = sent.length > 0 ? sent : [contract];
    return (fields ?? fieldsOf(contract) ?? [])
      .filter((field) => versions.every((ref) => fieldsOf(ref)?.includes(field) === false))
      .map(
        (field) =>
          `${reader.name} reads the field ${quote(field)}, which no writer emits: it is not in ${versions.join(' or ')}.`,
      );
  });
}

function waived(
  reader: Agent,
  concerns: (contract: string) => boolean,
  { manifest, after, nowMs }: Transition,
): string[] {
  const isWaiving = manifest.waivers.some((waiver) => waiver.reader === reader.name);
  return receivedBy(after, reader)
    .filter((acceptance) => !hasLapsed(acceptance, nowMs))
    .filter(
      ({ contract, waivedUntil }) =>
        waivedUntil && (isWaiving || concerns(contract)) && sendersOf(after, contract).length > 0,
    )
    .map(
      ({ contract, waivedUntil }) =>
        `${reader.name} may not be able to read ${contract}, and has waived that until ${waivedUntil}.`,
    );
}

const fieldsByContract = new WeakMap<Contract, { fields: string[] | undefined }>();

/** Parsing a schema once for each of its readers would cost more than checking them. */
function knownFields(contract: Contract): string[] | undefined {
  const known = fieldsByContract.get(contract) ?? { fields: declaredFields(contract.schema) };
  fieldsByContract.set(contract, known);
  return known.fields;
}
