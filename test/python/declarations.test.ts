import { execFileSync } from 'node:child_process';
import { delimiter } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { loadManifest } from '../../apps/cli/manifest/index.js';
import { planOffline } from '../../apps/cli/plan/index.js';
import { Terminal } from '../cli/terminal.js';
import { pythonEnv, testWithPython } from '../harness/python.js';

const contracts = (field: string) => `
from pydantic import BaseModel
from shared_spine import Contract

class Claim(BaseModel):
    ${field}: int

CLAIM = Contract("claim", 1, owner="intake", schema=Claim)
`;

function folderWith(files: Record<string, string>, env: Record<string, string | undefined> = {}): Terminal {
  const terminal = new Terminal({ ...pythonEnv, ...env });
  for (const [file, content] of Object.entries(files)) terminal.write(file, content);
  return terminal;
}

function adopt({ env }: Terminal): void {
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

function load(terminal: Terminal, path: string) {
  adopt(terminal);
  return loadManifest([terminal.path(path)]);
}

const faultOf = (terminal: Terminal, path: string) =>
  load(terminal, path).then(
    () => expect.fail('It was read.'),
    ({ faults }) => faults[0],
  );

testWithPython("a module in a package gives its agents, and another team's contract only if that is new", async () => {
  const terminal = folderWith({
    'risk/__init__.py': '',
    'risk/contracts.py': contracts('cents'),
    'risk/agents.py': `
import threading
from shared_spine import Agent
from .contracts import CLAIM

agents = [Agent("scorer", team="risk", a2a=True)]
agents[0].on(CLAIM.pick("cents"))(print)
threading.Thread(target=threading.Event().wait).start()
agents[0].run()`,
  });

  expect((await load(terminal, 'risk/agents.py')).input).toMatchObject({
    contracts: [{ name: 'claim', ifAbsent: true }],
    agents: [{ name: 'scorer', a2a: true, reads: [{ contract: 'claim@1', fields: ['cents'] }] }],
  });
});

testWithPython('a module that raises, or declares nothing, is refused with its place', async () => {
  const terminal = folderWith({ 'raises.py': 'import os\nos.environ["NO_SUCH_KEY"]', 'empty.py': '' });

  expect(await faultOf(terminal, 'raises.py')).toEqual({
    file: terminal.path('raises.py'),
    line: 2,
    message: "it failed to load: KeyError: 'NO_SUCH_KEY'",
  });
  expect((await faultOf(terminal, 'empty.py')).message).toMatch(/^it declares no agent/);
});

testWithPython('a Python that lacks the SDK is told how to get it', async () => {
  const terminal = folderWith({ 'a.py': '', 'site/shared_spine.py': 'import a_missing_dependency' });
  terminal.env.PYTHONPATH = terminal.path('site');

  expect((await faultOf(terminal, 'a.py')).message).toMatch(/a_missing_dependency.*pip install \S+libs\/sdk-python$/);
});

test('a Python that is missing, or that dies, is named', async () => {
  const faultWith = (SPINE_PYTHON: string) => faultOf(folderWith({ 'a.py': '' }, { SPINE_PYTHON }), 'a.py');

  expect((await faultWith('no-such-python')).message).toMatch(/^no-such-python could not be run.*SPINE_PYTHON/);
  expect((await faultWith('false')).message).toBe('false ended with status 1 as it loaded the file');
});

test('in a folder, a Python module is left out with a warning, and a virtual environment in silence', async () => {
  const terminal = folderWith({
    'spine.yaml': 'agents: [{ name: a, team: a }]',
    'agents.py': 'import shared_spine',
    'venv/pyvenv.cfg': '',
    'venv/lib/other.json': '{}',
  });

  expect((await load(terminal, '.')).warnings).toEqual([expect.stringMatching(/agents.py was left out/)]);
});

testWithPython('--base imports the earlier code of a project that is installed in place', async () => {
  const terminal = folderWith({
    'src/claims.py': contracts('cents'),
    'manifest.py': 'from claims import CLAIM\n__all__ = ["CLAIM"]',
  });
  terminal.env.PYTHONPATH += delimiter + terminal.path('src');
  const settings = ['user.name=ci', 'user.email=ci@example.com', 'commit.gpgSign=false'].flatMap((one) => ['-c', one]);
  for (const step of ['init --quiet', 'add .', 'commit --quiet --message=Base']) {
    execFileSync('git', [...settings, ...step.split(' ')], { cwd: terminal.folder });
  }
  terminal.write('src/claims.py', contracts('euros'));

  adopt(terminal);

  await expect(planOffline([terminal.path('manifest.py')], 'HEAD')).rejects.toMatchObject({
    faults: [{ message: expect.stringMatching(/contract claim, schema: differs/) }],
  });
});
