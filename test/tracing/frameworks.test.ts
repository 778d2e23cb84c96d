import { expect } from 'vitest';
import { ROOT, Terminal } from '../cli/terminal.js';
import { runNode, runServe } from '../harness/processes.js';
import { pythonEnv, runPython, testWithPython } from '../harness/python.js';
import { scratchDatabase } from '../harness/scratch.js';
import { until } from '../harness/until.js';
import { startCollector, treeOf } from './collector.js';

const EXAMPLE = `${ROOT}examples/frameworks`;

testWithPython('the OpenAI Agents SDK and LangGraph hand work to each other, in one trace', async () => {
  const collector = await startCollector();
  const tracing = { OTEL_EXPORTER_OTLP_ENDPOINT: collector.url, OTEL_BSP_SCHEDULE_DELAY: '100' };
  const terminal = new Terminal({ ...pythonEnv, ...tracing });
  const hub = runServe(['--port', '0', '--data', terminal.path('.spine')], {
    DATABASE_URL: await scratchDatabase(),
    ...tracing,
  });
  const SPINE_URL = (terminal.env.SPINE_URL = await hub.url());
  const as = (agent: string) => ({ SPINE_URL, SPINE_KEY: terminal.path(`keys/${agent}.key.json`), ...tracing });
  await terminal.json('apply', `${EXAMPLE}/triage.ts`, `${EXAMPLE}/assessor.py`, '--keys', 'keys');
  const triage = runNode(['dist/examples/frameworks/main.js'], as('triage'));
  const assessor = runPython([`${EXAMPLE}/main.py`], as('assessor'));

  await terminal.json(
    'publish',
    'claims.reported@1',
    '{"text":"My cellar is flooded."}',
    '--key',
    'keys/desk.key.json',
  );

  await triage.printed(/^p-17 is paid 100000 cents$/);
  for (const agent of [triage, assessor]) await agent.printed(/^- \/cents: /);
  await until(() =>
    expect(treeOf(collector.spans).split('\n')).toEqual([
      'spine-cli: send claims.reported',
      '  spine-hub: admit claims.reported',
      '  spine-hub: wait claims.reported',
      '  triage: process claims.reported',
      '    triage: send claims.filed',
      '      assessor: process claims.filed',
      '        assessor: send claims.payout',
      '          spine-hub: admit claims.payout',
      '          spine-hub: wait claims.payout',
      '          triage: process claims.payout',
      '      spine-hub: admit claims.filed',
      '      spine-hub: wait claims.filed',
    ]),
  );
  expect(new Set(collector.spans.map(({ trace }) => trace)).size).toBe(1);
  for (const { child } of [triage, assessor]) child.kill('SIGTERM');
  expect([await triage.exited, await assessor.exited]).toEqual([0, 0]);
});
