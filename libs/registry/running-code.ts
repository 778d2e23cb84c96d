// The registry decides what is a break. Code that has drifted from it can be hurt by a change that is none.
import { isDeepStrictEqual } from 'node:util';
import { receivedBy, sendersOf, sentBy } from '#contracts';
import type { Session } from '#database';
import { type Agent, agents } from '#identity';
import type { Registry } from '#log';
import { readDeployments } from './deployments.js';
import { driftOf } from './drift.js';

/** Only a warning, since a report does not say that its code still runs, and new code may follow the apply at once. */
export async function codeDoubts(session: Session, before: Registry, after: Registry): Promise<string[]> {
  const affected = before.rows(agents).flatMap((old) => {
    const now = after.get(agents, old);
    return now?.retired === false && !isDeepStrictEqual(seamsOf(old, before), seamsOf(now, after)) ? { old, now } : [];
  });
  if (affected.length === 0) return [];

  const reported = await readDeployments(
    session,
    before,
    affected.map(({ old }) => old),
  );
  return affected.flatMap(({ old, now }) => {
    const uses = reported.get(old.name) ?? [];
    const earlier = driftOf(old, uses, before);
    return driftOf(now, uses, after)
      .filter(({ compatible }, index) => !compatible && earlier[index]?.compatible)
      .map(
        ({ difference }) => `The code that ${now.name} last reported is incompatible with this change. ${difference}`,
      );
  });
}

/** All that an agent's drift depends on, apart from schemas, which never change. */
function seamsOf(agent: Agent, registry: Registry): unknown[] {
  const received = receivedBy(registry, agent).map((one) => [one, sendersOf(registry, one.contract).length > 0]);
  return [sentBy(registry, agent), agent.reads, received];
}
