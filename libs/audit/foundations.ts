// What a run rests on outside its own events.
import type { Entry } from '#log';
import { contractRef, HUB_PRINCIPAL, selects, senderOf } from '#protocol';

const KEY_TYPES = ['key.added', 'key.retired', 'key.revoked'];
const ROTATION_TYPE = 'hub-key.rotated';
const PRINCIPAL_TYPES = ['agent.registered', 'agent.retired', 'operator.registered', 'operator.retired'];
const CONTRACT_TYPES = ['contract.registered', 'contract.amended', 'contract.retired'];
const RULE_TYPES = ['rule.registered', 'rule.retired'];

export const FOUNDATION_TYPES = [
  'namespace.created',
  ROTATION_TYPE,
  ...KEY_TYPES,
  ...PRINCIPAL_TYPES,
  ...CONTRACT_TYPES,
  ...RULE_TYPES,
];

interface Published {
  id: string;
  contract: string;
  kid: string;
  callerKid?: string;
  seal: number;
}

interface Registered {
  name: string;
  version: number;
  kid: string;
  principal: string;
  contract: string | null;
}

/** The positions of the run's seals, and of those among the `registry`'s entries that it rests on. */
export function foundationsOf(run: readonly Entry[], registry: readonly Entry[]): number[] {
  const published = run.flatMap(({ type, data }) => (type === 'message.published' ? (data as Published) : []));
  const kids = new Set(published.flatMap(({ kid, callerKid }) => [kid, callerKid ?? kid]));
  const contracts = [...new Set(published.map(({ contract }) => contract))];
  const actors = new Set([...run.map(({ actor }) => actor), ...published.map(({ id }) => senderOf(id))]);
  const end = run.at(-1)?.position ?? 0;
  // With every change to such a rule, so that one which was later narrowed or retired does not seem to stand.
  const rules = new Set(
    registry.flatMap(({ type, position, data }) => {
      const { name, contract } = data as Registered;
      if (type !== 'rule.registered' || position > end) return [];
      return contract === null || contracts.some((ref) => selects(contract, ref)) ? name : [];
    }),
  );

  const isFoundation = ({ type, position, data }: Entry): boolean => {
    const entry = data as Registered;
    // An auditor wants to know of a revocation, however long after the run it came.
    if (KEY_TYPES.includes(type)) return kids.has(entry.kid) || entry.principal === HUB_PRINCIPAL;
    if (type === ROTATION_TYPE) return true;
    if (position > end) return false;
    if (PRINCIPAL_TYPES.includes(type)) return actors.has(entry.name);
    if (CONTRACT_TYPES.includes(type)) return contracts.includes(contractRef(entry));
    if (RULE_TYPES.includes(type)) return rules.has(entry.name);
    return type === 'namespace.created';
  };
  return [...published.map(({ seal }) => seal), ...registry.filter(isFoundation).map(({ position }) => position)];
}
