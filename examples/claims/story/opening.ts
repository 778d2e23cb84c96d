import { join } from 'node:path';
import { ALL_AGENTS, CLI, Insurer } from './insurer.js';
import { chapter, confirm, quote, say } from './narration.js';
import { PolicyService } from './policy-service.js';
import type { Stage } from './stage.js';

export async function openForBusiness(stage: Stage): Promise<Insurer> {
  chapter('A hub starts, and five agents register');
  say('$ spine serve --port 0');
  const hub = stage.serve('hub', [CLI, 'serve', '--port', '0']);
  const url = await hub.printed('stdout', /listening on (\S+)\n/);
  quote(hub.output.stdout);

  const service = new PolicyService();
  const insurer = new Insurer(stage, url, { service, url: await service.listen() });
  await insurer.spine(['apply', join(import.meta.dirname, '../manifest.js'), '--keys', 'keys'], ALL_AGENTS);
  const { agents } = await insurer.admin.request<{ agents: { name: string; keys: unknown[] }[] }>(
    '{ agents { name keys { kid } } }',
  );
  confirm(
    'Each agent is registered, with a key of its own.',
    agents.map(({ name, keys }) => [name, keys.length]),
    ALL_AGENTS.toSorted().map((name) => [name, 1]),
  );

  for (const name of ALL_AGENTS) insurer.start(name);
  say('Each now starts as its own process. It knows the hub, and none of the others.');
  return insurer;
}
