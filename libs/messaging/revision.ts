import { receivedBy } from '#contracts';
import type { Agent } from '#identity';
import type { Registry } from '#log';
import { sha256 } from '#protocol';

/** Changes with what an agent receives, and with nothing else in the registry. */
export function revisionOf(registry: Registry, agent: Agent): string {
  const received = receivedBy(registry, agent).map(({ contract, as, waivedUntil }) => [contract, as, waivedUntil]);
  return sha256(JSON.stringify(received));
}
