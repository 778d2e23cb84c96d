import { receivedBy } from '#contracts';
import type { Access } from '#identity';
import { selects } from '#protocol';

/** What a narrowed token may read: the contracts that it names, and the versions that the agent reads as those. */
export function readScopeOf(access: Access): string[] | undefined {
  const named = access.scopeFor('read');
  if (!named) return undefined;
  const received = receivedBy(access.registry, access.requireAgent());
  return [...named, ...received.flatMap(({ contract, as }) => (named.includes(as) ? contract : []))];
}

export function isInReadScope(access: Access, contract: string): boolean {
  return readScopeOf(access)?.some((selector) => selects(selector, contract)) ?? true;
}
