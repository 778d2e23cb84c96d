import { resolve } from 'node:path';
import { expect } from 'vitest';
import { PYTHON_SDK, runPython, testWithPython } from '../harness/python.js';
import { scratchDatabase, scratchFolder } from '../harness/scratch.js';

testWithPython(
  "the Python SDK's own tests pass",
  async () => {
    // Its testing kit starts the hub, and hands it no DATABASE_URL but one in the command.
    const url = await scratchDatabase();
    const hub = [...(url ? ['env', `DATABASE_URL=${url}`] : []), process.execPath, resolve('dist/apps/cli/main.js')];
    const env = {
      SPINE_COMMAND: hub.map((word) => `'${word.replaceAll("'", `'"'"'`)}'`).join(' '),
      // Other packages' plugins take seconds to load.
      PYTEST_DISABLE_PLUGIN_AUTOLOAD: '1',
      TMPDIR: scratchFolder(),
    };

    const pytest = runPython(['-m', 'pytest', '-q', '--tb=short', '-p', 'no:cacheprovider'], env, PYTHON_SDK);

    if ((await pytest.exited) !== 0) expect.fail(pytest.lines.join('\n'));
    expect(pytest.lines.at(-1)).toMatch(/^\d+ passed in /);
  },
  900_000,
);
