import { expect, test, vi } from 'vitest';
import { createLogger, overloadWarner } from './logger.js';

function linesOf(write: (logger: ReturnType<typeof createLogger>) => void): any[] {
  using stderr = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  write(createLogger('debug'));
  return stderr.mock.calls.map(([line]) => JSON.parse(String(line)));
}

test("an error keeps its message only where the hub's own code wrote it", () => {
  const quoting = new SyntaxError('secret\n    at secret (secret.js:1:1)');
  const errors = [new Error('Run `spine rebuild`.'), quoting, new Error(quoting.message, { cause: quoting }), 'secret'];

  const lines = linesOf((logger) => errors.forEach((err) => logger.error({ err }, 'It failed')));

  expect(lines.map(({ err }) => err)).toMatchObject([
    { type: 'Error', message: 'Run `spine rebuild`.' },
    { type: 'SyntaxError', stack: expect.arrayContaining([expect.stringContaining('logger.test.ts')]) },
    { cause: { type: 'SyntaxError' } },
    { type: 'string' },
  ]);
  expect(JSON.stringify(lines)).not.toContain('secret');
});

test('a flood is one warning for each limit', () => {
  const lines = linesOf((logger) => {
    const warn = overloadWarner(logger);
    for (let n = 0; n < 100; n++) warn(n % 2 ? 'queriesInFlight' : 'callsInFlight');
  });

  expect(lines.map(({ limit }) => limit)).toEqual(['callsInFlight', 'queriesInFlight']);
});
