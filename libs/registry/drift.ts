// How the code that an agent runs stands to what is registered for it.
import type { JsonSchema } from '#compat';
import { contracts, receivedBy, requireContract, sendersOf, sentBy } from '#contracts';
import type { Agent } from '#identity';
import type { Registry } from '#log';
import { contractName, type Drift } from '#protocol';
import { evidence, readerVerdict, writerVerdict } from './verdicts.js';

/** A contract version as the code has it. `schema` is there only where it is not the registered one. */
export interface DeployedUse {
  side: Drift['side'];
  contract: string;
  schema?: JsonSchema | undefined;
  fields?: string[] | undefined;
}

/** Undefined where the registry has no place for the use at all. */
type Finding = Pick<Drift, 'compatible' | 'difference' | 'claims'> | undefined;

/** A difference alone is no fault, or the old and the new code of a rolling deploy could never run side by side. */
export function driftOf(agent: Agent, uses: readonly DeployedUse[], registry: Registry): Drift[] {
  const implied = impliedUses(agent, registry);
  const isImplied = ({ side, contract }: DeployedUse): boolean =>
    implied.some((use) => use.side === side && use.contract === contract);
  const handled = uses.filter((use) => !isImplied(use));
  const findingFor = (use: DeployedUse): Finding => {
    if (use.side === 'READS') return isImplied(use) ? awaiting(use, registry) : reading(agent, use, handled, registry);
    return isImplied(use) || sentBy(registry, agent).includes(use.contract) ? sending(use, registry) : undefined;
  };
  const found = uses.map((use) => ({ use, finding: findingFor(use) }));
  return found.map(({ use: { side, contract }, finding }) => {
    // Code for both ends of a migration outlives the old version's registration, and may come before the new one's.
    const hasOtherVersion = found.some(
      (other) =>
        other.finding?.compatible &&
        other.use.side === side &&
        contractName(other.use.contract) === contractName(contract),
    );
    const difference = `It is not registered to ${side === 'SENDS' ? 'send' : 'read'} ${contract}.`;
    return {
      agent: agent.name,
      side,
      contract,
      ...(finding ?? { compatible: hasOtherVersion, difference, claims: [] }),
    };
  });
}

/** Whoever serves a task sends its reply, and whoever asks for it reads that, with no need to declare either. */
export function impliedUses(agent: Agent, registry: Registry): DeployedUse[] {
  const repliesTo = (tasks: readonly string[]): string[] => [
    ...new Set(tasks.flatMap((ref) => registry.get(contracts, { ref })?.reply ?? [])),
  ];
  const served = receivedBy(registry, agent).flatMap(({ contract, as }) => [as, contract]);
  const sent = repliesTo(served).filter((ref) => !agent.sends.includes(ref));
  const read = repliesTo(sentBy(registry, agent)).filter((ref) => !agent.reads.some((use) => use.contract === ref));
  return [
    ...sent.map((contract) => ({ side: 'SENDS' as const, contract })),
    ...read.map((contract) => ({ side: 'READS' as const, contract })),
  ];
}

export function schemaOf(use: DeployedUse, registry: Registry): JsonSchema | undefined {
  return use.schema ?? registry.get(contracts, { ref: use.contract })?.schema;
}

function sending({ contract, schema }: DeployedUse, registry: Registry): Finding {
  if (schema === undefined) return { compatible: true, difference: null, claims: [] };
  const verdict = writerVerdict(schema, requireContract(registry, contract).schema);
  if (verdict.verdict !== 'compatible') {
    return incompatible(`Its schema of ${contract} lets it send what the registered one refuses: ${evidence(verdict)}`);
  }
  return {
    compatible: true,
    difference: `Its schema of ${contract} is not the registered one, and sends nothing beyond it.`,
    claims: [],
  };
}

/** A reply makes no delivery, so there is nothing to claim. */
function awaiting({ contract, schema, fields }: DeployedUse, registry: Registry): Finding {
  if (schema === undefined) return { compatible: true, difference: null, claims: [] };
  const verdict = readerVerdict(requireContract(registry, contract).schema, schema, fields);
  if (verdict.verdict !== 'compatible')
    return incompatible(`It cannot read the ${contract} that it would get as a reply: ${evidence(verdict)}`);
  return { compatible: true, difference: `Its schema of ${contract} is not the registered one.`, claims: [] };
}

function reading(agent: Agent, use: DeployedUse, all: readonly DeployedUse[], registry: Registry): Finding {
  const name = contractName(use.contract);
  const received = receivedBy(registry, agent).filter(({ contract }) => contractName(contract) === name);
  const schema = schemaOf(use, registry);
  if (received.length === 0 || schema === undefined) return undefined;

  // Its share is what the registry reads as its version. If that is none of the registered ones, as in the middle of a
  // deploy, it stands in for each that the code has no handler for.
  const declared = agent.reads.find(({ contract }) => contract === use.contract);
  const hasHandler = (ref: string): boolean => all.some((other) => other.side === 'READS' && other.contract === ref);
  const share = received.filter(({ contract, as }) =>
    declared ? as === use.contract : contract === use.contract || !(hasHandler(as) || hasHandler(contract)),
  );

  const claims: string[] = [];
  let fault: string | undefined;
  const replyOf = (ref: string): string | null | undefined => registry.get(contracts, { ref })?.reply;
  const reply = replyOf(use.contract);
  for (const { contract, as, waivedUntil } of share) {
    // The hub takes the reply of the version that was sent, or of the one that the agent is registered to read it as.
    if (reply !== undefined && reply !== replyOf(contract) && reply !== replyOf(as)) continue;
    const verdict = readerVerdict(requireContract(registry, contract).schema, schema, use.fields);
    if (verdict.verdict === 'compatible' || waivedUntil) claims.push(contract);
    // A version that nobody sends any more is left in the queue for code that can read it.
    else if (contract === use.contract || sendersOf(registry, contract).length > 0) {
      fault ??= `Its handler of ${use.contract} cannot read the ${contract} that it would be sent: ${evidence(verdict)}`;
    }
  }
  // Code that is running already carries on with the versions that it can read.
  if (fault) return incompatible(fault, claims);
  if (!declared) {
    if (claims.length === 0) return undefined;
    return {
      compatible: true,
      difference: `It is not registered for ${use.contract}, and reads ${claims.join(', ')} as that.`,
      claims,
    };
  }

  const listed = (fields: readonly string[] | undefined): string =>
    fields ? `the fields ${fields.toSorted().join(', ')}` : 'all fields';
  const [inCode, registered] = [listed(use.fields), listed(declared.fields)];
  const differences = [
    ...(use.schema === undefined ? [] : [`Its schema of ${use.contract} is not the registered one.`]),
    ...(inCode === registered ? [] : [`It reads ${inCode} of ${use.contract}, and is registered for ${registered}.`]),
  ];
  return { compatible: true, difference: differences.join(' ') || null, claims };
}

function incompatible(difference: string, claims: string[] = []): Finding {
  return { compatible: false, difference, claims };
}
